import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;

// options: --enable-native-access=ALL-UNNAMED

/** Calls to and from the C library, and access to memory segments. */
public class Foreign {
    static final Linker LINKER = Linker.nativeLinker();
    static final MemoryLayout SIZE = LINKER.canonicalLayouts().get("size_t");
    static final MemoryLayout PAIR = MemoryLayout.structLayout(JAVA_INT.withName("x"), JAVA_INT.withName("y"));
    static final VarHandle Y = PAIR.varHandle(MemoryLayout.PathElement.groupElement("y"));
    static final FunctionDescriptor INT_TO_INT = FunctionDescriptor.of(JAVA_INT, JAVA_INT);
    static final FunctionDescriptor COMPARISON =
            FunctionDescriptor.of(JAVA_INT, ADDRESS.withTargetLayout(JAVA_INT), ADDRESS.withTargetLayout(JAVA_INT));

    static final MethodHandle ABS = link("abs", INT_TO_INT);
    static final MethodHandle CRITICAL_ABS = link("abs", INT_TO_INT, Linker.Option.critical(false));
    static final MethodHandle ERRNO_ABS = link("abs", INT_TO_INT, Linker.Option.captureCallState("errno"));
    static final MethodHandle STRCMP = link("strcmp", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS));
    static final MethodHandle STRCHR = link("strchr", FunctionDescriptor.of(ADDRESS, ADDRESS, JAVA_INT));
    static final MethodHandle FMA =
            link("fma", FunctionDescriptor.of(JAVA_DOUBLE, JAVA_DOUBLE, JAVA_DOUBLE, JAVA_DOUBLE));
    static final MethodHandle DIV = link("div", FunctionDescriptor.of(PAIR, JAVA_INT, JAVA_INT));
    static final MethodHandle SPRINTF = link("sprintf", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, JAVA_INT),
            Linker.Option.firstVariadicArg(2));
    static final MethodHandle QSORT = link("qsort", FunctionDescriptor.ofVoid(ADDRESS, SIZE, SIZE, ADDRESS));

    static MethodHandle link(String name, FunctionDescriptor descriptor, Linker.Option... options) {
        return LINKER.downcallHandle(LINKER.defaultLookup().findOrThrow(name), descriptor, options);
    }

    static int compare(MemorySegment left, MemorySegment right) {
        return Integer.compare(left.get(JAVA_INT, 0), right.get(JAVA_INT, 0));
    }

    static void calls(Arena arena) throws Throwable {
        MemorySegment text = arena.allocateFrom("%d");
        MemorySegment buffer = arena.allocate(256, 8);
        SegmentAllocator reuse = SegmentAllocator.prefixAllocator(buffer);
        Cases.each("downcall", index -> (int) ABS.invokeExact(-index));
        Cases.each("critical downcall", index -> (int) CRITICAL_ABS.invokeExact(-index));
        Cases.each("downcall with errno", index -> (int) ERRNO_ABS.invokeExact(buffer, -index));
        Cases.each("two pointers", index -> (int) STRCMP.invokeExact(text, text));
        Cases.each("pointer result",
                index -> ((MemorySegment) STRCHR.invokeExact(text, (int) 'd')).address() - text.address());
        Cases.each("three doubles", index -> (long) (double) FMA.invokeExact(2.0, (double) index, 1.0));
        Cases.each("structure result", index -> ((MemorySegment) DIV.invokeExact(reuse, index, 3)).get(JAVA_INT, 0));
        Cases.each("variadic", index -> (int) SPRINTF.invokeExact(buffer, text, index & 7));
        MemorySegment comparator = LINKER.upcallStub(
                MethodHandles.lookup().findStatic(Foreign.class, "compare", COMPARISON.toMethodType()), COMPARISON,
                arena);
        Cases.each("upcalls to sort 64 numbers", index -> {
            QSORT.invoke(buffer.fill((byte) 1), 64, 4, comparator);
            return buffer.get(JAVA_INT, 0);
        });
    }

    static long increment(MemorySegment segment, int index) {
        segment.setAtIndex(JAVA_INT, index & 63, index);
        return segment.getAtIndex(JAVA_INT, index & 63);
    }

    static void memory(Arena arena) throws Throwable {
        MemorySegment memory = arena.allocate(256, 8);
        MemorySegment array = MemorySegment.ofArray(new int[64]);
        MemorySegment cell = arena.allocateFrom(ADDRESS, memory);
        MemorySegment text = arena.allocateFrom("a string of some forty characters, or so");
        ByteBuffer direct = ByteBuffer.allocateDirect(256);
        Cases.each("native set and get", index -> {
            memory.setAtIndex(JAVA_INT, index & 63, index);
            return memory.getAtIndex(JAVA_INT, index & 63);
        });
        Cases.each("heap set and get", index -> {
            array.setAtIndex(JAVA_INT, index & 63, index);
            return array.getAtIndex(JAVA_INT, index & 63);
        });
        Cases.each("either set and get", index -> increment(index % 2 == 0 ? memory : array, index));
        Cases.each("VarHandle set and get", index -> {
            Y.set(memory, 8L, index);
            return (int) Y.get(memory, 8L);
        });
        Cases.each("buffer put and get", index -> direct.putInt(8, index).getInt(8));
        Cases.each("get a pointer", index -> cell.get(ADDRESS, 0).address() - memory.address());
        Cases.each("slice and copy", index -> array.asSlice(8, 40).copyFrom(text.asSlice(0, 40)).byteSize());
        Cases.each("get a string", index -> text.getString(0).length());
        Cases.each("confined arena of 1 KB", index -> {
            try (Arena brief = Arena.ofConfined()) {
                return brief.allocate(1024).byteSize();
            }
        });
        Cases.threaded("shared arena", count -> {
            for (int index = 0; index < count; index++) {
                Arena.ofShared().close();
            }
            return count;
        });
    }

    public static void main(String[] args) throws Throwable {
        try (Arena arena = Arena.ofConfined()) {
            calls(arena);
            memory(arena);
        }
    }
}
