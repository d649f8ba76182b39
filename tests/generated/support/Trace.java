package support;

import java.util.Arrays;

/**
 * Folds a program's values into its checksum. The values go to a ring that is printed between calls, so that a verbose
 * run compiles the same code as a quiet one.
 */
public final class Trace {
    private static final boolean IS_VERBOSE = Boolean.getBoolean("generated.verbose");
    private static final int MASK = IS_VERBOSE ? (1 << 18) - 1 : (1 << 8) - 1;
    private static final int[] LINES = new int[MASK + 1];
    private static final long[] VALUES = new long[MASK + 1];
    private static int noted;
    private static int printed;
    static long checksum;

    private Trace() {}

    /** The line is that of the program's source, or 0 for a value that the support code notes. */
    public static void note(int line, long value) {
        int slot = noted++ & MASK;
        LINES[slot] = line;
        VALUES[slot] = value;
        long mixed = (checksum + value + line) * 0x9E3779B97F4A7C15L;
        checksum = mixed ^ mixed >>> 29;
    }

    /** All NaNs count as one, because Java leaves their bits open. */
    public static void note(int line, double value) {
        note(line, Double.doubleToLongBits(value));
    }

    public static void note(int line, boolean value) {
        note(line, value ? 1 : 0);
    }

    public static void note(int line, Object value) {
        note(line, digest(value));
    }

    /** Uses no identity hash, exception message or subclass of an index exception, which Java also leaves open. */
    private static long digest(Object value) {
        if (value == null) {
            return -1;
        } else if (value instanceof Cell cell) {
            return cell.digest();
        } else if (value instanceof Failure failure) {
            return failure.value;
        } else if (value instanceof IndexOutOfBoundsException) {
            return -2;
        } else if (value instanceof Number || value instanceof String) {
            return value.hashCode();
        } else if (value.getClass().isArray() && !(value instanceof Object[])) {
            return Arrays.deepHashCode(new Object[] {value});
        }
        return value.getClass().getName().hashCode();
    }

    /** In a verbose run, prints the values noted since the last step, and then the name of the next. */
    static void step(String name, int number) {
        if (!IS_VERBOSE) {
            return;
        }
        StringBuilder text = new StringBuilder();
        for (int next = Math.max(printed, noted - MASK); next < noted; next++) {
            long value = VALUES[next & MASK];
            text.append("trace line ").append(LINES[next & MASK]).append(": ").append(value);
            text.append(" 0x").append(Long.toHexString(value)).append('\n');
        }
        printed = noted;
        System.out.println(text.append("trace step ").append(name).append(' ').append(number));
    }
}
