package org.placewright.model.format.htcondor;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.node.Attribute;
import org.placewright.model.text.Words;

/** A machine's attributes, each as the text of its expression. Names match in any case. */
record ClassAd(Place place, SortedMap<String, String> expressions) {
    static final String GROUP = "ParallelSchedulingGroup";

    private static final Pattern ATTRIBUTE = Pattern.compile("([A-Za-z_]\\w*)\\s*=\\s*(.*)");

    static ClassAd empty(Place place) {
        return new ClassAd(place, new TreeMap<>(String.CASE_INSENSITIVE_ORDER));
    }

    /** The ads of {@code -long}. A blank line ends one, and so does an attribute that it already has. */
    static List<ClassAd> ofText(SourceFile file) {
        List<ClassAd> ads = new ArrayList<>();
        List<String> lines = file.lines();
        boolean doubleSpaced = IntStream.range(1, lines.size())
                .allMatch(at -> lines.get(at).isBlank() || lines.get(at - 1).isBlank());
        boolean open = false;
        for (int number = 1; number <= lines.size(); number++) {
            String line = lines.get(number - 1).strip();
            Matcher attribute = ATTRIBUTE.matcher(line);
            if (line.isEmpty() || line.startsWith("#")) {
                open &= doubleSpaced || !line.isEmpty();
            } else if (!attribute.matches() || attribute.group(2).matches("|\"[^\"]*")) {
                throw file.place(number)
                        .error("expected 'Name = value', not " + Words.quote(line)
                                + (number == lines.size() ? "; the output seems to be cut short" : ""));
            } else {
                if (!open || ads.get(ads.size() - 1).expressions.containsKey(attribute.group(1))) {
                    ads.add(empty(file.place(number)));
                }
                ads.get(ads.size() - 1).expressions.put(attribute.group(1), attribute.group(2));
                open = true;
            }
        }
        return ads;
    }

    static List<ClassAd> ofJson(SourceFile file) {
        return DocReader.read(file, (key, earlier, later) -> later).asList().stream()
                .map(object -> {
                    ClassAd ad = empty(object.place());
                    object.asFields().fields().forEach((name, value) -> ad.expressions.put(name, expression(value)));
                    return ad;
                })
                .toList();
    }

    private static String expression(Doc value) {
        if (!(value instanceof Doc.Scalar scalar) || scalar.kind() == Doc.Kind.NULL) {
            return "undefined";
        }
        if (scalar.text().startsWith("/Expr(") && scalar.text().endsWith(")/")) {
            return scalar.text().substring("/Expr(".length(), scalar.text().length() - 2);
        }
        return scalar.kind() == Doc.Kind.STRING ? '"' + scalar.text().replace("\"", "\\\"") + '"' : scalar.text();
    }

    /** The value, if the expression is a plain one. */
    Optional<Attribute> literal(String name) {
        String text = expressions.getOrDefault(name, "");
        if (text.length() > 1 && text.startsWith("\"") && text.endsWith("\"")) {
            String inner = text.substring(1, text.length() - 1);
            return inner.replace("\\\"", "").contains("\"")
                    ? Optional.empty()
                    : Optional.of(new Attribute.Text(inner.replace("\\\"", "\"")));
        }
        if (text.matches("(?i)true|false")) {
            return Optional.of(new Attribute.Flag(text.equalsIgnoreCase("true")));
        }
        return text.matches("-?\\d{1,18}(\\.\\d{1,18})?([eE][-+]?\\d)?")
                ? Optional.of(new Attribute.Quantity(new BigDecimal(text)))
                : Optional.empty();
    }

    String text(String name) {
        return literal(name).map(Attribute::text).orElse("");
    }

    Optional<Long> number(String name) {
        return literal(name)
                .filter(Attribute.Quantity.class::isInstance)
                .map(value -> Math.max(0, ((Attribute.Quantity) value).value().longValue()));
    }

    boolean isTrue(String name) {
        return literal(name).equals(Optional.of(new Attribute.Flag(true)));
    }
}
