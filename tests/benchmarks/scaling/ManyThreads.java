import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;

/** Threads that are all alive at once, waiting in one monitor. */
public class ManyThreads {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    static final Object GATE = new Object();
    static final AtomicLong NANOS_IN_THREADS = new AtomicLong();

    static boolean open;

    static void awaitGate(CountDownLatch arrivals) {
        synchronized (GATE) {
            arrivals.countDown();
            while (!open) {
                try {
                    GATE.wait();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            }
        }
        NANOS_IN_THREADS.addAndGet(THREADS.getCurrentThreadCpuTime());
    }

    public static void main(String[] args) throws Throwable {
        Thread[] threads = new Thread[300 * Integer.parseInt(args[0])];
        CountDownLatch arrivals = new CountDownLatch(threads.length);
        Cases.once("start", threads.length, count -> {
            for (int i = 0; i < count; i++) {
                threads[i] = new Thread(() -> awaitGate(arrivals));
                threads[i].start();
            }
            arrivals.await();
            return count;
        });
        Cases.once("collect", 5, count -> {
            for (int i = 0; i < count; i++) {
                System.gc();
            }
            return count;
        });
        Cases.once("all stack traces", threads.length,
                count -> Thread.getAllStackTraces().keySet().containsAll(java.util.List.of(threads)) ? count : 0);
        Cases.once("notify and join", threads.length, count -> {
            synchronized (GATE) {
                open = true;
                GATE.notifyAll();
            }
            for (Thread thread : threads) {
                thread.join();
            }
            return count;
        });
        Cases.report("in the threads", NANOS_IN_THREADS.get());
    }
}
