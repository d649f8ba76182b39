// javac: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// options: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// landfall-options: -Xbatch -XX:RetranslateThreshold=3 -XX:CompileThreshold=1
// stress: 2000
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.Label;
import jdk.internal.org.objectweb.asm.MethodVisitor;

/**
 * Seeded bytecode that no compiler would write: values stay on the stack across stores, branches and calls, and are
 * shuffled by every dup. Each program runs long enough to be translated again and inlined.
 *
 * <p>An argument gives the number of programs, for a longer search.
 */
public class RandomPrograms {
    /** The reference type of the programs. The subclass makes the guards of inlined calls fail. */
    public static class Cell {
        public int number;
        public long wide;
        public Cell next;

        public Cell(int number) { this.number = number; }
        public int get() { return number; }
        public Cell follow() { return next == null ? this : next; }
        public boolean isOdd() { return (number & 1) != 0; }
        public static Cell make(int seed) { return seed % 11 == 0 ? null : seed % 7 == 0 ? new Other(seed) : new Cell(seed); }
        public static int digest(Cell cell) { return cell == null ? -1 : cell.number + (int) cell.wide; }
    }

    public static class Other extends Cell {
        Other(int number) { super(~number); }
        @Override public int get() { return number * 3; }
    }

    static final String CELL = "RandomPrograms$Cell";
    static final String PARAMETERS = "(IJL" + CELL + ";)";
    static final String TYPES = "IJA";
    static final int METHODS = 7;
    /** Two locals of each type, the first of which is a parameter, and then the loop counters. */
    static final int[][] LOCALS = {{0, 4}, {1, 5}, {3, 7}};
    static final int FIRST_COUNTER = 8;
    static final int[] INTS = {0, 1, -1, 2, 7, 31, 32, 255, -128, Integer.MIN_VALUE, Integer.MAX_VALUE};
    static final int[] INT_OPERATIONS = {IADD, ISUB, IMUL, IAND, IOR, IXOR, ISHL, ISHR, IUSHR, IADD, ISUB, IDIV, IREM};
    static final int[] LONG_OPERATIONS = {LADD, LSUB, LMUL, LAND, LOR, LXOR, LADD, LDIV};

    static char resultOf(int method) { return TYPES.charAt(method % 3); }
    static String descriptorOf(int method) { return PARAMETERS + (resultOf(method) == 'A' ? "L" + CELL + ";" : resultOf(method)); }

    /** Writes one method, keeping the types on the operand stack. */
    static final class Writer {
        final Random random;
        final MethodVisitor code;
        final int method;
        final boolean hasSecondLocals;
        StringBuilder stack = new StringBuilder();

        Writer(Random random, MethodVisitor code, int method) {
            this.random = random;
            this.code = code;
            this.method = method;
            hasSecondLocals = method >= 4;
        }

        void write() {
            for (int type = 0; hasSecondLocals && type < 3; type++) {
                literal(TYPES.charAt(type));
                store(LOCALS[type][1]);
            }
            steps(method < 4 ? 1 + random.nextInt(5) : 25, 0);
            leave();
        }

        void leave() {
            while (stack.length() > 1) {
                toInt();
                swapOrFold();
            }
            need(String.valueOf(resultOf(method)));
            code.visitInsn(opcodeFor(IRETURN, resultOf(method)));
        }

        /** Merges the int on top into the entry below it. */
        void swapOrFold() {
            if (stack.toString().endsWith("JI")) {
                apply(I2L, 1, "J");
                apply(LXOR, 2, "J");
            } else {
                apply(SWAP, 2, "I" + stack.charAt(stack.length() - 2));
                toInt();
                apply(ISUB, 2, "I");
            }
        }

        void toInt() {
            if (top() == 'J') {
                apply(L2I, 1, "I");
            } else if (top() == 'A') {
                call(INVOKESTATIC, CELL, "digest", "(L" + CELL + ";)I", 1, "I");
            }
        }

        char top() { return stack.charAt(stack.length() - 1); }
        static int opcodeFor(int forInt, char type) { return forInt + (type == 'I' ? 0 : type == 'J' ? 1 : 4); }
        int pick(int[] choices) { return choices[random.nextInt(choices.length)]; }
        char anyType() { return TYPES.charAt(random.nextInt(3)); }
        int anyLocal(char type) { return LOCALS[TYPES.indexOf(type)][hasSecondLocals ? random.nextInt(2) : 0]; }

        void effect(int popped, String pushed) {
            stack.setLength(stack.length() - popped);
            stack.append(pushed);
        }

        void apply(int opcode, int popped, String pushed) {
            code.visitInsn(opcode);
            effect(popped, pushed);
        }

