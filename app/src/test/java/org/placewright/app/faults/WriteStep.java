package org.placewright.app.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Processes;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Workspace;

/**
 * The commands that write to the files of one folder, run in turn. Each step leaves a mark by which it can be found
 * again.
 */
enum WriteStep {
    EDIT_THE_WORKSPACE,
    SUBMIT,
    EDIT_THE_FILE,
    EDIT_THROUGH_THE_MIRROR,
    IMPORT_INTO_THE_WORKSPACE,
    IMPORT_OVER_THE_LAST,
    IMPORT_ANEW,
    EXPORT;

    static final String WORKSPACE = "site.db";
    static final String FILE = "site.yaml";
    static final String MIRROR = FILE + ".placewright.db";
    static final String IMPORTED = "imported.db";
    static final String EXPORTED = "exported";

    /** A line for each step that has returned. */
    static final String ACKNOWLEDGED = "acknowledged";

    static WriteStep of(int step) {
        return values()[step % values().length];
    }

    static Path prepare(Path folder) throws IOException {
        for (String cluster : List.of(WORKSPACE, FILE, IMPORTED)) {
            Outcome.done("import", "cube-16", "-o", folder.resolve(cluster));
        }
        Workspace.beside(new Location.OfFile(folder.resolve(FILE))).close();
        Files.createFile(folder.resolve(ACKNOWLEDGED));
        return folder;
    }

    static String mark(int step) {
        return "step" + step;
    }

    /** Those that are there are left alone, since there may be no room to write. */
    static void writeInputs(Path folder, int step) throws IOException {
        String mark = mark(step);
        if (!Files.exists(folder.resolve(mark + ".sh"))) {
            Files.writeString(folder.resolve(mark + ".csv"), "node,tags\nn102," + mark + "\n");
            Files.writeString(
                    folder.resolve(mark + ".conf"),
                    "ClusterName=site\nNodeName=%1$s-[1-200] Features=%1$s\nSwitchName=top Nodes=%1$s-[1-200]\n"
                            .formatted(mark));
            Files.writeString(folder.resolve(mark + ".sh"), "#!/bin/sh\n#SBATCH -N2 -J " + mark + "\n");
        }
    }

    Outcome run(Path folder, int step) throws IOException {
        writeInputs(folder, step);
        String mark = mark(step);
        return switch (this) {
            case EDIT_THE_WORKSPACE -> Outcome.of("tag", folder.resolve(WORKSPACE), "add", mark, "n101");
            case SUBMIT -> Outcome.of("submit", folder.resolve(WORKSPACE), folder.resolve(mark + ".sh"));
            case EDIT_THE_FILE -> Outcome.of("tag", folder.resolve(FILE), "add", mark, "n101");
            case EDIT_THROUGH_THE_MIRROR -> Outcome.of("tag", folder.resolve(MIRROR), "add", mark, "n101");
            case IMPORT_INTO_THE_WORKSPACE ->
                Outcome.of("import", folder.resolve(mark + ".csv"), "--into", folder.resolve(WORKSPACE));
            case IMPORT_OVER_THE_LAST ->
                Outcome.of("import", folder.resolve(mark + ".conf"), "--force", "-o", folder.resolve(IMPORTED));
            case IMPORT_ANEW ->
                Outcome.of("import", folder.resolve(mark + ".conf"), "-o", folder.resolve(mark + ".db"));
            case EXPORT ->
                Outcome.of("export", folder.resolve(IMPORTED), "--to", "slurm", "-o", folder.resolve(EXPORTED));
        };
    }

    /** Does the steps from one number to another, and notes each as soon as it has returned. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        for (int step = Integer.parseInt(arguments[1]); step < Integer.parseInt(arguments[2]); step++) {
            Outcome outcome = of(step).run(folder, step);
            assertThat(outcome.exit()).as(outcome.err()).isZero();
            Files.writeString(folder.resolve(ACKNOWLEDGED), step + "\n", StandardOpenOption.APPEND);
        }
    }

    static Process start(Path folder, int from, int to) throws IOException {
        return new ProcessBuilder(Processes.java(Processes.SHORT_LIVED, WriteStep.class, folder, from, to))
                .redirectErrorStream(true)
                .start();
    }
}
