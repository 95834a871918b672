package org.placewright.app.defaults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.Cases;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.Terminal;
import org.placewright.model.format.io.Outputs;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Workspace;

class PrivateAndDurableTest {
    @TempDir
    Path folder;

    @Test
    void aWorkspaceAndItsCopiesAreForItsOwnerAlone() throws IOException {
        Path saved = Cases.copy("capture-world-readable", folder);
        Path captured = folder.resolve("w.db");
        Outcome.done(
                "capture",
                saved.resolve("nodes.txt"),
                saved.resolve("partitions.txt"),
                saved.resolve("squeue.txt"),
                "-o",
                captured);
        Path shared = Files.setPosixFilePermissions(
                CliWorkspace.of(folder, "cube-16").workspace(), PosixFilePermissions.fromString("rw-r--r--"));
        try (Workspace workspace = Workspace.open(captured)) {
            workspace.copyTo(folder.resolve("copy.db"), Outputs.UNFORCED);
            workspace.copyTo(shared, new Outputs(true, "", List.of(), note -> {}));
        }
        Location.OfFile file = new Location.OfFile(Outcome.imported(folder, "cube-16"));
        Workspace.beside(file).close();
        assertThat(List.of(captured, folder.resolve("copy.db"), shared, file.workspaceBeside()))
                .allSatisfy(PrivateAndDurableTest::assertPrivate);
    }

    @Test
    void aSharedWorkspaceBecomesPrivateWhenItTakesInALog() throws IOException {
        CliWorkspace cli = CliWorkspace.of(folder, "cube-16");
        Files.setPosixFilePermissions(cli.workspace(), PosixFilePermissions.fromString("rw-rw-r--"));
        cli.run("tag", "add", "x", "n101");
        assertThat(Files.getPosixFilePermissions(cli.workspace())).hasSize(5);
        cli.run("feed", "cube-16");
        assertPrivate(cli.workspace());
    }

    @Test
    void aCaptureOfTheFirstFormatBecomesPrivate() throws IOException {
        Path old = Files.copy(
                Prerequisites.CHECKOUT.resolve("app/src/test/formats/1/captured.db"), folder.resolve("old.db"));
        Files.setPosixFilePermissions(old, PosixFilePermissions.fromString("rw-r--r--"));
        Outcome.done("describe", old);
        assertPrivate(old);
        assertPrivate(folder.resolve("old.db.format-1.bak"));
    }

    @Test
    void theFolderIsSyncedAfterTheJournalIsDeleted() throws Exception {
        Prerequisites.permission("strace", "-o", "/dev/null", "true");
        Terminal terminal = Terminal.inCase("commit-not-durable", folder);
        Outcome.done(
                "import",
                terminal.folder().resolve("c.yaml"),
                "-o",
                terminal.folder().resolve("w.db"));
        terminal.done("strace -f -y -o trace -e trace=fsync,fdatasync,unlink,unlinkat placewright tag w.db add x c1");
        List<String> calls = terminal.lines("trace").stream()
                .filter(line -> line.matches(".*(sync\\(|journal).*"))
                .toList();
        assertThat(calls.get(calls.size() - 2)).contains("unlink", "w.db-journal");
        assertThat(calls.get(calls.size() - 1)).contains("sync(", "commit-not-durable>");
    }

    private static void assertPrivate(Path file) throws IOException {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .as(file.toString())
                .isEqualTo("rw-------");
    }
}
