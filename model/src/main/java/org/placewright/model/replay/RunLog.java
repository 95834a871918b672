package org.placewright.model.replay;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.placewright.model.job.Job;

/** Every run that a log records, as one of the {@link LoggedJobs}, with the nodes that it really had. */
public final class RunLog {
    private final List<Job> runs = new PackedJobs();
    private final List<List<String>> nodes = new ArrayList<>();
    private final Map<String, String> names = new HashMap<>();
    private final BitSet withOwnLimit = new BitSet();
    private final BitSet unfinished = new BitSet();
    private final SkippedLines skips;
    private final boolean isOfPbs;

    public RunLog(SkippedLines skips, boolean isOfPbs) {
        this.skips = skips;
        this.isOfPbs = isOfPbs;
    }

    /** Of a workload that names no nodes. */
    public static RunLog of(Trace trace) {
        RunLog log = new RunLog(trace.skips(), false);
        trace.jobs()
                .forEach(job -> log.add(job, List.of(), LoggedJobs.limitSeconds(job) != LoggedJobs.runSeconds(job)));
        return log;
    }

    public void add(Job run, List<String> nodeNames, boolean testsItsLimit) {
        withOwnLimit.set(runs.size(), testsItsLimit);
        runs.add(run);
        nodes.add(List.copyOf(nodeNames.stream()
                .map(name -> names.computeIfAbsent(name, first -> first))
                .toList()));
    }

    /** A run whose end the log does not have. It is not audited, but its nodes were not free. */
    public void addUnfinished(Job run, List<String> nodeNames) {
        unfinished.set(runs.size());
        add(run, nodeNames, false);
    }

    public boolean hasEnded(int index) {
        return !unfinished.get(index);
    }

    public boolean hasEndedRuns() {
        return unfinished.cardinality() < runs.size();
    }

    public int size() {
        return runs.size();
    }

    public Job get(int index) {
        return runs.get(index);
    }

    /** Empty if the log does not say. */
    public List<String> nodesOf(int index) {
        return nodes.get(index);
    }

    /** Whether its time limit is known, and its length says something of that: it was not preempted, and lost no node. */
    public boolean testsItsLimit(int index) {
        return withOwnLimit.get(index);
    }

    /** Whether it is the accounting log of PBS or Torque. */
    public boolean isOfPbs() {
        return isOfPbs;
    }

    public SkippedLines skips() {
        return skips;
    }
}
