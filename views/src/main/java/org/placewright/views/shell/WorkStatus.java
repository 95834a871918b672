package org.placewright.views.shell;

import atlantafx.base.theme.Styles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.beans.InvalidationListener;
import javafx.concurrent.Task;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ProgressIndicator;
import org.controlsfx.control.PopOver;
import org.controlsfx.control.StatusBar;
import org.controlsfx.control.TaskProgressView;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.placewright.views.common.Controls;
import org.placewright.views.common.WorkspaceModel;

/** The status bar. Work that lasts gets a button there, which lists it and lets the user cancel it. */
final class WorkStatus extends StatusBar {
    private final WorkspaceModel model;
    private final Map<WorkspaceModel.Work, Listed> lasting = new HashMap<>();
    private final Button button;
    private @Nullable TaskProgressView<Listed> list;
    private List<WorkspaceModel.Work> seenBefore = List.of();

    WorkStatus(WorkspaceModel model) {
        this.model = model;
        setId("status");
        setFocusTraversable(false);
        textProperty().bind(model.statusProperty());
        progressProperty()
                .bind(model.pendingProperty()
                        .map(pending -> pending.intValue() > 0 ? ProgressIndicator.INDETERMINATE_PROGRESS : 0));

        button = Controls.named(
                Controls.tool("long-work", Feather.LOADER, "", this::showList), "Work that is under way");
        button.setVisible(false);
        Label home = Controls.styled(new Label("Saved in " + model.session().home()), Styles.TEXT_MUTED);
        home.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        home.setMaxWidth(420);
        getRightItems().addAll(button, home);

        Timeline looking = new Timeline();
        looking.getKeyFrames().add(new KeyFrame(javafx.util.Duration.millis(500), event -> look()));
        looking.setCycleCount(Animation.INDEFINITE);
        model.underWay().addListener((InvalidationListener) changed -> {
            seenBefore = seenBefore.stream().filter(model.underWay()::contains).toList();
            lasting.forEach((work, listed) -> {
                if (!model.underWay().contains(work)) {
                    listed.ended.countDown();
                }
            });
            lasting.keySet().retainAll(model.underWay());
            button.setVisible(!lasting.isEmpty());
            if (model.underWay().isEmpty()) {
                looking.stop();
            } else {
                looking.play();
            }
        });
    }

    /** Work lasts if it is seen twice. */
    private void look() {
        seenBefore.forEach(work -> lasting.computeIfAbsent(work, this::listed));
        seenBefore = List.copyOf(model.underWay());
        button.setVisible(!lasting.isEmpty());
        button.setText(lasting.keySet().stream()
                        .map(WorkspaceModel.Work::title)
                        .sorted()
                        .findFirst()
                        .orElse("") + "\u2026");
    }

    private Listed listed(WorkspaceModel.Work work) {
        Listed listed = new Listed(work);
        if (list != null) {
            list.getTasks().add(listed);
        }
        model.threads().background().execute(listed);
        return listed;
    }

    private void showList() {
        TaskProgressView<Listed> view = new TaskProgressView<>();
        view.setPrefSize(380, 170);
        view.getTasks().addAll(lasting.values());
        list = view;
        PopOver popOver = Controls.popOver(view);
        popOver.setArrowLocation(PopOver.ArrowLocation.BOTTOM_CENTER);
        popOver.setOnHidden(event -> list = null);
        popOver.show(button, 0);
    }

    /** Stands for some work in the list, and lasts as long as that does. */
    private static final class Listed extends Task<Boolean> {
        private final CountDownLatch ended = new CountDownLatch(1);

        Listed(WorkspaceModel.Work work) {
            updateTitle(work.title());
            setOnCancelled(event -> work.task().cancel());
        }

        @Override
        protected Boolean call() throws InterruptedException {
            ended.await();
            return true;
        }
    }
}
