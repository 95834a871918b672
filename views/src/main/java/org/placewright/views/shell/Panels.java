package org.placewright.views.shell;

import atlantafx.base.theme.Styles;
import java.util.EnumMap;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.placewright.model.check.Problem;
import org.placewright.model.cluster.Words;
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
import org.placewright.views.watch.Watch;

/** The tabs below the map. */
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

    private final Map<Panel, Tab> tabs = new EnumMap<>(Panel.class);

    Panels(Context context, LiveModel live) {
        WorkspaceModel model = context.model();
        getStyleClass().addAll(Styles.DENSE, "panels");
        setTabClosingPolicy(TabClosingPolicy.UNAVAILABLE);
        setMinHeight(34);
        NodeTableView nodes = new NodeTableView(model);
        HistoryView history = new HistoryView(model);
        add(Panel.JOBS, new JobsView(model))
                .textProperty()
                .bind(model.snapshotValue()
                        .map(snapshot -> counted(
                                "Jobs",
                                snapshot.jobs().stream()
                                        .filter(job -> !job.state().isFinished())
                                        .count())));
        nodes.showingProperty().bind(add(Panel.NODES, nodes).selectedProperty());
        watch(Panel.QUEUES, new QueuesView(model));
        watch(Panel.EVENTS, new EventsView(model));
        watch(Panel.CHARTS, new ChartsView(context));
        Tab timeline = watch(Panel.TIMELINE, new TimelineView(context));
        Tab problems = add(Panel.PROBLEMS, new ProblemsView(model));
        add(Panel.HEALTH, new HealthView(model));
        add(Panel.DIFFERENCES, new DriftView(model, live));
        add(Panel.COMBINE_TAGS, new CombinationView(model));
        add(Panel.QUEUE_OVERLAP, new OverlapView(model));
        history.showingProperty().bind(add(Panel.HISTORY, history).selectedProperty());
        Controls.follow(model.designValue(), design -> {
            problems.setText(counted("Problems", design.problems().size()));
            problems.setGraphic(design.problems().stream()
                    .map(Problem::severity)
                    .findFirst()
                    .map(worst -> Controls.styled(
                            new FontIcon(worst == Problem.Severity.ERROR ? Feather.X_OCTAGON : Feather.ALERT_TRIANGLE),
                            Words.of(worst) + "-icon"))
                    .orElse(null));
        });
        Controls.onChange(model.focusValue(), () -> {
            if (model.focus() instanceof Focus.OfJob
                    && !timeline.isSelected()
                    && !getSelectionModel().getSelectedItem().equals(tabs.get(Panel.EVENTS))) {
                select(Panel.JOBS);
            }
        });
        if (model.modeProperty().get() == WorkspaceModel.Mode.DESIGN) {
            select(model.design().problems().isEmpty() ? Panel.NODES : Panel.PROBLEMS);
        }
    }

    Action show(Panel panel, String shortcut) {
        return Action.of(
                "show-" + Words.of(panel),
                panel == Panel.COMBINE_TAGS
                        ? "Combine tags"
                        : "Show " + Words.of(panel).replace('-', ' '),
                shortcut,
                () -> select(panel));
    }

    private void select(Panel panel) {
        getSelectionModel().select(tabs.get(panel));
    }

    private Tab watch(Panel panel, Watch<?> view) {
        Tab tab = add(panel, view);
        view.showingProperty().bind(tab.selectedProperty());
        return tab;
    }

    private Tab add(Panel panel, Node content) {
        Tab tab = new Tab(Controls.title(panel), content);
        tab.setId("tab-" + Words.of(panel));
        tabs.put(panel, tab);
        getTabs().add(tab);
        return tab;
    }

    private static String counted(String title, long count) {
        return count == 0 ? title : title + " (" + Words.number(count) + ")";
    }
}
