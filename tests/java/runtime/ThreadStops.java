// jdk: -17
// stress: 3000
// javac: -Xlint:-removal

/** The deprecated ways to stop and suspend a thread. */
public class ThreadStops {
    static volatile long progress;

    static void stopIn(Thread.State state, Workers.Body body) throws Exception {
        long before = progress;
        Thread thread = Workers.start("victim", () -> {
            try {
                progress++;
                body.run();
            } catch (ThreadDeath death) {
                System.out.println("stopped while " + state);
            }
        });
        while (progress == before) {
            Thread.sleep(1);
        }
        Workers.await(thread, state);
        if (state == Thread.State.RUNNABLE) {
            thread.suspend();
            long frozen = progress;
            Thread.sleep(10);
            System.out.println("suspended: " + (progress == frozen));
            thread.resume();
            while (progress == frozen) {
                Thread.sleep(1);
            }
        }
        thread.stop();
        thread.join();
    }

    static void spin() {
        while (true) {
            progress++;
        }
    }

    public static void main(String[] args) throws Exception {
        Thread main = Thread.currentThread();
        stopIn(Thread.State.RUNNABLE, ThreadStops::spin);
        stopIn(Thread.State.TIMED_WAITING, () -> Thread.sleep(1_000_000));
        stopIn(Thread.State.WAITING, () -> main.join());
    }
}
