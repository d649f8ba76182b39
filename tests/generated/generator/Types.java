package generator;

import java.util.List;
import java.util.Random;
import support.Edges;

/** The types of variables, by their names in Java, and their literals. */
final class Types {
    /** In the order of Heap's arrays. */
    static final List<String> PRIMITIVES = List.of(Grammar.PRIMITIVES.split(" "));

    private Types() {}

    static boolean isType(String symbol) {
        return PRIMITIVES.contains(symbol) || isArray(symbol) || List.of("Cell", "Shape", "Object").contains(symbol);
    }

    static boolean isArray(String type) {
        return type.endsWith("[]");
    }

    static String elementOf(String arrayType) {
        return arrayType.substring(0, arrayType.length() - 2);
    }

    static String capitalized(String type) {
        return Character.toUpperCase(type.charAt(0)) + type.substring(1);
    }

    static String wrapperOf(String type) {
        return type.equals("int") ? "Integer" : type.equals("char") ? "Character" : capitalized(type);
    }

    /** The static that stands in where no variable has the type. */
    static String staticOf(String type) {
        return switch (type) {
            case "Cell" -> "Heap.cell";
            case "Shape" -> "((Shape) Heap.shape)";
            case "Object" -> "Heap.object";
            default -> isArray(type) ? "Heap." + elementOf(type) + "Array" : "Heap." + type + "Field";
        };
    }

    static String literal(String type, Random random) {
        boolean isEdge = random.nextBoolean();
        int small = random.nextInt(24) - 6;
        int integer = isEdge ? Edges.INTS[random.nextInt(Edges.INTS.length)] : small;
        String text = switch (type) {
            case "boolean" -> String.valueOf(isEdge);
            case "int" -> String.valueOf(integer);
            case "long" -> (isEdge ? Edges.LONGS[random.nextInt(Edges.LONGS.length)] : small) + "L";
            case "float" -> floating(isEdge ? Edges.FLOATS[random.nextInt(Edges.FLOATS.length)] : small / 4f, "f");
            case "double" -> floating(isEdge ? Edges.DOUBLES[random.nextInt(Edges.DOUBLES.length)] : small / 4d, "d");
            default -> "(" + type + ") " + integer;
        };
        return text.startsWith("-") || text.contains(" ") ? "(" + text + ")" : text;
    }

    private static String floating(double value, String suffix) {
        if (!Double.isFinite(value)) {
            return (Double.isNaN(value) ? 0 : (int) Math.signum(value)) + suffix + " / 0";
        }
        return (suffix.equals("f") ? Float.toString((float) value) : Double.toString(value)) + suffix;
    }
}
