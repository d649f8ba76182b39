// jars: antlr4 antlr4-runtime antlr3-runtime stringtemplate4 treelayout
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserInterpreter;
import org.antlr.v4.tool.Grammar;

/** ANTLR analyses the grammar of a small language, and parses programs with it. */
public class Grammars {
    static final String GRAMMAR = """
            grammar Small;
            program: statement* EOF;
            statement: 'if' '(' value ')' statement ('else' statement)? | 'while' '(' value ')' statement
                | '{' statement* '}' | type NAME '=' value ';' | value ';';
            type: NAME ('<' type (',' type)* '>')?;
            value: value '.' NAME | value '(' (value (',' value)*)? ')' | '-' value | value ('*' | '/') value
                | value ('+' | '-') value | value ('<' | '>') value | '(' value ')' | NAME | NUMBER | TEXT;
            NAME: [a-z]+;
            NUMBER: [0-9]+;
            TEXT: '"' ~["]* '"';
            SPACE: [ \\n]+ -> skip;
            """;
    static final Prose PROSE = new Prose();

    static String value(int depth) {
        return switch (PROSE.number(depth == 0 ? 3 : 7)) {
            case 0 -> PROSE.word();
            case 1 -> Integer.toString(PROSE.number(1000));
            case 2 -> '"' + PROSE.words(3) + '"';
            case 3 -> PROSE.word() + "." + PROSE.word() + "(" + value(depth - 1) + ", " + value(depth - 1) + ")";
            default -> "(" + value(depth - 1) + "+-*/<".charAt(PROSE.number(5)) + value(depth - 1) + ")";
        };
    }

    static String statement(int depth) {
        return switch (PROSE.number(depth == 0 ? 2 : 5)) {
            case 0 -> value(3) + ";\n";
            case 1 -> "map<" + PROSE.word() + ", list<text>> " + PROSE.word() + " = " + value(3) + ";\n";
            case 2 -> "while (" + value(2) + ") " + statement(depth - 1);
            default -> "if (" + value(2) + ") {" + statement(depth - 1) + "} else {" + statement(depth - 1) + "}";
        };
    }

    public static void main(String[] args) throws Exception {
        Grammar grammar = new Grammar(GRAMMAR);
        for (int round = 0; round < 2 * Integer.parseInt(args[0]); round++) {
            StringBuilder program = new StringBuilder();
            for (int i = 0; i < 150; i++) {
                program.append(statement(3));
            }
            ParserInterpreter parser = grammar.createParserInterpreter(
                    new CommonTokenStream(grammar.createLexerInterpreter(CharStreams.fromString(program.toString()))));
            String tree = parser.parse(grammar.getRule("program").index).toStringTree(parser);
            System.out.println(tree.hashCode() + " with errors: " + parser.getNumberOfSyntaxErrors());
        }
    }
}
