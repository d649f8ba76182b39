// jdk: 25-
// options: --enable-native-access=ALL-UNNAMED
// native: functions.cpp
// stress: 500
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.TreeSet;

/** A critical call may be given arrays, which stay in place while another thread collects. */
public class CriticalCalls {
    static final Linker LINKER = Linker.nativeLinker();

    static MethodHandle link(String name, FunctionDescriptor descriptor, Linker.Option... options) {
        return LINKER.downcallHandle(SymbolLookup.loaderLookup().findOrThrow(name), descriptor, options);
    }

    public static void main(String[] args) throws Throwable {
        System.loadLibrary("functions");
        System.out.println(new TreeSet<>(LINKER.canonicalLayouts().keySet()));
        FunctionDescriptor counting = FunctionDescriptor.ofVoid(ADDRESS, JAVA_INT, JAVA_INT);
        MethodHandle countFrom = link("count_from", counting, Linker.Option.critical(true));
        int[] few = new int[6];
        countFrom.invokeExact(MemorySegment.ofArray(few).asSlice(8), 3, 7);
        System.out.println(Arrays.toString(few));
        MethodHandle nativeOnly = link("count_from", counting, Linker.Option.critical(false));
        Outcome.showType("without heap access", () -> nativeOnly.invoke(MemorySegment.ofArray(few), 1, 1));

        int[] state = new int[1];
        link("fail_with", FunctionDescriptor.of(JAVA_INT, JAVA_INT), Linker.Option.critical(true),
                Linker.Option.captureCallState("errno")).invoke(MemorySegment.ofArray(state), 33);
        System.out.println("errno " + state[0]);

        Thread collector = Thread.ofPlatform().start(() -> {
            for (int round = 0; round < 10; round++) {
                System.gc();
            }
        });
        int wrong = 0;
        for (int first = 0; collector.isAlive(); first++) {
            int[] many = new int[20_000];
            countFrom.invokeExact(MemorySegment.ofArray(many), many.length, first);
            wrong += many[0] == first && many[many.length - 1] == first + many.length - 1 ? 0 : 1;
        }
        System.out.println(wrong + " wrong");
    }
}
