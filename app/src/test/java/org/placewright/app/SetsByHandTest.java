package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.Desk;
import org.placewright.model.cluster.SchedulingGroups;
import org.placewright.model.workspace.Location;

class SetsByHandTest {
    private static final String RACKS = "nodes: 'n[1-8]'\nsets: {r1: 'n[1-2]', r2: 'n[3-4]', r3: 'n[5-6]'}\n";

    @TempDir
    Path folder;

    private List<String> exported(Desk desk, String file, Object... options) throws IOException {
        Path out = Files.createTempDirectory(folder, "export");
        desk.run(
                "export",
                Stream.concat(Stream.of("-o", out), Stream.of(options)).toArray());
        return Files.readAllLines(out.resolve(file)).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .toList();
    }

    @Test
    void anOuterSetFollowsItsInnerOnesThroughEditsAndRenames() throws IOException {
        Desk desk = Desk.ofYaml(folder, RACKS);
        desk.run("sets", "nest", "row", "r[1-2]");
        desk.run("sets", "add", "r2", "n7");
        desk.run("sets", "remove", "r1", "n1");
        desk.run("sets", "rename", "r2", "right");
        desk.run("sets", "nest", "r3", "r1");

        assertThat(desk.run("sets", "list").out()).isEqualTo("r1 n2\nr3 n[2,5-6]\nright n[3-4,7]\nrow n[2-4,7]\n");
        assertThat(desk.attempt("sets", "nest", "r1", "row").err()).contains("would depend on itself");
        assertThat(desk.attempt("sets", "rename", "r1", "row").err()).contains("already");
    }

    @Test
    void withoutSwitchesTheSetsBecomeSlurmsNestedSwitches() throws IOException {
        Desk desk = Desk.ofYaml(folder, RACKS);
        desk.run("sets", "nest", "row", "r[1-2]");
        desk.run("sets", "nest", "row-overlapping", "r[2-3]");

        assertThat(exported(desk, "topology.conf", "--to", "slurm"))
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
        Desk desk = Desk.of(folder, "cube-16");
        desk.run("sets", "generate", "--budget", 100);

        assertThat(exported(desk, "topology.conf", "--to", "slurm", "--topology", "sets"))
                .hasSize(15)
                .contains("SwitchName=edge1 Switches=s[1-2]", "SwitchName=all Switches=face[1-2]");
        assertThat(exported(desk, "topology.conf", "--to", "slurm", "--topology", "block"))
                .hasSize(9)
                .contains("BlockSizes=2,4,8,16");
        assertThat(SchedulingGroups.of(Location.of(desk.workspace().toString()).load()))
                .hasSize(8)
                .containsKeys("s1", "s8");
    }

    @Test
    void recablingALeafMakesItsPodsSetStale() throws IOException {
        Desk desk = Desk.ofYaml(folder, """
                nodes: 'n[1-5]'
                switches: [{name: a, nodes: n1}, {name: b, nodes: n2}, {name: c, nodes: n3}, {name: d, nodes: n4}, {name: e, nodes: n5}, {names: 'p,q,top'}]
                links: [{from: 'a,b,c', to: p}, {from: 'd,e', to: q}, {from: 'p,q', to: top}]
                """);
        desk.run("sets", "generate");
        assertThat(desk.run("check").out()).doesNotContain("stale-set");
        desk.run("link", "remove", "c", "p");
        desk.run("link", "add", "c", "q");

        assertThat(desk.run("check").out()).contains("switches that the cabling does not put together");
    }

    @Test
    void aQueueLetsAJobWaitABoundedTimeForABetterPlace() {
        Desk desk = Desk.of(folder, "cube-16");
        desk.run("queue", "set", "workq", "--place-wait", "10m", "--placement", "compact");
        desk.submit("--sbatch", "--exclusive -t 5 -w n101");
        desk.submit("--sbatch", "--exclusive -t 600 -w n201,n301,n401,n501,n601,n701,n801");
        int lucky = desk.submit("--sbatch", "--exclusive -t 600 -N2");
        int unlucky = desk.submit("--sbatch", "--exclusive -t 600 -N2");
        assertThat(desk.reason(lucky)).isEqualTo("it waits until 00:10:00 for a place on one switch");

        desk.run("advance", "599s");
        assertThat(Desk.nodes(desk.job(lucky))).isEqualTo("n[101-102]");
        assertThat(desk.state(unlucky)).isEqualTo("queued");
        desk.run("advance", "1s");
        assertThat(desk.state(unlucky)).isEqualTo("running");
    }
}
