// jdk: 21-
// preview: 21
// options: --enable-native-access=ALL-UNNAMED
// native: aggregates.cpp
// stress: 20000
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** Structures and unions cross in both directions as the platform's own compiler passes them. */
public class Aggregates {
    static final Linker LINKER = Linker.nativeLinker();
    /** The parameters of the library's functions, with T for the aggregate. The last of them is variadic. */
    static final String[] SIGNATURES = {"TDIP", "DIJIJITFP", "IIIIIIIDDDDDDDTDIP", "ITDP"};
    static final Linker.Option[] VARIADIC = {Linker.Option.firstVariadicArg(1)};

    static MemoryLayout canonical(String name, MemoryLayout on21) throws ReflectiveOperationException {
        return Runtime.version().feature() == 21 ? on21
                : (MemoryLayout) ((Map<?, ?>) Linker.class.getMethod("canonicalLayouts").invoke(LINKER)).get(name);
    }

    static class Parser {
        final String text;
        int at;

        Parser(String text) {
            this.text = text;
        }

        MemoryLayout next() throws ReflectiveOperationException {
            int start = at;
            while (Character.isDigit(text.charAt(at))) {
                at++;
            }
            if (at > start) {
                return MemoryLayout.sequenceLayout(Integer.parseInt(text.substring(start, at)), next());
            }
            return switch (text.charAt(at++)) {
                case 'B' -> JAVA_BYTE;
                case 'S' -> JAVA_SHORT;
                case 'I' -> JAVA_INT;
                case 'J' -> canonical("long long", JAVA_LONG);
                case 'F' -> JAVA_FLOAT;
                case 'D' -> canonical("double", JAVA_DOUBLE);
                case 'P' -> ADDRESS;
                case '{' -> structure();
                default -> union();
            };
        }

        MemoryLayout structure() throws ReflectiveOperationException {
            List<MemoryLayout> members = new ArrayList<>();
            long size = 0;
            long alignment = 1;
            while (text.charAt(at) != '}') {
                MemoryLayout member = next();
                size = pad(members, size, member.byteAlignment()) + member.byteSize();
                alignment = Math.max(alignment, member.byteAlignment());
                members.add(member);
            }
            at++;
            pad(members, size, alignment);
            return MemoryLayout.structLayout(members.toArray(MemoryLayout[]::new));
        }

        static long pad(List<MemoryLayout> members, long size, long alignment) {
            long padding = -size & (alignment - 1);
            if (padding != 0) {
                members.add(MemoryLayout.paddingLayout(padding));
            }
            return size + padding;
        }

        MemoryLayout union() throws ReflectiveOperationException {
            MemoryLayout union = MemoryLayout.unionLayout(next(), next());
            at++;
            return union;
        }
    }

    /** Marks the bytes that are not padding. */
    static void mark(MemoryLayout layout, int offset, BitSet bytes) {
        if (layout instanceof ValueLayout) {
            bytes.set(offset, offset + (int) layout.byteSize());
        } else if (layout instanceof SequenceLayout array) {
            for (int index = 0; index < array.elementCount(); index++) {
                mark(array.elementLayout(), offset + index * (int) array.elementLayout().byteSize(), bytes);
            }
        } else if (layout instanceof GroupLayout group) {
            for (MemoryLayout member : group.memberLayouts()) {
                mark(member, offset, bytes);
                offset += group instanceof StructLayout ? (int) member.byteSize() : 0;
            }
        }
    }

    /** No float made of these is a NaN, which the x87 would change. */
    static byte pattern(int seed, int index) {
        return (byte) (1 + (seed + 7 * index) % 113);
    }

    static MemorySegment filled(Arena arena, MemoryLayout layout, int seed) {
        MemorySegment segment = arena.allocate(layout);
        for (int index = 0; index < layout.byteSize(); index++) {
            segment.set(JAVA_BYTE, index, pattern(seed, index));
        }
        return segment;
    }

    static boolean holds(MemorySegment segment, MemoryLayout layout, int seed) {
        BitSet bytes = new BitSet();
        mark(layout, 0, bytes);
        return bytes.stream().allMatch(index -> segment.get(JAVA_BYTE, index) == pattern(seed, index));
    }

    static FunctionDescriptor descriptor(String signature, MemoryLayout aggregate) throws ReflectiveOperationException {
        MemoryLayout[] parameters = new MemoryLayout[signature.length()];
        for (int index = 0; index < parameters.length; index++) {
            parameters[index] =
                    signature.charAt(index) == 'T' ? aggregate : new Parser(signature.substring(index)).next();
        }
        return FunctionDescriptor.of(aggregate, parameters);
    }

