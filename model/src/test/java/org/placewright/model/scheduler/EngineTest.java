package org.placewright.model.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.model.Fixtures;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.HostList;
import org.placewright.model.workspace.Sample;

class EngineTest {
    private final Map<Long, Job> jobs = new TreeMap<>();
    private Engine engine;

    private void start(Cluster cluster) {
        engine = new Engine(SchedulingContext.of(cluster), EngineState.IDLE, job -> jobs.put(job.id(), job));
    }

    private long submit(Request request) {
        Job job = Job.queued(jobs.size() + 1, request, engine.now());
        jobs.put(job.id(), job);
        engine.submit(job);
        engine.schedule();
        engine.explainWaiting();
        return job.id();
    }

    private static Request nodes(int count, long seconds) {
        return Request.of(Chunk.nodes(count)).onWholeNodes().timed(seconds, seconds);
    }

    private long startOf(long id) {
        return jobs.get(id).run().orElseThrow().started();
    }

    @ParameterizedTest
    @CsvSource({"fcfs,100,200,200", "easy,100,0,200", "conservative,100,0,200", "greedy,550,0,50"})
    void thePolicyDecidesWhoMayOvertake(String policy, long wideStart, long shortStart, long longStart) {
        start(Fixtures.yaml("{policy: " + policy + ", nodes: 'n[1-4]'}"));
        submit(nodes(3, 100));
        List<Long> ids = List.of(submit(nodes(4, 100)), submit(nodes(1, 50)), submit(nodes(1, 500)));
        engine.advanceTo(10_000);
        assertThat(ids.stream().map(this::startOf)).containsExactly(wideStart, shortStart, longStart);
    }

    @Test
    void aReservationKeepsTheTaggedNodesAndLetsLongJobsHaveOthers() {
        start(Fixtures.yaml("{nodes: 'n[1-3]', tags: {fast: 'n[1-2]'}}"));
        submit(nodes(1, 100).requiring(Selection.parse("n1")));
        long first = submit(nodes(2, 100).requiring(Selection.parse("fast")));
        long elsewhere = submit(nodes(1, 1000));
        long refused = submit(nodes(1, 1000));
        assertThat(jobs.get(elsewhere).nodes()).containsExactly("n3");
        assertThat(jobs.get(refused).reason()).contains("would delay");
        engine.advanceTo(100);
        assertThat(startOf(first)).isEqualTo(100);
    }

    @Test
    void sixtyFourRanksGetEightWholeNodesOfOneSubnet() {
        start(Sample.WHOLE_NODE_MPI.load());
        assertThat(HostList.fold(
                        jobs.get(submit(Request.of(Chunk.cores(64)).requiring(Selection.parse("Subnet=192.168.45"))))
                                .nodes()))
                .isEqualTo("node[01-08]");
    }

    @Test
    void aJobThatCanNeverRunIsBlockedWithTheReason() {
        start(Sample.GPU_QUEUES.load());
        Request gpu = Request.of(Chunk.of(1, Chunk.Unit.NODE, Resources.ONE_CORE.plus(ResourceKind.GPUS.of(1))));
        assertThat(jobs.get(submit(gpu)).reason())
                .isEqualTo("queue 'workq' hands out no GPUs; these queues do: biggpu, gpu, midgpu");
        assertThat(jobs.get(submit(nodes(3, 60).inQueue("midgpu"))).reason()).contains("only 2 such nodes");
        assertThat(jobs.get(submit(nodes(1, 200_000).inQueue("biggpu"))).reason())
                .contains("at most 2d");
        assertThat(jobs.values()).allMatch(job -> job.state() == JobState.BLOCKED);
        assertThat(jobs.get(submit(gpu.inQueue("gpu"))).state()).isEqualTo(JobState.RUNNING);
    }

    @Test
    void aJobNeverSpansUnconnectedSwitches() {
        start(Fixtures.imported("SwitchName=east Nodes=e[1-3]\nSwitchName=west Nodes=w[1-3]")
                .cluster());
        assertThat(jobs.get(submit(nodes(4, 60))).reason()).contains("not connected");
        assertThat(jobs.get(submit(nodes(3, 60))).nodes()).containsExactly("w1", "w2", "w3");
    }

    @Test
    void aJobThatWaitsForRepairHoldsNobodyBackAndAnOverrunTimesOut() {
        start(Fixtures.yaml("{policy: fcfs, nodes: [n1, {names: n2, state: drained}]}"));
        long parked = submit(nodes(2, 60));
        long overrun = submit(nodes(1, 60).timed(60, 61));
        engine.advanceTo(60);
        assertThat(jobs.get(parked).reason()).contains("drained");
        assertThat(jobs.get(overrun).state()).isEqualTo(JobState.TIMEOUT);
    }
}
