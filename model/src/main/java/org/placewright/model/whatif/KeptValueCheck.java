package org.placewright.model.whatif;

import java.util.List;
import java.util.regex.Pattern;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.rules.SlurmSettingTable;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Refuses a value of a kept setting that the engine would take for no value at all. */
final class KeptValueCheck {
    private static final Pattern NUMBERS = Pattern.compile(
            "(?i)Weight|TmpDisk|PriorityJobFactor|GraceTime|DefCpuPerGPU|(Def|Max)MemPer.*|MaxCPUsPer.*|backfill_depth|max_array_size");
    private static final Pattern FLAGS = Pattern.compile(
            "(?i)LLN|ExclusiveUser|ExclusiveTopo|RootOnly|ReqResv|DisableRootJobs|sched_config\\.(strict_\\w+|round_robin|by_queue|sort_queues|backfill)");

    private KeptValueCheck() {}

    static void require(SettingKey.Kept key, Cluster cluster, String value) {
        if (key.holder() == SettingKey.Holder.NODE && cluster.select(key.name()).isEmpty()) {
            throw new Refusal("the selection " + Words.quote(key.name()) + " has no node");
        }
        if (value.isEmpty()) {
            return;
        }
        Names.checked("value", value);
        if (NUMBERS.matcher(key.key()).matches()) {
            Words.integer(value, 0, Integer.MAX_VALUE);
        } else if (FLAGS.matcher(key.key()).matches()) {
            Words.flag(value.split("\\s", 2)[0]);
        } else if (key.equals(SettingKey.Kept.BLOCK_SIZES)) {
            List<Integer> sizes = Words.integers(value, 1, HostList.MAX_NAMES);
            if (!value.matches("[\\d,]+")
                    || sizes.stream()
                            .anyMatch(size -> size % sizes.get(0) != 0 || Integer.bitCount(size / sizes.get(0)) != 1)) {
                throw new Refusal("each size must be a power of two times the first, as in 8,16,64");
            }
        } else if (key.holder() == SettingKey.Holder.QUEUE && key.dialect() == PassthroughSettings.Dialect.SLURM) {
            SettingKeys.requireModelled(SlurmSettingTable.Scope.PARTITION, key.key(), key.valueIn(cluster), value);
        }
    }
}
