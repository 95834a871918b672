package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Processes;
import org.placewright.app.support.Slurmctld;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.explain.Explainer;
import org.placewright.model.explain.Explanation;
import org.placewright.model.format.script.JobScripts;
import org.placewright.model.job.Submission;
import org.placewright.model.text.Refusal;
import org.placewright.model.workspace.Location;

/** Each request goes to a real controller with idle nodes, which must run it exactly when we say that it can ever run. */
class SlurmVerdictTest {
    private static final int REQUESTS = Integer.getInteger("placewright.requests", 400);
    private static final long SEED = Long.getLong("placewright.seed", 1);
    private static final String CLUSTER = """
            nodes:
              - {names: 'a[1-6]', cores: 4, memory: 8GB}
              - {names: 'b[1-4]', cores: 16, memory: 32GB}
              - {names: 'g[1-3]', cores: 8, memory: 16GB, gpus: [{type: k20, count: 2}]}
              - {names: 'h[1-2]', cores: 12, memory: 64GB, gpus: [{type: v100, count: 4}]}
              - {names: 'i[1-3]', cores: 4, memory: 8GB}
            switches:
              - {name: s1, nodes: 'a[1-4],g1'}
              - {name: s2, nodes: 'a[5-6],b[1-4]'}
              - {name: s3, nodes: 'g[2-3],h[1-2]'}
              - {name: top}
              - {name: island, nodes: 'i[1-3]'}
            links: [{from: 's[1-3]', to: top}]
            tags: {old: 'a[1-6],g[1-3],i[1-3]', new: 'b[1-4],h[1-2]', ssd: 'a[1-2],b[1-2],h1', rack1: 'a[1-4],g1', rack2: 'a[5-6],b[1-4]'}
            queues:
              all: {rule: '*', default: true}
              short: {nodes: 'a[1-6],b[1-2]', maxTime: 1h, maxNodes: 4}
              gpu: {nodes: 'g[1-3],h[1-2]', maxTime: 1d}
              wide: {nodes: 'a[1-6],b[1-4]', minNodes: 3}
            """;

    private final Random random = new Random(SEED);

    @Test
    void neverMeansThatSlurmDoesNotRunIt(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("cluster.yaml"), "placewright: 1\n" + CLUSTER);
        Outcome.done("export", file, "--to", "slurm", "-o", folder);
        Files.writeString(
                folder.resolve("nodes.conf"),
                "SelectTypeParameters=CR_CPU_Memory\nDefMemPerCPU=1\n",
                StandardOpenOption.APPEND);
        Cluster cluster = Location.of(file.toString()).load();
        List<String> differences = new ArrayList<>();
        int ran = 0;
        Slurmctld slurm = new Slurmctld(folder);
        try {
            for (int i = 0; i < REQUESTS; i++) {
                List<String> options = request();
                String ours = whyNever(cluster, options);
                String theirs = whyNotRun(slurm, options);
                if (ours.isEmpty() && theirs.contains("busy")) {
                    // After some requests Slurm 22.05 keeps cores of idle nodes for a job that has ended.
                    slurm.close();
                    slurm = new Slurmctld(folder);
                    theirs = whyNotRun(slurm, options);
                }
                ran += theirs.isEmpty() ? 1 : 0;
                if (theirs.isEmpty() != ours.isEmpty()) {
                    differences.add(String.join(" ", options) + " => Slurm: " + theirs + "; we: " + ours);
                }
            }
        } finally {
            slurm.close();
        }
        assertThat(differences).isEmpty();
        assertThat(ran).as("requests that ran").isBetween(REQUESTS / 4, REQUESTS * 3 / 4);
    }

    private static String whyNotRun(Slurmctld slurm, List<String> options) {
        String answer = slurm.run(
                "salloc",
                Stream.concat(Stream.of("--immediate", "--no-shell"), options.stream())
                        .toArray(String[]::new));
        Matcher granted = Pattern.compile("Granted job allocation (\\d+)").matcher(answer);
        if (!granted.find()) {
            return answer.strip().replace('\n', ' ');
        }
        slurm.run("scancel", granted.group(1));
        Processes.await(slurm::log, () -> slurm.sinfo("%t").stream().allMatch("idle"::equals));
        return "";
    }

    private static String whyNever(Cluster cluster, List<String> options) {
        try {
            Explanation explanation = Explainer.ofIdle(cluster)
                    .explain(new JobScripts(cluster, "ann")
                            .read(
                                    Optional.empty(),
                                    Submission.Syntax.SLURM,
                                    options.stream()
                                            .map(option -> "'" + option + "'")
                                            .collect(Collectors.joining(" "))));
            return explanation.verdict() == Explanation.Verdict.NEVER
                    ? explanation.reasons().get(0).message()
                    : "";
        } catch (Refusal malformed) {
            return malformed.getMessage();
        }
    }

    private List<String> request() {
        List<String> options = new ArrayList<>();
        sometimes(60, options, "--nodes=", "1", "2", "2", "3", "4", "5", "7", "11", "16", "2-4", "5-20");
        sometimes(35, options, "--ntasks=", "1", "2", "6", "8", "16", "24", "50", "90", "140");
        sometimes(20, options, "--ntasks-per-node=", "1", "2", "4", "8", "12");
        sometimes(25, options, "--cpus-per-task=", "2", "3", "4", "8", "17");
        sometimes(
                30, options, "--mem", "=4G", "=8G", "=20G", "=70G", "=0", "-per-cpu=1G", "-per-cpu=2G", "-per-cpu=5G");
        sometimes(
                25,
                options,
                "--",
                "gres=gpu:1",
                "gres=gpu:3",
                "gres=gpu:k20:2",
                "gres=gpu:v100:1",
                "gres=gpu:a100:1",
                "gpus=5",
                "gpus=k20:7",
                "gpus-per-node=2",
                "gpus-per-node=5");
        sometimes(35, options, "--partition=", "all", "short", "gpu", "wide", "short,gpu", "gpu,all", "nowhere");
        sometimes(
                unless(options, "--partition=.*,.*", 30), options, "--time=", "10", "1:00:00", "61", "1-0", "2-00:00");
        sometimes(
                40,
                options,
                "--constraint=",
                "old",
                "new",
                "ssd",
                "SSD",
                "old&ssd",
                "old&new",
                "old,ssd",
                "rack1|rack2",
                "new|old&ssd",
                "(old&ssd)|new",
                "[rack1|rack2]",
                "[old|new]",
                "ssd&[rack1|rack2]");
        sometimes(
                unless(options, "--(ntasks|constraint)=.*", 20),
                options,
                "--constraint=",
                "ssd*2",
                "[rack1*2&rack2*4]",
                "[old*1&new*7]");
        sometimes(15, options, "--exclusive", "");
        sometimes(
                unless(options, ".*\\[.*\\|.*|--ntasks=1", 10),
                options,
                "--nodelist=",
                "a1",
                "b[1-2]",
                "g1,h1",
                "a1,i1",
                "z9");
        sometimes(12, options, "--exclude=", "a[1-6]", "b1", "h[1-2],g1", "b[1-4],h[1-2]");
        return options;
    }

    /** Leaves out the combinations that docs/jobs.md lists as different from Slurm. */
    private static int unless(List<String> options, String present, int percent) {
        return options.stream().anyMatch(option -> option.matches(present)) ? 0 : percent;
    }

    private void sometimes(int percent, List<String> options, String option, String... values) {
        if (random.nextInt(100) < percent) {
            options.add(option + values[random.nextInt(values.length)]);
        }
    }
}
