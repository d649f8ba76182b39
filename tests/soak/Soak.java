import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;

/** Soak MINUTES PERCENT: does all the chores at once, round after round, and measures the VM between rounds. */
public class Soak {
    static final int SAMPLES = 40;

    /** The last quarter's median may exceed the second quarter's by the tolerance. The first is for warming up. */
    record Gauge(String name, long tolerance, LongSupplier reader, List<Long> readings) {
        Gauge(String name, long tolerance, LongSupplier reader) {
            this(name, tolerance, reader, new ArrayList<>());
        }

        long median(int quarter) {
            return readings.stream().skip(quarter * SAMPLES / 4).limit(SAMPLES / 4).sorted().toList().get(SAMPLES / 8);
        }

        boolean report() {
            boolean isSteady = median(3) <= median(1) + tolerance;
            System.out.println(name + ": " + median(1) + ", then " + median(3) + (isSteady ? "" : ": GROWS"));
            return isSteady;
        }
    }

    static final List<Gauge> GAUGES = List.of(new Gauge("resident KB", 2048, () -> status("VmRSS:")),
            new Gauge("heap KB", 128, () -> ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 10),
            new Gauge("metaspace KB", 256, () -> ManagementFactory.getMemoryMXBean().getNonHeapMemoryUsage().getUsed() >> 10),
            new Gauge("classes", 20, () -> ManagementFactory.getClassLoadingMXBean().getLoadedClassCount()),
            new Gauge("threads", 1, () -> status("Threads:")));

    static long status(String label) {
        try {
            String line = Files.readAllLines(Path.of("/proc/self/status")).stream()
                    .filter(candidate -> candidate.startsWith(label)).findFirst().orElseThrow();
            return Long.parseLong(line.replaceAll("\\D", ""));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void runRound(int round) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (Chores.Chore chore : Chores.ALL) {
            Thread thread = new Thread(() -> {
                try {
                    chore.run(round, new Random(round));
                } catch (Throwable e) {
                    throw new AssertionError("in round " + round, e);
                }
            });
            thread.start();
            threads.add(thread);
        }
        for (Thread thread : threads) {
            thread.join(300_000);
            Chores.check(!thread.isAlive(), "time for round " + round + ": a thread hangs");
        }
    }

    static void measure(int round) throws InterruptedException {
        // Cleaners and finalizers run between the collections, and free more for the next.
        for (int pass = 0; pass < 3; pass++) {
            System.gc();
            Thread.sleep(100);
        }
        StringBuilder line = new StringBuilder("round " + round);
        for (Gauge gauge : GAUGES) {
            long reading = gauge.reader.getAsLong();
            gauge.readings.add(reading);
            line.append(", ").append(gauge.name).append(' ').append(reading);
        }
        System.out.println(line);
    }

    public static void main(String[] args) throws InterruptedException {
        long millis = (long) (Double.parseDouble(args[0]) * 60_000);
        int percent = Integer.parseInt(args[1]);
        System.loadLibrary("soak");
        Thread.setDefaultUncaughtExceptionHandler((thread, e) -> {
            e.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        var system = (com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        long start = System.nanoTime();
        LongSupplier elapsed = () -> (System.nanoTime() - start) / 1_000_000;
        int round = 0;
        for (int sample = 1; sample <= SAMPLES; sample++) {
            do {
                runRound(round++);
                Thread.sleep(Math.max(0, system.getProcessCpuTime() / 10_000 / percent - elapsed.getAsLong()));
            } while (elapsed.getAsLong() < millis * sample / SAMPLES);
            measure(round);
        }
        long collections = ManagementFactory.getGarbageCollectorMXBeans().stream()
                .mapToLong(collector -> collector.getCollectionCount()).sum();
        System.out.println(round + " rounds, " + collections + " collections, "
                + system.getProcessCpuTime() / 1_000_000_000 + " s of processor time");
        System.exit(GAUGES.stream().filter(gauge -> !gauge.report()).toList().isEmpty() ? 0 : 1);
    }
}
