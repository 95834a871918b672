package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.Cases;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.check.Checks;
import org.placewright.model.check.Problem;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.format.Importer;
import org.placewright.model.format.Target;
import org.placewright.model.format.exchange.Export;
import org.placewright.model.format.exchange.ImportMessages;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.Refusal;
import org.placewright.model.workspace.Location;

/** What OpenPBS 23.06 and Torque 6.1.3 refused, from the recordings that {@code src/test/recorded/README.md} describes. */
class PbsRefusalsTest {
    private static final Path RECORDED = Path.of("src/test/recorded");

    @TempDir
    Path folder;

    private static Cluster imported(String name, String text) {
        return Importer.read(List.of(new SourceFile(Path.of(name), text)), new ImportMessages())
                .cluster();
    }

    private static List<String> errors(Cluster cluster) {
        return Checks.run(cluster, Fabric.of(cluster)).stream()
                .filter(problem -> problem.severity() == Problem.Severity.ERROR)
                // A server takes limits that no job can meet.
                .filter(problem -> problem.code() != Problem.Code.IMPOSSIBLE_QUEUE)
                .map(Problem::message)
                .toList();
    }

    /** Each row whose verdict is not the server's. An import that is refused has found the fault too. */
    private static List<String> disagreements(Path table, String name, String start) throws IOException {
        List<String> rows = Files.readAllLines(table);
        assertThat(rows).hasSizeGreaterThan(20);
        List<String> wrong = new ArrayList<>();
        for (String row : rows) {
            String[] columns = row.split("\t", -1);
            List<String> errors;
            try {
                errors = errors(imported(name, start + columns[1].replace(" | ", "\n") + "\n"));
            } catch (Refusal refusal) {
                errors = List.of(refusal.getMessage());
            }
            // Torque takes such a statement once it has told its nodes of each other.
            boolean isSound = columns[0].equals("accepted") || row.contains("okclients");
            if (errors.isEmpty() != isSound || errors.size() > 1) {
                wrong.add(columns[1] + " -> " + errors);
            }
        }
        return wrong;
    }

    private static List<String> statementDisagreements(String server, String label) throws IOException {
        Path recording = RECORDED.resolve(server);
        return disagreements(
                recording.resolve("statements.tsv"),
                "cluster.qmgr",
                "# A script for " + label + ": qmgr < FILE\n" + Files.readString(recording.resolve("start.qmgr")));
    }

    @Test
    void checkHasOneErrorForEachStatementThatPbsRefuses() throws IOException {
        assertThat(statementDisagreements("openpbs", "PBS")).isEmpty();
    }

    @Test
    void checkHasOneErrorForEachStatementThatTorqueRefuses() throws IOException {
        assertThat(statementDisagreements("torque", "Torque")).isEmpty();
    }

