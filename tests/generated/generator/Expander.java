package generator;

import generator.Grammar.Group;
import generator.Scope.Kind;
import generator.Scope.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Fills the holes of templates, for one program. Scopes follow the braces that start and end a template's lines.
 *
 * <pre>
 * {@code
 * <int>, <Cell>, <T[]>    an expression of that type; any other symbol of the grammar works the same way
 * <x=HOLE>, later <x>     the same text again
 * <a>, <b>, <k>           two variables and a constant of type T, the same at each mention
 * <var int>, <set int>    a variable to read, or to assign
 * <const int>             a literal
 * <any INDEX>             a variable of that kind; the group's condition must ensure that there is one
 * <new int>, <final int>  the name of a variable that other holes may use from the next line on
 * <counter int>, <index>  the same, of those kinds
 * <name>                  a name that other holes do not use
 * <block>                 some statements
 * <call int>, <call>      a call of an earlier method with that result, or with any
 * <result>                what the method may return
 * <loop 8>                the label of a loop of about so many turns
 * <try>                   "try", if it catches every RuntimeException
 * <arrow>                 the "->" before a lambda's block
 * }
 * </pre>
 */
final class Expander {
    /** The cost is a rough count of the bytecodes that a call runs. */
    record Method(String name, String resultType, List<String> parameterTypes, int cost, boolean throwsWhenTame) {}

    private static final Pattern HOLE = Pattern.compile("<(?:(\\w+)=)?(\\w+(?:\\[])?)(?: ([\\w\\[\\]]+))?>");
    private static final Pattern TYPE = Pattern.compile("\\bT(?![a-z])");
    private static final int EXPRESSION_DEPTH = 2;
    private static final int MAX_CALL_COST = 2000;
    private static final int[] EMPHASES = {0, 1, 2, 2, 2, 8};

    final List<Method> methods = new ArrayList<>();
    private final Grammar grammar;
    private final Random random;
    /** Each program favours some groups and all but lacks others, which makes rare combinations likely. */
    private final Map<Group, Integer> weights = new IdentityHashMap<>();
    private int names;
    private int statementsLeft;
    private int cost;

    Expander(Grammar grammar, Random random) {
        this.grammar = grammar;
        this.random = random;
    }

    /** Once the method has so many statements, open blocks get only simple ones. */
    void startMethod(int statements) {
        statementsLeft = statements;
        cost = 0;
    }

    boolean hasRoom() {
        return statementsLeft > 0;
    }

    int cost() {
        return cost;
    }

