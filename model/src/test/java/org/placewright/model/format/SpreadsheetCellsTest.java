package org.placewright.model.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.placewright.model.Fixtures.imported;
import static org.placewright.model.Fixtures.pick;
import static org.placewright.model.Fixtures.spec;
import static org.placewright.model.Fixtures.yaml;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.model.Fixtures;
import org.placewright.model.check.Differences;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.clusterfile.ClusterFile;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.JsonWriter;
import org.placewright.model.format.exchange.Export;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.text.HostList;

/** Errors, totals and dates are what a spreadsheet adds to a table. None may pass for a value. */
class SpreadsheetCellsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "#N/A",
                "#REF!",
                "#VALUE!",
                "#DIV/0!",
                "#NAME?",
                "#SPILL!",
                "#NV",
                "#BEZUG!",
                "#¡VALOR!",
                "#N/D",
                "#VALEUR !",
                "#DELING.DOOR.0!",
                "#Н/Д",
                "Err:502",
                "#####"
            })
    void anErrorIsUnknownInEveryColumn(String error) {
        String headings = "asset,name,cores,memory,gpus,tags,queues,sets,switch,port,speed,adapter,state,reason\n";
        Import result = imported(headings + error + ",n1" + ("," + error).repeat(12) + "\n7," + error + ",8\n");
        assertThat(result.cluster().nodes().names()).containsExactly("n1");
        assertThat(spec(result.cluster(), "n1")).isEqualTo(NodeSpec.UNKNOWN);
        assertThat(List.of(
                        result.cluster().tags(),
                        result.cluster().queues(),
                        result.cluster().sets(),
                        result.cluster().wiring().switches()))
                .allMatch(List::isEmpty);
        assertThat(result.warnings()).hasSize(14).allMatch(warning -> warning.contains(error));

        Import cables = imported("from,from port,to,speed\nleaf1,E,spine1,E\nleaf1,2,E,EDR\n"
                .replace(",E,", "," + error + ",")
                .replace(",E\n", "," + error + "\n"));
        assertThat(cables.cluster().wiring().names()).containsExactly("leaf1", "spine1");
        assertThat(cables.warnings()).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ",Subtotal,96",
                ",Rack 2 Total,96",
                ",TOTAL (2 nodes),96 cores",
                "R2 Total,,96",
                "R2 Count,2,",
                "Grand Count,2,2",
                "R2 Average,,48",
                ",R2 Max,48",
                "R2 Max,0,48",
                "R2 Result,,96",
                "Total Result,,96",
                ",Gesamtergebnis,96",
                "Total R2,,96",
                "R2 Среднее значение,,48",
                "R2 集計,,96",
                ",,96",
                ",Rafturi însumate,96"
            })
    void aRowThatSumsUpOthersIsNoNode(String row) {
        Import result = imported("rack,name,cores\nR2,n1,48\nR2,n2,48\n" + row + "\nR3,n3,48\n");
        assertThat(result.cluster().nodes().names()).containsExactly("n1", "n2", "n3");
        assertThat(result.warnings()).singleElement().asString().contains(":4: this row is taken for a total");
    }

    @Test
    void aSubtotalOfCablesIsNoCable() {
        Import result = imported("from,to,count\nleaf1,spine1,2\nleaf1 Total,,2\nleaf1 Count,1,\n");
        assertThat(result.cluster().wiring().names()).containsExactly("leaf1", "spine1");
        assertThat(result.warnings()).hasSize(2);
    }

    @Test
    void aNodeIsNotMistakenForATotalOrAComment() {
        Import result = imported(
                "note,name,cores\nXeon Max,101,48\nTotal,n2,48\n,max,96\n,soma,8\n#FFF,n3,8\n# 7,n4,8\n# a comment\n");
        assertThat(result.cluster().nodes().names()).containsExactlyInAnyOrder("101", "n2", "max", "soma", "n3", "n4");
        assertThat(result.warnings()).isEmpty();
        assertThat(imported("#,name\n#1,n1\n").cluster().nodes().names()).containsExactly("n1");
        assertThat(imported("name,cores\nn1,8\n#n2,8\n").warnings())
                .singleElement()
                .asString()
                .contains("'#n2'");
        assertThatThrownBy(() -> imported("name,cores\nn1,8\nn2,8\n,8\n")).hasMessageContaining("no node name");
    }

    @Test
    void aColumnWithoutAHeadingIsKeptUnlessItNumbersTheRows() {
        Import result = imported(",name,cores,\n0,n1,8,old\n1,n2,8,\n");
        assertThat(spec(result.cluster(), "n1").attributes()).containsOnlyKeys("column_4");
        assertThat(result.warnings()).isEmpty();
    }

    @Test
    void portsStayDistinctThroughTheClusterFileAndTheTable() {
        List<String> ports = List.of(
                "1",
                "1/1",
                "2/1",
                "1/2",
                "1/2/1",
                "Eth1/1",
                "Eth1/2",
                "1:2",
                "1.2",
                "A1",
                "B1",
                "xe-0/0/1:2",
                "01/02",
                "45000",
                "Feb-01");
        StringBuilder table = new StringBuilder("from,from port,to,to port,kind\n");
        ports.forEach(
                port -> table.append("leaf,=\"P\",spine,=\"P\",cable\nnP,,edge,=\"P\",node\n".replace("P", port)));
        Import result = imported(table.toString());
        Cluster cluster = result.cluster();
        assertThat(result.warnings()).noneMatch(warning -> warning.contains("port"));
        assertThat(cluster.wiring().links())
                .map(link -> link.fromPort().toString())
                .containsExactlyInAnyOrderElementsOf(ports);
        assertThat(yaml(ClusterFile.text(cluster, Path.of("c.yaml"))).wiring()).isEqualTo(cluster.wiring());
        assertThat(Fixtures.readBack(Target.CSV.export(cluster)).cluster().wiring())
                .isEqualTo(cluster.wiring());
    }

    @Test
    void aPortInTheFirstSlotIsThatOfAScan() {
        String link = "from,from port,to,to port\nleaf,%s,spine,p1\n";
        Cluster scanned = imported(link.formatted("Port 17")).cluster();
        assertThat(Differences.between(
                        scanned, imported(link.formatted("IB1/17")).cluster()))
                .isEmpty();
        assertThat(Differences.between(scanned, imported(link.formatted("1/18")).cluster()))
                .hasSize(1);
        assertThat(Differences.between(
                        imported(link.formatted("2/17")).cluster(),
                        imported(link.formatted("1/17")).cluster()))
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1-Feb",
                "02-Jan",
                "01. Feb",
                "Jan-49",
                "01-févr",
                "2/1/2026",
                "01.02.2026",
                "2026-02-01",
                "02/01/26",
                "01:02:00 AM",
                "1:02:00",
                "46054",
                "2月1日"
            })
    void aPortThatBecameADateIsUnknownAndItsCableCountsOnce(String date) {
        Import result = imported("from,from port,to,to port\nleaf,D,spine,3\nspine,3,leaf,D\n".replace("D", date));
        assertThat(result.cluster().wiring().links())
                .singleElement()
                .matches(link -> !link.fromPort().isKnown() && link.toPort().number() == 3);
        assertThat(result.warnings())
                .singleElement()
                .asString()
                .contains(":2: 'from port' is unknown", date, "as text");
    }

    @Test
    void ourOwnTablesReadBackWhateverTheirCellsHold() {
        List<String> words = List.of(
                "#N/A",
                "#",
                "Total",
                "R2 Count",
                "n/a",
                "-",
                "'",
                "\"",
                " ",
                ",",
                ";",
                "|",
                "=",
                "2/1",
                "7",
                "name",
                "x",
                "[",
                "]",
                "\\",
                "NodeName=a",
                "root@a:~# ls",
                "SwitchName=s",
                "```",
                "PartitionName=p ",
                "[ ] ==(",
                "set server x = 1",
                "Machine = \"m\"",
                "np=4",
                "{",
                "nodes:",
                "Switch 36 \"S-1\"");
        Random random = new Random(1);
        for (int round = 0; round < 1000; round++) {
            List<String> names = random.ints(7, 0, 2)
                    .mapToObj(two -> pick(random, words) + (two == 0 ? "" : pick(random, words)))
                    .map(name -> name.isBlank() ? "y" : name)
                    .toList();
            Doc node = Doc.of(HostList.fold(List.of(names.get(0))));
            String text = String.join("\n", names.subList(random.nextInt(7), 7));
            Cluster cluster = yaml(JsonWriter.pretty(Doc.mapping()
                    .put(
                            "nodes",
                            Doc.mapping()
                                    .put("names", node)
                                    .put("cores", 2)
                                    .put("state", "down")
                                    .put("reason", text)
                                    .put(
                                            "attributes",
                                            Doc.mapping()
                                                    .put("note", Doc.mapping().put("text", text))))
                    .put(
                            "switches",
                            Doc.mapping()
                                    .put("name", names.get(1))
                                    .put(
                                            "nodes",
                                            Doc.mapping().put("names", node).put("adapter", names.get(2))))
                    .put("tags", Doc.mapping().put(names.get(3), node).put(names.get(4) + "t", node))
                    .put("queues", Doc.mapping().put(names.get(5), node))));
            Export export = Target.CSV.export(cluster);
            Cluster back = Fixtures.readBack(export).cluster();
            assertThat(export.notes()).as("%s", export.files()).isEmpty();
            assertThat(Differences.between(cluster, back))
                    .as("%s", export.files())
                    .isEmpty();
            assertThat(back.nodes()).as("%s", export.files()).isEqualTo(cluster.nodes());
        }
    }
}
