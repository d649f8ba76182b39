// jars: jsoup
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.safety.Safelist;

/** jsoup parses untidy HTML, selects from it, and cleans it. */
public class Pages {
    static final String[] PARTS = {"<p class=note>%s <b>%s</b>", "<ul><li>%s<li><a href='/to?%s'>more &amp; more</a></ul>",
        "<table><tr><td>%s<td title='%s'>&eacute;</table>", "<div><h2>%s</h2><script>run('%s')</script></div>"};

    public static void main(String[] args) {
        Prose prose = new Prose();
        for (int round = 0; round < 6 * Integer.parseInt(args[0]); round++) {
            StringBuilder html = new StringBuilder();
            for (int i = 0; i < 500; i++) {
                html.append(PARTS[prose.number(PARTS.length)].formatted(prose.words(12), prose.word()));
            }
            Document page = Jsoup.parse(html.toString(), "http://localhost/");
            System.out.println(page.select("li:nth-child(2) a[href*=or], p.note:contains(sea) b").size() + " "
                    + Jsoup.clean(page.body().html(), Safelist.basic()).hashCode());
        }
    }
}
