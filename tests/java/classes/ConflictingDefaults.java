// javac: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// options: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// expect: ConflictingDefaults.expected
// stress: 100
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * JVMS 6.5: every kind of call throws IncompatibleClassChangeError itself if several maximally specific methods have a
 * body. Before the fix of JDK-8356942, HotSpot throws AbstractMethodError for a call through an interface.
 */
public class ConflictingDefaults {
    static final SketchLoader LOADER = new SketchLoader(Sketch.ofInterface("I").method(ACC_PUBLIC, "m"),
            Sketch.ofInterface("J").method(ACC_PUBLIC, "m"), Sketch.ofInterface("K", "I", "J"),
            Sketch.ofClass("Both", Sketch.OBJECT, "K"));

    static void call(String name, int opcode, String owner) {
        LOADER.add(Sketch.ofClass(name, "Both", "K").runs(code -> {
            Sketch.construct(code, name);
            code.visitMethodInsn(opcode, owner, "m", Sketch.TEXT, !owner.equals("Both"));
        }));
        Outcome.show(name, () -> LOADER.run(name));
    }

    public static void main(String[] arguments) throws Exception {
        call("Virtual", INVOKEVIRTUAL, "Both");
        call("Interface", INVOKEINTERFACE, "I");
        call("Subinterface", INVOKEINTERFACE, "K");
        call("Superclass", INVOKESPECIAL, "Both");
        call("Superinterface", INVOKESPECIAL, "K");

        Class<?> type = LOADER.loadClass("I");
        Object receiver = LOADER.loadClass("Both").getConstructor().newInstance();
        Outcome.show("Reflection", () -> type.getMethod("m").invoke(receiver));
        Outcome.show("Handle",
                () -> MethodHandles.lookup().findVirtual(type, "m", MethodType.methodType(String.class)).invoke(receiver));
    }
}
