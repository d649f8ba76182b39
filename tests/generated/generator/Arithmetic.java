package generator;

import static generator.Grammar.ANYWHERE;
import static generator.Grammar.FLOATS;
import static generator.Grammar.GUARDED;
import static generator.Grammar.INTEGERS;
import static generator.Grammar.MOSTLY_INTEGERS;
import static generator.Grammar.NUMBERS;

/**
 * Templates of arithmetic, above all the shapes that rewrite rules match or nearly match. Nothing here shows the sign
 * or payload of a NaN, or calls a function of Math that may be inexact.
 */
final class Arithmetic {
    private Arithmetic() {}

    static void addTo(Grammar grammar) {
        grammar.words("shift", "0 1 1 2 3 4 5 7 8 15 16 24 30 31 32 33 48 56 63 64 65 -1 -8");
        grammar.words("factor", "1 -1 2 -2 3 -3 4 5 6 7 -7 8 -8 9 10 15 16 17 31 100 255 641 1000 65536 1000000007 "
                + "0x40000000 0x7FFFFFFF 0x80000000 0x80000001");
        grammar.words("wideFactor", "0x80000000L 0xFFFFFFFFL 0x100000000L 0x100000001L -0x100000000L 10000000000L "
                + "0x4000000000000000L 0x7FFFFFFFFFFFFFFFL 0x8000000000000000L");
        grammar.words("mask", "1 3 7 15 31 63 0xFF 0xFF00 0x7FFF 0xFFFF 0xFFFF0000 0x7FFFFFFF -2 -8 -256");
        grammar.words("plus", "+ -");
        grammar.words("operator", "+ - *");
        grammar.words("bitwise", "& | ^");
        grammar.words("shifted", "<< >> >>>");
        grammar.words("divided", "/ %");
        grammar.words("compared", "< <= > >= == !=");
        grammar.words("ordered", "< <= > >=");
        grammar.words("extreme", "Math.min Math.max");
        grammar.words("narrow", "byte char short");
        addNumbers(grammar);
        addIntegers(grammar);
        addFloats(grammar);
        addConversions(grammar);
        addConditions(grammar);
        addAssignments(grammar);
    }

    private static void addNumbers(Grammar grammar) {
        grammar.expressions(NUMBERS, 14, ANYWHERE, """
                <T> <operator> <T>
                <T> <plus> <T>
                <T> <operator> <k>
                <k> - <T>
                -<T>
                <boolean> ? <T> : <T>
                """);
        grammar.expressions(NUMBERS, 8, ANYWHERE, """
                <a> <operator> <a>
                (<T> <plus> <const T>) <plus> <const T>
                (<a> <plus> <const T>) <plus> (<b> <plus> <const T>)
                <const T> - (<T> <plus> <const T>)
                (<T> <operator> <const T>) * <const T>
                (<a> <plus> <b>) <plus> <a>
                (<a> <plus> <b>) <plus> <b>
                <a> - (<a> <plus> <T>)
                (<a> <plus> <T>) - (<a> <plus> <T>)
                (<a> - <b>) + (<b> - <T>)
                <a> * <T> <plus> <a> * <T>
                <T> * <T> <plus> <T>
                0 - (<T> - <T>)
                -(-<T>)
                (-<T>) <operator> (-<T>)
                <T> <operator> 0
                <T> * -1
                <a> <compared> 0 ? -<a> : <a>
                <a> == <k> ? <k> : <a>
                Math.abs(-<T>)
                Math.abs(Math.abs(<T>))
                """);
        grammar.expressions(NUMBERS, 5, ANYWHERE, """
                <extreme>(<T>, <T>)
                <extreme>(<a>, <a>)
                <extreme>(<a>, <extreme>(<a>, <b>))
                <extreme>(<extreme>(<b>, <a>), <a>)
                <extreme>(<extreme>(<a>, <b>), <extreme>(<b>, <a>))
                <extreme>(<extreme>(<T>, <const T>), <const T>)
                <extreme>(<a> + <const T>, <a> + <const T>)
                <extreme>(<a>, -<a>)
                <a> <ordered> <b> ? <a> : <b>
                """);
    }

