// javac: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// options: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// stress: off
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** JVMS 5.4.6: which method each kind of call runs, in seeded random hierarchies that no compiler would accept. */
public class Selection {
    static final int INTERFACES = 4;
    static final int CLASSES = 4;
    static final int[] IN_INTERFACES = {ACC_PUBLIC, ACC_PUBLIC, ACC_PUBLIC | ACC_ABSTRACT, ACC_PRIVATE, ACC_PUBLIC | ACC_STATIC};
    static final int[] IN_CLASSES = {ACC_PUBLIC, ACC_PUBLIC, ACC_PUBLIC | ACC_ABSTRACT, ACC_PROTECTED, 0, 0};

    static String[] someInterfaces(Random random, int limit) {
        return random.ints(limit == 0 ? 0 : random.nextInt(3), 0, Math.max(limit, 1)).distinct()
                .mapToObj(index -> "p/I" + index).toArray(String[]::new);
    }

    /** The call is made from the package of the class that it names. */
    static String call(SketchLoader loader, int opcode, String owner, String receiver) {
        String name = owner + "Call" + opcode + receiver.replace('/', '_');
        loader.add(Sketch.ofClass(name).runs(code -> {
            Sketch.construct(code, receiver);
            code.visitMethodInsn(opcode, owner, "m", Sketch.TEXT, opcode == INVOKEINTERFACE);
        }));
        return run(loader, name);
    }

    static String superCall(SketchLoader loader, String owner, String superclass) {
        boolean isInterface = owner.contains("I");
        String name = "p/Super" + (owner + superclass).replace('/', '_');
        loader.add(Sketch.ofClass(name, superclass, isInterface ? new String[] {owner} : new String[0]).runs(code -> {
            Sketch.construct(code, name);
            code.visitMethodInsn(INVOKESPECIAL, owner, "m", Sketch.TEXT, isInterface);
        }));
        return run(loader, name);
    }

    static String run(SketchLoader loader, String name) {
        try {
            return (String) loader.run(name.replace('/', '.'));
        } catch (Throwable thrown) {
            return thrown.getClass().getSimpleName().replaceAll("[a-z]", "");
        }
    }

    static void tryHierarchy(int seed) {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        SketchLoader loader = new SketchLoader();
        for (int index = 0; index < INTERFACES; index++) {
            Sketch sketch = Sketch.ofInterface("p/I" + index, someInterfaces(random, index));
            loader.add(random.nextInt(3) == 0 ? sketch : sketch.method(IN_INTERFACES[random.nextInt(IN_INTERFACES.length)], "m"));
        }
        List<String> classes = new ArrayList<>();
        for (int index = 0; index < CLASSES; index++) {
            String name = (random.nextBoolean() ? "p/C" : "q/C") + index;
            Sketch sketch = Sketch.ofClass(name, index == 0 ? Sketch.OBJECT : classes.get(index - 1), someInterfaces(random, INTERFACES));
            loader.add(random.nextInt(5) < 3 ? sketch : sketch.method(IN_CLASSES[random.nextInt(IN_CLASSES.length)], "m"));
            classes.add(name);
        }
        for (String receiver : classes) {
            List<String> results = new ArrayList<>();
            for (String owner : classes.subList(0, classes.indexOf(receiver) + 1)) {
                results.add("virtual " + call(loader, INVOKEVIRTUAL, owner, receiver));
                results.add("super " + superCall(loader, owner, receiver));
            }
            for (int index = 0; index < INTERFACES; index++) {
                // Older HotSpots report conflicting default methods here with a subclass of the specified error.
                String outcome = call(loader, INVOKEINTERFACE, "p/I" + index, receiver);
                results.add("interface " + (Runtime.version().feature() < 25 ? outcome.replace("AME", "ICCE") : outcome));
            }
            results.add("default " + superCall(loader, "p/I" + classes.indexOf(receiver), Sketch.OBJECT));
            System.out.println(seed + " " + receiver + " " + results);
        }
    }

    public static void main(String[] arguments) {
        SketchLoader loader = new SketchLoader(Sketch.ofInterface("I").method(ACC_PUBLIC, "m"),
                Sketch.ofInterface("J").method(ACC_PUBLIC, "m"), Sketch.ofClass("Both", Sketch.OBJECT, "I", "J"),
                Sketch.ofClass("Shy", Sketch.OBJECT, "I").method(ACC_PROTECTED, "m"),
                Sketch.ofClass("Blank", Sketch.OBJECT, "I").method(ACC_PUBLIC | ACC_ABSTRACT, "m"));
        for (String receiver : List.of("Both", "Shy", "Blank")) {
            int opcode = receiver.equals("Both") ? INVOKEVIRTUAL : INVOKEINTERFACE;
            loader.add(Sketch.ofClass("Call" + receiver).runs(code -> {
                Sketch.construct(code, receiver);
                code.visitMethodInsn(opcode, opcode == INVOKEVIRTUAL ? receiver : "I", "m", Sketch.TEXT, opcode != INVOKEVIRTUAL);
            }));
            Outcome.show(receiver, () -> loader.run("Call" + receiver));
        }
        for (int seed = 0; seed < 40; seed++) {
            tryHierarchy(seed);
        }
    }
}
