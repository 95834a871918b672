package org.placewright.model.format.csv;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.exchange.FormatReader;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.exchange.PartialCluster;
import org.placewright.model.format.io.InputSizeGuard;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.HostList;
import org.placewright.model.wiring.Wiring;

/** Reads inventories, with a row for each node, and cabling lists, with a row for each cable. */
public final class CsvReader implements FormatReader {
    @Override
    public FormatFamily family() {
        return FormatFamily.CSV;
    }

    @Override
    public Optional<String> recognise(SourceFile file) {
        return Optional.of("CSV").filter(kind -> Header.of(file).isPresent());
    }

    /** For what is evidently a table, its text up to the end of the header. Its cells may quote any other format. */
    public static Optional<SourceFile> head(SourceFile file) {
        return Header.of(file)
                .filter(header -> Table.isEvident(file, header))
                .map(header -> new SourceFile(
                        file.path(),
                        file.text()
                                .substring(0, header.start(file) + header.text().length() + 1)));
    }

    /** What takes the cell with the nodes' names from each line of a table that starts so, if it has that column. */
    public static Optional<UnaryOperator<String>> namesInARow(SourceFile head) {
        return Header.of(head).flatMap(header -> {
            List<String> headings = List.of(header.text().split(Pattern.quote(String.valueOf(header.separator())), -1));
            Set<String> above = head.text()
                    .lines()
                    .limit(header.line() + 1L)
                    .map(String::strip)
                    .collect(Collectors.toSet());
            return IntStream.range(0, headings.size())
                    .filter(at -> Column.headed(headings.get(at)).equals(Optional.of(Column.NAME)))
                    .mapToObj(at ->
                            Pattern.compile("(?:(?:\"[^\"]*+\")*+[^%1$s]*+[%1$s]){%2$d} *+(?:\"([^\"]*+)|([^%1$s#]*+))"
                                    .formatted(header.separator(), at)))
                    .findFirst()
                    .map(cell -> line -> {
                        Matcher found = cell.matcher(line);
                        return above.contains(SourceFile.clean(line).strip()) || !found.lookingAt()
                                ? ""
                                : found.group(found.start(1) < 0 ? 2 : 1);
                    });
        });
    }

    /** Whether an evident table has a quoted cell that goes on past the end of a line. */
    public static boolean hasCellOfSeveralLines(SourceFile file) {
        return head(file).isPresent()
                && file.text()
                        .lines()
                        .anyMatch(line -> line.chars().filter(c -> c == '"').count() % 2 == 1);
    }

    /** A table's text without the lines of some form, unless they lie within a cell or have several cells. */
    public static String withoutLines(SourceFile file, Pattern form) {
        if (!form.matcher(file.text()).find()) {
            return file.text();
        }
        String separator = String.valueOf(Header.of(file).orElseThrow().separator());
        return Pattern.compile("(?m)\"[^\"]*+\"|^(?=[^\"\\n]*+$)" + form.pattern())
                .matcher(file.text())
                .replaceAll(
                        found -> found.group().contains("\"") || found.group().contains(separator) ? "$0" : "");
    }

    @Override
    public List<PartialCluster> read(List<SourceFile> files, ImportBuilder builder) {
        // Without brackets a table says no more than it spells out, so only its length can pass a limit.
        InputSizeGuard.take(count -> files.stream()
                .filter(file -> file.text().contains("[") || file.text().lines().count() > HostList.MAX_NAMES)
                .forEach(file -> Table.scan(file, new TableSizeCheck(count)::add)));
        List<Table> tables =
                files.stream().map(file -> Table.read(file, builder)).toList();
        Cabling cabling = new Cabling(builder);
        Inventory inventory = new Inventory(builder, cabling);
        tables.stream().filter(table -> !table.listsCables()).forEach(inventory::add);
        inventory.finish();
        tables.stream().filter(Table::listsCables).forEach(cabling::add);
        Wiring wiring = cabling.wiring();
        inventory.mentionPlaced(wiring);
        builder.addFabric(SourceFile.names(files), wiring);
        return builder.finish(family(), files);
    }
}
