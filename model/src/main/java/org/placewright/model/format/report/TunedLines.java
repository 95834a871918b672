package org.placewright.model.format.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.scheduler.pbs.PbsSite;
import org.placewright.model.settings.PbsKeys;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Words;
import org.placewright.model.tuning.Tuning;
import org.placewright.model.whatif.Assignment;
import org.placewright.model.whatif.SettingKey;

/** The lines that make a search's changes in the site's own files, under a comment for each file. */
public final class TunedLines {
    private record Line(String where, String text) {}

    private TunedLines() {}

    public static List<String> of(Tuning tuning) {
        Cluster tuned = tuning.tuned();
        List<String> lines = new ArrayList<>();
        tuning.assignments().stream()
                .map(one -> line(one, tuned))
                .distinct()
                .collect(Collectors.groupingBy(
                        Line::where, LinkedHashMap::new, Collectors.mapping(Line::text, Collectors.toList())))
                .forEach((where, own) -> {
                    lines.add("# " + where);
                    lines.addAll(own);
                });
        return lines;
    }

    private static Line line(Assignment one, Cluster tuned) {
        SettingKey key = one.key() instanceof SettingKey.SchedulerParameter
                ? new SettingKey.Controller(SlurmConfig.SCHEDULER_PARAMETERS)
                : one.key();
        if (key instanceof SettingKey.Controller) {
            String value = key.valueIn(tuned);
            if (key.equals(new SettingKey.Controller(SlurmConfig.TOPOLOGY_PLUGIN))) {
                return new Line(
                        "In slurm.conf, once topology.conf has the "
                                + (value.endsWith("block") ? "blocks and no switches" : "switches and no blocks"),
                        key.word() + "=" + value);
            }
            return new Line(
                    "In slurm.conf, in place of the lines for these settings",
                    value.isEmpty() ? "# Take out the line for " + key.word() + "." : key.word() + "=" + value);
        }
        if (key.equals(SettingKey.Own.of(Settings.PLACEMENT))
                && PbsSite.of(tuned).isPresent()) {
            boolean groups = one.value().equals(Words.of(Placement.SETS));
            return new Line(
                    groups
                            ? "In qmgr, once the server has the sets and their node_group_key, as an export writes them"
                            : "In qmgr",
                    "set server node_group_enable = " + groups);
        }
        if (!(key instanceof SettingKey.Kept kept)) {
            return new Line(
                    "For the cluster and every queue, as 'placewright cluster CLUSTER set' takes them",
                    "--" + key.word() + " " + (one.value().isEmpty() ? "none" : one.value()));
        }
        if (kept.holder() == SettingKey.Holder.NODE) {
            return new Line(
                    "In slurm.conf, on the lines that define " + kept.name() + ", and for no other node",
                    kept.key() + "=" + one.value());
        }
        if (kept.equals(SettingKey.Kept.BLOCK_SIZES)) {
            return new Line("In topology.conf, in place of the line for this setting", one.toString());
        }
        return kept.key().startsWith(PbsKeys.SCHED_CONFIG)
                ? new Line(
                        "In sched_config, in place of the lines for these settings",
                        kept.key().substring(PbsKeys.SCHED_CONFIG.length()) + ": " + one.value())
                : new Line("In qmgr", "set server " + kept.key() + " = " + one.value());
    }
}
