import java.nio.file.*;
import java.util.*;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.custom.CustomAnalyzer;
import org.apache.lucene.document.*;
import org.apache.lucene.index.*;
import org.apache.lucene.search.*;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.QueryBuilder;
import org.w3c.dom.Element;

/**
 * Each argument is a directory with field-type.xml, synonyms.txt and words.txt. Indexes one document per word,
 * searches for each word, and writes the matching words to hits.tsv. A rejected rule is an exception.
 */
public class SynonymSearch {
    public static void main(String[] arguments) throws Exception {
        for (String argument : arguments) {
            searchWords(Path.of(argument));
        }
    }

    static void searchWords(Path directory) throws Exception {
        var words = Files.readAllLines(directory.resolve("words.txt"));
        var index = new ByteBuffersDirectory();
        try (var writer = new IndexWriter(index, new IndexWriterConfig(createAnalyzer(directory, 0)))) {
            for (String word : words) {
                writer.addDocument(List.of(new TextField("text", word, Field.Store.YES)));
            }
        }
        var searcher = new IndexSearcher(DirectoryReader.open(index));
        var builder = new QueryBuilder(createAnalyzer(directory, 1));
        builder.setAutoGenerateMultiTermSynonymsPhraseQuery(true);
        var lines = new ArrayList<String>();
        for (String word : words) {
            var query = builder.createBooleanQuery("text", word, BooleanClause.Occur.MUST);
            for (ScoreDoc hit : searcher.search(query, words.size()).scoreDocs) {
                lines.add(word + "\t" + searcher.doc(hit.doc).get("text"));
            }
        }
        Files.write(directory.resolve("hits.tsv"), lines);
    }

    /** Builds the analyzer at {@code analyzerIndex} of a Solr field type, from Lucene's own factories. */
    static Analyzer createAnalyzer(Path directory, int analyzerIndex) throws Exception {
        var xml = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(directory.resolve("field-type.xml").toFile());
        var components = ((Element) xml.getElementsByTagName("analyzer").item(analyzerIndex)).getElementsByTagName("*");
        var builder = CustomAnalyzer.builder(directory);
        for (int i = 0; i < components.getLength(); i++) {
            var attributes = components.item(i).getAttributes();
            var parameters = new HashMap<String, String>();
            for (int j = 0; j < attributes.getLength(); j++) {
                parameters.put(attributes.item(j).getNodeName(), attributes.item(j).getNodeValue());
            }
            parameters.computeIfPresent("tokenizerFactory", (key, name) -> name.replace("solr.", "org.apache.lucene.analysis.ja."));
            var name = parameters.remove("class").replaceAll("^solr\\.|(Tokenizer|Filter)Factory$", "");
            builder = i == 0 ? builder.withTokenizer(name, parameters) : builder.addTokenFilter(name, parameters);
        }
        return builder.build();
    }
}
