// javac: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// options: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// stress: 997
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import jdk.internal.org.objectweb.asm.Type;

/** JVMS 5.4.3 and 5.4.4: the errors of resolution and access control, word for word. */
public class Resolution {
    static final String STRING = "Ljava/lang/String;";

    static SketchLoader library() {
        return new SketchLoader(
                Sketch.ofClass("p/Base", Sketch.OBJECT, "p/Face")
                        .method(ACC_PUBLIC, "open").method(ACC_PUBLIC | ACC_STATIC, "shared").method(0, "local")
                        .method(ACC_PRIVATE, "secret").method(ACC_PROTECTED, "guarded")
                        .method(ACC_PROTECTED | ACC_STATIC, "sharedGuarded")
                        .field(ACC_PUBLIC, "open").field(ACC_PUBLIC | ACC_STATIC, "shared").field(ACC_STATIC, "local")
                        .field(ACC_PRIVATE | ACC_STATIC, "secret").field(ACC_PROTECTED | ACC_STATIC, "guarded")
                        .field(ACC_PUBLIC | ACC_STATIC | ACC_FINAL, "constant").field(ACC_PUBLIC | ACC_STATIC, "both"),
                Sketch.ofInterface("p/Face").method(ACC_PUBLIC, "inherited").method(ACC_PUBLIC | ACC_STATIC, "utility")
                        .method(ACC_PRIVATE, "helper").method(ACC_PUBLIC | ACC_ABSTRACT, "missing"),
                Sketch.ofInterface("p/Bare").method(ACC_PUBLIC | ACC_ABSTRACT, "missing"),
                Sketch.ofClass("p/Partial", Sketch.OBJECT, "p/Bare").method(ACC_PUBLIC | ACC_ABSTRACT, "own"),
                Sketch.ofInterface("p/Constants").field(ACC_PUBLIC | ACC_STATIC | ACC_FINAL, "both"),
                Sketch.ofClass("p/Sibling", "p/Base", "p/Constants"), new Sketch(0, "p/Hidden", Sketch.OBJECT));
    }

    static void run(String label, String superclass, Consumer<MethodVisitor> body) {
        SketchLoader loader = library();
        loader.add(Sketch.ofClass("User", superclass).field(ACC_STATIC | ACC_FINAL, "own").runs(body));
        Outcome.show(label, () -> loader.run("User"));
    }

    static void call(String receiver, int opcode, String owner, String name, boolean isInterface) {
        run(opcode + " " + owner + "." + name + " on " + receiver, "p/Base", code -> {
            if (receiver != null) {
                Sketch.construct(code, receiver);
            }
            code.visitMethodInsn(opcode, owner, name, Sketch.TEXT, isInterface);
        });
    }

    static void methods() {
        call("p/Base", INVOKEVIRTUAL, "p/Base", "absent", false);
        call("p/Base", INVOKEVIRTUAL, "p/Base", "shared", false);
        call("p/Base", INVOKEVIRTUAL, "p/Base", "local", false);
        call("p/Base", INVOKEVIRTUAL, "p/Base", "secret", false);
        call("p/Base", INVOKEVIRTUAL, "p/Base", "inherited", false);
        call("p/Base", INVOKEVIRTUAL, "p/Base", "missing", false);
        call("User", INVOKEVIRTUAL, "p/Base", "missing", false);
        call("User", INVOKESPECIAL, "p/Base", "missing", false);
        call("p/Partial", INVOKEVIRTUAL, "p/Partial", "missing", false);
        call("p/Base", INVOKEVIRTUAL, "p/Face", "inherited", false);
        call("User", INVOKEVIRTUAL, "p/Base", "guarded", false);
        call("p/Sibling", INVOKEVIRTUAL, "p/Sibling", "guarded", false);
        call("p/Base", INVOKEINTERFACE, "p/Base", "open", true);
        call("p/Base", INVOKEINTERFACE, "p/Face", "utility", true);
        call("p/Base", INVOKEINTERFACE, "p/Face", "helper", true);
        if (Runtime.version().feature() == 17) { // Later HotSpots word it otherwise.
            call("p/Base", INVOKEINTERFACE, "p/Face", "missing", true);
        }
        call("java/lang/Object", INVOKEINTERFACE, "p/Face", "inherited", true);
        call("java/lang/StringBuilder", INVOKEINTERFACE, "java/lang/Appendable", "toString", true);
        call("User", INVOKESPECIAL, "p/Base", "shared", false);
        call("User", INVOKESPECIAL, "p/Base", "inherited", false);
        run("abstract super call", "p/Partial", code -> {
            Sketch.construct(code, "User");
            code.visitMethodInsn(INVOKESPECIAL, "p/Partial", "own", Sketch.TEXT, false);
        });
        call(null, INVOKESTATIC, "p/Base", "open", false);
        call(null, INVOKESTATIC, "p/Base", "utility", false);
        call(null, INVOKESTATIC, "p/Base", "shared", true);
        call(null, INVOKESTATIC, "p/Face", "utility", false);
        call(null, INVOKESTATIC, "p/Face", "utility", true);
        call(null, INVOKESTATIC, "p/Sibling", "sharedGuarded", false);
        run("protected from outside", Sketch.OBJECT,
                code -> code.visitMethodInsn(INVOKESTATIC, "p/Base", "sharedGuarded", Sketch.TEXT, false));
        run("inherited constructor", "java/lang/Exception", code -> {
            code.visitTypeInsn(NEW, "User");
            code.visitInsn(DUP);
            code.visitLdcInsn("text");
            code.visitMethodInsn(INVOKESPECIAL, "User", "<init>", "(Ljava/lang/String;)V", false);
        });
        run("clone through an interface", Sketch.OBJECT, code -> {
            Sketch.construct(code, "p/Base");
            code.visitMethodInsn(INVOKEINTERFACE, "p/Face", "clone", "()Ljava/lang/Object;", true);
        });
    }

