// javac: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// options: -Xverify:none --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// stress: 500
import jdk.internal.org.objectweb.asm.Opcodes;

/** With verification off, a class may repeat a member, and those after it are still found. */
public class UnverifiedDuplicates implements Opcodes {
    public static void main(String[] args) {
        Sketch sketch = Sketch.ofClass("Repeats").field(ACC_STATIC, "f").field(ACC_STATIC, "f");
        for (int number = 0; number < 20; number++) {
            sketch.method(ACC_STATIC, "m" + number / 2);
        }
        sketch.runs(code -> code.visitMethodInsn(INVOKESTATIC, "Repeats", "m9", Sketch.TEXT, false));
        Outcome.show("last method", () -> new SketchLoader(sketch).run("Repeats"));
    }
}
