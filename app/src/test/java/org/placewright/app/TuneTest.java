package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.RecordedDay;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.workspace.Location;

class TuneTest {
    @TempDir
    Path folder;

    private Path slurm(String settings) throws IOException {
        Path conf = Files.writeString(
                folder.resolve("slurm.conf"),
                "SelectType=select/cons_tres\nSelectTypeParameters=CR_Core\nNodeName=n[01-16] CPUs=1\nPartitionName=p Nodes=ALL Default=YES\n"
                        + settings);
        Outcome.done("import", conf, topology(), "-o", folder.resolve("site.yaml"));
        return folder.resolve("site.yaml");
    }

    private Path topology() throws IOException {
        return Files.writeString(
                folder.resolve("topology.conf"),
                "SwitchName=a Nodes=n[01,05,09,13]\nSwitchName=b Nodes=n[02,06,10,14]\nSwitchName=c Nodes=n[03,07,11,15]\nSwitchName=d Nodes=n[04,08,12,16]\nSwitchName=top Switches=a,b,c,d\n");
    }

    private Path workload(Path site, double load) throws IOException {
        return Files.writeString(
                folder.resolve("jobs.swf"),
                Outcome.done("workload", site, "--jobs", 90, "--load", load).out());
    }

    private JsonNode tune(Path site, Path log, String goal, Object... more) {
        return Outcome.done(Stream.concat(
                                Stream.of(
                                        "tune",
                                        site,
                                        log,
                                        "--for",
                                        goal,
                                        "-o",
                                        folder.resolve("tuned.yaml"),
                                        "--force",
                                        "--json"),
                                Stream.of(more))
                        .toArray())
                .json();
    }

    private static List<String> changes(JsonNode result) {
        return result.get("changes")
                .valueStream()
                .map(change -> change.get("setting").asText() + "="
                        + change.get("after").asText())
                .toList();
    }

    @Test
    void aTopologyThatIsNotInForceIsFoundUnlessItIsPinned() throws IOException {
        Path site = slurm("");
        Path log = workload(site, 0.3);
        JsonNode result = tune(site, log, "hops", "--replays", 120, "--pin", "Priority*,SchedulerParameters");
        assertThat(changes(result)).containsExactly("TopologyPlugin=topology/tree");
        assertThat(result.get("lines").toString())
                .contains("slurm.conf, once topology.conf has the switches", "TopologyPlugin=topology/tree");
        assertThat(result.at("/before/jobs").asInt())
                .as("the unseen third")
                .isBetween(20, 40)
                .isEqualTo(result.at("/after/jobs").asInt());
        assertThat(Outcome.done("simulate", folder.resolve("tuned.yaml"), log, "--json")
                        .json()
                        .get("meanHops")
                        .asDouble())
                .isLessThan(0.3
                        * Outcome.done("simulate", site, log, "--json")
                                .json()
                                .get("meanHops")
                                .asDouble());
        assertThat(tune(site, log, "hops", "--replays", 120, "--pin", "Priority*,SchedulerParameters"))
                .as("it repeats itself")
                .isEqualTo(result);

        JsonNode pinned = tune(site, log, "hops", "--replays", 120, "--pin", "topologyplugin");
        assertThat(changes(pinned)).isEmpty();
        assertThat(pinned.get("verdict").asText()).isEqualTo("noise");
        assertThat(pinned.get("after")).isEqualTo(pinned.get("before"));
        assertThat(Outcome.of("diff", site, folder.resolve("tuned.yaml")).exit())
                .isZero();
    }