    static void fields() {
        for (String name : new String[] {"absent", "open", "shared", "local", "secret", "guarded", "both"}) {
            run("getstatic " + name, Sketch.OBJECT, code -> code.visitFieldInsn(GETSTATIC, "p/Sibling", name, STRING));
        }
        run("getfield shared", Sketch.OBJECT, code -> {
            Sketch.construct(code, "p/Base");
            code.visitFieldInsn(GETFIELD, "p/Base", "shared", STRING);
        });
        for (String name : new String[] {"constant", "own"}) {
            run("putstatic " + name, "p/Base", code -> {
                code.visitFieldInsn(GETSTATIC, "User", name, STRING);
                code.visitInsn(DUP);
                code.visitFieldInsn(PUTSTATIC, "User", name, STRING);
            });
        }
    }

    static void classes() {
        for (String name : new String[] {"p/Hidden", "[[Lp/Hidden;", "java/lang/Shutdown", "jdk/internal/misc/VM"}) {
            run(name, Sketch.OBJECT, code -> code.visitLdcInsn(Type.getObjectType(name)));
        }
        SketchLoader loader = new SketchLoader(Sketch.ofClass("User").runs(code -> code.visitLdcInsn(Type.getObjectType("Late"))));
        Outcome.show("before it exists", () -> loader.run("User"));
        loader.add(Sketch.ofClass("Late"));
        Outcome.show("now it exists", () -> Class.forName("Late", true, loader));
        Outcome.show("the failure stands", () -> loader.run("User"));

        SketchLoader flaky = new SketchLoader(Sketch.ofClass("User").runs(code -> code.visitLdcInsn(Type.getObjectType("Resolution")))) {
            int refusals = 1;

            @Override
            public Class<?> loadClass(String name) throws ClassNotFoundException {
                if (name.equals("Resolution") && refusals-- > 0) {
                    throw new IllegalStateException("not now");
                }
                return super.loadClass(name);
            }
        };
        Outcome.show("no linkage error", () -> flaky.run("User"));
        Outcome.show("so it is tried again", () -> flaky.run("User"));
    }

    static void nest(String label, String claimedHost, String listedMember) {
        Sketch host = Sketch.ofClass("Host").method(ACC_PRIVATE | ACC_STATIC, "secret").with(w -> w.visitNestMember(listedMember));
        Sketch member = Sketch.ofClass("Member").with(w -> w.visitNestHost(claimedHost))
                .runs(code -> code.visitMethodInsn(INVOKESTATIC, "Host", "secret", Sketch.TEXT, false));
        SketchLoader loader = new SketchLoader(host, member);
        Outcome.show(label, () -> loader.run("Member"));
        Outcome.show(label + ", host", () -> loader.loadClass("Member").getNestHost());
    }

    public static void main(String[] arguments) {
        methods();
        fields();
        classes();
        Outcome.show("hides a final static method", () -> new SketchLoader(Sketch.ofClass("A").method(ACC_STATIC | ACC_FINAL, "m"),
                Sketch.ofClass("B", "A").method(ACC_PUBLIC, "m")).loadClass("B"));
        nest("nestmate", "Host", "Member");
        nest("not listed", "Host", "Other");
        nest("missing host", "Missing", "Member");
        nest("host elsewhere", "java/lang/String", "Member");
    }
}
