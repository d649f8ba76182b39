// jars: asm
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntSupplier;

/** Defining, verifying and first running classes: a tiny one, and the largest of ASM. */
public class Loading {
    public static class Tiny implements IntSupplier {
        @Override
        public int getAsInt() {
            return 7;
        }
    }

    public static class WithCallSites implements IntSupplier {
        @Override
        public int getAsInt() {
            IntSupplier length = () -> ("a " + getClass().getName()).length();
            return length.getAsInt();
        }
    }

    static final String TINY = "Loading$Tiny";
    static final String WITH_CALL_SITES = "Loading$WithCallSites";
    static final String LARGE = "org.objectweb.asm.ClassReader";

    static byte[] file(String name) throws IOException {
        try (InputStream input = ClassLoader.getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
            return input.readAllBytes();
        }
    }

    static int run(Class<?> type) throws ReflectiveOperationException {
        return ((IntSupplier) type.getConstructor().newInstance()).getAsInt();
    }

    public static void main(String[] args) throws Throwable {
        Map<String, byte[]> files = new HashMap<>();
        for (String name : new String[] {TINY, WITH_CALL_SITES, LARGE}) {
            files.put(name, file(name));
        }
        Cases.each("define, tiny", i -> new BytesLoader(files).loadClass(TINY).getModifiers());
        Cases.each("define, large", i -> new BytesLoader(files).loadClass(LARGE).getModifiers());
        Cases.each("verify, tiny", i -> Class.forName(TINY, true, new BytesLoader(files)).getModifiers());
        Cases.each("verify, large", i -> Class.forName(LARGE, true, new BytesLoader(files)).getModifiers());
        Cases.each("first call", i -> run(new BytesLoader(files).loadClass(TINY)));
        Cases.each("link call sites", i -> run(new BytesLoader(files).loadClass(WITH_CALL_SITES)));
        Cases.each("hidden class",
                i -> MethodHandles.lookup().defineHiddenClass(files.get(TINY), true).lookupClass().getModifiers());
    }
}
