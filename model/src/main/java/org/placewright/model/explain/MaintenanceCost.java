package org.placewright.model.explain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.ListedArray;
import org.placewright.model.job.Run;
import org.placewright.model.scheduler.Engine;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Words;

/**
 * What a maintenance window costs, found by running the engine forward with it and without it. Every job runs to its limit and no
 * other arrives, and the work is bounded as for {@link Forecast}.
 *
 * @param windowNodeHours the nodes times the window
 * @param drainingNodeHours for how much longer nodes stand idle before it, because no job fits in front of it
 * @param delays by how many seconds each job starts later, the longest first
 * @param overrunning the running jobs whose limits reach into it
 * @param unknown how many waiting jobs are too far back to tell
 */
public record MaintenanceCost(
        double windowNodeHours,
        double drainingNodeHours,
        List<Map.Entry<Job, Long>> delays,
        List<Job> overrunning,
        long unknown) {
    private static final int JOBS_NAMED = 8;

    public static MaintenanceCost of(SchedulingContext context, EngineState state, Reservation window) {
        Map<Long, Run> without = starts(context, state);
        Map<Long, Run> with = starts(
                context,
                state.withReservations(Stream.concat(state.reservations().stream(), Stream.of(window))
                        .toList()));
        Set<String> nodes = Set.copyOf(window.nodes());
        List<Map.Entry<Job, Long>> delays = new ArrayList<>();
        long unknown = 0;
        for (Job job : state.jobs().stream()
                .filter(one -> one.state() == JobState.QUEUED)
                .toList()) {
            // A listed array starts with its first task, which has another id.
            long id = job.id() - ListedArray.idsFor(job) + 1;
            Run before = without.get(id);
            Run after = with.get(id);
            if (before == null || after == null) {
                unknown++;
            } else if (after.started() > before.started()) {
                delays.add(Map.entry(job, after.started() - before.started()));
            }
        }
        delays.sort(Map.Entry.<Job, Long>comparingByValue().reversed());
        List<Run> running = state.jobs().stream()
                .filter(job -> job.state().holdsNodes())
                .flatMap(job -> job.run().stream())
                .toList();
        return new MaintenanceCost(
                nodes.size() * (window.end() - window.start()) / 3600.0,
                Math.max(
                                0,
                                busySeconds(running, without, state.now(), window.start())
                                        - busySeconds(running, with, state.now(), window.start()))
                        / 3600.0,
                delays,
                state.jobs().stream()
                        .filter(job -> job.state().holdsNodes()
                                && job.run().orElseThrow().deadline() > window.start()
                                && job.nodes().stream().anyMatch(nodes::contains))
                        .toList(),
                unknown);
    }

    private static Map<Long, Run> starts(SchedulingContext context, EngineState state) {
        Map<Long, Run> starts = new HashMap<>();
        Engine engine = new Engine(context, Forecast.toTheLimits(state.withoutPromises()), job -> {
            if (job.state() == JobState.RUNNING) {
                starts.putIfAbsent(job.id(), job.run().orElseThrow());
            }
        });
        engine.splitListedArrays();
        engine.schedule();
        long waiting = state.jobs().stream()
                .filter(job -> job.state() == JobState.QUEUED)
                .mapToLong(ListedArray::idsFor)
                .sum();
        for (long most = engine.effort() + Forecast.MOST_EFFORT;
                starts.size() < waiting && engine.effort() < most && engine.nextEvent() < Run.FOREVER;
                most -= Forecast.EFFORT_OF_AN_EVENT) {
            engine.advanceTo(engine.nextEvent());
        }
        return starts;
    }

    /** For how long nodes have at least one job, summed over the nodes. */
    private static long busySeconds(List<Run> running, Map<Long, Run> starts, long from, long until) {
        Map<String, Long> busyUntil = new HashMap<>();
        long seconds = 0;
        for (Run run : Stream.concat(running.stream(), starts.values().stream())
                .sorted(Comparator.comparingLong(Run::started))
                .toList()) {
            long end = Math.min(until, run.deadline());
            for (String node : run.nodes()) {
                seconds += Math.max(0, end - Math.max(run.started(), busyUntil.getOrDefault(node, from)));
                busyUntil.merge(node, Math.max(from, end), Math::max);
            }
        }
        return seconds;
    }

    public List<String> sentences() {
        return Stream.of(
                        "It costs " + Words.decimal(windowNodeHours + drainingNodeHours, 1) + " idle node-hours: "
                                + Words.decimal(windowNodeHours, 1) + " in the window, and "
                                + Words.decimal(drainingNodeHours, 1)
                                + " while the nodes empty before it, if every job runs to its limit and no other arrives",
                        delays.isEmpty()
                                ? "No waiting job is known to start later"
                                : Words.count(delays.size(), "waiting job", "starts", "start") + " later: "
                                        + Words.some(
                                                delays.stream()
                                                        .map(delay ->
                                                                delay.getKey().label() + " by "
                                                                        + Durations.rough((double) delay.getValue()))
                                                        .toList(),
                                                JOBS_NAMED),
                        unknown == 0
                                ? ""
                                : Words.count(unknown, "waiting job", "has", "have") + " no estimated start to compare",
                        overrunning.isEmpty()
                                ? ""
                                : "These jobs may still run when it begins, and are not ended: "
                                        + Words.some(
                                                overrunning.stream()
                                                        .map(Job::label)
                                                        .toList(),
                                                JOBS_NAMED))
                .filter(sentence -> !sentence.isEmpty())
                .toList();
    }
}
