package driver;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import support.Runner;

/** A VM with its options. It runs many programs in one process, and starts another after a crash or a hang. */
final class Engine {
    /** The verdict is the checksum or, unless it finished, what happened instead. The output is all else it printed. */
    record Outcome(boolean finished, String verdict, List<String> output) {}

    /** A program is over in milliseconds, so it must wait for the compiler, and needs a small heap to fill. */
    private static final List<String> COMMON_OPTIONS = List.of("-Xbatch", "-Xmx64m", "-Xmn2m");
    /** No line that a process prints can equal it. */
    private static final String END_OF_OUTPUT = "\n";

    private final String name;
    private final int timeoutSeconds;
    private final List<String> command = new ArrayList<>();

    Engine(String name, Options options, Path programs) {
        this.name = name;
        this.timeoutSeconds = options.timeoutSeconds;
        List<String> own = words(name);
        boolean isStock = !own.isEmpty() && own.get(0).equals("stock");
        command.add((isStock ? Path.of(System.getProperty("java.home")) : options.home).resolve("bin/java").toString());
        command.addAll(COMMON_OPTIONS);
        if (!isStock) {
            command.addAll(words(String.join(" ", options.vmOptions)));
        }
        command.addAll(own.subList(isStock ? 1 : 0, own.size()));
        if (options.isVerbose) {
            command.add("-Dgenerated.verbose=true");
        }
        command.addAll(List.of("-cp", options.work.resolve("classes").toString(), Runner.class.getName(),
                programs.toString(), String.valueOf(options.scale)));
    }

    private static List<String> words(String text) {
        return text.isBlank() ? List.of() : List.of(text.strip().split("\\s+"));
    }

    String name() {
        return name;
    }

    List<String> commandFor(List<Long> seeds) {
        List<String> words = new ArrayList<>(command);
        seeds.forEach(seed -> words.add(seed.toString()));
        return words;
    }

    /** Returns an outcome for each seed, in order. */
    List<Outcome> run(List<Long> seeds) throws IOException, InterruptedException {
        List<Outcome> outcomes = new ArrayList<>();
        while (outcomes.size() < seeds.size()) {
            List<Long> rest = seeds.subList(outcomes.size(), seeds.size());
            Process process = new ProcessBuilder(commandFor(rest)).redirectErrorStream(true).start();
            try {
                outcomes.addAll(watch(process, rest));
            } finally {
                List<ProcessHandle> descendants = process.descendants().toList();
                process.destroyForcibly().waitFor();
                descendants.forEach(ProcessHandle::destroyForcibly);
            }
        }
        return outcomes;
    }

    /** Returns at least one outcome. A process that fails after its last program is held against that program. */
    private List<Outcome> watch(Process process, List<Long> seeds) throws InterruptedException {
        BlockingQueue<String> lines = linesOf(process);
        List<String> output = new ArrayList<>();
        if (await(Runner.READY, lines, output) == null) {
            throw new Refusal("the engine '" + name + "' does not start:\n" + String.join("\n", output));
        }
        List<Outcome> outcomes = new ArrayList<>();
        for (long seed : seeds) {
            output = new ArrayList<>();
            String checksum = await(Runner.RESULT + seed + ": ", lines, output);
            boolean isLast = outcomes.size() == seeds.size() - 1;
            if (checksum != null && isLast) {
                await(END_OF_OUTPUT, lines, output);
            }
            if (checksum == null || isLast) {
                boolean hasExited = lines.contains(END_OF_OUTPUT) && process.waitFor(timeoutSeconds, TimeUnit.SECONDS);
                if (checksum == null || !hasExited || process.exitValue() != 0) {
                    String verdict = hasExited ? "exits with status " + process.exitValue()
                            : "hangs for " + timeoutSeconds + " s";
                    outcomes.add(new Outcome(false, verdict, output));
                    break;
                }
            }
            outcomes.add(new Outcome(true, checksum, output));
        }
        return outcomes;
    }

    /**
     * Returns what follows the marker in the first line that has it, and adds the lines before it to the output.
     * Returns null at the timeout, or at the end of the output, which stays in the queue.
     */
    private String await(String marker, BlockingQueue<String> lines, List<String> output) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(timeoutSeconds);
        for (long left = 1; left > 0; ) {
            left = deadline - System.nanoTime();
            String line = lines.poll(left, TimeUnit.NANOSECONDS);
            if (line == null) {
                break;
            }
            if (line.equals(END_OF_OUTPUT)) {
                lines.add(line);
                break;
            }
            if (line.contains(marker)) {
                return line.substring(line.indexOf(marker) + marker.length());
            }
            output.add(line);
        }
        return null;
    }

    private static BlockingQueue<String> linesOf(Process process) {
        BlockingQueue<String> lines = new LinkedBlockingQueue<>();
        Thread reader = new Thread(() -> {
            try (BufferedReader input = process.inputReader()) {
                for (String line = input.readLine(); line != null; line = input.readLine()) {
                    lines.add(line);
                }
            } catch (IOException e) {
                lines.add("cannot read the output: " + e.getMessage());
            }
            lines.add(END_OF_OUTPUT);
        });
        reader.setDaemon(true);
        reader.start();
        return lines;
    }
}
