package org.placewright.model.format.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.SourceFile;

/** Finds where the values of a JSON text stand. {@link DocReader} is quicker when that is not needed. */
record JsonSyntax(JsonParser parser, SourceFile file) {
    static SyntaxNode read(SourceFile file) {
        try (JsonParser parser = DocReader.JSON.createParser(file.text().toCharArray())) {
            parser.nextToken();
            return new JsonSyntax(parser, file).value();
        } catch (IOException e) {
            throw InputError.of(file.path(), e);
        }
    }

    private SyntaxNode value() throws IOException {
        if (!parser.currentToken().isStructStart()) {
            return scalar();
        }
        int start = start();
        boolean isMapping = parser.currentToken() == JsonToken.START_OBJECT;
        List<SyntaxNode.Entry> entries = new ArrayList<>();
        while (!parser.nextToken().isStructEnd()) {
            int entryStart = start();
            SyntaxNode.Scalar key = isMapping ? scalar() : null;
            if (isMapping) {
                parser.nextToken();
            }
            entries.add(new SyntaxNode.Entry(entryStart, key, value()));
        }
        return new SyntaxNode.Collection(isMapping, true, entries, start, start() + 1, Doc.NOWHERE);
    }

    private SyntaxNode.Scalar scalar() throws IOException {
        int start = start();
        Doc.Kind kind = DocReader.kindOf(parser.currentToken());
        String text = parser.getText();
        return kind == Doc.Kind.STRING
                ? new SyntaxNode.Scalar(
                        kind, text, SyntaxNode.Style.DOUBLE_QUOTED, start, closingQuote(start) + 1, Doc.NOWHERE)
                : new SyntaxNode.Scalar(
                        kind,
                        kind == Doc.Kind.NULL ? "" : text,
                        SyntaxNode.Style.PLAIN,
                        start,
                        start + text.length(),
                        Doc.NOWHERE);
    }

    /** The parser tells where a key starts, but not where it ends. */
    private int closingQuote(int opening) {
        int at = opening + 1;
        while (file.text().charAt(at) != '"') {
            at += file.text().charAt(at) == '\\' ? 2 : 1;
        }
        return at;
    }

    private int start() {
        return (int) parser.currentTokenLocation().getCharOffset();
    }
}
