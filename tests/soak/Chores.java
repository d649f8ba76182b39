import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;

/** The work of one round. Each chore checks its results, and leaves no more behind than it found. */
final class Chores {
    interface Chore {
        void run(int round, Random random) throws Throwable;
    }

    static final List<Chore> ALL = List.of(Chores::threads, Chores::allocation, Chores::classes, Chores::jni);

    static void check(boolean condition, String subject) {
        if (!condition) {
            throw new AssertionError("wrong " + subject);
        }
    }

    /** Threads take turns on a lock that has a hash, and use a thread-local variable. */
    static void threads(int round, Random random) throws InterruptedException {
        int[] turn = {0};
        int hash = turn.hashCode();
        ThreadLocal<byte[]> scratch = ThreadLocal.withInitial(() -> new byte[2000]);
        List<Thread> threads = new ArrayList<>();
        for (int number = 0; number < 6; number++) {
            int own = number;
            threads.add(new Thread(() -> {
                synchronized (turn) {
                    for (int step = 0; step < 3; step++, turn[0]++, turn.notifyAll()) {
                        while (turn[0] % 6 != own) {
                            try {
                                turn.wait();
                            } catch (InterruptedException e) {
                                scratch.get()[step]++;
                            }
                        }
                    }
                }
            }, "turn " + round + "." + number));
            threads.get(number).start();
        }
        threads.get(random.nextInt(6)).interrupt();
        Thread.getAllStackTraces();
        for (Thread thread : threads) {
            thread.join();
        }
        check(turn[0] == 18 && turn.hashCode() == hash, "turns");
    }

    /** Its payload is filled with its stamp, and has a length that follows from it. */
    record Node(int stamp, int[] payload, Node next, WeakReference<Node> neighbour) {}

    private static final Node[] SURVIVORS = new Node[4096];

    static final class Finalized {
        @Override
        @SuppressWarnings({"deprecation", "removal"})
        protected void finalize() {
            Thread.onSpinWait();
        }
    }

    static void allocation(int round, Random random) {
        for (int step = 0; step < 3000; step++) {
            int slot = random.nextInt(SURVIVORS.length);
            for (Node node = SURVIVORS[slot]; node != null; node = node.next) {
                check(node.payload.length == 1 + node.stamp % 61 && node.payload[node.stamp % 61] == node.stamp, "node");
            }
            Node list = null;
            for (int length = 0; length < 2; length++) {
                int stamp = random.nextInt(Integer.MAX_VALUE);
                int[] payload = new int[1 + stamp % 61];
                Arrays.fill(payload, stamp);
                list = new Node(stamp, payload, list, new WeakReference<>(SURVIVORS[slot ^ 1]));
            }
            SURVIVORS[slot] = list;
        }
        long[] large = new long[random.nextInt(300_000) + 1];
        ByteBuffer direct = ByteBuffer.allocateDirect(20_000).putInt(100, round);
        new Finalized();
        check(large[large.length - 1] == 0 && direct.getInt(100) == round, "buffer");
    }

    /** Defined again and again, each time under a new name of this length. */
    public static final class Guest000000000 implements IntUnaryOperator {
        static int calls;

        @Override
        public int applyAsInt(int value) {
            IntSupplier doubled = () -> 2 * value;
            try {
                return doubled.getAsInt() / (++calls % 100 == 0 ? 0 : 1);
            } catch (ArithmeticException e) {
                return Integer.parseInt(("Guest000000000" + 2 * value).substring(14));
            }
        }
    }

    static final class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    static byte[] guest(int number) throws IOException {
        try (InputStream in = Chores.class.getResourceAsStream("Chores$Guest000000000.class")) {
            return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1)
                    .replace("Guest000000000", "Guest" + (100_000_000 + number)).getBytes(StandardCharsets.ISO_8859_1);
        }
    }

    static void classes(int round, Random random) throws Throwable {
        byte[] bytes = guest(round);
        Class<?> type = new Loader().define(bytes);
        IntUnaryOperator guest = (IntUnaryOperator) type.getConstructor().newInstance();
        IntUnaryOperator proxy = (IntUnaryOperator) Proxy.newProxyInstance(type.getClassLoader(),
                new Class<?>[] {IntUnaryOperator.class}, (unused, method, values) -> method.invoke(guest, values));
        // Often enough for the methods to be translated again.
        for (int value = 0; value < 300; value++) {
            check(proxy.applyAsInt(value) == 2 * value, "proxy");
        }
        Object result = MethodHandles.publicLookup()
                .findVirtual(type, "applyAsInt", MethodType.methodType(int.class, int.class)).invoke(guest, round);
        check(result.equals(2 * round), "handle");
        check(MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass().arrayType().isArray(), "hidden class");
        try {
            new Loader().define(Arrays.copyOf(bytes, random.nextInt(bytes.length)));
            check(false, "truncated class");
        } catch (ClassFormatError expected) {
            check(("name " + round).intern() == ("name " + round).intern(), "interned string");
        }
    }

    static native String describe(String text, int[] values);

    static native void runAttached(Runnable task);

    static void jni(int round, Random random) {
        for (int step = 0; step < 30; step++) {
            int[] values = random.ints(1 + random.nextInt(200)).toArray();
            long sum = Arrays.stream(values).asLongStream().sum();
            check(describe("\u00e9" + round, values).equals("\u00e9" + round + 2 * sum), "description");
        }
        try {
            runAttached(() -> {
                throw new IllegalStateException(describe("attached", new int[] {round}));
            });
            check(false, "callback");
        } catch (IllegalStateException e) {
            check(e.getMessage().equals("attached" + 2 * round), "exception");
        }
    }
}
