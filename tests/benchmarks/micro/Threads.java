import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** Locks, hand-overs and threads. */
public class Threads {
    interface Task {
        void run(int number) throws InterruptedException;
    }

    long total;
    volatile int turn;
    final Thread[] threads = new Thread[4];

    synchronized long add(int amount) {
        return total += amount;
    }

    long runOn(int threadCount, Task task) throws InterruptedException {
        for (int i = 0; i < threadCount; i++) {
            int number = i;
            threads[i] = new Thread(() -> {
                try {
                    task.run(number);
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            });
        }
        for (int i = 0; i < threadCount; i++) {
            threads[i].start();
        }
        for (int i = 0; i < threadCount; i++) {
            threads[i].join();
        }
        return total;
    }

    synchronized void passByNotifying(int number) throws InterruptedException {
        while (turn != number) {
            wait();
        }
        total++;
        turn = 1 - number;
        notify();
    }

    void passByUnparking(int number) {
        while (turn != number) {
            LockSupport.park();
        }
        total++;
        turn = 1 - number;
        LockSupport.unpark(threads[1 - number]);
    }

    interface Step {
        void run(Threads shared, int number) throws InterruptedException;
    }

    static void together(String name, int threadCount, Step step) throws Throwable {
        Cases.threaded(name, count -> {
            Threads shared = new Threads();
            return shared.runOn(threadCount, number -> {
                for (int i = 0; i < count; i++) {
                    step.run(shared, number);
                }
            });
        });
    }

    public static void main(String[] args) throws Throwable {
        Object lock = new Object();
        Object hashed = new Object();
        hashed.hashCode();
        ReentrantLock explicit = new ReentrantLock();
        Cases.loop("synchronized block", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                synchronized (lock) {
                    sum += i;
                }
            }
            return sum;
        });
        Cases.loop("synchronized block, hashed", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                synchronized (hashed) {
                    sum += i;
                }
            }
            return sum;
        });
        Cases.loop("synchronized method", count -> {
            Threads own = new Threads();
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += own.add(1);
            }
            return sum;
        });
        Cases.each("synchronized, nested", i -> {
            synchronized (lock) {
                synchronized (lock) {
                    return Thread.holdsLock(lock) ? 1 : 0;
                }
            }
        });
        Cases.each("notify, nobody waiting", i -> {
            synchronized (lock) {
                lock.notifyAll();
                return i;
            }
        });
        Cases.each("ReentrantLock", i -> {
            explicit.lock();
            explicit.unlock();
            return i;
        });
        Cases.each("park with a permit", i -> {
            LockSupport.unpark(Thread.currentThread());
            LockSupport.park();
            return i;
        });
        Cases.each("interrupt", i -> {
            Thread.currentThread().interrupt();
            return Thread.interrupted() ? 1 : 0;
        });

        together("synchronized, contended", 4, (shared, number) -> shared.add(number));
        together("ReentrantLock, contended", 4, (shared, number) -> {
            explicit.lock();
            shared.total += number;
            explicit.unlock();
        });
        together("wait and notify", 2, Threads::passByNotifying);
        together("park and unpark", 2, Threads::passByUnparking);
        Cases.threaded("start and join", count -> {
            Threads shared = new Threads();
            for (int i = 0; i < count; i++) {
                shared.runOn(1, number -> shared.add(1));
            }
            return shared.total;
        });
    }
}
