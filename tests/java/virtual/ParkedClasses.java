// jdk: 21-
// stress: 500

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.WeakReference;
import java.util.concurrent.CountDownLatch;

/** A parked frame is all that keeps its class from being unloaded. */
public class ParkedClasses {
    static class Guest {
        static void start(CountDownLatch release) throws InterruptedException {
            release.await();
            System.out.println("resumed");
        }
    }

    static WeakReference<Class<?>> guest;

    static MethodHandle define() throws Exception {
        byte[] bytes = ParkedClasses.class.getResourceAsStream("ParkedClasses$Guest.class").readAllBytes();
        MethodHandles.Lookup lookup = MethodHandles.lookup().defineHiddenClass(bytes, true);
        guest = new WeakReference<>(lookup.lookupClass());
        return lookup.findStatic(lookup.lookupClass(), "start", MethodType.methodType(void.class, CountDownLatch.class));
    }

    static void showUnloaded() {
        System.gc();
        System.out.println("unloaded " + guest.refersTo(null));
    }

    public static void main(String[] args) throws Exception {
        CountDownLatch release = new CountDownLatch(1);
        Thread thread = Carriers.start(() -> {
            define().invokeExact(release);
        });
        Carriers.await(thread, Thread.State.WAITING);
        showUnloaded();
        release.countDown();
        thread.join();
        showUnloaded();
    }
}
