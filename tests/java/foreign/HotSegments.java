// jdk: 22-
// landfall-options: -Xbatch -XX:RetranslateThreshold=20 -XX:CompileThreshold=50
// landfall-options: -XX:Tier4InvocationThreshold=200 -XX:Tier4BackEdgeThreshold=1000 -XX:VerifyIterativeGVN=1110
// stress: off
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.ToLongFunction;

/** Loops over segments with constant layouts, optimized for one kind of segment and then given every other. */
public class HotSegments {
    static final int SIZE = 256;
    static final int ROUNDS = 300;
    static final OfShort BIG_SHORT = JAVA_SHORT.withOrder(ByteOrder.BIG_ENDIAN);
    static final OfInt LITTLE_INT = JAVA_INT.withOrder(ByteOrder.LITTLE_ENDIAN);
    static final OfLong ANY_LONG = JAVA_LONG_UNALIGNED.withOrder(ByteOrder.BIG_ENDIAN);
    static final VarHandle ELEMENT = LITTLE_INT.arrayElementVarHandle();
    static final VarHandle FIELD = MemoryLayout.structLayout(LITTLE_INT, LITTLE_INT.withName("y"))
            .varHandle(MemoryLayout.PathElement.groupElement("y"));

    static long accessors(MemorySegment segment) {
        long sum = 0;
        for (int index = 0; index < SIZE / 16; index++) {
            sum = 31 * sum + segment.get(JAVA_BYTE, index) + segment.getAtIndex(BIG_SHORT, index);
            segment.setAtIndex(LITTLE_INT, 4L * index + 3, (int) sum + index);
            segment.set(ANY_LONG, 16L * index + 1, segment.get(ANY_LONG, 16L * index + 7) ^ sum);
        }
        return sum;
    }

    static long handles(MemorySegment segment) {
        long sum = 0;
        for (int index = 0; index < SIZE / 8; index++) {
            sum = 31 * sum + (int) ELEMENT.get(segment, 0L, 2L * index + 1);
            FIELD.setVolatile(segment, 8L * index, (int) sum + index);
            sum += (int) ELEMENT.getAndAdd(segment, 0L, (long) index, 3);
        }
        return sum;
    }

    static long pointers(MemorySegment segment) {
        long sum = 0;
        for (int index = 0; index < SIZE / 8; index++) {
            segment.set(ADDRESS, 8L * index, MemorySegment.ofAddress(index));
            sum += segment.get(ADDRESS, 8L * (index / 2)).address();
        }
        return sum;
    }

    static void run(String label, ToLongFunction<MemorySegment> loop, MemorySegment... segments) {
        Outcome.showType(label, () -> {
            long sum = 0;
            for (int round = 0; round < ROUNDS; round++) {
                sum += loop.applyAsLong(segments[round % segments.length]);
            }
            return sum;
        });
    }

    static void runOnAll(ToLongFunction<MemorySegment> loop) {
        Arena arena = Arena.ofConfined();
        MemorySegment outside = arena.allocate(SIZE + 8, 8);
        MemorySegment longs = MemorySegment.ofArray(new long[SIZE / 8]);
        run("native", loop, outside);
        run("short", loop, outside.asSlice(0, SIZE - 7));
        run("misaligned", loop, outside.asSlice(1));
        run("read-only", loop, outside.asReadOnly());
        CompletableFuture.runAsync(() -> run("another thread's", loop, outside)).join();
        run("native and heap", loop, outside, longs);
        run("three kinds", loop, outside, longs, Arena.ofAuto().allocate(SIZE, 8));
        run("bytes", loop, MemorySegment.ofArray(new byte[SIZE]));
        run("null", loop, (MemorySegment) null);
        arena.close();
        run("closed", loop, outside);
    }

    /** Only the closing of the arena ends the loop, and the memory is unmapped then. */
    static void spin(MemorySegment segment, CountDownLatch isHot) {
        for (long count = 0; ; count++) {
            segment.set(JAVA_INT, 0, segment.get(JAVA_INT, 0) + 1);
            if (count % 4096 == 0) {
                isHot.countDown();
            }
        }
    }

    static void closeUnderLoop(FileChannel file) throws Exception {
        CompletableFuture<Void> user;
        try (Arena arena = Arena.ofShared()) {
            MemorySegment segment = file.map(FileChannel.MapMode.READ_WRITE, 0, SIZE, arena);
            CountDownLatch isHot = new CountDownLatch(20);
            user = CompletableFuture.runAsync(() -> spin(segment, isHot));
            isHot.await();
        }
        Outcome.showType("closed under a loop", user::join);
    }

    public static void main(String[] args) throws Exception {
        List.<ToLongFunction<MemorySegment>>of(HotSegments::accessors, HotSegments::handles, HotSegments::pointers)
                .forEach(HotSegments::runOnAll);
        try (FileChannel file = FileChannel.open(Path.of("mapped"), StandardOpenOption.CREATE, StandardOpenOption.READ,
                StandardOpenOption.WRITE)) {
            for (int round = 0; round < 4; round++) {
                closeUnderLoop(file);
            }
        }
    }
}