    <E> E pick(List<E> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    String newName(String type) {
        return Character.toLowerCase(type.charAt(0)) + (Types.isArray(type) ? "s" : "") + names++;
    }

    String fill(String template, String type, Scope scope) {
        return new Instance(type, scope, EXPRESSION_DEPTH).fill(template);
    }

    String statement(Scope scope) {
        String symbol = statementsLeft-- > 0 ? "statement" : "simple";
        return expand(symbol, scope, EXPRESSION_DEPTH - random.nextInt(2));
    }

    private String block(Scope scope) {
        scope.nesting++;
        String first = statement(scope);
        String text = hasRoom() && random.nextBoolean() ? first + "\n" + statement(scope) : first;
        scope.nesting--;
        return text;
    }

    private String expand(String symbol, Scope scope, int depth) {
        Group chosen = null;
        int total = 0;
        for (Group group : grammar.groupsOf(symbol)) {
            if (group.condition().test(scope)) {
                int weight = weights.computeIfAbsent(group,
                        key -> 1 + 4 * key.weight() * EMPHASES[random.nextInt(EMPHASES.length)]);
                total += weight;
                chosen = random.nextInt(total) < weight ? group : chosen;
            }
        }
        return new Instance(pick(chosen.types()), scope, depth).fill(pick(chosen.templates()));
    }

    private String expression(String type, Scope scope, int depth) {
        boolean isPrimitive = Types.PRIMITIVES.contains(type);
        boolean isCondition = type.equals("boolean");
        if (isCondition ? depth >= 0 : depth > 0 && random.nextInt(100) < (isPrimitive ? 75 : 25)) {
            return "(" + expand(type, scope, depth - 1) + ")";
        }
        return isPrimitive && !isCondition && random.nextInt(6) == 0 ? Types.literal(type, random) : read(type, scope);
    }

    private String read(String type, Scope scope) {
        return variable(scope, variable -> variable.type().equals(type), Types.staticOf(type));
    }

    private String assignable(String type, Scope scope) {
        String fallback = Types.staticOf(Types.PRIMITIVES.contains(type) ? type : "Object");
        return variable(scope, variable -> variable.type().equals(type) && variable.kind() == Kind.MUTABLE, fallback);
    }

    private String variable(Scope scope, Predicate<Variable> isSuitable, String fallback) {
        List<Variable> suitable = scope.variables.stream().filter(isSuitable).toList();
        return suitable.isEmpty() ? fallback : pick(suitable).name();
    }

    private String call(String type, Scope scope, int depth) {
        List<Method> suitable = methods.stream()
                .filter(method -> type == null || method.resultType().equals(type))
                .filter(method -> method.cost() * scope.frequency <= MAX_CALL_COST)
                .filter(method -> scope.isGuarded || !method.throwsWhenTame())
                .toList();
        if (suitable.isEmpty()) {
            return expression(type == null ? "int" : type, scope, depth);
        }
        Method method = pick(suitable);
        cost += method.cost() * scope.frequency;
        StringJoiner call = new StringJoiner(", ", method.name() + "(", ")");
        method.parameterTypes().forEach(parameter -> call.add(expression(parameter, scope, depth - 1)));
        return call.toString();
    }

    /** One use of a template. */
    private final class Instance {
        private final String type;
        private final int depth;
        private final Map<String, String> bound = new HashMap<>();
        private final List<Variable> declaredOnLine = new ArrayList<>();
        private Scope scope;
        /** The scope of the next line. */
        private Scope next;

        Instance(String type, Scope scope, int depth) {
            this.type = type;
            this.scope = scope;
            this.depth = depth;
        }

        String fill(String template) {
            Deque<Scope> outer = new ArrayDeque<>();
            StringJoiner text = new StringJoiner("\n");
            String typed = TYPE.matcher(template).replaceAll(type).replace("BOX", Types.wrapperOf(type));
            for (String indented : typed.split("\n")) {
                String line = indented.strip();
                if (line.startsWith("}")) {
                    scope = outer.pop();
                }
                next = scope;
                if (line.endsWith("{")) {
                    outer.push(scope);
                    next = scope.inner();
                }
                cost += scope.frequency * line.length() / 6;
                text.add(HOLE.matcher(line).replaceAll(hole -> Matcher.quoteReplacement(bind(hole))));
                next.variables.addAll(declaredOnLine);
                declaredOnLine.clear();
                scope = next;
            }
            return text.toString();
        }

        private String bind(MatchResult hole) {
            String symbol = hole.group(2);
            String text = bound.containsKey(symbol) ? bound.get(symbol) : fillHole(symbol, hole.group(3));
            if (hole.group(1) != null || symbol.length() == 1) {
                bound.put(hole.group(1) != null ? hole.group(1) : symbol, text);
            }
            return text;
        }

        private String fillHole(String symbol, String argument) {
            return switch (symbol) {
                case "a" -> read(type, scope);
                case "b" -> variable(scope, other -> other.type().equals(type) && !other.name().equals(bound.get("a")),
                        Types.staticOf(type));
                case "k" -> Types.literal(type, random);
                case "var" -> read(argument, scope);
                case "set" -> assignable(argument, scope);
                case "const" -> Types.literal(argument, random);
                case "any" -> variable(scope, variable -> variable.kind() == Kind.valueOf(argument), null);
                case "new" -> declare(argument, Kind.MUTABLE);
                case "final" -> declare(argument, Kind.FINAL);
                case "counter" -> declare(argument, Kind.COUNTER);
                case "index" -> declare("int", Kind.INDEX);
                case "name" -> newName("temporary");
                case "block" -> block(scope);
                case "call" -> call(argument, scope, depth);
                case "result" -> scope.resultType.equals("void") ? "" : expression(scope.resultType, scope, depth);
                case "loop" -> {
                    next.frequency *= Integer.parseInt(argument);
                    yield declare("Label", Kind.LABEL) + ":";
                }
                case "try" -> {
                    next.isGuarded = true;
                    yield "try";
                }
                case "arrow" -> {
                    next.variables.removeIf(variable -> variable.kind() != Kind.FINAL);
                    yield "->";
                }
                default -> Types.isType(symbol) ? expression(symbol, scope, depth) : expand(symbol, scope, depth);
            };
        }

        private String declare(String variableType, Kind kind) {
            String name = kind == Kind.LABEL ? "loop" + names++ : newName(variableType);
            declaredOnLine.add(new Variable(name, variableType, kind));
            return name;
        }
    }
}
