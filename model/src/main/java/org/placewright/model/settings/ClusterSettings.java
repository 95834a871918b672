package org.placewright.model.settings;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.text.Names;

/** What holds for a cluster as a whole. */
public record ClusterSettings(
        String name,
        String description,
        SettingValues values,
        PassthroughSettings passthrough,
        List<FileFault> faults,
        SiteRules rules) {
    private static final long NO_DECAY = 36_500L * 86_400;

    public ClusterSettings {
        Names.checked("cluster", name);
        faults = List.copyOf(faults);
    }

    public static ClusterSettings named(String name) {
        return new ClusterSettings(
                name, "", SettingValues.DEFAULTS, PassthroughSettings.NOTHING, List.of(), SiteRules.NONE);
    }

    public <T> T get(Setting<T> setting) {
        return values.get(setting);
    }

    public <T> ClusterSettings with(Setting<T> setting, T value) {
        return withValues(values.with(setting, value));
    }

    public ClusterSettings withName(String value) {
        return new ClusterSettings(value, description, values, passthrough, faults, rules);
    }

    public ClusterSettings withDescription(String value) {
        return new ClusterSettings(name, value, values, passthrough, faults, rules);
    }

    public ClusterSettings withValues(SettingValues value) {
        return new ClusterSettings(name, description, value, passthrough, faults, rules);
    }

    public ClusterSettings withPassthrough(PassthroughSettings value) {
        return new ClusterSettings(name, description, values, value, faults, rules);
    }

    public ClusterSettings withFaults(List<FileFault> value) {
        return new ClusterSettings(name, description, values, passthrough, value, rules);
    }

    /** With new faults in place of those of the files that were read again. */
    public ClusterSettings withFaultsReplaced(Set<String> fileNames, List<FileFault> fresh) {
        return withFaults(Stream.concat(
                        faults.stream().filter(fault -> !fileNames.contains(fault.file())), fresh.stream())
                .distinct()
                .toList());
    }

    public ClusterSettings withRules(SiteRules value) {
        return new ClusterSettings(name, description, values, passthrough, faults, value);
    }

    /** With the settings of our own engine that follow from Slurm's configuration. */
    public ClusterSettings withSlurmsValues() {
        SlurmConfig config = rules.config();
        long halfLife = config.get(SlurmConfig.PRIORITY_DECAY_HALF_LIFE).orElseThrow();
        return with(
                        Settings.POLICY,
                        config.get(SlurmConfig.SCHEDULER_TYPE)
                                .filter("sched/builtin"::equals)
                                .map(builtin -> Policy.FCFS)
                                .or(() -> Optional.of(Policy.BACKFILL).filter(any -> config.isWhole())))
                .with(Settings.PLACEMENT, Optional.of(Placement.SLURM).filter(any -> config.isWhole()))
                .with(Settings.WHOLE_NODES, config.get(SlurmConfig.SELECT_TYPE).equals(Optional.of("select/linear")))
                .with(
                        Settings.FAIR_SHARE,
                        config.values().has(SlurmConfig.PRIORITY_WEIGHT_FAIRSHARE) && config.hasMultifactorPriority()
                                ? OptionalLong.of(halfLife > 0 ? Math.min(halfLife, NO_DECAY) : NO_DECAY)
                                : OptionalLong.empty())
                .with(
                        Settings.MAX_SWITCH_WAIT,
                        config.get(SlurmConfig.SCHEDULER_PARAMETERS)
                                .flatMap(parameters -> parameters.get("max_switch_wait"))
                                .filter(seconds -> seconds.matches("\\d{1,9}"))
                                .map(Long::valueOf)
                                .orElse(Settings.MAX_SWITCH_WAIT.defaultValue()));
    }
}
