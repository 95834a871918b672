package org.placewright.app.defaults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.Cases;
import org.placewright.app.support.Outcome;

/** Renames, deletions and copies reach the settings that are kept for export, and check finds those that dangle. */
class PassthroughNamesTest {
    private static final String SLURM = """
        SuspendExcNodes=c[1-2]:1,c3
        SuspendExcParts=p,q
        NodeName=c[1-3] NodeAddr=c[1-3]-ib Features=fast
        NodeSet=pair Nodes=c[1-2]
        NodeSet=quick Feature=fast
        PartitionName=p Nodes=ALL Default=YES Alternate=q AllocNodes=c1,login
        PartitionName=q Nodes=ALL
        """;
    private static final String PBS = """
        create resource big type=boolean, flag=h
        create node n1 Mom=n1.example.org
        set node n1 resources_available.ncpus=4, queue=own
        create node n2 Mom=rack1
        set node n2 resources_available.ncpus=4, resources_available.big=True, resources_available.host=rack1
        create queue own queue_type=Execution, enabled=True, started=True
        create queue work queue_type=Execution, default_chunk.big=True, enabled=True, started=True
        create queue route queue_type=Route, route_destinations="own,work", enabled=True, started=True
        set server default_queue=route
        """;

    @TempDir
    Path folder;

    private Exports exports;

    @BeforeEach
    void start() {
        exports = new Exports(folder);
    }

    @Test
    void aRouteFollowsItsRenamedDestination() throws IOException {
        Path site = exports.into(
                "p.db", Cases.copy("edits-break-kept-settings", folder).resolve("server.qmgr"));

        Outcome.done("queue", site, "rename", "work", "batch");

        assertThat(Outcome.done("check", site).out()).contains("No problems");
        assertThat(exports.of(site, "pbs", "--changes").file("changes.qmgr"))
                .containsSubsequence(
                        "\ncreate queue batch",
                        "\nset queue route route_destinations = batch\n",
                        "\nset queue work enabled = False\n");
    }

    @Test
    void anAlternateFollowsAndACopyHasNoAddress() throws IOException {
        Path site =
                exports.imported(Cases.copy("edits-break-kept-settings", folder).resolve("slurm.conf"));

        Outcome.done("queue", site, "rename", "q", "r");
        Outcome.done("node", site, "duplicate", "c1", "c2");

        Exports.Written export = exports.of(site, "slurm");
        assertThat(export.line("PartitionName=p")).contains("Alternate=r ");
        assertThat(export.line("NodeName=c1")).contains("NodeAddr=10.0.0.1");
        assertThat(export.line("NodeName=c2")).doesNotContain("NodeAddr");
    }

    @Test
    void renamesReachSlurmsSettings() throws IOException {
        Path site = exports.imported(SLURM);
        assertThat(exports.of(site, "slurm").file("nodes.conf")).doesNotContain("SuspendExc");

        Outcome.done("node", site, "rename", "c1", "x1");
        Outcome.done("queue", site, "rename", "q", "r");
        Outcome.done("tag", site, "rename", "fast", "swift");

        assertThat(exports.of(site, "slurm").file("nodes.conf"))
                .contains(
                        "NodeName=x1 CPUs=1 Features=swift NodeAddr=c1-ib\n",
                        "NodeSet=pair Nodes=c2,x1\n",
                        "NodeSet=quick Feature=swift\n",
                        "AllocNodes=x1,login Alternate=r ",
                        "SuspendExcNodes=x1,c2:1,c3\n",
                        "SuspendExcParts=p,r\n");
        assertThat(Outcome.done("check", site, "--json").out()).doesNotContain("undefined");
    }

    @Test
    void deletionsLeaveNoNameBehindAndEmptyNoAccessList() throws IOException {
        Path site = exports.imported(SLURM);

        Outcome.done("node", site, "remove", "c[1-2]");
        Outcome.done("queue", site, "delete", "q");
        Outcome.done("tag", site, "delete", "fast");

        assertThat(exports.of(site, "slurm").file("nodes.conf"))
                .contains("AllocNodes=c1,login", "SuspendExcNodes=c3\n", "SuspendExcParts=p\n")
                .doesNotContain("Alternate", "NodeSet");
    }

    @Test
    void editsReachPbssSettings() throws IOException {
        Path site = exports.imported(PBS);

        Outcome.done("node", site, "duplicate", "n[1-2]", "n[3-4]");
        Outcome.done("node", site, "rename", "n1", "x1");
        Outcome.done("queue", site, "rename", "own", "mine");
        Outcome.done("tag", site, "rename", "big", "large");

        assertThat(exports.of(site, "pbs").file("cluster.qmgr"))
                .contains(
                        "create node x1 Mom=n1.example.org\n",
                        "create node n3 Mom=n3.example.org\n",
                        "create node n4\n",
                        "x1 queue = mine\n",
                        "n3 queue = mine\n",
                        "route_destinations = \"mine,work\"",
                        "work default_chunk.large = True")
                .doesNotContain("big", "n4 resources_available.host", "Qlist");
    }

    @Test
    void aRouteThatLeadsNowhereIsClosed() throws IOException {
        Path site = exports.imported(PBS);

        Outcome.done("queue", site, "delete", "own");
        assertThat(exports.of(site, "pbs").file("cluster.qmgr"))
                .contains("route_destinations = work\n", "route enabled = True")
                .doesNotContain("queue = own");

        Outcome.done("queue", site, "delete", "work");
        assertThat(exports.of(site, "pbs").file("cluster.qmgr"))
                .contains("route queue_type=Route", "route enabled = False")
                .doesNotContain("route_destinations");
    }

    @Test
    void aCopiedSwitchTakesNoAddressesAndARenamedOneItsNodesTopology() throws IOException {
        Path site = exports.imported(
                exports.write(
                        "slurm.conf", "NodeName=c1 NodeHostname=alpha BcastAddr=10.1.0.1 Weight=5 Topology=t:s1\n"),
                exports.write("topology.yaml", "- {topology: t, tree: {switches: [{switch: s1, nodes: c1}]}}\n"));

        Outcome.done("switch", site, "duplicate", "s1");
        Outcome.done("switch", site, "rename", "s1", "leaf");

        Exports.Written export = exports.of(site, "slurm");
        assertThat(export.line("NodeName=c2")).isEqualTo("NodeName=c2 CPUs=1 Weight=5");
        assertThat(export.line("NodeName=c1")).contains("Topology=t:leaf");
    }

    @Test
    void checkFindsMissingNamesAndSharedAddresses() throws IOException {
        Path site = exports.imported("""
            SuspendExcNodes=c[1-9]
            NodeName=c[1-2] NodeAddr=10.0.0.1
            NodeName=c[3-4] NodeAddr=10.0.0.3 Port=7001-7002
            PartitionName=p Nodes=ALL Default=YES Alternate=gone
            """);

        assertThat(Outcome.done("check", site, "--json").json())
                .extracting(problem -> problem.get("code").asText() + ": "
                        + problem.get("message").asText())
                .containsExactly(
                        "undefined-in-setting: the cluster's setting 'SuspendExcNodes' names 5 nodes that are not defined: c5, c6, c7, c8, c9",
                        "undefined-in-setting: in queue 'p', setting 'Alternate' names 1 queue that is not defined: gone",
                        "shared-address: c[1-2] have the same address, '10.0.0.1'");
    }
}
