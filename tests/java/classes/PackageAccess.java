// jdk: -21
// javac: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// options: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED -Djava.security.manager=allow
// stress: 997
import java.security.Permission;
import jdk.internal.org.objectweb.asm.Type;

/** Under a security manager, the VM asks the loader whether a class may name a restricted package. */
public class PackageAccess {
    @SuppressWarnings("removal")
    public static void main(String[] arguments) {
        SketchLoader parent = new SketchLoader(Sketch.ofClass("restricted/Secret"), Sketch.ofClass("free/Known"),
                Sketch.ofClass("Neighbour", "restricted/Secret"));
        SketchLoader loader = new SketchLoader("child", parent,
                Sketch.ofClass("Heir", "restricted/Secret"),
                Sketch.ofClass("Spy").runs(code -> code.visitLdcInsn(Type.getType("[Lrestricted/Secret;"))),
                Sketch.ofClass("Guest").runs(code -> code.visitLdcInsn(Type.getType("Lfree/Known;"))));
        System.setSecurityManager(new SecurityManager() {
            @Override
            public void checkPermission(Permission permission) {}

            @Override
            public void checkPackageAccess(String name) {
                if (name.equals("restricted")) {
                    throw new SecurityException("no access to ".concat(name));
                }
            }
        });
        Outcome.show("same domain", () -> parent.loadClass("Neighbour"));
        Outcome.show("free", () -> loader.run("Guest"));
        Outcome.show("restricted", () -> loader.run("Spy"));
        Outcome.show("restricted again", () -> loader.run("Spy"));
        Outcome.show("superclass", () -> loader.loadClass("Heir"));
        Outcome.show("forName", () -> Class.forName("restricted.Secret", false, loader));
    }
}