        void call(int opcode, String owner, String name, String descriptor, int popped, String pushed) {
            code.visitMethodInsn(opcode, owner, name, descriptor, false);
            effect(popped, pushed);
        }

        void store(int local) {
            code.visitVarInsn(opcodeFor(ISTORE, top()), local);
            effect(1, "");
        }

        void literal(char type) {
            if (type == 'J') {
                code.visitLdcInsn(random.nextBoolean() ? (long) pick(INTS) : random.nextLong());
            } else {
                code.visitLdcInsn(pick(INTS));
            }
            stack.append(type == 'J' ? 'J' : 'I');
            if (type == 'A') {
                call(INVOKESTATIC, CELL, "make", "(I)L" + CELL + ";", 1, "A");
            }
        }

        void push(char type) {
            if (random.nextInt(4) == 0) {
                literal(type);
            } else {
                code.visitVarInsn(opcodeFor(ILOAD, type), anyLocal(type));
                stack.append(type);
            }
        }

        /** Pushes as little as it takes for the stack to end in these types. */
        void need(String types) {
            int present = types.length();
            while (!stack.toString().endsWith(types.substring(0, present))) {
                present--;
            }
            types.substring(present).chars().forEach(type -> push((char) type));
        }

        void steps(int count, int depth) {
            for (int step = 0; step < count; step++) {
                switch (random.nextInt(depth < 2 ? 14 : 11)) {
                    case 0, 1 -> push(anyType());
                    case 2, 3 -> arithmetic();
                    case 4 -> shuffle();
                    case 5, 6 -> assign();
                    case 7, 8 -> useCell();
                    case 9, 10 -> callEarlier();
                    case 11, 12 -> choose(depth);
                    default -> loopOrCatch(depth);
                }
            }
        }

        void arithmetic() {
            switch (random.nextInt(5)) {
                case 0 -> { need("JJ"); apply(pick(LONG_OPERATIONS), 2, "J"); }
                case 1 -> { need("JI"); apply(pick(new int[] {LSHL, LSHR, LUSHR}), 2, "J"); }
                case 2 -> { need("I"); apply(pick(new int[] {I2B, I2C, I2S, INEG}), 1, "I"); }
                default -> { need("II"); apply(pick(INT_OPERATIONS), 2, "I"); }
            }
        }

        /** The entries that make up exactly so many words, from `end` down, or -1. */
        int entriesIn(int end, int words) {
            int entries = 0;
            while (words > 0 && entries < end) {
                words -= stack.charAt(end - ++entries) == 'J' ? 2 : 1;
            }
            return words == 0 ? entries : -1;
        }

        void shuffle() {
            int form = random.nextInt(6);
            int copied = entriesIn(stack.length(), form / 3 + 1);
            int skipped = copied < 0 ? -1 : entriesIn(stack.length() - copied, form % 3);
            if (skipped >= 0) {
                code.visitInsn(DUP + form);
                stack.insert(stack.length() - copied - skipped, stack.substring(stack.length() - copied));
            }
        }

        void assign() {
            if (stack.isEmpty() || random.nextInt(4) == 0) {
                code.visitIincInsn(anyLocal('I'), pick(new int[] {1, -1, 1000}));
                return;
            }
            if (random.nextBoolean()) {
                apply(top() == 'J' ? DUP2 : DUP, 0, String.valueOf(top()));
            }
            store(anyLocal(top()));
        }

        void useCell() {
            switch (random.nextInt(7)) {
                case 0 -> { need("A"); call(INVOKEVIRTUAL, CELL, "get", "()I", 1, "I"); }
                case 1 -> { need("A"); call(INVOKEVIRTUAL, CELL, "follow", "()L" + CELL + ";", 1, "A"); }
                case 2 -> { need("A"); code.visitFieldInsn(GETFIELD, CELL, "wide", "J"); effect(1, "J"); }
                case 3 -> { need("AJ"); code.visitFieldInsn(PUTFIELD, CELL, "wide", "J"); effect(2, ""); }
                case 4 -> { need("AA"); code.visitFieldInsn(PUTFIELD, CELL, "next", "L" + CELL + ";"); effect(2, ""); }
                case 5 -> { need("A"); code.visitTypeInsn(INSTANCEOF, "RandomPrograms$Other"); effect(1, "I"); }
                default -> { need("I"); call(INVOKESTATIC, CELL, "make", "(I)L" + CELL + ";", 1, "A"); }
            }
        }

        void callEarlier() {
            if (method > 0) {
                int callee = random.nextInt(method);
                need("IJA");
                call(INVOKESTATIC, "Program", "m" + callee, descriptorOf(callee), 3, String.valueOf(resultOf(callee)));
            }
        }

