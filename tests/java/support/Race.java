import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntConsumer;

/**
 * Runs each actor over the same indexes in a thread of its own. The threads keep in step while they have a processor
 * each, and do not wait for one that has none, so a busy machine makes a race less searching but no slower.
 */
final class Race {
    /** Several times the calls that make a method hot, so that both its first and its later code take part. */
    static final int LENGTH = 800;

    private static final int PATIENCE = 300;
    /** Keeps the threads' positions in different cache lines. */
    private static final int SPACING = 32;

    static void run(int length, IntConsumer... actors) throws InterruptedException {
        AtomicInteger arrivals = new AtomicInteger();
        AtomicIntegerArray positions = new AtomicIntegerArray(SPACING * actors.length);
        Workers.Body[] bodies = new Workers.Body[actors.length];
        for (int number = 0; number < actors.length; number++) {
            IntConsumer actor = actors[number];
            int own = SPACING * number;
            int rival = SPACING * ((number + 1) % actors.length);
            bodies[number] = () -> {
                for (arrivals.incrementAndGet(); arrivals.get() < actors.length; ) {
                    Thread.yield();
                }
                int stalledAt = -1;
                for (int index = 0; index < length; index++) {
                    positions.set(own, index);
                    for (int spins = 0, seen; (seen = positions.get(rival)) < index && seen != stalledAt; spins++) {
                        stalledAt = spins == PATIENCE ? seen : stalledAt;
                    }
                    actor.accept(index);
                }
            };
        }
        Workers.runAll(bodies);
    }
}
