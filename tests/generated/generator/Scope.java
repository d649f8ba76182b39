package generator;

import java.util.ArrayList;
import java.util.List;

/** What the code at one place of a method may use and do. */
final class Scope {
    /** A counter changes, but only its loop assigns it. An index is a counter from 0 to 15 while inputs are tame. */
    enum Kind { MUTABLE, FINAL, COUNTER, INDEX, LABEL }

    record Variable(String name, String type, Kind kind) {}

    final List<Variable> variables = new ArrayList<>();
    final String resultType;
    /** About how often this place runs in one call of its method. */
    int frequency = 1;
    int nesting;
    /** Whether exceptions may be thrown even while inputs are tame. */
    boolean isGuarded;
    /** False in the methods of shapes and in all that they call, so that no call recurs without bound. */
    boolean mayDispatch;

    Scope(String resultType) {
        this.resultType = resultType;
    }

    Scope inner() {
        Scope inner = new Scope(resultType);
        inner.variables.addAll(variables);
        inner.frequency = frequency;
        inner.nesting = nesting;
        inner.isGuarded = isGuarded;
        inner.mayDispatch = mayDispatch;
        return inner;
    }

    boolean has(Kind kind) {
        return variables.stream().anyMatch(variable -> variable.kind() == kind);
    }

    boolean mayNest() {
        return nesting < 3;
    }

    boolean mayLoop() {
        return mayNest() && frequency <= 10;
    }
}
