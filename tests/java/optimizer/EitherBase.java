// landfall-options: -Xbatch -XX:RetranslateThreshold=20 -XX:CompileThreshold=50
// landfall-options: -XX:Tier4InvocationThreshold=200 -XX:Tier4BackEdgeThreshold=1000 -XX:VerifyIterativeGVN=1110
// stress: 3000
import java.lang.reflect.Field;
import sun.misc.Unsafe;

/** One optimized access through Unsafe, whose base is now an array and now null. */
public class EitherBase {
    static final int SIZE = 256;
    static final Unsafe UNSAFE = unsafe();

    static Unsafe unsafe() {
        try {
            Field field = Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            return (Unsafe) field.get(null);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static long mix(Object base, long start) {
        long sum = 0;
        for (long at = start; at < start + SIZE; at += 32) {
            sum = 31 * sum + UNSAFE.getByte(base, at) + UNSAFE.getChar(base, at + 2) + UNSAFE.getLong(base, at + 8);
            UNSAFE.putByte(base, at, (byte) (sum + 0x81));
            UNSAFE.putChar(base, at + 2, (char) ~sum);
            UNSAFE.putOrderedInt(base, at + 4, UNSAFE.getIntVolatile(base, at + 4) - 3);
            UNSAFE.putLongVolatile(base, at + 8, sum + UNSAFE.getAndAddInt(base, at + 4, 1));
            UNSAFE.putDouble(base, at + 16, UNSAFE.getDouble(base, at + 16) + 0.5);
            sum += (long) UNSAFE.getDouble(base, at + 16);
        }
        return sum;
    }

    public static void main(String[] args) {
        long[] array = new long[SIZE / Long.BYTES];
        long address = UNSAFE.allocateMemory(SIZE);
        UNSAFE.setMemory(address, SIZE, (byte) 0);
        // Never, mostly and half the time outside the heap.
        for (int period : new int[] {1, 8, 2}) {
            long sum = 0;
            for (int round = 0; round < 4000; round++) {
                sum += round % period == 0 ? mix(array, Unsafe.ARRAY_LONG_BASE_OFFSET) : mix(null, address);
            }
            System.out.println(period + ": " + sum);
        }
        UNSAFE.freeMemory(address);
    }
}
