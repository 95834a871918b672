package org.placewright.app.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.placewright.app.support.Folders;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Tag;
import org.placewright.model.format.ExportOptions;
import org.placewright.model.format.Target;
import org.placewright.model.format.io.Signature;
import org.placewright.model.store.Revision;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.workspace.Imports;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Workspace;

/** A folder in which {@link Chore}s were done, as a process that ended at any moment left it. */
record Wreck(Path folder, int acknowledged) {
    static Wreck of(Path folder) throws IOException {
        return new Wreck(
                folder, Files.readAllLines(folder.resolve(Chore.ACKNOWLEDGED)).size());
    }

    /** Whether it ended with a write under way. */
    boolean wasWriting() throws IOException {
        return Folders.contents(folder).keySet().stream()
                .anyMatch(file -> file.toString().matches(".*(-journal|-tmp)"));
    }

    /** All that was acknowledged is there, and of the step that was under way all or nothing. */
    void assertWhole() throws IOException, SQLException {
        try (Workspace workspace = Workspace.open(folder.resolve(Chore.WORKSPACE))) {
            assertMarks(tags(workspace.cluster(), "n101"), Chore.EDIT_THE_WORKSPACE);
            assertMarks(
                    workspace.jobs().all().stream()
                            .map(job -> job.request().name())
                            .toList(),
                    Chore.SUBMIT);
            assertMarks(
                    workspace.history().stream()
                            .map(Revision::step)
                            .filter(step -> step.endsWith(".csv"))
                            .map(step -> step.replaceAll("Import |\\.csv", ""))
                            .toList(),
                    Chore.IMPORT_INTO_THE_WORKSPACE);
            assertLast(tags(workspace.cluster(), "n102"), Chore.IMPORT_INTO_THE_WORKSPACE);
        }
        assertMarks(tags(load(Chore.FILE), "n101"), Chore.EDIT_THE_FILE, Chore.EDIT_THROUGH_THE_MIRROR);
        assertThat(load(Chore.MIRROR)).isEqualTo(load(Chore.FILE));
        assertLast(load(Chore.IMPORTED).tags().stream().map(Tag::name).toList(), Chore.IMPORT_OVER_THE_LAST);
        assertMarks(
                marks(acknowledged + 1, Chore.IMPORT_ANEW).stream()
                        .filter(mark -> Files.exists(folder.resolve(mark + ".db")))
                        .map(mark -> load(mark + ".db").tags().get(0).name())
                        .toList(),
                Chore.IMPORT_ANEW);
        assertExport();
        for (String name : List.of(Chore.WORKSPACE, Chore.MIRROR, Chore.IMPORTED)) {
            try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve(name));
                    ResultSet verdict = database.createStatement().executeQuery("PRAGMA integrity_check")) {
                assertThat(verdict.getString(1)).isEqualTo("ok");
            }
        }
    }

    private void assertExport() throws IOException {
        for (String name : List.of("nodes.conf", "topology.conf")) {
            Path file = folder.resolve(Chore.EXPORTED).resolve(name);
            assertThat(Files.exists(file) ? Files.readString(file) : "")
                    .isIn(exported(acknowledged, name), exported(acknowledged + 1, name));
        }
    }

    /** What the last export among so many steps wrote. */
    private String exported(int steps, String name) {
        List<String> imports = marks(steps - steps % Chore.values().length, Chore.IMPORT_OVER_THE_LAST);
        return imports.isEmpty()
                ? ""
                : Signature.sign(
                        name,
                        Target.SLURM
                                .export(
                                        Imports.of(List.of(folder.resolve(
                                                                last(imports).get(0) + ".conf")
                                                        .toString()))
                                                .read()
                                                .cluster(),
                                        new ExportOptions(Optional.empty(), Optional.empty(), Optional.empty()))
                                .files()
                                .get(name));
    }

    private void assertMarks(List<String> found, Chore... chores) {
        assertThat(NaturalOrder.sortedDistinct(found))
                .hasSameSizeAs(found)
                .isIn(marks(acknowledged, chores), marks(acknowledged + 1, chores));
    }

    private void assertLast(List<String> found, Chore chore) {
        assertThat(found).isIn(last(marks(acknowledged, chore)), last(marks(acknowledged + 1, chore)));
    }

    private static List<String> last(List<String> marks) {
        return marks.subList(Math.max(0, marks.size() - 1), marks.size());
    }

    static List<String> marks(int steps, Chore... chores) {
        return IntStream.range(0, steps)
                .filter(step -> List.of(chores).contains(Chore.of(step)))
                .mapToObj(Chore::mark)
                .toList();
    }

    static List<String> tags(Cluster cluster, String node) {
        return cluster.tags().stream()
                .filter(tag -> cluster.members(tag).intersects(cluster.select(node)))
                .map(Tag::name)
                .toList();
    }

    Cluster load(String name) {
        return Location.of(folder.resolve(name).toString()).load();
    }
}
