package org.placewright.app.drawing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.Outcome;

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
}
