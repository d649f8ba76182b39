// landfall-options: -Xbatch -XX:RetranslateThreshold=20 -XX:CompileThreshold=50
// landfall-options: -XX:Tier4InvocationThreshold=200 -XX:Tier4BackEdgeThreshold=1000 -XX:VerifyIterativeGVN=1110
// stress: 3000
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.ToLongBiFunction;

/** Optimized accesses to buffers, in and outside the heap, of every type and byte order and at every alignment. */
public class BufferAccesses {
    static final int SIZE = 256;
    static final VarHandle INTS = MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    static final VarHandle LONGS = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    static long mixIntegers(ByteBuffer buffer, int step) {
        long sum = 0;
        for (int at = 0; at <= SIZE - 2 * Long.BYTES; at += step) {
            sum = 31 * sum + buffer.get(at) + buffer.getChar(at) + buffer.getShort(at + 2) + buffer.getInt(at + 4);
            buffer.putLong(at + 8, buffer.getLong(at) ^ sum);
            buffer.put(at, (byte) sum).putChar(at + 2, (char) (sum >> 8)).putShort(at + 4, (short) -3);
            buffer.putInt(at + 8, buffer.getInt(at + 8) - at).putLong(at, buffer.getLong(at) | 1L << 40);
        }
        return sum;
    }

    static long mixFloats(ByteBuffer buffer, int step) {
        double sum = 0;
        for (int at = 0; at <= SIZE - Double.BYTES; at += step) {
            sum += buffer.putFloat(at, at / 4f).getFloat(at) + buffer.putDouble(at, sum / 3).getDouble(at);
            sum += buffer.putDouble(at, -0.5).get(at + 1);
        }
        return Double.doubleToLongBits(sum);
    }

    static long mixOrdered(ByteBuffer buffer, int step) {
        long sum = 0;
        for (int at = 0; at <= SIZE - Long.BYTES; at += Long.BYTES) {
            INTS.setVolatile(buffer, at, step - at);
            INTS.setRelease(buffer, at + 4, (int) INTS.getAcquire(buffer, at) * 7);
            LONGS.setRelease(buffer, at, (long) LONGS.getVolatile(buffer, at) + sum);
            sum = 31 * sum + (int) INTS.getAndAdd(buffer, at, 1) + (long) LONGS.get(buffer, at);
        }
        return sum;
    }

    /** Misaligned steps come last, when the code is optimized already. */
    static void run(String label, ByteBuffer buffer, ToLongBiFunction<ByteBuffer, Integer> mix) {
        for (int step : new int[] {8, 3}) {
            for (ByteOrder order : new ByteOrder[] {ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN}) {
                long sum = 0;
                for (int round = 0; round < 400; round++) {
                    sum += mix.applyAsLong(buffer.order(order), step);
                }
                System.out.println(label + ", step " + step + ", " + order + ": " + sum + " " + buffer.hashCode());
            }
        }
    }

    public static void main(String[] args) {
        ByteBuffer direct = ByteBuffer.allocateDirect(SIZE + Long.BYTES).alignedSlice(Long.BYTES).limit(SIZE);
        run("direct integers", direct, BufferAccesses::mixIntegers);
        run("direct floats", direct, BufferAccesses::mixFloats);
        run("direct and ordered", direct, BufferAccesses::mixOrdered);
        run("heap integers", ByteBuffer.allocate(SIZE), BufferAccesses::mixIntegers);
        run("heap floats", ByteBuffer.allocate(SIZE), BufferAccesses::mixFloats);
    }
}
