// options: -Xmx32m
// landfall-options: -XX:GCTimeLimit=0 -XX:GCHeapFreeLimit=60
// expect: OverheadLimit.expected
// stress: off
import java.lang.ref.SoftReference;

/** The options make every full collection futile while half of the heap is live. */
public class OverheadLimit {
    static Object[] live = new Object[16 * 1024];

    /** Replaces old objects, so that only full collections can find the garbage. */
    static String churn(int count) {
        try {
            for (int turn = 0; turn < 400_000; turn++) {
                live[turn % count] = new byte[1008];
            }
            return "finished";
        } catch (OutOfMemoryError e) {
            return e.toString();
        }
    }

    public static void main(String[] args) {
        SoftReference<Object> soft = new SoftReference<>(new Object());
        System.out.println(churn(live.length));
        System.out.println("soft reference cleared: " + (soft.get() == null));
        live = new Object[4 * 1024];
        System.out.println(churn(live.length));
    }
}
