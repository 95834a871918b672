package org.placewright.app.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.explain.Explainer;
import org.placewright.model.explain.Explanation;
import org.placewright.model.format.Importer;
import org.placewright.model.format.exchange.ImportMessages;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.script.JobScripts;
import org.placewright.model.job.SiteFacts;
import org.placewright.model.job.Submission;
import org.placewright.model.scheduler.Engine;
import org.placewright.model.workspace.Workspace;

/** What real Slurm 24.11 and 26.05 did, as {@code data/recorded/slurm} has it. */
class RecordedVerdictsTest {
    private static final Pattern VERDICT = Pattern.compile("(-.*?) +real: (REFUSED|RUNNING|PENDING) (\\S*).*");

    @TempDir
    Path folder;

    private static Path recorded(String name) {
        return Prerequisites.data("recorded/slurm/" + name);
    }

    private CliWorkspace imported(String version, Path... files) throws IOException {
        Path cluster = folder.resolve("site.yaml");
        Outcome.done(Stream.concat(Stream.of("import", "-o", cluster, "--force"), Stream.of(files))
                .toArray());
        Files.writeString(
                cluster,
                Files.readString(cluster).replace("slurmConfig:\n", "slurmConfig:\n  Version: '" + version + "'\n"));
        return CliWorkspace.of(folder, cluster);
    }

    private static void assertVerdict(CliWorkspace site, String line, SoftAssertions softly) {
        Matcher real = VERDICT.matcher(line);
        if (real.matches() && !line.contains("sbatch --help")) {
            Outcome ours = site.attempt("explain", "--sbatch=" + real.group(1), "--json");
            softly.assertThat(
                            ours.exit() == 2
                                    ? "never"
                                    : ours.json().get("verdict").asText())
                    .as(line)
                    .isEqualTo(
                            real.group(2).equals("RUNNING")
                                    ? "now"
                                    : real.group(2).equals("REFUSED") || line.contains("MaxMemPerLimit")
                                            ? "never"
                                            : "later");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"24.11", "26.05"})
    void blocksAndSegmentsOnAnIdleAndABusySite(String version) throws IOException {
        CliWorkspace site = imported(version, recorded("blocks"));
        SoftAssertions softly = new SoftAssertions();
        for (String line : Files.readAllLines(recorded(version + "/block-verdicts.txt"))) {
            if (line.endsWith(" busy")) {
                Stream.of("n01", "n05", "n09", "n13").forEach(node -> site.submit("--sbatch=--exclusive -w " + node));
            }
            assertVerdict(site, line, softly);
        }
        softly.assertAll();
    }

