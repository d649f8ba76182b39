// stress: 2003
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.function.Predicate;

/** An object that is published through a race has its class, its length and its final fields. */
public class Publication {
    static class Narrow {
        final boolean z;
        final byte b;
        final char c;
        final short s;

        Narrow(int value) {
            z = true;
            b = (byte) (value | 1);
            c = (char) (value | 1);
            s = (short) (value | 1);
        }
    }

    static final class Wide extends Narrow {
        final long j;
        final double d;
        final int[] reachable;

        Wide(int value) {
            super(value);
            j = -1L - value;
            d = value + 1;
            reachable = new int[] {value + 1};
        }

        boolean isWhole() {
            return z && b != 0 && c != 0 && s != 0 && d == -j && reachable[0] == d;
        }
    }

    record Pair(Object left, int right) {}

    static final class Plain {
        int value;
    }

    static void check(String label, IntFunction<Object> maker, Predicate<Object> isWhole) throws InterruptedException {
        Object[] slots = new Object[4 * Race.LENGTH];
        int[] broken = {0};
        Race.run(slots.length, at -> slots[at] = maker.apply(at), at -> {
            // The newest object that has arrived.
            Object seen = slots[at];
            seen = seen == null && at > 0 ? slots[at - 1] : seen;
            broken[0] += seen == null || isWhole.test(seen) ? 0 : 1;
        });
        System.out.println(label + ": " + broken[0] + " broken of " + Arrays.stream(slots).filter(isWhole).count());
    }

    static Plain fenced(Runnable fence) {
        Plain plain = new Plain();
        plain.value = 1;
        fence.run();
        return plain;
    }

    public static void main(String[] args) throws InterruptedException {
        long[] original = new long[9];
        check("final fields", Wide::new, seen -> ((Wide) seen).isWhole());
        check("record", at -> new Pair(new Pair("", 1), at + 1),
                seen -> seen instanceof Pair pair && pair.right > 0 && ((Pair) pair.left).right == 1);
        check("string", at -> "#" + at, seen -> ((String) seen).charAt(0) == '#');
        check("box", at -> 1000L + at, seen -> (Long) seen >= 1000);
        check("lambda", at -> (IntSupplier) () -> at == 0 ? 1 : at, seen -> ((IntSupplier) seen).getAsInt() > 0);
        check("object", at -> new Plain(), seen -> seen.getClass() == Plain.class && ((Plain) seen).value == 0);
        check("array", at -> new int[7], seen -> ((int[]) seen).length == 7 && ((int[]) seen)[6] == 0);
        check("matrix", at -> new Object[2][3], seen -> seen instanceof Object[][] rows && rows.length == 2);
        check("clone", at -> original.clone(), seen -> ((long[]) seen).length == 9);
        check("release fence", at -> fenced(VarHandle::releaseFence), seen -> {
            VarHandle.acquireFence();
            return ((Plain) seen).value == 1;
        });
        check("store fence", at -> fenced(VarHandle::storeStoreFence), seen -> {
            VarHandle.loadLoadFence();
            return ((Plain) seen).value == 1;
        });
    }
}
