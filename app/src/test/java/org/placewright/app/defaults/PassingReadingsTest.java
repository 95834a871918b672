package org.placewright.app.defaults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.Cases;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeTable;
import org.placewright.model.workspace.Imports;

/** What a scheduler's program printed of a node's state reaches no export; what a configuration says does. */
class PassingReadingsTest {
    @TempDir
    Path folder;

    private Exports exports;

    @BeforeEach
    void start() {
        exports = new Exports(folder);
    }

    @Test
    void aCaptureExportsOnlyTheStatesThatAreConfiguration() throws IOException {
        Path site = Cases.copy("export-freezes-passing-states", folder);
        Path workspace = folder.resolve("w.db");
        Outcome captured =
                Outcome.done("capture", site.resolve("nodes.txt"), site.resolve("partitions.txt"), "-o", workspace);

        assertThat(captured.err()).doesNotContain("note:");
        assertThat(exports.of(workspace, "slurm").file("nodes.conf"))
                .containsPattern("NodeName=e\\[1-2] .*State=CLOUD")
                .contains("NodeName=c[1-2] ")
                .doesNotContain("DOWN", "DRAIN", "Reason");
        assertThat(Outcome.done("nodes", workspace, "--where", "state:down").out())
                .isEqualToIgnoringNewLines("c1,e1");
    }

    @Test
    void aCloudNodeThatIsConfiguredAsDrainedIsBoth() throws IOException {
        Path site = exports.imported("NodeName=e[1-2] State=CLOUD\nDownNodes=e1 State=DRAIN Reason=quota\n");

        assertThat(exports.of(site, "slurm").file("nodes.conf"))
                .contains("NodeName=e1 CPUs=1 State=CLOUD\nDownNodes=e1 State=DRAIN Reason=quota\n");
    }

    @Test
    void whatPbsnodesPrintedIsNeitherSetNorCleared() throws IOException {
        Path printed = Path.of("src/test/recorded/openpbs/pools/pbsnodes-av.txt");
        Path site = exports.into("w.db", printed);

        assertThat(exports.of(site, "pbs").file("cluster.qmgr"))
                .contains("create node a2")
                .doesNotContain("state", "DIMM");
        assertThat(exports.of(site, "pbs", "--changes").file("changes.qmgr")).doesNotContain("node a2");
        assertThat(exports.of(site, "pbs", "--since", printed).file("changes.qmgr"))
                .doesNotContain("node a2");

        Outcome.done("node", site, "set", "a2", "--state", "drained", "--reason", "keep out");

        assertThat(exports.of(site, "pbs", "--changes").file("changes.qmgr"))
                .contains("\nset node a2 state = offline\n");
    }

    @Test
    void aScriptsStateIsDesignAndIsClearedOnlyByHand() throws IOException {
        Path site = exports.into(
                "w.db",
                exports.write(
                        "server.qmgr",
                        "create node n1\nset node n1 resources_available.ncpus = 4\nset node n1 state = offline\n"));

        assertThat(exports.of(site, "pbs").file("cluster.qmgr")).contains("\nset node n1 state = offline\n");

        Outcome.done("node", site, "set", "n1", "--state", "up");

        assertThat(exports.of(site, "pbs", "--changes").file("changes.qmgr"))
                .contains("\n# set node n1 state = free\n")
                .doesNotContain("\nset node n1 state");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "torque/pbsnodes_thinking.txt",
                "torque/pbsnodes_x_goove.xml",
                "recorded/htcondor/drained/condor_status-long.txt"
            })
    void otherReadingsHaveNoDesignedState(String file) {
        NodeTable nodes = Imports.of(List.of(Prerequisites.data(file).toString()))
                .read()
                .cluster()
                .nodes();

        assertThat(nodes.list()).anyMatch(node -> node.health() != Health.UP);
        assertThat(nodes.list()).allMatch(node -> node.spec().designed().equals(Condition.UP));
    }
}
