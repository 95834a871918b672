package org.placewright.app.defaults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.Cases;
import org.placewright.app.support.Outcome;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.workspace.Location;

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

    @ParameterizedTest
    @ValueSource(strings = {"w.db", "c.yaml"})
    void anErrorInAnyCellChangesNothingAtTheNextImport(String output) throws IOException {
        Map<Path, String> tables = Map.of(scratch.resolve("nodes.csv"), """
            name,cores,memory,gpus,gpu type,tags,queues,sets,switch,port,speed,adapter,state,reason,rack
            n1,48,64GB,2,a100,ib,batch,s1,leaf1,2/1,EDR,mlx5_0,drained,fan,R1
            n2,8,8GB,0,,old,long,s2,leaf2,1,FDR,mlx4_0,up,,R2
            """, scratch.resolve("links.csv"), """
            from,from port,to,to port,speed,count,kind
            leaf1,9/1,spine1,1,EDR,2,cable
            leaf2,9,spine1,3,EDR,1,cable
            """);
        for (Map.Entry<Path, String> table : tables.entrySet()) {
            Files.writeString(table.getKey(), table.getValue());
        }
        Path cluster = scratch.resolve(output);
        Outcome.done("import", scratch.resolve("nodes.csv"), scratch.resolve("links.csv"), "-o", cluster);
        Cluster before = Location.of(cluster.toString()).load();

        for (Map.Entry<Path, String> table : tables.entrySet()) {
            String row = table.getValue().lines().toList().get(1);
            for (int column = 0; column < row.split(",", -1).length; column++) {
                String[] cells = row.split(",", -1);
                cells[column] = "#N/A";
                Files.writeString(table.getKey(), table.getValue().replace(row, String.join(",", cells)));
                assertThat(Outcome.done(
                                        "import",
                                        scratch.resolve("nodes.csv"),
                                        scratch.resolve("links.csv"),
                                        "--into",
                                        cluster)
                                .err())
                        .contains("#N/A");
                assertThat(Location.of(cluster.toString()).load())
                        .as(String.join(",", cells))
                        .isEqualTo(before);
            }
            Files.writeString(table.getKey(), table.getValue());
        }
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
