// jars: asm
import java.util.Map;
import java.util.function.ObjIntConsumer;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Verifying, translating and running one method of each shape. At scale 10 they are near the limit of 64 KB. */
public class LongMethods implements Opcodes {
    static final int LOADS = 5;

    static void place(MethodVisitor code, Label label) {
        code.visitLabel(label);
        code.visitFrame(F_SAME, 0, null, 0, null);
        code.visitInsn(NOP);
    }

    static void branch(MethodVisitor code, int index) {
        Label skip = new Label();
        code.visitVarInsn(ILOAD, 0);
        code.visitJumpInsn(IFLT, skip);
        code.visitIincInsn(0, 1);
        place(code, skip);
    }

    static void loop(MethodVisitor code, int index) {
        Label again = new Label();
        place(code, again);
        code.visitIincInsn(0, 1);
        code.visitVarInsn(ILOAD, 0);
        code.visitJumpInsn(IFLT, again);
    }

    static void guard(MethodVisitor code, int index) {
        Label start = new Label();
        Label handler = new Label();
        Label after = new Label();
        code.visitTryCatchBlock(start, handler, handler, null);
        code.visitLabel(start);
        ClassMaker.call(code, "Long", "collect");
        code.visitJumpInsn(GOTO, after);
        code.visitLabel(handler);
        code.visitFrame(F_SAME1, 0, null, 1, new Object[] {"java/lang/Throwable"});
        code.visitInsn(ATHROW);
        place(code, after);
    }

    static void local(MethodVisitor code, int index) {
        code.visitLdcInsn("text");
        code.visitVarInsn(ASTORE, index + 1);
        ClassMaker.call(code, "Long", "collect");
    }

    /** Allocates, so that collections find the long method at many places. */
    static void collect(MethodVisitor code) {
        code.visitIntInsn(SIPUSH, 100);
        code.visitIntInsn(NEWARRAY, T_INT);
        code.visitInsn(POP);
        code.visitIincInsn(0, 1);
    }

    static void time(String name, int pieces, ObjIntConsumer<MethodVisitor> piece) throws Throwable {
        ClassMaker maker = new ClassMaker("Long", "java/lang/Object").method("collect", LongMethods::collect);
        maker.method("run", code -> {
            for (int index = 0; index < pieces; index++) {
                piece.accept(code, index);
            }
        });
        Map<String, byte[]> files = Map.of("Long", maker.toBytes());
        Cases.once(name + ", first call", LOADS, loads -> {
            long sum = 0;
            for (int i = 0; i < loads; i++) {
                sum += ClassMaker.run(new BytesLoader(files), "Long", i);
            }
            return sum;
        });
        ClassLoader loader = new BytesLoader(files);
        Cases.once(name + ", until hot", 2000, calls -> {
            long sum = 0;
            for (int i = 0; i < calls; i++) {
                sum += ClassMaker.run(loader, "Long", i);
            }
            return sum;
        });
    }

    public static void main(String[] args) throws Throwable {
        int pieces = Math.min(400 * Integer.parseInt(args[0]), 4000);
        time("branches", pieces, LongMethods::branch);
        time("loops", pieces, LongMethods::loop);
        time("handlers", pieces, LongMethods::guard);
        time("locals", pieces, LongMethods::local);
    }
}
