import java.util.Map;

/** Defines the classes whose files it is given, by binary name, and leaves the others to the system's loader. */
final class BytesLoader extends ClassLoader {
    private final Map<String, byte[]> files;

    BytesLoader(Map<String, byte[]> files) {
        this.files = files;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] file = files.get(name);
        if (file == null) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, file, 0, file.length);
    }
}
