package org.placewright.model.scheduler.pbs;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.settings.PbsKeys;
import org.placewright.model.settings.Policy;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.PbsValues;
import org.placewright.model.text.Words;

/** The order in which the scheduler takes queues and jobs, and what a job that cannot start does to those behind it. */
public final class QueueOrder {
    private static final int EXPRESS_PRIORITY = 150;

    /** Which jobs behind one that cannot start are not tried. */
    public enum Stop {
        NONE,
        QUEUE,
        ALL
    }

    /**
     * Where a queue stands.
     *
     * @param tier the jobs of a higher one go first
     * @param turn its place when the queues of a tier take turns
     * @param depth how many jobs that cannot start get a start planned for them
     * @param hasOwnDepth whether it counts those apart from the server's
     */
    public record Standing(int tier, int turn, int depth, boolean hasOwnDepth, Stop stop) {}

    private final PbsSite site;
    private final SchedConfig config;
    private final List<SchedConfig.SortKey> keys;
    private final Map<String, Standing> standings = new HashMap<>();

    QueueOrder(PbsSite site) {
        this.site = site;
        config = site.config();
        keys = config.jobSortKeys();
        List<String> listed = Words.list(site.server().text(PbsKeys.QUEUE_ORDER));
        List<PbsQueue> queues = site.queues().stream()
                .sorted(Comparator.<PbsQueue>comparingInt(queue -> sortsQueues() ? -queue.priority() : 0)
                        .thenComparing(
                                queue -> listed.indexOf(queue.definition().name()), Integer::compareUnsigned))
                .toList();
        int tier = queues.size();
        boolean backfills = backfills();
        for (int at = 0; at < queues.size(); at++) {
            tier -= at > 0 && !isTogether(queues.get(at - 1), queues.get(at)) ? 1 : 0;
            OptionalInt own = ownDepth(queues.get(at));
            standings.put(
                    queues.get(at).definition().name(),
                    new Standing(
                            Math.min(tier, Settings.MAX_PRIORITY),
                            at,
                            isStrict() && backfills
                                    ? own.orElse(site.server()
                                            .number("backfill_depth")
                                            .orElse(1))
                                    : 0,
                            own.isPresent(),
                            config.isTrue("strict_fifo")
                                    ? Stop.QUEUE
                                    : !isStrict()
                                            ? Stop.NONE
                                            : !backfills ? Stop.ALL : own.orElse(1) == 0 ? Stop.QUEUE : Stop.NONE));
        }
    }

    private boolean sortsQueues() {
        return site.flavour() == Flavour.PBS || config.isTrue("sort_queues");
    }

    /** Whether the jobs of two queues that follow each other stand in one line. */
    private boolean isTogether(PbsQueue one, PbsQueue next) {
        if (takesTurns()) {
            return site.flavour() == Flavour.TORQUE || one.priority() == next.priority();
        }
        return isExpress(one) ? isExpress(next) : !config.isTrue("by_queue");
    }

    /** Whether it holds at all. Another policy takes its place, and Torque is taken to have another scheduler unless this one's file was read. */
    public boolean isInForce() {
        Set<Optional<Policy>> policies = site.queues().stream()
                .map(queue ->
                        queue.definition().inheriting(site.cluster().settings()).get(Settings.POLICY))
                .collect(Collectors.toSet());
        return site.flavour() == Flavour.PBS
                ? policies.equals(Set.of(Optional.of(Policy.GREEDY)))
                : config.isWhole()
                        && policies.stream().flatMap(Optional::stream).allMatch(Policy.GREEDY::equals);
    }

    /** Whether there is no more to it than each queue's tier, the jobs' arrival, and starting whatever fits. */
    public boolean isPlain() {
        return site.flavour() == Flavour.PBS
                && keys.isEmpty()
                && !takesTurns()
                && !isStrict()
                && !config.isTrue("strict_fifo");
    }

    public boolean isExpress(PbsQueue queue) {
        return config.isTrue("preemptive_sched")
                && site.server()
                        .get("sched preempt_prio")
                        .orElse("express_queue")
                        .contains("express_queue")
                && queue.priority()
                        >= site.server().number("sched preempt_queue_prio").orElse(EXPRESS_PRIORITY);
    }

    public Standing of(String queue) {
        return standings.getOrDefault(queue, new Standing(0, 0, 0, false, Stop.NONE));
    }

    /** Whether the queues of one tier each offer one job in turn. */
    public boolean takesTurns() {
        return config.isTrue("round_robin");
    }

    /** A figure for each key that jobs are sorted by. The job with the lower one goes first. */
    public double[] sortValues(Request request, String queue) {
        return keys.stream()
                .mapToDouble(key -> (key.isHighFirst() ? -1 : 1)
                                * (key.name().equals("job_priority")
                                        ? request.option(JobOption.Qsub.class)
                                                .map(JobOption.Qsub::priority)
                                                .orElse(0)
                                        : site.resourcesIfValid(request, queue).amount(key.name()))
                        // Adding zero makes a negative zero equal to the other one.
                        + 0.0)
                .toArray();
    }

    private boolean isStrict() {
        return config.isTrue("strict_ordering");
    }

    /** Whether jobs may start around those that wait under {@link #isStrict}. */
    private boolean backfills() {
        return config.value("backfill").map(PbsValues::isTrue).orElse(true)
                && (site.server().number("backfill_depth").orElse(1) > 0
                        || site.queues().stream()
                                .anyMatch(queue -> ownDepth(queue).orElse(0) > 0));
    }

    private static OptionalInt ownDepth(PbsQueue queue) {
        return queue.attributes().number("backfill_depth");
    }

    /** In planning a start, the jobs that end within so many seconds are taken together. */
    public long fuzziness() {
        return switch (site.server().text("sched opt_backfill_fuzzy").toLowerCase(Locale.ROOT)) {
            case "off" -> 1;
            case "med", "medium" -> 600;
            case "high" -> 3600;
            default ->
                Math.max(1, site.server().number("sched opt_backfill_fuzzy").orElse(60));
        };
    }
}
