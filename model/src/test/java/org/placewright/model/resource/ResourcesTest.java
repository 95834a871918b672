package org.placewright.model.resource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.placewright.model.resource.ResourceKind.GPUS;
import static org.placewright.model.resource.ResourceKind.MEMORY;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.placewright.model.Fixtures;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Packing;
import org.placewright.model.job.Request;
import org.placewright.model.job.Share;
import org.placewright.model.scheduler.Engine;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.state.EngineState;

class ResourcesTest {
    /** No code declares it, as with a kind that a site defines. */
    private static final ResourceKind BOARDS =
            new ResourceKind("boards", "board", ResourceKind.Form.DEVICES, ResourceKind.Unstated.NONE, 8, "red");

    private final Map<Long, Job> jobs = new TreeMap<>();

    @Test
    void theOrderOfAddingDoesNotMatter() {
        Resources sum = BOARDS.of(2, "red")
                .plus(MEMORY.of(2048))
                .plus(Resources.ofCores(4))
                .plus(BOARDS.of(1));
        assertThat(sum)
                .isEqualTo(Resources.ofCores(4)
                        .plus(BOARDS.of(3, "red"))
                        .plus(MEMORY.of(2048))
                        .plus(GPUS.of(0)));
        assertThat(sum).hasToString("4 cores, 2 GB, 3 red boards");
    }

    @Test
    void aRequestThatOverflowsStaysHuge() {
        Resources huge = Resources.ofCores(60_000)
                .plus(MEMORY.of(1L << 42))
                .times(Integer.MAX_VALUE)
                .times(9);
        assertThat(huge.plus(huge).cores()).isEqualTo(Integer.MAX_VALUE);
        assertThat(huge.plus(huge).amount(MEMORY)).isGreaterThan(1L << 60);
    }

    @Test
    void theEngineHandsOutAKindThatIsOnlyData() {
        Cluster plain = Fixtures.yaml("{nodes: [{names: 'n[1-3]', cores: 8, memory: 8GB, gpus: 1}]}");
        Cluster cluster = plain.withNodes(plain.nodes()
                .changed(
                        plain.nodes().named(List.of("n2", "n3")),
                        spec -> spec.withHardware(spec.hardware().with(BOARDS, BOARDS.parse("red:1,blue:2")))));
        assertThat(cluster.nodes().totals(cluster.nodes().all())).hasToString("24 cores, 24 GB, 3 GPUs, 6 boards");
        Engine engine = new Engine(SchedulingContext.of(cluster), EngineState.IDLE, job -> jobs.put(job.id(), job));

        submit(engine, Chunk.of(2, Chunk.Unit.NODE, Resources.ONE_CORE.plus(BOARDS.of(2, "blue"))));
        submit(engine, Chunk.nodes(1).packed(new Packing(BOARDS.of(1), Packing.ANY, 1, Packing.ANY, BOARDS.of(2))));
        submit(engine, Chunk.of(1, Chunk.Unit.NODE, Resources.ONE_CORE.plus(BOARDS.of(1))));
        submit(engine, Chunk.of(1, Chunk.Unit.NODE, Resources.ONE_CORE.plus(BOARDS.of(2, "red"))));

        assertThat(jobs.values())
                .extracting(Job::state)
                .containsExactly(JobState.RUNNING, JobState.RUNNING, JobState.QUEUED, JobState.BLOCKED);
        Resources held = Resources.ONE_CORE.plus(BOARDS.of(1, "red"));
        assertThat(jobs.get(2L).run().orElseThrow().shares())
                .containsExactly(new Share("n2", held), new Share("n3", held));
        engine.advanceTo(100);
        assertThat(jobs.get(3L).state()).isEqualTo(JobState.RUNNING);
    }

    private void submit(Engine engine, Chunk chunk) {
        Job job = Job.queued(jobs.size() + 1, Request.of(chunk).timed(100, 100), engine.now());
        jobs.put(job.id(), job);
        engine.submit(job);
        engine.schedule();
    }
}
