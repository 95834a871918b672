package org.placewright.views.past;

import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.placewright.model.past.FailingNode;
import org.placewright.model.recording.RealPast;
import org.placewright.model.text.Words;
import org.placewright.views.common.Controls;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.navigation.Panel;

/** The Overview's line about real nodes that keep failing. It is hidden if there are none, and beside the simulation. */
public final class FailingNodesNotice extends HBox {

    private static final int MOST_NAMED = 5;

    public FailingNodesNotice(WorkspaceModel model, ObservableValue<Boolean> showing) {
        super(9);
        Hyperlink link = Controls.styled(
                Controls.withId(Controls.link("", () -> model.navigation().show(Panel.FAILING)), "failing-nodes"),
                "figure-link",
                "notice-headline");
        link.setWrapText(true);
        link.setMinHeight(USE_PREF_SIZE);
        getChildren().addAll(Controls.styled(new FontIcon(Feather.REPEAT), "notice-icon", "warning-icon"), link);
        Controls.shownWhen(
                this,
                link.textProperty()
                        .isNotEmpty()
                        .and(model.modeProperty().isNotEqualTo(WorkspaceModel.Mode.SIMULATION)));
        // Nobody waits for this, so it is not listed as work that is under way.
        LatestTask searching = new LatestTask(model.threads());
        model.whenClosed(searching::cancel);
        new FromPast<List<FailingNode>>(
                        model,
                        searching,
                        showing.flatMap(
                                on -> model.modeProperty().map(mode -> on && mode != WorkspaceModel.Mode.SIMULATION)),
                        () -> RealPast::recentlyFailingNodes,
                        nodes -> link.setText(
                                nodes.isEmpty()
                                        ? ""
                                        : Words.count(nodes.size(), "real node", "keeps", "keep") + " failing: "
                                                + Words.some(
                                                        nodes.stream()
                                                                .map(FailingNode::node)
                                                                .toList(),
                                                        MOST_NAMED)))
                .reload();
    }
}
