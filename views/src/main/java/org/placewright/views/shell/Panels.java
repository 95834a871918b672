package org.placewright.views.shell;

import atlantafx.base.theme.Styles;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.placewright.model.check.Problem;
import org.placewright.model.text.Words;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.health.HealthView;
import org.placewright.views.history.HistoryView;
import org.placewright.views.jobs.JobsView;
import org.placewright.views.live.DriftView;
import org.placewright.views.live.LiveModel;
import org.placewright.views.nodes.NodeTableView;
import org.placewright.views.problems.ProblemsView;
import org.placewright.views.queues.OverlapView;
import org.placewright.views.tags.CombinationView;
import org.placewright.views.watch.ChartsView;
import org.placewright.views.watch.EventsView;
import org.placewright.views.watch.QueuesView;
import org.placewright.views.watch.TimelineView;

/** The tabs below the map. Each is built when it is first shown. */
final class Panels extends TabPane {
    enum Panel {
        JOBS,
        NODES,
        QUEUES,
        EVENTS,
        CHARTS,
        TIMELINE,
        PROBLEMS,
        HEALTH,
        DIFFERENCES,
        COMBINE_TAGS,
        QUEUE_OVERLAP,
        HISTORY
    }

    private final WorkspaceModel model;
    private final Map<Panel, Tab> tabs = new EnumMap<>(Panel.class);

    private final Map<Tab, Function<ObservableValue<Boolean>, Node>> contents = new HashMap<>();

    Panels(Context context, LiveModel live) {
        model = context.model();
        getStyleClass().addAll(Styles.DENSE, "panels");
        setTabClosingPolicy(TabClosingPolicy.UNAVAILABLE);
        setMinHeight(34);
        setAccessibleText("Panels");
        Tab jobs = add(Panel.JOBS, showing -> new JobsView(model));
        jobs.textProperty()
                .bind(model.snapshotValue()
                        .map(snapshot -> counted("Jobs", snapshot.usage().unfinished())));
        add(Panel.NODES, showing -> new NodeTableView(model, showing));
        add(Panel.QUEUES, showing -> new QueuesView(model).updatedWhile(showing));
        add(Panel.EVENTS, showing -> new EventsView(model).updatedWhile(showing));
        add(Panel.CHARTS, showing -> new ChartsView(context).updatedWhile(showing));
        Tab timeline = add(Panel.TIMELINE, showing -> new TimelineView(context).updatedWhile(showing));
        Tab problems = add(Panel.PROBLEMS, showing -> new ProblemsView(context));
        add(Panel.HEALTH, showing -> new HealthView(model));
        add(Panel.DIFFERENCES, showing -> new DriftView(model, live));
        add(Panel.COMBINE_TAGS, showing -> new CombinationView(model));
        add(Panel.QUEUE_OVERLAP, showing -> new OverlapView(model));
        add(Panel.HISTORY, showing -> new HistoryView(model, showing));
        Controls.onChange(model.focusValue(), () -> {
            if (model.focus() instanceof Focus.OfJob
                    && !timeline.isSelected()
                    && !getSelectionModel().getSelectedItem().equals(tabs.get(Panel.EVENTS))) {
                select(Panel.JOBS);
            }
        });
        Controls.follow(model.designValue(), design -> {
            problems.setText(counted("Problems", design.problems().size()));
            problems.setGraphic(design.problems().stream()
                    .map(Problem::severity)
                    .findFirst()
                    .filter(worst -> worst != Problem.Severity.NOTE)
                    .map(worst -> Controls.styled(
                            new FontIcon(worst == Problem.Severity.ERROR ? Feather.X_OCTAGON : Feather.ALERT_TRIANGLE),
                            Words.of(worst) + "-icon"))
                    .orElse(null));
        });
        if (model.modeProperty().get() == WorkspaceModel.Mode.DESIGN) {
            select(model.design().problems().isEmpty() ? Panel.NODES : Panel.PROBLEMS);
        }
        Controls.follow(getSelectionModel().selectedItemProperty(), tab -> {
            if (tab.getContent() == null) {
                tab.setContent(Objects.requireNonNull(contents.get(tab)).apply(tab.selectedProperty()));
            }
        });
    }

    Action show(Panel panel, String shortcut) {
        return Action.of(
                "show-" + Words.of(panel),
                panel == Panel.COMBINE_TAGS
                        ? "Combine tags"
                        : "Show " + Words.of(panel).replace('-', ' '),
                shortcut,
                () -> {
                    select(panel);
                    requestFocus();
                });
    }

    private void select(Panel panel) {
        getSelectionModel().select(tabs.get(panel));
    }

    private Tab add(Panel panel, Function<ObservableValue<Boolean>, Node> content) {
        Tab tab = new Tab(Controls.title(panel));
        contents.put(tab, content);
        tab.setId("tab-" + Words.of(panel));
        tabs.put(panel, tab);
        getTabs().add(tab);
        return tab;
    }

    private static String counted(String title, long count) {
        return count == 0 ? title : title + " (" + Words.number(count) + ")";
    }
}
