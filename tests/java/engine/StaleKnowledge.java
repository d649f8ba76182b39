// landfall-options: -Xbatch -XX:RetranslateThreshold=50 -XX:CompileThreshold=1
// stress: 200
/** What one translation knows, or has forgotten, must not mislead a handler or a later translation. */
public class StaleKnowledge {
    /** The handler's exception arrives in the register that held the lock, which nothing between them writes. */
    static synchronized boolean failsOnIndex(int[] array, int index) {
        try {
            array[index] = index;
        } catch (RuntimeException e) {
            return e instanceof IndexOutOfBoundsException;
        }
        return false;
    }

    static int stir(int value) {
        value ^= value << 13;
        value ^= value >>> 17;
        value ^= value << 5;
        return value * 31 + (value >> 7);
    }

    static int stirOften(int value) { return stir(stir(stir(stir(stir(stir(stir(stir(value)))))))); }

    static int stirMore(int value) {
        return stirOften(stirOften(stirOften(stirOften(stirOften(stirOften(stirOften(stirOften(value))))))));
    }

    static int ignoring(Object unused, int value) {
        return value * value * value + value * value + value;
    }

    /**
     * While the last call is inlined, `passenger` is dead. Once the loop is hot, it uses up the room for that. The lock
     * keeps this method itself from being inlined.
     */
    static synchronized int carry(Object passenger, int rounds) {
        int value = rounds;
        if (rounds > 0) {
            for (int round = 0; round < rounds; round++) {
                if (round == 1 || round == rounds - 1) {
                    System.gc();
                }
                value = stirMore(value);
            }
        }
        return ignoring(passenger, value);
    }

    public static void main(String[] arguments) {
        int failures = 0;
        for (int round = 0; round < 300; round++) {
            failures += failsOnIndex(new int[1], round % 2) ? 1 : 0;
        }
        System.out.println(failures);

        for (int round = 0; round < 60; round++) {
            carry(null, 0);
        }
        System.out.println(carry(new long[20_000], 200));
    }
}
