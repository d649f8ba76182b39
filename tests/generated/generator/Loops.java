package generator;

import static generator.Grammar.ANYWHERE;
import static generator.Grammar.MOSTLY_INTEGERS;

import generator.Scope.Kind;

/** Templates of loops. Each ends within some tens of turns whatever its inputs, but for the one long loop. */
final class Loops {
    private Loops() {}

    static void addTo(Grammar grammar) {
        grammar.words("stride", "1 1 1 2 3 5 7");
        grammar.words("below", "< <=");
        grammar.words("above", "> >=");
        addCounted(grammar);
        addNearOverflow(grammar);
        addOverArrays(grammar);
        addCarriedValues(grammar);
        addLongLoops(grammar);
        grammar.statements("int", 10, scope -> scope.has(Kind.LABEL), """
                if (<condition>) {
                    break <any LABEL>;
                }

                if (<condition>) {
                    <simple>
                    continue <any LABEL>;
                }
                """);
    }

    private static void addCounted(Grammar grammar) {
        grammar.statements("int", 12, Scope::mayLoop, """
                <loop 6> for (int <i=index> = 0, <n=name> = Heap.count; <i> <below> <n>; <i> += <stride>) {
                    <block>
                }

                <loop 6> for (int <i=index> = Heap.count; <i> <above> 0; <i> -= <stride>) {
                    <block>
                }

                <loop 3> for (int <i=index> = 0; <i> < <small>; <i>++) {
                    <block>
                }

                <loop 3> for (int <i=index> = <small>; <i> != 9; <i>++) {
                    <block>
                }

                <loop 3> for (int <i=index> = 0, <n=name> = Heap.count; <i> < <n>; <i> += 3) {
                    <loop 4> for (int <j=index> = <i>; <j> <above> 0; <j> -= <stride>) {
                        <block>
                    }
                    <simple>
                }

                int <i=index> = <int> & 7;
                <loop 4> do {
                    <block>
                } while ((<i> += <stride>) < 8);

                int <i=counter int> = <int>;
                <loop 8> while ((<i> >>>= 4) != 0) {
                    <block>
                }

                <loop 6> for (long <i=counter long> = Heap.count; <i> <above> 0; <i> -= <stride>) {
                    <int[]>[(int) <i> + <small>] += <int>;
                    <block>
                }
                """);
    }

    /** A counter that wraps around would run for very long, so a second one breaks the loop. */
    private static void addNearOverflow(Grammar grammar) {
        grammar.statements("int int long", 5, Scope::mayLoop, """
                T <o=name> = BOX.MAX_VALUE - Integer.MAX_VALUE + Heap.origin, <n=name> = <o> + Heap.count;
                int <f=name> = 0;
                <loop 6> for (T <i=counter T> = <o>; <i> <below> <n>; <i> += <stride>) {
                    if (++<f> > 30) {
                        break;
                    }
                    <set T> += <i> + <var int[]>[(int) (<i> - <o>)];
                    <block>
                }
                Trace.note(@, <f>);

                T <n=name> = BOX.MIN_VALUE + (<rare> ? 0 : 7);
                int <f=name> = 0;
                <loop 6> for (T <i=counter T> = <n> + Heap.count; <i> <above> <n>; <i> -= <stride>) {
                    if (++<f> > 30) {
                        break;
                    }
                    <block>
                }
                Trace.note(@, <f>);

                T <i=counter T> = BOX.MAX_VALUE - 7 - (Heap.count & 15);
                <loop 6> for (; <i> <= BOX.MAX_VALUE - 7; <i> += <stride>) {
                    <block>
                }
                Trace.note(@, <i>);

                <loop 6> for (T <i=counter T> = BOX.MAX_VALUE - (Heap.count & 15); <i> > 0; <i> += <stride>) {
                    <block>
                }

                <loop 4> for (T <i=counter T> = <int> & 15; <i> >= 0; <i> += BOX.MAX_VALUE / <stride>) {
                    <block>
                }

                <loop 6> for (byte <i=counter byte> = (byte) (127 - (Heap.count & 15)); <i> > 0; <i> += <stride>) {
                    <set T> += <i>;
                    <block>
                }
                """);
    }

