import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Writes a public class whose methods are static, and take and return an int. */
final class ClassMaker implements Opcodes {
    static final String SIGNATURE = "(I)I";

    final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);

    ClassMaker(String name, String superName) {
        writer.visit(V17, ACC_PUBLIC, name, null, superName, null);
    }

    /** The body changes local 0, which is then returned. It writes its own stack map frames. */
    ClassMaker method(String name, Consumer<MethodVisitor> body) {
        MethodVisitor code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, name, SIGNATURE, null, null);
        body.accept(code);
        code.visitVarInsn(ILOAD, 0);
        code.visitInsn(IRETURN);
        code.visitMaxs(0, 0);
        return this;
    }

    /** Passes local 0 through a method. */
    static void call(MethodVisitor code, String holder, String name) {
        code.visitVarInsn(ILOAD, 0);
        code.visitMethodInsn(INVOKESTATIC, holder, name, SIGNATURE, false);
        code.visitVarInsn(ISTORE, 0);
    }

    static int run(ClassLoader loader, String name, int argument) throws ReflectiveOperationException {
        return (Integer) loader.loadClass(name).getMethod("run", int.class).invoke(null, argument);
    }

    byte[] toBytes() {
        return writer.toByteArray();
    }
}
