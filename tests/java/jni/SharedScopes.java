// jdk: -17
// options: --add-modules jdk.incubator.foreign
// javac: --add-modules jdk.incubator.foreign
// stress: off
import jdk.incubator.foreign.MemoryAccess;
import jdk.incubator.foreign.MemorySegment;
import jdk.incubator.foreign.ResourceScope;

/** Closing a shared scope never frees memory under a reader, and is not hindered by readers of other scopes. */
public class SharedScopes {
    /** So large that free() unmaps it, and a late access crashes. */
    static final long SIZE = 40 << 20;

    static Thread readUntilClosed(MemorySegment segment) {
        Thread reader = new Thread(() -> {
            try {
                while (true) {
                    MemoryAccess.getLongAtOffset(segment, SIZE / 2);
                }
            } catch (IllegalStateException closed) {
                // This is how it ends.
            }
        });
        reader.start();
        return reader;
    }

    static void closeWhenIdle(ResourceScope scope) {
        while (scope.isAlive()) {
            try {
                scope.close();
            } catch (IllegalStateException busy) {
                Thread.onSpinWait();
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        for (int round = 0; round < 10; round++) {
            ResourceScope scope = ResourceScope.newSharedScope();
            Thread reader = readUntilClosed(MemorySegment.allocateNative(SIZE, scope));
            for (int other = 0; other < 10; other++) {
                Thread.sleep(1);
                ResourceScope.newSharedScope().close();
            }
            closeWhenIdle(scope);
            reader.join();
            System.out.println("closed " + round);
        }
    }
}