    private static void addOverArrays(Grammar grammar) {
        grammar.statements("byte char short int int int long float double", 8, Scope::mayLoop, """
                T[] <s=name> = <T[]>, <t=name> = <T[]>;
                <loop 16> for (int <i=counter int> = 0; <i> < <s>.length - <n=small>; <i> += <stride>) {
                    <s>[<i> + <n>] <plus>= <t>[<i>] <operator> <var T>;
                }

                T[] <s=name> = <T[]>;
                <loop 16> for (int <i=counter int> = <s>.length - 1; <i> > 0; <i>--) {
                    <s>[<i>] = (T) (<s>[<i> - 1] + <T>);
                }

                <loop 16> for (T <x=final T> : <T[]>) {
                    <set T> <plus>= <x> <operator> <T>;
                }

                int <i=counter int> = <small>;
                T[] <s=name> = <T[]>;
                <try> {
                    <loop 12> for (int <n=name> = Heap.count + 9; <i> <below> <n>; <i> += <stride>) {
                        <set T> += <s>[<i> <plus> <small>];
                        <s>[<i>] = <T>;
                    }
                } catch (RuntimeException <name>) {
                    Trace.note(@, <i>);
                }

                Cell <c=name> = <Cell>;
                <loop 8> for (int <i=index> = 0, <n=name> = Heap.count; <i> < <n>; <i>++) {
                    <var T[]>[<subscript>] += <c>.TField + <var int> / Heap.divisor;
                    <simple>
                }
                """);
    }

    private static void addCarriedValues(Grammar grammar) {
        grammar.statements(MOSTLY_INTEGERS, 6, Scope::mayLoop, """
                T <x=new T> = <T>, <y=new T> = <var T>, <z=new T> = <k>;
                <loop 8> for (int <i=index> = Heap.count; <i> > 0; <i>--) {
                    T <t=name> = <x>;
                    <x> = <y>;
                    <y> = <z>;
                    <z> = <t>;
                    <block>
                }
                Trace.note(@, <x> - <y> * 3 + <z> * 5);

                T <x=name> = <var T>, <y=name> = <T>;
                <loop 8> for (int <i=index> = 0; <i> < Heap.count; <i>++) {
                    T <t=name> = <x>;
                    if (<boolean>) {
                        <x> = <y>;
                        <y> = <t>;
                    }
                    <set T> += <t>;
                }
                Trace.note(@, <x> - <y>);

                Cell <x=name> = new Cell(<int>), <y=name> = <Cell>;
                <loop 6> for (int <i=index> = 0; <i> < Heap.count; <i> += <stride>) {
                    Cell <t=name> = new Cell(<x>.key + <i>);
                    <t>.TField = <y>.TField + <T>;
                    <x> = <y>;
                    <y> = <t>;
                    <block>
                }
                Trace.note(@, <x>.TField + <y>.key);

                Cell <c=name> = new Cell(<int>);
                <loop 8> for (int <i=index> = 0; <i> < Heap.count; <i>++) {
                    <c>.TField += <T>;
                    <interruption>
                }
                Trace.note(@, <c>.TField);
                """);
    }

    /** The stated turns are far too few. They only keep what is nested in the loop cheap. */
    private static void addLongLoops(Grammar grammar) {
        grammar.paragraphs("turn", "int", 1, ANYWHERE, """
                <try> {
                    <set int> += Events.poll(<var int>) + ((Shape) Heap.shape).offset(<var int>);
                    <block>
                } catch (RuntimeException <e=name>) {
                    Trace.note(@, <e>);
                }
                """);
        grammar.paragraphs("longLoop", MOSTLY_INTEGERS, 1, ANYWHERE, """
                <loop 11> for (int <i=counter int> = 0; <i> < turns; <i>++) {
                    <turn>
                    Heap.rare = <i> > turns - 100 ? <i> : 0;
                    Trace.note(@, <var T>);
                }

                Cell <c=name> = new Cell(<int>);
                synchronized (<c>) {
                    <loop 11> for (long <i=counter long> = turns; <i> > 0; <i>--) {
                        <c>.TField += <var T>;
                        <turn>
                    }
                    Trace.note(@, Thread.holdsLock(<c>));
                }
                Trace.note(@, <c>.TField);

                <loop 3> for (int <i=index> = 0; <i> < 4; <i>++) {
                    Heap.rare = <i> / 3 * <mask>;
                    Cell <c=final Cell> = new Cell(<int>);
                    <loop 4> for (int <j=counter int> = 0; <j> < turns; <j> += 4) {
                        <turn>
                    }
                    Trace.note(@, <c>.TField + <var T>);
                }

                int <i=counter int> = Integer.MAX_VALUE - turns;
                <loop 11> while (++<i> > 0) {
                    <simple>
                    <simple>
                    if (<i> == Integer.MAX_VALUE - 50) {
                        <block>
                    }
                }
                """);
    }
}
