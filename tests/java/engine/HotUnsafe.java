// javac: --add-exports java.base/jdk.internal.misc=ALL-UNNAMED
// options: --add-exports java.base/jdk.internal.misc=ALL-UNNAMED
// stress: 499
import jdk.internal.misc.Unsafe;

/** Unsafe from code that is hot enough to have it inline: in and outside the heap, misaligned, and into old objects. */
public class HotUnsafe {
    static final Unsafe UNSAFE = Unsafe.getUnsafe();
    static final int TURNS = 3000;
    static final long[] VALUES = {0, 1, -1, Integer.MIN_VALUE, Integer.MAX_VALUE, Long.MIN_VALUE, 0x8000_0000L,
        0x1234_5678_9ABC_8080L};

    static long plain(Object base, long offset, long value) {
        UNSAFE.putByte(base, offset, (byte) value);
        long sum = UNSAFE.getByte(base, offset);
        UNSAFE.putShortUnaligned(base, offset, (short) value);
        sum = sum * 31 + UNSAFE.getShortUnaligned(base, offset);
        UNSAFE.putCharUnaligned(base, offset, (char) ~value);
        sum = sum * 31 + UNSAFE.getCharUnaligned(base, offset);
        UNSAFE.putIntUnaligned(base, offset, (int) value);
        sum = sum * 31 + UNSAFE.getIntUnaligned(base, offset);
        UNSAFE.putLongUnaligned(base, offset, value);
        // The result replaces an argument, of which a copy lives on.
        long copy = offset;
        offset = UNSAFE.getLongUnaligned(base, offset);
        return sum * 31 + offset + UNSAFE.getLongUnaligned(base, copy);
    }

    static long floats(Object base, long offset, long value) {
        UNSAFE.putFloat(base, offset, value * 0.5f);
        float single = UNSAFE.getFloat(base, offset);
        UNSAFE.putDouble(base, offset, single * 0.25);
        return Double.doubleToLongBits(UNSAFE.getDouble(base, offset) + single);
    }

    static long ints(Object base, long offset, int first, int second) {
        UNSAFE.putIntVolatile(base, offset, first);
        long sum = UNSAFE.compareAndSetInt(base, offset, second, 5) ? 1 : 0;
        sum = sum * 31 + UNSAFE.compareAndExchangeInt(base, offset, first, second);
        sum = sum * 31 + UNSAFE.getAndAddInt(base, offset, first);
        sum = sum * 31 + UNSAFE.getAndSetInt(base, offset, second) + UNSAFE.getIntVolatile(base, offset);
        UNSAFE.putIntRelease(base, offset, first);
        UNSAFE.fullFence();
        return sum * 31 + UNSAFE.getIntAcquire(base, offset);
    }

    static long longs(Object base, long offset, long first, long second) {
        UNSAFE.putLongVolatile(base, offset, first);
        long sum = UNSAFE.compareAndSetLong(base, offset, second, 5) ? 1 : 0;
        sum = sum * 31 + UNSAFE.compareAndExchangeLong(base, offset, first, second);
        sum = sum * 31 + UNSAFE.getAndAddLong(base, offset, first);
        sum = sum * 31 + UNSAFE.getAndSetLong(base, offset, second) + UNSAFE.getLongVolatile(base, offset);
        UNSAFE.storeFence();
        UNSAFE.putLongRelease(base, offset, first);
        UNSAFE.loadFence();
        return sum * 31 + UNSAFE.getLongAcquire(base, offset);
    }

    /** Each way to store a new object into an element that is null. */
    static boolean store(Object[] array, int index, Object value) {
        long offset = Unsafe.ARRAY_OBJECT_BASE_OFFSET + (long) index * Unsafe.ARRAY_OBJECT_INDEX_SCALE;
        switch (index / 256 % 6) {
            case 0 -> UNSAFE.putReference(array, offset, value);
            case 1 -> UNSAFE.putReferenceVolatile(array, offset, value);
            case 2 -> UNSAFE.putReferenceRelease(array, offset, value);
            case 3 -> {
                return UNSAFE.getAndSetReference(array, offset, value) == null
                        && UNSAFE.getAndSetReference(array, offset, value) == value;
            }
            case 4 -> {
                return !UNSAFE.compareAndSetReference(array, offset, value, array)
                        && UNSAFE.compareAndSetReference(array, offset, null, value)
                        && UNSAFE.compareAndSetReference(array, offset, value, value);
            }
            default -> {
                return UNSAFE.compareAndExchangeReference(array, offset, null, value) == null
                        && UNSAFE.compareAndExchangeReference(array, offset, array, null) == value;
            }
        }
        return UNSAFE.getReference(array, offset) == value && UNSAFE.getReferenceVolatile(array, offset) == value;
    }

    static Object garbage;

    /** A store that marks no card loses its object at the next young collection. */
    static long references() {
        Object[] old = new Object[256 * 24];
        System.gc();
        long sum = 0;
        for (int index = 0; index < old.length; index++) {
            sum += store(old, index, new int[] {index}) ? 1 : 0;
        }
        for (int turn = 0; turn < 10_000; turn++) {
            garbage = new byte[4000];
        }
        for (Object element : old) {
            sum = sum * 31 + ((int[]) element)[0];
        }
        return sum;
    }

    public static void main(String[] arguments) {
        long[] heap = new long[4];
        long outside = UNSAFE.allocateMemory(32);
        long[] sums = new long[4];
        for (int turn = 0; turn < TURNS; turn++) {
            Object base = turn % 5 == 0 ? null : heap;
            long offset = base == null ? outside : Unsafe.ARRAY_LONG_BASE_OFFSET;
            long first = VALUES[turn % VALUES.length];
            long second = VALUES[turn / VALUES.length % VALUES.length];
            sums[0] = sums[0] * 31 + plain(base, offset + turn % 9, first);
            sums[1] = sums[1] * 31 + floats(base, offset, first);
            sums[2] = sums[2] * 31 + ints(base, offset + 4, (int) first, (int) second);
            sums[3] = sums[3] * 31 + longs(base, offset + 8, first, second);
        }
        UNSAFE.freeMemory(outside);
        System.out.println(java.util.Arrays.toString(sums));
        System.out.println(references());
    }
}
