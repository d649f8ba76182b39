// stress: 20000
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** The string and array intrinsics give what the library's Java does, at every bound and for every kind of text. */
public class Intrinsics {
    static final String[] TEXTS = {null, "", "a", "\0", "abcabc", "abd", "caf\u00e9\u00ff", "ab\u0100c", "\u20ac\u20ad",
        "pollinating sandboxes", "x".repeat(70) + "y", "\u0100abcab\u0100c abd", "sixteen letters and\u00e9"};
    static final int[] PLACES = {Integer.MIN_VALUE, -1, 0, 1, 3, 6, 7, 71, Integer.MAX_VALUE};
    static final long[] NUMBERS = {0, 9, 10, -1, -10, 99999, Integer.MIN_VALUE, Integer.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE};

    static int digest;

    static void note(Supplier<Object> call) {
        Object result;
        try {
            result = call.get();
        } catch (RuntimeException thrown) {
            result = thrown.getClass();
        }
        // Not by Arrays.hashCode() or a builder, which are under test.
        for (char unit : Arrays.deepToString(new Object[] {result}).toCharArray()) {
            digest = digest * 33 + unit;
        }
    }

    static void report(String name) {
        System.out.println(name + " " + digest);
    }

    static void pairs(String text, String other) {
        note(() -> text.equals(other));
        note(() -> text.compareTo(other));
        note(() -> text.contains(other));
        note(() -> new StringBuilder(3).append(text).append(other).append('\u00e9').append('\u0100').append(1).toString());
        note(() -> Arrays.mismatch(text.toCharArray(), other.toCharArray()));
        note(() -> Arrays.compare(text.getBytes(StandardCharsets.UTF_8), other.getBytes(StandardCharsets.UTF_8)));
        note(() -> Arrays.equals(text.chars().toArray(), 1, 3, other.chars().toArray(), 1, 3));
        for (int place : new int[] {-1, 0, 3, 80}) {
            note(() -> text.startsWith(other, place));
            note(() -> text.indexOf(other, place));
        }
    }

    static void places(String text, int place) {
        note(() -> text.charAt(place));
        note(() -> ((CharSequence) text).charAt(place));
        for (int unit : new int[] {-1, 'c', 0xff, 0x100, 0x20ad, 0x10063}) {
            note(() -> text.indexOf(unit, place));
            note(() -> text.lastIndexOf(unit, place));
        }
        for (int end : new int[] {-1, 0, 3, 6, Integer.MAX_VALUE}) {
            note(() -> text.substring(place, end));
            note(() -> new String(text.toCharArray(), place, end));
            note(() -> {
                char[] target = new char[5];
                text.getChars(place, end, target, 1);
                return target;
            });
        }
    }

    static void coding(String text) {
        note(() -> List.of(text.length(), text.hashCode(), new String(text.toCharArray()).hashCode()));
        for (var charset : List.of(StandardCharsets.US_ASCII, StandardCharsets.ISO_8859_1, StandardCharsets.UTF_8)) {
            note(() -> text.getBytes(charset));
            note(() -> new String(text.getBytes(StandardCharsets.UTF_8), charset));
            note(() -> charset.decode(charset.encode(CharBuffer.wrap(text.toCharArray()))).toString());
        }
    }

    static void arrays(int from, int to) {
        note(() -> Objects.checkIndex(from, to));
        note(() -> Arrays.copyOfRange(new byte[] {1, -2, 3, 4, 5, 6}, from, to));
        note(() -> Arrays.copyOfRange(new double[] {1, -0.0, 3}, from, to));
        note(() -> Arrays.copyOfRange(new String[] {"a", null, "c"}, from, to));
        note(() -> {
            short[] shorts = new short[6];
            long[] longs = new long[6];
            float[] floats = new float[6];
            boolean[] booleans = new boolean[6];
            Arrays.fill(shorts, from, to, (short) -2);
            Arrays.fill(longs, from, to, Long.MIN_VALUE + 1);
            Arrays.fill(floats, from, to, 1.5f);
            Arrays.fill(booleans, from, to, true);
            return new Object[] {shorts.clone(), longs.clone(), floats, Arrays.copyOf(booleans, 7)};
        });
        for (Object element : new Object[] {null, "text", 1}) {
            note(() -> {
                Object[] strings = new String[6];
                Arrays.fill(strings, from, to, element);
                return List.of(Arrays.asList(strings.clone()), Arrays.copyOf(strings, 2).getClass());
            });
        }
    }

    static void unconstructedString() throws ReflectiveOperationException {
        var field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        String hollow = (String) ((sun.misc.Unsafe) field.get(null)).allocateInstance(String.class);
        note(() -> hollow.length());
        note(() -> hollow.charAt(0));
        note(() -> hollow.hashCode());
        note(() -> hollow.substring(0, 1));
        note(() -> "a".equals(hollow));
        note(() -> "a".startsWith(hollow, 0));
        note(() -> new StringBuilder().append(hollow));
        report("unconstructed");
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        unconstructedString();
        for (String text : TEXTS) {
            for (String other : TEXTS) {
                pairs(text, other);
            }
            report("pairs");
            for (int place : PLACES) {
                places(text, place);
            }
            report("places");
            coding(text);
            report("coding");
        }
        for (long number : NUMBERS) {
            note(() -> List.of(Long.toString(number), Integer.toString((int) number),
                new StringBuilder(21).append(number).append((int) number).toString()));
            note(() -> List.of(Arrays.hashCode(new int[] {(int) number, 1}), Arrays.hashCode(new byte[] {(byte) number}),
                Arrays.hashCode(new char[] {(char) number}), Arrays.hashCode((int[]) null)));
        }
        report("numbers");
        for (int from : PLACES) {
            for (int to : PLACES) {
                if (from != Integer.MIN_VALUE && to != Integer.MIN_VALUE && to != Integer.MAX_VALUE) {
                    arrays(from, to);
                }
            }
        }
        report("arrays");
    }
}
