package support;

/** The values at which arithmetic goes wrong, for both constants and inputs. */
public final class Edges {
    public static final int[] INTS = {0, 1, -1, 2, -2, 31, 32, 33, 63, 64, 127, 128, -128, -129, 255, 256, 2047, 2048,
        -2048, -2049, 4095, 4096, 32767, 32768, -32768, 65535, 65536, 0xFF00, 0xFFFFFF, 0x1000001, 0x55555555, 1 << 30,
        0x7FFFF800, Integer.MAX_VALUE, Integer.MAX_VALUE - 1, Integer.MIN_VALUE, Integer.MIN_VALUE + 1};
    public static final long[] LONGS = {0, 1, -1, 2, 63, 64, 255, 65535, Integer.MAX_VALUE, Integer.MIN_VALUE, 1L << 31,
        -(1L << 31) - 1, 0xFFFFFFFFL, 1L << 32, (1L << 32) + 1, -(1L << 32), (1L << 53) + 1, 0x4000004000000001L,
        0x00FF00FF00FF00FFL, 1L << 62, Long.MAX_VALUE, Long.MAX_VALUE - 1, Long.MIN_VALUE, Long.MIN_VALUE + 1};
    public static final float[] FLOATS = {0f, -0f, 1f, -1f, 2f, 0.5f, -0.5f, 0.49999997f, 2.5f, 0.1f, 3f, 0x1p23f,
        0x1p24f, 0x1p31f, -0x1p31f, 0x1p63f, -0x1p63f, Float.MIN_VALUE, Float.MIN_NORMAL, Float.MAX_VALUE,
        -Float.MAX_VALUE, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, Float.NaN};
    public static final double[] DOUBLES = {0d, -0d, 1, -1, 2, 0.5, -0.5, 0.49999999999999994, 2.5, 0.1, 3, 0x1p52,
        0x1p53, 2147483647.5, -2147483648.5, 0x1p31, 0x1p63, -0x1p63, 0x1.000001p0, 0x1p-150, Double.MIN_VALUE,
        Double.MIN_NORMAL, Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN};

    private Edges() {}
}
