package org.placewright.app.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.Folders;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.Processes;

/** Runs in a Java that has a small disk of its own, and that permissions bind even if it belongs to root. */
class DiskTest {
    private static final String ON_A_SMALL_DISK =
            "mount -t tmpfs -o size=2m none \"$0\" && exec setpriv --bounding-set -all --inh-caps -all \"$@\"";

    @Test
    void aFullDiskOrAReadOnlyFolderIsAClearRefusalThatChangesNothing(@TempDir Path disk) throws Exception {
        Prerequisites.permission("unshare", "-rm", "sh", "-c", ON_A_SMALL_DISK, disk.toString(), "true");
        Process child = new ProcessBuilder(Stream.concat(
                                Stream.of("unshare", "-rm", "sh", "-c", ON_A_SMALL_DISK, disk.toString()),
                                Processes.java(Processes.SHORT_LIVED, DiskTest.class, disk).stream())
                        .toList())
                .redirectErrorStream(true)
                .start();
        String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(child.waitFor()).as(output).isZero();
    }

    public static void main(String[] arguments) throws Exception {
        Path disk = Path.of(arguments[0]);
        Path folder = WriteStep.prepare(Files.createDirectory(disk.resolve("site")));
        int step = 0;
        for (WriteStep writeStep : WriteStep.values()) {
            // A page more each time, so that the room runs out at every point of the write.
            Outcome outcome;
            int spare = 0;
            do {
                WriteStep.writeInputs(folder, step);
                Map<Path, String> before = Folders.contents(folder);
                fill(disk, spare);
                outcome = writeStep.run(folder, step);
                Files.delete(disk.resolve("ballast"));
                if (outcome.exit() != 0 || spare == 0) {
                    assertRefused(outcome, folder, before, "(?i).*(disk is full|no space left|has room).*");
                }
                spare += 4096;
            } while (outcome.exit() != 0);
            new InterruptedRun(folder, ++step).assertConsistent();
        }
        for (WriteStep writeStep : WriteStep.values()) {
            WriteStep.writeInputs(folder, step);
            Map<Path, String> before = Folders.contents(folder);
            allow(folder, "r-x------");
            assertRefused(writeStep.run(folder, step), folder, before, ".*(read-only|permission denied).*");
            Outcome.done("jobs", folder.resolve(WriteStep.WORKSPACE));
            Outcome.done("describe", folder.resolve(WriteStep.FILE));
            allow(folder, "rwx------");
            assertThat(writeStep.run(folder, step++).exit()).isZero();
        }
        new InterruptedRun(folder, step).assertConsistent();
    }

    private static void assertRefused(Outcome outcome, Path folder, Map<Path, String> before, String cause)
            throws IOException {
        assertThat(outcome.exit()).as(outcome.err()).isEqualTo(2);
        assertThat(outcome.err()
                        .lines()
                        .filter(line -> line.startsWith("error: "))
                        .toList())
                .singleElement()
                .asString()
                .startsWith("error: " + folder)
                .doesNotContain("-tmp")
                .matches(cause);
        assertThat(Folders.contents(folder)).as(outcome.err()).isEqualTo(before);
    }

    private static void fill(Path disk, int spare) throws IOException {
        Files.write(
                disk.resolve("ballast"), new byte[(int) Files.getFileStore(disk).getUsableSpace() - spare]);
    }

    private static void allow(Path folder, String permissions) throws IOException {
        for (Path one : List.of(folder.resolve(WriteStep.EXPORTED), folder)) {
            Files.setPosixFilePermissions(one, PosixFilePermissions.fromString(permissions));
        }
    }
}
