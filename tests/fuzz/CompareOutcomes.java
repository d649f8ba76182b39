import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** CompareOutcomes HOTSPOT LANDFALL: fails if two outputs of MutatedClasses differ in a way that has no known reason. */
public class CompareOutcomes {
    static final String PASSABLE = " passable";
    static final Pattern LINE =
            Pattern.compile("(.+?)(?: (\\d+)=(-?\\d+))? (accepted|(?:define|link) \\w+(?:" + PASSABLE + ")?)");
    static final String UNEXPLAINED = "unexplained";

    /** `at` is negative for the file as it is. */
    record Input(String file, int at, byte value) {
        ByteBuffer bytes() throws IOException {
            byte[] bytes = Files.readAllBytes(Path.of(file));
            if (at >= 0) {
                bytes[at] = value;
            }
            return ByteBuffer.wrap(bytes);
        }
    }

    /** libverify writes lines of its own among them. */
    static Map<Input, String> read(String log) throws IOException {
        Map<Input, String> outcomes = new LinkedHashMap<>();
        for (String line : Files.readAllLines(Path.of(log), StandardCharsets.UTF_8)) {
            Matcher parts = LINE.matcher(line);
            if (parts.matches()) {
                outcomes.put(parts.group(2) == null ? new Input(parts.group(1), -1, (byte) 0)
                        : new Input(parts.group(1), Integer.parseInt(parts.group(2)), Byte.parseByte(parts.group(3))),
                        parts.group(4));
            }
        }
        return outcomes;
    }

    static void skip(ByteBuffer file, int count) {
        file.position(file.position() + count);
    }

    /** Leaves the file at its first interface. */
    static int interfaceCount(ByteBuffer file) {
        int[] sizesByTag = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
        for (int left = file.position(8).getChar() - 1; left > 0; ) {
            int tag = file.get();
            skip(file, tag == 1 ? file.getChar() : sizesByTag[tag]);
            left -= sizesByTag[tag] == 8 ? 2 : 1;
        }
        skip(file, 6);
        return file.getChar();
    }

    static int methodCount(ByteBuffer file) {
        skip(file, 2 * interfaceCount(file));
        for (int fields = file.getChar(); fields > 0; fields--) {
            skip(file, 6);
            for (int attributes = file.getChar(); attributes > 0; attributes--) {
                skip(file, 2);
                skip(file, file.getInt());
            }
        }
        return file.getChar();
    }

    static String reason(Input input, String hotspot, String landfall) throws IOException {
        if (landfall == null) {
            return UNEXPLAINED;
        } else if (hotspot.replace(PASSABLE, "").equals(landfall.replace(PASSABLE, ""))) {
            return "the same";
        } else if (hotspot.equals("define SecurityException") && landfall.startsWith("define")) {
            return "both refuse: a prohibited package and another fault";
        } else if (hotspot.startsWith("define") && landfall.equals("define ClassFormatError")
                && interfaceCount(input.bytes()) > 0) {
            return "both refuse: HotSpot loads interfaces before the format check is over";
        } else if (hotspot.startsWith("link") && landfall.startsWith("link") && methodCount(input.bytes()) > 1) {
            return "both refuse: several methods, verified in another order";
        } else if (hotspot.equals("link ClassFormatError") && landfall.endsWith(PASSABLE)) {
            return "both refuse: HotSpot reads past the first fault of a method";
        } else if (hotspot.equals("link LinkageError") && landfall.equals("accepted")
                && input.bytes().getChar(6) <= 50) {
            return "HotSpot verifies the subroutines, and then fails to link them";
        }
        return UNEXPLAINED;
    }

    public static void main(String[] logs) throws IOException {
        Map<Input, String> landfall = read(logs[1]);
        Map<String, Integer> counts = new TreeMap<>();
        for (Map.Entry<Input, String> hotspot : read(logs[0]).entrySet()) {
            String reason = reason(hotspot.getKey(), hotspot.getValue(), landfall.get(hotspot.getKey()));
            counts.merge(reason, 1, Integer::sum);
            if (reason.equals(UNEXPLAINED)) {
                System.out.println(hotspot + " on HotSpot, " + landfall.get(hotspot.getKey()) + " on Landfall");
            }
        }
        counts.forEach((reason, count) -> System.out.println(count + " " + reason));
        System.exit(counts.isEmpty() || counts.containsKey(UNEXPLAINED) ? 1 : 0);
    }
}
