package org.placewright.model.format.document;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import org.placewright.model.format.io.NodeCountCheck;

/** Finds the names of nodes in JSON: a cluster file, and the output of Slurm, PBS and HTCondor. */
public final class JsonNodeNames implements NodeCountCheck.Finder {
    /** The keys that lead to a name or a host list, whatever lists lie between them. */
    private static final List<List<String>> PATHS = List.of(
            List.of("nodes"),
            List.of("nodes", "names"),
            List.of("nodes", "name"),
            List.of("sinfo", "nodes", "nodes"),
            List.of("Machine"));

    /** The usual factory would keep every key, and PBS has one for each node. */
    private static final JsonFactory JSON = DocReader.JSON
            .rebuild()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .build();

    @Override
    public void find(Reader text, NodeCountCheck count) throws IOException {
        List<String> path = new ArrayList<>();
        PushbackReader rest = new PushbackReader(text);
        int first = rest.read();
        if (first >= 0 && first != '\uFEFF') {
            rest.unread(first);
        }
        try (JsonParser parser = JSON.createParser(rest)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                switch (token) {
                    case START_OBJECT -> path.add("");
                    case END_OBJECT -> path.remove(path.size() - 1);
                    case FIELD_NAME -> path.set(path.size() - 1, parser.currentName());
                    default -> {}
                }
                boolean isPbsNode = token == JsonToken.FIELD_NAME
                        && path.size() == 2
                        && path.get(0).equals("nodes")
                        && !parser.getParsingContext().getParent().inArray();
                if (isPbsNode || (token == JsonToken.VALUE_STRING && PATHS.contains(path))) {
                    try (Writer list =
                            count.hostList(parser.currentTokenLocation().getLineNr())) {
                        parser.getText(list);
                    }
                }
            }
        } catch (JsonProcessingException malformed) {
            // The reader says what is wrong with it.
        }
    }
}
