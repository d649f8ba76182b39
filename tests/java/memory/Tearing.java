// javac: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// options: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// stress: off
import static java.lang.invoke.VarHandle.AccessMode.*;

import java.lang.invoke.VarHandle.AccessMode;
import java.util.List;
import java.util.function.IntConsumer;

/** No access sees half a value, disturbs its neighbour or loses an update. */
public class Tearing {
    static long pattern(int index) {
        return index % 2 == 0 ? Probe.ONE : Probe.OTHER;
    }

    /** What a read gives for each of the two patterns. Leaves the second in x. */
    static long[] wholeValues(Probe probe, Probe.Cell cell) {
        probe.writeX(cell, Probe.ONE);
        long one = probe.readX(cell);
        probe.writeX(cell, Probe.OTHER);
        return new long[] {one, probe.readX(cell)};
    }

    static void halves(Probe probe) throws InterruptedException {
        Probe.Cell cell = probe.newCells(1)[0];
        long[] whole = wholeValues(probe, cell);
        boolean[] isTorn = {false};
        Race.run(Race.LENGTH, at -> probe.writeX(cell, pattern(at)), at -> {
            long seen = probe.readX(cell);
            isTorn[0] |= seen != whole[0] && seen != whole[1];
        });
        probe.report(Long.toHexString(whole[0]) + (isTorn[0] ? " torn" : " whole"));
    }

    /** A thread that alone writes a variable reads back what it wrote, whatever happens beside it. */
    static void neighbours(Probe probe) throws InterruptedException {
        Probe.Cell cell = probe.newCells(1)[0];
        long[] whole = wholeValues(probe, cell);
        boolean[] isDisturbed = new boolean[2];
        Race.run(Race.LENGTH, at -> {
            probe.writeX(cell, pattern(at));
            isDisturbed[0] |= probe.readX(cell) != whole[at % 2];
        }, at -> {
            probe.writeY(cell, pattern(at));
            isDisturbed[1] |= probe.readY(cell) != whole[at % 2];
        });
        probe.report(isDisturbed[0] || isDisturbed[1] ? "disturbed" : "undisturbed");
    }

    /** Both threads apply the same negative operand to both variables, so the result is the same in any order. */
    static void updates(Probe probe) throws InterruptedException {
        if (probe == null) {
            return;
        }
        Probe.Cell cell = probe.newCells(1)[0];
        probe.writeY(cell, Probe.ONE);
        IntConsumer actor = at -> {
            probe.writeX(cell, Probe.ONE);
            probe.writeY(cell, Probe.ONE);
        };
        Race.run(Race.LENGTH, actor, actor);
        probe.report(Long.toHexString(probe.readX(cell)) + " " + Long.toHexString(probe.readY(cell)));
    }

    public static void main(String[] args) throws InterruptedException {
        for (Class<?> type : Probe.TYPES) {
            for (Probe plain : List.of(Probe.of(type, Probe.Route.PLAIN_FIELD), Probe.of(type, Probe.Route.PLAIN_ELEMENT),
                    Probe.of(type, Probe.Route.ELEMENT_HANDLE, SET, GET, null))) {
                neighbours(plain);
                // The language lets a plain long or double be written in halves.
                if (type != long.class && type != double.class) {
                    halves(plain);
                }
            }
            for (Probe atomic : List.of(Probe.of(type, Probe.Route.VOLATILE_FIELD), Probe.of(type, Probe.Route.UNSAFE),
                    Probe.of(type, Probe.Route.FIELD_HANDLE, SET_OPAQUE, GET_OPAQUE, null),
                    Probe.of(type, Probe.Route.ELEMENT_HANDLE, SET_RELEASE, GET_ACQUIRE, null),
                    Probe.of(type, Probe.Route.ELEMENT_HANDLE, GET_AND_SET, GET_VOLATILE, null))) {
                halves(atomic);
                neighbours(atomic);
            }
            for (AccessMode update : List.of(GET_AND_ADD, GET_AND_BITWISE_XOR)) {
                updates(Probe.of(type, Probe.Route.ELEMENT_HANDLE, update, GET_VOLATILE, null));
            }
        }
    }
}
