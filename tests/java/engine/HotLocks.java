// stress: 499
import java.util.ArrayList;
import java.util.List;

/** Every state of a lock word, from code that is hot enough to lock inline, with values live across the lock. */
public class HotLocks {
    static final int TURNS = 3000;

    int count;

    synchronized int add(int amount) {
        return count += amount;
    }

    static long mix(HotLocks lock, long first, double second, int third) {
        long before = first * 31 + third;
        double scaled = second * 3;
        synchronized (lock) {
            before += lock.add(third) + (Thread.holdsLock(lock) ? 1 : 1000);
        }
        return before + (long) scaled + (Thread.holdsLock(lock) ? 1000 : 1);
    }

    /** More recursions than a lock word counts, and more entries than a new thread has room for. */
    synchronized int nest(int depth) {
        int inner = depth == 0 ? 0 : nest(depth - 1);
        return inner + (Thread.holdsLock(this) ? 1 : 1000);
    }

    synchronized void fail(int turn) {
        if (turn % 3 == 0) {
            throw new IllegalStateException();
        }
    }

    static int lockOrNull(Object lock) {
        try {
            synchronized (lock) {
                return 1;
            }
        } catch (NullPointerException expected) {
            return 100;
        }
    }

    static long alone() {
        HotLocks hashed = new HotLocks();
        int hash = hashed.hashCode();
        long sum = 0;
        for (int turn = 0; turn < TURNS; turn++) {
            HotLocks fresh = new HotLocks();
            sum += mix(fresh, sum & 0xFFFF, turn, turn) + mix(hashed, turn, 0.5, 1);
            sum += fresh.nest(turn % 50 == 0 ? turn / 50 + 30 : 2) + lockOrNull(turn % 100 == 0 ? null : fresh);
            try {
                fresh.fail(turn);
            } catch (IllegalStateException expected) {
                sum++;
            }
            synchronized (fresh) {
                // This inflates the monitor between its entry and its exit.
                sum += turn % 7 == 0 && fresh.hashCode() == System.identityHashCode(fresh) ? 1 : 0;
            }
            if (Thread.holdsLock(fresh) || Thread.holdsLock(hashed) || hashed.hashCode() != hash) {
                throw new AssertionError("turn " + turn);
            }
        }
        return sum;
    }

    public static void main(String[] arguments) throws InterruptedException {
        System.out.println("alone " + alone());

        HotLocks shared = new HotLocks();
        List<Thread> threads = new ArrayList<>();
        for (int number = 0; number < 3; number++) {
            threads.add(new Thread(() -> {
                for (int turn = 0; turn < 5 * TURNS; turn++) {
                    mix(shared, turn, turn, 1);
                }
                shared.add(new HotLocks().nest(200));
            }));
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
        System.out.println("together " + shared.count);
    }
}
