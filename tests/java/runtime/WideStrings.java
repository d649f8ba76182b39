// options: -XX:-CompactStrings --add-opens java.base/java.lang=ALL-UNNAMED
// stress: 100
import java.lang.reflect.Field;
import java.util.List;

/** With compact strings off, every way of making a string gives UTF-16, or equal strings would differ. */
public class WideStrings {
    record Point(int x) {}

    public static void main(String[] args) throws Exception {
        Field coder = String.class.getDeclaredField("coder");
        coder.setAccessible(true);
        int number = args.length + 7;
        for (String text : List.of("", "literal", "\u00e9", "n" + number, new Point(number).toString(), Point.class.getName(),
                Integer.toString(number), new StringBuilder().append(number).append("b").toString(),
                "substring".substring(3), System.getProperty("java.specification.name"))) {
            String copy = new String(text.toCharArray());
            System.out.println(text + " " + coder.get(text) + " " + copy.equals(text) + " " + (copy.intern() == text.intern()));
        }
    }
}
