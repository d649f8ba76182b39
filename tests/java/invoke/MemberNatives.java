// jdk: -17
// javac: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// options: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED --add-opens java.base/java.lang.invoke=ALL-UNNAMED
// expect: MemberNatives.expected
// stress: 500
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Arrays;
import jdk.internal.org.objectweb.asm.Handle;
import jdk.internal.org.objectweb.asm.Opcodes;
import jdk.internal.org.objectweb.asm.Type;

/** The natives of MethodHandleNatives that no public interface reaches. HotSpot 17 crashes in the second. */
public class MemberNatives {
    static final int METHOD = 0x10000;
    static final int CONSTRUCTOR = 0x20000;
    static final int FIELD = 0x40000;
    static final int SUPERCLASSES = 0x100000;

    static class Base {
        int number;

        void act(int times) {}
    }

    static class Derived extends Base {
        static String text = String.valueOf(1);
        long number;

        void act() {}

        static void other() {}
    }

    static Object call(String name, Object... arguments) throws Exception {
        Method method = Arrays.stream(Class.forName("java.lang.invoke.MethodHandleNatives").getDeclaredMethods())
                .filter(candidate -> candidate.getName().equals(name)).findFirst().get();
        method.setAccessible(true);
        return method.invoke(null, arguments);
    }

    static Object members(String name, String descriptor, int flags, int skip, int room) throws Exception {
        Constructor<?> blank = Class.forName("java.lang.invoke.MemberName").getDeclaredConstructor();
        blank.setAccessible(true);
        Object[] results = (Object[]) Array.newInstance(blank.getDeclaringClass(), room);
        for (int index = 0; index < room; index++) {
            results[index] = blank.newInstance();
        }
        int count = (int) call("getMembers", Derived.class, name, descriptor, flags, null, skip, results);
        Object[] found = Arrays.copyOf(results, Math.min(count, room));
        for (Object member : found) {
            call("expand", member);
        }
        return count + " " + (skip == 0 ? Outcome.sorted(found) : "");
    }

    static void bootstrapArguments() throws Exception {
        Handle bootstrap = new Handle(Opcodes.H_INVOKESTATIC, "java/lang/String", "valueOf", "(I)Ljava/lang/String;", false);
        Object[] arguments = {7, "text", Type.getMethodType("(J)V")};
        Sketch sketch = Sketch.ofClass("Caller").runs(code -> code.visitInvokeDynamicInsn("site", Sketch.TEXT, bootstrap, arguments));
        int[] info = {3, sketch.writer.newInvokeDynamic("site", Sketch.TEXT, bootstrap, arguments)};
        Class<?> caller = new SketchLoader(sketch).loadClass("Caller");
        for (int[] range : new int[][] {{0, 1, 1}, {2, 3, 0}, {-4, 3, 1}, {2, 3, 0}, {2, 4, 1}}) {
            Outcome.showType("arguments " + Arrays.toString(range), () -> {
                Object[] buffer = new Object[8];
                call("copyOutBootstrapArguments", caller, info, range[0], range[1], buffer, 1, range[2] == 1, "absent");
                return buffer;
            });
        }
    }

    public static void main(String[] args) throws Exception {
        Outcome.show("all", () -> members(null, null, METHOD | CONSTRUCTOR | FIELD, 0, 10));
        Outcome.show("methods", () -> members(null, null, METHOD, 0, 10));
        Outcome.show("constructors", () -> members(null, null, CONSTRUCTOR, 0, 10));
        Outcome.show("inherited", () -> members("act", null, METHOD | SUPERCLASSES, 0, 10));
        Outcome.show("typed", () -> members("number", "I", FIELD | SUPERCLASSES, 0, 10));
        Outcome.show("no room", () -> members(null, null, METHOD | FIELD, 1, 1));
        bootstrapArguments();
    }
}
