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

/** A folder as a process left it that was killed at some moment of a run of {@link WriteStep}s. */
record InterruptedRun(Path folder, int acknowledged) {
    static InterruptedRun of(Path folder) throws IOException {
        return new InterruptedRun(
                folder,
                Files.readAllLines(folder.resolve(WriteStep.ACKNOWLEDGED)).size());
    }

    /** Whether it ended with a write under way. */
    boolean wasWriting() throws IOException {
        return Folders.contents(folder).keySet().stream()
                .anyMatch(file -> file.toString().matches(".*(-journal|-tmp)"));
    }

    /** All that was acknowledged is there, and of the step that was under way all or nothing. */
    void assertConsistent() throws IOException, SQLException {
        try (Workspace workspace = Workspace.open(folder.resolve(WriteStep.WORKSPACE))) {
            assertMarks(tags(workspace.cluster(), "n101"), WriteStep.EDIT_THE_WORKSPACE);
            assertMarks(
                    workspace.jobs().all().stream()
                            .map(job -> job.request().name())
                            .toList(),
                    WriteStep.SUBMIT);
            assertMarks(
                    workspace.history().stream()
                            .map(Revision::step)
                            .filter(step -> step.endsWith(".csv"))
                            .map(step -> step.replaceAll("Import |\\.csv", ""))
                            .toList(),
                    WriteStep.IMPORT_INTO_THE_WORKSPACE);
            assertLast(tags(workspace.cluster(), "n102"), WriteStep.IMPORT_INTO_THE_WORKSPACE);
        }
        assertMarks(tags(load(WriteStep.FILE), "n101"), WriteStep.EDIT_THE_FILE, WriteStep.EDIT_THROUGH_THE_MIRROR);
        assertThat(load(WriteStep.MIRROR)).isEqualTo(load(WriteStep.FILE));
        assertLast(load(WriteStep.IMPORTED).tags().stream().map(Tag::name).toList(), WriteStep.IMPORT_OVER_THE_LAST);
        assertMarks(
                marks(acknowledged + 1, WriteStep.IMPORT_ANEW).stream()
                        .filter(mark -> Files.exists(folder.resolve(mark + ".db")))
                        .map(mark -> load(mark + ".db").tags().get(0).name())
                        .toList(),
                WriteStep.IMPORT_ANEW);
        assertExport();
        for (String name : List.of(WriteStep.WORKSPACE, WriteStep.MIRROR, WriteStep.IMPORTED)) {
            try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve(name));
                    ResultSet verdict = database.createStatement().executeQuery("PRAGMA integrity_check")) {
                assertThat(verdict.getString(1)).isEqualTo("ok");
            }
        }
    }

    private void assertExport() throws IOException {
        for (String name : List.of("nodes.conf", "topology.conf")) {
            Path file = folder.resolve(WriteStep.EXPORTED).resolve(name);
            assertThat(Files.exists(file) ? Files.readString(file) : "")
                    .isIn(exported(acknowledged, name), exported(acknowledged + 1, name));
        }
    }

    /** What the last export among so many steps wrote. */
    private String exported(int steps, String name) {
        List<String> imports = marks(steps - steps % WriteStep.values().length, WriteStep.IMPORT_OVER_THE_LAST);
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

    private void assertMarks(List<String> found, WriteStep... writeSteps) {
        assertThat(NaturalOrder.sortedDistinct(found))
                .hasSameSizeAs(found)
                .isIn(marks(acknowledged, writeSteps), marks(acknowledged + 1, writeSteps));
    }

    private void assertLast(List<String> found, WriteStep writeStep) {
        assertThat(found).isIn(last(marks(acknowledged, writeStep)), last(marks(acknowledged + 1, writeStep)));
    }

    private static List<String> last(List<String> marks) {
        return marks.subList(Math.max(0, marks.size() - 1), marks.size());
    }

    static List<String> marks(int steps, WriteStep... writeSteps) {
        return IntStream.range(0, steps)
                .filter(step -> List.of(writeSteps).contains(WriteStep.of(step)))
                .mapToObj(WriteStep::mark)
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
