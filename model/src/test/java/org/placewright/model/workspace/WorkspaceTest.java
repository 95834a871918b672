package org.placewright.model.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.model.RandomEdits;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.format.io.InputError;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.selection.Selection;
import org.placewright.model.store.Revision;
import org.placewright.model.text.Refusal;

class WorkspaceTest {
    private static final Request SIX_NODES =
            Request.of(Chunk.nodes(6)).onWholeNodes().timed(100, 100);

    private static Path create(Path folder) {
        return Workspace.create(folder.resolve("odd name?#%.db"), Sample.CUBE_16.load(), "test");
    }

    @Property(tries = 40, seed = "1")
    void anyEditsUndoneGiveTheStartAndRedoneTheEndEvenAfterARestart(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Path path = Files.createTempFile("placewright", ".db");
        Files.delete(path);
        List<Cluster> states = new ArrayList<>(List.of(RandomEdits.cluster(random)));
        try (Workspace workspace = Workspace.open(Workspace.create(path, states.get(0), "test"))) {
            for (int i = 0; i < 20; i++) {
                Edit edit = RandomEdits.next(random, workspace.cluster());
                if (!RandomEdits.attempt(edit, workspace.cluster()).equals(workspace.cluster())
                        && workspace.apply(edit)) {
                    states.add(workspace.cluster());
                }
            }
        }
        try (Workspace workspace = Workspace.open(path)) {
            for (int i = states.size() - 2; i >= 0; i--) {
                workspace.undo();
                assertThat(workspace.cluster()).isEqualTo(states.get(i));
            }
            assertThat(workspace.undoStep()).isEmpty();
        }
        try (Workspace workspace = Workspace.open(path)) {
            for (Cluster state : states.subList(1, states.size())) {
                workspace.redo();
                assertThat(workspace.cluster()).isEqualTo(state);
            }
            assertThat(workspace.redoStep()).isEmpty();
        } finally {
            Files.delete(path);
        }
    }

    @Test
    void jobsAndTheClockSurviveARestart(@TempDir Path folder) {
        Path path = create(folder);
        List<Job> before;
        try (Workspace workspace = Workspace.open(path)) {
            IntStream.range(0, 5).forEach(i -> workspace.jobs().submit(SIX_NODES));
            workspace.jobs().advance(130);
            before = workspace.jobs().inView();
        }
        try (Workspace workspace = Workspace.open(path)) {
            assertThat(workspace.clock()).isEqualTo(130);
            assertThat(workspace.jobs().inView())
                    .isEqualTo(before)
                    .map(Job::state)
                    .containsExactly(
                            JobState.COMPLETED,
                            JobState.COMPLETED,
                            JobState.RUNNING,
                            JobState.RUNNING,
                            JobState.QUEUED);
            assertThat(workspace.jobs().advanceToNextEvent()).isEqualTo(200);
            assertThat(workspace.jobs().all().get(4).state()).isEqualTo(JobState.RUNNING);
        }
    }

    @Test
    void anEditFreesABlockedJobAndFailsOneThatLosesANode(@TempDir Path folder) {
        try (Workspace workspace = Workspace.open(create(folder))) {
            workspace.jobs().submit(SIX_NODES);
            assertThat(workspace
                            .jobs()
                            .submit(Request.of(Chunk.nodes(1)).requiring(Selection.parse("new")))
                            .state())
                    .isEqualTo(JobState.BLOCKED);
            workspace.apply(
                    Edit.all("both", List.of(TagEdits.add("new", List.of("n802")), NodeEdits.delete(List.of("n101")))));
            assertThat(workspace.jobs().all()).map(Job::state).containsExactly(JobState.FAILED, JobState.RUNNING);
        }
    }

    @Test
    void twoWritersLoseNothingAndARefusedEditChangesNothing(@TempDir Path folder) {
        Path path = create(folder);
        try (Workspace one = Workspace.open(path);
                Workspace other = Workspace.open(path)) {
            one.apply(TagEdits.add("a", List.of("n101")));
            other.apply(TagEdits.add("b", List.of("n102")));
            assertThatThrownBy(
                            () -> one.apply(Edit.all("half", List.of(TagEdits.delete("a"), TagEdits.delete("absent")))))
                    .isInstanceOf(Refusal.class);
            assertThat(List.of(
                            one.jobs().submit(SIX_NODES).id(),
                            other.jobs().submit(SIX_NODES).id()))
                    .containsExactly(1L, 2L);
            assertThat(one.cluster().tagSpellings()).containsExactly("a", "b");
            assertThat(one.history())
                    .map(Revision::description)
                    .containsExactly("Tag n102 with b", "Tag n101 with a", "test");
            assertThat(one.restore(2)).isTrue();
            assertThat(one.cluster().tagSpellings()).containsExactly("a");
        }
    }

    @Test
    void aWorkspaceBesideAFileMirrorsItAndNeverOverwritesABrokenOne(@TempDir Path folder) throws IOException {
        Location.OfFile file =
                new Location.OfFile(Files.writeString(folder.resolve("c.yaml"), "# Ours.\nnodes: n[1-2]\n"));
        try (Workspace workspace = Workspace.beside(file)) {
            workspace.apply(TagEdits.add("inside", List.of("n1")));
            file.edit(any -> TagEdits.add("outside", List.of("n2")));
            workspace.refresh();
            assertThat(workspace.cluster().tagSpellings()).containsExactly("inside", "outside");
            workspace.undo();
            assertThat(file.path())
                    .content()
                    .startsWith("# Ours.")
                    .contains("inside")
                    .doesNotContain("outside");
            Files.writeString(file.path(), "nodes: [");
            assertThatThrownBy(() -> workspace.apply(TagEdits.delete("inside"))).isInstanceOf(InputError.class);
            assertThat(file.path()).hasContent("nodes: [");
        }
    }

    @Test
    void aNewerOrForeignFileIsRefusedUntouched(@TempDir Path folder) throws Exception {
        Path path = Workspace.create(folder.resolve("new.db"), Cluster.empty("c"), "test");
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + path);
                Statement statement = connection.createStatement()) {
            statement.execute("PRAGMA user_version = 99");
        }
        Path foreign = Files.writeString(folder.resolve("text.db"), "This is not a database, however long it goes on.");
        assertThatThrownBy(() -> Workspace.open(path)).hasMessageContaining("use a newer Placewright");
        assertThatThrownBy(() -> Workspace.open(foreign)).hasMessageContaining("not a Placewright workspace");
        assertThat(foreign).content().startsWith("This is not");
    }
}
