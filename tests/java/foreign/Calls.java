// jdk: 21-
// preview: 21
// options: --enable-native-access=ALL-UNNAMED
// native: functions.cpp
// stress: 2000
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Downcalls and upcalls: every scalar type, variadic calls, errno, lookups, threads, and what keeps arenas open. */
public class Calls {
    static final Linker LINKER = Linker.nativeLinker();
    static final MemoryLayout POINT = MemoryLayout.structLayout(JAVA_INT, JAVA_INT);
    static final AddressLayout INT_POINTER = ADDRESS.withTargetLayout(JAVA_INT);
    static final FunctionDescriptor SCALARS = FunctionDescriptor.of(JAVA_DOUBLE, JAVA_BOOLEAN, JAVA_BYTE, JAVA_CHAR,
            JAVA_SHORT, JAVA_INT, JAVA_LONG, JAVA_FLOAT, JAVA_DOUBLE, INT_POINTER, JAVA_BYTE, JAVA_SHORT, JAVA_FLOAT);
    static final Path LIBRARY = Path.of(System.getProperty("java.library.path"), System.mapLibraryName("functions"));
    static final SymbolLookup FUNCTIONS = SymbolLookup.libraryLookup(LIBRARY, Arena.global());
    static final MethodHandle CALL_WITH_POINTER =
            link("call_with_pointer", FunctionDescriptor.ofVoid(ADDRESS, ADDRESS));

    static MethodHandle link(String name, FunctionDescriptor descriptor, Linker.Option... options) {
        return LINKER.downcallHandle(FUNCTIONS.find(name).get(), descriptor, options);
    }

    static MethodHandle own(String name, FunctionDescriptor descriptor) throws ReflectiveOperationException {
        return MethodHandles.lookup().findStatic(Calls.class, name, descriptor.toMethodType());
    }

    static MemorySegment stub(Runnable action, Arena arena) throws ReflectiveOperationException {
        MethodHandle run = MethodHandles.lookup().findVirtual(Runnable.class, "run", MethodType.methodType(void.class));
        return LINKER.upcallStub(run.bindTo(action), FunctionDescriptor.ofVoid(), arena);
    }

    static MemorySegment ints(Arena arena, int... values) {
        return arena.allocate(4L * values.length, 4).copyFrom(MemorySegment.ofArray(values));
    }

    static double listScalars(boolean z, byte b, char c, short s, int i, long j, float f, double d, MemorySegment p,
            byte lateB, short lateS, float lateF) {
        System.out.println(List.of(z, b, (int) c, s, i, j, f, d, p.byteSize(), p.get(JAVA_INT, 0), lateB, lateS,
                lateF));
        return -0.5;
    }

    static void scalars(Arena arena) throws Throwable {
        Outcome.show("down", () -> (double) link("weigh", SCALARS).invokeExact(true, (byte) -2, '\uFFFD', (short) -4,
                -5, -6L << 40, 7.5f, -8.25, ints(arena, 9), (byte) -10, (short) -11, 12.5f));
        Outcome.show("up", () -> link("call_scalars", FunctionDescriptor.of(JAVA_DOUBLE, ADDRESS))
                .invoke(LINKER.upcallStub(own("listScalars", SCALARS), SCALARS, arena)));
        for (ValueLayout layout : List.of(JAVA_BOOLEAN, JAVA_BYTE, JAVA_CHAR, JAVA_SHORT, JAVA_INT, JAVA_LONG,
                JAVA_FLOAT, JAVA_DOUBLE)) {
            FunctionDescriptor narrowing = FunctionDescriptor.of(layout, JAVA_LONG);
            MethodHandle narrow = link("as_" + layout.carrier(), narrowing);
            MethodHandle widen =
                    link("widen_" + layout.carrier(), FunctionDescriptor.of(JAVA_LONG, ADDRESS, JAVA_LONG));
            MemorySegment narrowInJava = LINKER.upcallStub(narrow, narrowing, arena);
            for (long value : new long[] {0, -3, 0x1_8000_8080L}) {
                Object result = narrow.invoke(value);
                System.out.println(layout.carrier() + " " + (result instanceof Character c ? (Object) (int) c : result)
                        + " " + (long) widen.invokeExact(narrowInJava, value));
            }
        }
    }

