// jdk: 21-
// stress: 1000
// options: -Djdk.virtualThreadScheduler.parallelism=3

import java.util.ArrayList;
import java.util.List;

/** Virtual and platform threads share monitors, and no entry or notification is lost. */
public class Contention {
    static final int THREADS = 12;
    static final int ROUNDS = 150;

    long count;
    int turn;

    synchronized void increment() {
        long before = count;
        if (before % 3 == 0) {
            Thread.yield();
        }
        count = before + 1;
    }

    synchronized void takeTurn(int own, long patience) throws InterruptedException {
        while (turn % THREADS != own) {
            wait(patience);
        }
        turn++;
        notifyAll();
    }

    void work(int own) {
        try {
            for (int round = 0; round < ROUNDS; round++) {
                increment();
                if (round % 10 == 0) {
                    takeTurn(own, own % 2);
                }
            }
        } catch (InterruptedException unexpected) {
            throw new AssertionError(unexpected);
        }
    }

    public static void main(String[] args) throws Exception {
        Contention shared = new Contention();
        List<Thread> threads = new ArrayList<>();
        for (int index = 0; index < THREADS; index++) {
            int own = index;
            threads.add((own % 4 == 0 ? Thread.ofPlatform() : Thread.ofVirtual()).start(() -> shared.work(own)));
        }
        for (Thread thread : threads) {
            thread.join();
        }
        System.out.println(shared.count + " " + shared.turn);
    }
}