        void branch(Label target) {
            int opcode = IFEQ + random.nextInt(6);
            switch (random.nextInt(6)) {
                case 0 -> { need("II"); effect(1, ""); opcode += IF_ICMPEQ - IFEQ; }
                case 1 -> { need("JJ"); apply(LCMP, 2, "I"); }
                case 2 -> { need("A"); opcode = IFNULL + random.nextInt(2); }
                case 3 -> { need("AA"); effect(1, ""); opcode = IF_ACMPEQ + random.nextInt(2); }
                case 4 -> { need("A"); call(INVOKEVIRTUAL, CELL, "isOdd", "()Z", 1, "I"); opcode = IFEQ + random.nextInt(2); }
                default -> need("I");
            }
            code.visitJumpInsn(opcode, target);
            effect(1, "");
        }

        /** Random code that leaves the stack with these types. */
        void arm(String shape, int depth) {
            steps(random.nextInt(4), depth + 1);
            while (!shape.startsWith(stack.toString())) {
                store(anyLocal(top()));
            }
            shape.substring(stack.length()).chars().forEach(type -> push((char) type));
        }

        void choose(int depth) {
            Label otherwise = new Label();
            Label end = new Label();
            branch(otherwise);
            String before = stack.toString();
            String after = before + (random.nextBoolean() ? "" : anyType());
            if (random.nextInt(5) == 0) {
                leave();
            } else {
                arm(after, depth);
                code.visitJumpInsn(GOTO, end);
            }
            code.visitLabel(otherwise);
            stack = new StringBuilder(before);
            arm(after, depth);
            code.visitLabel(end);
        }

        void loopOrCatch(int depth) {
            if (random.nextBoolean()) {
                while (!stack.isEmpty()) {
                    store(anyLocal(top()));
                }
                if (random.nextBoolean()) {
                    tryAndCatch(depth);
                    return;
                }
            }
            Label body = new Label();
            Label test = new Label();
            code.visitInsn(ICONST_4);
            code.visitVarInsn(ISTORE, FIRST_COUNTER + depth);
            if (random.nextBoolean()) {
                code.visitJumpInsn(GOTO, test);
            }
            code.visitLabel(body);
            arm(stack.toString(), depth);
            code.visitLabel(test);
            code.visitIincInsn(FIRST_COUNTER + depth, -1);
            code.visitVarInsn(ILOAD, FIRST_COUNTER + depth);
            code.visitJumpInsn(IFGT, body);
        }

        void tryAndCatch(int depth) {
            Label start = new Label();
            Label handler = new Label();
            Label end = new Label();
            code.visitTryCatchBlock(start, handler, handler, "java/lang/RuntimeException");
            code.visitLabel(start);
            useCell();
            arm("", depth);
            code.visitJumpInsn(GOTO, end);
            code.visitLabel(handler);
            code.visitInsn(POP);
            arm("", depth);
            code.visitLabel(end);
        }
    }

    static Class<?> generate(int seed) {
        Random random = new Random(seed);
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        writer.visit(V17, ACC_PUBLIC, "Program", null, "java/lang/Object", null);
        for (int method = 0; method < METHODS; method++) {
            MethodVisitor code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "m" + method, descriptorOf(method), null, null);
            new Writer(random, code, method).write();
            code.visitMaxs(0, 0);
        }
        byte[] bytes = writer.toByteArray();
        return new ClassLoader(RandomPrograms.class.getClassLoader()) {
            Class<?> define() { return defineClass("Program", bytes, 0, bytes.length); }
        }.define();
    }

    /** The result, or the exception and the program's methods that it came through. */
    static String run(Method method, int number, long wide, Cell cell) throws IllegalAccessException {
        try {
            Object result = method.invoke(null, number, wide, cell);
            return (result instanceof Number ? result : Cell.digest((Cell) result)) + "/" + Cell.digest(cell);
        } catch (InvocationTargetException wrapper) {
            List<String> path = new ArrayList<>(List.of(wrapper.getCause().getClass().getName()));
            for (StackTraceElement frame : wrapper.getCause().getStackTrace()) {
                if (frame.getClassName().equals("Program")) {
                    path.add(frame.getMethodName());
                }
            }
            return path.toString();
        }
    }

    public static void main(String[] args) throws Exception {
        for (int seed = 0; seed < (args.length > 0 ? Integer.parseInt(args[0]) : 60); seed++) {
            Class<?> program = generate(seed);
            Random random = new Random(seed);
            int digest = 0;
            for (int method = 0; method < METHODS; method++) {
                Method entry = program.getMethod("m" + method, int.class, long.class, Cell.class);
                for (int round = 0; round < 12; round++) {
                    int number = random.nextInt(40) - 10;
                    digest = digest * 31 + run(entry, number, random.nextLong(), Cell.make(random.nextInt(99))).hashCode();
                }
            }
            System.out.println(seed + " " + digest);
        }
    }
}
