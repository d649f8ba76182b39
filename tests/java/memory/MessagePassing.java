// javac: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// options: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// stress: off
import static java.lang.invoke.VarHandle.AccessMode.*;

import java.lang.invoke.VarHandle.AccessMode;
import java.util.List;

/** Whoever acquires a flag sees what was written before it was released, in every mode that promises so. */
public class MessagePassing {
    static final List<AccessMode> RELEASES = List.of(SET_VOLATILE, SET_RELEASE, COMPARE_AND_SET, COMPARE_AND_EXCHANGE,
            COMPARE_AND_EXCHANGE_RELEASE, WEAK_COMPARE_AND_SET, WEAK_COMPARE_AND_SET_RELEASE, GET_AND_SET,
            GET_AND_SET_RELEASE, GET_AND_ADD, GET_AND_ADD_RELEASE, GET_AND_BITWISE_OR, GET_AND_BITWISE_OR_RELEASE,
            GET_AND_BITWISE_XOR, GET_AND_BITWISE_XOR_RELEASE);
    /** The partner of each of those. */
    static final List<AccessMode> ACQUISITIONS = List.of(GET_VOLATILE, GET_ACQUIRE, COMPARE_AND_EXCHANGE, GET_ACQUIRE,
            COMPARE_AND_EXCHANGE_ACQUIRE, GET_VOLATILE, GET_ACQUIRE, GET_AND_SET, GET_AND_SET_ACQUIRE, GET_AND_ADD,
            GET_AND_ADD_ACQUIRE, GET_AND_BITWISE_AND, GET_AND_BITWISE_OR_ACQUIRE, GET_AND_BITWISE_AND_ACQUIRE,
            GET_AND_BITWISE_XOR_ACQUIRE);

    static void check(Probe probe) throws InterruptedException {
        if (probe == null) {
            return;
        }
        Probe.Cell[] cells = probe.newCells(Race.LENGTH);
        // Far from the flags, so that the two writes go to different cache lines.
        int[] messages = new int[cells.length];
        int[] missed = {0};
        Race.run(cells.length, at -> {
            messages[at] = 1;
            probe.writeX(cells[at], Probe.ONE);
        }, at -> missed[0] += probe.readX(cells[at]) != 0 & messages[at] == 0 ? 1 : 0);
        probe.report(missed[0] + " missed");
    }

    public static void main(String[] args) throws InterruptedException {
        int turn = 0;
        for (Class<?> type : Probe.TYPES) {
            check(Probe.of(type, Probe.Route.VOLATILE_FIELD));
            check(Probe.of(type, Probe.Route.UNSAFE));
            for (int pair = 0; pair < RELEASES.size(); pair++) {
                Probe.Route route = turn++ % 2 == 0 ? Probe.Route.FIELD_HANDLE : Probe.Route.ELEMENT_HANDLE;
                check(Probe.of(type, route, RELEASES.get(pair), ACQUISITIONS.get(pair), null));
            }
            check(Probe.of(type, Probe.Route.FIELD_HANDLE, SET_OPAQUE, GET_OPAQUE, "fullFence"));
        }
    }
}
