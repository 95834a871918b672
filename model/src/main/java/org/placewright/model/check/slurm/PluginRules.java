package org.placewright.model.check.slurm;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedMap;
import org.placewright.model.rules.Releases;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;

/** The rules for the names of plugins. Whether the site's build has a plugin, and whether that can run there, cannot be judged. */
record PluginRules(ControllerLines settings, Findings findings) {
    private enum Trait {
        /** The setting takes several plugins. */
        LIST,
        /** Slurm adds the prefix to a name that lacks it. */
        SHORT,
        SHORT_SINCE_23_11,
        NONE_IS_SHORT_SINCE_23_11,
        /** Sites write their own, so a name that is unknown here may still be right. */
        OPEN,
        /** Before 23.02 the controller only logs that it is missing. */
        NEEDED_SINCE_23_02,
        /** Only slurmd loads it. */
        ON_NODES
    }

    private record Kind(String key, String prefix, SortedMap<String, Releases> names, Set<Trait> traits) {
        Kind(String key, String prefix, String names, Trait... traits) {
            this(key, prefix + "/", Releases.table(names), Set.of(traits));
        }

        boolean is(Trait trait) {
            return traits.contains(trait);
        }
    }

    private static final String AUTHENTICATION = "none munge jwt slurm>23.11";

    private static final List<Kind> KINDS = List.of(
            new Kind(
                    "SelectType", "select", "linear cons_tres cons_res<23.11 cray_aries<24.05 serial<20.11 cray<20.11"),
            new Kind("SchedulerType", "sched", "backfill builtin hold<21.08 wiki<20.11 wiki2<20.11"),
            new Kind("PriorityType", "priority", "basic multifactor"),
            new Kind("PreemptType", "preempt", "none partition_prio qos"),
            new Kind("TopologyPlugin", "topology", """
                    none default>23.11 flat>25.05 tree block>23.11 ring>26.05 torus3d>26.05 3d_torus<25.05 hypercube<23.11
                    node_rank<20.11""", Trait.NONE_IS_SHORT_SINCE_23_11),
            new Kind(
                    "AccountingStorageType",
                    "accounting_storage",
                    "none slurmdbd filetxt<20.11 mysql<20.11",
                    Trait.NONE_IS_SHORT_SINCE_23_11),
            new Kind("JobAcctGatherType", "jobacct_gather", "none linux cgroup", Trait.NONE_IS_SHORT_SINCE_23_11),
            new Kind(
                    "AcctGatherEnergyType",
                    "acct_gather_energy",
                    "none ibmaem ipmi rapl xcc pm_counters>20.11 gpu>22.05 rsmi<22.05 cray_aries<20.11 cray<20.11",
                    Trait.LIST,
                    Trait.SHORT),
            new Kind(
                    "AcctGatherFilesystemType",
                    "acct_gather_filesystem",
                    "none lustre",
                    Trait.NONE_IS_SHORT_SINCE_23_11),
            new Kind(
                    "AcctGatherInterconnectType",
                    "acct_gather_interconnect",
                    "none ofed sysfs>22.05",
                    Trait.LIST,
                    Trait.SHORT),
            new Kind(
                    "AcctGatherProfileType",
                    "acct_gather_profile",
                    "none hdf5 influxdb",
                    Trait.NONE_IS_SHORT_SINCE_23_11,
                    Trait.OPEN),
            new Kind("AuthType", "auth", AUTHENTICATION, Trait.SHORT_SINCE_23_11),
            new Kind("AuthAltTypes", "auth", AUTHENTICATION, Trait.LIST, Trait.SHORT_SINCE_23_11),
            new Kind("CredType", "cred", "none munge slurm>23.11", Trait.SHORT_SINCE_23_11),
            new Kind(
                    "BurstBufferType",
                    "burst_buffer",
                    "datawarp lua>21.08 generic<21.08 cray<20.11",
                    Trait.LIST,
                    Trait.SHORT),
            new Kind("CertgenType", "certgen", "script", Trait.SHORT),
            new Kind("CertmgrType", "certmgr", "script"),
            new Kind("HashPlugin", "hash", "k12 sha3", Trait.SHORT),
            new Kind("TLSType", "tls", "none s2n", Trait.SHORT),
            new Kind("MetricsType", "metrics", "none openmetrics"),
            new Kind("MCSPlugin", "mcs", "none account group user label>24.11", Trait.NONE_IS_SHORT_SINCE_23_11),
            new Kind(
                    "SwitchType",
                    "switch",
                    "none hpe_slingshot>22.05 nvidia_imex>24.05 cray_aries<24.05 generic<20.11 cray<20.11",
                    Trait.NONE_IS_SHORT_SINCE_23_11),
            new Kind(
                    "JobCompType",
                    "jobcomp",
                    "none elasticsearch filetxt lua mysql script kafka>23.02",
                    Trait.NONE_IS_SHORT_SINCE_23_11,
                    Trait.OPEN,
                    Trait.NEEDED_SINCE_23_02),
            new Kind(
                    "PrioritySiteFactorPlugin",
                    "site_factor",
                    "none example>23.11",
                    Trait.NONE_IS_SHORT_SINCE_23_11,
                    Trait.OPEN,
                    Trait.NEEDED_SINCE_23_02),
            new Kind(
                    "JobSubmitPlugins",
                    "job_submit",
                    "all_partitions defaults logging lua partition pbs require_timelimit throttle cray_aries<24.05",
                    Trait.LIST,
                    Trait.SHORT,
                    Trait.OPEN),
            new Kind(
                    "NodeFeaturesPlugins",
                    "node_features",
                    "helpers>21.08 knl_generic<25.11 knl_cray<24.05",
                    Trait.LIST,
                    Trait.SHORT,
                    Trait.OPEN),
            new Kind("PrEpPlugins", "prep", "script", Trait.LIST, Trait.SHORT, Trait.OPEN),
            new Kind(
                    "ProctrackType",
                    "proctrack",
                    "cgroup linuxproc pgid cray_aries cray lua sgi_job",
                    Trait.SHORT,
                    Trait.ON_NODES),
            new Kind(
                    "TaskPlugin",
                    "task",
                    "none affinity cgroup cray_aries cray",
                    Trait.LIST,
                    Trait.SHORT,
                    Trait.ON_NODES));

