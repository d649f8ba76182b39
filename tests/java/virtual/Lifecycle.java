// jdk: 21-
// stress: 400
// options: -Djdk.virtualThreadScheduler.parallelism=1 -Djdk.virtualThreadScheduler.maxPoolSize=1

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Virtual threads on one carrier: parking, interrupts, identity and stack traces. */
public class Lifecycle {
    static final ThreadLocal<String> LOCAL = new ThreadLocal<>();

    public static void main(String[] args) throws Exception {
        many();
        pingPong();
        interrupts();
        traces();
    }

    static void many() throws Exception {
        int count = 500;
        CountDownLatch allStarted = new CountDownLatch(count);
        AtomicLong sum = new AtomicLong();
        try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int index = 0; index < count; index++) {
                int number = index;
                executor.submit(() -> {
                    Thread self = Thread.currentThread();
                    LOCAL.set("" + number);
                    allStarted.countDown();
                    allStarted.await();
                    Thread.yield();
                    return sum.addAndGet(self == Thread.currentThread() ? Integer.parseInt(LOCAL.get()) : -1);
                });
            }
        }
        System.out.println("sum " + sum);
    }

    static void pingPong() throws Exception {
        SynchronousQueue<Integer> queue = new SynchronousQueue<>();
        Thread producer = Carriers.start(() -> {
            for (int number = 0; number < 500; number++) {
                queue.put(number);
            }
        });
        Carriers.run(() -> {
            long hash = 0;
            for (int round = 0; round < 500; round++) {
                hash = hash * 31 + queue.take();
            }
            System.out.println("hash " + hash + " virtual " + Thread.currentThread().isVirtual());
        });
        producer.join();
    }

    static void interrupts() throws Exception {
        Thread sleeper = Carriers.start(() -> Outcome.run("sleep", () -> Thread.sleep(1_000_000)));
        Carriers.await(sleeper, Thread.State.TIMED_WAITING);
        sleeper.interrupt();
        sleeper.join();
        System.out.println(sleeper.getState() + " " + sleeper.getStackTrace().length);
    }

    static List<String> names(StackTraceElement[] trace) {
        return Arrays.stream(trace).map(frame -> frame.getClassName() + "." + frame.getMethodName()).toList();
    }

    static void parkAt(int depth, AtomicBoolean done) {
        if (depth > 0) {
            parkAt(depth - 1, done);
            return;
        }
        Thread.yield();
        System.out.println("own " + names(new Throwable().getStackTrace()));
        Thread.yield();
        System.out.println("walked " + StackWalker.getInstance().walk(frames -> frames.count()));
        while (!done.get()) {
            LockSupport.park();
        }
    }

    static void spinAt(int depth, AtomicBoolean spinning) {
        if (depth > 0) {
            spinAt(depth - 1, spinning);
            return;
        }
        Thread.yield();
        spinning.set(true);
        while (spinning.get()) {
            Thread.onSpinWait();
        }
    }

    static void traces() throws Exception {
        AtomicBoolean flag = new AtomicBoolean();
        Thread parked = Carriers.start(() -> parkAt(8, flag));
        Carriers.await(parked, Thread.State.WAITING);
        System.out.println("parked " + names(parked.getStackTrace()));
        flag.set(true);
        LockSupport.unpark(parked);
        parked.join();

        flag.set(false);
        Thread mounted = Carriers.start(() -> spinAt(20, flag));
        Carriers.await(flag::get);
        System.out.println("mounted " + names(mounted.getStackTrace()).stream().filter("Lifecycle.spinAt"::equals).count());
        Thread.getAllStackTraces().forEach((thread, trace) -> {
            if (thread.getName().startsWith("ForkJoinPool-1-worker")) {
                System.out.println("carrier " + names(trace).subList(0, 2));
            }
        });
        flag.set(false);
        mounted.join();
    }
}
