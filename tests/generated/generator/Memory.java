package generator;

import static generator.Grammar.ANYWHERE;
import static generator.Grammar.GUARDED;
import static generator.Grammar.MOSTLY_INTEGERS;
import static generator.Grammar.NUMBERS;
import static generator.Grammar.PRIMITIVES;

import generator.Scope.Kind;

/** Templates of fields and arrays that alias, of objects that may escape, and of locks. */
final class Memory {
    private static final String ELEMENTS = "byte char short int int int int long long float double";

    private Memory() {}

    static void addTo(Grammar grammar) {
        addSubscripts(grammar);
        addLoads(grammar);
        addStores(grammar);
        addEscapes(grammar);
        addLocks(grammar);
    }

    /** Outside a try they are in range while inputs are tame. */
    private static void addSubscripts(Grammar grammar) {
        grammar.words("small", "0 0 1 1 2 3 4 7 8");
        grammar.paragraphs("subscript", "int", 4, ANYWHERE, """
                <small>

                <int> & 15

                (<var int> & 7) + <small>

                <var int> >>> 28

                Heap.count
                """);
        grammar.paragraphs("subscript", "int", 30, scope -> scope.has(Kind.INDEX), """
                <any INDEX>

                <any INDEX> + <small>

                15 - <any INDEX>

                <any INDEX> + (<any INDEX> >> 1)
                """);
        grammar.paragraphs("subscript", "int", 8, scope -> scope.has(Kind.INDEX) && scope.isGuarded, """
                <any INDEX> - <small>

                <any INDEX> * 2 + <small>

                <any INDEX> + Heap.count + <small>

                <any INDEX> + <const int>
                """);
        grammar.paragraphs("subscript", "int", 1, GUARDED, """
                <int> % 25

                <int> & 31

                (int) <var long> >> 9
                """);
    }

    private static void addLoads(Grammar grammar) {
        grammar.expressions(PRIMITIVES, 5, ANYWHERE, """
                <Cell>.TField
                <Cell>.TField
                Heap.TField
                """);
        grammar.expressions(PRIMITIVES, 6, ANYWHERE, "<T[]>[<subscript>]");
        grammar.expressions(NUMBERS, 1, ANYWHERE, """
                <Cell>.TVolatile
                Heap.TVolatile
                """);
        grammar.expressions("int", 2, ANYWHERE, """
                <Cell>.key
                <Cell>.add(<int>)
                <Cell>.divide(Heap.divisor)
                <int[]>.length
                <byte[]>[<subscript>] & 0xFF
                """);
        grammar.expressions("boolean", 2, ANYWHERE, """
                <Cell> == <Cell>
                <Cell> != null
                <Cell>.next == null
                <int[]> == <int[]>
                Thread.holdsLock(<Cell>)
                """);
        grammar.expressions("Cell", 10, ANYWHERE, """
                new Cell(<int>)
                new Cell(<int>, <long>, <Cell>)
                <Cell>.nextOrThis()
                <boolean> ? <Cell> : <Cell>
                <rare> ? null : <Cell>
                Heap.cell
                """);
        grammar.expressions("Cell", 3, GUARDED, "<Cell>.next");
        for (String type : Types.PRIMITIVES) {
            grammar.paragraphs(type + "[]", type, 1, ANYWHERE, """
                    Heap.TArray

                    <boolean> ? <T[]> : <T[]>

                    <var T[]>.clone()

                    new T[Heap.LENGTH]
                    """);
        }
    }

