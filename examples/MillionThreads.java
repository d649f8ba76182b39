import java.util.concurrent.CountDownLatch;

/** Parks a million virtual threads, or as many as the argument says, and weighs them. It needs JDK 21 or later. */
public class MillionThreads {
    static long heapInUse() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    public static void main(String[] args) throws InterruptedException {
        int count = args.length > 0 ? Integer.parseInt(args[0]) : 1_000_000;
        CountDownLatch started = new CountDownLatch(count);
        CountDownLatch release = new CountDownLatch(1);
        CountDownLatch ended = new CountDownLatch(count);
        long before = heapInUse();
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
        System.out.printf("%d threads are parked, in %d bytes each%n", count, (heapInUse() - before) / count);
        release.countDown();
        ended.await();
        System.out.println("All have ended");
    }
}
