package org.placewright.app.drawing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.rack.Racks;
import org.placewright.model.text.HostList;
import org.placewright.model.workspace.Location;

class RacksTest {
    @TempDir
    Path folder;

    private static Racks racksOf(Path cluster) {
        return Location.of(cluster.toString()).load().racks();
    }

    private Path imported(String name, Object... arguments) {
        Outcome.done(Stream.concat(Stream.of("import", "-o", folder.resolve(name)), Stream.of(arguments))
                .toArray());
        return folder.resolve(name);
    }

    @Test
    void racksDbsExampleIsReadAndWrittenBack() {
        Path database = Prerequisites.data("racks/racksdb");
        assertThat(Outcome.of("import", database, "-o", folder.resolve("any.yaml"))
                        .err())
                .contains("mercury", "--infrastructure");
        Path site = imported("site.yaml", database, "--infrastructure", "mercury");
        JsonNode described = Outcome.done("describe", site, "--json").json();
        assertThat(described.get("nodes").asInt()).isEqualTo(129);
        assertThat(described.get("racks").asInt()).isEqualTo(3);
        assertThat(Outcome.done("nodes", site, "--where", "rack=R2-A03").out())
                .contains("megpu", "mesrv")
                .doesNotContain("mecn");
        Outcome.done("export", site, "--to", "racksdb", "-o", folder.resolve("out"));
        Path again = imported("again.yaml", folder.resolve("out"));
        assertThat(racksOf(again).mounts()).isEqualTo(racksOf(site).mounts());
        assertThat(Outcome.of("diff", site, again).out()).doesNotContain("memory");
    }

    @Test
    void aSpreadsheetKeepsWhereTheNodesStand() {
        Path site = imported("site.yaml", "gpu-pods");
        Outcome.done("export", site, "--to", "csv", "-o", folder.resolve("out"));
        Racks again = racksOf(imported("again.yaml", folder.resolve("out")));
        assertThat(HostList.expand("gpu[001-144]"))
                .allSatisfy(node -> assertThat(again.placeOf(node))
                        .isPresent()
                        .isEqualTo(racksOf(site).placeOf(node)));
    }

    /** The headings are those of NetBox's table of devices. */
    @Test
    void ofNetBoxsDevicesOnlyTheServersBecomeNodes() throws IOException {
        Path site = imported("site.yaml", Files.writeString(folder.resolve("devices.csv"), """
   Name,Status,Site,Location,Rack,Position,Rack face,Role,U Height,Parent Device,Position (Device Bay)
   cn1,Active,North,Hall 1,R1,10.0,Front,Compute,2.0,,
   leaf1,Active,North,Hall 1,R1,42.0,Rear,Leaf Switch,1.0,,
   box,Active,North,Hall 2,R1,1.0,Front,Chassis,1.0,,
   cn2,Active,North,Hall 2,R1,,,Compute,0.0,box,A
   cn3,Active,North,Hall 2,R1,,,Compute,0.0,box,B
   """));
        assertThat(Location.of(site.toString()).load().nodes().names()).containsExactly("cn1", "cn2", "cn3");
        Racks racks = racksOf(site);
        assertThat(Stream.of("cn1", "leaf1", "cn3")
                        .map(name -> racks.mountOf(name).orElseThrow().slot()))
                .containsExactly("U10-11", "U42, at the rear", "U1, right");
        assertThat(racks.property("cn3", "room")).isEqualTo("Hall 2");
        assertThat(racks.names()).hasSize(2);
    }

    @Test
    void editsKeepTheFilesCommentsAndCheckFindsTwoThingsInOneSlot() throws IOException {
        Path site = Files.writeString(folder.resolve("site.yaml"), """
   placewright: 2
   nodes: 'cn[1-6]'
   queues:
     near: {rule: rack=R1}
   racks:
     R1:  # by the door
       units: 4
       holds:
         - {names: 'cn[1-4]', position: 1, width: 1/2}  # twins
   """);
        assertThat(Outcome.of("check", site).out()).doesNotContain("slot");
        Outcome.done("rack", site, "put", "R1", "cn5", "--position", "2");
        Outcome.done("rack", site, "put", "R1", "cn6", "--position", "4", "--height", "2");
        Outcome.done("rack", site, "rename", "R1", "A1");
        assertThat(site).content().contains("# by the door", "# twins", "rack=A1");
        assertThat(Outcome.of("check", site).out()).contains("cn5 (U2)", "share a slot of rack A1", "too few for cn6");
        Outcome.done("node", site, "rename", "cn5", "spare");
        assertThat(racksOf(site).placeOf("spare")).hasValue("U2, in rack A1");
    }

    @Test
    void namesGiveRacksAndPositions() throws IOException {
        CliWorkspace site = CliWorkspace.ofYaml(folder, "nodes: 'r[1-3]u[01-10]'");
        site.run("rack", "derive", "r{rack}u{position}");
        assertThat(racksOf(site.workspace()).placeOf("r2u07")).hasValue("U7, in rack r2");
    }

    @Test
    void healthSaysThatFailuresShareARackAndDrainingOneSaysWhatItTouches() {
        CliWorkspace site = CliWorkspace.of(folder, "gpu-pods");
        site.run("resume", "gpu023");
        site.submit("--user", "user1", "--sbatch", "-N72 -t 600");
        Outcome drained = site.run("drain", "--rack", "A5");
        assertThat(drained.out() + drained.err()).contains("the switches of rack A5 have", "to rack A1", "to rack B5");
        site.run("resume", "--rack", "A5");
        site.run("fail", "gpu[020-023]");
        assertThat(site.attempt("health").out()).contains("rack A2");
    }

    @Test
    void aQueueOfARackFollowsANodeThatMoves() throws IOException {
        CliWorkspace site = CliWorkspace.ofYaml(
                folder, "nodes: 'n[1-2]'\nqueues: {q: {rule: rack=R1, default: true}}\nracks: {R1: {holds: [n1]}}");
        site.attempt("submit", "--sbatch", "-N2 -t 10");
        assertThat(site.state(1)).isEqualTo("blocked");
        site.run("rack", "put", "R1", "n2");
        assertThat(site.state(1)).isEqualTo("running");
    }
}
