import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;

/** Reflective calls and field accesses, right and wrong. */
final class AccessorCases {
    static class Base {
        int constructed = 1;
    }

    static class Subject extends Base implements Serializable {
        private static long shared = 1L << 40;
        private static final int CONSTANT = Integer.parseInt("3");
        private boolean flag;
        private byte tiny = -3;
        private char letter = 'a';
        private int number = 1000;
        private volatile float single = 1.5f;
        private final String text = new String("final");

        Subject() {}

        Subject(short number, CharSequence text) {
            this.number = number + text.length();
        }

        long add(long left, int right) {
            return left + right;
        }

        static boolean yes() {
            return true;
        }

        static void cast(Object object) {
            System.out.println((String) object);
        }
    }

    static void calls() throws Exception {
        Subject subject = new Subject();
        Method add = Subject.class.getDeclaredMethod("add", long.class, int.class);
        Object[][] arguments = {{1, 'a'}, {1L << 40, (byte) -1}, {1.0, 1}, {null, 1}, {"1", 1}, {1}, null};
        for (Object[] list : arguments) {
            Outcome.showType("add " + Arrays.toString(list), () -> add.invoke(subject, list));
        }
        Outcome.show("receiver", () -> add.invoke("text", 1, 2));
        Outcome.showType("no receiver", () -> add.invoke(null, 1, 2));
        Outcome.show("shared box", () -> add.invoke(subject, 1, 2) == Long.valueOf(3));
        Outcome.show("shared boolean", () -> Subject.class.getDeclaredMethod("yes").invoke(null) == Boolean.TRUE);
        try {
            Subject.class.getDeclaredMethod("cast", Object.class).invoke(null, 1);
        } catch (InvocationTargetException thrown) {
            System.out.println(Outcome.frames(thrown.getCause()).replaceAll("\\w+\\.main.*", ""));
        }

        var constructor = Subject.class.getDeclaredConstructor(short.class, CharSequence.class);
        for (Object[] list : new Object[][] {{(byte) 2, "abc"}, {2, "abc"}, {(short) 2, 3}, {(short) 2, null}, {}}) {
            Outcome.showType("new " + Arrays.toString(list), () -> constructor.newInstance(list).number);
        }
    }

    static void serialization() throws Exception {
        Subject original = new Subject((short) 4, "");
        original.constructed = 2;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream output = new ObjectOutputStream(bytes)) {
            output.writeObject(original);
        }
        Subject copy = (Subject) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        System.out.println("copy " + copy.constructed + " " + copy.number);
    }

    static void fields() throws Exception {
        for (String name : "shared CONSTANT flag tiny letter number single text".split(" ")) {
            Field field = Subject.class.getDeclaredField(name);
            field.setAccessible(true);
            Subject subject = new Subject();
            Outcome.show(name, () -> field.get(subject) + " " + (field.get(subject) == field.get(subject)));
            Outcome.show(" as int", () -> field.getInt(subject));
            Outcome.show(" as double", () -> field.getDouble(subject));
            Outcome.show(" as boolean", () -> field.getBoolean(subject));
            Outcome.showType(" of another", () -> field.get("text"));
            Outcome.showType(" of null", () -> field.get(null));
            for (Object value : Arrays.asList(true, (byte) -7, 'z', 70000, -1L, 2.5, "text", null)) {
                Outcome.showType(" set " + value, () -> {
                    field.set(subject, value);
                    return field.get(subject);
                });
            }
            Outcome.showType(" set short", () -> {
                field.setShort(subject, (short) -9);
                return field.get(subject);
            });
        }
    }

    static void showAll() throws Exception {
        calls();
        serialization();
        fields();
    }
}