    void check() {
        KINDS.forEach(kind -> settings.with(
                kind.key(),
                (line, value) -> (kind.is(Trait.LIST) ? Words.list(value) : List.of(value))
                        .forEach(plugin -> check(kind, line, plugin))));
    }

    private void check(Kind kind, Line line, String plugin) {
        boolean hasPrefix = plugin.startsWith(kind.prefix());
        String name = plugin.substring(hasPrefix ? kind.prefix().length() : 0);
        Line.Setting setting = new Line.Setting(kind.key(), plugin);
        Releases releases = kind.names().get(name);
        // Unlike keys and flags, a plugin's name is a file's, and so has a case.
        if (releases == null || !name.equals(name.toLowerCase(Locale.ROOT))) {
            unknown(kind, line, setting, name);
        } else if (hasPrefix || kind.is(Trait.SHORT)) {
            findings.onlyIn(line, kind.key(), releases, setting.toString());
        } else if (kind.is(Trait.SHORT_SINCE_23_11)
                || (name.equals("none") && kind.is(Trait.NONE_IS_SHORT_SINCE_23_11))) {
            findings.refuse(
                    line, kind.key(), needing(kind).andBefore("23.11"), setting + " lacks the prefix " + kind.prefix());
        } else {
            findings.refuse(line, kind.key(), needing(kind), setting + " lacks the prefix " + kind.prefix());
        }
    }

    private void unknown(Kind kind, Line line, Line.Setting setting, String name) {
        String hint = Names.hint(name, kind.names().keySet());
        String cause = setting + " is not one of Slurm's plugins";
        if (kind.is(Trait.ON_NODES)) {
            findings.mistake(line, kind.key(), cause + ", so slurmd does not start" + hint);
        } else if (kind.is(Trait.OPEN) && hint.isEmpty()) {
            findings.mistake(
                    line,
                    kind.key(),
                    cause + ", so Slurm" + needing(kind).words() + " starts only if the site has installed it");
        } else {
            findings.unknown(line, kind.key(), needing(kind), cause, hint);
        }
    }

    private static Releases needing(Kind kind) {
        return kind.is(Trait.NEEDED_SINCE_23_02) ? Releases.since("23.02") : Releases.ALL;
    }
}
