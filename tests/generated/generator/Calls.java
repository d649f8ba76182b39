package generator;

import static generator.Grammar.ANYWHERE;
import static generator.Grammar.GUARDED;
import static generator.Grammar.MOSTLY_INTEGERS;
import static generator.Grammar.NUMBERS;

/** Templates of calls, type checks, lambdas, boxes and strings. The classes of shapes are those of ProgramWriter. */
final class Calls {
    private Calls() {}

    static void addTo(Grammar grammar) {
        addCalls(grammar);
        addTypeChecks(grammar);
        addLibrary(grammar);
    }

    private static void addCalls(Grammar grammar) {
        grammar.expressions(NUMBERS + " Cell", 6, ANYWHERE, "<call T>");
        grammar.expressions("int", 1, ANYWHERE, """
                Events.poll(<int>)
                Events.callSite(<int>)
                """);
        grammar.expressions("int", 6, scope -> scope.mayDispatch, """
                <Shape>.scale(<int>)
                <Shape>.offset(<int>)
                <Shape>.weight
                """);
        grammar.expressions("long", 6, scope -> scope.mayDispatch, """
                <Shape>.apply(<int>, <long>)
                ((Operation) <Shape>).apply(<int>, <long>)
                ((Operation) <Shape>).twice(<int>)
                """);
        grammar.statements("int", 16, scope -> scope.mayDispatch, """
                Trace.note(@, <call>);

                <try> {
                    Trace.note(@, <call>);
                } catch (RuntimeException <e=name>) {
                    Trace.note(@, <e>);
                }
                """);
        grammar.statements("int", 8, scope -> scope.mayDispatch, """
                <set long> += <Shape>.apply(<int>, <long>);

                <set long> ^= ((Operation) <Shape>).apply(<int>, <long>);

                <set int> += <Shape>.scale(Events.poll(<int>)) + ((Shape) Heap.shape).scale(<var int>);

                Shape <p=final Shape> = <boolean> ? new First(<int>) : new Second(<int>);
                <interruption>
                Trace.note(@, <p>.apply(<int>, <long>) + <p>.weight);
                """);
        // More values live across a call than any CPU has registers, together with the method's own.
        grammar.statements(MOSTLY_INTEGERS, 3, ANYWHERE, """
                T <m=name> = <a> + 1, <n=name> = <b> * 3, <o=name> = <m> - <var T>, <p=name> = <n> + <var T>;
                T <q=name> = <m> * <n>, <r=name> = <o> - <p>, <s=name> = <T>, <t=name> = <q> + <s>;
                long <u=name> = <var long> + 1, <v=name> = <u> * <var int>, <w=name> = <v> >> <var int>;
                double <x=name> = <var double> * 2, <y=name> = <x> - <var float>, <z=name> = <y> * <x>;
                <interruption>
                Trace.note(@, Events.poll(1) * <m> - <n> + <o> * <p> - <q> + <r> * <s> - <t>);
                Trace.note(@, <u> ^ <v> - <w> ^ (long) (<x> + <y> - <z>));
                """);
        grammar.paragraphs("recursion", "int long double", 1, ANYWHERE, """
                static T recurse(int depth, T <x=new T>, Cell <c=final Cell>) {
                    if (depth <= 0) {
                        return <T>;
                    }
                    Cell <d=final Cell> = new Cell(depth, <long>, <c>);
                    <simple>
                    return recurse(depth - 1, <T>, <Cell>) <operator> <x> + <d>.intField;
                }

                static T recurse(int depth, T <x=new T>, Cell <final Cell>) {
                    <interruption>
                    return depth < 2 ? <x> : recurse(depth - 1, <T>, <Cell>) - recurse(depth - 2, <x>, <Cell>);
                }
                """);
        grammar.statements("int", 2, scope -> scope.mayDispatch && scope.frequency == 1,
                "Trace.note(@, recurse(<int> & 3 | Heap.rare & 4, <int>, <Cell>));");
    }

