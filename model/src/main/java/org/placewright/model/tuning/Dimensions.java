package org.placewright.model.tuning;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.replay.Replay;
import org.placewright.model.replay.Trace;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.condor.CondorSite;
import org.placewright.model.scheduler.pbs.Flavour;
import org.placewright.model.scheduler.pbs.PbsSite;
import org.placewright.model.scheduler.slurm.SlurmSite;
import org.placewright.model.settings.PbsKeys;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Policy;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;
import org.placewright.model.whatif.Assignment;
import org.placewright.model.whatif.SettingKey;
import org.placewright.model.whatif.SettingKeys;

/** What is searched for a cluster: only what its own scheduler takes, and nothing that says who is entitled to what. */
final class Dimensions {
    private Dimensions() {}

    static List<Dimension> of(Cluster cluster, LogProfile jobs, List<String> pinned) {
        SchedulingContext context = SchedulingContext.of(cluster);
        List<Predicate<String>> pins =
                pinned.stream().map(pin -> matcher(pin, cluster)).toList();
        Predicate<SettingKey> isPinned =
                key -> namesOf(key).anyMatch(name -> pins.stream().anyMatch(pin -> pin.test(name)));
        return context
                .slurm()
                .map(site -> SlurmDimensions.of(site, context.fabric(), jobs))
                .orElseGet(() -> context
                        .pbs()
                        .map(Dimensions::ofPbs)
                        .orElseGet(() -> CondorSite.isOne(cluster) ? List.of() : ofOwnEngine(cluster))
                        .stream()
                        .map(Dimension::major)
                        .toList())
                .stream()
                .map(one -> one.on(cluster, isPinned))
                .filter(one -> one.choices().size() > 1)
                .toList();
    }

    /** As they can be pinned. */
    static List<String> names(List<Dimension> dimensions) {
        return dimensions.stream()
                .flatMap(one -> one.choices().stream())
                .flatMap(List::stream)
                .map(one -> nameOf(one.key()))
                .distinct()
                .toList();
    }

    /** What was not searched, or may not hold, and why. */
    static List<String> remarks(Cluster cluster, Trace log) {
        List<String> remarks = new ArrayList<>(log.skips().messages());
        Replay.remarkOnQueues(cluster, log).ifPresent(remarks::add);
        Optional<PbsSite> pbs = PbsSite.of(cluster);
        if (CondorSite.isOne(cluster)) {
            remarks.add("None of the settings by which HTCondor orders its users and jobs is modelled.");
        } else if (pbs.isPresent()
                && !(pbs.get().config().isWhole() && pbs.get().order().isInForce())) {
            remarks.add(
                    "The order of jobs and backfilling are searched only once the site's sched_config is imported, and under the policy greedy.");
        } else if (pbs.isEmpty() && !SlurmSite.isOne(cluster)) {
            remarks.add(
                    "The cluster has no real scheduler's configuration, so Placewright's own policies and placements were searched.");
        }
        return remarks;
    }

    /** Of names in lower case. */
    static Predicate<String> matcher(String pin, Cluster cluster) {
        String lower = pin.toLowerCase(Locale.ROOT);
        Predicate<String> matches = lower.contains("*") ? Names.matching(lower) : lower::equals;
        List<SettingKey> keys = Stream.concat(
                        SettingKeys.general(cluster).stream(), SettingKeys.within("node:*", cluster).stream())
                .toList();
        if (keys.stream().flatMap(Dimensions::namesOf).noneMatch(matches)) {
            throw Names.unknown(
                    "setting to pin named",
                    pin,
                    keys.stream().map(Dimensions::nameOf).toList());
        }
        return matches;
    }

    private static String nameOf(SettingKey key) {
        return key instanceof SettingKey.Kept kept && kept.holder() == SettingKey.Holder.NODE ? kept.key() : key.word();
    }

    /** In lower case. */
    private static Stream<String> namesOf(SettingKey key) {
        return Stream.concat(
                        Stream.of(nameOf(key)),
                        Stream.of(SlurmConfig.SCHEDULER_PARAMETERS.name())
                                .filter(any -> key instanceof SettingKey.SchedulerParameter))
                .map(name -> name.toLowerCase(Locale.ROOT));
    }

    private static List<Stream<List<Assignment>>> ofPbs(PbsSite site) {
        List<Stream<List<Assignment>>> all = new ArrayList<>();
        boolean isPbs = site.flavour() == Flavour.PBS;
        Function<String, SettingKey> line =
                key -> SettingKey.Kept.ofCluster(site.flavour().dialect(), PbsKeys.SCHED_CONFIG + key);
        if (isPbs && !site.cluster().sets().isEmpty()) {
            all.add(Dimension.each(
                    SettingKey.Own.of(Settings.PLACEMENT),
                    Stream.of(Placement.SETS, Placement.FIRST_FIT).map(Words::of)));
        }
        if (!site.config().isWhole() || !site.order().isInForce()) {
            return all;
        }
        Function<String, Stream<List<Assignment>>> otherWay =
                key -> Dimension.each(line.apply(key), Stream.of(!site.config().isTrue(key) + " ALL"));
        all.add(otherWay.apply("round_robin"));
        if (isPbs) {
            SettingKey depth = SettingKey.Kept.ofCluster(site.flavour().dialect(), "backfill_depth");
            List<Assignment> strict = site.config().isTrue("strict_ordering")
                    ? List.of()
                    : List.of(new Assignment(line.apply("strict_ordering"), "true ALL"));
            all.add(Stream.concat(
                    otherWay.apply("strict_ordering"),
                    Dimension.each(depth, Stream.of(1, 2, 5, 20))
                            .map(one ->
                                    Stream.concat(strict.stream(), one.stream()).toList())));
            // An order by the jobs' own priority is the site's policy.
            all.add(Dimension.each(
                            line.apply("job_sort_key"),
                            Stream.of("walltime LOW", "ncpus HIGH", "ncpus LOW").map(key -> '"' + key + "\" ALL"))
                    .filter(any -> site.config().jobSortKeys().stream()
                            .noneMatch(key -> key.name().equals("job_priority"))));
            all.add(Dimension.each(
                    line.apply("node_sort_key"),
                    Stream.of("ncpus LOW unused", "ncpus HIGH unused", "mem LOW")
                            .map(key -> '"' + key + "\" ALL")));
        } else {
            all.add(otherWay.apply("strict_fifo"));
            all.add(Dimension.each(
                    line.apply("sort_by"),
                    Stream.of("no_sort ALL", "short_walltime_first ALL", "large_walltime_first ALL")));
        }
        return all;
    }

    private static List<Stream<List<Assignment>>> ofOwnEngine(Cluster cluster) {
        return List.of(
                Dimension.each(
                        SettingKey.Own.of(Settings.POLICY),
                        Stream.of(Policy.GREEDY, Policy.EASY, Policy.CONSERVATIVE)
                                .map(Words::of)),
                Dimension.each(
                        SettingKey.Own.of(Settings.PLACEMENT),
                        Stream.of(Placement.COMPACT, Placement.SETS, Placement.ISOLATED)
                                .filter(one ->
                                        one != Placement.SETS || !cluster.sets().isEmpty())
                                .map(Words::of)),
                Dimension.each(SettingKey.Own.of(Settings.PLACE_WAIT), Stream.of("", "5m", "30m", "2h")));
    }
}
