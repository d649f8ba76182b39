// jdk: 21-
// stress: off
// landfall-options: -Xmx50m

import java.util.concurrent.CountDownLatch;

/** A twentieth of a million parked threads fits in a twentieth of a gigabyte. */
public class Crowd {
    public static void main(String[] args) throws Exception {
        Thread[] threads = new Thread[50_000];
        CountDownLatch started = new CountDownLatch(threads.length);
        CountDownLatch release = new CountDownLatch(1);
        for (int index = 0; index < threads.length; index++) {
            threads[index] = Carriers.start(() -> {
                started.countDown();
                release.await();
            });
        }
        started.await();
        release.countDown();
        int ended = 0;
        for (Thread thread : threads) {
            thread.join();
            ended++;
        }
        System.out.println(ended);
    }
}
