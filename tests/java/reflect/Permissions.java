// jdk: -21
// stress: 350
// options: -Djava.security.manager=allow

import java.security.*;
import java.util.*;

/** The security manager's view of the stack: domains, doPrivileged, inherited contexts and the class context. */
@SuppressWarnings("removal")
public class Permissions {
    static final Permission SECRET = new RuntimePermission("secret");

    /** Is defined again in a domain with no permissions. */
    public static class Relay implements java.util.function.Function<PrivilegedAction<?>, Object> {
        @Override
        public Object apply(PrivilegedAction<?> action) {
            return action.run();
        }
    }

    static class Sandbox extends ClassLoader {
        final ProtectionDomain domain = new ProtectionDomain(null, null);

        Class<?> define(byte[] bytes) {
            Class<?> type = defineClass(null, bytes, 0, bytes.length, domain);
            setSigners(type, new Object[] {"signer"});
            return type;
        }
    }

    static class Manager extends SecurityManager {
        Object context() {
            return getClassContext();
        }
    }

    static Object check() {
        try {
            AccessController.checkPermission(SECRET);
            return "granted";
        } catch (AccessControlException e) {
            return "denied";
        }
    }

    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws Exception {
        Sandbox sandbox = new Sandbox();
        Class<?> type = sandbox.define(Permissions.class.getResourceAsStream("Permissions$Relay.class").readAllBytes());
        var untrusted = (java.util.function.Function<PrivilegedAction<?>, Object>) type.getConstructor().newInstance();
        System.out.println(Arrays.toString(type.getSigners()) + (type.getProtectionDomain() == sandbox.domain));
        Policy.setPolicy(new Policy() {
            @Override
            public boolean implies(ProtectionDomain domain, Permission permission) {
                return domain != sandbox.domain;
            }
        });
        Manager manager = new Manager();
        System.setSecurityManager(manager);

        PrivilegedAction<Object> check = Permissions::check;
        AccessControlContext limited = (AccessControlContext) untrusted.apply(AccessController::getContext);
        Set<Object> outcomes = new LinkedHashSet<>();
        for (int round = 0; round < 500; round++) {
            outcomes.add(List.of(check(), untrusted.apply(check), untrusted.apply(() -> AccessController.doPrivileged(check)),
                    AccessController.doPrivileged(check, limited),
                    AccessController.doPrivileged((PrivilegedAction<Object>) () -> untrusted.apply(check)),
                    untrusted.apply(() -> AccessController.doPrivileged(check, null, SECRET)),
                    untrusted.apply(() -> AccessController.doPrivileged(check, null, new RuntimePermission("other")))));
        }
        System.out.println(outcomes);

        Thread heir = (Thread) untrusted.apply(() -> new Thread(() -> System.out.println("inherited: " + check())));
        heir.start();
        heir.join();
        System.out.println(Outcome.text(Manager.class.getDeclaredMethod("context").invoke(manager)));
    }
}
