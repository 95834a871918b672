package org.placewright.app.defaults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.Cases;
import org.placewright.app.support.Outcome;

/** What a spreadsheet saves is read as it was meant, or with a warning that names the row. */
class SpreadsheetsTest {
    @TempDir
    Path scratch;

    @Test
    void aHashInAnotherColumnHidesNoRow() {
        Path folder = Cases.copy("csv-hash-rows", scratch);
        assertThat(imported(folder.resolve("nodes.csv")).get("nodes").asInt()).isEqualTo(3);
        assertThat(imported(folder.resolve("links.csv")).get("links").asInt()).isEqualTo(2);

        Path workspace = folder.resolve("w.db");
        Outcome.done("import", folder.resolve("before.csv"), "-o", workspace);
        assertThat(Outcome.done("import", folder.resolve("nodes.csv"), "--into", workspace)
                        .err())
                .contains("nodes.csv:3: 'Asset' is unknown for cn02: the cell holds '#N/A'");
        assertThat(Outcome.done("nodes", workspace).out()).isEqualTo("cn[01-03]\n");
    }

    @Test
    void unknownCoresAreNamed() {
        Path folder = Cases.copy("csv-na-cores", scratch);
        assertThat(Outcome.done("import", folder.resolve("na.csv"), "-o", folder.resolve("na.yaml"))
                        .err())
                .contains("warning: ", "na.csv:2: 'cores' is unknown for cn01: the cell holds 'n/a'");
    }

    @Test
    void portsWithASlotStayDifferent() throws IOException {
        Path folder = Cases.copy("csv-slot-ports", scratch);
        Path cluster = folder.resolve("l.yaml");
        assertThat(Outcome.done("import", folder.resolve("links.csv"), "-o", cluster)
                        .err())
                .isEmpty();
        assertThat(Files.readString(cluster)).contains("fromPorts: '1/1,2/1', toPorts: '1/1,2/1'");
        Outcome.done("check", cluster);

        assertThat(Outcome.of("link", cluster, "add", "leaf1", "spine1", "--from-ports", "2/1", "--to-ports", "3/1")
                        .err())
                .contains("port 2/1 of switch 'leaf1' is already in use");
        Outcome.done("export", cluster, "--to", "csv", "-o", folder.resolve("out"));
        Outcome.done("import", folder.resolve("out"), "-o", folder.resolve("back.yaml"));
        assertThat(Files.readString(folder.resolve("back.yaml"))).contains("fromPorts: '1/1,2/1', toPorts: '1/1,2/1'");
    }

    @Test
    void subtotalsAreNoNodes() {
        JsonNode cluster = imported(Cases.copy("csv-subtotal-node", scratch).resolve("nodes.csv"));
        assertThat(cluster.get("nodes").asInt()).isEqualTo(3);
        assertThat(cluster.get("cores").asInt()).isEqualTo(144);
    }

    @Test
    void ourOwnTableImportsThoughACellQuotesSlurm() {
        Path folder = Cases.copy("csv-taken-for-slurm", scratch);
        Outcome.done("export", folder.resolve("c.yaml"), "--to", "csv", "-o", folder.resolve("out"));
        Outcome.done("import", folder.resolve("out/nodes.csv"), "-o", folder.resolve("back.yaml"));
        Outcome.done("diff", folder.resolve("c.yaml"), folder.resolve("back.yaml"));
    }

    private static JsonNode imported(Path table) {
        Path cluster = Path.of(table + ".yaml");
        Outcome.done("import", table, "-o", cluster);
        return Outcome.done("describe", cluster, "--json").json();
    }
}