    private static void addIntegers(Grammar grammar) {
        grammar.expressions(INTEGERS, 12, ANYWHERE, """
                <T> <bitwise> <T>
                <T> <bitwise> <k>
                <T> <shifted> <int>
                <T> <shifted> <shift>
                <T> <shifted> (<int> & <mask>)
                (<T> <shifted> <shift>) <shifted> <shift>
                (<T> << <n=shift>) <shifted> <n>
                (<T> <shifted> <n=shift>) << <n>
                (<T> <shifted> <shift>) & <mask>
                (<T> & <mask>) <shifted> <shift>
                (<T> <plus> <k>) <shifted> <shift>
                (<T> <bitwise> <mask>) <bitwise> <mask>
                ((<T> << <shift>) + <T>) & <mask>
                <T> + (<T> << <shift>)
                (<a> << <n=shift>) <bitwise> (<a> >>> (BOX.SIZE - <n>))
                (<a> << <n=var int>) <bitwise> (<a> <shifted> -<n>)
                (<a> <bitwise> <b>) <bitwise> <a>
                (<a> <bitwise> <b>) <plus> (<a> <bitwise> <b>)
                ~<T> <bitwise> ~<T>
                <a> <bitwise> ~<a>
                <a> & (<a> - 1)
                <a> & -<a>
                ~(<T> <plus> <k>)
                ~<T> + 1
                """);
        grammar.expressions(INTEGERS, 6, ANYWHERE, """
                <T> * <factor>
                <T> / <factor>
                <T> % <factor>
                (<T> & <mask>) <divided> <factor>
                (<T> * <n=factor>) <divided> <n>
                (<T> <divided> <factor>) <divided> <factor>
                <a> - <a> / <n=factor> * <n>
                <a> / (<b> | 1) + <a> % (<b> | 1)
                <T> <divided> (<T> | 1)
                <T> <divided> Heap.divisor
                BOX.MIN_VALUE <divided> (<T> >> 63 | 1)
                Math.floorDiv(<T>, <factor>)
                Math.floorMod(<T>, <T> | 1)
                """);
        grammar.expressions(INTEGERS, 4, ANYWHERE, """
                (T) BOX.bitCount(<T>)
                (T) BOX.numberOfLeadingZeros(<T>)
                (T) BOX.numberOfTrailingZeros(<T>)
                (T) BOX.signum(<T>)
                BOX.reverse(<T>)
                BOX.reverseBytes(<T>)
                BOX.highestOneBit(<T>)
                BOX.lowestOneBit(<T>)
                BOX.rotateLeft(<T>, <int>)
                BOX.rotateRight(<T>, <shift>)
                BOX.divideUnsigned(<T>, <T> | 1)
                BOX.remainderUnsigned(<T>, <factor>)
                (T) BOX.compareUnsigned(<T>, <T>)
                """);
        grammar.expressions(INTEGERS, 6, GUARDED, """
                <T> <divided> <T>
                <T> <divided> (<T> & 7)
                <a> <divided> <a>
                0 <divided> <T>
                (<T> <divided> <T>) * 0
                Math.addExact(<T>, <T>)
                Math.subtractExact(<T>, <T>)
                Math.multiplyExact(<T>, <T>)
                Math.negateExact(<T>)
                Math.incrementExact(<T>)
                (T) Math.toIntExact(<long>)
                """);
        grammar.expressions("long", 4, ANYWHERE, """
                <long> * <wideFactor>
                <long> <divided> <wideFactor>
                <long> <bitwise> <wideFactor>
                Math.multiplyHigh(<long>, <long>)
                (long) <int> <operator> (long) <int>
                (long) <int> << 32 | <int> & 0xFFFFFFFFL
                """);
    }

    private static void addFloats(Grammar grammar) {
        grammar.expressions(FLOATS, 10, ANYWHERE, """
                <T> / <T>
                <T> / <k>
                <T> / <factor>
                <T> % <factor>
                <a> / <a>
                <T> <operator> -0f
                1 / (<T> * 0)
                (T) Math.sqrt(Math.abs(<T>))
                (T) Math.sqrt(<T>)
                (T) Math.floor(<T>)
                (T) Math.ceil(<T>)
                (T) Math.rint(<T>)
                Math.signum(<T>)
                Math.fma(<T>, <T>, <T>)
                <a> != <a> ? <b> : Math.copySign(<T>, <a>)
                """);
    }

