package org.placewright.model.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.model.Fixtures;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.script.JobScripts;
import org.placewright.model.job.Job;
import org.placewright.model.job.Submission;
import org.placewright.model.scheduler.state.EngineState;

/** Like jobs in a row take a short cut to their nodes, and jobs that differ in a way that does not matter take none. */
class LikeJobsTest {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void bothGetTheSameNodes(boolean hasTree) {
        Cluster cluster = Fixtures.imported(
                        """
                SelectType=select/cons_tres
                GresTypes=gpu
                TopologyPlugin=%s
                NodeName=n[01-05,09-20] CPUs=16 RealMemory=64000 Gres=gpu:4 TmpDisk=100
                NodeName=n[06-08,21-24] CPUs=24 RealMemory=32000 Gres=gpu:8 TmpDisk=100 Weight=%d
                PartitionName=all Nodes=ALL Default=YES
                """.formatted(hasTree ? "topology/tree" : "topology/default", hasTree ? 2 : 1), """
                SwitchName=a Nodes=n[01-09]
                SwitchName=b Nodes=n[10-13]
                SwitchName=c Nodes=n[14-24]
                SwitchName=top Switches=a,b,c
                """)
                .cluster();
        List<String> shapes = List.of(
                "-c3 --mem=9G",
                "-c2 --gres=gpu:1 --mem=1G",
                "--gpus-per-task=1 -n1 --mem=1G",
                "-c7 --gres=gpu:2 --mem=20G",
                "--exclusive");
        for (int seed = 0; seed < 20; seed++) {
            assertThat(nodes(cluster, shapes, seed, 1))
                    .hasSizeGreaterThan(20)
                    .isEqualTo(nodes(cluster, shapes, seed, 2));
        }
    }

    private static List<List<String>> nodes(Cluster cluster, List<String> shapes, int seed, int disks) {
        Random random = new Random(seed);
        Engine engine = new Engine(SchedulingContext.of(cluster), EngineState.IDLE, job -> {});
        JobScripts scripts = new JobScripts(cluster, "ann");
        for (int id = 1, row = 0; row < 12; row++) {
            String shape = Fixtures.pick(random, shapes);
            for (int left = 2 + random.nextInt(9); left > 0; left--, id++) {
                String options = shape + " -t 60 --tmp=" + (1 + id % disks);
                engine.submit(Job.queued(
                        id,
                        scripts.read(Optional.empty(), Submission.Syntax.SLURM, options)
                                .request(),
                        0));
            }
        }
        engine.schedule();
        return engine.jobs().stream()
                .map(Job::nodes)
                .filter(nodes -> !nodes.isEmpty())
                .toList();
    }
}
