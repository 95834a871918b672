package org.placewright.model.audit;

import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.job.Job;
import org.placewright.model.replay.LoggedJobs;
import org.placewright.model.replay.RunLog;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Durations;
import org.placewright.model.text.FigureUnit;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Words;

/** What an audit finds of time limits that lie far above the run times. */
final class TimeLimitFindings {
    private static final double WORTHWHILE_SHARE = 0.05;
    private static final int LEAST_RUNS_OF_A_QUEUE = 10;
    private static final int USERS_NAMED = 5;

    private TimeLimitFindings() {}

    static Stream<Audit.Finding> of(Cluster cluster, RunLog log, Tally all, SortedMap<String, Tally> byUser) {
        Map<String, LongStream.Builder> atQueuesTime = new TreeMap<>(NaturalOrder.NAMES);
        for (int at = 0; at < log.size(); at++) {
            Job run = log.get(at);
            if (log.testsItsLimit(at)
                    && usualLimit(cluster, run.queue()).equals(OptionalLong.of(LoggedJobs.limitSeconds(run)))) {
                atQueuesTime
                        .computeIfAbsent(run.queue(), any -> LongStream.builder())
                        .add(LoggedJobs.runSeconds(run));
            }
        }
        return Stream.concat(
                ofUsers(all, byUser).stream(),
                atQueuesTime.entrySet().stream()
                        .flatMap(queue -> ofQueue(
                                queue.getKey(),
                                usualLimit(cluster, queue.getKey()).orElseThrow(),
                                queue.getValue().build().sorted().toArray())
                                .stream()));
    }

    private static Optional<Audit.Finding> ofUsers(Tally all, SortedMap<String, Tally> byUser) {
        if (all.farBelowLimit() == 0 || (double) all.farBelowLimit() < WORTHWHILE_SHARE * (double) all.withLimit()) {
            return Optional.empty();
        }
        String users = byUser.entrySet().stream()
                .filter(user -> user.getValue().farBelowLimit() > 0)
                .sorted(Comparator.comparingDouble(user -> -user.getValue().coreSecondsUnused()))
                .limit(USERS_NAMED)
                .map(user -> user.getKey() + " ("
                        + Words.count(Math.round(user.getValue().coreSecondsUnused() / 3_600), "core hour") + ")")
                .collect(Collectors.joining(", "));
        return Optional.of(
                new Audit.Finding(
                        Audit.Code.LONG_TIME_LIMITS,
                        all.farBelowLimit(),
                        Words.number(all.farBelowLimit()) + " of " + Words.count(all.withLimit(), "run")
                                + " used at most a quarter of the time limit, and left an hour or more of it",
                        "All runs together used "
                                + FigureUnit.SHARE.format(all.shareOfLimitUsed().orElse(0))
                                + " of the core time that they asked for. Most was left by " + users + ".",
                        "Ask these users for closer limits. Backfilling goes by the limit, so their own jobs would start sooner, and estimated starts would be truer."));
    }

    /** The run times are in order. */
    private static Optional<Audit.Finding> ofQueue(String queue, long limit, long[] runs) {
        long most = runs[runs.length * 9 / 10];
        long enough = (most / 900 + 1) * 900;
        return runs.length < LEAST_RUNS_OF_A_QUEUE || 2 * enough > limit
                ? Optional.empty()
                : Optional.of(
                        new Audit.Finding(
                                Audit.Code.QUEUE_TIME_AS_LIMIT,
                                runs.length,
                                Words.count(runs.length, "run") + " in queue " + queue + " had the "
                                        + Durations.format(limit) + " that a job gets if it states no time",
                                "Half of them took at most " + Durations.rough((double) runs[runs.length / 2])
                                        + ", and nine in ten at most " + Durations.rough((double) most) + ".",
                                "Give the queue a default time of about " + Durations.format(enough)
                                        + ". Tell its users first, since a longer job that states no time would then be ended early."));
    }

    private static OptionalLong usualLimit(Cluster cluster, String queue) {
        return cluster.queue(queue)
                .map(own -> own.get(Settings.DEFAULT_TIME).isPresent()
                        ? own.get(Settings.DEFAULT_TIME)
                        : own.get(Settings.MAX_TIME))
                .orElse(OptionalLong.empty());
    }
}
