import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

// options: -Djdk.virtualThreadScheduler.parallelism=1

/** Creating and switching virtual threads, on one carrier. */
public class VirtualThreads {
    static volatile int turn;

    /** The task runs on a virtual thread, so that the carrier does all the work. */
    static long inVirtualThread(Cases.Loop loop, int count) throws Exception {
        try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
            return executor.submit(() -> {
                try {
                    return loop.run(count);
                } catch (Throwable thrown) {
                    throw new AssertionError(thrown);
                }
            }).get();
        }
    }

    static void time(String name, Cases.Loop loop) throws Throwable {
        Cases.threaded(name, count -> inVirtualThread(loop, count));
    }

    static long create(int count) throws InterruptedException {
        AtomicLong sum = new AtomicLong();
        for (int index = 0; index < count; index++) {
            Thread.startVirtualThread(sum::incrementAndGet).join();
        }
        return sum.get();
    }

    static long parkAll(int count) throws InterruptedException {
        CountDownLatch started = new CountDownLatch(count);
        CountDownLatch release = new CountDownLatch(1);
        CountDownLatch ended = new CountDownLatch(count);
        for (int index = 0; index < count; index++) {
            Thread.startVirtualThread(() -> {
                started.countDown();
                try {
                    release.await();
                } catch (InterruptedException unexpected) {
                    throw new AssertionError(unexpected);
                }
                ended.countDown();
            });
        }
        started.await();
        release.countDown();
        ended.await();
        return count;
    }

    static long yieldAt(int depth, int count) {
        if (depth > 0) {
            return yieldAt(depth - 1, count) + 1;
        }
        for (int index = 0; index < count; index++) {
            Thread.yield();
        }
        return count;
    }

    static long descendAndYield(int count) {
        long sum = 0;
        for (int index = 0; index < count; index++) {
            sum += yieldAt(50, 1);
        }
        return sum;
    }

    static void takeTurns(int own, int count, Thread other) {
        for (int index = 0; index < count; index++) {
            while (turn != own) {
                LockSupport.park();
            }
            turn = 1 - own;
            LockSupport.unpark(other);
        }
    }

    static long handOver(int count) throws InterruptedException {
        turn = 0;
        Thread self = Thread.currentThread();
        Thread other = Thread.startVirtualThread(() -> takeTurns(1, count, self));
        takeTurns(0, count, other);
        other.join();
        return count;
    }

    public static void main(String[] args) throws Throwable {
        time("start and join", VirtualThreads::create);
        time("start, park and release many", VirtualThreads::parkAll);
        time("yield", count -> yieldAt(0, count));
        time("yield under 1000 frames", count -> yieldAt(1000, count));
        time("yield under 50 new frames", VirtualThreads::descendAndYield);
        time("park and unpark", VirtualThreads::handOver);
    }
}
