package org.placewright.views.past;

import java.util.List;
import java.util.function.Function;
import javafx.beans.binding.Bindings;
import javafx.scene.layout.VBox;
import org.placewright.model.past.Change;
import org.placewright.model.past.NodeOutage;
import org.placewright.model.recording.RealPast;
import org.placewright.model.text.TimeBase;
import org.placewright.views.common.Controls;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.WorkspaceModel;

/** A real node's outages, and the jobs that failed on it, for its page in the inspector. It is empty if there are none. */
public final class NodePast extends VBox {

    private static final int FEW = 5;
    private static final int MANY = 100;

    private int most = FEW;

    public NodePast(WorkspaceModel model, String node) {
        super(7);
        setId("node-past");
        Controls.shownWhen(this, Bindings.isNotEmpty(getChildren()));
        new FromPast<RealPast.OfNode>(
                        model,
                        new LatestTask(model.threads()),
                        sceneProperty().map(any -> true).orElse(false),
                        () -> past -> past.ofNode(node, MANY + 1),
                        this::show)
                .reload();
    }

    private void show(RealPast.OfNode found) {
        getChildren().clear();
        list("Outages of the real node", found.outages(), NodeOutage::period, NodeOutage::cause);
        list(
                "Real jobs that failed on it",
                found.failedJobs(),
                job -> TimeBase.REAL.brief(job.time()),
                Change::message);
        if (Math.max(found.outages().size(), found.failedJobs().size()) > most) {
            getChildren()
                    .add(
                            most == MANY
                                    ? Controls.muted("The Changes page has the earlier ones.")
                                    : Controls.link("Show earlier ones", () -> {
                                        most = MANY;
                                        show(found);
                                    }));
        }
    }

    private <T> void list(String heading, List<T> items, Function<T, String> when, Function<T, String> what) {
        if (!items.isEmpty()) {
            getChildren().add(Controls.heading(heading));
            items.stream()
                    .limit(most)
                    .forEach(item -> getChildren()
                            .add(new VBox(Controls.muted(when.apply(item)), Controls.paragraph(what.apply(item)))));
        }
    }
}
