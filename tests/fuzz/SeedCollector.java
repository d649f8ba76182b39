import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.Arrays;

/** An agent that saves each small class that a program tries to define, well-formed or not, in the given folder. */
public class SeedCollector implements ClassFileTransformer {
    private static final int LARGEST_SEED = 8192;

    private final Path folder;

    private SeedCollector(Path folder) {
        this.folder = folder;
    }

    public static void premain(String folder, Instrumentation instrumentation) {
        instrumentation.addTransformer(new SeedCollector(Path.of(folder)));
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
        if (loader != null && bytes.length <= LARGEST_SEED) {
            try {
                Files.write(folder.resolve(Integer.toHexString(Arrays.hashCode(bytes))), bytes);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return null;
    }
}
