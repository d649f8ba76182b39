// jars: asm
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;

/** Classes in one loader, loaders, and members in one class. */
public class ManyClasses implements Opcodes {
    static final String OBJECT = "java/lang/Object";

    static byte[] withMembers(int count) {
        ClassMaker maker = new ClassMaker("Wide", OBJECT);
        for (int i = 0; i < count; i++) {
            String name = "member" + i;
            maker.writer.visitField(ACC_STATIC, name, "I", null, i);
            maker.writer.visitMethod(ACC_PUBLIC | ACC_NATIVE, "virtual" + i, "()V", null, null);
            maker.method(name, code -> {
                code.visitFieldInsn(GETSTATIC, "Wide", name, "I");
                code.visitVarInsn(ISTORE, 0);
            });
        }
        return maker.method("run", code -> {
            for (int i = 0; i < count; i++) {
                ClassMaker.call(code, "Wide", "member" + i);
            }
        }).toBytes();
    }

    public static void main(String[] args) throws Throwable {
        int scale = Integer.parseInt(args[0]);
        Map<String, byte[]> files = new HashMap<>();
        for (int i = 0; i < 2000 * scale; i++) {
            ClassMaker maker = new ClassMaker("C" + i, OBJECT);
            files.put("C" + i, maker.method("run", code -> code.visitIincInsn(0, 1)).toBytes());
        }
        files.put("Wide", withMembers(Math.min(500 * scale, 8000)));

        List<ClassLoader> loaders = new ArrayList<>(List.of(new BytesLoader(files)));
        Cases.once("classes in a loader", 2000 * scale, count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += ClassMaker.run(loaders.get(0), "C" + i, i);
            }
            return sum;
        });
        Cases.once("loaders", 1000 * scale, count -> {
            long sum = 0;
            for (int i = 1; i <= count; i++) {
                loaders.add(new BytesLoader(files));
                sum += ClassMaker.run(loaders.get(i), "C0", i);
            }
            return sum;
        });
        Cases.once("unloading", 0, unused -> {
            loaders.clear();
            System.gc();
            return loaders.size();
        });
        Cases.once("members of a class", 0, argument -> ClassMaker.run(new BytesLoader(files), "Wide", argument));
    }
}
