package generator;

import generator.Expander.Method;
import generator.Scope.Kind;
import generator.Scope.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import support.Program;
import support.Runner;

/** Writes the source of the program of one seed. A method calls only those before it. */
public final class ProgramWriter {
    private static final Grammar GRAMMAR = new Grammar();
    private static final List<String> RESULT_TYPES = List.of("int", "int", "int", "long", "long", "float", "double",
            "Cell");
    private static final List<String> PARAMETER_TYPES = List.of("int", "int", "int", "int", "long", "long", "float",
            "double", "boolean", "byte", "char", "short", "Cell", "Cell", "Shape", "Object", "int[]", "long[]",
            "byte[]", "char[]", "double[]");
    private static final List<String> KERNEL_TYPES = List.of("int", "int", "long", "float", "double", "Cell", "Shape",
            "int[]");
    private static final int KERNEL_STATEMENTS = 12;

    private final Random random;
    private final Expander expander;
    private final StringJoiner text = new StringJoiner("\n");

    private ProgramWriter(long seed) {
        // Random's first values are alike for neighbouring seeds.
        random = new Random(new SplittableRandom(seed).nextLong());
        expander = new Expander(GRAMMAR, random);
    }

    public static String write(long seed) {
        return new ProgramWriter(seed).writeClass(Runner.className(seed));
    }

    private String writeClass(String name) {
        text.add("import support.*;\n\npublic class " + name + " extends Program {");
        writeHelper(false);
        writeShapes();
        expander.startMethod(0);
        text.add(expander.fill("<recursion>", "int", new Scope("void")));
        writeHelper(true);
        writeHelper(true);
        StringJoiner cases = new StringJoiner("\n");
        for (int kernel = 0; kernel < Program.KERNELS; kernel++) {
            cases.add("case " + kernel + " -> " + writeKernel("kernel" + kernel, false));
        }
        String loopCall = writeKernel("longLoop", true);
        text.add("protected void callKernel(int kernel, Inputs in) {\nswitch (kernel) {\n" + cases + "\n}\n}");
        text.add("protected void callLoop(int turns, Inputs in) {\n" + loopCall + "\n}\n}");
        return layOut(text.toString());
    }

    /** Only the two late classes override scale and offset, so until they load a compiler may bind those calls. */
    private void writeShapes() {
        text.add(expander.fill("""
                interface Operation {
                    long apply(int i, long l);
                    default long twice(int i) { return apply(i, apply(i + 1, 1)); }
                }
                abstract static class Shape implements Operation {
                    int weight = <const int>;
                    int scale(int i) { return i * <factor> + weight; }
                    int offset(int i) { return i <plus> weight; }
                }
                """, "int", new Scope("void")));
        writeShape("First", "Shape");
        writeShape("Second", "Shape");
        writeShape("Third", "First");
        writeShape("Fourth", expander.pick(List.of("Shape", "Second", "Third")));
        text.add("""
                static class LateScale extends First {
                    int scale(int i) { return ~super.scale(i); }
                }
                static class LateOffset extends Second {
                    int offset(int i) { return weight++ ^ i; }
                }
                protected Object newShape(int kind) {
                    switch (kind) {
                        case 0: return new First();
                        case 1: return new Second();
                        case 2: return new Third();
                        case 3: return new Fourth();
                        case 4: return new LateScale();
                        default: return new LateOffset();
                    }
                }""");
    }

    private void writeShape(String name, String superclass) {
        text.add("static class " + name + " extends " + superclass + " {");
        if (name.equals("First") || name.equals("Second")) {
            text.add(name + "() {}\n" + name + "(int i) { weight = i; }");
        }
        text.add(expander.fill("public " + synchronizedOrNot() + """
                long apply(int <final int>, long <l=final long>) {
                    return <long> <plus> <l> * weight;
                }
                """, "long", new Scope("long")));
        text.add("}");
    }

    private String synchronizedOrNot() {
        return random.nextInt(6) == 0 ? "synchronized " : "";
    }

