package org.placewright.model.format.document;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.PrettyPrinter;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a document as JSON. */
public final class JsonWriter {
    private static final JsonFactory FACTORY = new JsonFactory();

    private JsonWriter() {}

    public static String pretty(Doc document) {
        Separators separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withArrayEmptySeparator("")
                .withObjectEmptySeparator("");
        return write(document, new DefaultPrettyPrinter(separators).withObjectIndenter(new DefaultIndenter("  ", "\n")))
                + "\n";
    }

    public static String compact(Doc document) {
        return write(document, null);
    }

    private static String write(Doc document, @Nullable PrettyPrinter printer) {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = FACTORY.createGenerator(text).setPrettyPrinter(printer)) {
            // Reading a file cleans some characters above ASCII away, so they are written as escapes.
            out.setHighestNonEscapedChar(127);
            value(document, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void value(Doc value, JsonGenerator out) throws IOException {
        if (value instanceof Doc.Scalar scalar) {
            switch (scalar.kind()) {
                case STRING -> out.writeString(scalar.text());
                case NUMBER -> out.writeNumber(scalar.text());
                case BOOLEAN -> out.writeBoolean(scalar.asFlag());
                case NULL -> out.writeNull();
            }
        } else if (value instanceof Doc.Items list) {
            out.writeStartArray();
            for (Doc item : list.items()) {
                value(item, out);
            }
            out.writeEndArray();
        } else {
            out.writeStartObject();
            for (Map.Entry<String, Doc> field : value.asFields().fields().entrySet()) {
                out.writeFieldName(field.getKey());
                value(field.getValue(), out);
            }
            out.writeEndObject();
        }
    }
}
