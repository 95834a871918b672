package org.placewright.app.slurm;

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
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;

/** What Slurm's rules do as the clock moves, which one verdict does not show. */
class SlurmRulesOverTimeTest {
    private static final String NODES = """
      SelectType=select/cons_tres
      SelectTypeParameters=CR_Core_Memory
      DefMemPerCPU=100
      NodeName=n[1-2] CPUs=2 RealMemory=1000
      PartitionName=p Nodes=n[1-2] Default=YES
      """;

    @TempDir
    Path folder;

    private CliWorkspace site(String settings, String... listings) throws IOException {
        Path files = Files.createDirectories(folder.resolve("site"));
        Files.writeString(files.resolve("slurm.conf"), NODES + settings.replace(';', '\n') + "\n");
        for (int at = 0; at < listings.length; at++) {
            Files.writeString(files.resolve(at + ".txt"), listings[at]);
        }
        return CliWorkspace.of(folder, Outcome.imported(folder, files));
    }

    private static List<String> states(CliWorkspace site) {
        return site.run("jobs", "--all", "--json").json().findValuesAsText("state");
    }

    @ParameterizedTest
    @CsvSource({"CANCEL, cancelled, cancelled", "REQUEUE, queued, running", "'SUSPEND,GANG', suspended, running"})
    void aHigherTierPreempts(String mode, String atOnce, String afterwards) throws IOException {
        CliWorkspace site = site("PreemptType=preempt/partition_prio;PreemptMode=" + mode
                + ";PartitionName=urgent Nodes=n[1-2] PriorityTier=2");
        site.submit("--sbatch=-n4 -t 60");
        site.run("advance", "10m");
        site.submit("--sbatch=-p urgent -n4 -t 20");
        assertThat(states(site)).containsExactly(atOnce, "running");

        site.run("advance", "25m");
        assertThat(states(site)).containsExactly(afterwards, "completed");
        site.run("advance", "50m");
        assertThat(site.state(1))
                .as("only a requeued job starts from the beginning")
                .isEqualTo(mode.equals("REQUEUE") ? "running" : mode.equals("CANCEL") ? "cancelled" : "completed");
    }

    @Test
    void aShortJobIsBackfilledAndALongOneIsToldWhomItWouldDelay() throws IOException {
        CliWorkspace site = site("");
        site.submit("--sbatch=-N1 --exclusive -t 60");
        site.submit("--sbatch=-N2 --exclusive -t 60");

        assertThat(site.verdict("--sbatch=-t 30")).isEqualTo("now n2");
        JsonNode longer = site.explain("--sbatch=-t 90");
        assertThat(longer.at("/reasons/0/message").asText())
                .contains("would delay job 2, which is to start at 01:00:00", "1 job is ahead of it: job 2");
        assertThat(longer.get("waitSeconds").asLong()).isEqualTo(7_200);
        assertThat(CliWorkspace.texts(longer.get("fixes"))).contains("ask for at most 1h, and it starts now");
    }

    @Test
    void aJobMustMeetTheLimitsOfAllItsPartitionsButNeedsNodesInOnlyOne() throws IOException {
        CliWorkspace site = site("EnforcePartLimits=ALL;PartitionName=debug Nodes=n1 MaxTime=60");

        assertThat(site.verdict("--sbatch=-p debug,p -t 30 -x n1")).isEqualTo("now n2");
        assertThat(site.verdict("--sbatch=-p debug,p -t 90")).startsWith("never");
    }

    @Test
    void onlyAPartitionsOwnJobsCountAgainstItsCpusOnANode() throws IOException {
        CliWorkspace site = site("PartitionName=half Nodes=n1 MaxCPUsPerNode=1");
        site.submit("--sbatch=-w n1 -t 60");
        assertThat(site.verdict("--sbatch=-p half")).isEqualTo("now n1");
        site.submit("--sbatch=-p half -t 90");
        site.run("advance", "61m");
        assertThat(site.verdict("--sbatch=-p half")).startsWith("later");
    }

    @Test
    void aJobHasTheDefaultTimeOfTheFirstPartitionThatItNames() throws IOException {
        CliWorkspace site = site("PartitionName=short Nodes=n1 DefaultTime=10 State=DOWN");
        site.submit("--sbatch=-p short,p");
        site.submit("--sbatch=-p p,short");
        site.run("advance", "11m");
        assertThat(states(site)).containsExactly("completed", "running");
    }

    @Test
    void aTraceIsReplayedWithTheMemoryThatItsJobsAskedFor() throws IOException {
        String job = " 0 -1 100 2 -1 -1 2 100 %d 1 1 1 1 -1 -1 -1 -1\n";
        CliWorkspace site = site("");
        for (int kibibytes : List.of(-1, 900 * 1024)) {
            Path trace = Files.writeString(
                    folder.resolve("trace.swf"), ("1" + job + "2" + job).formatted(kibibytes, kibibytes));
            assertThat(site.run("simulate", trace, "--json")
                            .json()
                            .get("meanWaitSeconds")
                            .asInt())
                    .isEqualTo(kibibytes < 0 ? 0 : 50);
        }
    }