    private void writeHelper(boolean mayDispatch) {
        Scope scope = new Scope(expander.pick(RESULT_TYPES));
        scope.mayDispatch = mayDispatch;
        scope.isGuarded = mayDispatch && random.nextInt(3) == 0;
        scope.nesting = 1;
        List<String> types = withRandomTypes(List.of("int", scope.resultType), random.nextInt(5) == 0 ? 12 : 3);
        String name = "helper" + expander.methods.size();
        text.add("static " + synchronizedOrNot() + scope.resultType + " " + name + "(" + declare(types, scope) + ") {");
        expander.startMethod(random.nextInt(3));
        while (expander.hasRoom()) {
            text.add(expander.statement(scope));
        }
        text.add(expander.fill("return <result>;", "int", scope) + "\n}");
        expander.methods.add(new Method(name, scope.resultType, types, expander.cost(), scope.isGuarded));
    }

    /** Returns the statement that calls it. */
    private String writeKernel(String name, boolean isLongLoop) {
        Scope scope = new Scope("void");
        scope.mayDispatch = true;
        List<String> types = withRandomTypes(KERNEL_TYPES, random.nextInt(4) == 0 ? 16 : 5);
        text.add("static void " + name + (isLongLoop ? "(int turns, " : "(") + declare(types, scope) + ") {");
        List<Variable> parameters = List.copyOf(scope.variables);
        // A handler keeps every variable alive at each instruction that may throw, so only some kernels have one.
        boolean catches = random.nextInt(3) == 0;
        if (catches) {
            text.add("try {");
        }
        expander.startMethod(isLongLoop ? 3 : KERNEL_STATEMENTS);
        if (isLongLoop) {
            text.add(expander.fill("<longLoop>", "int", scope));
        }
        while (!isLongLoop && expander.hasRoom()) {
            text.add(expander.statement(scope));
        }
        if (catches) {
            text.add("} catch (RuntimeException e) {\nTrace.note(@, e);\n}");
        }
        for (Variable parameter : parameters) {
            if (random.nextInt(10) < (Types.PRIMITIVES.contains(parameter.type()) ? 9 : 1)) {
                text.add("Trace.note(@, " + parameter.name() + ");");
            }
        }
        text.add("}");
        String arguments = types.stream().map(this::input).collect(Collectors.joining(", "));
        return name + (isLongLoop ? "(turns, " : "(") + arguments + ");";
    }

    private List<String> withRandomTypes(List<String> required, int bound) {
        List<String> types = new ArrayList<>(required);
        for (int more = random.nextInt(bound); more > 0; more--) {
            types.add(random.nextInt(types.size() + 1), expander.pick(PARAMETER_TYPES));
        }
        return types;
    }

    private String declare(List<String> types, Scope scope) {
        StringJoiner parameters = new StringJoiner(", ");
        for (String type : types) {
            Variable parameter = new Variable(expander.newName(type), type, Kind.MUTABLE);
            scope.variables.add(parameter);
            parameters.add(type + " " + parameter.name());
        }
        return parameters.toString();
    }

    private String input(String type) {
        if (Types.isArray(type)) {
            return "(" + type + ") in.nextArray(" + Types.PRIMITIVES.indexOf(Types.elementOf(type)) + ")";
        }
        if (type.equals("Shape")) {
            return "(Shape) in.nextShape(" + expander.pick(List.of(1, 1, 2, Program.EARLY_SHAPES)) + ")";
        }
        return "in.next" + Types.capitalized(type) + "()";
    }

    /** Indents the lines and gives each its number. */
    private static String layOut(String source) {
        StringBuilder result = new StringBuilder();
        int depth = 0;
        int number = 0;
        for (String indented : source.split("\n")) {
            String line = indented.strip().replace("@", String.valueOf(++number));
            depth -= line.startsWith("}") ? 1 : 0;
            result.append("    ".repeat(depth)).append(line).append('\n');
            depth += line.endsWith("{") ? 1 : 0;
        }
        return result.toString();
    }
}
