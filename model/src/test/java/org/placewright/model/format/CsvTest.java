package org.placewright.model.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.placewright.model.Fixtures.imported;
import static org.placewright.model.Fixtures.select;
import static org.placewright.model.Fixtures.yaml;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.model.Fixtures;
import org.placewright.model.check.Differences;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.Export;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Speed;
import org.placewright.model.workspace.Imports;

class CsvTest {
    private static final String CLEAN =
            "name,cores,memory,tags,switch,rack\nn01,16,64GB,ssd ib,leaf1,Süd\nn02,16,1536GB,,leaf1,Süd\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '^', textBlock = """
        UTF-8      ^ ﻿Name;Cores;Memory;Tags;Switch;Rack~n01;16;65536;ssd,ib;leaf1;Süd~n02;16;1,5 TB;;leaf1;Süd
        UTF-16     ^ HOSTNAME\tCPUs\tRAM (GB)\tFeatures\tLeaf\tRACK~n01\t16.0\t64\tssd;ib\tleaf1\tSüd~n02\t16\t1536\t-\tleaf1\tSüd~
        ISO-8859-1 ^ Our nodes, by name,,,,~~node, ncpus, mem, tags, switch, rack,~,,,,,~ n01 ,16,"65,536", "ib, ssd",leaf1,Süd,~~n02,16,1536 GiB,,leaf1,Süd~Total,32,,,,~
        UTF-8      ^ sep=|~name|cores|memory_mb|tags|switch|rack~n01|16|65 536|ssd ib|leaf1|Süd~name|cores|memory_mb|tags|switch|rack~n02|16|1572864||leaf1|Süd~
        """)
    void anInventoryReadsTheSameHoweverItWasSaved(String charset, String text) throws IOException {
        Path file = Files.writeString(folder.resolve("inventory"), text.replace("~", "\r\n"), Charset.forName(charset));
        assertThat(Differences.between(
                        imported(CLEAN).cluster(),
                        Imports.of(List.of(file.toString())).read().cluster()))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        name,memory~a,64~            | :2: memory: '64' could be MB or GB
        name;memory~a;1.536 GB~      | :2: memory: in '1.536 GB' the mark could be
        name,cores,cpus~a,8,16~      | :1: the columns 'cores' and 'cpus' could both be
        name,tags~a,x,y~             | :2: this row has 3 cells
        name,cores,memory~a,8,8GB~b,8 | :3: the last row has 2 of 3
        name,tags~a,"x~b,y~          | :2: a quote is never closed
        from,to~a,~                  | :2: a cable needs both
        """)
    void whatIsAmbiguousOrBrokenIsNamed(String text, String message) {
        assertThatThrownBy(() -> imported(text.replace('~', '\n'))).hasMessageContaining("file0.conf" + message);
    }

    @Test
    void aCablingListTellsNodesFromSwitchesAndCountsEachCableOnce() {
        String cables =
                "Source,Port,Target,Port,Speed\na1,1,alpha,1,100\nbeta,2,b1,1,100\nalpha,9,beta,9,EDR\nbeta,9,alpha,9,EDR\n";
        for (Cluster cluster : List.of(
                imported(cables).cluster(), imported(cables, "NodeName=a1,b1\n").cluster())) {
            assertThat(List.of(select(cluster, "switch:alpha"), select(cluster, "switch:beta")))
                    .containsExactly("a1", "b1");
            assertThat(cluster.wiring().links())
                    .containsExactly(new Link(Link.Kind.CABLE, "alpha", 9, "beta", 9, Speed.parse("EDR")));
        }
    }

    @Test
    void theSchedulerDecidesWhichNodesExistAndTheInventoryAddsToThem() {
        Import result = imported("host,rack,tags\nn1.example.org,7,old\nlogin,8,old\n", "NodeName=n[1-2] CPUs=8\n");
        assertThat(select(result.cluster(), "rack=7 & old & cores=8")).isEqualTo("n1");
        assertThat(result.warnings()).singleElement().asString().contains("does not define", "login");
    }

    @Test
    void textNeverBecomesAFormula() {
        Cluster cluster = yaml(
                "nodes: [{names: '=1+1', reason: '@SUM(A1)', attributes: {note: \"-cmd\\n\\\"x\\\"\", low: -3}}]\ntags: {+a: '=1+1'}");
        Export export = Target.CSV.export(cluster);
        assertThat(export.files().get("nodes.csv")).contains("\n'=1+1,", ",'+a,", ",'@SUM(A1),-3,\"'-cmd");
        assertThat(Differences.between(cluster, Fixtures.readBack(export).cluster()))
                .isEmpty();
    }
}
