import java.nio.charset.StandardCharsets;

/** Strings, short and long, in both of the library's encodings. */
public class Strings {
    static void time(String kind, String text) throws Throwable {
        String twin = new String(text.toCharArray());
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        Cases.each("concatenate, " + kind, i -> (text + i + ':' + twin).length());
        Cases.each("builder, " + kind, i -> new StringBuilder().append(text).append(i).toString().length());
        Cases.each("intern, " + kind, i -> twin.intern().length());
        Cases.each("compare, " + kind, i -> text.compareTo(twin) + (text.equals(twin) ? 1 : 0));
        Cases.each("search, " + kind, i -> text.indexOf("end"));
        Cases.each("hash, " + kind, i -> text.substring(1).hashCode());
        Cases.each("encode, " + kind, i -> text.getBytes(StandardCharsets.UTF_8).length);
        Cases.each("decode, " + kind, i -> new String(encoded, StandardCharsets.UTF_8).length());
    }

    public static void main(String[] args) throws Throwable {
        time("short", "the end");
        time("long", "a word, ".repeat(500) + "the end");
        time("long UTF-16", "a \u03bb\u03cc\u03b3\u03bf\u03c2 ".repeat(500) + "the end");
        Cases.each("intern, new", i -> Integer.toString(i).concat("th").intern().length());
        Cases.each("parse and print", i -> Integer.parseInt(Integer.toString(i)));
        Cases.each("print a double", i -> Double.toString((i & 1023) / 8.0).length());
    }
}
