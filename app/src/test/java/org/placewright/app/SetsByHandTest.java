package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.CliWorkspace;
import org.placewright.model.cluster.SchedulingGroups;
import org.placewright.model.workspace.Location;

class SetsByHandTest {
    private static final String RACKS = "nodes: 'n[1-8]'\nsets: {r1: 'n[1-2]', r2: 'n[3-4]', r3: 'n[5-6]'}\n";

    @TempDir
    Path folder;

    private List<String> exported(CliWorkspace cli, String file, Object... options) throws IOException {
        Path out = Files.createTempDirectory(folder, "export");
        cli.run(
                "export",
                Stream.concat(Stream.of("-o", out), Stream.of(options)).toArray());
        return Files.readAllLines(out.resolve(file)).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .toList();
    }

    @Test
    void anOuterSetFollowsItsInnerOnesThroughEditsAndRenames() throws IOException {
        CliWorkspace cli = CliWorkspace.ofYaml(folder, RACKS);
        cli.run("sets", "nest", "row", "r[1-2]");
        cli.run("sets", "add", "r2", "n7");
        cli.run("sets", "remove", "r1", "n1");
        cli.run("sets", "rename", "r2", "right");
        cli.run("sets", "nest", "r3", "r1");

        assertThat(cli.run("sets", "list").out()).isEqualTo("r1 n2\nr3 n[2,5-6]\nright n[3-4,7]\nrow n[2-4,7]\n");
        assertThat(cli.attempt("sets", "nest", "r1", "row").err()).contains("would depend on itself");
        assertThat(cli.attempt("sets", "rename", "r1", "row").err()).contains("already");
    }

    @Test
    void withoutSwitchesTheSetsBecomeSlurmsNestedSwitches() throws IOException {
        CliWorkspace cli = CliWorkspace.ofYaml(folder, RACKS);
        cli.run("sets", "nest", "row", "r[1-2]");
        cli.run("sets", "nest", "row-overlapping", "r[2-3]");

        assertThat(exported(cli, "topology.conf", "--to", "slurm"))
                .containsExactly(
                        "SwitchName=r1 Nodes=n[1-2]",
                        "SwitchName=r2 Nodes=n[3-4]",
                        "SwitchName=r3 Nodes=n[5-6]",
                        "SwitchName=row Switches=r[1-2]",
                        "SwitchName=top-nodes Nodes=n[7-8]",
                        "SwitchName=top Switches=r3,row,top-nodes");
    }

    @Test
    void compiledSetsExportAsSwitchesBlocksAndGroups() throws IOException {
        CliWorkspace cli = CliWorkspace.of(folder, "cube-16");
        cli.run("sets", "generate", "--budget", 100);

        assertThat(exported(cli, "topology.conf", "--to", "slurm", "--topology", "sets"))
                .hasSize(15)
                .contains("SwitchName=edge1 Switches=s[1-2]", "SwitchName=all Switches=face[1-2]");
        assertThat(exported(cli, "topology.conf", "--to", "slurm", "--topology", "block"))
                .hasSize(9)
                .contains("BlockSizes=2,4,8,16");
        assertThat(SchedulingGroups.of(Location.of(cli.workspace().toString()).load()))
                .hasSize(8)
                .containsKeys("s1", "s8");
    }

    @Test
    void recablingALeafMakesItsPodsSetStale() throws IOException {
        CliWorkspace cli = CliWorkspace.ofYaml(folder, """
                nodes: 'n[1-5]'
                switches: [{name: a, nodes: n1}, {name: b, nodes: n2}, {name: c, nodes: n3}, {name: d, nodes: n4}, {name: e, nodes: n5}, {names: 'p,q,top'}]
                links: [{from: 'a,b,c', to: p}, {from: 'd,e', to: q}, {from: 'p,q', to: top}]
                """);
        cli.run("sets", "add", "pod", "n[1-3]");
        assertThat(cli.run("check").out()).doesNotContain("stale-set");
        cli.run("link", "remove", "c", "p");
        cli.run("link", "add", "c", "q");

        assertThat(cli.run("check").out()).contains("switches that the cabling does not put together");
    }

    @Test
    void aQueueLetsAJobWaitABoundedTimeForABetterPlace() {
        CliWorkspace cli = CliWorkspace.of(folder, "cube-16");
        cli.run("queue", "set", "workq", "--place-wait", "10m", "--placement", "compact");
        cli.submit("--sbatch", "--exclusive -t 5 -w n101");
        cli.submit("--sbatch", "--exclusive -t 600 -w n201,n301,n401,n501,n601,n701,n801");
        int lucky = cli.submit("--sbatch", "--exclusive -t 600 -N2");
        int unlucky = cli.submit("--sbatch", "--exclusive -t 600 -N2");
        assertThat(cli.reason(lucky)).isEqualTo("it waits until 00:10:00 for a place on one switch");

        cli.run("advance", "599s");
        assertThat(CliWorkspace.nodes(cli.job(lucky))).isEqualTo("n[101-102]");
        assertThat(cli.state(unlucky)).isEqualTo("queued");
        cli.run("advance", "1s");
        assertThat(cli.state(unlucky)).isEqualTo("running");
    }
}
