// jdk: -17
// stress: 3000
// javac: -Xlint:-removal

import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;

/** Once suspend() has returned, its target makes no progress, wherever it was. */
public class Suspension {
    static volatile long progress;
    static volatile Object garbage;
    static volatile boolean done;
    static final Object lock = new Object();
    static final CountDownLatch mayInitialize = new CountDownLatch(1);

    static class Slow {
        static int field;

        static {
            try {
                mayInitialize.await();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }
    }

    /** For a suspended thread whose wait has just been ended, and whose next step is to make progress. */
    static void report(String place, Thread suspended) throws Exception {
        Thread.sleep(100);
        // The suspended thread must have left the lock free.
        synchronized (lock) {
            System.out.println(place + ": " + progress + " while suspended");
        }
        suspended.resume();
        suspended.join();
        System.out.println(place + ": " + progress + " afterwards");
        progress = 0;
    }

    static void atMonitor() throws Exception {
        Thread thread;
        synchronized (lock) {
            thread = Workers.startUntil(Thread.State.BLOCKED, "entering", () -> {
                synchronized (lock) {
                    progress++;
                }
            });
            thread.suspend();
        }
        report("monitor", thread);
    }

    static void inWait() throws Exception {
        Thread thread = Workers.startUntil(Thread.State.WAITING, "waiting", () -> {
            synchronized (lock) {
                lock.wait();
                progress++;
            }
        });
        thread.suspend();
        synchronized (lock) {
            lock.notify();
        }
        report("wait", thread);
    }

    /** Unlike a channel, the file calls no method, and so does not poll, after its native one has returned. */
    static void inNativeCode() throws Exception {
        Path path = Files.createTempDirectory("suspension").resolve("pipe");
        new ProcessBuilder("mkfifo", path.toString()).start().waitFor();
        try (RandomAccessFile pipe = new RandomAccessFile(path.toFile(), "rw")) {
            Files.delete(path);
            Files.delete(path.getParent());
            // Otherwise the reader could be suspended while it links something that the writer needs.
            pipe.write(1);
            pipe.read();
            Thread thread = Workers.start("reading", () -> progress = pipe.read());
            Thread.sleep(100);
            thread.suspend();
            pipe.write(1);
            report("native code", thread);
        }
    }

    static void awaitingClass() throws Exception {
        Thread initializer = Workers.startUntil(Thread.State.WAITING, "initializing", () -> Slow.field++);
        Thread thread = Workers.start("awaiting", () -> progress = Slow.field);
        Thread.sleep(100);
        thread.suspend();
        mayInitialize.countDown();
        initializer.join();
        report("class", thread);
    }

    static void amidCollections() throws Exception {
        Workers.Body allocate = () -> {
            while (!done) {
                garbage = new byte[1 << 20];
                progress++;
            }
        };
        Thread[] threads = {Workers.start("first", allocate), Workers.start("second", allocate)};
        int moves = 0;
        for (int round = 0; round < 30; round++) {
            Thread.sleep(1);
            for (Thread thread : threads) {
                thread.suspend();
            }
            long frozen = progress;
            Thread.sleep(2);
            moves += progress == frozen ? 0 : 1;
            for (Thread thread : threads) {
                thread.resume();
            }
        }
        done = true;
        System.out.println("collections: moved in " + moves + " rounds");
    }

    public static void main(String[] args) throws Exception {
        atMonitor();
        inWait();
        inNativeCode();
        awaitingClass();
        amidCollections();
    }
}