    static void variadic() throws Throwable {
        for (int count : new int[] {0, 1, 12}) {
            FunctionDescriptor descriptor = FunctionDescriptor.of(JAVA_DOUBLE, JAVA_INT);
            List<Object> arguments = new ArrayList<>(List.of(count));
            for (int pair = 1; pair <= count; pair++) {
                descriptor = descriptor.appendArgumentLayouts(JAVA_LONG, JAVA_DOUBLE);
                arguments.addAll(List.of((long) pair << 33, pair / 8.0));
            }
            System.out.println(link("sum_pairs", descriptor, Linker.Option.firstVariadicArg(1))
                    .invokeWithArguments(arguments));
        }
    }

    static void errno(Arena arena) throws Throwable {
        MethodHandle fail =
                link("fail_with", FunctionDescriptor.of(JAVA_INT, JAVA_INT), Linker.Option.captureCallState("errno"));
        MemorySegment state = arena.allocate(Linker.Option.captureStateLayout());
        for (int error : new int[] {42, 0, 7}) {
            System.out.println((int) fail.invokeExact(state, error) + " with errno " + state.get(JAVA_INT, 0));
        }
        Outcome.showType("short state", () -> fail.invoke(state.asSlice(0, 2), 1));
        Outcome.showType("state in the heap", () -> fail.invoke(MemorySegment.ofArray(new int[1]), 1));
    }

    static int compare(MemorySegment left, MemorySegment right) {
        if (left.get(JAVA_INT, 0) == 5) {
            System.gc();
        }
        return Integer.compare(left.get(JAVA_INT, 0), right.get(JAVA_INT, 0));
    }

    static void lookups(Arena arena) throws Throwable {
        SymbolLookup standard = LINKER.defaultLookup();
        ValueLayout size = ADDRESS.byteSize() == 8 ? JAVA_LONG : JAVA_INT;
        FunctionDescriptor comparison = FunctionDescriptor.of(JAVA_INT, INT_POINTER, INT_POINTER);
        MemorySegment numbers = ints(arena, 3, -1, 4, 1, -5, 9, 2, 5);
        LINKER.downcallHandle(standard.find("qsort").get(), FunctionDescriptor.ofVoid(ADDRESS, size, size, ADDRESS))
                .invoke(numbers, 8, 4, LINKER.upcallStub(own("compare", comparison), comparison, arena));
        System.out.println(Arrays.toString(numbers.toArray(JAVA_INT)));
        Outcome.show("pow", () -> LINKER.downcallHandle(standard.find("pow").get(),
                FunctionDescriptor.of(JAVA_DOUBLE, JAVA_DOUBLE, JAVA_DOUBLE)).invoke(2.0, 10.0));
        System.out.println(standard.find("weigh") + " " + SymbolLookup.loaderLookup().find("weigh"));

        Arena brief = Arena.ofConfined();
        MethodHandle asInt = LINKER.downcallHandle(SymbolLookup.libraryLookup(LIBRARY, brief).find("as_int").get(),
                FunctionDescriptor.of(JAVA_INT, JAVA_LONG));
        Outcome.show("open library", () -> asInt.invoke(5L));
        brief.close();
        Outcome.show("closed library", () -> asInt.invoke(5L));
    }

