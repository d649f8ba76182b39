// jdk: 25-
// stress: 400
// options: -Djdk.virtualThreadScheduler.parallelism=1 -Djdk.virtualThreadScheduler.maxPoolSize=1

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** Virtual threads unmount in monitors. With one carrier, each case would hang if one did not. */
public class Synchronized {
    static final Object LOCK = new Object();

    public static void main(String[] args) throws Exception {
        holding();
        waiting();
        dump();
    }

    static void recurse(int depth, CountDownLatch release) throws InterruptedException {
        synchronized (LOCK) {
            if (depth == 0) {
                release.await();
            } else {
                recurse(depth - 1, release);
            }
        }
    }

    static void holding() throws Exception {
        // Deeper than a thin lock can count.
        for (int depth : new int[] {0, 100}) {
            CountDownLatch release = new CountDownLatch(1);
            Thread holder = Carriers.start(() -> recurse(depth, release));
            Carriers.await(holder, Thread.State.WAITING);
            Thread contender = Carriers.start(() -> {
                System.out.println("held before " + Thread.holdsLock(LOCK));
                synchronized (LOCK) {
                    System.out.println("held after " + Thread.holdsLock(LOCK) + " " + release.getCount());
                }
            });
            Carriers.await(contender, Thread.State.BLOCKED);
            System.out.println("blocked at " + contender.getStackTrace()[0].getMethodName());
            Carriers.run(release::countDown);
            holder.join();
            contender.join();
        }
    }

    static Thread waiter(String label, long millis) {
        return Carriers.start(() -> {
            synchronized (LOCK) {
                synchronized (LOCK) {
                    Outcome.run(label, () -> LOCK.wait(millis));
                }
                System.out.println(Thread.holdsLock(LOCK) + " " + Thread.currentThread().isInterrupted());
            }
        });
    }

    static void waiting() throws Exception {
        Thread notified = waiter("notified", 0);
        Carriers.await(notified, Thread.State.WAITING);
        System.out.println("waits at " + notified.getStackTrace()[0].getMethodName());
        Carriers.run(() -> {
            synchronized (LOCK) {
                LOCK.notify();
                System.out.println(notified.getState());
            }
        });
        notified.join();

        waiter("timed out", 5).join();

        Thread interrupted = waiter("interrupted", 1_000_000);
        Carriers.await(interrupted, Thread.State.TIMED_WAITING);
        synchronized (LOCK) {
            interrupted.interrupt();
            Carriers.await(interrupted, Thread.State.BLOCKED);
        }
        interrupted.join();
    }

    static void dump() throws Exception {
        CountDownLatch release = new CountDownLatch(1);
        List<Thread> threads = new ArrayList<>();
        for (Thread.State state : List.of(Thread.State.WAITING, Thread.State.BLOCKED)) {
            threads.add(Carriers.start(() -> recurse(0, release)));
            Carriers.await(threads.getLast(), state);
            threads.getLast().setName("dumped " + state);
        }
        Path file = Path.of("dump.txt").toAbsolutePath();
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .dumpThreads(file.toString(), HotSpotDiagnosticMXBean.ThreadDumpFormat.TEXT_PLAIN);
        Files.readString(file).lines().map(String::strip).filter(line -> line.contains("java.lang.Object@"))
                .filter(line -> line.contains(Integer.toHexString(LOCK.hashCode())))
                .map(Outcome::text).sorted().forEach(System.out::println);
        release.countDown();
        for (Thread thread : threads) {
            thread.join();
        }
    }
}
