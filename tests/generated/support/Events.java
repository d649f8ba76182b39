package support;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;

/** What happens under a program's running frames: collections, a newly loaded class and a changed call site. */
public final class Events {
    private static final MethodHandle FIRST_TARGET = find("reverseBytes");
    private static final MethodHandle SECOND_TARGET = find("bitCount");
    private static final MutableCallSite SITE = new MutableCallSite(FIRST_TARGET);
    private static final MethodHandle INVOKER = SITE.dynamicInvoker();

    /** Four classes make the call megamorphic. Inlined, the cold branch of an event would deoptimize before it. */
    private static final Runnable[] POLLS = {() -> tick(16), () -> tick(200), () -> tick(1000), () -> tick(3000)};

    private static int polls;
    private static int eventPoll;
    private static Runnable event;
    private static byte[] garbage;

    private Events() {}

    private static MethodHandle find(String name) {
        try {
            return MethodHandles.lookup().findStatic(Integer.class, name, MethodType.methodType(int.class, int.class));
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static void reset() {
        polls = 0;
        schedule(0, null);
        SITE.setTarget(FIRST_TARGET);
    }

    /** Makes a later poll run the action and change the call site. */
    static void schedule(int delay, Runnable action) {
        eventPoll = polls + delay;
        event = action;
    }

    private static void tick(int garbageBytes) {
        garbage = new byte[garbageBytes];
        if (++polls == eventPoll) {
            event.run();
            SITE.setTarget(SITE.getTarget() == FIRST_TARGET ? SECOND_TARGET : FIRST_TARGET);
        }
    }

    /** Returns its argument, after a call that stays a call. */
    public static int poll(int value) {
        POLLS[polls & 3].run();
        return value;
    }

    public static int callSite(int value) {
        try {
            return (int) INVOKER.invokeExact(value);
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
    }
}
