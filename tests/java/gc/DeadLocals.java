// options: -Xint
// stress: 7
import java.lang.ref.WeakReference;

/** In code that is not hot, a variable keeps its object whether or not it is read again. */
public class DeadLocals {
    static WeakReference<Object> watched;

    static Object watch() {
        Object object = new Object();
        watched = new WeakReference<>(object);
        return object;
    }

    static void report(String label) {
        System.gc();
        System.out.println(label + ": " + (watched.get() == null ? "collected" : "kept"));
    }

    static void unread() {
        Object unread = watch();
        report("unread");
    }

    static void parameter(long before, Object unread, double after) {
        report("parameter");
    }

    static void overwritten() {
        {
            int first = 1;
            Object second = watch();
        }
        report("out of scope");
        long overBoth = System.nanoTime();
        report("under a long");
    }

    static void onOnePath(boolean condition) {
        if (condition) {
            Object object = watch();
        } else {
            int number = 12345;
        }
        report("on one path");
    }

    static void inHandler() {
        Object outer = watch();
        try {
            int number = 12345;
            throw new IllegalStateException();
        } catch (IllegalStateException e) {
            report("in a handler");
        }
    }

    static void roundLoop() {
        {
            Object first = watch();
        }
        for (int turn = 0; turn < 2; turn++) {
            Object inner = watch();
            report("in a loop");
        }
        report("after a loop");
    }

    public static void main(String[] args) {
        unread();
        report("returned");
        parameter(1, watch(), 2);
        overwritten();
        onOnePath(true);
        onOnePath(false);
        inHandler();
        roundLoop();
    }
}
