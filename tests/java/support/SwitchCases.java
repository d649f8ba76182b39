import java.util.Arrays;

/** Switches on patterns, for JDK 21 and later. */
final class SwitchCases {
    sealed interface Shape permits Circle, Pair, Mark {}

    record Circle(double radius) implements Shape {}

    record Pair(Shape left, Shape right) implements Shape {}

    enum Mark implements Shape { DOT, CROSS {}, DASH }

    static String ofObject(Object value) {
        return switch (value) {
            case null -> "null";
            case Integer number when number > 10 -> "large";
            case Integer number when number > 0 -> "small";
            case Number number -> "number";
            case int[] array -> "ints " + array.length;
            case Object[] array -> "objects";
            case CharSequence text when text.isEmpty() -> "empty";
            default -> "other";
        };
    }

    static String ofShape(Shape shape) {
        return switch (shape) {
            case Pair(Circle first, Circle second) -> "circles";
            case Pair(Circle first, Shape second) -> "circle first";
            case Pair pair -> "pair";
            case Circle(double radius) -> "radius " + radius;
            case Mark.DOT -> "dot";
            case Mark mark -> "mark";
        };
    }

    static String ofText(String text) {
        return switch (text) {
            case "a", "b" -> "letter";
            case String other when other.length() > 3 -> "long";
            case String other -> "short";
        };
    }

    static String ofInteger(Integer number) {
        return switch (number) {
            case -1, 1 -> "unit";
            case Integer other when other % 2 == 0 -> "even";
            default -> "odd";
        };
    }

    static String ofLargeInteger(Integer number) {
        return switch (number) {
            case 65537 -> "prime";
            case Integer other -> "other";
        };
    }

    static String ofCharacter(Character letter) {
        return switch (letter) {
            case 'x' -> "ex";
            case Character other -> "not ex";
        };
    }

    static String ofMark(Mark mark, boolean picky) {
        return switch (mark) {
            case CROSS -> "cross";
            case Mark other when picky -> "picked";
            case DOT -> "dot";
            case Mark other -> "rest";
        };
    }

    static void showAll() {
        for (Object value : Arrays.asList(null, 11, 5, -5, 2.0, new int[2], new String[0], "", "x")) {
            Outcome.show("object", () -> ofObject(value));
        }
        Circle circle = new Circle(1);
        for (Shape shape : Arrays.asList(new Pair(circle, circle), new Pair(circle, null), new Pair(null, circle),
                circle, Mark.DOT, Mark.CROSS, null)) {
            Outcome.show("shape", () -> ofShape(shape));
        }
        for (String text : Arrays.asList("b", "abcd", "c", null)) {
            Outcome.show("text", () -> ofText(text));
        }
        for (int number : new int[] {-1, 1, 2, 3, 65535, 65537}) {
            System.out.println(ofInteger(number) + " " + ofLargeInteger(number) + " " + ofCharacter((char) (number + 119)));
        }
        for (Mark mark : Mark.values()) {
            System.out.println(ofMark(mark, true) + " " + ofMark(mark, false));
        }
    }
}
