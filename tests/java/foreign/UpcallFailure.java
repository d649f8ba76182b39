// jdk: 21-
// preview: 21
// options: --enable-native-access=ALL-UNNAMED
// native: functions.cpp
// expect: UpcallFailure.expected
// exit: 1
// stress: 2000
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** What the linker refuses, and that an exception in an upcall ends the process, whose exit handlers run no Java. */
public class UpcallFailure {
    static final Linker LINKER = Linker.nativeLinker();

    static MethodHandle link(String name, MemoryLayout... parameters) {
        return LINKER.downcallHandle(SymbolLookup.loaderLookup().find(name).get(),
                FunctionDescriptor.ofVoid(parameters));
    }

    static MemorySegment stub(Runnable action) throws ReflectiveOperationException {
        MethodHandle run = MethodHandles.lookup().findVirtual(Runnable.class, "run", MethodType.methodType(void.class));
        return LINKER.upcallStub(run.bindTo(action), FunctionDescriptor.ofVoid(), Arena.global());
    }

    static MemoryLayout bytes(long count) {
        return MemoryLayout.structLayout(MemoryLayout.sequenceLayout(count, JAVA_BYTE));
    }

    static MemoryLayout nested(int depth) {
        return depth == 0 ? JAVA_INT : MemoryLayout.structLayout(nested(depth - 1));
    }

    public static void main(String[] args) throws Throwable {
        System.loadLibrary("functions");
        Outcome.show("empty", () -> link("identity", bytes(0)));
        Outcome.show("huge", () -> link("identity", bytes(1L << 40)));
        Outcome.show("deep", () -> link("identity", nested(256)).type());
        Outcome.show("deeper", () -> link("identity", nested(257)));
        Outcome.show("beyond the stack",
                () -> link("identity", bytes(32 << 20)).invoke(MemorySegment.ofArray(new byte[32 << 20])));

        link("call_at_exit", ADDRESS).invoke(stub(() -> System.out.println("in an exit handler")));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        try {
            link("call_with_pointer", ADDRESS, ADDRESS).invoke(stub(() -> {
                throw new IllegalStateException();
            }), MemorySegment.NULL);
        } finally {
            System.out.println("back in the caller");
        }
    }
}
