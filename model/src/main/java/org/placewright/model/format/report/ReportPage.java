package org.placewright.model.format.report;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.placewright.model.format.svg.SvgSurface;
import org.placewright.model.layout.Rect;
import org.placewright.model.picture.Palette;

/** Writes a report as one HTML page, which holds its charts and its style, and loads and runs nothing. */
public final class ReportPage {
    private static final Rect CHART = new Rect(0, 0, 540, 250);
    private static final String STYLE = """
        body { font: 14px/1.5 system-ui, sans-serif; color: #1f2328; background: #fff; max-width: 1120px; margin: 2em auto; padding: 0 1em; }
        h1 { font-size: 1.6em; overflow-wrap: anywhere; } h2 { margin-top: 1.6em; font-size: 1.2em; } h3 { margin: 0; font-size: 1em; }
        .table { overflow-x: auto; margin: 1em 0; } table { border-collapse: collapse; }
        th, td { padding: 3px 14px; text-align: right; font-variant-numeric: tabular-nums; border-bottom: 1px solid #e4e8ed; }
        th { background: #f6f8fa; } .text { text-align: left; }
        section { border-left: 4px solid #0969da; background: #f6f8fa; padding: 10px 14px; margin: 12px 0; } section p { margin: 4px 0 0; }
        pre { background: #f6f8fa; padding: 10px 14px; overflow-x: auto; }
        svg { max-width: 100%; height: auto; margin: 0 12px 12px 0; } li { color: #57606a; }""";

    private ReportPage() {}

    public static String html(Report report) {
        return String.join(
                "\n",
                "<!DOCTYPE html>",
                "<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\">",
                element("title", report.title()),
                "<style>",
                STYLE,
                "</style></head><body>",
                element("h1", report.title()),
                report.parts().stream().map(ReportPage::html).collect(Collectors.joining("\n")),
                "</body></html>\n");
    }

    private static String html(Report.Part part) {
        if (part instanceof Report.Heading heading) {
            return element("h2", heading.text());
        } else if (part instanceof Report.Text text) {
            return element("p", text.text());
        } else if (part instanceof Report.Code code) {
            return code.lines().stream().map(SvgSurface::escape).collect(Collectors.joining("\n", "<pre>", "</pre>"));
        } else if (part instanceof Report.Notes notes) {
            return notes.items().stream()
                    .map(item -> element("li", item))
                    .collect(Collectors.joining("\n", "<ul>\n", "\n</ul>"));
        } else if (part instanceof Report.Charts charts) {
            return charts.plots().stream()
                    .map(plot -> SvgSurface.write(
                            plot.title(),
                            CHART.width(),
                            CHART.height(),
                            surface -> plot.paint(surface, CHART, Palette.LIGHT)))
                    .collect(Collectors.joining());
        } else if (part instanceof Report.Callout callout) {
            return "<section>" + element("h3", callout.title()) + element("p", callout.evidence())
                    + "<p><strong>What to do:</strong> " + SvgSurface.escape(callout.advice()) + "</p></section>";
        }
        Report.Table table = (Report.Table) part;
        return "<div class=\"table\"><table><thead>" + row("th", table.heading(), table.textColumns())
                + "</thead><tbody>\n"
                + table.rows().stream()
                        .map(cells -> row("td", cells, table.textColumns()))
                        .collect(Collectors.joining())
                + "</tbody></table></div>";
    }

    private static String row(String tag, List<String> cells, int textColumns) {
        return IntStream.range(0, cells.size())
                .mapToObj(at -> "<" + tag + (at < textColumns ? " class=\"text\">" : ">")
                        + SvgSurface.escape(cells.get(at)) + "</" + tag + ">")
                .collect(Collectors.joining("", "<tr>", "</tr>\n"));
    }

    private static String element(String tag, String text) {
        return "<" + tag + ">" + SvgSurface.escape(text) + "</" + tag + ">";
    }
}
