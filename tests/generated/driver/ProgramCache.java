package driver;

import generator.ProgramWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import support.Runner;

/** A folder with the source and the jar of each seed that has been asked for. */
final class ProgramCache {
    final Path folder;
    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager files = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8);

    ProgramCache(Path work) throws IOException {
        folder = Files.createDirectories(work.resolve("programs"));
    }

    Path source(long seed) {
        return folder.resolve(Runner.className(seed) + ".java");
    }

    Path jar(long seed) {
        return folder.resolve(Runner.className(seed) + ".jar");
    }

    /** Writes the programs that are missing, and compiles them in one run of javac. */
    void provide(List<Long> seeds) throws IOException {
        List<Long> missing = seeds.stream().filter(seed -> !Files.exists(jar(seed))).toList();
        if (missing.isEmpty()) {
            return;
        }
        List<Path> sources = new ArrayList<>();
        for (long seed : missing) {
            publish(source(seed), ProgramWriter.write(seed).getBytes(StandardCharsets.UTF_8));
            sources.add(source(seed));
        }
        SortedMap<String, ByteArrayOutputStream> classes = compile(sources);
        for (long seed : missing) {
            // The range holds the class and its nested ones, since '%' follows '$'.
            String name = Runner.className(seed);
            publish(jar(seed), zip(classes.subMap(name, name + '%')));
        }
    }

    private SortedMap<String, ByteArrayOutputStream> compile(List<Path> sources) {
        SortedMap<String, ByteArrayOutputStream> classes = new TreeMap<>();
        JavaFileManager toMemory = new ForwardingJavaFileManager<>(files) {
            @Override
            public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind,
                    FileObject sibling) {
                return new SimpleJavaFileObject(URI.create("memory:///" + name), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return classes.computeIfAbsent(name, key -> new ByteArrayOutputStream());
                    }
                };
            }
        };
        StringWriter messages = new StringWriter();
        List<String> options = List.of("-proc:none", "-nowarn", "-Xlint:none", "-Xmaxerrs", "10");
        Iterable<? extends JavaFileObject> units = files.getJavaFileObjectsFromPaths(sources);
        if (!javac.getTask(messages, toMemory, null, options, null, units).call()) {
            throw new Refusal("the generator wrote a program that does not compile:\n" + messages);
        }
        return classes;
    }

    private static byte[] zip(Map<String, ByteArrayOutputStream> classes) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream jar = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, ByteArrayOutputStream> entry : classes.entrySet()) {
                jar.putNextEntry(new ZipEntry(entry.getKey() + ".class"));
                entry.getValue().writeTo(jar);
            }
        }
        return bytes.toByteArray();
    }

    /** Another run that shares the folder sees the whole file or none. */
    private void publish(Path file, byte[] bytes) throws IOException {
        Path partial = Files.write(Files.createTempFile(folder, "partial", ""), bytes);
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
