package org.placewright.views.health;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.placewright.model.check.CommonCause;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Outage;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.rack.Mount;
import org.placewright.model.rack.Racks;
import org.placewright.model.status.UnavailableNodes;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.common.WrappingCell;

/** What is out of use or set aside, and what the failed nodes have in common. A row selects what it is about. */
public final class HealthView extends StackPane {
    private record Row(String badge, String style, String text, Focus focus, Optional<String> reservation) {}

    /** More would push the failures themselves out of sight. */
    private static final int MAX_COMMON_CAUSES = 3;

    private final ListView<Row> list =
            Controls.styled(Controls.withId(new ListView<>(), "health"), Styles.DENSE, Tweaks.EDGE_TO_EDGE);
    private final WorkspaceModel model;
    private final LatestTask rows;
    private List<Object> shownFor = List.of();

    public HealthView(WorkspaceModel model) {
        this.model = model;
        rows = new LatestTask(model.threads());
        list.setPlaceholder(
                Controls.muted(
                        "Everything is up. Select nodes, a switch or a link, and use the Health menu to drain, fail or reserve them."));
        list.setAccessibleText("Health");
        list.setCellFactory(view -> new RowCell());
        getChildren().add(list);
        Controls.follow(model.snapshotValue(), snapshot -> {
            List<Object> inputs = List.of(
                    snapshot.design(),
                    snapshot.reservations(),
                    snapshot.cluster()
                            .nodes()
                            .inHealth(Health.DRAINED)
                            .and(snapshot.usage().busy()),
                    snapshot.usage().unknown());
            if (!inputs.equals(shownFor)) {
                rows.compute(() -> rowsOf(snapshot), list.getItems()::setAll, model::report);
            }
            shownFor = inputs;
        });
        list.getSelectionModel().selectedItemProperty().addListener((source, before, row) -> {
            if (row != null) {
                model.select(row.focus());
            }
        });
    }

    private static List<Row> rowsOf(Snapshot snapshot) {
        Cluster cluster = snapshot.cluster();
        return Stream.of(
                        CommonCause.among(cluster, CommonCause.failed(cluster)).stream()
                                .limit(MAX_COMMON_CAUSES)
                                .map(cause -> new Row(
                                        "in common",
                                        "",
                                        "Failed nodes share " + cause,
                                        new Focus.Nodes(cluster.nodes().names(cause.unhealthy())),
                                        Optional.empty())),
                        cluster.outages().stream()
                                .map(outage -> row(
                                        outage.part().toString(),
                                        outage.condition(),
                                        Optional.of(false),
                                        focusOn(outage.part()))),
                        UnavailableNodes.of(cluster.nodes(), snapshot.usage()).stream()
                                .map(same -> row(
                                        HostList.brief(same.names()) + placeOf(cluster.racks(), same.names()),
                                        same.condition(),
                                        same.draining(),
                                        new Focus.Nodes(same.names()))),
                        snapshot.reservations().stream()
                                .map(reservation -> new Row(
                                        Words.of(reservation.kind()),
                                        "",
                                        reservation.name() + ", " + reservation.period(snapshot.timeBase()) + ": "
                                                + HostList.brief(reservation.nodes()),
                                        new Focus.Nodes(reservation.nodes()),
                                        Optional.of(reservation.name()))))
                .flatMap(all -> all)
                .toList();
    }

    private static Row row(String subject, Condition condition, Optional<Boolean> draining, Focus focus) {
        List<String> details = new ArrayList<>(condition.flagTexts());
        if (condition.hasOrigin()) {
            details.add("set " + condition.origin());
        }
        return new Row(
                condition.health() == Health.DRAINED ? condition.word(draining) : Words.of(condition.health()),
                condition.health() == Health.DRAINED || condition.health() == Health.UP ? "warning" : "error",
                subject
                        + (condition.reason().isEmpty()
                                ? ""
                                : ": " + condition.reason().replace('\n', ' '))
                        + (details.isEmpty() ? "" : " (" + String.join(", ", details) + ")"),
                focus,
                Optional.empty());
    }

    private static Focus focusOn(Outage.Part part) {
        if (part instanceof Outage.OfLink link) {
            return new Focus.Cables(link.from(), link.to());
        }
        return part instanceof Outage.OfSwitch owner
                ? new Focus.Switches(List.of(owner.name()))
                : new Focus.Nodes(List.of(((Outage.OfAdapter) part).node()));
    }

    private final class RowCell extends WrappingCell<Row> {

        @Override
        protected void updateItem(@Nullable Row row, boolean empty) {
            super.updateItem(row, empty);
            if (row == null || empty) {
                setGraphic(null);
                return;
            }
            HBox line = Controls.row(
                    Controls.fixed(row.badge(), "badge", row.style()),
                    Controls.paragraph(row.text()),
                    Controls.spacer());
            row.reservation()
                    .filter(any -> model.snapshot().allowsEdits())
                    .ifPresent(name -> line.getChildren()
                            .add(Controls.styled(
                                    Controls.button(
                                            "unreserve",
                                            "Delete",
                                            () -> model.run(workspace -> "Deleted "
                                                    + workspace.unreserve(name).label())),
                                    Styles.SMALL,
                                    "row-button")));
            setAccessibleText(row.badge() + " " + row.text());
            setGraphic(line);
        }
    }

    private static String placeOf(Racks racks, List<String> nodes) {
        List<String> own = nodes.stream()
                .flatMap(node -> racks.mountOf(node).stream())
                .map(Mount::rack)
                .distinct()
                .toList();
        return own.isEmpty()
                ? ""
                : " ("
                        + (nodes.size() == 1
                                ? racks.placeOf(nodes.get(0)).orElseThrow()
                                : (own.size() == 1 ? "rack " : "racks ") + HostList.brief(own))
                        + ")";
    }
}
