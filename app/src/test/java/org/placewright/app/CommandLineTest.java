package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.placewright.app.support.Outcome.done;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.Processes;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Request;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.SettingType;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Sample;
import org.placewright.model.workspace.Workspace;

class CommandLineTest {
    @TempDir
    Path folder;

    @Test
    void describeHasTheKeysThatScriptsRelyOn() {
        JsonNode expected = Outcome.parse("""
                {"nodes":16, "cores":64, "gpus":0, "switches":8, "links":12, "queues":{"workq":16}, "tags":{}, "placementSets":15, "fabric":{"kind":"hypercube", "dimensions":3}}""");
        JsonNode described = done("describe", "cube-16", "--json").json();
        assertThat(described.get("fabric").properties())
                .containsAll(expected.get("fabric").properties());
        assertThat(described.properties())
                .containsAll(expected.properties().stream()
                        .filter(field -> !field.getKey().equals("fabric"))
                        .toList());
        assertThat(done("describe", "fat-tree", "--json")
                        .json()
                        .at("/fabric/blocking")
                        .toString())
                .isEqualTo("2.0");
        assertThat(done("describe", "gpu-queues").out()).contains("5,454 cores, 27.1 TB, 45 GPUs", "workq (134)");
        assertThat(done("describe", "hypercube-12d").out()).contains("36,864", "4,096 switches, 24,576 links");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "fat-tree --fanout 4,3,2 --blocking 2;fat-tree;24",
                "hypercube --dimensions 3 --nodes-per-switch 2 --numbering gray;hypercube;16",
                "torus --size 4,4 --nodes-per-switch 2;torus;32",
                "dragonfly --groups 5 --switches-per-group 4 --nodes-per-switch 1;dragonfly;20",
                "single-switch --names a[1-9];single-switch;9"
            })
    void generateMakesEachShape(String shape, String kind, int nodes) {
        Path out = folder.resolve("c.json");
        done((Object[]) ("generate " + shape + " -o " + out).split(" ", -1));
        JsonNode found = done("describe", out, "--json").json();
        assertThat(found.at("/fabric/kind").asText()).isEqualTo(kind);
        assertThat(found.at("/queues/workq").asInt()).isEqualTo(nodes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"c.yaml", "c.json", "c.db"})
    void aClusterIsEditedInPlace(String name) {
        Path cluster = folder.resolve(name);
        done("import", "cube-16", "-o", cluster);
        done("switch", cluster, "add", "x[1-2]");
        done("link", cluster, "add", "x[1-2]", "s1", "--count", 2, "--speed", "EDR");
        done("link", cluster, "set", "x1", "s1", "--from-ports", "5-6");
        done("node", cluster, "add", "g[1-4]", "--gpus", "v100:2", "--attribute", "disk=2TB", "--switch", "x[1-2]");
        done("tag", cluster, "add", "big", "disk>1TB & switch:x2");
        done("queue", cluster, "add", "gpu", "--rule", "big | g1", "--default", "--no-started", "--max-time", "2h");
        done("tag", cluster, "rename", "big", "large");
        Outcome diff = Outcome.of("diff", "cube-16", cluster);
        assertThat(diff.exit()).isEqualTo(1);
        assertThat(diff.out())
                .contains(
                        "+ nodes g[1-4]",
                        "+ link s1 - x1: 2 cables at 4xEDR (ports 0:5, 0:6)",
                        "+ tag large: g[3-4]",
                        "+ queue gpu: g[1,3-4]",
                        "default yes -> no");
        assertThat(Location.of(cluster.toString())
                        .load()
                        .requireQueue("gpu")
                        .settings()
                        .only(setting -> setting.type() instanceof SettingType.Flag
                                && setting.section() == Setting.Section.GENERAL))
                .hasToString("[default=yes, started=no]");
        assertThat(done("diff", cluster, cluster, "--json").json()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "tag FILE add x n999;no tag or node 'n999'",
                "tag FILE add x;expected: placewright tag CLUSTER add TAG SELECTION",
                "tag FILE add x n101 --rule a;does not go with",
                "node FILE set n101 --memory lots;not a size",
                "link FILE remove s1 s3;no such link",
                "queue FILE set nope --priority 1;no queue 'nope'",
                "tag cube-16 add x n101;read-only",
                "import fat-tree -o FILE;--force",
                "describe absent.yaml;no such file",
                "descibe;did you mean 'describe'",
                "simulate FILE FILE;site.yaml:1: not a known workload",
                "export FILE --to nowhere -o x;not one of"
            })
    void aRefusalExitsTwoSaysWhyAndChangesNothing(String command, String cause) throws IOException {
        Path cluster = Outcome.imported(folder, "cube-16");
        String before = Files.readString(cluster);
        Outcome outcome = Outcome.of(
                (Object[]) command.replace("FILE", cluster.toString()).split(" ", -1));
        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.err()).contains(cause).doesNotContain("\tat ");
        assertThat(outcome.out()).isEmpty();
        assertThat(cluster).hasContent(before);
    }

    @Test
    void aRunningPbsServerIsImportedAgainAndGivenJustTheChanges() throws IOException {
        String nodes = "n1\n Mom = n1\n state = free\n resources_available.ncpus = %d\n";
        Path dump = Files.writeString(folder.resolve("nodes.txt"), nodes.formatted(4));
        Path workspace = folder.resolve("w.db");
        done("import", dump, "-o", workspace);
        done("tag", workspace, "add", "mine", "n1");
        Files.writeString(dump, nodes.formatted(8));
        assertThat(done("import", dump, "--into", workspace, "--dry-run").out())
                .contains("nodes.txt: PBS", "~ node n1: cores 4 -> 8", "Would make 1 change.");
        assertThat(done("nodes", workspace, "--where", "cores=8").out()).isEmpty();
        done("import", dump, "--into", workspace);
        done("export", workspace, "--to", "pbs", "--changes", "-o", folder);
        assertThat(Files.readAllLines(folder.resolve("changes.qmgr")))
                .filteredOn(line -> line.matches("\\w.*"))
                .containsExactly(
                        "create resource mine type=boolean, flag=h", "set node n1 resources_available.mine = True");
    }

    @Test
    void aDryRunShowsHowAnExportWouldChangeTheFolder() throws IOException {
        Path site = Outcome.imported(folder, "cube-16");
        Path out = folder.resolve("out");
        done("export", site, "--to", "slurm", "-o", out);
        String before = Files.readString(out.resolve("nodes.conf"));
        done("diff", out.resolve("topology.conf"), site, "--fabric");
        done("node", site, "set", "n101", "--cores", 6);
        assertThat(done("export", site, "--to", "slurm", "-o", out, "--dry-run").out())
                .contains("nodes.conf: changed", "\n+NodeName=n101 CPUs=6\n", "topology.conf: unchanged");
        assertThat(out.resolve("nodes.conf")).hasContent(before);
        assertThat(done("export", site, "--to", "slurm", "--slurm-version", "25.05", "-o", out)
                        .err())
                .contains("earlier export, which stay as they are: topology.conf");
    }

    @Test
    void graphvizDrawsAnExportWithItsNamesAsText() throws IOException {
        Path site = Files.writeString(
                folder.resolve("s.yaml"), "nodes: n1\nswitches: [{name: 'a\"]; x -- y; \\N&lt;', nodes: n1}]\n");
        done("export", site, "--to", "dot", "-o", folder);
        assertThat(Processes.output(
                        Map.of(),
                        Prerequisites.program("dot"),
                        "-Tsvg",
                        folder.resolve("cluster.dot").toString()))
                .contains(">a&quot;]; x &#45;&#45; y; \\N&amp;lt;</text>", ">n1</text>");
    }

    @Test
    void undoRedoAndRestoreWorkAcrossRuns() {
        Path workspace = folder.resolve("w.db");
        done("import", "cube-16", "-o", workspace);
        done("tag", workspace, "add", "all", "*");
        done("undo", workspace);
        done("diff", "cube-16", workspace);
        done("redo", workspace);
        assertThat(done("history", workspace).out())
                .contains("Redo: Tag 16 nodes with all", System.getProperty("user.name"));
        assertThat(done("history", workspace, 2).out()).startsWith("+ tag all");
        done("restore", workspace, 1);
        done("diff", "cube-16", workspace);
    }

    @Test
    void jobsAreListedCancelledAndRunOn() {
        Path path = Workspace.create(folder.resolve("w.db"), Sample.CUBE_16.load(), "test");
        try (Workspace workspace = Workspace.open(path)) {
            Stream.of(16, 2, 2)
                    .forEach(count -> workspace
                            .jobs()
                            .submit(Request.of(Chunk.nodes(count))
                                    .onWholeNodes()
                                    .timed(60, 60)));
        }
        done("cancel", path, 2);
        done("advance", path, "90s");
        assertThat(done("jobs", path, "--json").json())
                .singleElement()
                .satisfies(job -> assertThat(job.properties())
                        .containsAll(Outcome.parse("""
                {"id":3, "externalId":null, "state":"running", "nodes":["n101","n102"], "reason":null}""").properties()));
        assertThat(done("jobs", path, "--all", "--json").json().findValuesAsText("state"))
                .containsExactly("completed", "cancelled", "running");
    }

    @Test
    void placePrintsEachDecision() throws IOException {
        Path script = Files.writeString(folder.resolve("ops"), "+ a 8\n+ b 9\n- b\n- a\n+ c 2\n");
        assertThat(done("place", "cube-16", script).out())
                .matches("a n\\[101-102,201-202,301-302,401-402] [0-9.]+\nb - [0-9.]+\nc n\\[101-102] [0-9.]+\n");
    }

    @Test
    void simulateFollowsTheRulesOfTheFormat() throws IOException {
        Path trace = folder.resolve("trace.swf.gz");
        try (Writer out =
                new OutputStreamWriter(new GZIPOutputStream(Files.newOutputStream(trace)), StandardCharsets.UTF_8)) {
            // Cut off at its estimate; sized by what it was given; too wide; never ran.
            out.write(
                    "; header\n1 0 0 500 1 -1 -1 64 100\n2 0 0 100 8 -1 -1 -1 -1\n3 0 0 10 65 -1 -1 65 10\n4 0 0 0 1 -1 -1 1 10\n"
                            .replaceAll("(?m)(?<=\\d)$", " -1".repeat(9)));
        }
        JsonNode result = done("simulate", "cube-16", trace, "--json", "--jobs-csv", folder.resolve("jobs.csv"))
                .json();
        assertThat(result.get("realMeanWaitSeconds").asDouble()).isZero();
        ((ObjectNode) result).remove(List.of("realMeanWaitSeconds", "users", "notes"));
        assertThat(result).isEqualTo(Outcome.parse("""
                {"jobs":2, "skipped":2, "meanWaitSeconds":50.0, "meanBoundedSlowdown":1.5, "utilisation":0.5625, "meanHops":0.8,
                 "skippedLines":[{"reason":"it has no size, run time or submit time", "lines":[5]}, {"reason":"wider than the usable cluster or its queue", "lines":[4]}]}"""));
        assertThat(Files.readAllLines(folder.resolve("jobs.csv")))
                .hasSize(3)
                .endsWith("2,0,100,200,100,8,2,0,completed,n[101-102]");
    }
}
