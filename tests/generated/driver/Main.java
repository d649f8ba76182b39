package driver;

import driver.Engine.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import support.Runner;

/** Compares the engines batch by batch. Exits with 1 if a program fails, and with 2 if it cannot compare. */
public final class Main {
    private static final int BATCH = 100;
    private static final int SHOWN_LINES = 12;

    private final Options options;
    private final ProgramCache programs;
    private final List<Engine> engines;
    private int failures;

    private Main(Options options) throws IOException {
        this.options = options;
        programs = new ProgramCache(options.work);
        engines = options.engines.stream().map(name -> new Engine(name, options, programs.folder)).toList();
    }

    public static void main(String[] arguments) throws InterruptedException {
        try {
            System.exit(new Main(new Options(arguments)).compareAll() ? 0 : 1);
        } catch (Refusal | IOException e) {
            System.err.println("tests/generated/run: " + (e instanceof Refusal ? e.getMessage() : e));
            System.exit(2);
        }
    }

    private boolean compareAll() throws IOException, InterruptedException {
        int batch = options.isVerbose ? 1 : BATCH;
        for (int done = 0; done < options.count; ) {
            int end = Math.min(options.count, done + batch);
            compare(LongStream.range(options.seed + done, options.seed + end).boxed().toList());
            done = end;
            System.out.println((done - failures) + " of " + done + " programs agree on " + engines.size() + " engines");
        }
        return failures == 0;
    }

    private void compare(List<Long> seeds) throws IOException, InterruptedException {
        programs.provide(seeds);
        List<List<Outcome>> byEngine = new ArrayList<>();
        for (Engine engine : engines) {
            byEngine.add(engine.run(seeds));
        }
        for (int index = 0; index < seeds.size(); index++) {
            List<Outcome> outcomes = new ArrayList<>();
            for (List<Outcome> all : byEngine) {
                outcomes.add(all.get(index));
            }
            judge(seeds.get(index), outcomes);
        }
    }

    private void judge(long seed, List<Outcome> outcomes) throws IOException {
        Outcome reference = outcomes.get(0);
        int dissenter = 1;
        while (dissenter < outcomes.size() && reference.finished()
                && outcomes.get(dissenter).verdict().equals(reference.verdict())) {
            dissenter++;
        }
        boolean fails = dissenter < outcomes.size();
        if (!fails && !options.isVerbose) {
            return;
        }
        System.out.println((fails ? "FAIL " : "PASS ") + programs.source(seed));
        for (int engine = 0; engine < engines.size(); engine++) {
            describe(seed, engine, outcomes.get(engine));
        }
        if (!fails) {
            return;
        }
        failures++;
        if (options.keep != null) {
            keep(seed, outcomes);
        }
        if (options.isVerbose) {
            List<String> source = Files.readAllLines(programs.source(seed));
            Traces.printFirstDifference(reference.output(), outcomes.get(dissenter).output(), source);
        } else {
            System.out.println("  To repeat: " + options.commandToRepeat(seed, engines.get(0), engines.get(dissenter)));
        }
    }

    private void describe(long seed, int engine, Outcome outcome) throws IOException {
        System.out.println("  " + engines.get(engine).name() + ": " + outcome.verdict());
        if (!outcome.finished()) {
            outcome.output().stream().filter(line -> !Traces.isTrace(line)).limit(SHOWN_LINES)
                    .forEach(line -> System.out.println("    | " + line));
        }
        if (options.isVerbose) {
            System.out.println("    command: " + Options.quoted(engines.get(engine).commandFor(List.of(seed))));
            System.out.println("    output: " + save(options.work.resolve("traces"), seed, engine, outcome));
        }
    }

    private void keep(long seed, List<Outcome> outcomes) throws IOException {
        for (int engine = 0; engine < engines.size(); engine++) {
            save(options.keep, seed, engine, outcomes.get(engine));
        }
        for (Path file : List.of(programs.source(seed), programs.jar(seed))) {
            Files.copy(file, options.keep.resolve(file.getFileName()), StandardCopyOption.REPLACE_EXISTING);
        }
    }

    private Path save(Path folder, long seed, int engine, Outcome outcome) throws IOException {
        List<String> lines = new ArrayList<>(outcome.output());
        lines.add(engines.get(engine).name() + ": " + outcome.verdict());
        String name = Runner.className(seed) + ".engine" + (engine + 1) + ".txt";
        return Files.write(Files.createDirectories(folder).resolve(name), lines);
    }
}
