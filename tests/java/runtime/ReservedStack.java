// expect: ReservedStack.expected
// options: -Xss256k
// stress: off
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** A lock that is taken at any distance from the end of the stack ends up either free or owned. */
public class ReservedStack {
    record Subject(Runnable lock, BooleanSupplier isLocked, BooleanSupplier isOwned) {}

    static Subject[] subjects;
    static int used;

    /** Tries a fresh lock at each depth on the way back from an overflow. */
    static void descend() {
        try {
            descend();
        } catch (StackOverflowError e) {
            // This is the deepest frame in which the next lock can be tried.
        }
        if (used < subjects.length) {
            subjects[used++].lock.run();
        }
    }

    static void check(String label, Supplier<Subject> factory) {
        factory.get().lock.run();
        int corrupt = 0;
        int owned = 0;
        int free = 0;
        // The later rounds run code that has been translated again.
        for (int round = 0; round < 10; round++) {
            subjects = new Subject[60];
            java.util.Arrays.setAll(subjects, index -> factory.get());
            used = 0;
            descend();
            for (Subject subject : subjects) {
                corrupt += subject.isLocked.getAsBoolean() != subject.isOwned.getAsBoolean() ? 1 : 0;
                owned += subject.isOwned.getAsBoolean() ? 1 : 0;
                free += subject.isLocked.getAsBoolean() ? 0 : 1;
            }
        }
        System.out.println(label + ": " + corrupt + " corrupt; some owned " + (owned > 0) + ", some free " + (free > 0));
    }

    public static void main(String[] args) {
        check("lock", () -> {
            ReentrantLock lock = new ReentrantLock();
            return new Subject(lock::lock, lock::isLocked, lock::isHeldByCurrentThread);
        });
        check("write lock", () -> {
            ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
            return new Subject(lock.writeLock()::lock, lock::isWriteLocked, lock::isWriteLockedByCurrentThread);
        });
        // The second reader's count is kept in a ThreadLocal, many calls deep.
        check("read lock", () -> {
            ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
            Thread firstReader = new Thread(lock.readLock()::lock);
            firstReader.start();
            while (lock.getReadLockCount() == 0) {
                Thread.yield();
            }
            return new Subject(lock.readLock()::lock, () -> lock.getReadLockCount() == 2, () -> lock.getReadHoldCount() == 1);
        });
    }
}
