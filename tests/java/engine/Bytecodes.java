// landfall-options: -Xbatch -XX:RetranslateThreshold=2 -XX:CompileThreshold=1
// stress: 20011
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The bytecodes that Arithmetic leaves out, in every encoding, on edge values, before and after retranslation. */
public class Bytecodes {
    static final int BIPUSH = 0x10, SIPUSH = 0x11, LDC = 0x12, ILOAD = 0x15, ILOAD_0 = 0x1a, ALOAD_0 = 0x2a;
    static final int IALOAD = 0x2e, ISTORE = 0x36, ISTORE_0 = 0x3b, IASTORE = 0x4f, POP = 0x57, DUP = 0x59, IINC = 0x84;
    static final int IRETURN = 0xac, ARETURN = 0xb0, GETSTATIC = 0xb2, NEW = 0xbb, WIDE = 0xc4;
    static final String OBJECT = "Ljava/lang/Object;";

    /** In the order of the families of bytecodes. */
    static final List<String> TYPES = List.of("I", "J", "F", "D", OBJECT, "B", "C", "S", "Z");
    static final Object[] INTS = {0, 1, -1, 2, 0x80, 0x8000, 0x1FF7F, Integer.MIN_VALUE, Integer.MAX_VALUE};
    static final Object[][] VALUES = {INTS, {Long.MIN_VALUE, 0xFFFFFFFFL, -0x100000000L},
        {-0f, Float.MIN_VALUE, Float.NaN}, {-0d, Double.MIN_VALUE, -Double.MAX_VALUE}, {null, "text", 1}};

    static int version = 49;

    static byte[] u2(int... values) {
        return RawClass.u2(values);
    }

    static byte[] bytes(Object... parts) {
        return RawClass.bytes(parts);
    }

    /** Prints the results for each combination of arguments, which must be the same each time round. */
    static void check(String title, String descriptor, Function<RawClass, byte[]> body, Object[]... arguments)
            throws ReflectiveOperationException {
        RawClass raw = new RawClass("C").constructor("java/lang/Object");
        raw.major = version;
        raw.method(RawClass.PUBLIC | RawClass.STATIC, "m", descriptor, raw.code(260, 320, body.apply(raw)));
        Method method = new RawClass.Loader().define(raw).getDeclaredMethods()[0];
        Set<List<Object>> rounds = new LinkedHashSet<>();
        for (int round = 0; round < (arguments.length == 0 ? 4 : 2); round++) {
            List<Object> results = new ArrayList<>();
            callAll(method, arguments, new Object[arguments.length], 0, results);
            rounds.add(results);
        }
        System.out.println(title + ": " + rounds);
    }

    static void callAll(Method method, Object[][] choices, Object[] chosen, int next, List<Object> results)
            throws IllegalAccessException {
        for (int index = 0; next < choices.length && index < choices[next].length; index++) {
            chosen[next] = choices[next][index];
            callAll(method, choices, chosen, next + 1, results);
        }
        if (next == choices.length) {
            try {
                Object result = method.invoke(null, chosen);
                results.add(result instanceof Object[] array ? Arrays.deepToString(array) : result);
            } catch (InvocationTargetException e) {
                results.add(e.getCause().getClass().getSimpleName());
            }
        }
    }

    static void constants() throws ReflectiveOperationException {
        for (int opcode = 1; opcode <= 15; opcode++) {
            int family = "4000000011222330".charAt(opcode - 1) - '0';
            byte[] code = bytes(0, opcode, IRETURN + family);
            check("constant " + opcode, "()" + TYPES.get(family), c -> code);
        }
        for (int value : new int[] {-32768, -129, -128, 127, 128, 32767}) {
            check("bipush " + value, "()I", c -> bytes(BIPUSH, value, IRETURN));
            check("sipush " + value, "()I", c -> bytes(SIPUSH, u2(value), IRETURN));
        }
        for (int bits : new int[] {1, -2, Integer.MIN_VALUE, Integer.MAX_VALUE}) {
            byte[] word = RawClass.u4(bits);
            check("ldc int " + bits, "()I", c -> bytes(LDC, c.constant(3, word), IRETURN));
            check("ldc_w float " + bits, "()F", c -> bytes(LDC + 1, u2(c.constant(4, word)), IRETURN + 2));
            check("ldc2_w low " + bits, "()J", c -> bytes(LDC + 2, u2(c.constant(5, new byte[4], word)), IRETURN + 1));
            check("ldc2_w both " + bits, "()D", c -> bytes(LDC + 2, u2(c.constant(6, word, word)), IRETURN + 3));
        }
    }

