// jdk: 21-
// preview: 21
// options: --enable-native-access=ALL-UNNAMED
// stress: off
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Downcalls to upcall stubs, with counts of scalars on both sides of what registers and direct calls hold. */
public class RoundTrips {
    static final Linker LINKER = Linker.nativeLinker();
    static final List<ValueLayout> WORDS = List.of(JAVA_BOOLEAN, JAVA_BYTE, JAVA_CHAR, JAVA_SHORT, JAVA_INT, ADDRESS);
    static final List<ValueLayout> FLOATS = List.of(JAVA_FLOAT, JAVA_DOUBLE);
    static final Random RANDOM = new Random(1);

    static List<Object> received;
    static Object result;

    static Object receive(Object[] arguments) {
        received = List.of(arguments);
        return result;
    }

    static ValueLayout anyOf(List<ValueLayout> layouts) {
        return layouts.get(RANDOM.nextInt(layouts.size()));
    }

    static Object valueOf(ValueLayout layout) {
        long bits = RANDOM.nextLong();
        return switch (layout.carrier().getName()) {
            case "boolean" -> bits < 0;
            case "byte" -> (byte) bits;
            case "char" -> (char) bits;
            case "short" -> (short) bits;
            case "int" -> (int) bits;
            case "long" -> bits;
            case "float" -> bits / 7f;
            case "double" -> bits / 7d;
            default -> MemorySegment.ofAddress(bits & Integer.MAX_VALUE);
        };
    }

    static boolean survives(List<ValueLayout> parameters, ValueLayout returned, Arena arena) throws Throwable {
        FunctionDescriptor descriptor = FunctionDescriptor.of(returned, parameters.toArray(MemoryLayout[]::new));
        MethodHandle receive = MethodHandles.lookup()
                .findStatic(RoundTrips.class, "receive", MethodType.methodType(Object.class, Object[].class))
                .asCollector(Object[].class, parameters.size())
                .asType(descriptor.toMethodType());
        MethodHandle call = LINKER.downcallHandle(LINKER.upcallStub(receive, descriptor, arena), descriptor);
        List<Object> sent = parameters.stream().map(RoundTrips::valueOf).toList();
        result = valueOf(returned);
        return call.invokeWithArguments(sent).equals(result) && received.equals(sent);
    }

    public static void main(String[] args) throws Throwable {
        for (int words : new int[] {0, 4, 7, 9, 14, 15}) {
            for (int floats : new int[] {0, 3, 8, 9}) {
                List<ValueLayout> parameters = new ArrayList<>();
                for (int index = 0; index < words + floats; index++) {
                    parameters.add(anyOf(index < words ? WORDS : FLOATS));
                }
                // Only some have a long, since it is no word on a 32-bit CPU.
                if (words % 2 == 1) {
                    parameters.set(0, JAVA_LONG);
                }
                Collections.shuffle(parameters, RANDOM);
                try (Arena arena = Arena.ofConfined()) {
                    System.out.println(words + " words and " + floats + " floats: "
                            + survives(parameters, anyOf(WORDS), arena) + " "
                            + survives(parameters, anyOf(FLOATS), arena) + " "
                            + survives(parameters, JAVA_LONG, arena));
                }
            }
        }
    }
}