    private static void addStores(Grammar grammar) {
        grammar.paragraphs("simple", ELEMENTS + " boolean", 10, ANYWHERE, """
                <Cell>.TField = <T>;

                Heap.TField = <T>;

                <T[]>[<subscript>] = <T>;

                <var T[]>[<subscript>] = <var T[]>[<subscript>];
                """);
        grammar.paragraphs("simple", "Cell Cell Shape Object int[]", 3, ANYWHERE, "<set T> = <T>;");
        grammar.statements(ELEMENTS, 8, ANYWHERE, """
                T <x=name> = <c=var Cell>.TField;
                <Cell>.TField <plus>= <T>;
                Trace.note(@, <x> - <c>.TField);

                <c=var Cell>.TField = <T>;
                <simple>
                <set T> += <c>.TField;
                <c>.TField = <T>;

                int <i=name> = <subscript>;
                <s=var T[]>[<i>] = (T) <int>;
                <T[]>[<subscript>] <plus>= <T>;
                Trace.note(@, <s>[<i>]);

                T <x=name> = Heap.TField;
                if (<boolean>) {
                    Heap.TField += <call int>;
                }
                Trace.note(@, Heap.TField - <x>);

                <var Cell>.next = <Cell>;
                Trace.note(@, <var Cell>.nextOrThis().TField++);

                System.arraycopy(<T[]>, <subscript>, <T[]>, <small>, <small> >> 1);

                System.arraycopy(<s=var T[]>, <small>, <s>, <small>, Heap.count);

                T[] <s=name> = java.util.Arrays.copyOf(<T[]>, Heap.count);
                Trace.note(@, <s>[<small> >> 1] + <s>.length);
                """);
        grammar.statements(NUMBERS, 2, ANYWHERE, """
                <c=var Cell>.TField = <T>;
                <Cell>.TVolatile <plus>= <T>;
                Trace.note(@, <c>.TField + <c>.TVolatile);

                Heap.TVolatile = <T>;
                """);
    }

    private static void addEscapes(Grammar grammar) {
        grammar.statements(ELEMENTS, 12, Scope::mayNest, """
                Cell <c=name> = new Cell(<int>);
                <c>.TField = <T>;
                <block>
                <interruption>
                Trace.note(@, <c>.TField + <c>.key);

                Cell <c=final Cell> = new Cell(<int>, <long>, null);
                if (<condition>) {
                    Heap.object = <c>;
                }
                <block>
                Trace.note(@, <c>.intField + <c>.TField);
                Trace.note(@, Heap.object == <c>);

                Cell <c=name> = new Cell(<int>);
                if (<condition>) {
                    <c>.TField = <T>;
                    <block>
                } else {
                    <c> = <Cell>;
                }
                Trace.note(@, <c>.TField++ + <c>.key);

                Cell <c=name> = new Cell(<int>);
                Cell <d=name> = new Cell(<int>, <long>, <c>);
                <c>.next = <d>;
                <d>.next.TField = <T>;
                <interruption>
                <c>.TField++;
                Trace.note(@, <d>.next.TField + <c>.next.longField);
                Trace.note(@, <c>.next.next == <c>);

                T[] <s=name> = {<T>, <var T>, <k>};
                <block>
                <s>[1] += <T>;
                <interruption>
                Trace.note(@, <s>[0] + <s>[1] - <s>[2]);

                T[] <s=name> = new T[4];
                <s>[<int> & 3] = <T>;
                if (<rare>) {
                    Heap.object = <s>;
                }
                Trace.note(@, <s>[<small> & 3]);

                Cell[] <s=name> = {new Cell(<int>), <Cell>};
                <s>[0].TField = <T>;
                <interruption>
                Trace.note(@, <s>[0].TField + <s>[1].key);
                """);
    }

    private static void addLocks(Grammar grammar) {
        grammar.statements(MOSTLY_INTEGERS, 6, Scope::mayNest, """
                synchronized (<Cell>) {
                    <block>
                }

                Cell <c=name> = new Cell(<int>);
                synchronized (<c>) {
                    <c>.TField = <T>;
                    <block>
                    <interruption>
                    Trace.note(@, <c>.add(<int>) + <c>.TField);
                }

                Cell <c=final Cell> = new Cell(<int>);
                synchronized (<c>) {
                    synchronized (<Cell>) {
                        <block>
                        if (<rare>) {
                            Trace.note(@, Thread.holdsLock(<c>));
                        }
                    }
                }

                Cell <c=name> = <Cell>;
                <try> {
                    synchronized (<c>) {
                        <block>
                    }
                    <set int> += <c>.add(1) + <c>.divide(<int> & 15);
                } catch (RuntimeException <name>) {
                    Trace.note(@, <c> != null && Thread.holdsLock(<c>));
                }
                """);
    }
}