    static void locals() throws ReflectiveOperationException {
        for (int family = 0; family < 5; family++) {
            ByteArrayOutputStream code = new ByteArrayOutputStream();
            code.write(ILOAD_0 + 4 * family);
            for (int local = 3; local >= 0; local--) {
                code.writeBytes(bytes(ISTORE_0 + 4 * family + local, ILOAD_0 + 4 * family + local));
            }
            code.writeBytes(bytes(ISTORE + family, 255, ILOAD + family, 255, WIDE, ISTORE + family, u2(300), WIDE,
                    ILOAD + family, u2(300), IRETURN + family));
            check("locals", "(" + TYPES.get(family) + ")" + TYPES.get(family), c -> code.toByteArray(), VALUES[family]);
        }
        for (int step : new int[] {-32768, -128, 127, 32767}) {
            check("iinc " + step, "(I)I", c -> bytes(IINC, 0, step, WIDE, IINC, u2(0, step), ILOAD_0, IRETURN), INTS);
        }
    }

    /** Each form of each stack instruction, as the stack before it and after it. The result lists what is left. */
    static void stack() throws ReflectiveOperationException {
        String[][] forms = {{"II:I"}, {"III:I", "IJ:I"}, {"I:II"}, {"II:III"}, {"III:IIII", "JI:IJI"},
            {"II:IIII", "J:JJ"}, {"III:IIIII", "IJ:JIJ"}, {"IIII:IIIIII", "IIJ:JIIJ", "JII:IIJII", "JJ:JJJ"}, {"II:II"}};
        for (int step = 0; step < forms.length; step++) {
            for (String form : forms[step]) {
                String[] sides = form.split(":");
                ByteArrayOutputStream code = new ByteArrayOutputStream();
                for (int index = 0; index < sides[0].length(); index++) {
                    code.writeBytes(bytes(ILOAD_0, 0x04 + index, 0x60, sides[0].charAt(index) == 'J' ? 0x85 : 0));
                }
                code.writeBytes(bytes(POP + step, 0x03, ISTORE_0));
                for (int index = sides[1].length() - 1; index >= 0; index--) {
                    code.writeBytes(bytes(sides[1].charAt(index) == 'J' ? 0x88 : 0, ILOAD_0, BIPUSH, 10, 0x68, 0x60, ISTORE_0));
                }
                check("stack " + step + " " + form, "(I)I", c -> bytes(code.toByteArray(), ILOAD_0, IRETURN), new Object[] {0});
            }
        }
    }

    /** Stores take any int, and cut it down to the variable's type. */
    static void variables() throws ReflectiveOperationException {
        Class<?>[] elements = {int.class, long.class, float.class, double.class, String.class, byte.class, char.class,
            short.class, boolean.class};
        for (int index = 0; index < TYPES.size(); index++) {
            String type = TYPES.get(index);
            int family = index < 5 ? index : 0;
            int element = index == 8 ? 5 : index;
            String value = TYPES.get(family);
            Object[] arrays = {Array.newInstance(elements[index], 2), null};
            Object[] indexes = {0, 1, 2, -1, Integer.MIN_VALUE, Integer.MAX_VALUE, 1 << 29, 1 << 30};
            byte[] storeAndLoad = bytes(ALOAD_0, ILOAD_0 + 1, 0x5c, ILOAD + family, 2, IASTORE + element,
                    IALOAD + element, IRETURN + family);
            String descriptor = "([" + type + "I" + value + ")" + value;
            check("element " + type, descriptor, c -> storeAndLoad, new Object[] {arrays[0]}, new Object[] {1}, VALUES[family]);
            check("store index " + type, descriptor, c -> storeAndLoad, arrays, indexes, new Object[] {VALUES[family][1]});
            check("load index " + type, "([" + type + "I)" + value,
                    c -> bytes(ALOAD_0, ILOAD_0 + 1, IALOAD + element, IRETURN + family), arrays, indexes);
            for (int access : new int[] {0, RawClass.VOLATILE}) {
                check("static " + type, "(" + value + ")" + value, c -> {
                    byte[] field = u2(c.field(RawClass.STATIC | access, "f", type).fieldRef("C", "f", type));
                    return bytes(ILOAD + family, 0, GETSTATIC + 1, field, GETSTATIC, field, IRETURN + family);
                }, VALUES[family]);
                check("field " + type, "(" + value + ")" + value, c -> {
                    byte[] field = u2(c.field(access, "f", type).fieldRef("C", "f", type));
                    return bytes(NEW, u2(c.thisClass), DUP, 0xb7, u2(c.methodRef("C", "<init>", "()V")), DUP,
                            ILOAD + family, 0, GETSTATIC + 3, field, GETSTATIC + 2, field, IRETURN + family);
                }, VALUES[family]);
            }
        }
    }

    /** Case n returns n + 1, and the default 0. */
    static byte[] switchCode(int padding, boolean isTable, int... keys) {
        int start = padding + 1;
        int alignment = 3 - start % 4;
        int size = 1 + alignment + (isTable ? 12 + 4 * keys.length : 8 + 8 * keys.length);
        ByteArrayOutputStream code = new ByteArrayOutputStream();
        code.writeBytes(bytes(new byte[padding], ILOAD_0, isTable ? 0xaa : 0xab, new byte[alignment], RawClass.u4(size)));
        code.writeBytes(isTable ? bytes(RawClass.u4(keys[0]), RawClass.u4(keys[keys.length - 1])) : RawClass.u4(keys.length));
        for (int index = 0; index < keys.length; index++) {
            code.writeBytes(bytes(isTable ? new byte[0] : RawClass.u4(keys[index]), RawClass.u4(size + 3 * index + 3)));
        }
        for (int result = 0; result <= keys.length; result++) {
            code.writeBytes(bytes(BIPUSH, result, IRETURN));
        }
        return code.toByteArray();
    }