    private static void addConversions(Grammar grammar) {
        grammar.expressions(NUMBERS, 8, ANYWHERE, """
                (T) <int>
                (T) <long>
                (T) <float>
                (T) <double>
                (T) <byte>
                (T) <char>
                (T) <short>
                (T) (<narrow>) <T>
                (T) (int) <T>
                (T) (long) <T>
                (T) (float) <T>
                (T) ((double) <T> <operator> (double) <T>)
                (T) (<int> <plus> <const int>)
                (T) (<boolean> ? 1 : 0)
                """);
        grammar.expressions("byte char short", 10, ANYWHERE, """
                (T) <int>
                (T) <long>
                (T) <double>
                (T) (<T> <operator> <T>)
                (T) (<T> <shifted> <shift>)
                """);
        grammar.expressions("char short", 1, ANYWHERE, "BOX.reverseBytes(<T>)");
        grammar.expressions("int", 3, ANYWHERE, """
                (int) (<long> <shifted> <shift>)
                Long.compare(<long>, <long>)
                Integer.compare(<int>, <int>)
                Float.compare(<float>, <float>)
                Double.compare(<double>, <double>)
                Float.floatToIntBits(<float>)
                <x=var float> == <x> ? Float.floatToRawIntBits(<x>) : 0
                Math.round(<float>)
                """);
        grammar.expressions("long", 3, ANYWHERE, """
                Integer.toUnsignedLong(<int>)
                Double.doubleToLongBits(<double>)
                <x=var double> == <x> ? Double.doubleToRawLongBits(<x>) : 0
                Math.round(<double>)
                """);
        grammar.expressions("float", 1, ANYWHERE, "Float.intBitsToFloat(<int>)");
        grammar.expressions("double", 1, ANYWHERE, "Double.longBitsToDouble(<long>)");
    }

    private static void addConditions(Grammar grammar) {
        grammar.paragraphs("boolean", MOSTLY_INTEGERS, 20, ANYWHERE, """
                <T> <compared> <T>

                <T> <compared> <k>

                <T> <compared> 0

                !(<T> <ordered> <T>)

                <a> <compared> <a>

                <a> - <b> <compared> 0

                <a> <plus> <k> <compared> <a>

                <a> + <k> <compared> <b> + <k>

                <a> >= 0 && <a> < <b>

                <a> <ordered> <const T> && <a> <ordered> <const T>

                <a> <compared> <b> || <b> <compared> <a>

                BOX.compare(<T>, <T>) <compared> 0
                """);
        grammar.paragraphs("boolean", INTEGERS, 8, ANYWHERE, """
                (<T> & <mask>) == 0

                (<T> & <n=mask>) <compared> <n>

                <T> % <factor> <compared> 0

                (<narrow>) <T> <compared> <const int>

                Math.abs(<T>) < 0

                BOX.compareUnsigned(<T>, <T>) <compared> 0

                <a> + BOX.MIN_VALUE <ordered> <b> + BOX.MIN_VALUE
                """);
        grammar.expressions("boolean", 5, ANYWHERE, """
                <boolean> && <boolean>
                <boolean> || <boolean>
                <boolean> <bitwise> <boolean>
                <var boolean>
                <rare>
                Double.isInfinite(<double>)
                Float.isNaN(<float>)
                """);
    }

    private static void addAssignments(Grammar grammar) {
        grammar.statements("int", 24, ANYWHERE, "<simple>");
        grammar.statements(MOSTLY_INTEGERS, 10, ANYWHERE, """
                Trace.note(@, <T>);
                Trace.note(@, <T>);
                Trace.note(@, <boolean>);
                """);
        grammar.paragraphs("simple", MOSTLY_INTEGERS, 20, ANYWHERE, """
                <set T> <plus>= <T>;

                <set T> <plus>= <T>;

                <set T> = <T>;

                Trace.note(@, <T>);

                T <x=new T> = <T>;
                Trace.note(@, <x>);
                """);
        grammar.paragraphs("simple", "byte char short int long", 4, ANYWHERE, """
                <set T> ^= <int>;

                <set T> <shifted>= <shift>;

                <set T> <operator>= <double>;

                <set int> += <x=set T>++ <operator> --<x>;
                """);
        grammar.paragraphs("simple", "boolean", 1, ANYWHERE, "<set boolean> ^= <boolean>;");
        grammar.expressions(NUMBERS, 1, ANYWHERE, """
                <set T>++
                <x=set T> <operator> (<x> = <T>)
                """);
    }
}