    @Test
    void checkHasOneErrorForEachNodesFileThatTorqueDoesNotTakeWhole() throws IOException {
        assertThat(disagreements(RECORDED.resolve("torque/nodes-files.tsv"), "nodes", ""))
                .as("older releases take :ts, so it gets only a warning")
                .containsExactly("n1:ts np=8 | n2 np=8 -> []");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pbs/pbsnodes_a_nbc.txt pbs/qmgr_print_server_nbc.txt",
                "pbs/pbsnodes_vnodes.json pbs/qstat_Bf_alcf.json pbs/qstat_Qf_alcf.json",
                "recorded/openpbs/nested-sets/qmgr-print-nodes.txt recorded/openpbs/nested-sets/qmgr-print.txt",
                "torque/server_priv_nodes_g0rg0n",
                "torque/pbsnodes_thinking.txt"
            })
    void aWorkingSiteHasNoErrorAndCanBeExported(String files) {
        Cluster cluster = Importer.read(
                        Stream.of(files.split(" "))
                                .map(Prerequisites::data)
                                .map(SourceFile::read)
                                .toList(),
                        new ImportMessages())
                .cluster();

        assertThat(errors(cluster)).isEmpty();
        for (Target target : List.of(Target.PBS, Target.TORQUE)) {
            assertThat(errors(imported(
                            "cluster.qmgr",
                            target.export(cluster).files().getOrDefault("cluster.qmgr", "") + "create queue last\n")))
                    .isEmpty();
        }
    }

    @Test
    void aKeptSettingThatTheServerRefusesStopsTheExportUntilItIsDropped() throws IOException {
        Path cluster = Files.writeString(folder.resolve("site.yaml"), """
                nodes: [{names: n1, kept: {pbs: {resv_enable: perhaps}}}]
                kept: {pbs: {log_events: all}}
                queues: {main: {nodes: n1, kept: {pbs: {resources_max.mem: 1.5gb}}}}
                """);

        Outcome export = Outcome.of("export", cluster, "--to", "pbs", "-o", folder.resolve("out"));

        assertThat(Outcome.of("check", cluster).exit()).isEqualTo(1);
        assertThat(export.err())
                .contains("PBS would refuse this export", "queue main: resources_max.mem: '1.5gb' is not a size");
        assertThat(folder.resolve("out/cluster.qmgr")).doesNotExist();

        Outcome.done("check", cluster, "--fix", "refused-setting");
        Outcome.done("export", cluster, "--to", "pbs", "-o", folder.resolve("out"));
    }

    @Test
    void aMisspeltAttributeIsAnErrorInADumpTooAndStopsTheExport() throws IOException {
        Cluster cluster = imported(
                "dump.txt",
                Files.readString(RECORDED.resolve("openpbs/busy/print-server.txt"))
                        .replace("set server query_other_jobs", "set server query_other_job"));

        assertThat(errors(cluster)).singleElement().asString().contains("did you mean 'query_other_jobs'?");
        assertThatThrownBy(() -> Target.PBS.export(cluster)).hasMessageContaining("no attribute 'query_other_job'");
    }

    @Test
    void anAttributeOfAnotherReleaseStopsOnlyTheExportOfAScript() throws IOException {
        String statement = "set server elim_on_subjobs = True\n";
        Cluster ofDump =
                imported("dump.txt", Files.readString(RECORDED.resolve("openpbs/busy/print-server.txt")) + statement);
        Cluster ofScript = imported("site.qmgr", Files.readString(RECORDED.resolve("openpbs/start.qmgr")) + statement);

        assertThat(errors(ofDump)).isEmpty();
        assertThat(Target.PBS.export(ofDump).notes())
                .anyMatch(note -> note.matches("OpenPBS 23.06 does not know .*: elim_on_subjobs"));
        assertThatThrownBy(() -> Target.PBS.export(ofScript)).hasMessageContaining("no attribute 'elim_on_subjobs'");
    }

    @Test
    void aFaultThatTheClusterCannotShowIsStillFoundAfterTheImport() throws IOException {
        Path script = Files.writeString(
                folder.resolve("site.qmgr"),
                Files.readString(RECORDED.resolve("openpbs/start.qmgr")) + "create node n1\n");
        Outcome check = Outcome.of("check", Outcome.imported(folder, script));

        assertThat(check.exit()).isEqualTo(1);
        assertThat(check.out()).contains("site.qmgr:7: PBS refuses this statement: node 'n1' is created again");
    }

    @Test
    void aPromptAboveANodesFileIsNoFault() throws IOException {
        Path saved = Files.writeString(
                folder.resolve("saved.txt"), "[root@head ~]# cat nodes\nn1 np=8\nn2 np=8\n[root@head ~]# \n");

        assertThat(errors(
                        Location.of(Outcome.imported(folder, saved).toString()).load()))
                .isEmpty();
    }

    @Test
    void anExportGivesTorqueNamesThatItAllows() throws IOException {
        Path file = Files.writeString(folder.resolve("site.yaml"), """
        nodes: [{names: 'n[1-2]'}]
        tags: {"CPU_GEN:SKX": n1}
        queues: {4gpu: n1, a-name-of-twenty-one: n2}
        """);

        Export export = Target.TORQUE.export(Location.of(file.toString()).load());

        assertThat(export.files().get("nodes")).contains("n1 np=1 CPU_GEN_SKX queue_q4gpu");
        assertThat(String.join("\n", export.notes()))
                .contains(
                        "'4gpu' as q4gpu", "'a-name-of-twenty-one' as a-name-of-twent", "'CPU_GEN:SKX' as CPU_GEN_SKX");
    }

    @Test
    void anExportFitsNamesPrioritiesAndLimitsToPbs() throws IOException {
        Path file = Files.writeString(folder.resolve("site.yaml"), """
                nodes: [{names: 'n[1-2]'}]
                queues:
                  4gpu: {nodes: n1, priority: 5000, maxRunningPerUser: 2}
                  urgent: {nodes: n2, priority: 60000, kept: {pbs: {max_queuable: "9"}}}
                  main: {nodes: n2, priority: 10}
                """);

        Export export = Target.PBS.export(Location.of(file.toString()).load());

        assertThat(export.files().get("cluster.qmgr"))
                .contains(
                        "queue q4gpu Priority = 1022",
                        "queue urgent Priority = 1023",
                        "queue main Priority = 10",
                        "queue q4gpu max_user_run = 2")
                .doesNotContain("max_run ");
        assertThat(String.join("\n", export.notes()))
                .contains("'4gpu' as q4gpu", "priorities end at 1023", "two styles");
    }

    @Test
    void limitsAreKeptAndExported() {
        Path site = Cases.copy("pbs-limits-ignored", folder);
        Path cluster = folder.resolve("c.yaml");

        Outcome.done("import", site.resolve("pbsnodes.txt"), site.resolve("qmgr.txt"), "-o", cluster);
        Outcome.done("check", cluster);
        Outcome.done("export", cluster, "--to", "pbs", "-o", folder.resolve("out"));
        assertThat(folder.resolve("out/cluster.qmgr"))
                .content()
                .contains(
                        "set queue debug resources_max.ncpus = 40",
                        "set queue debug resources_max.mem = 64gb",
                        "set queue debug resources_min.walltime = 00:05:00",
                        "set queue gpu resources_min.ngpus = 1",
                        "set queue inner from_route_only = True",
                        "set server resources_max.walltime = 48:00:00");
    }
}