    /** Small jobs would start at once if nothing were kept for the wide ones, which would then wait until the end. */
    @Test
    void aBetterMeanIsNotBoughtByStarvingTheWideJobs() throws IOException {
        Path site = folder.resolve("site.yaml");
        Outcome.done("generate", "single-switch", "--nodes", 8, "--cores", 1, "-o", site);
        Path log = Files.writeString(
                folder.resolve("jobs.swf"),
                IntStream.range(0, 480)
                        .mapToObj(job -> (job + 1) + " " + 200 * job
                                + (job % 80 == 40 ? " -1 4000 8 -1 -1 8 4000\n" : " -1 900 1 -1 -1 1 900\n"))
                        .collect(Collectors.joining()));
        JsonNode variants = Outcome.done("compare", site, log, "--policy", "easy,greedy", "--json")
                .json();
        JsonNode result = tune(site, log, "slowdown", "--replays", 64, "--pin", "place*");
        assertThat(variants.at("/1/meanBoundedSlowdown").asDouble())
                .isLessThan(0.7 * variants.at("/0/meanBoundedSlowdown").asDouble());
        assertThat(variants.at("/1/bySize/1/meanWaitSeconds").asDouble())
                .isGreaterThan(10 * variants.at("/0/bySize/1/meanWaitSeconds").asDouble());
        assertThat(changes(result)).isEmpty();
    }

    @Test
    void theRecordedDaysSettingsServeItsUnseenJobsBetterAndItsPolicyStays() {
        Path day = Prerequisites.data("recorded/slurm-days/tree");
        Path site = RecordedDay.site(day, folder);
        boolean isLong = Boolean.getBoolean("placewright.long");
        JsonNode result = isLong
                ? tune(site, day.resolve("sacct.txt"), "slowdown", "--replays", 1200)
                : tune(
                        site,
                        day.resolve("sacct.txt"),
                        "slowdown",
                        "--replays",
                        80,
                        "--pin",
                        "PriorityWeightFairshare,PriorityWeightQOS,PriorityMaxAge,PriorityDecayHalfLife,PriorityFavorSmall,bf_min_age*,bf_job*,bf_res*,pack*,Topology*,Weight");
        assertThat(result.get("verdict").asText())
                .as(result.get("message").asText())
                .isEqualTo("better");
        assertThat(result.at("/gain/mean").asDouble()).isGreaterThan(isLong ? 0.15 : 0.08);
        assertThat(result.at("/after/wideMeanWaitSeconds").asDouble())
                .isLessThan(result.at("/before/wideMeanWaitSeconds").asDouble());
        assertThat(result.get("groups")
                        .valueStream()
                        .map(group -> group.get("by").asText() + " "
                                + group.get("name").asText()))
                .contains("user cat", "account chem", "size 1024");
        Cluster before = Location.of(site.toString()).load();
        Cluster after = Location.of(folder.resolve("tuned.yaml").toString()).load();
        assertThat(after.rules().withConfig(before.rules().config().values())).isEqualTo(before.rules());
        assertThat(after.queues()).isEqualTo(before.queues());
    }

    @Test
    void aPbsSiteGetsLinesForItsOwnFiles() throws IOException {
        Path server = Files.writeString(
                folder.resolve("server.qmgr"),
                "create queue workq\nset queue workq queue_type = Execution\nset queue workq enabled = True\n"
                        + "set queue workq started = True\nset server default_queue = workq\nset server backfill_depth = 0\n"
                        + IntStream.rangeClosed(1, 16)
                                .mapToObj(node -> "create node n" + node + "\nset node n" + node
                                        + " resources_available.ncpus = 1\n")
                                .collect(Collectors.joining()));
        Path config =
                Files.writeString(folder.resolve("sched_config"), "by_queue: true ALL\nstrict_ordering: true ALL\n");
        Path site = folder.resolve("site.yaml");
        Outcome.done("import", server, config, "-o", site);
        Path log = Files.writeString(
                folder.resolve("jobs.swf"),
                Outcome.done("workload", site, "--jobs", 200, "--load", 0.9).out());
        JsonNode result = tune(site, log, "slowdown", "--replays", 160);
        assertThat(changes(result))
                .as(result.get("message").asText())
                .singleElement()
                .asString()
                .startsWith("server.backfill_depth=");
        assertThat(result.get("lines").toString()).contains("# In qmgr", "set server backfill_depth = ");
        assertThat(Outcome.done(
                                "compare",
                                site,
                                log,
                                "--variant",
                                "'sched_config.job_sort_key=ncpus HIGH'",
                                "--variant",
                                "'sched_config.job_sort_key=ncpus LOW'",
                                "--variant",
                                "server.backfill_depth=2",
                                "--json")
                        .json()
                        .valueStream()
                        .map(trial -> trial.get("meanWaitSeconds")))
                .doesNotHaveDuplicates();
    }

