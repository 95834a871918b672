package org.placewright.model.tuning;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.node.NodeTable;
import org.placewright.model.replay.LoggedJobs;
import org.placewright.model.rules.RuleKey;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.scheduler.slurm.SlurmSite;
import org.placewright.model.text.Durations;
import org.placewright.model.whatif.Assignment;
import org.placewright.model.whatif.SettingKey;

/**
 * What is searched of Slurm's priority. A factor that the site uses is never switched off, and none that says who is entitled to what is
 * switched on. The steps are coarse, since finer ones are lost in the noise.
 */
final class PriorityDimensions {
    /** A priority has 32 bits, and is the sum of all the weights at most. */
    private static final long MOST_WEIGHT = 400_000_000;

    private static final long MOST_SIZE_WEIGHT = 2_000_000_000;

    private static final String RELATIVE = "SMALL_RELATIVE_TO_TIME";
    private static final List<RuleKey<Long>> WEIGHTS = List.of(
            SlurmConfig.PRIORITY_WEIGHT_AGE,
            SlurmConfig.PRIORITY_WEIGHT_FAIRSHARE,
            SlurmConfig.PRIORITY_WEIGHT_QOS,
            SlurmConfig.PRIORITY_WEIGHT_PARTITION,
            SlurmConfig.PRIORITY_WEIGHT_ASSOC);

    private final SlurmSite site;
    private final SlurmConfig config;
    private final LogProfile jobs;

    PriorityDimensions(SlurmSite site, LogProfile jobs) {
        this.site = site;
        this.jobs = jobs;
        config = site.config();
    }

    List<Dimension> all() {
        long largest = WEIGHTS.stream().mapToLong(this::value).max().orElseThrow();
        if (!config.hasMultifactorPriority() || largest == 0) {
            // Jobs go by their arrival, which points for age keep as the rule among jobs of one size.
            List<Assignment> byAge = List.of(
                    assign(SlurmConfig.PRIORITY_TYPE, "priority/multifactor"),
                    assign(SlurmConfig.PRIORITY_MAX_AGE, "2-0"));
            List<Assignment> points = List.of(assign(SlurmConfig.PRIORITY_WEIGHT_AGE, 10_000));
            return largest > 0
                    ? List.of()
                    : List.of(Dimension.major(sizes(10_000)
                            .map(size -> join(
                                    byAge,
                                    size.stream()
                                                    .anyMatch(one -> one.key()
                                                            .equals(points.get(0)
                                                                    .key()))
                                            ? size
                                            : join(points, size)))));
        }
        List<Dimension> all = new ArrayList<>();
        for (RuleKey<Long> key : WEIGHTS) {
            long usual = value(key) > 0 || !key.equals(SlurmConfig.PRIORITY_WEIGHT_AGE) ? value(key) : largest;
            all.add(Dimension.minor(Dimension.each(new SettingKey.Controller(key), quarterAndFourfold(usual))));
        }
        all.add(Dimension.major(times(SlurmConfig.PRIORITY_MAX_AGE)));
        // A replay that is shorter than the half-life cannot show what another does.
        if (value(SlurmConfig.PRIORITY_WEIGHT_FAIRSHARE) > 0
                && value(SlurmConfig.PRIORITY_DECAY_HALF_LIFE) <= jobs.seconds()) {
            all.add(Dimension.minor(times(SlurmConfig.PRIORITY_DECAY_HALF_LIFE)));
        }
        all.add(Dimension.major(sizes(largest)));
        return all;
    }

    /** No points for size, or points for being large, for being small, or for being large and short. */
    private Stream<List<Assignment>> sizes(long scale) {
        long fourfold = Math.min(MOST_SIZE_WEIGHT, 4 * scale);
        Stream<List<Assignment>> plain = Stream.of(
                size(0, config.values().is(SlurmConfig.PRIORITY_FAVOR_SMALL), flags().contains(RELATIVE)),
                size(fourfold, false, false),
                size(fourfold, true, false),
                largeAndShort(scale),
                largeAndShort(8 * scale));
        // Only a job with so many points has nodes kept for it. Age alone earns them all, so every job gets there.
        long threshold = 15 * scale;
        List<Assignment> selective = List.of(
                new Assignment(new SettingKey.SchedulerParameter("bf_min_prio_reserve"), Long.toString(threshold)),
                assign(SlurmConfig.PRIORITY_WEIGHT_AGE, threshold));
        return Stream.concat(
                plain,
                Stream.of(join(largeAndShort(8 * scale), selective))
                        .filter(any -> site.parameters().hasBackfill() && threshold <= MOST_WEIGHT));
    }

    /** The factor is a job's share of the cluster over its minutes. The weight is such that a typical wide job gets so many points. */
    private List<Assignment> largeAndShort(long points) {
        NodeTable nodes = site.cluster().nodes();
        double[] factors = jobs.log().jobs().stream()
                .filter(job -> LoggedJobs.cores(job) >= jobs.wideCores())
                .mapToDouble(job -> LoggedJobs.cores(job)
                        / Math.max(1.0, (double) nodes.cores(nodes.all()))
                        / Math.max(1, (double) LoggedJobs.limitSeconds(job) / 60))
                .sorted()
                .toArray();
        double weight = Math.min(MOST_SIZE_WEIGHT, Math.max(1, (double) points / factors[factors.length / 2]));
        return size(BigDecimal.valueOf(weight).round(new MathContext(2)).longValue(), false, true);
    }

    private List<Assignment> size(long weight, boolean favoursSmall, boolean isRelative) {
        return List.of(
                assign(SlurmConfig.PRIORITY_WEIGHT_JOB_SIZE, weight),
                assign(SlurmConfig.PRIORITY_FAVOR_SMALL, favoursSmall ? "YES" : "NO"),
                assign(
                        SlurmConfig.PRIORITY_FLAGS,
                        Stream.concat(
                                        flags().stream().filter(flag -> !flag.equals(RELATIVE)),
                                        Stream.of(RELATIVE).filter(any -> isRelative))
                                .collect(Collectors.joining(","))));
    }

    private Stream<List<Assignment>> times(RuleKey<Long> key) {
        return Dimension.each(
                new SettingKey.Controller(key),
                quarterAndFourfold(value(key) / 60)
                        .filter(minutes -> minutes <= 60 * 1440)
                        .map(minutes -> Durations.withColons(60 * minutes)));
    }

    private List<String> flags() {
        return config.values().list(SlurmConfig.PRIORITY_FLAGS);
    }

    private long value(RuleKey<Long> key) {
        return config.get(key).orElse(0L);
    }

    private static Stream<Long> quarterAndFourfold(long value) {
        return Stream.of(value / 4, value * 4).filter(multiple -> multiple > 0 && multiple <= MOST_WEIGHT);
    }

    private static List<Assignment> join(List<Assignment> some, List<Assignment> more) {
        return Stream.concat(some.stream(), more.stream()).toList();
    }

    static Assignment assign(RuleKey<?> key, Object value) {
        return new Assignment(new SettingKey.Controller(key), value.toString());
    }
}
