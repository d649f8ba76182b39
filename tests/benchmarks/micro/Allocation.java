import java.lang.ref.PhantomReference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;

/** Making objects, and their identity hashes and references. */
public class Allocation implements Cloneable {
    static Object escaped;

    final int value;

    Allocation(int value) {
        this.value = value;
    }

    public static void main(String[] args) throws Throwable {
        Allocation original = new Allocation(3);
        Cases.loop("object", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                Allocation made = new Allocation(i);
                escaped = made;
                sum += made.value;
            }
            return sum;
        });
        Cases.loop("box", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                Long box = i + 1000L;
                escaped = box;
                sum += box;
            }
            return sum;
        });
        for (int length : new int[] {4, 1000, 1_000_000}) {
            Cases.each("array, " + length + " int", i -> new int[length].length);
        }
        Cases.loop("array, 8 by 8", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += (new int[8][8])[7].length;
            }
            return sum;
        });
        Cases.loop("array, reflected", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += ((String[]) Array.newInstance(String.class, 4)).length;
            }
            return sum;
        });
        Cases.loop("clone", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += ((Allocation) original.clone()).value;
            }
            return sum;
        });
        Cases.loop("identity hash, first", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += new Object().hashCode() >= 0 ? 1 : 0;
            }
            return sum;
        });
        Cases.loop("identity hash, again", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += original.hashCode() == System.identityHashCode(original) ? 1 : 0;
            }
            return sum;
        });

        WeakReference<Allocation> weak = new WeakReference<>(original);
        SoftReference<Allocation> soft = new SoftReference<>(original);
        ThreadLocal<Allocation> local = ThreadLocal.withInitial(() -> original);
        Cases.each("reference, get", i -> weak.get() == original && soft.get() == original ? 1 : 0);
        Cases.each("reference, refersTo", i -> weak.refersTo(original) ? 1 : 0);
        Cases.each("reference, made and cleared", i -> {
            PhantomReference<Object> phantom = new PhantomReference<>(original, null);
            phantom.clear();
            return phantom.refersTo(null) ? 1 : 0;
        });
        Cases.each("thread local", i -> local.get().value);
    }
}
