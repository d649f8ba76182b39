// native: native_callers.cpp
// landfall-options: -Xbatch -XX:RetranslateThreshold=20 -XX:CompileThreshold=50
// landfall-options: -XX:Tier4InvocationThreshold=200 -XX:Tier4BackEdgeThreshold=1000
// stress: 3000

import java.util.function.IntFunction;

/** Compiled code calls native methods that return, throw, collect, invalidate their caller and overflow the stack. */
public class NativeCallers {
    static final int ROUNDS = 3000;

    static class Shape {
        int corners() {
            return 3;
        }
    }

    static class Square extends Shape {
        @Override
        int corners() {
            return 4;
        }
    }

    static native Object apply(IntFunction<?> function, int argument);

    static synchronized native Object applyLocked(IntFunction<?> function, int argument);

    static native long widen(int value);

    static native double scale(float factor, int value);

    static String results() {
        long longs = 0;
        double doubles = 0;
        for (int index = 0; index < ROUNDS; index++) {
            longs += widen(-index);
            doubles += scale(0.25f, index);
        }
        return longs + " " + doubles;
    }

    static long collections() {
        long sum = 0;
        for (int index = 0; index < ROUNDS; index++) {
            int[] kept = {index};
            int[] returned = (int[]) apply(value -> {
                int[] made = {value + kept[0]};
                if (value % 500 == 499) {
                    System.gc();
                }
                return made;
            }, index);
            sum += kept[0] + returned[0];
        }
        return sum;
    }

    static int divideIfLocked(int value) {
        return Thread.holdsLock(NativeCallers.class) ? 7 / (value % 7) : 0;
    }

    static String exceptions() {
        int held = 0;
        int caught = 0;
        for (int index = 0; index < ROUNDS; index++) {
            try {
                held += (Integer) applyLocked(NativeCallers::divideIfLocked, index);
            } catch (ArithmeticException e) {
                caught += Thread.holdsLock(NativeCallers.class) ? 0 : 1;
            }
        }
        return held + " " + caught;
    }

    /** By name, so that the verifier does not load it early. */
    static Object makeSquare() {
        try {
            return Class.forName("NativeCallers$Square").getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static long invalidation() {
        long sum = 0;
        for (int index = 0; index < ROUNDS; index++) {
            sum += ((Shape) apply(value -> value < ROUNDS - 100 ? new Shape() : makeSquare(), index)).corners();
        }
        return sum;
    }

    static Object recurse(int depth) {
        return apply(NativeCallers::recurse, depth + 1);
    }

    public static void main(String[] arguments) {
        System.loadLibrary("native_callers");
        System.out.println(results());
        System.out.println(collections());
        System.out.println(exceptions());
        System.out.println(invalidation());
        try {
            recurse(0);
        } catch (StackOverflowError e) {
            System.out.println("overflowed, and then " + results());
        }
    }
}
