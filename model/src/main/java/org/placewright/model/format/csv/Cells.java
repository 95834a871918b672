package org.placewright.model.format.csv;

import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.text.FoldedNames;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/** Single cells, as spreadsheets write and read them. */
public final class Cells {
    private static final Pattern FORMULA = Pattern.compile("(?s)'*[=+@\\t\\r-].*");
    private static final Pattern GROUPED =
            Pattern.compile("[1-9]\\d{0,2}(?:([,. '\u2019\u202f])\\d{3})(?:\\1\\d{3})*+");
    private static final Pattern EXPONENT = Pattern.compile("\\d([.,]\\d{1,15})?[eE]\\+?\\d{1,2}");
    private static final Pattern AMOUNT = Pattern.compile("(?i)(\\d[\\d,. '\u2019\u202f]*?)\\s*([kmgtp](?:i?[bo])?)?");

    private static final Pattern NAME = Pattern.compile("\"((?:[^\"]++|\"\")++)\"|[^,;|\\s]++");

    private static final Pattern HEADED_UNIT = Pattern.compile("([kmgt])i?b$");

    private Cells() {}

    /** Rows as CSV. An apostrophe keeps a spreadsheet from taking a text for a formula. */
    public static String write(Stream<List<String>> rows) {
        return writeEscaped(rows.map(row -> row.stream()
                .map(cell -> FORMULA.matcher(cell).matches() && !cell.matches("-\\d+(\\.\\d+)?") ? "'" + cell : cell)
                .toList()));
    }

    /** For cells that have their apostrophes already. */
    static String writeEscaped(Stream<List<String>> rows) {
        StringWriter text = new StringWriter();
        try (de.siegmar.fastcsv.writer.CsvWriter out = de.siegmar.fastcsv.writer.CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .build(text)) {
            rows.forEachOrdered(out::writeRecord);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    /** A whole number, perhaps with its thousands marked, with zero decimals or with an exponent. */
    static int count(String text, int least, int most) {
        if (EXPONENT.matcher(text).matches()) {
            return Words.integer(
                    new BigDecimal(text.replace(',', '.')).stripTrailingZeros().toPlainString(), least, most);
        }
        return Words.integer(
                GROUPED.matcher(text).matches() && !text.matches("\\d+[.,]000")
                        ? text.replaceAll("\\D", "")
                        : text.replaceFirst("[.,]0+$", ""),
                least,
                most);
    }

    /** The unit is the cell's own, else the heading's, else MB. A bare number that could as well be GB is refused. */
    static long mebibytes(String text, String heading) {
        Matcher amount = AMOUNT.matcher(text);
        if (!amount.matches()) {
            throw new Refusal(Words.quote(text) + " is not a size such as 64 GB or 65536");
        }
        Matcher headed = HEADED_UNIT.matcher(Column.letters(heading));
        String unit = amount.group(2) != null ? amount.group(2).substring(0, 1) : headed.find() ? headed.group(1) : "";
        String number = amount.group(1).strip();
        if (number.matches("[1-9]\\d{0,2}[.,]\\d{3}") && unit.matches("(?i)[gtp]")) {
            throw new Refusal("in " + Words.quote(text)
                    + " the mark could be for thousands or for decimals; write the number without it");
        }
        long size = Sizes.parseMebibytes(
                (GROUPED.matcher(number).matches() ? number.replaceAll("\\D", "") : number.replace(',', '.')) + unit);
        if (unit.isEmpty() && size > 0 && size < 1024) {
            throw new Refusal(Words.quote(text) + " could be MB or GB; write " + number
                    + " GB, or put the unit in the heading, as 'memory (GB)'");
        }
        return size;
    }

    /** Several names in one cell. One that holds a separator stands in double quotes. */
    static List<String> names(String text) {
        return NAME.matcher(text)
                .results()
                .map(name ->
                        name.group(1) == null ? name.group() : name.group(1).replace("\"\"", "\""))
                .toList();
    }

    /** The cell from which {@link #names} gives these again. */
    static String joined(List<String> names) {
        return names.stream()
                .map(name -> name.startsWith("\"") || !names(name).equals(List.of(name)) || !name.equals(name.strip())
                        ? '"' + name.replace("\"", "\"\"") + '"'
                        : name)
                .collect(Collectors.joining(" "));
    }

    /** One name, unless the cell has a bracket or a comma and so is a host list. */
    static List<String> hosts(String text) {
        return (isHostList(text) ? HostList.expand(text) : List.of(text))
                .stream().map(name -> Names.checked("node or switch", name)).toList();
    }

    static FoldedNames folded(String text) {
        return HostList.parse(
                isHostList(text) || text.chars().allMatch(c -> c != ']' && !Character.isWhitespace(c))
                        ? text
                        : HostList.fold(List.of(text)));
    }

    static boolean isHostList(String text) {
        return text.contains("[") || text.contains(",") || text.contains("\\");
    }
}
