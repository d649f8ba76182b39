// jdk: 25-
// stress: 300

import java.util.ArrayList;
import java.util.List;

/** Scoped values follow their virtual threads, and outlast a stack overflow. */
public class Scopes {
    static final ScopedValue<Integer> VALUE = ScopedValue.newInstance();

    static void overflow() {
        overflow();
    }

    static int nest(int depth) {
        Thread.yield();
        int own = VALUE.get();
        int below = depth == 0 ? 0 : ScopedValue.where(VALUE, own + 1).call(() -> nest(depth - 1));
        Thread.yield();
        return below + (VALUE.get() == own ? own : -1000);
    }

    static void recover() {
        ScopedValue.where(VALUE, 1).run(() -> {
            Thread.yield();
            try {
                ScopedValue.where(VALUE, 2).run(Scopes::overflow);
            } catch (StackOverflowError expected) {
                System.out.println("outer " + VALUE.get());
            }
            try {
                overflow();
            } catch (StackOverflowError expected) {
                System.out.println("found in the frames " + VALUE.get());
            }
        });
        System.out.println("bound " + VALUE.isBound());
    }

    public static void main(String[] args) throws Exception {
        int[] sums = new int[8];
        List<Thread> threads = new ArrayList<>();
        for (int index = 0; index < sums.length; index++) {
            int own = index;
            threads.add(Carriers.start(() -> sums[own] = ScopedValue.where(VALUE, own * 100).call(() -> nest(10))));
        }
        for (Thread thread : threads) {
            thread.join();
        }
        System.out.println(Outcome.text(sums));
        recover();
        Carriers.run(Scopes::recover);
    }
}
