package org.placewright.app.defaults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.Cases;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Folders;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.Terminal;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.format.io.SafeFiles;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Workspace;

/** We replace only what we wrote, and a file that we edit stays what it was to the system. */
class OwnFilesTest {
    @TempDir
    Path folder;

    @Test
    void anExportLeavesTheSitesOwnFilesAlone() throws IOException {
        Path etc = Cases.copy("export-overwrites-unread-files", folder).resolve("etc");
        Path cluster = Outcome.imported(folder, etc.resolve("slurm.conf"));
        Outcome.done("switch", cluster, "add", "leaf", "--nodes", "*");
        Map<Path, String> before = Folders.contents(etc);
        assertThat(Outcome.done("export", cluster, "--to", "slurm", "-o", etc, "--dry-run")
                        .err())
                .contains("topology.conf: the file was not written by Placewright, so the export needs --force");
        assertThat(Outcome.of("export", cluster, "--to", "slurm", "-o", etc).exit())
                .isEqualTo(2);
        assertThat(Folders.contents(etc)).isEqualTo(before);
    }

    @Test
    void anExportIsRefusedBesideATopologyThatWouldHideIt() throws IOException {
        Path site = Cases.copy("export-beside-topology-yaml", folder);
        Map<Path, String> before = Folders.contents(site);
        Outcome outcome = Outcome.of("export", site.resolve("c.yaml"), "--to", "slurm", "-o", site.resolve("etc"));
        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.err()).contains("topology.yaml", "in place of the new topology.conf", "--force");
        assertThat(Folders.contents(site)).isEqualTo(before);
    }

    @Test
    void anExportHidesNoTopologyOfTheSitesAndIsNotHiddenByItsOwn() throws IOException {
        Path conf = Files.writeString(folder.resolve("topology.conf"), "SwitchName=mine Nodes=n1\n");
        assertThat(Outcome.of("export", "fat-tree", "--to", "slurm", "--slurm-version", "25.05", "-o", folder)
                        .exit())
                .isEqualTo(2);
        Files.delete(conf);
        Outcome.done("export", "fat-tree", "--to", "slurm", "--slurm-version", "25.05", "-o", folder);
        Outcome.done("export", "fat-tree", "--to", "slurm", "-o", folder);
        assertThat(folder.toFile().list()).containsOnly("nodes.conf", "topology.conf", "topology.yaml~");
    }

    @Test
    void aFileWithOurHeadingAndNoChecksumIsKeptBesideTheNewOne() throws IOException {
        String earlier = "# Nodes and partitions of lab, written by Placewright.\nNodeName=n1 Weight=7\n";
        Files.writeString(folder.resolve("nodes.conf"), earlier);
        Outcome.done("export", "cube-16", "--to", "slurm", "-o", folder);
        assertThat(folder.resolve("nodes.conf~")).hasContent(earlier);
        assertThat(folder.resolve("nodes.conf")).content().contains("n[101-102");
    }

    @Test
    void aCommandsOwnInputIsNotItsOutput() throws IOException {
        Outcome.done("export", "cube-16", "--to", "pbs", "-o", folder);
        Path script = Files.move(folder.resolve("cluster.qmgr"), folder.resolve("changes.qmgr"));
        assertThat(Outcome.of("export", "fat-tree", "--to", "pbs", "--since", script, "-o", folder)
                        .err())
                .contains("is also an input");
        assertThat(Outcome.of("compare", "cube-16", "cube-16", "-o", folder.resolve("x"), "--csv", folder.resolve("x"))
                        .err())
                .contains("two results cannot go to one file");
    }

    @Test
    void aResultThatDoesNotReachStandardOutputIsAnError() throws Exception {
        Prerequisites.permission("test", "-c", "/dev/full");
        Outcome outcome = Terminal.inCase("stdout-full-exit-0", folder).run("""
                placewright describe c.yaml --json >/dev/full; echo $?
                (trap "" XFSZ; ulimit -f 4; placewright workload c.yaml >cut.swf); echo $?
                placewright simulate cube-16 cube-16 --jobs-csv /dev/stdout | grep -c '^job,submit'
                """);
        assertThat(outcome.out().lines()).containsExactly("2", "2", "1");
        assertThat(outcome.err()).contains("No space left on device", "File too large");
    }

    @Test
    void aForcedCaptureKeepsTheWorkInACopy() throws Exception {
        Terminal terminal = Terminal.inCase("recapture-erases-log", folder);
        Outcome outcome = terminal.done("""
                placewright capture --from slurm -o w.db
                placewright capture --from slurm -o w.db --force
                test ! -e w.db.bak.db
                placewright live w.db drain c1 --reason fan --from slurm --yes || echo "the stand-in shows no change"
                placewright capture --from slurm -o w.db --force
                """);
        assertThat(outcome.err()).contains("kept as w.db.bak.db");
        assertThat(Outcome.done("live", terminal.folder().resolve("w.db.bak.db"), "log")
                        .out())
                .contains("Reason=fan");
    }

    @Test
    void aDamagedWorkspaceIsKeptAsItIs() throws IOException {
        Path workspace = CliWorkspace.of(folder, "cube-16").workspace();
        byte[] damaged = Arrays.copyOf(Files.readAllBytes(workspace), 5_000);
        Files.write(workspace, damaged);
        Outcome.done("import", "fat-tree", "-o", workspace, "--force");
        assertThat(folder.resolve("site.db.bak.db")).hasBinaryContent(damaged);
        assertThat(Outcome.done("describe", workspace).out()).contains("fat-tree");
    }

    @Test
    void aForcedImportWaitsItsTurnAndKeepsWhatTheOtherWriterAdded() throws Exception {
        Path cluster = Cases.copy("force-does-not-wait", folder).resolve("c.yaml");
        Path workspace = CliWorkspace.of(folder, "cube-16").workspace();
        CompletableFuture<Outcome> forced;
        try (Connection other = DriverManager.getConnection("jdbc:sqlite:" + workspace);
                Statement sql = other.createStatement()) {
            sql.execute("BEGIN IMMEDIATE");
            sql.execute("INSERT INTO reservation VALUES ('late', 'reservation', 'n101', 0, 60, '')");
            forced = CompletableFuture.supplyAsync(() -> Outcome.of("import", cluster, "-o", workspace, "--force"));
            assertThatThrownBy(() -> forced.get(2, TimeUnit.SECONDS)).isInstanceOf(TimeoutException.class);
            sql.execute("COMMIT");
        }
        assertThat(forced.get().exit()).as(forced.get().err()).isZero();
        assertThat(Outcome.done("nodes", workspace).out())
                .isEqualTo(Outcome.done("nodes", cluster).out());
        assertThat(folder.resolve("site.db.bak.db")).exists();
    }

    @Test
    void anEditKeepsModeAndLinks() throws IOException {
        Path file = Cases.copy("owner-and-mode", folder).resolve("hand.yaml");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        Path symbolic = Files.createSymbolicLink(folder.resolve("symbolic.yaml"), file);
        Outcome.done("tag", symbolic, "add", "ssd", "cn01");
        Path hard = Files.createLink(folder.resolve("hard.yaml"), file);
        Outcome.done("tag", file, "remove", "ssd", "cn01");
        Outcome.done("tag", file, "add", "nvme", "cn02");
        assertThat(symbolic).isSymbolicLink();
        assertThat(hard).hasSameBinaryContentAs(file).content().contains("nvme");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-r-----");
        assertThat(file.getParent().toFile().list()).containsOnly("hand.yaml");

        Path dangling = Files.createSymbolicLink(folder.resolve("d.yaml"), Path.of("nowhere/x.yaml"));
        Outcome.done("import", file, "-o", dangling);
        assertThat(dangling).isSymbolicLink().content().contains("nvme");
    }

    @Test
    void anEditKeepsOwnerAndGroup() throws IOException {
        Assumptions.assumeTrue(System.getProperty("user.name").equals("root"), "only root can give a file away");
        Path file = Cases.copy("owner-and-mode", folder).resolve("hand.yaml");
        Files.setAttribute(file, "unix:uid", 1234);
        Files.setAttribute(file, "unix:gid", 2345);
        Outcome.done("tag", file, "add", "ssd", "cn01");
        assertThat(Files.readAttributes(file, "unix:uid,gid")).isEqualTo(Map.of("uid", 1234, "gid", 2345));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anotherProgramsSaveDuringAnEditStays(boolean hasWorkspace) throws IOException {
        Location.OfFile file =
                new Location.OfFile(Files.writeString(folder.resolve("c.yaml"), "name: old\nnodes: n[1-2]\n"));
        if (hasWorkspace) {
            Workspace.beside(file).close();
        }
        file.edit(cluster -> {
            if (cluster.name().equals("old")) {
                SafeFiles.write(file.path(), "name: new\nnodes: n[1-2]\n");
            }
            return TagEdits.add("ssd", List.of("n1"));
        });
        assertThat(file.path()).content().contains("name: new", "ssd");
    }
}
