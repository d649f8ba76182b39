// jdk: 21-
// stress: 150
// javac: --add-exports java.base/jdk.internal.vm=ALL-UNNAMED
// options: --add-exports java.base/jdk.internal.vm=ALL-UNNAMED

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import jdk.internal.vm.Continuation;
import jdk.internal.vm.ContinuationScope;

/** Continuations by themselves: what survives a yield, and what prevents one. */
public class Yields {
    static final ContinuationScope OUTER = new ContinuationScope("outer");
    static final ContinuationScope INNER = new ContinuationScope("inner");

    public static void main(String[] args) throws Exception {
        values();
        exceptions();
        nesting();
        calls();
        pins();
        collection();
    }

    static int finish(Continuation continuation) {
        int runs = 0;
        for (; !continuation.isDone(); runs++) {
            continuation.run();
        }
        return runs;
    }

    static void show(String label, Runnable body) {
        Outcome.show(label + " runs", () -> finish(new Continuation(OUTER, body)));
    }

    /** Every kind of value is live in every frame, and each kind of result crosses a yield. */
    static long descend(int depth, long wide, double real, String text) {
        float single = depth / 4f;
        int[] cell = {depth};
        if (depth % 7 == 0) {
            Continuation.yield(OUTER);
        }
        long below = depth == 0 ? 0 : descend(depth - 1, wide * 31 + depth, real + 0.5, pause(text + depth % 10));
        if (depth % 5 == 0) {
            Continuation.yield(OUTER);
        }
        return below * 3 + wide + (long) (real * single) + text.hashCode() + cell[0];
    }

    static String pause(String text) {
        Continuation.yield(OUTER);
        return text.substring(Math.max(0, text.length() - 6));
    }

    static void values() {
        // Often enough for the code to be translated again while frames of the old code are parked.
        for (int depth : new int[] {0, 3, 40, 300}) {
            show("depth " + depth, () -> System.out.println(descend(depth, Long.MIN_VALUE + 1, -1e9, "")));
        }
        show("loop", () -> {
            double sum = 0;
            for (long step = 0; step < 1000; step++) {
                sum += step * 0.25;
                Continuation.yield(OUTER);
            }
            System.out.println(sum);
        });
    }

    static void fail(int depth, StringBuilder trail) {
        if (depth == 0) {
            Continuation.yield(OUTER);
            throw new IllegalStateException("from the bottom");
        }
        try {
            fail(depth - 1, trail);
        } finally {
            if (depth % 9 == 0) {
                Continuation.yield(OUTER);
                trail.append(depth).append(' ');
            }
        }
    }

    static void exceptions() {
        StringBuilder trail = new StringBuilder();
        Continuation continuation = new Continuation(OUTER, () -> fail(30, trail));
        Outcome.show("escaping", () -> finish(continuation));
        System.out.println(trail + "done " + continuation.isDone());
        Outcome.run("again", continuation::run);
        Outcome.show("outside", () -> Continuation.yield(OUTER));
        show("trace", () -> traceAt(12));
    }

    static void traceAt(int depth) {
        if (depth > 0) {
            traceAt(depth - 1);
            return;
        }
        Continuation.yield(OUTER);
        System.out.println(ours(new Throwable().getStackTrace()));
    }

    static List<String> ours(StackTraceElement[] trace) {
        return Arrays.stream(trace)
                .filter(frame -> frame.getClassName().equals("Yields"))
                .map(frame -> frame.getMethodName() + ":" + frame.getLineNumber())
                .toList();
    }

    static void nesting() {
        Continuation outer = new Continuation(OUTER, () -> {
            Continuation inner = new Continuation(INNER, () -> {
                System.out.println("inner yields " + Continuation.yield(INNER));
                System.out.println("both yield " + Continuation.yield(OUTER));
            });
            System.out.println("inner runs " + finish(inner));
        });
        outer.run();
        System.out.println("parked at " + ours(outer.getStackTrace()));
        System.out.println("outer runs " + finish(outer));
    }

    public static String reflected(long number, Object object) {
        Continuation.yield(OUTER);
        return number + " " + object;
    }

    static void calls() throws Exception {
        MethodType type = MethodType.methodType(String.class, long.class, Object.class);
        MethodHandle handle = MethodHandles.insertArguments(
                MethodHandles.lookup().findStatic(Yields.class, "reflected", type), 0, 1L << 40);
        show("handle", () -> Outcome.show("result", () -> (String) handle.invokeExact((Object) "h")));
        show("reflection", () -> Outcome.show("result",
                () -> Yields.class.getMethod("reflected", long.class, Object.class).invoke(null, 7, "r")));
    }

    static class Initialized {
        static final String OUTCOME = Outcome.of(() -> Continuation.yield(OUTER), true);
    }

    static void pins() {
        show("initializer", () -> System.out.println(Initialized.OUTCOME));
        show("counted", () -> {
            Continuation.pin();
            Continuation.pin();
            Continuation.unpin();
            System.out.println(Continuation.isPinned(OUTER));
            Outcome.show("pinned", () -> Continuation.yield(OUTER));
            Continuation.unpin();
            System.out.println(Continuation.yield(OUTER));
            Outcome.showType("unbalanced", () -> {
                Continuation.unpin();
                return null;
            });
        });
    }

    static WeakReference<Object> watched;

    static Object watch() {
        Object object = new Object();
        watched = new WeakReference<>(object);
        return object;
    }

    static void hold(Object object) {
        Continuation.yield(OUTER);
        System.out.println("same " + watched.refersTo(object));
    }

    static void showCollected(String label) {
        System.gc();
        System.out.println(label + " collected " + watched.refersTo(null));
    }

    static void collection() {
        Continuation continuation = new Continuation(OUTER, () -> {
            hold(watch());
            showCollected("let go");
        });
        continuation.run();
        showCollected("parked");
        continuation.run();

        new Continuation(OUTER, () -> hold(watch())).run();
        showCollected("abandoned");
    }
}