    @Test
    void theUserWhoHasUsedLessGoesFirst() throws IOException {
        CliWorkspace site = site("PriorityType=priority/multifactor;PriorityWeightFairshare=1000");
        site.submit("--user", "ann", "--sbatch=-n4 -t 60");
        site.submit("--user", "ann", "--sbatch=-n4 -t 60");
        site.submit("--user", "bob", "--sbatch=-n4 -t 60");
        site.run("advance", "61m");

        assertThat(states(site)).containsExactly("completed", "queued", "running");
    }

    @Test
    void aJobAtALimitWaitsForItsOwnUsersJobAndHoldsNoOtherBack() throws IOException {
        CliWorkspace site = site(
                "AccountingStorageType=accounting_storage/slurmdbd;AccountingStorageEnforce=limits",
                "Name|Priority|MaxTRESPU\nnormal|0|cpu=2\n",
                "Cluster|Account|User|Par Name|Share|QOS\nsite|root|||1|normal\nsite|root|root||1|normal\nsite|lab||root|1|normal\nsite|lab|ann||1|normal\nsite|lab|bob||1|normal\n");
        site.submit("--user", "ann", "--sbatch=-n2 -t 60");
        int second = site.submit("--user", "ann", "--sbatch=-n1 -t 60");

        assertThat(site.reason(second))
                .isEqualTo("QOS normal has MaxTRESPerUser=cpu=2, and the jobs of ann hold 2; it needs 1 more");
        assertThat(site.explain("--job", second).get("waitSeconds").asLong()).isEqualTo(3_600);
        assertThat(site.verdict("--user", "bob", "--sbatch=-n2")).isEqualTo("now n2");
        assertThat(site.verdict("--user", "bob", "--sbatch=-n3")).isEqualTo("never");
        assertThat(site.explain("--user", "eve", "--sbatch=-n1")
                        .at("/reasons/0/message")
                        .asText())
                .isEqualTo("user eve is in no account");
    }

    @Test
    void aJobThatWouldBeOverALimitWithItsWholeNodesKeepsNoNodesFree() throws IOException {
        CliWorkspace site = site(
                "AccountingStorageType=accounting_storage/slurmdbd;AccountingStorageEnforce=limits",
                "Name|Priority|MaxTRESPU\nnormal|0|cpu=4\n",
                "Cluster|Account|User|Par Name|Share|QOS\nsite|root|||1|normal\nsite|root|root||1|normal\nsite|root|ann||1|normal\nsite|root|bob||1|normal\n");
        site.submit("--user", "ann", "--sbatch=-n1 -t 60");
        int whole = site.submit("--user", "ann", "--sbatch=-N2 --exclusive -t 60");

        assertThat(site.reason(whole)).endsWith("the jobs of ann hold 1; it needs 4 more");
        assertThat(site.verdict("--user", "bob", "--sbatch=-n2 -N1 -t 600")).isEqualTo("now n2");
    }

    @Test
    void aListedArrayRunsAllItsTasksWithinItsLimit() {
        CliWorkspace site = new CliWorkspace(folder.resolve("site.db"));
        Outcome.done(Stream.concat(
                        Stream.of("capture", "-o", site.workspace()),
                        Stream.of(
                                        "scontrol-nodes.txt",
                                        "scontrol-partitions.txt",
                                        "scontrol-config.txt",
                                        "scontrol-jobs-details.txt")
                                .map(name -> Prerequisites.data("recorded/slurm/24.11/" + name)))
                .toArray());
        site.run("advance", "90m");

        assertThat(site.run("jobs", "--all", "--json")
                        .json()
                        .valueStream()
                        .filter(job -> job.get("externalId").asText().startsWith("22_"))
                        .map(job -> job.get("state").asText()))
                .containsExactly(
                        "completed",
                        "completed",
                        "running",
                        "running",
                        "queued",
                        "queued",
                        "queued",
                        "queued",
                        "queued",
                        "queued");
    }

    @Test
    void aTagMovesOnlyTheJobsThatAskForIt() throws IOException {
        CliWorkspace site = site("");
        int job = Integer.parseInt(
                site.attempt("submit", "--sbatch=-C fast").out().strip());
        site.run("tag", "add", "other", "n1");
        assertThat(site.state(job)).isEqualTo("blocked");

        site.run("tag", "add", "fast", "n2");
        assertThat(CliWorkspace.nodes(site.job(job))).isEqualTo("n2");
    }
}
