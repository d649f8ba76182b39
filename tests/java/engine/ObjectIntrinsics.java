// stress: 50
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.concurrent.Callable;

/** The intrinsics for cloning, checked copies, monitors and classes, in the cases that they take and decline. */
public class ObjectIntrinsics {
    static class Plain {
        final long number = System.nanoTime();
        Object link = "linked";

        Plain copy() throws CloneNotSupportedException {
            return (Plain) super.clone();
        }
    }

    static class Marked extends Plain implements Cloneable {}

    static class Weak extends WeakReference<String> implements Cloneable {
        Weak() {
            super("referent");
        }

        Object copy() throws CloneNotSupportedException {
            return clone();
        }
    }

    static void show(Callable<Object> call) {
        for (int round = 0; round < 2; round++) {
            try {
                System.out.println(call.call());
            } catch (Exception e) {
                System.out.println(e.getClass().getName() + " in " + e.getStackTrace()[0].getMethodName());
            }
        }
    }

    static Object notifying(Object object) {
        object.notify();
        object.notifyAll();
        return Thread.holdsLock(object);
    }

    public static void main(String[] arguments) {
        show(() -> new Plain().copy());
        show(() -> new Weak().copy());
        show(() -> {
            Plain original = new Marked();
            synchronized (original) {
                Plain copy = original.copy();
                return Arrays.asList(copy.getClass(), copy.number == original.number, copy.link, Thread.holdsLock(copy));
            }
        });

        for (Object[] source : new Object[][] {{1, null, 2L, 3}, {1, 2, "three", 4}}) {
            Number[] target = new Number[5];
            show(() -> {
                System.arraycopy(source, 0, target, 1, source.length);
                return "copied";
            });
            System.out.println(Arrays.toString(target));
        }
        for (Object other : new Object[] {new int[2], new String[3], "text", null}) {
            show(() -> Array.getLength(other));
            show(() -> {
                System.arraycopy(other, 0, new Integer[0], 0, 0);
                return "copied nothing";
            });
        }

        Object lock = new Object();
        show(() -> Thread.holdsLock(null));
        show(() -> notifying(lock));
        synchronized (lock) {
            show(() -> notifying(lock));
            lock.hashCode();
            show(() -> notifying(lock));
        }

        for (Class<?> type : new Class<?>[] {Object.class, Marked.class, Marked[].class, int.class, Runnable.class}) {
            show(() -> type.getSuperclass() + " " + type.getModifiers());
        }
    }
}
