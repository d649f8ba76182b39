// landfall-options: -Xbatch -XX:RetranslateThreshold=2 -XX:CompileThreshold=1
// stress: 2003
import java.lang.reflect.Method;
import java.util.function.Function;

/** Code that a verifier accepts also runs, however odd its flow, and whatever stands where control never comes. */
public class UnusualFlow {
    static final int ICONST_1 = 0x04, ICONST_2 = 0x05, LCONST_1 = 0x0a, ILOAD_0 = 0x1a, ASTORE_1 = 0x4c, ASTORE_2 = 0x4d;
    static final int POP = 0x57, IADD = 0x60, IINC = 0x84, IFEQ = 0x99, GOTO = 0xa7, JSR = 0xa8, RET = 0xa9;
    static final int ASTORE_3 = 0x4e, IRETURN = 0xac;

    static byte[] u2(int... values) {
        return RawClass.u2(values);
    }

    static byte[] bytes(Object... parts) {
        return RawClass.bytes(parts);
    }

    static String results(int version, Function<RawClass, byte[]> code) throws ReflectiveOperationException {
        RawClass raw = new RawClass("C");
        raw.major = version;
        raw.method(RawClass.PUBLIC | RawClass.STATIC, "m", "(I)I", code.apply(raw));
        Method method = new RawClass.Loader().define(raw).getMethod("m", int.class);
        String results = "";
        for (int round = 0; round < 6; round++) {
            results += method.invoke(null, round % 2);
        }
        return results;
    }

    static void check(String title, int version, Function<RawClass, byte[]> code) throws ReflectiveOperationException {
        System.out.println(title + ": " + results(version, code));
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        for (int version : new int[] {49, 50}) {
            check("handler of dead code", version, c -> c.code(1, 1,
                    bytes(ILOAD_0, IRETURN, 0, POP, POP, IRETURN), RawClass.table(u2(2, 3, 3, 0))));
        }
        check("dead call of a subroutine", 49, c -> c.code(1, 2,
                bytes(JSR, u2(9), ILOAD_0, IRETURN, JSR, u2(4), IRETURN, ASTORE_1, IINC, 0, 5, RET, 1)));
        // HotSpot verifies this one, and then fails to link it.
        boolean isStock = !System.getProperty("java.vm.name").contains("Landfall");
        System.out.println("one return address in two locals: " + (isStock ? "020202" : results(49, c -> c.code(2, 4,
                bytes(JSR, u2(5), ILOAD_0, IRETURN,
                        ILOAD_0, IFEQ, u2(9),
                        ASTORE_1, JSR, u2(11), ICONST_2, IRETURN,
                        ASTORE_2, JSR, u2(5), RET, 2,
                        ASTORE_3, RET, 3)))));
        // The frame at the end has two unusable entries below an int.
        byte[] longFirst = bytes(ILOAD_0, IFEQ, u2(8), LCONST_1, ICONST_2, GOTO, u2(6), ILOAD_0, ILOAD_0, ICONST_1);
        byte[] intsFirst = bytes(ILOAD_0, IFEQ, u2(9), ILOAD_0, ILOAD_0, ICONST_2, GOTO, u2(5), LCONST_1, ICONST_1);
        for (byte[] code : new byte[][] {longFirst, intsFirst}) {
            int branch = code == longFirst ? 9 : 10;
            byte[] frames = RawClass.table(bytes(branch), bytes(255, u2(11 - branch, 1), 1, u2(3), 0, 0, 1));
            check("a long merged with two ints", 61, c -> c.code(4, 1, bytes(code, ILOAD_0, IADD, IRETURN),
                    RawClass.table(), c.attribute("StackMapTable", frames)));
        }
    }
}
