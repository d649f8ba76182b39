// javac: -g
// stress: off
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.stream.Stream;

/**
 * Seeded damage to a class that javac wrote: the same files are refused, at the same stage, with the same error. Given
 * folders, it tries each file in them instead, and damages those that are accepted.
 */
public class MutatedClasses {
    public static class Victim extends ArrayList<String> implements Runnable {
        static final long LIMIT = 1L << 40;
        static double total;
        protected Object[][] grid = new Object[2][3];

        public Victim(int size) {
            super(size > 0 ? size : new StringBuilder("four").length());
        }

        @Override
        public void run() {
            try {
                synchronized (this) {
                    for (String text : this) {
                        total += text.length() * 0.5f + modCount;
                    }
                }
            } catch (IllegalStateException | ClassCastException e) {
                throw new AssertionError(e);
            } finally {
                grid[1] = grid[0].clone();
            }
        }

        static long mix(long[] values, byte[] flags, int index, Number number) {
            long sum = values[index] += flags[index]++ << 3;
            switch (index) {
                case 1, 2, 3 -> sum ^= LIMIT;
                case 4 -> sum = (long) (total -= sum);
                default -> sum = number instanceof Integer boxed ? boxed : -sum;
            }
            switch ((int) sum) {
                case 10, 1000 -> number = 2.5;
                default -> { }
            }
            List<?> list = sum < 0 ? new Victim(index) : List.of(new char[index], Victim.class);
            IntSupplier size = list::size;
            return sum + size.getAsInt() + number.longValue();
        }
    }

    public static void main(String[] folders) throws IOException {
        if (folders.length == 0) {
            try (InputStream in = MutatedClasses.class.getResourceAsStream("MutatedClasses$Victim.class")) {
                damage("Victim", in.readAllBytes(), 1500);
            }
        }
        for (String folder : folders) {
            try (Stream<Path> files = Files.list(Path.of(folder))) {
                for (Path file : files.sorted().toList()) {
                    byte[] bytes = Files.readAllBytes(file);
                    Outcome outcome = outcome(bytes);
                    System.out.println(file + " " + outcome + (outcome.hotSpotReadsOn() ? " passable" : ""));
                    damage(file.toString(), bytes, outcome.error() == null ? 4 : 0);
                }
            }
        }
    }

    static void damage(String label, byte[] original, int rounds) {
        Random random = new Random(original.length);
        for (int round = 0; round < rounds; round++) {
            byte[] bytes = original.clone();
            // The code lies in the second half.
            int at = round % 4 == 0 ? random.nextInt(bytes.length) : bytes.length - 1 - random.nextInt(bytes.length / 2);
            bytes[at] = (byte) (random.nextBoolean() ? random.nextInt(202) : bytes[at] + random.nextInt(5) - 2);
            System.out.println(label + " " + at + "=" + bytes[at] + " " + outcome(bytes));
        }
    }

    record Outcome(String stage, Throwable error) {
        /** HotSpot may read past these two faults, and report a later one of the same method. */
        boolean hotSpotReadsOn() {
            return error instanceof VerifyError && (error.getMessage().startsWith("Bad instruction\n")
                    || error.getMessage().contains("bad offset for Uninitialized"));
        }

        @Override
        public String toString() {
            return error == null ? "accepted" : stage + " " + error.getClass().getSimpleName();
        }
    }

    static Outcome outcome(byte[] bytes) {
        String stage = "define";
        try {
            Class<?> defined = new RawClass.Loader().define(null, bytes);
            stage = "link";
            defined.getDeclaredConstructors();
            return new Outcome(stage, null);
        } catch (LinkageError | SecurityException e) {
            return new Outcome(stage, e);
        }
    }
}
