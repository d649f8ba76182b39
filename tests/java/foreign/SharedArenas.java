// jdk: 21-
// preview: 21
// stress: off
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Closing a shared arena never unmaps memory under a thread, nor waits for those that only keep trying. */
public class SharedArenas {
    static final int SIZE = 1 << 16;
    static final MemorySegment ZEROS = MemorySegment.ofArray(new byte[SIZE]);

    /** Some of these have no safepoint between the check and the access, and some have. */
    static final List<Consumer<MemorySegment>> USES = List.of(
            segment -> segment.setAtIndex(JAVA_LONG, 1, segment.get(JAVA_LONG, 16)),
            segment -> segment.fill((byte) 0),
            segment -> segment.mismatch(ZEROS),
            segment -> segment.asByteBuffer().asIntBuffer().put(3, 0),
            segment -> MemorySegment.copy(segment, JAVA_INT, 0, new int[64], 0, 64),
            MemorySegment::load);

    static Thread keepUsing(Thread.Builder builder, MemorySegment segment, Consumer<MemorySegment> use,
            CountDownLatch started, AtomicBoolean isOver) {
        return builder.start(() -> {
            for (int count = 0; !isOver.get(); count++) {
                try {
                    use.accept(segment);
                } catch (IllegalStateException closed) {
                    // It tries again.
                }
                if (count % 64 == 63) {
                    started.countDown();
                    Thread.yield();
                }
            }
        });
    }

    /** HotSpot 21 refuses to close while an access is in progress. */
    static void close(Arena arena) {
        while (arena.scope().isAlive()) {
            try {
                arena.close();
            } catch (IllegalStateException busy) {
                if (Runtime.version().feature() != 21) {
                    throw busy;
                }
            }
        }
    }

    public static void main(String[] args) throws Exception {
        try (FileChannel file = FileChannel.open(Path.of("mapped"), StandardOpenOption.CREATE, StandardOpenOption.READ,
                StandardOpenOption.WRITE)) {
            file.write(ByteBuffer.allocate(SIZE));
            for (Consumer<MemorySegment> use : USES) {
                for (int round = 0; round < 8; round++) {
                    Arena arena = Arena.ofShared();
                    MemorySegment segment = file.map(FileChannel.MapMode.READ_WRITE, 0, SIZE, arena);
                    CountDownLatch started = new CountDownLatch(4);
                    AtomicBoolean isOver = new AtomicBoolean();
                    List<Thread> users = new ArrayList<>();
                    for (int user = 0; user < 3; user++) {
                        Thread.Builder builder = round % 2 == 0 ? Thread.ofPlatform() : Thread.ofVirtual();
                        users.add(keepUsing(builder, segment, use, started, isOver));
                    }
                    started.await();
                    close(arena);
                    isOver.set(true);
                    for (Thread user : users) {
                        user.join();
                    }
                }
                System.out.println("closed under use " + USES.indexOf(use));
            }
        }
    }
}
