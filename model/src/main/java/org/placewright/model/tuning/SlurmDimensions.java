package org.placewright.model.tuning;

import static org.placewright.model.tuning.PriorityDimensions.assign;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.Island;
import org.placewright.model.job.JobOption;
import org.placewright.model.replay.LoggedJobs;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.rules.SlurmVersion;
import org.placewright.model.scheduler.slurm.SchedulerParameters;
import org.placewright.model.scheduler.slurm.SlurmSite;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Words;
import org.placewright.model.whatif.Assignment;
import org.placewright.model.whatif.SettingKey;

/** What is searched for a site that runs Slurm. */
final class SlurmDimensions {
    private static final long LONGEST_WINDOW_MINUTES = 43_200;

    private final Cluster cluster;
    private final SlurmConfig config;
    private final SchedulerParameters parameters;
    private final LogProfile jobs;

    private SlurmDimensions(SlurmSite site, LogProfile jobs) {
        this.jobs = jobs;
        cluster = site.cluster();
        config = site.config();
        parameters = site.parameters();
    }

    static List<Dimension> of(SlurmSite site, Fabric fabric, LogProfile jobs) {
        SlurmDimensions all = new SlurmDimensions(site, jobs);
        return Stream.of(
                        new PriorityDimensions(site, jobs).all().stream(),
                        all.mainLoop(),
                        all.backfill().filter(any -> site.parameters().hasBackfill()),
                        Stream.concat(
                                        NodeWeights.choices(site).stream(),
                                        Stream.of(all.topology(fabric), all.blockSizes(), all.switchWait()))
                                .map(Dimension::major))
                .flatMap(some -> some)
                .toList();
    }

    private Stream<Dimension> mainLoop() {
        return Stream.of(
                        parameter("pack_serial_at_end", Stream.of("yes", "no")),
                        doubled("default_queue_depth", parameters.queueDepth()))
                .map(Dimension::minor);
    }

    /** A replay does not know what a pass costs the controller, so no setting is taken further than to twice the work. */
    private Stream<Dimension> backfill() {
        // A job whose start lies beyond the window gets no booking, and can starve.
        long longest = jobs.log().jobs().stream()
                .mapToLong(LoggedJobs::limitSeconds)
                .max()
                .orElse(0);
        long window = Math.min(
                Math.min(LONGEST_WINDOW_MINUTES, 2 * parameters.window() / 60), (longest + 86_399) / 86_400 * 1440);
        return Stream.of(
                Dimension.minor(parameter(
                        "bf_window", Stream.of(window).filter(minutes -> 60 * minutes > parameters.window()))),
                Dimension.minor(parameter(
                        "bf_resolution", Stream.of(parameters.resolution() < 600 ? 600 : parameters.resolution() / 2))),
                Dimension.minor(parameter(
                        "bf_interval",
                        Stream.of(parameters.backfillInterval() / 2).filter(seconds -> seconds >= 30))),
                Dimension.major(doubled("bf_max_job_test", parameters.mostTested())),
                Dimension.major(
                        parameters.mostTestedOfUser() > 0
                                ? doubled("bf_max_job_user", parameters.mostTestedOfUser())
                                : parameter(
                                        "bf_max_job_user",
                                        Stream.of(Math.max(1, parameters.mostTested() / 10))
                                                .filter(any -> jobs.mostWaiting() > parameters.mostTested()))),
                Dimension.major(parameter("bf_job_part_count_reserve", Stream.of("", "1", "5"))),
                Dimension.major(parameter("bf_min_age_reserve", Stream.of("", "3600", "14400"))));
    }

    /** A limit on the jobs that a pass looks at, if the queue gets that long. */
    private Stream<List<Assignment>> doubled(String name, int limit) {
        return parameter(name, Stream.of(2 * limit).filter(any -> limit > 0 && jobs.mostWaiting() > limit));
    }

    private Stream<List<Assignment>> topology(Fabric fabric) {
        boolean hasBlocks = !cluster.setsWithKey(PlacementSet.BLOCK_KEY).isEmpty();
        Map<String, String> kept = cluster.settings().passthrough().of(PassthroughSettings.Dialect.SLURM_TOPOLOGY);
        String plugin =
                config.get(SlurmConfig.TOPOLOGY_PLUGIN).orElse(config.isWhole() ? "" : hasBlocks ? "block" : "tree");
        // A topology.yaml overrides the plugin. Blocks in force are a promise to the jobs, such as one NVLink domain,
        // and so are policy.
        if (kept.containsKey("tree") || kept.containsKey("block") || plugin.endsWith("block")) {
            return Stream.empty();
        }
        Assignment tree = assign(SlurmConfig.TOPOLOGY_PLUGIN, "topology/tree");
        List<String> others = config.get(SlurmConfig.TOPOLOGY_PARAM).stream()
                .flatMap(all -> Words.list(all.toString()).stream())
                .filter(word -> !word.equals("topooptional"))
                .toList();
        Stream<List<Assignment>> withTree = Stream.of(
                List.of(tree, assign(SlurmConfig.TOPOLOGY_PARAM, String.join(",", others))),
                List.of(
                        tree,
                        assign(
                                SlurmConfig.TOPOLOGY_PARAM,
                                Stream.concat(others.stream(), Stream.of("TopoOptional"))
                                        .collect(Collectors.joining(",")))));
        boolean knowsBlocks = hasBlocks
                && SlurmVersion.of(config)
                        .map(version -> version.isAtLeast(new SlurmVersion(23, 11)))
                        .orElse(true);
        return Stream.concat(
                withTree.filter(
                        any -> fabric.islands().stream().flatMap(Island::leaves).count() > 1),
                Stream.of(List.of(assign(SlurmConfig.TOPOLOGY_PLUGIN, "topology/block")))
                        .filter(any -> knowsBlocks));
    }

    /** The size of one block stays, with each run of its doublings. */
    private Stream<List<Assignment>> blockSizes() {
        List<PlacementSet> blocks = cluster.setsWithKey(PlacementSet.BLOCK_KEY);
        String stated = SettingKey.Kept.BLOCK_SIZES.valueIn(cluster);
        int base = stated.matches("\\d{1,6}(,.*)?")
                ? Integer.parseInt(stated.split(",", 2)[0])
                : blocks.stream()
                        .mapToInt(block -> cluster.members(block).size())
                        .min()
                        .orElse(0);
        return base == 0
                ? Stream.empty()
                : Dimension.each(
                        SettingKey.Kept.BLOCK_SIZES,
                        IntStream.iterate(1, most -> most <= blocks.size(), most -> 2 * most)
                                .mapToObj(most -> IntStream.iterate(1, count -> count <= most, count -> 2 * count)
                                        .mapToObj(count -> Integer.toString(count * base))
                                        .collect(Collectors.joining(","))));
    }

    private Stream<List<Assignment>> switchWait() {
        boolean isAskedFor = jobs.log().jobs().stream()
                .anyMatch(
                        job -> job.request().option(JobOption.MaxSwitches.class).isPresent());
        return parameter(
                "max_switch_wait",
                Stream.of(60L, 300L, 1800L, 7200L, 28_800L)
                        .filter(seconds ->
                                isAskedFor && !seconds.equals(cluster.settings().get(Settings.MAX_SWITCH_WAIT))));
    }

    private static Stream<List<Assignment>> parameter(String name, Stream<?> values) {
        return Dimension.each(new SettingKey.SchedulerParameter(name), values);
    }
}
