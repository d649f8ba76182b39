// landfall-options: -Xbatch -XX:RetranslateThreshold=20 -XX:CompileThreshold=50
// landfall-options: -XX:Tier4InvocationThreshold=200 -XX:Tier4BackEdgeThreshold=1000 -XX:VerifyIterativeGVN=1110
// expect: FaultingLoops.expected
// stress: 3000
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;

/**
 * An optimized loop that runs off the end of a mapped file throws at that very access, and its variables are whole.
 * HotSpot throws at some later point, so its output cannot be the reference.
 */
public class FaultingLoops {
    /** A whole number of pages of any size. */
    static final int HALF = 1 << 16;
    static final int STEP = 512;
    /** It finds out only at run time whether a buffer is in the heap. */
    static final VarHandle INTS = MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

    static String write(ByteBuffer buffer) {
        int at = 0;
        float quarters = 0;
        try {
            for (; at < 2 * HALF; at += STEP) {
                quarters += 0.25f;
                buffer.putInt(at, at).put(at + 4, (byte) 1).putLong(at + 8, -1L);
            }
        } catch (InternalError fault) {
            return "fault at " + at + " with " + quarters;
        }
        return "written";
    }

    static String read(ByteBuffer buffer) {
        int at = 0;
        long sum = 0;
        double halves = 0;
        try {
            for (; at < 2 * HALF; at += STEP) {
                halves += 0.5;
                sum += (int) INTS.get(buffer, at) + buffer.get(at + 4) + buffer.getLong(at + 8);
            }
        } catch (InternalError fault) {
            return "fault at " + at + " with " + sum + " and " + halves;
        }
        return "read " + sum;
    }

    public static void main(String[] args) throws IOException {
        try (FileChannel file = FileChannel.open(Path.of("mapped"), CREATE, READ, WRITE)) {
            ByteBuffer buffer = file.map(FileChannel.MapMode.READ_WRITE, 0, 2 * HALF);
            for (int length : new int[] {2 * HALF, HALF}) {
                file.truncate(length);
                List<String> last = null;
                for (int round = 0; round < 400; round++) {
                    List<String> outcome = List.of(write(buffer), read(buffer));
                    if (!outcome.equals(last)) {
                        System.out.println(last = outcome);
                    }
                }
            }
        }
    }
}
