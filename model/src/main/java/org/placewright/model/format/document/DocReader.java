package org.placewright.model.format.document;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.Words;

/** Parses YAML or JSON. Aliases are refused, so a document is never larger than its text. */
public final class DocReader {
    private static final int MAX_DEPTH = 32;
    private static final Pattern JSON_START = Pattern.compile("\\s*(?:\\[\\s*)?\\{\\s*\"");

    /** One for all, since a workspace reads thousands of small documents. */
    static final JsonFactory JSON = newJsonFactory();

    static final Repeats REFUSE = (key, earlier, later) -> {
        throw later.place()
                .error("the key " + Words.quote(key) + " already stands on line "
                        + earlier.place().line());
    };

    private final JsonParser parser;
    private final SourceFile file;
    private final Repeats repeats;

    /** What becomes of a key that stands twice in one mapping. */
    public interface Repeats {
        Doc merge(String key, Doc earlier, Doc later);
    }

    private DocReader(JsonParser parser, SourceFile file, Repeats repeats) {
        this.parser = parser;
        this.file = file;
        this.repeats = repeats;
    }

    /** JSON if the file is so named, or starts with a brace and a quoted key. */
    public static Doc read(SourceFile file) {
        return read(file, REFUSE);
    }

    public static boolean looksLikeJson(SourceFile file) {
        return JSON_START.matcher(file.text()).lookingAt();
    }

    public static Doc read(SourceFile file, Repeats repeats) {
        if (!isJson(file)) {
            SyntaxNode root = ParsedText.of(file).root;
            return root.toDoc(root.place(), repeats);
        }
        try (JsonParser parser = JSON.createParser(file.text())) {
            if (parser.nextToken() == null) {
                throw file.place(0).error("the file is empty");
            }
            DocReader reader = new DocReader(parser, file, repeats);
            Doc document = reader.value(reader.here(), 0);
            while (parser.nextToken() != null) {
                if (!parser.getText().isEmpty() && parser.currentToken() != JsonToken.VALUE_NULL) {
                    throw reader.here().error("a second document starts here, but the file may hold only one");
                }
            }
            return document;
        } catch (JsonProcessingException e) {
            throw syntaxError(file, e);
        } catch (IOException e) {
            throw InputError.of(file.path(), e);
        }
    }

    /** Hands over the items of JSON lists that follow each other, and keeps none. Of a key that stands twice the later counts. */
    public static void eachItem(SourceFile file, Consumer<Doc> consumer) {
        try (JsonParser parser = JSON.createParser(file.text())) {
            DocReader reader = new DocReader(parser, file, (key, earlier, later) -> later);
            while (parser.nextToken() != null) {
                if (parser.currentToken() != JsonToken.START_ARRAY) {
                    consumer.accept(reader.value(reader.here(), 0));
                    continue;
                }
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    consumer.accept(reader.value(reader.here(), 1));
                }
            }
        } catch (JsonProcessingException e) {
            throw syntaxError(file, e);
        } catch (IOException e) {
            throw InputError.of(file.path(), e);
        }
    }

    static boolean isJson(SourceFile file) {
        return file.path().toString().endsWith(".json") || looksLikeJson(file);
    }

    static void checkDepth(int depth, Place place) {
        if (depth > MAX_DEPTH) {
            throw place.error("the document nests deeper than the limit of " + MAX_DEPTH);
        }
    }

    static Doc.Kind kindOf(JsonToken scalar) {
        return switch (scalar) {
            case VALUE_NULL -> Doc.Kind.NULL;
            case VALUE_TRUE, VALUE_FALSE -> Doc.Kind.BOOLEAN;
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> Doc.Kind.NUMBER;
            default -> Doc.Kind.STRING;
        };
    }

    private static JsonFactory newJsonFactory() {
        return JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxStringLength(SourceFile.MAX_BYTES)
                        .maxNameLength(SourceFile.MAX_BYTES)
                        .build())
                .build();
    }

    private static InputError syntaxError(SourceFile file, JsonProcessingException error) {
        String cause = error.getOriginalMessage()
                .lines()
                .findFirst()
                .orElse("")
                .replaceAll(
                        "\\s*\\((start marker|for \\w+ starting) at .*|: enable `.*| \\(not recognized as one since.*",
                        "");
        return new InputError(
                file.place(error.getLocation() == null ? 0 : error.getLocation().getLineNr()),
                "bad syntax: " + cause,
                error);
    }

    /** A field's value takes the line of its key. */
    private Doc value(Place place, int depth) throws IOException {
        checkDepth(depth, place);
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            return fields(place, depth);
        }
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            List<Doc> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(value(here(), depth + 1));
            }
            return new Doc.Items(items, place);
        }
        Doc.Kind kind = kindOf(parser.currentToken());
        return new Doc.Scalar(
                kind, kind == Doc.Kind.NULL ? "" : Objects.requireNonNullElse(parser.getText(), ""), place);
    }

    private Doc fields(Place place, int depth) throws IOException {
        Map<String, Doc> fields = new LinkedHashMap<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String key = parser.currentName();
            Place keyPlace = here();
            parser.nextToken();
            fields.merge(key, value(keyPlace, depth + 1), (earlier, later) -> repeats.merge(key, earlier, later));
        }
        return new Doc.Fields(fields, place);
    }

    private Place here() {
        return file.place(parser.currentTokenLocation().getLineNr());
    }
}
