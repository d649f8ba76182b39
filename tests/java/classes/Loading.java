// javac: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// options: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// stress: 997
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import jdk.internal.org.objectweb.asm.Type;

/** JVMS 5.3: what the VM asks of loaders, and what it refuses from them. */
public class Loading {
    /** Later HotSpots refuse some supertypes in other words. */
    static void showRefusal(String label, Outcome.Action action) {
        System.out.println(label + ": " + Outcome.of(action, Runtime.version().feature() == 17));
    }

    static void load(String label, String name, Sketch... sketches) {
        showRefusal(label, () -> Class.forName(name, false, new SketchLoader(sketches)));
    }

    static Sketch user(String target) {
        return Sketch.ofClass("User").runs(code -> code.visitLdcInsn(Type.getObjectType(target)));
    }

    static void supertypes() {
        load("own superclass", "A", Sketch.ofClass("A", "A"));
        load("class cycle", "A", Sketch.ofClass("A", "B"), Sketch.ofClass("B", "C"), Sketch.ofClass("C", "A"));
        load("interface cycle", "A", Sketch.ofClass("A", Sketch.OBJECT, "p/I"), Sketch.ofInterface("p/I", "p/J"),
                Sketch.ofInterface("p/J", "p/I"));
        load("missing superclass", "A", Sketch.ofClass("A", "p/Missing"));
        load("hidden superclass", "A", Sketch.ofClass("A", "p/B"), new Sketch(0, "p/B", Sketch.OBJECT));
        load("hidden abstract superclass", "A", Sketch.ofClass("A", "java/lang/AbstractStringBuilder"));
        load("hidden interface", "A", Sketch.ofClass("A", Sketch.OBJECT, "p/I"),
                new Sketch(ACC_INTERFACE | ACC_ABSTRACT, "p/I", Sketch.OBJECT));
        load("unexported superclass", "A", Sketch.ofClass("A", "jdk/internal/misc/VM"));
        load("unexported interface", "A", Sketch.ofClass("A", Sketch.OBJECT, "sun/nio/ch/Interruptible"));
        load("magic superclass", "A", Sketch.ofClass("A", "jdk/internal/reflect/MethodAccessorImpl"));
    }

    /** The method's name ends in "Experimental" in the ASM of JDK 17. */
    static void permit(Object writer, String subclass) {
        String suffix = Runtime.version().feature() == 17 ? "Experimental" : "";
        try {
            writer.getClass().getMethod("visitPermittedSubclass" + suffix, String.class).invoke(writer, subclass);
        } catch (ReflectiveOperationException failure) {
            throw new AssertionError(failure);
        }
    }

    static void sealing() {
        Sketch sealed = Sketch.ofClass("p/S")
                .with(w -> List.of("p/In", "q/Public", "q/Private").forEach(name -> permit(w, name)));
        load("permitted", "p.In", sealed, Sketch.ofClass("p/In", "p/S"));
        load("not permitted", "p.Out", sealed, Sketch.ofClass("p/Out", "p/S"));
        load("permitted elsewhere", "q.Public", sealed, Sketch.ofClass("q/Public", "p/S"));
        load("permitted but unseen", "q.Private", sealed, new Sketch(0, "q/Private", "p/S"));
        showRefusal("other module", () -> new SketchLoader("child", new SketchLoader(sealed), Sketch.ofClass("p/In", "p/S"))
                .loadClass("p.In"));
        load("implements sealed", "A", Sketch.ofClass("A", Sketch.OBJECT, "java/lang/constant/ConstantDesc"));
        load("extends sealed", "I", Sketch.ofInterface("I", "java/lang/constant/ConstantDesc"));
    }

    static void definitions() {
        SketchLoader loader = new SketchLoader();
        Outcome.show("first", () -> loader.define("p.A", Sketch.ofClass("p/A")));
        Outcome.show("duplicate", () -> loader.define("p.A", Sketch.ofClass("p/A")));
        Outcome.show("duplicate interface", () -> loader.define(null, Sketch.ofInterface("p/A")));
        Outcome.show("initiated", () -> Class.forName("Loading", false, loader) == loader.loaded("Loading"));
        Outcome.show("define what was initiated", () -> loader.define("Loading", Sketch.ofClass("Loading")));
        Outcome.show("delegation alone records nothing", () -> loader.loadClass("Outcome") + " " + loader.loaded("Outcome"));
        Outcome.show("wrong name", () -> loader.define("p.B", Sketch.ofClass("p/C")));
        Outcome.show("prohibited", () -> loader.define(null, Sketch.ofClass("java/evil/A")));
        Outcome.show("not prohibited", () -> loader.define(null, Sketch.ofClass("javanese/A")));
    }

    static void names() {
        for (String name : List.of("[I", "[[Ljava.lang.String;", "[V", "[", "[L;", "[Lp.Missing;", "I", "int", "",
                "java/lang/String", "Ljava.lang.String;", "[".repeat(256) + "I")) {
            String label = name.length() > 40 ? "256 dimensions" : name;
            Outcome.show(label, () -> Class.forName(name));
            Outcome.show(label + " from boot", () -> Class.forName(name, false, null));
        }
        Outcome.show("missing array", () -> new SketchLoader(user("[[Lp/Missing;")).run("User"));
    }

    static void misbehaviour() {
        for (Class<?> answer : new Class<?>[] {null, String.class, int.class}) {
            SketchLoader loader = new SketchLoader(user("int")) {
                @Override
                public Class<?> loadClass(String name) throws ClassNotFoundException {
                    return name.equals("int") ? answer : super.loadClass(name);
                }
            };
            Outcome.show("answers " + answer, () -> loader.run("User"));
            Outcome.show("answers forName " + answer, () -> Class.forName("int", false, loader));
        }
        Outcome.show("asks itself", () -> Class.forName("A", false, new SketchLoader() {
            @Override
            public Class<?> loadClass(String name) throws ClassNotFoundException {
                return Class.forName(name, false, this);
            }
        }));
    }

    static class Parallel extends ClassLoader {
        static {
            registerAsParallelCapable();
        }

        final CyclicBarrier bothLoading = new CyclicBarrier(2);
        final ThreadLocal<Boolean> hasWaited = ThreadLocal.withInitial(() -> false);

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.equals("Locked")) {
                throw new ClassNotFoundException("holds the lock: " + Thread.holdsLock(this));
            }
            try {
                if (!hasWaited.get()) {
                    hasWaited.set(true);
                    bothLoading.await();
                }
            } catch (Exception e) {
                throw new AssertionError(e);
            }
            byte[] bytes = Sketch.ofClass(name, name.equals("A") ? "B" : "A").bytes();
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    static void locking() throws InterruptedException {
        Outcome.show("parallel loader", () -> Class.forName("Locked", false, new Parallel()));
        Outcome.show("plain loader", () -> Class.forName("Locked", false, new ClassLoader() {
            @Override
            public Class<?> loadClass(String name) throws ClassNotFoundException {
                throw new ClassNotFoundException("holds the lock: " + Thread.holdsLock(this));
            }
        }));

        // Each thread holds the lock on one name of a cycle.
        Parallel loader = new Parallel();
        List<Thread> threads = new ArrayList<>();
        for (String name : List.of("A", "B")) {
            threads.add(new Thread(() -> {
                try {
                    System.out.println(Class.forName(name, false, loader));
                } catch (ClassNotFoundException | LinkageError e) {
                    System.out.println("cycle across threads: " + e.getClass());
                }
            }));
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
    }

    public static void main(String[] arguments) throws Exception {
        supertypes();
        sealing();
        definitions();
        names();
        misbehaviour();
        locking();
    }
}
