package org.placewright.views.past;

import java.time.Instant;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;
import org.placewright.model.past.Change;
import org.placewright.model.past.ChangeFilter;
import org.placewright.model.recording.RealPast;
import org.placewright.model.text.HostList;
import org.placewright.model.text.TimeBase;
import org.placewright.model.text.Words;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.table.Column;
import org.placewright.views.table.DataTable;
import org.placewright.views.table.RowKind;
import org.placewright.views.table.TableData;

/** What has happened to the real cluster, newest first. A row selects its nodes, and in Live it leads back to its time. */
public final class RecordedChangesView extends StackPane {

    static final String NOTHING_RECORDED =
            "Nothing is recorded of the real cluster yet. Live does that while it is connected, and 'placewright record' without a window.";

    private static final int MOST_ROWS = 10_000;

    /** @param start from the present time */
    private record Period(String label, LongUnaryOperator start) {

        static Period last(String label, long days) {
            return new Period(label, now -> now - days * 86_400);
        }
    }

    private enum Scope {
        NOTABLE("The cluster, and jobs that failed", kind -> !kind.isOfJobs() || kind == Change.Kind.JOB_FAILED),
        CLUSTER("The cluster only", kind -> !kind.isOfJobs()),
        ALL("Everything", kind -> true);

        final String label;

        @SuppressWarnings("ImmutableEnumChecker")
        final Predicate<Change.Kind> test;

        Scope(String label, Predicate<Change.Kind> test) {
            this.label = label;
            this.test = test;
        }
    }

    private record Listing(List<Change> changes, String summary, boolean isRecorded) {}

    private Listing listing = new Listing(List.of(), "", true);

    public RecordedChangesView(
            Context context, LastVisit visit, LongConsumer lookBack, ObservableValue<Boolean> showing) {
        WorkspaceModel model = context.model();
        List<Period> periods = Stream.concat(
                        visit.time().stream()
                                .mapToObj(
                                        time -> new Period("Since I left, " + TimeBase.REAL.brief(time), now -> time)),
                        Stream.of(
                                Period.last("The last day", 1),
                                Period.last("The last week", 7),
                                Period.last("The last 30 days", 30),
                                new Period("All that is kept", now -> 0)))
                .toList();
        ComboBox<Period> period = Controls.named(
                Controls.choice("recorded-period", periods, Period::label, periods.get(0)),
                "How far back the changes are listed");
        ComboBox<Scope> scope = Controls.named(
                Controls.choice("recorded-scope", List.of(Scope.values()), own -> own.label, Scope.NOTABLE),
                "Which changes are listed");
        Label summary = Controls.withId(Controls.paragraph(""), "recorded-summary");
        List<Column<Change>> columns = List.of(
                Column.of("When", Change::timeText).sortedBy(change -> (double) change.time()),
                Column.of("Kind", change -> Words.of(change.kind()).replace('-', ' '), Column.Trait.GROUPS),
                Column.of("User", change -> change.user().orElse(""), Column.Trait.GROUPS, Column.Trait.HIDDEN),
                Column.of("Nodes", change -> HostList.brief(change.nodes()), Column.Trait.HIDDEN),
                Column.of("What", Change::message));
        DataTable<Change> table =
                new DataTable<>(context, "recorded", RowKind.of("change", change -> change), showing, snapshot -> {
                    List<Change> rows = listing.changes();
                    return () -> new TableData<>(rows, columns);
                });
        table.lead(
                period,
                scope,
                Controls.tool("recorded-keep", Feather.ARCHIVE, "Keep\u2026", () -> KeepSheet.show(context)));
        table.explain(summary);
        table.whenEmpty(
                () -> listing.isRecorded() ? "Nothing of this kind is recorded in that time." : NOTHING_RECORDED);
        table.onPick(picked -> model.select(new Focus.Nodes(picked.stream()
                .flatMap(change -> change.nodes().stream())
                .distinct()
                .toList())));
        table.onActivate(change -> lookBack.accept(change.time()));
        FromPast<Listing> loading = new FromPast<>(
                model,
                model.task("Listing what happened"),
                showing,
                () -> {
                    long since =
                            period.getValue().start().applyAsLong(Instant.now().getEpochSecond());
                    ChangeFilter filter = ChangeFilter.since(since)
                            .ofKinds(Stream.of(Change.Kind.values())
                                    .filter(scope.getValue().test)
                                    .collect(Collectors.toSet()));
                    return past -> listing(past, filter);
                },
                found -> {
                    listing = found;
                    summary.setText(found.summary());
                    table.reload();
                });
        Stream.of(period, scope).forEach(box -> Controls.onChange(box.valueProperty(), loading::reload));
        loading.reload();
        getChildren().add(table);
    }

    private static Listing listing(RealPast past, ChangeFilter filter) {
        List<Change> changes = past.latest(filter, MOST_ROWS);
        return new Listing(
                changes,
                Stream.of(
                                past.counts(filter.since()).text(),
                                changes.size() == MOST_ROWS
                                        ? "Only the newest " + Words.number(MOST_ROWS) + " are listed."
                                        : "",
                                past.silence(Instant.now())
                                        .map(text -> Words.capitalised(text) + ".")
                                        .orElse(""))
                        .filter(part -> !part.isEmpty())
                        .collect(Collectors.joining(" ")),
                !past.isEmpty());
    }
}
