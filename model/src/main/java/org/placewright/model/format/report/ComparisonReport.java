package org.placewright.model.format.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.csv.Cells;
import org.placewright.model.format.svg.SvgSurface;
import org.placewright.model.layout.Rect;
import org.placewright.model.picture.Palette;
import org.placewright.model.picture.Plot;
import org.placewright.model.text.Words;
import org.placewright.model.whatif.Comparison;
import org.placewright.model.whatif.Figure;
import org.placewright.model.whatif.Trial;

/** Writes a comparison. The page holds its charts and its style, and loads and runs nothing. */
public final class ComparisonReport {
    private static final Rect CHART = new Rect(0, 0, 540, 250);
    private static final String STYLE = """
            body { font: 14px/1.5 system-ui, sans-serif; color: #1f2328; background: #fff; max-width: 1120px; margin: 2em auto; padding: 0 1em; }
            h2 { margin-top: 1.6em; font-size: 1.2em; }
            table { border-collapse: collapse; }
            th, td { padding: 3px 14px; text-align: right; font-variant-numeric: tabular-nums; }
            thead th { background: #f6f8fa; }
            tbody { border-top: 1px solid #d3dae2; }
            .name { text-align: left; }
            svg { max-width: 100%; height: auto; margin: 0 12px 12px 0; }
            li { color: #57606a; }""";

    private ComparisonReport() {}

    public static String html(Comparison comparison) {
        String charts = Plot.of(comparison).stream()
                .map(plot -> SvgSurface.write(
                        plot.title(),
                        CHART.width(),
                        CHART.height(),
                        surface -> plot.paint(surface, CHART, Palette.LIGHT)))
                .collect(Collectors.joining());
        return String.join(
                "\n",
                "<!DOCTYPE html>",
                "<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\">",
                element("title", comparison.title()),
                "<style>",
                STYLE,
                "</style></head><body>",
                element("h1", comparison.title()),
                table(comparison, Trial.Kind.ALL, ""),
                list(comparison.notes()),
                element("h2", "Charts"),
                charts,
                element("h2", "By queue"),
                table(comparison, Trial.Kind.QUEUE, "Queue"),
                element("h2", "By job size"),
                table(comparison, Trial.Kind.SIZE, "Cores, up to"),
                comparison.skipped().isEmpty() ? "" : element("h2", "Skipped") + list(comparison.skipped()),
                "</body></html>\n");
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

    private static String table(Comparison comparison, Trial.Kind kind, String heading) {
        StringBuilder table =
                new StringBuilder("<table><thead><tr>" + (heading.isEmpty() ? "" : name(heading)) + name("Variant"));
        Stream.of(Figure.values()).forEach(figure -> table.append(element("th", figure.label())));
        table.append("</tr></thead>\n");
        for (Trial.Group group : comparison.groups(kind)) {
            table.append("<tbody>");
            for (Trial trial : comparison.trials()) {
                table.append("<tr>")
                        .append(
                                heading.isEmpty()
                                        ? ""
                                        : name(trial.equals(comparison.trials().get(0)) ? group.name() : ""))
                        .append(name(trial.name()));
                Stream.of(Figure.values()).forEach(figure -> table.append(element("td", trial.text(group, figure))));
                table.append("</tr>\n");
            }
            table.append("</tbody>");
        }
        return table + "</table>";
    }

    private static String list(List<String> items) {
        return items.stream().map(item -> element("li", item)).collect(Collectors.joining("\n", "<ul>\n", "\n</ul>"));
    }

    private static String name(String text) {
        return "<th class=\"name\">" + SvgSurface.escape(text) + "</th>";
    }

    private static String element(String tag, String text) {
        return "<" + tag + ">" + SvgSurface.escape(text) + "</" + tag + ">";
    }
}
