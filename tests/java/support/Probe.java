import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.invoke.VarHandle.AccessMode;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.List;
import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import jdk.internal.org.objectweb.asm.Type;

/**
 * Accesses the neighbouring variables x and y of a cell, for one type and by one route. Each probe is a class of its
 * own, with the bytecode that javac would write and constant handles. Values travel as their bits.
 */
abstract class Probe {
    static final List<Class<?>> TYPES = List.of(boolean.class, byte.class, char.class, short.class, int.class,
            long.class, float.class, double.class, Object.class);
    /** These differ in every bit, and neither is a NaN. The first is negative in every width. */
    static final long ONE = 0xC1C1C1C1C1C1C1C1L;
    static final long OTHER = ~ONE;

    /** The last two take any access mode; the others have only plain or only volatile accesses. */
    enum Route { PLAIN_FIELD, PLAIN_ELEMENT, VOLATILE_FIELD, UNSAFE, FIELD_HANDLE, ELEMENT_HANDLE }

    static final class Cell {
        boolean xZ, yZ; byte xB, yB; char xC, yC; short xS, yS; int xI, yI;
        long xJ, yJ; float xF, yF; double xD, yD; Object xL, yL;
        volatile boolean vxZ, vyZ; volatile byte vxB, vyB; volatile char vxC, vyC; volatile short vxS, vyS;
        volatile int vxI, vyI; volatile long vxJ, vyJ; volatile float vxF, vyF; volatile double vxD, vyD;
        volatile Object vxL, vyL;
        /** Elements 1 and 2 are x and y. */
        Object array;
    }

    abstract void writeX(Cell cell, long bits);
    abstract void writeY(Cell cell, long bits);
    abstract long readX(Cell cell);
    abstract long readY(Cell cell);
    abstract long writeXReadY(Cell cell, long bits);
    abstract long writeYReadX(Cell cell, long bits);

    private Generator origin;

    static Probe of(Class<?> type, Route route) {
        return of(type, route, null, null, null);
    }

