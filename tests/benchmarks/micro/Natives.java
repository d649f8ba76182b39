// native: natives.cpp
import java.util.zip.CRC32;

/** JNI in both directions. */
public class Natives {
    int field = 5;

    static native int add(int left, int right);

    static native int spans(long state, Object from, int fromStart, int fromLength, Object to, int toStart,
            int toLength);

    static native double mix(int a, long b, float c, double d, Object e, byte f, short g, double h);

    static native int sumRegion(int[] values);

    static native int lastCritical(int[] values);

    static native int lastElement(int[] values);

    static native String echo(String text);

    static native void fail();

    native long callBack(int count);

    native long readField(int count);

    native long construct(int count);

    native long holdGlobally(int count);

    native long lookUp(int count);

    int next(int value) {
        return value + 1;
    }

    public static void main(String[] args) throws Throwable {
        System.loadLibrary("natives");
        Natives natives = new Natives();
        Cases.loop("call, two ints", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += add(i, 1);
            }
            return sum;
        });
        Cases.loop("call, seven integers and references", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += spans(i, natives, 1, 2, natives, 3, 4);
            }
            return sum;
        });
        Cases.loop("call, eight arguments", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += (long) mix(i, 2, 3, 4, natives, (byte) 6, (short) 7, 8);
            }
            return sum;
        });
        Cases.loop("CallIntMethod", natives::callBack);
        Cases.loop("GetIntField", natives::readField);
        Cases.loop("NewObject", natives::construct);
        Cases.loop("NewGlobalRef", natives::holdGlobally);
        Cases.loop("FindClass and GetMethodID", natives::lookUp);

        for (int length : new int[] {16, 10_000}) {
            int[] values = new int[length];
            java.util.Arrays.fill(values, 3);
            String text = "x".repeat(length);
            Cases.each("array elements, " + length, i -> lastElement(values));
            Cases.each("string, " + length, i -> echo(text).length());
        }
        int[] values = java.util.stream.IntStream.range(0, 16).toArray();
        Cases.loop("array region", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += sumRegion(values);
            }
            return sum;
        });
        Cases.loop("critical array", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += lastCritical(values);
            }
            return sum;
        });
        Cases.each("ThrowNew", i -> {
            try {
                fail();
                return 0;
            } catch (IllegalStateException e) {
                return e.getMessage().length();
            }
        });
        Cases.each("the library's CRC32", i -> {
            CRC32 checksum = new CRC32();
            checksum.update(i);
            return checksum.getValue();
        });
        Cases.loop("nanoTime", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += System.nanoTime() <= System.nanoTime() ? 1 : 0;
            }
            return sum;
        });
    }
}