    @Test
    void pbsWithoutGroupingIsReplayedFirstFitAndIsToldInItsOwnWordsToUseItsSets() throws IOException {
        Path server = Files.writeString(
                folder.resolve("server.qmgr"),
                "create resource leaf\nset resource leaf type = string_array\nset resource leaf flag = h\n"
                        + "create queue workq\nset queue workq queue_type = Execution\nset queue workq enabled = True\nset queue workq started = True\nset server default_queue = workq\nset server node_group_key = leaf\n"
                        + IntStream.rangeClosed(1, 16)
                                .mapToObj(node ->
                                        "create node n%1$02d\nset node n%1$02d resources_available.ncpus = 1\nset node n%1$02d resources_available.leaf = l%2$d\n"
                                                .formatted(node, node % 4))
                                .collect(Collectors.joining()));
        Path log = Files.writeString(
                folder.resolve("jobs.swf"),
                IntStream.range(0, 120)
                        .mapToObj(job -> (job + 1) + " " + 600 * job + " -1 900 2 -1 -1 2 900\n")
                        .collect(Collectors.joining()));
        Path pbs = folder.resolve("pbs.yaml");
        Outcome.done("import", server, topology(), "-o", pbs);

        assertThat(tune(pbs, log, "hops", "--replays", 64).get("lines").toString())
                .contains("# In qmgr", "set server node_group_enable = true");
    }

    @Test
    void theWaitForSwitchesIsSearchedWhereJobsAskForThem() throws IOException {
        Path site = slurm("TopologyPlugin=topology/tree\n");
        Path log = Files.writeString(
                folder.resolve("sacct.txt"),
                "JobID|Partition|Submit|ElapsedRaw|NCPUS|NNodes|SubmitLine\n"
                        + IntStream.range(0, 120)
                                .mapToObj(job -> (job + 1) + "|p|" + (1_700_000_000 + 300 * job)
                                        + "|1200|3|3|sbatch --switches=1@8:00:00 job.sh\n")
                                .collect(Collectors.joining()));
        assertThat(tune(site, log, "hops", "--replays", 1).get("searched").toString())
                .contains("max_switch_wait");
        assertThat(tune(site, workload(site, 0.5), "hops", "--replays", 1)
                        .get("searched")
                        .toString())
                .doesNotContain("max_switch_wait");
    }

    @Test
    void badInputIsRefusedBeforeAnythingIsWritten() throws IOException {
        Path site = slurm("");
        Path few = Files.writeString(folder.resolve("few.swf"), "1 0 -1 100 4 -1 -1 4 100\n");
        Path wide = Files.writeString(
                folder.resolve("wide.swf"),
                IntStream.range(1, 61)
                        .mapToObj(job -> job + " " + 100 * job + " -1 9 99 -1 -1 99 9\n")
                        .collect(Collectors.joining()));
        Map.of(
                        List.<Object>of(few),
                        "needs at least 50",
                        List.<Object>of(wide, "--time", "1s"),
                        "no job of the log can run",
                        List.<Object>of("cube-16", "--pin", "PriorityWeightAg"),
                        "did you mean 'PriorityWeightAge'",
                        List.<Object>of("cube-16", "--time", "0s"),
                        "from 1s")
                .forEach((words, message) -> {
                    Outcome outcome = Outcome.of(Stream.concat(
                                    Stream.of("tune", "--for", "wait", "-o", folder.resolve("out.yaml"), site),
                                    words.stream())
                            .toArray());
                    assertThat(outcome.exit()).isEqualTo(2);
                    assertThat(outcome.err()).contains(message);
                });
        assertThat(folder.resolve("out.yaml")).doesNotExist();
    }
}
