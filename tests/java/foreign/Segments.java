// jdk: 21-
// preview: 21
// options: --enable-native-access=ALL-UNNAMED
// stress: 50000
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Every kind of access to every kind of segment, at good and bad positions, in first and in hot code. */
public class Segments {
    static final long[] POSITIONS = {0, 1, 2, 4, 8, 15, 24, 28, 31, 32, -1, -8, 1L << 32, Long.MAX_VALUE};
    static final ByteOrder[] ORDERS = {ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN};
    static final VarHandle FIELD =
            MemoryLayout.structLayout(JAVA_INT, JAVA_INT.withOrder(ByteOrder.BIG_ENDIAN).withName("y"))
            .varHandle(MemoryLayout.PathElement.groupElement("y"));

    /** Reads a value, and writes another in its place. */
    interface Access {
        Object update(MemorySegment segment, long position);
    }

    static Map<String, Access> accesses(ByteOrder order, int alignment) {
        OfChar chars = JAVA_CHAR.withOrder(order).withByteAlignment(Math.min(alignment, 2));
        OfShort shorts = JAVA_SHORT.withOrder(order).withByteAlignment(Math.min(alignment, 2));
        OfInt ints = JAVA_INT.withOrder(order).withByteAlignment(alignment);
        OfLong longs = JAVA_LONG.withOrder(order).withByteAlignment(alignment);
        OfFloat floats = JAVA_FLOAT.withOrder(order).withByteAlignment(Math.min(alignment, 4));
        OfDouble doubles = JAVA_DOUBLE.withOrder(order).withByteAlignment(alignment);
        Map<String, Access> all = new LinkedHashMap<>();
        all.put("boolean", (s, at) -> { boolean v = s.get(JAVA_BOOLEAN, at); s.set(JAVA_BOOLEAN, at, v); return v; });
        all.put("byte", (s, at) -> { byte v = s.get(JAVA_BYTE, at); s.set(JAVA_BYTE, at, (byte) ~v); return v; });
        all.put("char", (s, at) -> { char v = s.get(chars, at); s.set(chars, at, ++v); return (int) v; });
        all.put("short", (s, at) -> { short v = s.getAtIndex(shorts, at); s.setAtIndex(shorts, at, ++v); return v; });
        all.put("int", (s, at) -> { int v = s.getAtIndex(ints, at); s.setAtIndex(ints, at, v * 3); return v; });
        all.put("long", (s, at) -> { long v = s.get(longs, at); s.set(longs, at, v * 3); return v; });
        all.put("float", (s, at) -> { float v = s.get(floats, at); s.set(floats, at, -v); return v; });
        all.put("double", (s, at) -> { double v = s.get(doubles, at); s.set(doubles, at, -v); return v; });
        all.put("field", (s, at) -> Runtime.version().feature() == 21 ? FIELD.get(s.asSlice(at)) : FIELD.get(s, at));
        all.put("copy", (s, at) -> { MemorySegment.copy(s, 1, s, at, 9); return s.get(JAVA_BYTE, at); });
        return all;
    }

    static void fill(MemorySegment segment) {
        for (int index = 0; index < segment.byteSize(); index++) {
            segment.set(JAVA_BYTE, index, (byte) (index % 5 == 0 ? 0 : 0x81 + 3 * index));
        }
    }

    static int outcome(Access access, MemorySegment segment, long position) {
        try {
            return access.update(segment, position).toString().hashCode();
        } catch (RuntimeException refused) {
            return refused.getClass().getName().hashCode();
        }
    }

    static void exercise(String label, MemorySegment writable, MemorySegment view) {
        for (ByteOrder order : ORDERS) {
            for (int alignment : new int[] {1, 8}) {
                StringBuilder line = new StringBuilder(label + " " + order + " " + alignment);
                accesses(order, alignment).forEach((name, access) -> {
                    fill(writable);
                    int digest = 0;
                    for (long position : POSITIONS) {
                        // An index of this size overflows, which the releases treat differently.
                        boolean isIndex = name.equals("short") || name.equals("int");
                        digest = 31 * digest
                                + (isIndex && position == Long.MAX_VALUE ? 0 : outcome(access, view, position));
                    }
                    digest += ByteBuffer.wrap(writable.toArray(JAVA_BYTE)).hashCode();
                    line.append(' ').append(name).append('=').append(Integer.toHexString(digest));
                });
                System.out.println(line);
            }
        }
    }

    static void warm(MemorySegment segment) {
        for (Access access : accesses(ByteOrder.BIG_ENDIAN, 1).values()) {
            for (int round = 0; round < 3000; round++) {
                access.update(segment, 0);
            }
        }
    }

    static MemorySegment follow(MemorySegment cell, AddressLayout layout, MemorySegment target) {
        cell.setAtIndex(layout, 1, target);
        return cell.get(layout, layout.byteSize());
    }

    static void pointers(Arena arena) {
        AddressLayout toInt = ADDRESS.withTargetLayout(JAVA_INT);
        MemorySegment cell = arena.allocate(16, 8);
        MemorySegment target = arena.allocate(8, 8);
        for (int round = 0; round < 3000; round++) {
            follow(cell, toInt, target);
        }
        MemorySegment found = follow(cell, toInt, target);
        System.out.println(found.equals(target) + " " + found.byteSize() + " " + found.isReadOnly() + " "
                + found.scope().isAlive() + " " + follow(cell, ADDRESS, target).byteSize());
        Outcome.show("high address", () -> follow(cell, ADDRESS, MemorySegment.ofAddress(0xFFFF_FFF0L)).address());
        Outcome.showType("misaligned", () -> follow(cell, toInt, target.asSlice(1)));
        Outcome.showType("heap", () -> follow(cell, toInt, MemorySegment.ofArray(new int[1])));
        Outcome.showType("null", () -> follow(cell, toInt, null));
    }

    public static void main(String[] args) {
        MemorySegment longs = MemorySegment.ofArray(new long[4]);
        MemorySegment bytes = MemorySegment.ofArray(new byte[32]);
        MemorySegment closed;
        try (Arena brief = Arena.ofShared()) {
            closed = brief.allocate(32, 8);
        }
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment memory = arena.allocate(40, 8);
            System.out.println("cleared: " + (memory.mismatch(MemorySegment.ofArray(new byte[40])) == -1));
            exercise("cold", memory, memory);
            warm(memory);
            exercise("native", memory, memory.asSlice(0, 32));
            exercise("odd slice", memory, memory.asSlice(1, 32));
            exercise("read-only", memory, memory.asReadOnly());
            exercise("closed", memory, closed);
            MemorySegment confined = memory.asSlice(0, 32);
            CompletableFuture.runAsync(() -> exercise("another thread's", bytes, confined)).join();
            pointers(arena);
        }
        Outcome.showType("no segment", () -> ((MemorySegment) null).get(JAVA_INT, 0));
        Outcome.showType("no layout", () -> longs.get((OfInt) null, 0));
        exercise("long[]", longs, longs);
        exercise("byte[]", bytes, bytes);
    }
}
