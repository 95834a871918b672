package org.placewright.model.scheduler;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.placewright.model.Fixtures;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Outage;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.HealthEdits;
import org.placewright.model.format.script.JobScripts;
import org.placewright.model.job.Request;
import org.placewright.model.job.Submission;
import org.placewright.model.text.Refusal;

/** Small clusters, requests of every kind, and failures, from a seed. */
final class RandomJobs {
    private final Random random;
    private final int nodes;

    RandomJobs(long seed) {
        random = new Random(seed);
        nodes = 3 * (2 + random.nextInt(4));
    }

    int below(int limit) {
        return random.nextInt(limit);
    }

    @SafeVarargs
    final <T> T oneOf(T... values) {
        return values[random.nextInt(values.length)];
    }

    /** Three leaves under two spines. */
    Cluster cluster(String settings) {
        int third = nodes / 3;
        StringBuilder text = new StringBuilder(
                settings + "\nplacement: " + oneOf("compact", "first-fit", "sets", "isolated") + "\nnodes:\n");
        for (int node = 1; node <= nodes; node++) {
            text.append("  - {names: n%d, cores: %d, memory: %dGB%s}\n"
                    .formatted(
                            node,
                            oneOf(4, 4, 8),
                            oneOf(8, 16),
                            oneOf("", "", ", gpus: [{type: k20, count: 2}]", ", gpus: [{type: v100, count: 1}]")));
        }
        return Fixtures.yaml(text + """
                switches: [{name: l1, nodes: 'n[1-%d]'}, {name: l2, nodes: 'n[%d-%d]'}, {name: l3, nodes: 'n[%d-%d]'}, {name: s1}, {name: s2}]
                links: [{from: 'l[1-3]', to: s1}, {from: 'l[1-2]', to: s2}]
                tags: {red: 'n[1-%3$d]', blue: 'n[%2$d-%5$d]', ssd: 'n[1,3,5]'}
                queues:
                  all: {rule: '*', default: true}
                  small: {rule: red, maxNodes: 3, maxTime: 2m}
                """.formatted(third, third + 1, 2 * third, 2 * third + 1, nodes));
    }

    /** A request that waits for nothing but room. */
    Request request(Cluster cluster) {
        while (true) {
            try {
                Submission submission = random.nextInt(3) == 0
                        ? new JobScripts(cluster, "").read(Optional.empty(), Submission.Syntax.PBS, qsub())
                        : new JobScripts(cluster, "").read(Optional.empty(), Submission.Syntax.SLURM, sbatch());
                return submission
                        .request()
                        .named("job", oneOf("ann", "bo", "cy"))
                        .timed(1 + below(150), 1 + below(150));
            } catch (Refusal contradictory) {
                // Options drawn apart may exclude each other.
            }
        }
    }

    private String sbatch() {
        return String.join(
                " ",
                oneOf("-N1", "-N2", "-N3", "-N5", "-N2-4", "-n3", "-n10", "-n24", "-N2 -n6", "-n8 --ntasks-per-node=3"),
                oneOf("", "", "-c2"),
                oneOf("", "", "--mem=6G", "--mem-per-cpu=3G"),
                oneOf("", "", "", "", "--gres=gpu:1", "--gres=gpu:k20:2", "--gpus=3"),
                oneOf("", "", "", "-C red", "-C 'blue|ssd'", "-C '[red|blue]'", "-C 'ssd*1'"),
                oneOf("", "", "--exclusive"),
                oneOf("", "", "", "-p small", "-p small,all"),
                oneOf("", "", "", "", "-w n2", "-x n[1-2]"),
                oneOf("", "--no-requeue"));
    }

    private String qsub() {
        return oneOf(
                "-l nodes=2:ppn=2:red+1:ssd",
                "-l nodes=3:ppn=4",
                "-l select=2:ncpus=3:mem=5gb+1:ncpus=1:ngpus=1",
                "-l select=3:ncpus=2 -l place=scatter:excl",
                "-l select=2:ncpus=2 -l place=pack",
                "-l select=5:ncpus=2");
    }

    Edit healthChange() {
        HealthEdits.Change change = oneOf(HealthEdits.Change.values());
        List<String> node = List.of("n" + (1 + below(nodes)));
        return oneOf(
                HealthEdits.ofNodes(change, node, "test"),
                HealthEdits.ofAdapters(change, node, "test"),
                HealthEdits.ofParts(change, List.of(new Outage.OfSwitch(oneOf("l1", "l3", "s1", "s2"))), "test"),
                HealthEdits.ofParts(change, List.of(Outage.OfLink.between(oneOf("l1", "l2", "l3"), "s1")), "test"));
    }
}
