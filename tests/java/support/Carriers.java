import java.util.function.BooleanSupplier;

/** Helpers for tests of virtual threads, which run with one carrier so that a pinned thread is noticed. */
final class Carriers {
    interface Task {
        void run() throws Throwable;
    }

    static Thread start(Task task) {
        return Thread.ofVirtual().start(() -> {
            try {
                task.run();
            } catch (Throwable thrown) {
                thrown.printStackTrace(System.out);
            }
        });
    }

    static void run(Task task) throws InterruptedException {
        start(task).join();
    }

    static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(1);
        }
    }

    static void await(Thread thread, Thread.State state) throws InterruptedException {
        await(() -> thread.getState() == state);
    }
}