    @Test
    void eachPartitionHasItsOwnTopology() throws IOException {
        Path files = recorded("26.05/several-topologies");
        CliWorkspace site = imported("26.05", files.resolve("nodes.conf"), files.resolve("topology.yaml"));
        SoftAssertions.assertSoftly(softly -> SourceFile.read(files.resolve("verdicts.txt"))
                .lines()
                .forEach(line -> assertVerdict(site, line, softly)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"24.11", "26.05"})
    void everyBlockCase(String version) throws IOException {
        Map<String, Explainer> bySizes = new HashMap<>();
        List<String> cases = Files.readAllLines(recorded(version + "/block-fits.tsv")).stream()
                .skip(1)
                .toList();
        assertThat(cases).hasSize(300).allSatisfy(line -> {
            String[] row = line.split("\t", -1);
            Explainer explainer = bySizes.computeIfAbsent(
                    row[0],
                    sizes -> Explainer.ofIdle(Importer.read(
                                    List.of(new SourceFile(
                                            Path.of("slurm.conf"),
                                            "SelectType=select/cons_tres\nTopologyPlugin=topology/block\nNodeName=n[01-32] CPUs=4\nPartitionName=p Nodes=ALL Default=YES\nBlockSizes="
                                                    + sizes + "\n"
                                                    + IntStream.range(0, 8)
                                                            .mapToObj(block -> "BlockName=b%d Nodes=n[%02d-%02d]%n"
                                                                    .formatted(block, 4 * block + 1, 4 * block + 4))
                                                            .collect(Collectors.joining()))),
                                    new ImportMessages())
                            .cluster()));
            assertThat(explainer
                            .explain(new JobScripts(explainer.context().cluster(), "ann")
                                    .read(
                                            Optional.empty(),
                                            Submission.Syntax.SLURM,
                                            "-N " + row[1] + (row[2].isEmpty() ? "" : " -x " + row[2])))
                            .verdict())
                    .isEqualTo(row[3].equals("fits") ? Explanation.Verdict.NOW : Explanation.Verdict.NEVER);
        });
    }

    private CliWorkspace captured(String version) {
        CliWorkspace site = new CliWorkspace(folder.resolve("site.db"));
        Outcome.done(Stream.concat(
                        Stream.of("capture", "-o", site.workspace()),
                        Stream.of(
                                        "scontrol-nodes.txt",
                                        "scontrol-partitions.txt",
                                        "scontrol-topology.txt",
                                        "scontrol-config.txt",
                                        "scontrol-licenses.txt",
                                        "scontrol-reservations.txt",
                                        "scontrol-jobs-details.txt",
                                        "sacctmgr-qos.txt",
                                        "sacctmgr-assoc.txt",
                                        "sshare.txt")
                                .map(name -> recorded(version + "/" + name)))
                .toArray());
        return site;
    }

    @ParameterizedTest
    @ValueSource(strings = {"24.11", "26.05"})
    void eachWaitingJobHasSlurmsReasonWithItsFigures(String version) {
        CliWorkspace site = captured(version);
        Map<String, String> reasons = Map.of(
                "8",
                "needs 1 solver licence, and 4 of the 4 are in use",
                "9",
                "waits for its dependency afterok:1",
                "10",
                "not to begin before",
                "12",
                "QOS debug has MaxJobsPerUser=1",
                "14",
                "GrpTRES=cpu=16, and the jobs of dan hold 16",
                "15",
                "held",
                "19",
                "not to begin before",
                "21",
                "would run into maintenance window 'repair'",
                "22_[3-10%2]",
                "at most 2 jobs at once");
        SoftAssertions.assertSoftly(softly -> reasons.forEach((id, reason) -> {
            JsonNode answer = site.explain("--job", id);
            softly.assertThat(answer.get("verdict").asText() + ": "
                            + answer.at("/reasons/0/message").asText())
                    .as("job " + id)
                    .startsWith("later")
                    .contains(reason);
            softly.assertThat(answer.get("caveats")).as("job " + id).isEmpty();
        }));
        assertThat(site.explain("--job", "8").get("waitSeconds").asLong())
                .as("until job 7 reaches its limit")
                .isBetween(7_000L, 7_260L);
        assertThat(site.run("explain", "--job", "7").out()).contains("It has started already, on c04");
    }

    @ParameterizedTest
    @ValueSource(strings = {"24.11", "26.05"})
    void prioritiesAndFairSharesAreThoseOfSprioAndSshare(String version) throws IOException {
        try (Workspace workspace = Workspace.open(captured(version).workspace())) {
            Explainer site = workspace.jobs().ask(explainer -> explainer);
            // Without what Slurm listed for them, the jobs get priorities of our own working.
            Engine engine = new Engine(
                    site.context(),
                    site.state()
                            .withJobs(site.state().jobs().stream()
                                    .map(job -> job.with(SiteFacts.of(job.externalId())))
                                    .toList()),
                    any -> {});
            assertThat(Files.readAllLines(recorded(version + "/sshare.txt")).stream()
                            .skip(1)
                            .map(line -> line.strip().split("\\|", -1))
                            .filter(row -> !row[1].isEmpty()))
                    .hasSize(5)
                    .allSatisfy(row -> assertThat(engine.fairShares().get(row[0] + "/" + row[1]))
                            .isCloseTo(Double.valueOf(row[7]), Offset.offset(1e-6)));
            engine.schedule();
            assertThat(Files.readAllLines(recorded(version + "/sprio.txt")).stream()
                            .skip(1)
                            .map(line -> line.strip().split(" +", -1)))
                    .hasSizeGreaterThan(3)
                    .allSatisfy(row -> assertThat(engine.priorityOf(
                                            workspace.jobs().unfinished(row[0]).id())
                                    .orElseThrow())
                            .as("job " + row[0])
                            .isCloseTo(Long.parseLong(row[4]), Offset.offset(1L)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"easy", "backfill"})
    void aWaitingJobInOnePartitionLeavesTheFirstOfAnotherProtected(String policy) throws IOException {
        Path jobs = folder.resolve("jobs.csv");
        Outcome.done(
                "simulate",
                Outcome.imported(folder, recorded("disjoint-partitions/nodes.conf")),
                recorded("disjoint-partitions/trace.txt"),
                "--policy",
                policy,
                "--jobs-csv",
                jobs);

        List<String> lines = Files.readAllLines(jobs);
        assertThat(lines.stream()
                        .filter(line -> line.startsWith("4,"))
                        .findFirst()
                        .orElseThrow()
                        .split(",", -1)[List.of(lines.get(0).split(",", -1)).indexOf("wait")])
                .isEqualTo("3540");
    }

    @ParameterizedTest
    @ValueSource(strings = {"24.11", "26.05"})
    void theTableOfSettingsHasEveryKeyThatSlurmPrinted(String version) throws IOException {
        SettingTableTest.assertKnowsAll(Files.readString(recorded(version + "/scontrol-config.txt")));
    }
}
