package org.placewright.app.drawing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.model.check.Difference;
import org.placewright.model.check.Differences;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.layout.MapLayout;
import org.placewright.model.layout.Rect;
import org.placewright.model.workspace.Location;

class DrawnFabricTest {
    @TempDir
    Path folder;

    private Path site;

    @BeforeEach
    void write() throws IOException {
        site = Files.writeString(folder.resolve("site.yaml"), """
                placewright: 1
                nodes: n[1-6]
                switches:
                  - {name: leaf1, nodes: 'n[1-3]'}
                  - {name: leaf2, nodes: 'n[4-6]'}
                  - names: spine[1-2]
                links:
                  - {from: 'leaf[1-2]', to: 'spine[1-2]'}
                """);
    }

    private List<String> sets() {
        return Outcome.done("sets", site, "list").out().lines().toList();
    }

    @Test
    void aSwitchWithMoreCablesThanPortsIsAnError() {
        Outcome.done("switch", site, "set", "leaf[1-2]", "--ports", "5", "--speed", "HDR");
        assertThat(site).content().contains("placewright: 2", "{name: leaf1, ports: 5, speed: 4xHDR, nodes: 'n[1-3]'}");
        Outcome.done("check", site);

        Outcome.done("node", site, "move", "n4", "leaf1");
        assertThat(Outcome.of("check", site).out())
                .contains("error: switch 'leaf1' has 5 ports, and 6 cables [too-many-cables]");
    }

    @Test
    void aNodeWithMoreCablesThanAdaptersIsAnError() {
        Outcome.done("node-type", site, "add", "small", "--adapters", "1");
        Outcome.done("node", site, "set", "*", "--type", "small");
        Outcome.done("node", site, "attach", "n1", "leaf2", "ib1");

        assertThat(Outcome.of("check", site).out())
                .contains("has 1 adapter, and more cables lead to n1 [too-many-cables]");
    }

    @Test
    void theCableListGivesEachCableAPortAndAWronglyBuiltFabricDiffersFromIt() throws IOException {
        Outcome.done("switch", site, "set", "leaf[1-2],spine[1-2]", "--ports", "40", "--speed", "HDR");
        Outcome.done("export", site, "--to", "cables", "-o", folder);
        Path list = folder.resolve("cables.csv");

        assertThat(Files.readAllLines(list))
                .hasSize(11)
                .contains("n4,,leaf2,1,4xHDR,node,", "leaf2,5,spine2,2,4xHDR,cable,");
        assertThat(Files.readAllLines(folder.resolve("parts.csv")))
                .contains("switch,40 ports at 4xHDR,4", "cable to a node,4xHDR,6", "cable between switches,4xHDR,4");
        Outcome.done("diff", site, list, "--fabric");
        Path built = Files.writeString(
                folder.resolve("built.csv"), Files.readString(list).replace("leaf2,5,", "leaf2,9,"));
        assertThat(Outcome.of("diff", list, built, "--fabric").out()).contains("link leaf2 - spine2");
    }

    @Test
    void anExportsHeadingGivesTheErrorsAndWhatItLeavesOut() throws IOException {
        Outcome.done("switch", site, "set", "leaf1", "--ports", "4");
        Outcome.done("export", site, "--to", "pbs", "-o", folder);

        assertThat(Files.readAllLines(folder.resolve("cluster.qmgr")).stream().takeWhile(line -> line.startsWith("#")))
                .contains("# Error: switch 'leaf1' has 4 ports, and 5 cables")
                .anyMatch(line -> line.startsWith("# Note: PBS has no switches or links"));
    }

    @Test
    void aPreviewCountsCablesOfEachSpeed() {
        assertThat(Outcome.done("link", site, "add", "leaf1", "spine1", "--count", "4", "--speed", "HDR", "--dry-run")
                        .out())
                .contains("1 cable -> 5 cables, 1 of unknown speed and 4 at 4xHDR");
    }

