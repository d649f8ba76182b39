package support;

import java.lang.reflect.Array;

/** The statics of the programs, and the objects that their arguments alias. */
public final class Heap {
    /** The length of every array while inputs are tame. */
    public static final int LENGTH = 24;

    /** Each bit opens some cold branches. It is 0 while inputs are tame. */
    public static int rare;
    /** A bound for loops: at most 12 while inputs are tame, and never above 40. */
    public static int count;
    /** Where some loops start: small while inputs are tame, and then near the limits of int. */
    public static int origin;
    /** A divisor, which is positive while inputs are tame. */
    public static int divisor;

    public static boolean booleanField;
    public static byte byteField;
    public static char charField;
    public static short shortField;
    public static int intField;
    public static long longField;
    public static float floatField;
    public static double doubleField;
    public static volatile int intVolatile;
    public static volatile long longVolatile;
    public static volatile float floatVolatile;
    public static volatile double doubleVolatile;

    /** The only reference here that programs assign, so the only one that may be null. */
    public static Object object;
    public static Object shape;
    public static Cell cell;
    /** Its class is Object[] while inputs are tame. */
    public static Object[] objects;
    public static boolean[] booleanArray;
    public static byte[] byteArray;
    public static char[] charArray;
    public static short[] shortArray;
    public static int[] intArray;
    public static long[] longArray;
    public static float[] floatArray;
    public static double[] doubleArray;

    /** The arrays above, in that order, and a second set that programs reach only through their arguments. */
    static Object[] arrays;
    static Object[] otherArrays;

    private Heap() {}

    /** Starts afresh with copies of these arrays. Without that, most values would soon be 0 or NaN for good. */
    static void reset(Object[] originals, int value) {
        booleanField = value > 0;
        longVolatile = longField = intVolatile = intField = shortField = byteField = (byte) value;
        charField = (char) value;
        doubleVolatile = doubleField = floatVolatile = floatField = value / 4f;
        cell = new Cell(value, value * 3L, new Cell(value + 1, -value, new Cell(7)));
        object = cell.next;
        arrays = new Object[originals.length];
        otherArrays = new Object[originals.length];
        for (int type = 0; type < originals.length; type++) {
            arrays[type] = copy(originals[type], LENGTH);
            otherArrays[type] = copy(originals[type], LENGTH);
        }
        booleanArray = (boolean[]) arrays[0];
        byteArray = (byte[]) arrays[1];
        charArray = (char[]) arrays[2];
        shortArray = (short[]) arrays[3];
        intArray = (int[]) arrays[4];
        longArray = (long[]) arrays[5];
        floatArray = (float[]) arrays[6];
        doubleArray = (double[]) arrays[7];
    }

    static Object copy(Object array, int length) {
        Object copy = Array.newInstance(array.getClass().getComponentType(), length);
        System.arraycopy(array, 0, copy, 0, length);
        return copy;
    }

    static void noteAll() {
        Object[] values = {booleanField ? 1 : 0, byteField, (int) charField, shortField, intField, longField,
            floatField, doubleField, intVolatile, longVolatile, floatVolatile, doubleVolatile, object, cell, cell.next};
        for (Object[] group : new Object[][] {values, objects, arrays, otherArrays}) {
            for (Object value : group) {
                Trace.note(0, value);
            }
        }
    }
}
