// jars: Saxon-HE
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.QName;
import net.sf.saxon.s9api.XQueryEvaluator;
import net.sf.saxon.s9api.XQueryExecutable;
import net.sf.saxon.s9api.XdmAtomicValue;

/** Saxon runs a functional language: XQuery that builds a document, groups it and sorts it. */
public class Queries {
    static final String QUERY = """
            declare variable $text external;
            let $book := <book>{
              for $phrase at $n in tokenize($text, ', ')
              return <phrase n="{$n}">{ tokenize($phrase, ' ') ! <word size="{string-length()}">{.}</word> }</phrase>
            }</book>
            return string-join((
              for $word in $book//word[@size > 4][following-sibling::word]
              group by $stem := replace($word, '(ing|ed|ly|s)$', '')
              order by count($word) descending, $stem
              return concat($stem, '=', sum($word/../@n))
            )[position() le 4], ' ')
            """;

    public static void main(String[] args) throws Exception {
        Prose prose = new Prose();
        XQueryExecutable query = new Processor(false).newXQueryCompiler().compile(QUERY);
        for (int round = 0; round < 3 * Integer.parseInt(args[0]); round++) {
            XQueryEvaluator evaluator = query.load();
            evaluator.setExternalVariable(new QName("text"), new XdmAtomicValue(prose.words(4000)));
            System.out.println(evaluator.evaluateSingle().getStringValue());
        }
    }
}
