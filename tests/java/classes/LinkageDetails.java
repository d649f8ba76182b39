// javac: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// options: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// stress: 500
import jdk.internal.org.objectweb.asm.ConstantDynamic;
import jdk.internal.org.objectweb.asm.Handle;
import jdk.internal.org.objectweb.asm.Opcodes;

/** Which of two errors comes first, and what an error says. */
public class LinkageDetails implements Opcodes {
    public static Object fail(java.lang.invoke.MethodHandles.Lookup lookup, String name, Class<?> type) {
        throw new LinkageError();
    }

    static void abstractOverride() {
        SketchLoader loader = new SketchLoader(
                Sketch.ofClass("Top").method(ACC_PUBLIC, "m"),
                new Sketch(ACC_PUBLIC | ACC_ABSTRACT, "Middle", "Top").method(ACC_PUBLIC | ACC_ABSTRACT, "m"),
                Sketch.ofClass("Bottom", "Middle").runs(code -> {
                    Sketch.construct(code, "Bottom");
                    code.visitMethodInsn(INVOKEVIRTUAL, "Top", "m", Sketch.TEXT, false);
                }));
        Outcome.show("abstract override", () -> loader.run("Bottom"));
        Outcome.show("again", () -> loader.run("Bottom"));
    }

    static SketchLoader loading(Object constant) {
        return new SketchLoader(Sketch.ofClass("User").runs(code -> code.visitLdcInsn(constant)));
    }

    static void constants() {
        Outcome.showType("no method, no type",
                () -> loading(new Handle(H_INVOKESTATIC, "User", "absent", "(LMissing;)V", false)).run("User"));
        Outcome.showType("no field, no type",
                () -> loading(new Handle(H_GETFIELD, "User", "absent", "LMissing;", false)).run("User"));
        SketchLoader loader = loading(new ConstantDynamic("subject", "Ljava/lang/Object;", new Handle(H_INVOKESTATIC,
                "LinkageDetails", "fail",
                "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;", false)));
        Outcome.show("no message", () -> loader.run("User"));
        Outcome.show("again", () -> loader.run("User"));
    }

    static void innerClasses(String label, String outerOfOuter) {
        SketchLoader loader = new SketchLoader();
        for (String name : new String[] {"Inner", "Outer"}) {
            loader.add(Sketch.ofClass(name).with(writer -> {
                writer.visitInnerClass("Inner", "Outer", "In", ACC_STATIC);
                writer.visitInnerClass("Outer", outerOfOuter, "Out", ACC_STATIC);
            }));
        }
        Outcome.show(label, () -> {
            Class<?> inner = loader.loadClass("Inner");
            return new Object[] {inner.getDeclaringClass(), inner.getSimpleName(), inner.getModifiers()};
        });
    }

    public static void main(String[] args) {
        abstractOverride();
        constants();
        innerClasses("nested", null);
        innerClasses("nested in a circle", "Inner");
    }
}
