package generator;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The templates that programs are made of, by the symbol that they yield. A template is Java with holes, which
 * {@link Expander} lists. In it T stands for one of its group's types, also at the start of a name, BOX for that type's
 * wrapper, and @ for the number of the line.
 */
final class Grammar {
    static final String INTEGERS = "int long";
    static final String FLOATS = "float double";
    static final String NUMBERS = "int long float double";
    static final String PRIMITIVES = "boolean byte char short int long float double";
    /** For statements: a type that is repeated is drawn more often. */
    static final String MOSTLY_INTEGERS = "int int int long long float double";
    static final Predicate<Scope> ANYWHERE = scope -> true;
    static final Predicate<Scope> GUARDED = scope -> scope.isGuarded;

    record Group(int weight, List<String> types, Predicate<Scope> condition, List<String> templates) {}

    private final Map<String, List<Group>> groups = new HashMap<>();

    Grammar() {
        Arithmetic.addTo(this);
        Memory.addTo(this);
        Loops.addTo(this);
        Control.addTo(this);
        Calls.addTo(this);
    }

    List<Group> groupsOf(String symbol) {
        List<Group> found = groups.get(symbol);
        if (found == null) {
            throw new IllegalArgumentException("no template yields <" + symbol + ">");
        }
        return found;
    }

    /** Adds expressions of each of the types, one a line. */
    void expressions(String types, int weight, Predicate<Scope> condition, String lines) {
        for (String type : types.split(" ")) {
            add(type, type, weight, condition, lines.lines().toList());
        }
    }

    /** Adds statements, with an empty line between two templates. */
    void statements(String types, int weight, Predicate<Scope> condition, String paragraphs) {
        paragraphs("statement", types, weight, condition, paragraphs);
    }

    void paragraphs(String symbol, String types, int weight, Predicate<Scope> condition, String paragraphs) {
        add(symbol, types, weight, condition, List.of(paragraphs.split("\n\n")));
    }

    /** Adds a symbol that is one of these words. */
    void words(String symbol, String words) {
        add(symbol, "int", 1, ANYWHERE, List.of(words.split(" ")));
    }

    private void add(String symbol, String types, int weight, Predicate<Scope> condition, List<String> templates) {
        Group group = new Group(weight, List.of(types.split(" ")), condition, templates);
        groups.computeIfAbsent(symbol, key -> new ArrayList<>()).add(group);
    }
}