    private static void addTypeChecks(Grammar grammar) {
        grammar.words("shapeClass", "First Second Third Fourth");
        grammar.words("anyClass", "Cell Shape First Third Operation Number Integer Comparable String int[] Object[]");
        grammar.expressions("Shape", 10, ANYWHERE, """
                (Shape) new First(<int>)
                (Shape) new Second(<int>)
                <boolean> ? <Shape> : <Shape>
                (Shape) Heap.shape
                """);
        grammar.expressions("Object", 10, ANYWHERE, """
                (Object) <Cell>
                (Object) <Shape>
                (Object) <int[]>
                (Object) <int>
                (Object) <double>
                <boolean> ? <Object> : <Object>
                Heap.objects[<int> & 3]
                Heap.object
                """);
        grammar.expressions("Cell", 2, ANYWHERE, "<o=var Object> instanceof Cell ? (Cell) <o> : <Cell>");
        grammar.expressions("Cell", 3, GUARDED, "(Cell) <Object>");
        grammar.expressions("int", 2, GUARDED, """
                ((<shapeClass>) <Shape>).weight
                (int) (Integer) <Object>
                ((int[]) <Object>).length
                """);
        grammar.expressions("boolean", 4, ANYWHERE, """
                <Object> instanceof <anyClass>
                <Shape> instanceof <shapeClass>
                <Shape>.getClass() == <shapeClass>.class
                <anyClass>.class.isInstance(<Object>)
                <Object> == <Cell>
                """);
        grammar.statements("int", 4, ANYWHERE, """
                Heap.objects[<int> & 3] = <Object>;

                if (<Object> instanceof Cell <final Cell>) {
                    <simple>
                }

                Object <o=name> = <Shape>;
                if (<o> instanceof <k=shapeClass>) {
                    <set int> += ((<k>) <o>).weight++;
                }

                Object[] <s=name> = <condition> ? new First[2] : new Operation[2];
                try {
                    <s>[<int> & 1] = <Shape>;
                    Trace.note(@, <s>[0] == null);
                } catch (ArrayStoreException <name>) {
                    <simple>
                }
                """);
    }

    /** Boxes are compared by identity only where Java promises a cache. */
    private static void addLibrary(Grammar grammar) {
        grammar.expressions(NUMBERS, 1, ANYWHERE, """
                (T) BOX.valueOf(<T>)
                (T) BOX.valueOf(<T>).hashCode()
                (T) (<rare> ? (BOX) null : BOX.valueOf(<T>))
                """);
        grammar.expressions("boolean", 1, ANYWHERE, """
                Integer.valueOf((byte) <int>) == Integer.valueOf(<int> & 7)
                Long.valueOf(<long>).equals(<Object>)
                """);
        grammar.statements(MOSTLY_INTEGERS, 3, ANYWHERE, """
                BOX <x=name> = BOX.valueOf(<T>);
                <interruption>
                <x>++;
                Trace.note(@, (T) <x>);

                T <x=final T> = <T>;
                Operation <f=name> = (<final int>, <final long>) <arrow> {
                    return <long> + (long) <x>;
                };
                <interruption>
                <set long> += <f>.apply(<int>, <long>);

                Cell <c=final Cell> = new Cell(<int>);
                Operation <f=name> = (<i=final int>, <final long>) <arrow> {
                    <c>.TField += <T>;
                    return <i>;
                };
                if (<condition>) {
                    <f> = Long::sum;
                }
                Trace.note(@, <f>.twice(<int>) + <c>.TField);
                """);
        grammar.statements("int", 1, scope -> scope.frequency == 1, """
                String <s=name> = "n" + (int) <int> + ':' + <long>;
                Trace.note(@, <s>.hashCode() + <s>.charAt(Heap.count & 3) + <s>.indexOf('1'));

                StringBuilder <s=name> = new StringBuilder().append(<char>);
                <interruption>
                Trace.note(@, <s>.append(<int>).append(<boolean>).toString());

                switch ("k" + (<int> & 3)) {
                    case "k0", "k2" -> {
                        <simple>
                    }
                    default -> <set int>++;
                }
                """);
    }
}
