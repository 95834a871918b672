package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.Cases;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.Import;
import org.placewright.model.workspace.Imports;
import org.placewright.model.workspace.Location;

class FabricScansTest {
    @TempDir
    Path folder;

    private static Import imported(Path... files) {
        return Imports.of(Stream.of(files).map(Path::toString).toList()).read();
    }

    private static Path recorded(String name) {
        return Prerequisites.data("recorded/" + name);
    }

    private static List<String> cables(Cluster cluster) {
        return Stream.concat(
                        cluster.wiring().links().stream()
                                .map(link -> link.from() + link.fromPort() + link.to() + link.toPort()),
                        cluster.wiring().switches().stream()
                                .flatMap(sw -> sw.attachments().stream()
                                        .map(cable -> sw.name() + cable.port() + cable.node() + cable.adapter())))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "opareport-links-d5.txt",
                "opareport-filinks-islinks.txt",
                "opareport-links.xml",
                "snapshot.xml",
                "opaextractsellinks.txt",
                "opaextractlink.txt"
            })
    void everyOmniPathReportGivesTheSameCablesAloneAndBesideAnother(String name) {
        Path links = recorded("omnipath/opareport-links.txt");
        Path other = recorded("omnipath/" + name);
        Import expected = imported(links);
        Import both = imported(other, links);

        assertThat(cables(imported(other).cluster())).hasSize(9).isEqualTo(cables(expected.cluster()));
        assertThat(both.cluster().wiring()).isEqualTo(expected.cluster().wiring());
        assertThat(both.warnings()).isEqualTo(expected.warnings());
    }

    @Test
    void aDeviceThatMayBeAnAdapterOrASwitchIsNamed() {
        Import read = imported(Cases.copy("omnipath", folder).resolve("opaextractlink.txt"));

        assertThat(read.cluster().nodes().names()).containsExactly("cn01", "cn02", "cn03", "cn04");
        assertThat(read.cluster().wiring().switches()).hasSize(4);
        assertThat(read.warnings())
                .anyMatch(warning -> warning.contains("opaextractlink.txt:7: ") && warning.contains("adapters: cn04"));
    }

    @Test
    void aReportWithAFocusHasItsOwnLinksAndRemovesNoOthers() throws IOException {
        Path files = Cases.copy("omnipath", folder);
        Path workspace = folder.resolve("site.db");
        Outcome.done("import", files.resolve("opareport-links.txt"), "-o", workspace);
        Outcome.done("import", files.resolve("opareport-links-focus.txt"), "--into", workspace);
        Path cut = Files.writeString(
                folder.resolve("cut.txt"),
                Files.readString(files.resolve("opareport-links-focus.txt")).replace("4 Matching", "5 Matching"));

        assertThat(cables(imported(files.resolve("opareport-links-focus.txt")).cluster()))
                .hasSize(4);
        assertThat(cables(Location.of(workspace.toString()).load())).hasSize(9);
        assertThatThrownBy(() -> imported(cut)).hasMessageContaining("the report ends after 4 links");
    }

    @Test
    void aPortThatIsNotActiveIsReportedUntilAScanFindsItActive() throws IOException {
        Path scan = Cases.copy("ib-port-not-active", folder).resolve("iblinkinfo.txt");
        Path cluster = folder.resolve("c.yaml");
        Path workspace = folder.resolve("c.db");

        assertThat(Outcome.done("import", scan, "-o", cluster).err())
                .contains("warning: ", "iblinkinfo.txt:3: adapter HCA-1 of n2, on port 2 of sw1, has a physical link");
        assertThat(Outcome.of("check", cluster).out()).contains("HCA-1 of n2");
        Outcome.done("import", scan, "-o", workspace);
        assertThat(Outcome.of("check", workspace).out()).contains("HCA-1 of n2");

        Files.writeString(scan, Files.readString(scan).replace("Initialize/", "Active/"));
        Outcome.done("import", scan, "--into", workspace);
        assertThat(Outcome.of("check", workspace).out()).doesNotContain("n2");
    }

    @Test
    void aCableBetweenSwitchesThatIsNotActiveIsReported() throws IOException {
        String text = Files.readString(recorded("opensm/cube4-dor/iblinkinfo.txt"));
        Path scan = Files.writeString(
                folder.resolve("scan.txt"), text.replaceFirst("(?m)^( +\\d+ +3\\[.*)Active/", "$1 Armed/"));

        assertThat(imported(scan).warnings())
                .singleElement()
                .asString()
                .contains("the cable sw15:3 to ", "carries no data");
    }

    @Test
    void anAdapterWithoutALidIsReported() throws IOException {
        String text = Files.readString(recorded("opensm/cube4-dor/ibnetdiscover.txt"));
        Path scan = Files.writeString(
                folder.resolve("scan.txt"), text.replaceFirst("(\"n031 HCA-1\" lid )\\d+", "$165535"));

        assertThat(imported(scan).warnings()).singleElement().asString().contains("adapter HCA-1 of n031");
    }

    @Test
    void switchesWithNeitherALidNorANameOfTheirOwnAreRefused() throws IOException {
        String text = Files.readString(recorded("opensm/cube4-dor/iblinkinfo.txt"));
        Path scan = Files.writeString(
                folder.resolve("scan.txt"),
                text.replaceAll("sw\\d\\d", "switch").replaceAll("\\d+( +\\d+\\[)", "0$1"));

        assertThatThrownBy(() -> imported(scan)).hasMessageContaining("is the subnet manager down?");
    }
}
