package support;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Runner FOLDER SCALE SEED...: runs those programs on the VM under test, and prints a checksum for each. */
public final class Runner {
    public static final String READY = "runner is ready";
    public static final String RESULT = "checksum of program ";

    /** Loads a class only on demand, and lets it be unloaded after its program. */
    private static final class ProgramLoader extends ClassLoader {
        private final ZipFile jar;

        ProgramLoader(ZipFile jar) {
            this.jar = jar;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            ZipEntry entry = jar.getEntry(name.concat(".class"));
            if (entry == null) {
                return super.loadClass(name, resolve);
            }
            try (InputStream input = jar.getInputStream(entry)) {
                byte[] bytes = input.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    private Runner() {}

    public static String className(long seed) {
        return "P" + seed;
    }

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        System.out.println(READY);
        int scale = Integer.parseInt(arguments[1]);
        for (int index = 2; index < arguments.length; index++) {
            long seed = Long.parseLong(arguments[index]);
            try (ZipFile jar = new ZipFile(new File(arguments[0], className(seed) + ".jar"))) {
                Class<?> main = Class.forName(className(seed), true, new ProgramLoader(jar));
                long checksum = ((Program) main.getConstructor().newInstance()).run(seed, scale);
                System.out.println(RESULT + seed + ": " + Long.toHexString(checksum));
            }
        }
    }
}