    static void branches() throws ReflectiveOperationException {
        int least = Integer.MIN_VALUE;
        int most = Integer.MAX_VALUE;
        int[][] ranges = {{-1, 0, 1}, {least, least + 1}, {most - 1, most}, {2}};
        int[][] scattered = {{}, {least, most}, {least, -1, 1, 0x8000, most}, {0, 2, 0x80}};
        for (int turn = 0; turn < 4; turn++) {
            byte[] table = switchCode(turn, true, ranges[turn]);
            byte[] lookup = switchCode(turn, false, scattered[turn]);
            check("tableswitch", "(I)I", c -> table, INTS);
            check("lookupswitch", "(I)I", c -> lookup, INTS);
        }
        Object[] references = VALUES[4];
        for (int opcode : new int[] {0xa5, 0xa6, 0xc6, 0xc7}) {
            check("branch " + opcode, "(" + OBJECT + OBJECT + ")I",
                    c -> bytes(ALOAD_0, ALOAD_0 + 1, opcode, u2(5), 0x03, IRETURN, 0x04, IRETURN), references, references);
        }
        byte[] filler = new byte[40000];
        check("goto_w", "()I", c -> bytes(0xc8, RawClass.u4(40007), 0x05, IRETURN, filler, 0xc8, RawClass.u4(-40002)));
        check("jsr_w", "(I)I", c -> bytes(0xc9, RawClass.u4(40007), ILOAD_0, IRETURN, filler, WIDE, ISTORE + 4, u2(256),
                IINC, 0, 1, WIDE, 0xa9, u2(256)), INTS);
    }

    static void objects() throws ReflectiveOperationException {
        Object[] lengths = {0, 2, -1, Integer.MIN_VALUE};
        for (int type = 4; type <= 11; type++) {
            byte[] code = bytes(ILOAD_0, 0xbc, type, 0xbe, IRETURN);
            check("newarray " + type, "(I)I", c -> code, lengths);
        }
        check("anewarray", "(I)" + OBJECT, c -> bytes(ILOAD_0, 0xbd, u2(c.type("[I")), ARETURN), lengths);
        for (String type : List.of("[[D", "[[[Ljava/lang/String;")) {
            check("multianewarray", "(II)" + OBJECT,
                    c -> bytes(ILOAD_0, ILOAD_0 + 1, 0xc5, u2(c.type(type)), 2, ARETURN), lengths, lengths);
        }
        byte[] ones = new byte[255];
        Arrays.fill(ones, (byte) 0x04);
        check("255 dimensions", "()I", c -> bytes(ones, 0xc5, u2(c.type("[".repeat(255) + "B")), 255, 0xbe, IRETURN));
        Object[] samples = {null, "text", new Object(), new int[0], new int[0][], new String[0], new Runnable[0][]};
        for (String type : List.of("java/lang/Object", "java/lang/Comparable", "java/lang/Cloneable", "[I", "[J",
                "[" + OBJECT, "[Ljava/io/Serializable;", "[[" + OBJECT, "Missing")) {
            check("instanceof " + type, "(" + OBJECT + ")I", c -> bytes(ALOAD_0, 0xc1, u2(c.type(type)), IRETURN), samples);
            check("checkcast " + type, "(" + OBJECT + ")I", c -> bytes(ALOAD_0, 0xc0, u2(c.type(type)), 0x04, IRETURN), samples);
        }
        check("athrow", "(Ljava/lang/Error;)V", c -> bytes(ALOAD_0, 0xbf), new Object[] {null, new AssertionError()});
        check("monitors", "(" + OBJECT + ")V", c -> bytes(ALOAD_0, DUP, 0xc2, 0xc3, 0xb1), VALUES[4]);
        check("arraylength", "([I)I", c -> bytes(ALOAD_0, 0xbe, IRETURN), new Object[] {null, new int[3]});
    }

    /** A call of each kind runs in every version of the class file. */
    static void versions() throws ReflectiveOperationException {
        for (version = 45; version <= 61; version++) {
            check("version " + version, "(Ljava/lang/String;)" + OBJECT, c -> bytes(ALOAD_0,
                    0xb6, u2(c.methodRef("java/lang/String", "trim", "()Ljava/lang/String;")),
                    0xb9, u2(c.interfaceMethodRef("java/lang/CharSequence", "length", "()I")), 1, 0,
                    0xb8, u2(c.methodRef("java/lang/Integer", "valueOf", "(I)Ljava/lang/Integer;")), ARETURN),
                    new Object[] {" ab ", null});
        }
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        constants();
        locals();
        stack();
        variables();
        branches();
        objects();
        versions();
    }
}
