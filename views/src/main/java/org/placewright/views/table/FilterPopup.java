package org.placewright.views.table;

import atlantafx.base.theme.Styles;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import org.controlsfx.control.CheckListView;
import org.controlsfx.control.PopOver;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Field;
import org.placewright.views.common.Form;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.WorkspaceModel;

/** The pop-over in which a column's filter is typed, or chosen among its commonest values. It applies as it changes. */
final class FilterPopup {
    private static final int MOST_VALUES = 200;

    private FilterPopup() {}

    static <R> void show(
            Node owner,
            WorkspaceModel model,
            TableLines<R> lines,
            Column<R> column,
            ColumnFilter now,
            Consumer<ColumnFilter> apply) {
        Form form = Form.forInspector().heading("Filter by " + column.title());
        Field<String> typed = form.text(
                "filter-text",
                "",
                now.typed(),
                column.isNumeric() ? "As > 16, <= 2h or >= 64GB" : "Contains; with ! in front, does not");
        CheckListView<String> values =
                Controls.styled(Controls.withId(new CheckListView<>(), "filter-values"), Styles.DENSE);
        values.setAccessibleText("The only values to show");
        values.setPrefSize(280, 210);
        values.setFixedCellSize(25);
        values.setPlaceholder(Controls.muted("Counting\u2026"));
        Set<String> chosen = new HashSet<>(now.chosen());
        Runnable update = () -> {
            ColumnFilter filter = new ColumnFilter(typed.get(), Set.copyOf(chosen));
            try {
                Predicate<R> unused = filter.on(column);
                form.clearErrors();
                apply.accept(filter);
            } catch (Refusal refusal) {
                form.show(refusal);
            }
        };
        typed.onChange(update);

        PopOver popOver = Controls.popOver(form.with(values));
        ((TextField) typed.control()).setOnAction(event -> popOver.hide());
        form.buttons(
                Controls.button("filter-done", "Done", popOver::hide),
                Controls.button("filter-clear", "Show all", () -> {
                    apply.accept(ColumnFilter.NONE);
                    popOver.hide();
                }));
        LatestTask counting = model.task("Counting a column's values");
        counting.compute(
                () -> lines.commonest(column, MOST_VALUES),
                counts -> {
                    List<String> texts = Stream.concat(counts.keySet().stream(), now.chosen().stream())
                            .distinct()
                            .toList();
                    values.getItems()
                            .setAll(texts.stream()
                                    .map(text -> (text.isEmpty() ? "(blank)" : text) + "  \u00b7  "
                                            + Words.number(counts.getOrDefault(text, 0L)))
                                    .toList());
                    IntStream.range(0, texts.size())
                            .filter(at -> chosen.contains(texts.get(at)))
                            .forEach(values.getCheckModel()::check);
                    values.getCheckModel().getCheckedIndices().addListener((InvalidationListener) checks -> {
                        chosen.clear();
                        IntStream.range(0, texts.size())
                                .filter(values.getCheckModel()::isChecked)
                                .mapToObj(texts::get)
                                .forEach(chosen::add);
                        update.run();
                    });
                },
                form::show);
        popOver.setOnHidden(event -> counting.cancel());
        popOver.show(owner, 0);
        typed.control().requestFocus();
    }
}
