package org.placewright.model.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Run;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.scheduler.Engine;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.text.Durations;
import org.placewright.model.text.TimeBase;
import org.placewright.model.text.Words;

/** What a change of the cluster's health, or any other edit, does to the jobs and the queues. */
public final class Impact {
    private Impact() {}

    /** The jobs whose state an edited cluster would change at once. */
    public static List<String> onJobs(SchedulingContext after, EngineState state) {
        Map<Long, JobState> before = state.jobs().stream().collect(Collectors.toMap(Job::id, Job::state));
        Map<Long, String> lines = new TreeMap<>();
        Engine unused = new Engine(after, state.withoutPromises(), job -> {
            if (job.state() != before.get(job.id())) {
                boolean requeued =
                        before.get(job.id()) == JobState.RUNNING && job.state().isWaiting();
                lines.put(
                        job.id(),
                        "job " + job.id()
                                + (requeued
                                        ? " is " + job.lastRequeue()
                                        : " becomes " + Words.of(job.state())
                                                + (job.reason().isEmpty() ? "" : ": " + job.reason())));
            } else if (job.state() == JobState.QUEUED) {
                lines.put(job.id(), "job " + job.id() + " is held up: " + job.reason());
            }
        });
        return List.copyOf(lines.values());
    }

    /** For nodes that are taken out of use: the queues that lose them, the jobs that go on running there, and when those end. */
    public static List<String> ofTakingOut(SchedulingContext before, SchedulingContext after, EngineState state) {
        NodeTable nodes = before.cluster().nodes();
        NodeSet stopped = nodes.all()
                .filter(node -> nodes.get(node).health().takesJobs()
                        && !after.cluster().nodes().get(node).health().takesJobs());
        NodeSet cutOff = nodes.all()
                .filter(node -> after.cutOff().get(node) && !before.cutOff().get(node))
                .minus(stopped);
        List<String> lines = new ArrayList<>();
        for (Queue queue : before.cluster().effectiveQueues()) {
            NodeSet members = before.cluster().members(queue);
            if (members.intersects(stopped)) {
                lines.add(queue.label() + " loses " + Words.count(members.shared(stopped), "node") + ", and has "
                        + Words.number(members.filter(node -> after.cluster()
                                        .nodes()
                                        .get(node)
                                        .health()
                                        .takesJobs())
                                .size())
                        + " left");
            }
            if (members.intersects(cutOff)) {
                lines.add(queue.label() + " has " + Words.count(members.shared(cutOff), "more node")
                        + " that only one-node jobs can use");
            }
        }
        List<Job> staying = state.jobs().stream()
                .filter(job -> job.state() == JobState.RUNNING
                        && after.loss(job.nodes()).isEmpty()
                        && (nodes.named(job.nodes()).intersects(stopped)
                                || (before.couldStartOn(job.nodes()) && !after.couldStartOn(job.nodes()))))
                .toList();
        staying.forEach(job -> lines.add(
                "job " + job.id() + " runs on " + until(job.run().orElseThrow().deadline(), state.timeBase())));
        lines.addAll(onJobs(after, state));
        lines.addAll(RackImpact.of(before.cluster(), after.cluster(), before.fabric(), state));
        if (!lines.isEmpty()) {
            long empty = staying.stream()
                    .mapToLong(job -> job.run().orElseThrow().deadline())
                    .max()
                    .orElse(state.now());
            lines.add(
                    0,
                    staying.isEmpty()
                            ? "empty at once"
                            : empty >= Run.FOREVER
                                    ? "not empty until a job without a time limit ends"
                                    : "empty by " + state.timeBase().format(empty) + ", in "
                                            + Durations.format(empty - state.now()));
        }
        return lines;
    }

    private static String until(long deadline, TimeBase timeBase) {
        return deadline >= Run.FOREVER
                ? "without a time limit"
                : "until " + timeBase.format(deadline) + " at the latest";
    }
}
