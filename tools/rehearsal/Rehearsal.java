import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Random;
import java.util.ServiceLoader;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Touches the parts of java.base that most programs do. The start-up snapshot holds what this run needed. */
public final class Rehearsal {
    private record Setting(String name, TimeUnit unit, long amount) {}

    private Rehearsal() {}

    public static void main(String[] arguments) throws Throwable {
        System.out.println("Rehearsing");
        Path home = Path.of(System.getProperty("java.home"));
        useJar(home.resolve("lib/jrt-fs.jar"));
        useFiles(home.resolve("release"));
        useText();
        useCollections();
        useReflection();
        useThreads();
        useVirtualThreads();
        System.exit(0);
    }

    private static void useJar(Path jar) throws IOException, ClassNotFoundException {
        try (JarFile file = new JarFile(jar.toFile());
                URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
            file.getManifest().getMainAttributes().getValue("Main-Class");
            loader.getResourceAsStream(JarFile.MANIFEST_NAME).readAllBytes();
            loader.loadClass("jdk.internal.jrtfs.JrtUtils").getPackage();
            ServiceLoader.load(Runnable.class, loader).findFirst();
        }
    }

    private static void useFiles(Path file) throws IOException {
        Properties properties = new Properties();
        try (BufferedReader reader = Files.newBufferedReader(file)) {
            properties.load(reader);
        }
        try (Stream<Path> siblings = Files.list(file.getParent())) {
            System.out.println(siblings.filter(Files::isRegularFile).count() + Files.size(file));
        }
        new BufferedReader(new StringReader(Files.readString(file))).lines().forEach(String::strip);
        System.out.println(System.getenv("HOME") != null && file.toFile().getCanonicalFile().exists());
    }

    private static void useText() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (PrintWriter writer = new PrintWriter(bytes, true, StandardCharsets.UTF_8)) {
            writer.printf("%-8s %5d %08x %.2f%n", "größe", 42, 255L, Double.parseDouble("2.5"));
            writer.println(new BigDecimal("1.25").add(BigDecimal.TEN) + " " + 0.1 + 'c' + Instant.now());
        }
        String text = bytes.toString(StandardCharsets.UTF_8).toUpperCase().trim();
        System.out.println(Pattern.compile("^(\\w+|[^a-z]*?)\\s+(\\d{1,3})").matcher(text).replaceAll("$2"));
        System.out.println(String.join(",", text.split("\\s+")) + Duration.ofMillis(Long.parseLong("1500")));
        new IllegalStateException("outer", new IOException("inner")).printStackTrace(new PrintWriter(new StringWriter()));
    }

    private static void useCollections() {
        List<Setting> settings = IntStream.range(0, 12)
                .mapToObj(index -> new Setting("key" + index % 5, TimeUnit.values()[index % 3], index))
                .sorted(Comparator.comparing(Setting::name).thenComparingLong(Setting::amount))
                .collect(Collectors.toCollection(ArrayList::new));
        Map<TimeUnit, Long> totals = new EnumMap<>(TimeUnit.class);
        settings.forEach(setting -> totals.merge(setting.unit(), setting.amount(), Long::sum));
        System.out.println(totals + " " + EnumSet.copyOf(totals.keySet()));
        System.out.println(settings.stream().collect(Collectors.groupingBy(Setting::name, Collectors.counting())));
        System.out.println(settings.stream().distinct().map(Setting::toString).collect(Collectors.joining(", ")));

        Map<String, Setting> byName = settings.stream()
                .collect(Collectors.toMap(Setting::name, Function.identity(), (old, last) -> last, LinkedHashMap::new));
        List<String> names = byName.keySet().stream().flatMap(Stream::of).limit(4).toList();
        System.out.println(List.of(new TreeSet<>(names), new LinkedList<>(names), new ArrayDeque<>(names)));
        System.out.println(new PriorityQueue<>(names).poll() + names.stream().findFirst().orElseThrow());
        int[] numbers = new Random(1).ints(20).toArray();
        Arrays.sort(numbers);
        System.out.println(Arrays.toString(numbers) + Arrays.stream(numbers).filter(number -> number > 0).sum());
    }

    private static void useReflection() throws Throwable {
        Object builder = Class.forName("java.lang.StringBuilder").getConstructor().newInstance();
        builder.getClass().getMethod("append", String.class).invoke(builder, "text");
        System.out.println(Integer.class.getField("SIZE").get(null) + Runnable.class.getAnnotations()[0].toString());
        Object proxy = Proxy.newProxyInstance(null, new Class<?>[] {Runnable.class}, (self, method, values) -> null);
        ((Runnable) proxy).run();
        MethodType type = MethodType.methodType(int.class);
        System.out.println(MethodHandles.lookup().findVirtual(String.class, "length", type).bindTo("text").invoke());
    }

    private static void useThreads() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        Map<String, AtomicReference<String>> results = new ConcurrentHashMap<>();
        pool.submit(() -> results.computeIfAbsent("first", AtomicReference::new).compareAndSet("first", "")).get();
        CompletableFuture.supplyAsync(results::size, pool).thenAccept(System.out::println).join();
        pool.shutdown();
        pool.awaitTermination(1, TimeUnit.MINUTES);
        Runtime.getRuntime().addShutdownHook(new Thread(ThreadLocal.withInitial(Object::new)::get));
    }

    /** By reflection, since this class must compile for a JDK that has none. */
    private static void useVirtualThreads() throws Exception {
        if (Runtime.version().feature() < 21) {
            return;
        }
        var executor = (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        executor.submit(() -> {
            Thread.sleep(1);
            return executor.submit(Thread::yield).get();
        }).get();
        executor.shutdown();
    }
}
