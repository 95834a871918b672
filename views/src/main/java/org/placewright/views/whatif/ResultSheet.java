package org.placewright.views.whatif;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.TableView;
import javafx.scene.control.TextArea;
import org.placewright.model.format.io.Outputs;
import org.placewright.model.format.report.ComparisonReport;
import org.placewright.model.picture.Plot;
import org.placewright.model.whatif.Comparison;
import org.placewright.model.whatif.Figure;
import org.placewright.model.whatif.Trial;
import org.placewright.views.charts.PlotGrid;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Field;
import org.placewright.views.common.Form;
import org.placewright.views.common.ReplaceOption;
import org.placewright.views.common.SaveAs;
import org.placewright.views.common.Sheet;

/** A comparison's figures and charts, and the way to keep them. */
final class ResultSheet {
    private record Row(Trial.Group group, Trial trial) {}

    private ResultSheet() {}

    static void show(Context context, Comparison comparison) {
        Form form = Form.forSheet();
        Field<Trial.Kind> kind = form.choice(
                "compare-by",
                "Figures",
                List.of(Trial.Kind.values()),
                one -> switch (one) {
                    case ALL -> "Overall";
                    case QUEUE -> "By queue";
                    case SIZE -> "By job size, in cores up to";
                },
                Trial.Kind.ALL);
        TableView<Row> table = Controls.table("compare-figures", "");
        Controls.column(table, "Jobs of", 90, row -> row.group().name());
        Controls.column(table, "Variant", 220, row -> row.trial().name());
        Stream.of(Figure.values())
                .forEach(figure -> Controls.column(
                                table,
                                figure.label(),
                                60 + 7 * figure.label().length(),
                                row -> row.trial().text(row.group(), figure))
                        .setSortable(false));
        Runnable fill = () -> {
            table.getItems()
                    .setAll(comparison.groups(kind.get()).stream()
                            .flatMap(group -> comparison.trials().stream().map(trial -> new Row(group, trial)))
                            .toList());
            table.setPrefHeight(34 + 24 * Math.min(8, table.getItems().size()));
        };
        kind.onChange(fill);
        fill.run();
        PlotGrid charts = Controls.withId(new PlotGrid(260, 4), "compare-charts");
        charts.show(Plot.of(comparison));
        TextArea remarks = Controls.report("compare-remarks", 3);
        remarks.setText(Stream.concat(comparison.notes().stream(), comparison.skipped().stream())
                .collect(Collectors.joining("\n")));
        form.with(table).with(charts).with(remarks);
        Field<Path> path = SaveAs.file(
                form,
                "Report, with CSV",
                context.model().session().home().toAbsolutePath().resolveSibling("comparison.html"));
        ReplaceOption replacing = new ReplaceOption(form, "Replace files that Placewright did not write");
        form.showOtherErrorsAt(path);
        Sheet sheet = new Sheet(context.sheets(), comparison.title(), "Save", form).width(1280);
        sheet.show(() -> {
            Outputs outputs = replacing.outputs();
            Path page = path.get();
            Path figures =
                    page.resolveSibling(String.valueOf(page.getFileName()).replaceFirst("(?i)\\.html?$", "") + ".csv");
            context.model()
                    .threads()
                    .compute(
                            () -> {
                                outputs.write(List.of(
                                        Map.entry(page, ComparisonReport.html(comparison)),
                                        Map.entry(figures, ComparisonReport.csv(comparison))));
                                return "Wrote " + page + " and " + figures.getFileName();
                            },
                            done -> {
                                context.model().statusProperty().set(replacing.status(done));
                                sheet.close();
                            },
                            sheet::refuse);
        });
    }
}
