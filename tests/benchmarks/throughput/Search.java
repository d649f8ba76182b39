// jars: lucene-core-8.7.0 lucene-analyzers-common-8.7.0 lucene-queryparser-8.7.0
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

/** Lucene indexes documents, and answers boolean, phrase, prefix and fuzzy queries. */
public class Search {
    static final String[] QUERIES = {"%s %s", "+%s -%s", "\"%s %s\"~3", "%s* AND %s", "%s~1 %s"};

    public static void main(String[] args) throws Exception {
        int scale = Integer.parseInt(args[0]);
        Prose prose = new Prose();
        Analyzer analyzer = new EnglishAnalyzer();
        Directory directory = new ByteBuffersDirectory();
        try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig(analyzer))) {
            for (int i = 0; i < 1000 * scale; i++) {
                Document document = new Document();
                document.add(new TextField("text", prose.words(60), Field.Store.YES));
                writer.addDocument(document);
            }
        }

        IndexSearcher searcher = new IndexSearcher(DirectoryReader.open(directory));
        QueryParser parser = new QueryParser("text", analyzer);
        long digest = 0;
        for (int i = 0; i < 100 * scale; i++) {
            String query = QUERIES[i % QUERIES.length].formatted(prose.word(), prose.word());
            for (ScoreDoc hit : searcher.search(parser.parse(query), 3).scoreDocs) {
                digest = 31 * digest + searcher.doc(hit.doc).get("text").length();
            }
        }
        System.out.println(digest);
    }
}
