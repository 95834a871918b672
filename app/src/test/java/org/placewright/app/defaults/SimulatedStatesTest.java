package org.placewright.app.defaults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.Cases;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Folders;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.node.Health;
import org.placewright.model.workspace.Location;

/** What happened in a simulation reaches no cluster file and no export. */
class SimulatedStatesTest {
    @TempDir
    Path folder;

    @Test
    void aSimulatedFailureIsNotExportedAndAStateThatWasSetIs() throws IOException {
        CliWorkspace cli = CliWorkspace.of(
                folder, Cases.copy("simulated-failure-exported", folder).resolve("c.yaml"));
        cli.run("fail", "c2", "--reason", "what if");
        cli.run("node", "set", "c2", "--cores", "8");
        assertThat(cli.run("nodes", "--where", "state:down").out()).isEqualTo("c2\n");
        assertThat(nodeLines(cli.workspace())).doesNotContain("State=");
        assertThat(Outcome.imported(folder, cli.workspace())).content().doesNotContain("state", "what if");

        cli.run("node", "set", "c3", "--state", "drained", "--reason", "spare");
        assertThat(cli.run("resume", "c3").out()).contains("the design still has c3 out of use");
        assertThat(cli.run("health").out()).doesNotContain("c3");
        assertThat(nodeLines(cli.workspace())).containsOnlyOnce("State=").contains("spare");
    }

    @Test
    void aClusterFilesSimulatedStatesLiveInTheWorkspaceBesideIt() throws IOException {
        Path file = Outcome.imported(folder, "cube-16");
        String text = Files.readString(file);
        CliWorkspace cli = new CliWorkspace(file);
        cli.run("drain", "n101", "--reason", "fan");
        cli.run("fail", "n102");
        cli.run("fail", "--switch", "s8");
        assertThat(file).hasContent(text);

        Files.writeString(file, text.replace("name: cube-16", "name: mine"));
        cli.run("tag", "add", "out", "state:drained");
        assertThat(cli.run("health").out()).contains("n101: drained (fan)", "n102: down", "switch s8: down");
        assertThat(file).content().contains("name: mine", "out: n101").doesNotContain("state:", "outages");
    }

    @Test
    void aWorkspaceOfTheFirstFormatLearnsWhichStatesWerePassing() throws IOException {
        Path release =
                Folders.copy(Prerequisites.CHECKOUT.resolve("app/src/test/formats/1"), folder.resolve("release"));
        assertThat(nodeLines(release.resolve("captured.db"))).doesNotContain("State=");
        Path worked = release.resolve("jobs.db");
        assertThat(Location.of(worked.toString()).design().nodes().list())
                .filteredOn(node -> node.health() != Health.UP)
                .map(node -> node.name())
                .containsExactly("cn12", "spare1");
        assertThat(Location.of(worked.toString()).design().outages()).isEmpty();
        assertThat(Outcome.done("health", worked).out()).contains("cn05: down", "switch spine1: down");
    }

    private String nodeLines(Path cluster) throws IOException {
        Outcome.done("export", cluster, "--to", "slurm", "-o", folder.resolve("out"));
        return Files.readString(folder.resolve("out/nodes.conf"))
                .lines()
                .filter(line -> line.startsWith("NodeName"))
                .collect(Collectors.joining("\n"));
    }
}
