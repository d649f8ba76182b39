// javac: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// options: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// stress: off
import static java.lang.invoke.VarHandle.AccessMode.*;

import java.lang.invoke.VarHandle.AccessMode;
import java.util.List;

/** Volatile accesses have one total order, which store buffering and IRIW would break. Every count must be zero. */
public class TotalOrder {
    /** Each thread writes one variable and reads the other. One of them must see a write. */
    static void storeBuffering(Probe probe) throws InterruptedException {
        if (probe == null) {
            return;
        }
        Probe.Cell[] cells = probe.newCells(Race.LENGTH);
        long[] first = new long[cells.length];
        long[] second = new long[cells.length];
        Race.run(cells.length, at -> first[at] = probe.writeXReadY(cells[at], Probe.ONE),
                at -> second[at] = probe.writeYReadX(cells[at], Probe.ONE));
        int forbidden = 0;
        for (int at = 0; at < cells.length; at++) {
            forbidden += first[at] == 0 && second[at] == 0 ? 1 : 0;
        }
        probe.report(forbidden + " buffered");
    }

    /** Two readers must not see two independent writes in opposite orders. */
    static void independentReads(Probe probe) throws InterruptedException {
        Probe.Cell[] cells = probe.newCells(Race.LENGTH);
        boolean[] sawOnlyX = new boolean[cells.length];
        boolean[] sawOnlyY = new boolean[cells.length];
        Race.run(cells.length, at -> probe.writeX(cells[at], Probe.ONE),
                at -> sawOnlyX[at] = probe.readX(cells[at]) != 0 & probe.readY(cells[at]) == 0,
                at -> probe.writeY(cells[at], Probe.ONE),
                at -> sawOnlyY[at] = probe.readY(cells[at]) != 0 & probe.readX(cells[at]) == 0);
        int forbidden = 0;
        for (int at = 0; at < cells.length; at++) {
            forbidden += sawOnlyX[at] && sawOnlyY[at] ? 1 : 0;
        }
        probe.report(forbidden + " in opposite orders");
    }

    public static void main(String[] args) throws InterruptedException {
        for (Class<?> type : Probe.TYPES) {
            for (Probe probe : List.of(Probe.of(type, Probe.Route.VOLATILE_FIELD), Probe.of(type, Probe.Route.UNSAFE),
                    Probe.of(type, Probe.Route.FIELD_HANDLE, SET_VOLATILE, GET_VOLATILE, null),
                    Probe.of(type, Probe.Route.ELEMENT_HANDLE, SET_VOLATILE, GET_VOLATILE, null))) {
                storeBuffering(probe);
                independentReads(probe);
            }
            for (AccessMode update : List.of(COMPARE_AND_SET, COMPARE_AND_EXCHANGE, GET_AND_SET, GET_AND_ADD,
                    GET_AND_BITWISE_OR)) {
                storeBuffering(Probe.of(type, Probe.Route.FIELD_HANDLE, update, GET_VOLATILE, null));
            }
            storeBuffering(Probe.of(type, Probe.Route.ELEMENT_HANDLE, SET_OPAQUE, GET_OPAQUE, "fullFence"));
        }
    }
}
