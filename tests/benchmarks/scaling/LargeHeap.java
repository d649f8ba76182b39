import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Building and collecting each kind of thing that the VM keeps account of. */
public class LargeHeap {
    record Link(Object next) {}

    static void hold(String name, int size, IntFunction<Object> maker) throws Throwable {
        System.gc();
        Cases.once(name, size, count -> {
            List<Object> held = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                held.add(maker.apply(i));
            }
            System.gc();
            return held.size();
        });
    }

    static Object lockedAndHashed(int index) {
        Object object = new Object();
        synchronized (object) {
            object.hashCode();
        }
        return object;
    }

    public static void main(String[] args) throws Throwable {
        int scale = Integer.parseInt(args[0]);
        hold("small objects", 300_000 * scale, i -> new Link(new int[4]));
        hold("large arrays", 50 * scale, i -> new Object[100_000]);
        hold("weak references", 100_000 * scale, i -> new WeakReference<>(new Object()));
        hold("interned strings", 50_000 * scale, i -> Integer.toString(i).intern());
        hold("monitors", 50_000 * scale, LargeHeap::lockedAndHashed);
        hold("one long list", 1, unused -> {
            Link list = null;
            for (int i = 0; i < 1_000_000 * scale; i++) {
                list = new Link(list);
            }
            return list;
        });
    }
}
