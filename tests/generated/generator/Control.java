package generator;

import static generator.Grammar.ANYWHERE;
import static generator.Grammar.GUARDED;
import static generator.Grammar.MOSTLY_INTEGERS;

/** Templates of branches, switches and exceptions. Every jump is conditional, so javac finds nothing unreachable. */
final class Control {
    private Control() {}

    static void addTo(Grammar grammar) {
        grammar.words("bit", "1 2 4 8 16 32 64 128");
        grammar.words("caught", "Failure ArithmeticException NullPointerException IndexOutOfBoundsException "
                + "ClassCastException");
        grammar.paragraphs("rare", "int", 1, ANYWHERE, "(Heap.rare & <bit>) != 0");
        grammar.paragraphs("condition", "int", 1, ANYWHERE, "<rare>\n\n<boolean>\n\n<boolean>");
        // A place at which compiled code is likely to deoptimize.
        grammar.paragraphs("interruption", "int", 1, ANYWHERE, """
                if (<rare>) {
                    <simple>
                }

                <set int> ^= Events.poll(<var int>);
                """);
        addBranches(grammar);
        addSwitches(grammar);
        addExceptions(grammar);
    }

    private static void addBranches(Grammar grammar) {
        grammar.statements(MOSTLY_INTEGERS, 12, Scope::mayNest, """
                if (<condition>) {
                    <block>
                }

                if (<condition>) {
                    <block>
                } else {
                    <block>
                }

                if (<a> <compared> <k>) {
                    <simple>
                    if (<a> <compared> <k> <plus> <small>) {
                        <block>
                    }
                }

                T <x=name> = <k>;
                if (<boolean>) {
                    <x> = <const T>;
                    <simple>
                }
                if (<x> <compared> <k>) {
                    <block>
                }

                if (<rare> && <boolean>) {
                    return <result>;
                }
                """);
    }

    private static void addSwitches(Grammar grammar) {
        grammar.statements("int", 4, Scope::mayNest, """
                switch (<int> % 6) {
                    case -1, 0: {
                        <block>
                    }
                    case 1: {
                        <simple>
                        break;
                    }
                    default: {
                        <simple>
                    }
                    case 2, 4: {
                        <simple>
                    }
                }

                switch (<int> + 0) {
                    case Integer.MIN_VALUE, -1, 64 -> {
                        <block>
                    }
                    case 0, 7, 65536, Integer.MAX_VALUE -> {
                        <simple>
                    }
                    default -> {
                        <simple>
                    }
                }
                """);
        grammar.expressions("int long double", 1, ANYWHERE, """
                switch (<int> & 3) { case 0 -> <T>; case 1 -> <a>; case 2 -> <k>; default -> <b>; }
                switch (<int> | 0x7FFFFFF8) { case 0x7FFFFFFD, 0x7FFFFFFE, 0x7FFFFFFF -> <T>; default -> <a>; }
                switch (Heap.rare) { case 1, 2, 4 -> <T>; case 3, 5 -> <k>; default -> <a>; }
                """);
    }

    private static void addExceptions(Grammar grammar) {
        grammar.statements(MOSTLY_INTEGERS, 10, Scope::mayNest, """
                <try> {
                    <block>
                } catch (RuntimeException <e=name>) {
                    Trace.note(@, <e>);
                }

                T <x=name> = <k>;
                <try> {
                    <x> = <call T>;
                    <block>
                    <x> += <T>;
                } catch (<caught> <name>) {
                    <block>
                } catch (RuntimeException <name>) {
                    <x>++;
                }
                Trace.note(@, <x>);

                try {
                    <block>
                } finally {
                    <simple>
                }

                <try> {
                    try {
                        <block>
                    } catch (<caught> <e=name>) {
                        <simple>
                        throw <e>;
                    } finally {
                        <block>
                    }
                } catch (RuntimeException <f=name>) {
                    <set int> += <f> instanceof Failure ? ((Failure) <f>).value : 1;
                }
                """);
        grammar.statements("int", 8, GUARDED, """
                if (<boolean>) {
                    throw new Failure(<int>);
                }

                Trace.note(@, new int[<int> % 8].length);

                Trace.note(@, new long[<int> % 3][<int> % 4].length);
                """);
        grammar.statements("int", 2, ANYWHERE, """
                if (<rare>) {
                    throw <boolean> ? new Failure(<int>) : null;
                }
                """);
    }
}
