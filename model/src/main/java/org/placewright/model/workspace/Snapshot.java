package org.placewright.model.workspace;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.NodeSet;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Run;
import org.placewright.model.job.Wish;
import org.placewright.model.scheduler.EngineState;
import org.placewright.model.scheduler.Ledger;
import org.placewright.model.scheduler.Usage;
import org.placewright.model.scheduler.Window;

/**
 * An immutable picture of a workspace, safe to read on any thread.
 *
 * @param trouble why the workspace could not be brought up to date, if it could not
 */
public record Snapshot(
        Design design,
        long revision,
        long clock,
        List<Job> jobs,
        Usage usage,
        Map<Long, Run> forecast,
        List<Window> windows,
        Optional<String> undoStep,
        Optional<String> redoStep,
        Optional<String> trouble) {
    public Optional<Job> job(long id) {
        return jobs.stream().filter(job -> job.id() == id).findFirst();
    }

    Snapshot withTrouble(String cause) {
        return new Snapshot(
                design, revision, clock, jobs, usage, forecast, windows, undoStep, redoStep, Optional.of(cause));
    }

    /** The settings of the processors that running jobs hold on some nodes. */
    public List<String> cpuSettingsOn(NodeSet nodes) {
        return jobs.stream()
                .filter(job -> job.state() == JobState.RUNNING)
                .flatMap(job -> job
                        .request()
                        .wish(Wish.Cpu.class)
                        .filter(cpu -> cluster().nodes().named(job.nodes()).intersects(nodes))
                        .map(cpu -> cpu + ", for job " + job.id())
                        .stream())
                .toList();
    }

    /** The engine's state as far as it is in view, for working out what an edit would do. */
    public EngineState engineState() {
        return new EngineState(
                clock,
                jobs.stream().filter(job -> !job.state().isFinished()).toList(),
                windows,
                Ledger.EMPTY,
                id -> jobs.stream()
                        .filter(job -> job.state().isFinished() && job.belongsTo(id))
                        .toList());
    }

    public Cluster cluster() {
        return design.cluster();
    }
}
