package org.placewright.views;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.placewright.model.text.HostList;
import org.placewright.model.workspace.Sample;
import org.placewright.model.workspace.Session;
import org.placewright.model.workspace.Workspace;
import org.placewright.views.common.Threads;
import org.placewright.views.common.WorkspaceModel;

/** A workspace's view model without a window: the test's own thread stands in for JavaFX's. */
public final class HeadlessWorkspace implements AutoCloseable {
    private final BlockingQueue<Runnable> uiWork = new LinkedBlockingQueue<>();
    private final WorkspaceModel model;

    public HeadlessWorkspace(Path folder, Sample sample) {
        model = new WorkspaceModel(
                new Session(Workspace.open(Workspace.create(folder.resolve("test.db"), sample.load(), "test"))),
                new Threads(uiWork::add, Runnable::run));
    }

    public WorkspaceModel model() {
        return model;
    }

    public String highlighted() {
        return HostList.fold(model.highlightedNames());
    }

    /** Runs callbacks until the workspace has answered everything. */
    public void settle() throws InterruptedException {
        while (model.pendingProperty().get() > 0 || !model.underWay().isEmpty() || !uiWork.isEmpty()) {
            Objects.requireNonNull(uiWork.poll(1, TimeUnit.MINUTES), "no answer")
                    .run();
        }
    }

    @Override
    public void close() {
        model.session().close();
        try {
            assertThat(model.session().awaitClosed(Duration.ofMinutes(1))).isTrue();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