    @Test
    void eachPreviewOfARandomEditIsWhatTheSavedFileThenDiffersBy() {
        Outcome.done("node-type", site, "add", "t", "--cores", "8");
        Outcome.done("sets", site, "generate");
        List<String> edits = List.of(
                "node add x@n[1-#] --type t --switch leaf#",
                "node add y@ --cores # --gpus #",
                "node move n# leaf#",
                "node set n# --type t",
                "node-type set t --sockets # --cores-per-socket 4",
                "node-type set t --installed-memory #TB",
                "switch set leaf# --ports #0",
                "switch set spine# --speed #00G",
                "switch duplicate leaf#",
                "link add leaf# spine# --count # --speed #00G",
                "link add leaf# spine#",
                "link set leaf# spine# --count #",
                "cluster set --note note#");
        Random random = new Random(1);
        for (int step = 0; step < 60; step++) {
            String edit = Pattern.compile("#")
                    .matcher(edits.get(random.nextInt(edits.size())).replace("@", "" + step))
                    .replaceAll(any -> "" + (1 + random.nextInt(2)));
            List<Object> words = new ArrayList<>(List.of(edit.split(" ", -1)));
            words.add(1, site);
            Cluster before = Location.of(site.toString()).load();
            List<String> preview = Outcome.done(Stream.concat(words.stream(), Stream.of("--dry-run"))
                            .toArray())
                    .out()
                    .lines()
                    .toList();
            Outcome.done(words.toArray());
            Cluster after = Location.of(site.toString()).load();

            assertThat(preview)
                    .as(edit)
                    .isEqualTo(Differences.ofEdit(before, after).stream()
                            .map(Difference::toString)
                            .toList());
            assertThat(preview.isEmpty()).as(edit).isEqualTo(before.equals(after));
        }
    }

    @Test
    void generatedSetsFollowAMoveARenameAndANewLeaf() {
        Outcome.done("sets", site, "generate");
        Outcome.done("node", site, "move", "n4", "leaf1");
        Outcome.done("switch", site, "rename", "leaf2", "edge2");
        assertThat(sets()).containsExactly("all n[1-6]", "edge2 n[5-6]", "leaf1 n[1-4]");

        Outcome.done("switch", site, "duplicate", "leaf1");
        assertThat(sets()).contains("all n[1-10]", "leaf2 n[7-10]");
    }

    @Test
    void setsThatWereDrawnChangedOrDeletedByHandStayAsTheyAre() {
        Outcome.done("sets", site, "generate");
        Outcome.done("sets", site, "add", "mine", "n[3-4]");
        Outcome.done("sets", site, "remove", "leaf1", "n1");
        Outcome.done("sets", site, "delete", "all");
        Outcome.done("node", site, "move", "n4", "leaf1");

        assertThat(sets()).containsExactly("leaf1 n[2-3]", "leaf2 n[5-6]", "mine n[3-4]");
    }

    @Test
    void soDoThoseOfAFileThatDoesNotSayHowTheyWereMade() throws IOException {
        Files.writeString(site, Files.readString(site) + "sets: {leaf1: 'n[1-3]', leaf2: 'n[4-6]'}\n");
        Outcome.done("node", site, "move", "n4", "leaf1");

        assertThat(sets()).containsExactly("leaf1 n[1-3]", "leaf2 n[4-6]");
    }

    @Test
    void aBudgetHoldsWhenTheSetsAreMadeAnew() {
        Outcome.done("sets", site, "generate", "--budget", "1");
        Outcome.done("switch", site, "duplicate", "leaf1");

        assertThat(sets()).containsExactly("all n[1-9]");
    }

    @Test
    void aNewLeafStandsForNoNodesAndKeepsItsPlaceWhenNodesMoveToIt(@TempDir Path scratch) throws IOException {
        CliWorkspace drawn = CliWorkspace.ofYaml(scratch, """
  nodes: 'n[1-4]'
  switches: [{name: leaf1, nodes: 'n[1-2]'}, {name: leaf2, nodes: 'n[3-4]'}, leaf3, spine1]
  links: [{from: 'leaf[1-3]', to: spine1}]
  """);
        assertThat(Location.of(drawn.workspace().toString())
                        .load()
                        .select("switch:leaf3")
                        .size())
                .isZero();
        drawn.run("node", "move", "n1", "leaf3");
        Cluster moved = Location.of(drawn.workspace().toString()).load();
        MapLayout layout = MapLayout.of(moved, Fabric.of(moved));
        assertThat(moved.select("switch:spine1").size()).isEqualTo(4);
        assertThat(Stream.of("leaf1", "leaf2", "leaf3")
                        .map(leaf -> layout.box(leaf).orElseThrow().bounds()))
                .isSortedAccordingTo(Comparator.comparingDouble(Rect::y).thenComparingDouble(Rect::x));
    }
}
