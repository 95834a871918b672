package org.placewright.views.studies;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.TextArea;
import javafx.scene.layout.VBox;
import org.placewright.model.format.report.Report;
import org.placewright.views.charts.PlotGrid;
import org.placewright.views.common.Controls;
import org.placewright.views.common.FittingCell;

/** Shows the result of a study. */
final class ReportView extends ScrollPane {
    private static final int MOST_ROWS_IN_VIEW = 14;
    private static final int SHORT_HEADING = 8;

    private final VBox column = Controls.styled(new VBox(10), "cards");

    ReportView(String id, String whenEmpty) {
        setId(id);
        setFitToWidth(true);
        setContent(column);
        column.setMinWidth(0);
        column.getChildren().add(Controls.muted(whenEmpty));
    }

    void show(Report report) {
        column.getChildren().setAll(Controls.paragraph(report.title(), Styles.TITLE_4));
        report.parts().forEach(part -> column.getChildren().add(node(part)));
        setVvalue(0);
    }

    private static Node node(Report.Part part) {
        if (part instanceof Report.Heading heading) {
            return Controls.heading(heading.text());
        } else if (part instanceof Report.Text text) {
            return Controls.paragraph(text.text());
        } else if (part instanceof Report.Notes notes) {
            return new VBox(4, notes.items().stream().map(Controls::muted).toArray(Node[]::new));
        } else if (part instanceof Report.Callout callout) {
            return Controls.styled(
                    new VBox(
                            4,
                            Controls.paragraph(callout.title(), Styles.TEXT_BOLD),
                            Controls.paragraph(callout.evidence()),
                            Controls.paragraph("What to do: " + callout.advice())),
                    "card");
        } else if (part instanceof Report.Code code) {
            TextArea lines = Controls.styled(
                    Controls.report("configuration-lines", code.lines().size() + 1), "code");
            lines.setText(String.join("\n", code.lines()));
            lines.setMinHeight(USE_PREF_SIZE);
            return lines;
        } else if (part instanceof Report.Charts charts) {
            PlotGrid grid = new PlotGrid(300, 4);
            grid.show(charts.plots());
            return grid;
        }
        return table((Report.Table) part);
    }

    /** Figures are text with units here, so only the names sort. */
    private static Node table(Report.Table part) {
        TableView<List<String>> table = Controls.table("study-table", "");
        table.getStyleClass().remove(Tweaks.EDGE_TO_EDGE);
        table.setAccessibleText(String.join(", ", part.heading()));
        IntStream.range(0, part.heading().size()).forEach(at -> {
            TableColumn<List<String>, String> column = Controls.column(table, "", 0, row -> row.get(at));
            column.setText(onTwoLines(part.heading().get(at), at >= part.textColumns()));
            FittingCell.fit(
                    column,
                    column.getText()
                                    .lines()
                                    .mapToDouble(line -> FittingCell.widthOf(line, true))
                                    .max()
                                    .orElse(0)
                            + 4);
            column.setSortable(at < part.textColumns());
            column.setStyle(at < part.textColumns() ? "" : "-fx-alignment: center-right;");
        });
        table.getItems().setAll(part.rows());
        boolean isTall =
                table.getColumns().stream().anyMatch(column -> column.getText().contains("\n"));
        if (isTall) {
            table.getStyleClass().add("two-line-headings");
        }
        table.setPrefHeight((isTall ? 60 : 46)
                + 24 * Math.min(MOST_ROWS_IN_VIEW, part.rows().size()));
        table.setMinHeight(USE_PREF_SIZE);
        return table;
    }

    /** A long heading over short figures is broken at the space nearest to its middle, so that the table fits the page. */
    private static String onTwoLines(String heading, boolean isOverFigures) {
        return IntStream.range(0, heading.length())
                .filter(at -> isOverFigures && heading.length() > SHORT_HEADING && heading.charAt(at) == ' ')
                .boxed()
                .min(Comparator.comparingInt(at -> Math.abs(2 * at - heading.length())))
                .map(at -> heading.substring(0, at) + "\n" + heading.substring(at + 1))
                .orElse(heading);
    }
}