    static void badSegments(Arena arena) throws Throwable {
        MethodHandle identity = link("identity", FunctionDescriptor.of(INT_POINTER, ADDRESS));
        MethodHandle swap = link("swap", FunctionDescriptor.of(POINT, POINT));
        MemorySegment point = ints(arena, 1, 2);
        MemorySegment closed;
        try (Arena brief = Arena.ofShared()) {
            closed = ints(brief, 1, 2);
        }
        Outcome.show("pointer", () -> ((MemorySegment) identity.invokeExact(point)).toArray(JAVA_INT));
        Outcome.showType("misaligned result", () -> identity.invoke(point.asSlice(1)));
        Outcome.showType("null", () -> identity.invoke((MemorySegment) null));
        Outcome.showType("heap pointer", () -> identity.invoke(MemorySegment.ofArray(new int[1])));
        Outcome.show("closed pointer", () -> identity.invoke(closed));
        CompletableFuture.runAsync(() -> Outcome.show("another thread's", () -> identity.invoke(point))).join();
        Outcome.showType("no function",
                () -> LINKER.downcallHandle(FunctionDescriptor.ofVoid()).invoke(MemorySegment.NULL));

        MemorySegment inHeap = MemorySegment.ofArray(new int[] {3, 4});
        Outcome.show("heap structure", () -> ((MemorySegment) swap.invoke(arena, inHeap)).toArray(JAVA_INT));
        Outcome.showType("short structure", () -> swap.invoke(arena, point.asSlice(4)));
        Outcome.show("closed structure", () -> swap.invoke(arena, closed));
        Outcome.showType("no allocator", () -> swap.invoke(null, point));
        Outcome.showType("short result",
                () -> swap.invoke((SegmentAllocator) (size, alignment) -> point.asSlice(4), point));
        Outcome.show("closed result", () -> swap.invoke((SegmentAllocator) (size, alignment) -> closed, point));
        Outcome.show("second is closed", () -> CALL_WITH_POINTER.invoke(stub(() -> {}, arena), closed));
    }

    static void lifetimes(Arena arena) throws Throwable {
        for (Arena held : List.of(Arena.ofConfined(), Arena.ofShared())) {
            CALL_WITH_POINTER.invokeExact(stub(() -> Outcome.run("close in the call", held::close), arena),
                    held.allocate(1));
            Outcome.run("close after it", held::close);
        }

        Arena copied = Arena.ofConfined();
        MemorySegment[] kept = new MemorySegment[1];
        Consumer<MemorySegment> keep = point -> {
            Outcome.run("close what was passed by value", copied::close);
            kept[0] = point;
            Outcome.show("structure in the upcall", () -> point.toArray(JAVA_INT));
        };
        FunctionDescriptor takesPoint = FunctionDescriptor.ofVoid(POINT);
        MethodHandle accept = MethodHandles.lookup()
                .findVirtual(Consumer.class, "accept", MethodType.methodType(void.class, Object.class));
        link("call_with_point", FunctionDescriptor.ofVoid(ADDRESS, POINT)).invokeExact(
                LINKER.upcallStub(accept.bindTo(keep).asType(takesPoint.toMethodType()), takesPoint, arena),
                ints(copied, 5, 6));
        Outcome.show("structure after it", () -> kept[0].toArray(JAVA_INT));

        Runnable action = new ArrayList<>()::clear;
        WeakReference<Runnable> weak = new WeakReference<>(action);
        try (Arena brief = Arena.ofConfined()) {
            stub(action, brief);
            action = null;
            System.gc();
            System.out.println("an open stub keeps its target: " + (weak.get() != null));
        }
        System.gc();
        System.out.println("a closed one does: " + (weak.get() != null));
    }

    static void threads(Arena arena) throws Throwable {
        List<Thread> callers = new ArrayList<>();
        link("call_twice_in_thread", FunctionDescriptor.ofVoid(ADDRESS))
                .invokeExact(stub(() -> callers.add(Thread.currentThread()), arena));
        callers.get(0).join();
        System.out.println("one daemon: " + (callers.get(0) == callers.get(1) && callers.get(0).isDaemon()));

        MemorySegment sleeper = stub(() -> {
            Outcome.run("sleep in an upcall", () -> Thread.sleep(1));
            System.out.println("virtual: " + Thread.currentThread().isVirtual());
        }, Arena.ofAuto());
        Thread.startVirtualThread(() -> Outcome.run("virtual thread", () -> {
            try (Arena own = Arena.ofConfined()) {
                MemorySegment pointer = own.allocate(1);
                Thread.yield();
                CALL_WITH_POINTER.invokeExact(sleeper, pointer);
            }
        })).join();
    }

    public static void main(String[] args) throws Throwable {
        try (Arena arena = Arena.ofConfined()) {
            scalars(arena);
            variadic();
            errno(arena);
            lookups(arena);
            badSegments(arena);
            lifetimes(arena);
            threads(arena);
        }
    }
}
