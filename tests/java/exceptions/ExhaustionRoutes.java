// options: -Xmx8m -Xss256k
// native: callback.cpp
// stress: off
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;

/**
 * A resource runs out, again and again, under reflection, a native callback, a class initializer and locks. The error
 * arrives, no lock stays held, and the same route then works. The arguments name the resources; `threads` and `native`
 * take all that the process may have, so tests/launcher/exhaustion.sh runs them under a limit.
 */
public class ExhaustionRoutes {
    interface Route {
        void run(Runnable task) throws Throwable;
    }

    interface Resource {
        void exhaust(Route route);

        default void release() throws InterruptedException {}
    }

    static final Object LOCK = new Object();
    static Runnable initializerTask;

    /** Defined anew for each use. */
    static final class Initializer {
        static {
            initializerTask.run();
        }
    }

    static native void callBack(Object lock, Runnable task);

    static synchronized void locked(Runnable task) {
        synchronized (new Object()) {
            synchronized (LOCK) {
                task.run();
            }
        }
    }

    static Map<String, Route> routes() throws Exception {
        Method run = Runnable.class.getMethod("run");
        byte[] initializer;
        try (InputStream in = ExhaustionRoutes.class.getResourceAsStream("ExhaustionRoutes$Initializer.class")) {
            initializer = in.readAllBytes();
        }
        Map<String, Route> routes = new LinkedHashMap<>();
        routes.put("reflection", task -> {
            try {
                run.invoke(task);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
        routes.put("native callback", task -> callBack(LOCK, task));
        routes.put("initializer", task -> {
            initializerTask = task;
            MethodHandles.lookup().defineHiddenClass(initializer, true);
        });
        routes.put("synchronized", ExhaustionRoutes::locked);
        return routes;
    }

    static void take(Route route, Runnable task) {
        try {
            route.run(task);
        } catch (Error e) {
            throw e;
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
    }

    static final class Stack implements Resource {
        public void exhaust(Route route) {
            take(route, () -> exhaust(route));
        }
    }

    static final class Heap implements Resource {
        Object[] chain;

        /** Down to the last few bytes, and it stays full while the error travels. */
        public void exhaust(Route route) {
            try {
                while (true) {
                    chain = new Object[] {chain, new long[4000]};
                }
            } catch (OutOfMemoryError e) {
                while (true) {
                    chain = new Object[] {chain};
                }
            }
        }

        public void release() {
            chain = null;
        }
    }

    static final class Threads implements Resource {
        final List<Thread> started = new ArrayList<>();
        final Semaphore exits = new Semaphore(0);

        public void exhaust(Route route) {
            for (long stack = 256 << 20; ; ) {
                try {
                    Thread thread = new Thread(null, exits::acquireUninterruptibly, "waiter", stack);
                    thread.start();
                    started.add(thread);
                } catch (OutOfMemoryError e) {
                    if ((stack /= 4) < 1 << 20) {
                        throw afterCollecting(e);
                    }
                }
            }
        }

        public void release() throws InterruptedException {
            exits.release(started.size());
            for (Thread thread : started) {
                thread.join();
            }
            started.clear();
        }
    }

    /** The blocks are never written, so they take address space and next to no memory. */
    static final class Native implements Resource {
        final List<Long> blocks = new ArrayList<>();
        final sun.misc.Unsafe unsafe;

        Native() throws ReflectiveOperationException {
            Field field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            unsafe = (sun.misc.Unsafe) field.get(null);
        }

        public void exhaust(Route route) {
            for (long size = 256 << 20; ; ) {
                try {
                    blocks.add(unsafe.allocateMemory(size));
                } catch (OutOfMemoryError e) {
                    if ((size /= 4) < 1024) {
                        throw afterCollecting(e);
                    }
                }
            }
        }

        public void release() {
            blocks.forEach(unsafe::freeMemory);
            blocks.clear();
        }
    }

    /** A collection needs native memory of its own, in proportion to the references that it finds. */
    static OutOfMemoryError afterCollecting(OutOfMemoryError error) {
        Object[] references = new Object[30_000];
        for (int index = 0; index < references.length; index++) {
            references[index] = new java.lang.ref.WeakReference<>(new Object());
        }
        System.gc();
        java.lang.ref.Reference.reachabilityFence(references);
        return error;
    }

    static String attempt(Route route, Resource resource) throws InterruptedException {
        Error failure = null;
        try {
            take(route, () -> resource.exhaust(route));
        } catch (Error e) {
            failure = e;
        }
        resource.release();
        boolean isLocked = Thread.holdsLock(LOCK) || Thread.holdsLock(ExhaustionRoutes.class);
        int[] runs = {0};
        Workers.runAll(() -> take(route, () -> runs[0]++));
        return failure.getClass().getSimpleName() + (isLocked ? ", locked" : "") + (runs[0] == 1 ? ", recovered" : "");
    }

    public static void main(String[] args) throws Exception {
        System.loadLibrary("callback");
        for (String name : args.length == 0 ? new String[] {"stack", "heap"} : args) {
            Resource resource = switch (name) {
                case "stack" -> new Stack();
                case "heap" -> new Heap();
                case "threads" -> new Threads();
                case "native" -> new Native();
                default -> throw new IllegalArgumentException(name);
            };
            for (Map.Entry<String, Route> route : routes().entrySet()) {
                // A class of the library that is first initialized at the limit would stay unusable.
                attempt(route.getValue(), unused -> {
                    throw new AssertionError();
                });
                for (int round = 0; round < 2; round++) {
                    System.out.println(name + " by " + route.getKey() + ": " + attempt(route.getValue(), resource));
                }
            }
        }
    }
}
