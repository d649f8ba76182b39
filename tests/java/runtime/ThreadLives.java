// stress: 3000
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

/** Threads from start to end. */
public class ThreadLives {
    static void states() throws Exception {
        Object lock = new Object();
        Thread thread = new Thread(() -> {
            synchronized (lock) {
                Outcome.show("woken", () -> { lock.wait(); return Thread.currentThread().getState(); });
            }
        });
        System.out.println(thread.getState() + " " + thread.isAlive() + " " + thread.getStackTrace().length);
        thread.start();
        Workers.await(thread, Thread.State.WAITING);
        System.out.println(thread.getStackTrace()[0].getMethodName() + " " + thread.isAlive());
        System.out.println("listed: " + Thread.getAllStackTraces().containsKey(thread));
        synchronized (lock) {
            lock.notify();
            System.out.println("notified: " + thread.getState());
        }
        thread.join();
        System.out.println(thread.getState() + " " + thread.isAlive() + " " + thread.getThreadGroup());
        Outcome.show("restart", () -> { thread.start(); return null; });
    }

    static void uncaught() throws Exception {
        Thread thread = new Thread(() -> { throw new IllegalStateException("escapes"); }, "thrower");
        thread.setUncaughtExceptionHandler((source, thrown) -> {
            System.out.println(source.getName() + ": " + thrown);
            throw new Error("so does this");
        });
        thread.start();
        thread.join();
    }

    static int depth(int reached) {
        try {
            return depth(reached + 1);
        } catch (StackOverflowError e) {
            return reached;
        }
    }

    static int depthWith(long stackSize) throws Exception {
        int[] reached = new int[1];
        Thread thread = new Thread(null, () -> reached[0] = depth(0), "deep", stackSize);
        thread.start();
        thread.join();
        return reached[0];
    }

    public static void main(String[] args) throws Exception {
        Thread main = Thread.currentThread();
        System.out.println(main + " " + main.getId() + " " + main.getThreadGroup().getParent());
        states();
        uncaught();
        System.out.println("stack size counts: " + (depthWith(2 << 20) > 2 * depthWith(1)));

        AtomicInteger ran = new AtomicInteger();
        Workers.Body[] bodies = new Workers.Body[20];
        Arrays.fill(bodies, (Workers.Body) ran::incrementAndGet);
        for (int wave = 0; wave < 10; wave++) {
            Workers.runAll(bodies);
        }
        System.out.println("ran " + ran);
    }
}
