package org.placewright.app.drawing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.workspace.Location;

class RailsAndNetworksTest {
    @TempDir
    Path folder;

    @Test
    void seleneHasThreeLevelsEightRailsAndTwentyFiveUnits() {
        Path selene = Outcome.imported(folder, Prerequisites.data("fabric/selene-compute.ibnetdiscover.gz"));
        JsonNode fabric = Outcome.done("describe", selene, "--json").json().get("fabric");
        assertThat(Stream.of("levels", "rails", "units")
                        .map(key -> fabric.get(key).asInt()))
                .containsExactly(3, 8, 25);
    }

    @Test
    void aNodeThatHasLostACableStaysWithItsUnit() throws IOException {
        StringBuilder cables = new StringBuilder("from,to,kind,adapter,speed,count\n");
        for (int rail = 0; rail < 4; rail++) {
            for (int node = 1; node <= 48; node++) {
                cables.append(
                        node == 20 && rail == 0
                                ? ""
                                : "gpu%02d,su%d-rail%d,node,mlx5_%d,NDR,1\n"
                                        .formatted(node, (node - 1) / 16, rail, rail));
            }
            for (int link = 0; link < 6; link++) {
                cables.append("su%d-rail%d,spine%d,cable,,NDR,8\n".formatted(link / 2, rail, link % 2));
            }
        }
        Path site = Outcome.imported(folder, Files.writeString(folder.resolve("cables.csv"), cables));
        assertThat(Outcome.of("check", site).out()).contains("gpu20", "mlx5_0", "su1-rail0", "0 errors, 1 warning");
        Outcome.done("export", site, "--to", "slurm", "-o", folder.resolve("out"));
        assertThat(folder.resolve("out/topology.conf")).content().contains("SwitchName=su1 Nodes=gpu[17-32]");
        assertThat(Outcome.done("route", site, "gpu20", "gpu21").out())
                .contains("su1-rail1")
                .doesNotContain("spine");
    }

    /** The second is the same scan of other switches, through the other port of each adapter, at a lower speed. */
    @ParameterizedTest
    @CsvSource({"true,true", "true,false", "false,true", "false,false"})
    void twoScansStayApartInAnyOrder(boolean isComputeFirst, boolean isAtOnce) throws IOException {
        Path compute = Prerequisites.data("recorded/opensm/cube4-dor/ibnetdiscover.txt");
        Path storage = Files.writeString(
                folder.resolve("storage.txt"),
                Files.readString(compute)
                        .replace("\"sw", "\"io")
                        .replace("0x2", "0x3")
                        .replace("-00000000002", "-00000000003")
                        .replace("(2", "(3")
                        .replace("[1](1", "[2](1")
                        .replace("4xSDR", "1xSDR"));
        List<Path> files = isComputeFirst ? List.of(compute, storage) : List.of(storage, compute);
        Path site = folder.resolve("site.db");
        if (isAtOnce) {
            Outcome.done("import", files.get(0), files.get(1), "-o", site);
        } else {
            Outcome.done("import", files.get(0), "-o", site);
            Outcome.done("import", files.get(1), "--into", site);
        }
        Outcome.done("import", files.get(0), "--into", site);
        assertThat(Fabric.of(Location.of(site.toString()).load()).networks())
                .map(network ->
                        network.name() + " " + network.mainIsland().graph().size() + " "
                                + network.nodes().size())
                .containsExactly("sw 16 32", "io 16 32");
    }

    @Test
    void anotherNetworkCanDecidePlacement() {
        CliWorkspace site = CliWorkspace.of(folder, "gpu-pods");
        assertThat(site.run("route", "gpu001", "gpu002").out()).contains("su1-rail");
        site.run("cluster", "set", "--network", "storage");
        assertThat(site.run("route", "gpu001", "gpu002").out())
                .contains("io-leaf1")
                .doesNotContain("rail");
    }

    @Test
    void aLogWithoutNumbersOfNodesStillRunsItsJobsThatAreLargerThanABlock() {
        JsonNode replay =
                Outcome.done("simulate", "gpu-pods", "gpu-pods", "--json").json();
        assertThat(replay.get("jobs").asInt()).isEqualTo(600);
    }

    /** Four units of eight nodes on rails that no switch joins. The lists name no adapter unless told to. */
    private Path planes(String name, int rails, String speed, boolean hasAdapters, String lostLeaf) throws IOException {
        StringBuilder cables = new StringBuilder("from,to,kind,adapter,speed\n");
        for (int at = 0; at < 4 * rails; at++) {
            String leaf = name + at / rails + "-leaf" + at % rails;
            if (!leaf.equals(lostLeaf)) {
                cables.append("g[%d1-%d8],%s,node,%s,%s\n"
                        .formatted(at / rails, at / rails, leaf, hasAdapters ? "mlx5_" + at % rails : "", speed));
                cables.append("%s,%s-spine%d-[1-2],cable,,%s\n".formatted(leaf, name, at % rails, speed));
            }
        }
        return Files.writeString(folder.resolve(name + ".csv"), cables);
    }

    @ParameterizedTest
    @ValueSource(strings = {"site.yaml", "site.db"})
    void aSecondCablingListWithoutAdaptersTakesNoCableOfTheFirst(String name) throws IOException {
        Path site = folder.resolve(name);
        Outcome.done("import", planes("su", 2, "NDR", false, ""), "-o", site);
        Outcome.done("import", planes("io", 1, "HDR", false, ""), "--into", site);
        assertThat(Fabric.of(Location.of(site.toString()).load()).networks())
                .map(network -> network.name() + " " + network.nodes().size())
                .containsExactly("su 32", "io 32");
    }

    @ParameterizedTest
    @ValueSource(strings = {"su0-leaf0", "su1-leaf2"})
    void aLeafThatIsOffIsNamedAlsoWhereEachRailHasItsOwnSpines(String leaf) throws IOException {
        assertThat(Outcome.of("check", Outcome.imported(folder, planes("su", 4, "NDR", true, leaf)))
                        .out())
                .contains("has leaves on 3 of the 4 rails");
    }

    @Test
    void nodesBehindDrainedSwitchesAreNotFreeForABlock() {
        CliWorkspace site = CliWorkspace.of(folder, "gpu-pods");
        site.run("drain", "--rack", "A5");
        assertThat(site.run("blocks", "list", "--json").json().get("largestJob").asInt())
                .isEqualTo(72);
    }
}
