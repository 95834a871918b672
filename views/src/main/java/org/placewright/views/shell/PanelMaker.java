package org.placewright.views.shell;

import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import org.placewright.views.apply.ApplyView;
import org.placewright.views.common.Context;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.health.HealthView;
import org.placewright.views.history.HistoryView;
import org.placewright.views.jobs.JobsView;
import org.placewright.views.live.DriftView;
import org.placewright.views.map.MapModel;
import org.placewright.views.navigation.Panel;
import org.placewright.views.nodes.NodeTableView;
import org.placewright.views.overview.OverviewView;
import org.placewright.views.past.FailingNodesView;
import org.placewright.views.past.RecordedChangesView;
import org.placewright.views.policy.PolicyView;
import org.placewright.views.problems.ProblemsView;
import org.placewright.views.queues.OverlapView;
import org.placewright.views.queues.QueuesView;
import org.placewright.views.sets.BlocksView;
import org.placewright.views.studies.AuditView;
import org.placewright.views.studies.CompareView;
import org.placewright.views.studies.TuneView;
import org.placewright.views.tags.CombinationView;
import org.placewright.views.watch.ChartsView;
import org.placewright.views.watch.EventsView;
import org.placewright.views.watch.TimelineView;

/** Builds the view of any panel for one window. */
record PanelMaker(Context context, MapModel map, WorkspaceActions actions) {
    Node make(Panel panel, ObservableValue<Boolean> showing) {
        WorkspaceModel model = context.model();
        return switch (panel) {
            case OVERVIEW -> new OverviewView(model, showing);
            case MAP -> new MapPage(context, map, actions, this, showing);
            case RACKS -> new RacksPage(context, map, actions, showing);
            case BLOCKS -> new BlocksView(context, showing);
            case JOBS -> new JobsView(context, showing);
            case NODES -> new NodeTableView(context, showing, () -> Menus.forNodes(actions));
            case HEALTH -> new HealthView(model);
            case COMBINE_TAGS -> new CombinationView(model);
            case TIMELINE -> new TimelineView(context, showing);
            case CHARTS -> new ChartsView(model, showing);
            case QUEUES -> new QueuesView(context, showing);
            case QUEUE_OVERLAP -> new OverlapView(model);
            case PRIORITY, ACCOUNTS, QOS, PREEMPTION, LICENCES -> new PolicyView(context, panel, showing);
            case FAILING -> new FailingNodesView(context, showing);
            case REAL_CLUSTER ->
                new RecordedChangesView(context, actions.operator.lastVisit, actions.operator.live::lookBack, showing);
            case EVENTS -> new EventsView(context, showing);
            case DIFFERENCES -> new DriftView(context, actions.operator.live, showing);
            case HISTORY -> new HistoryView(model, showing);
            case AUDIT -> new AuditView(context);
            case TUNE -> new TuneView(context);
            case COMPARE -> new CompareView(context, showing);
            case PROBLEMS -> new ProblemsView(context);
            case APPLY -> new ApplyView(context, showing);
        };
    }
}