    static List<Object> arguments(String signature, MemorySegment value, MemorySegment received) {
        List<Object> arguments = new ArrayList<>();
        int number = 1;
        for (char type : signature.toCharArray()) {
            switch (type) {
                case 'T' -> arguments.add(value);
                case 'P' -> arguments.add(received);
                case 'I' -> arguments.add(number++);
                case 'J' -> arguments.add((long) number++);
                case 'F' -> arguments.add((float) number++);
                default -> arguments.add((double) number++);
            }
        }
        return arguments;
    }

    /** As the library's functions do. */
    static MemorySegment exchange(String signature, Object[] arguments) {
        MemorySegment value = (MemorySegment) arguments[signature.indexOf('T')];
        MemorySegment received = ((MemorySegment) arguments[arguments.length - 1]).reinterpret(value.byteSize());
        MemorySegment old = MemorySegment.ofArray(received.toArray(JAVA_BYTE));
        if (arguments(signature, value, received).equals(List.of(arguments))) {
            received.copyFrom(value);
        }
        return old;
    }

    static boolean callsDown(MemorySegment function, String signature, MemoryLayout layout, Arena arena,
            Linker.Option... options) throws Throwable {
        MemorySegment value = filled(arena, layout, 1);
        MemorySegment received = filled(arena, layout, 2);
        List<Object> arguments = arguments(signature, value, received);
        arguments.add(0, arena);
        MethodHandle handle = LINKER.downcallHandle(function, descriptor(signature, layout), options);
        MemorySegment result = (MemorySegment) handle.invokeWithArguments(arguments);
        return holds(value, layout, 1) && holds(received, layout, 1) && holds(result, layout, 2);
    }

    static boolean callsUp(MemorySegment caller, String signature, MemoryLayout layout, Arena arena) throws Throwable {
        FunctionDescriptor descriptor = descriptor(signature, layout);
        MethodHandle target = MethodHandles.lookup()
                .findStatic(Aggregates.class, "exchange",
                        MethodType.methodType(MemorySegment.class, String.class, Object[].class))
                .bindTo(signature).asCollector(Object[].class, signature.length()).asType(descriptor.toMethodType());
        MemorySegment value = filled(arena, layout, 3);
        MemorySegment received = filled(arena, layout, 4);
        LINKER.downcallHandle(caller, FunctionDescriptor.ofVoid(ADDRESS, ADDRESS, ADDRESS))
                .invokeExact(LINKER.upcallStub(target, descriptor, arena), value, received);
        return holds(received, layout, 3) && holds(value, layout, 4);
    }

    static String textAt(MemorySegment pointer) {
        MemorySegment bytes = pointer.reinterpret(100);
        StringBuilder text = new StringBuilder();
        while (bytes.get(JAVA_BYTE, text.length()) != 0) {
            text.append((char) bytes.get(JAVA_BYTE, text.length()));
        }
        return text.toString();
    }

    public static void main(String[] args) throws Throwable {
        System.loadLibrary("aggregates");
        SymbolLookup library = SymbolLookup.loaderLookup();
        MethodHandle names =
                LINKER.downcallHandle(library.find("shape_name").get(), FunctionDescriptor.of(ADDRESS, JAVA_INT));
        MethodHandle functions = LINKER.downcallHandle(library.find("shape_function").get(),
                FunctionDescriptor.of(ADDRESS, JAVA_INT, JAVA_INT));
        MemorySegment name;
        for (int shape = 0; !(name = (MemorySegment) names.invokeExact(shape)).equals(MemorySegment.NULL); shape++) {
            MemoryLayout layout = new Parser(textAt(name)).next();
            StringBuilder line = new StringBuilder(textAt(name));
            try (Arena arena = Arena.ofConfined()) {
                for (int which = 0; which < 7; which++) {
                    MemorySegment function = (MemorySegment) functions.invokeExact(shape, which);
                    String signature = SIGNATURES[which % 4];
                    Linker.Option[] options = which == 3 ? VARIADIC : new Linker.Option[0];
                    boolean isRight = which < 4 ? callsDown(function, signature, layout, arena, options)
                            : callsUp(function, signature, layout, arena);
                    line.append(isRight ? " ok" : " WRONG");
                }
            }
            System.out.println(line);
        }
    }
}