    /** Null if the type lacks a mode. `fence` names a method of VarHandle that goes between accesses, or is null. */
    static Probe of(Class<?> type, Route route, AccessMode write, AccessMode read, String fence) {
        try {
            return new Generator(type, route, write, read, fence).generate();
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    Cell[] newCells(int count) {
        Cell[] cells = new Cell[count];
        for (int index = 0; index < count; index++) {
            cells[index] = new Cell();
            cells[index].array = origin.usesArray() ? Array.newInstance(origin.type, 4) : null;
        }
        return cells;
    }

    void report(Object result) {
        String modes = origin.write == null ? "" : " " + origin.write + " " + origin.read;
        System.out.println(origin.type + " " + origin.route + modes + (origin.fence == null ? "" : " " + origin.fence)
                + ": " + result);
    }

    // For the generated code.

    static final sun.misc.Unsafe UNSAFE = findUnsafe();
    static final Long BOXED_ONE = ONE;
    static final Long BOXED_OTHER = OTHER;
    static VarHandle nextX;
    static VarHandle nextY;

    static boolean toZ(long bits) { return (bits & 1) != 0; }
    static byte toB(long bits) { return (byte) bits; }
    static char toC(long bits) { return (char) bits; }
    static short toS(long bits) { return (short) bits; }
    static int toI(long bits) { return (int) bits; }
    static long toJ(long bits) { return bits; }
    static float toF(long bits) { return Float.intBitsToFloat((int) bits); }
    static double toD(long bits) { return Double.longBitsToDouble(bits); }
    static Object toL(long bits) { return bits == 0 ? null : bits == ONE ? BOXED_ONE : BOXED_OTHER; }
    static long bitsOf(int value) { return value; }
    static long bitsOf(long value) { return value; }
    static long bitsOf(float value) { return Float.floatToRawIntBits(value); }
    static long bitsOf(double value) { return Double.doubleToRawLongBits(value); }
    static long bitsOf(Object value) { return value == null ? 0 : (Long) value; }

    private static sun.misc.Unsafe findUnsafe() {
        try {
            Field field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            return (sun.misc.Unsafe) field.get(null);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    private static final class Generator {
        static final String CELL = "Probe$Cell";
        static final String HANDLE = "java/lang/invoke/VarHandle";
        static int count;

        final String name = "Probe" + count++;
        final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        final Class<?> type;
        final Route route;
        final AccessMode write;
        final AccessMode read;
        final String fence;
        final String descriptor;

        Generator(Class<?> type, Route route, AccessMode write, AccessMode read, String fence) {
            this.type = type;
            this.route = route;
            this.write = write;
            this.read = read;
            this.fence = fence;
            descriptor = type.descriptorString();
        }

        boolean usesArray() {
            return route == Route.PLAIN_ELEMENT || route == Route.ELEMENT_HANDLE;
        }

        String fieldOf(String variable) {
            return (route == Route.VOLATILE_FIELD ? "v" : "") + variable + descriptor.charAt(0);
        }

        VarHandle handleOf(String variable) throws ReflectiveOperationException {
            return usesArray() ? MethodHandles.arrayElementVarHandle(type.arrayType())
                    : MethodHandles.lookup().findVarHandle(Cell.class, fieldOf(variable), type);
        }

        Probe generate() throws ReflectiveOperationException {
            nextX = handleOf("x");
            nextY = handleOf("y");
            if (write != null && !(nextX.isAccessModeSupported(write) && nextX.isAccessModeSupported(read))) {
                return null;
            }
            writer.visit(V17, 0, name, null, "Probe", null);
            method(0, "<init>", "()V", code -> {
                code.visitVarInsn(ALOAD, 0);
                code.visitMethodInsn(INVOKESPECIAL, "Probe", "<init>", "()V", false);
            });
            method(ACC_STATIC, "<clinit>", "()V", code -> List.of("X", "Y").forEach(variable -> {
                writer.visitField(ACC_STATIC | ACC_FINAL, variable.toLowerCase(), "L" + HANDLE + ";", null, null);
                code.visitFieldInsn(GETSTATIC, "Probe", "next" + variable, "L" + HANDLE + ";");
                code.visitFieldInsn(PUTSTATIC, name, variable.toLowerCase(), "L" + HANDLE + ";");
            }));
            accessors("X", "Y");
            accessors("Y", "X");
            Probe probe = (Probe) MethodHandles.lookup().defineClass(writer.toByteArray()).getDeclaredConstructor()
                    .newInstance();
            probe.origin = this;
            return probe;
        }

        void accessors(String own, String other) {
            method(0, "write" + own, "(L" + CELL + ";J)V", code -> {
                fence(code);
                access(code, own.toLowerCase(), true);
            });
            method(0, "read" + own, "(L" + CELL + ";)J", code -> {
                access(code, own.toLowerCase(), false);
                fence(code);
            });
            method(0, "write" + own + "Read" + other, "(L" + CELL + ";J)J", code -> {
                access(code, own.toLowerCase(), true);
                fence(code);
                access(code, other.toLowerCase(), false);
            });
        }

        void method(int access, String method, String signature, Consumer<MethodVisitor> body) {
            MethodVisitor code = writer.visitMethod(access, method, signature, null, null);
            body.accept(code);
            code.visitInsn(Type.getReturnType(signature).getOpcode(IRETURN));
            code.visitMaxs(0, 0);
        }

        void fence(MethodVisitor code) {
            if (fence != null) {
                code.visitMethodInsn(INVOKESTATIC, HANDLE, fence, "()V", false);
            }
        }

        void pushValue(MethodVisitor code, boolean isArgument) {
            if (isArgument) {
                code.visitVarInsn(LLOAD, 2);
            } else {
                code.visitInsn(LCONST_0);
            }
            code.visitMethodInsn(INVOKESTATIC, "Probe", "to" + descriptor.charAt(0), "(J)" + descriptor, false);
        }

        void pushPlace(MethodVisitor code, String variable) {
            code.visitVarInsn(ALOAD, 1);
            if (usesArray()) {
                code.visitFieldInsn(GETFIELD, CELL, "array", "Ljava/lang/Object;");
                code.visitTypeInsn(CHECKCAST, "[" + descriptor);
                code.visitInsn(variable.equals("x") ? ICONST_1 : ICONST_2);
            }
        }

        void access(MethodVisitor code, String variable, boolean isWrite) {
            if (write != null) {
                accessByHandle(code, variable, isWrite);
            } else if (route == Route.UNSAFE) {
                accessByUnsafe(code, variable, isWrite);
            } else {
                pushPlace(code, variable);
                if (isWrite) {
                    pushValue(code, true);
                }
                if (usesArray()) {
                    code.visitInsn(Type.getType(type).getOpcode(isWrite ? IASTORE : IALOAD));
                } else {
                    code.visitFieldInsn(isWrite ? PUTFIELD : GETFIELD, CELL, fieldOf(variable), descriptor);
                }
            }
            if (!isWrite) {
                String value = "ZBCS".contains(descriptor) ? "I" : descriptor;
                code.visitMethodInsn(INVOKESTATIC, "Probe", "bitsOf", "(" + value + ")J", false);
            }
        }

        void accessByUnsafe(MethodVisitor code, String variable, boolean isWrite) {
            code.visitFieldInsn(GETSTATIC, "Probe", "UNSAFE", "Lsun/misc/Unsafe;");
            pushPlace(code, variable);
            try {
                code.visitLdcInsn(UNSAFE.objectFieldOffset(Cell.class.getDeclaredField(fieldOf(variable))));
            } catch (NoSuchFieldException e) {
                throw new AssertionError(e);
            }
            if (isWrite) {
                pushValue(code, true);
            }
            String word = Character.toUpperCase(type.getSimpleName().charAt(0)) + type.getSimpleName().substring(1);
            code.visitMethodInsn(INVOKEVIRTUAL, "sun/misc/Unsafe", (isWrite ? "put" : "get") + word + "Volatile",
                    "(Ljava/lang/Object;J" + (isWrite ? descriptor + ")V" : ")" + descriptor), false);
        }

        /** A mode that compares expects zero, and one that reads by an update has zero for its operand. */
        void accessByHandle(MethodVisitor code, String variable, boolean isWrite) {
            AccessMode mode = isWrite ? write : read;
            MethodType call = nextX.accessModeType(mode);
            code.visitFieldInsn(GETSTATIC, name, variable, "L" + HANDLE + ";");
            pushPlace(code, variable);
            for (int left = call.parameterCount() - nextX.coordinateTypes().size(); left > 0; left--) {
                pushValue(code, isWrite && left == 1);
            }
            code.visitMethodInsn(INVOKEVIRTUAL, HANDLE, mode.methodName(), call.descriptorString(), false);
            if (isWrite && call.returnType() != void.class) {
                code.visitInsn(Type.getType(call.returnType()).getSize() == 2 ? POP2 : POP);
            }
        }
    }
}
