package org.placewright.model.format.clusterfile;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.JsonWriter;

/** Writes a document in a random style with numbered comments, and knows which value each line belongs to. */
final class HandWrittenText {
    /**
     * @param path the keys and indexes down to the innermost value that holds all of the line; null for a line of no value
     * @param opens whether the line only opens or closes that value
     */
    record Line(String text, List<String> path, boolean opens, String comment) {}

    private final Random random;
    private final boolean json;
    private final String step;
    private final String listIndent;
    private final String dash;
    private final String pad;
    private final boolean quotesAll;
    private final boolean doubleQuotes;
    private final boolean spaced;
    private final int flowDepth;
    private final List<Line> lines = new ArrayList<>();
    private int comments;

    HandWrittenText(Random random, Doc.Fields document, boolean json) {
        this.random = random;
        this.json = json;
        step = json && chance(3) ? "\t" : " ".repeat(2 + random.nextInt(3));
        listIndent = chance(3) ? "" : step;
        dash = chance(6) ? "-   " : "- ";
        pad = chance(4) ? " " : "";
        quotesAll = json || chance(8);
        doubleQuotes = json || chance(2);
        spaced = chance(4);
        flowDepth = 2 + random.nextInt(3);
        commentLine("", 2);
        boolean marked = !json && chance(4);
        if (marked) {
            add("---", null, false);
        }
        if (json) {
            flowLines("", "", document, "", List.of());
        } else {
            block("", "", document, List.of());
        }
        commentLine("", 4);
        if (marked && chance(2)) {
            add("...", null, false);
        }
    }

    List<Line> lines() {
        return lines;
    }

    String text() {
        return lines.stream().map(Line::text).collect(Collectors.joining("\n", "", chance(6) ? "" : "\n"));
    }

    private void block(String firstLead, String indent, Doc collection, List<String> path) {
        boolean first = true;
        for (Map.Entry<String, Doc> entry : children(collection).entrySet()) {
            List<String> own =
                    Stream.concat(path.stream(), Stream.of(entry.getKey())).toList();
            Doc value = entry.getValue();
            if (!first && (path.isEmpty() ? !chance(4) : path.size() == 1 && spaced)) {
                add("", null, false);
            }
            if (!first || firstLead.equals(indent)) {
                commentLine(chance(6) ? "" : indent, path.size() < 2 ? 4 : 12);
            }
            boolean isItem = collection instanceof Doc.Items;
            String lead = (first ? firstLead : indent) + (isItem ? dash : scalar(entry.getKey(), false, false) + ": ");
            first = false;
            boolean isRow = own.size() >= flowDepth ? !chance(6) : chance(12);
            if (value instanceof Doc.Scalar scalar
                    && scalar.text().matches("\\w[\\w\\[\\]-]*(, [\\w\\[\\]-]+)+")
                    && chance(3)) {
                folded(lead, indent + " ".repeat(dash.length()), scalar.text(), own);
            } else if (value instanceof Doc.Scalar || value.isEmpty() || isRow) {
                addCommented(lead + inline(value, false), own, false);
            } else if (chance(10)) {
                flowLines(lead, indent + " ".repeat(isItem ? dash.length() : 1), value, "", own);
            } else if (isItem) {
                block(lead, indent + " ".repeat(dash.length()), value, own);
            } else {
                addCommented(lead.stripTrailing(), own, true);
                String inner = indent + (value instanceof Doc.Items ? listIndent : step);
                block(inner, inner, value, own);
            }
        }
    }

    private void folded(String lead, String indent, String text, List<String> path) {
        add(lead + (chance(2) ? ">-" : ">"), path, false);
        Stream.of(text.split("(?<=,) ", -1)).forEach(part -> add(indent + part, path, false));
    }

    private void flowLines(String lead, String indent, Doc collection, String after, List<String> path) {
        boolean isList = collection instanceof Doc.Items;
        addCommented(lead + (isList ? "[" : "{"), path, true);
        int left = children(collection).size();
        boolean endsInComma = !json && chance(3);
        for (Map.Entry<String, Doc> entry : children(collection).entrySet()) {
            List<String> own =
                    Stream.concat(path.stream(), Stream.of(entry.getKey())).toList();
            String start = indent + step + (isList ? "" : scalar(entry.getKey(), true, json) + ": ");
            String comma = --left > 0 || endsInComma ? "," : "";
            Doc value = entry.getValue();
            commentLine(indent + step, 8);
            if (value instanceof Doc.Scalar || value.isEmpty() || own.size() >= flowDepth) {
                addCommented(start + inline(value, true) + comma, own, false);
            } else {
                flowLines(start, indent + step, value, comma, own);
            }
        }
        add(indent + (isList ? "]" : "}") + after, path, true);
    }

    private String inline(Doc value, boolean inFlow) {
        if (value instanceof Doc.Scalar scalar) {
            return scalar.kind() == Doc.Kind.STRING ? scalar(scalar.text(), inFlow, quotesAll) : scalar.text();
        }
        if (value instanceof Doc.Items list) {
            return list.items().stream().map(item -> inline(item, true)).collect(Collectors.joining(", ", "[", "]"));
        }
        return value.asFields().fields().entrySet().stream()
                .map(field -> scalar(field.getKey(), true, json) + ": " + inline(field.getValue(), true))
                .collect(Collectors.joining(", ", "{" + pad, pad + "}"));
    }

    private String scalar(String text, boolean inFlow, boolean quoted) {
        if (!quoted
                && !text.matches("null|true|false")
                && text.matches(inFlow ? "[a-zA-Z][\\w.-]*" : "[a-zA-Z][\\w.,\\[\\] -]*[\\w\\]]")) {
            return text;
        }
        return doubleQuotes || !text.matches("[ -~]*")
                ? JsonWriter.compact(Doc.of(text))
                : "'" + text.replace("'", "''") + "'";
    }

    private static Map<String, Doc> children(Doc collection) {
        if (collection instanceof Doc.Fields mapping) {
            return mapping.fields();
        }
        Map<String, Doc> items = new LinkedHashMap<>();
        collection.asList().forEach(item -> items.put(String.valueOf(items.size()), item));
        return items;
    }

    private void commentLine(String indent, int oneIn) {
        if (!json && chance(oneIn)) {
            String comment = comment();
            lines.add(new Line(indent + comment, null, false, comment));
        }
    }

    private void addCommented(String text, List<String> path, boolean opens) {
        String comment = !json && chance(5) ? comment() : "";
        lines.add(new Line(
                comment.isEmpty() ? text : text + " ".repeat(1 + random.nextInt(3)) + comment, path, opens, comment));
    }

    private void add(String text, List<String> path, boolean opens) {
        lines.add(new Line(text, path, opens, ""));
    }

    private String comment() {
        return "# <" + comments++ + "> "
                + List.of("note", "it's: [a, b}", "- \"x", "\uD83D\uDE00 é # more")
                        .get(random.nextInt(4));
    }

    private boolean chance(int oneIn) {
        return random.nextInt(oneIn) == 0;
    }
}
