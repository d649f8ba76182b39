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
        Cases.each("array, 8 by 8", i -> (new int[8][8])[7].length);
        Cases.each("array, reflected", i -> ((String[]) Array.newInstance(String.class, 4)).length);
        Cases.each("clone", i -> ((Allocation) original.clone()).value);
        Cases.each("identity hash, first", i -> new Object().hashCode() == original.hashCode() ? 0 : 1);
        Cases.each("identity hash, again", i -> original.hashCode() == System.identityHashCode(original) ? 1 : 0);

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
