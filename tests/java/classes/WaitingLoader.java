// jdk: -17
// javac: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// options: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// stress: 500
import java.util.concurrent.CountDownLatch;

/**
 * A loader that gives up its monitor in the middle of a load is woken by the next thread that wants the class. Newer
 * releases of HotSpot no longer do that, and hang here.
 */
public class WaitingLoader extends SketchLoader {
    final CountDownLatch isLoading = new CountDownLatch(1);
    int requests;

    WaitingLoader() {
        super(Sketch.ofClass("Wanted"));
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (name.equals("Wanted") && ++requests == 1) {
            isLoading.countDown();
            Outcome.run("wait", this::wait);
        }
        return super.loadClass(name, resolve);
    }

    public static void main(String[] args) throws Exception {
        WaitingLoader loader = new WaitingLoader();
        Thread first = new Thread(() -> Outcome.of(() -> Class.forName("Wanted", false, loader), true));
        first.start();
        loader.isLoading.await();
        Thread.currentThread().interrupt();
        Outcome.show("second", () -> Class.forName("Wanted", false, loader));
        System.out.println("still interrupted: " + Thread.interrupted());
        first.join();
        System.out.println(loader.requests + " request");
    }
}
