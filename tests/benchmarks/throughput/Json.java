// jars: jackson-databind jackson-core jackson-annotations
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Jackson writes objects, and reads them back as objects and as a tree. */
public class Json {
    public record Position(double latitude, double longitude) {}

    public static class Voyage {
        public long number;
        public String log;
        public List<Position> track = new ArrayList<>();
        public Map<String, Integer> cargo = new TreeMap<>();
    }

    static Voyage voyage(Prose prose) {
        Voyage voyage = new Voyage();
        voyage.number = prose.number(Integer.MAX_VALUE);
        voyage.log = prose.words(12) + " \u2693";
        for (int i = 0; i < 4; i++) {
            voyage.track.add(new Position(prose.number(9000) / 100.0, prose.number(18_000) / 100.0));
            voyage.cargo.put(prose.word(), prose.number(500));
        }
        return voyage;
    }

    public static void main(String[] args) throws Exception {
        ObjectMapper mapper = new ObjectMapper();
        Prose prose = new Prose();
        Voyage[] voyages = new Voyage[200];
        java.util.Arrays.setAll(voyages, i -> voyage(prose));
        int digest = 0;
        for (int round = 0; round < 15 * Integer.parseInt(args[0]); round++) {
            byte[] text = mapper.writeValueAsBytes(voyages);
            voyages = mapper.readValue(text, Voyage[].class);
            digest = 31 * digest + mapper.readTree(text).get(round % voyages.length).hashCode();
        }
        System.out.println(digest);
    }
}
