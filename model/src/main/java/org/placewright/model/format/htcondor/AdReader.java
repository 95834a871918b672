package org.placewright.model.format.htcondor;

import java.util.HashMap;
import java.util.Iterator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.Cancellation;
import org.placewright.model.text.Words;

/**
 * Reads the ads that condor_status and condor_q print, with {@code -long}, with {@code -json} or as an {@link AdTable}. It hands
 * them over one at a time, so its time is linear and its memory that of one ad.
 */
final class AdReader {
    static final String NO_JOBS = "All queues are empty";

    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");

    /** What is known of an attribute's name, however it is spelled. */
    private static final class Name {
        final Optional<AdKey> key;
        final boolean describesMachine;
        long lastAd = -1;

        Name(String spelling) {
            key = AdKey.named(spelling);
            describesMachine = GpuInventory.describesDevice(spelling) || !CondorNames.isReading(spelling);
        }
    }

    private final SourceFile file;
    private final Consumer<ClassAd> consumer;
    private final Map<String, Name> bySpelling = new HashMap<>();
    private final Map<String, Name> byLowerCase = new HashMap<>();
    private long ads;

    private AdReader(SourceFile file, Consumer<ClassAd> consumer) {
        this.file = file;
        this.consumer = consumer;
    }

    static void each(SourceFile file, Consumer<ClassAd> consumer) {
        AdReader reader = new AdReader(file, consumer);
        Optional<AdTable> table = AdTable.of(file);
        if (table.isPresent()) {
            reader.readTable(table.get());
        } else if (DocReader.looksLikeJson(file)) {
            DocReader.eachItem(file, reader::readObject);
        } else {
            reader.readText();
        }
    }

    private void readTable(AdTable table) {
        int number = 0;
        for (Iterator<String> lines = file.text().lines().iterator(); lines.hasNext(); ) {
            ClassAd ad = new ClassAd(file.place(++number), true);
            if (!lines.next().equals(table.rowStart())) {
                throw ad.place().error("expected " + table.rowStart() + "; the output is not what was asked for");
            }
            for (AdTable.Column column : table.columns()) {
                if (!lines.hasNext()) {
                    throw file.place(number).error("the output seems to be cut short");
                }
                number++;
                String value = lines.next();
                if (!value.equals(" undefined")) {
                    ad.put(
                            column.key(),
                            column.isExpression()
                                    ? ClassAd.string(value.strip()).orElse("")
                                    : value.strip());
                }
            }
            hand(ad);
        }
    }

    /** A blank line ends an ad, and so does an attribute that it already has. */
    private void readText() {
        boolean isDoubleSpaced = isDoubleSpaced();
        ClassAd ad = null;
        int number = 0;
        for (Iterator<String> lines = file.text().lines().iterator(); lines.hasNext(); ) {
            String line = lines.next().strip();
            number++;
            int equals = line.indexOf('=');
            String spelling = line.substring(0, Math.max(0, equals)).strip();
            if (bySpelling.containsKey(spelling) || NAME.matcher(spelling).matches()) {
                String expression = line.substring(equals + 1).strip();
                if (expression.isEmpty() || (expression.startsWith("\"") && expression.indexOf('"', 1) < 0)) {
                    throw malformed(line, number, lines);
                }
                if (ad == null || name(spelling).lastAd == ads) {
                    hand(ad);
                    ad = new ClassAd(file.place(number), false);
                }
                put(ad, spelling, expression);
            } else if (line.isEmpty() ? !isDoubleSpaced : line.startsWith("-- ") || line.equals(NO_JOBS)) {
                hand(ad);
                ad = null;
            } else if (!line.isEmpty() && !line.startsWith("#")) {
                throw malformed(line, number, lines);
            }
        }
        hand(ad);
    }

    private InputError malformed(String line, int number, Iterator<String> rest) {
        return file.place(number)
                .error("expected 'Name = value', not " + Words.quote(line)
                        + (rest.hasNext() ? "" : "; the output seems to be cut short"));
    }

    private boolean isDoubleSpaced() {
        boolean isAfterBlank = true;
        for (Iterator<String> lines = file.text().lines().iterator(); lines.hasNext(); ) {
            boolean isBlank = lines.next().isBlank();
            if (!isBlank && !isAfterBlank) {
                return false;
            }
            isAfterBlank = isBlank;
        }
        return true;
    }

    private void readObject(Doc object) {
        ClassAd ad = new ClassAd(object.place(), false);
        object.asFields().fields().forEach((spelling, value) -> put(ad, spelling, expression(value)));
        hand(ad);
    }

    /** As {@code -long} prints it. */
    private static String expression(Doc value) {
        if (value instanceof Doc.Items list) {
            return list.items().stream().map(AdReader::expression).collect(Collectors.joining(",", "{ ", " }"));
        }
        if (value instanceof Doc.Fields nested) {
            return nested.fields().entrySet().stream()
                    .map(field -> field.getKey() + " = " + expression(field.getValue()))
                    .collect(Collectors.joining("; ", "[ ", " ]"));
        }
        if (!(value instanceof Doc.Scalar scalar) || scalar.kind() == Doc.Kind.NULL) {
            return "undefined";
        }
        if (scalar.text().startsWith("/Expr(") && scalar.text().endsWith(")/")) {
            return scalar.text()
                    .substring("/Expr(".length(), scalar.text().length() - 2)
                    .replace("\\\\", "\\");
        }
        return scalar.kind() == Doc.Kind.STRING ? ClassAd.quoted(scalar.text()) : scalar.text();
    }

    private void put(ClassAd ad, String spelling, String expression) {
        Name name = name(spelling);
        name.lastAd = ads;
        if (!expression.equals("undefined")) {
            ad.all().put(spelling, expression);
            name.key.ifPresent(key -> ad.put(key, expression));
            if (name.describesMachine) {
                ad.putOther(spelling, expression);
            }
        }
    }

    private Name name(String spelling) {
        return bySpelling.computeIfAbsent(
                spelling,
                any -> byLowerCase.computeIfAbsent(spelling.toLowerCase(Locale.ROOT), lower -> new Name(spelling)));
    }

    private void hand(@Nullable ClassAd ad) {
        if (ad != null) {
            Cancellation.check();
            ads++;
            consumer.accept(ad);
        }
    }
}
