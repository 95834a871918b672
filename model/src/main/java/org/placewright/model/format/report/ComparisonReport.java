package org.placewright.model.format.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.placewright.model.format.csv.Cells;
import org.placewright.model.picture.Plot;
import org.placewright.model.text.Words;
import org.placewright.model.whatif.Comparison;
import org.placewright.model.whatif.Figure;
import org.placewright.model.whatif.Trial;

/** Writes a comparison. */
public final class ComparisonReport {
    private ComparisonReport() {}

    public static Report of(Comparison comparison) {
        List<Report.Part> parts = new ArrayList<>(List.of(
                table(comparison, Trial.Kind.ALL, List.of()),
                new Report.Notes(comparison.notes()),
                new Report.Heading("Charts"),
                new Report.Charts(Plot.of(comparison)),
                new Report.Heading("By queue"),
                table(comparison, Trial.Kind.QUEUE, List.of("Queue")),
                new Report.Heading("By job size"),
                table(comparison, Trial.Kind.SIZE, List.of("Cores, up to"))));
        if (!comparison.skipped().isEmpty()) {
            parts.addAll(List.of(new Report.Heading("Skipped"), new Report.Notes(comparison.skipped())));
        }
        return new Report(comparison.title(), parts);
    }

    /** A row for each variant and group. */
    public static String csv(Comparison comparison) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(Stream.concat(
                        Stream.of("variant", "by", "group"),
                        Stream.of(Figure.values()).map(Figure::key))
                .toList());
        for (Trial.Kind kind : Trial.Kind.values()) {
            comparison
                    .groups(kind)
                    .forEach(group -> comparison
                            .trials()
                            .forEach(trial -> rows.add(Stream.concat(
                                            Stream.of(trial.name(), Words.of(kind), group.name()),
                                            Stream.of(Figure.values())
                                                    .map(figure -> trial.value(group, figure))
                                                    .map(value -> value.isNaN() ? "" : Words.decimal(value, 6)))
                                    .toList())));
        }
        return Cells.write(rows.stream());
    }

    /** The groups have a column only if it has a heading. */
    private static Report.Table table(Comparison comparison, Trial.Kind kind, List<String> heading) {
        return new Report.Table(
                heading.size() + 1,
                Stream.of(
                                heading.stream(),
                                Stream.of("Variant"),
                                Stream.of(Figure.values()).map(Figure::label))
                        .flatMap(cells -> cells)
                        .toList(),
                comparison.groups(kind).stream()
                        .flatMap(group -> comparison.trials().stream()
                                .map(trial -> Stream.of(
                                                heading.stream().map(any -> group.name()),
                                                Stream.of(trial.name()),
                                                Stream.of(Figure.values()).map(figure -> trial.text(group, figure)))
                                        .flatMap(cells -> cells)
                                        .toList()))
                        .toList());
    }
}
