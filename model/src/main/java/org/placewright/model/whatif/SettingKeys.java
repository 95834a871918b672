package org.placewright.model.whatif;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.rules.PolicyKeys;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.rules.SlurmSettingTable;
import org.placewright.model.scheduler.condor.CondorKnob;
import org.placewright.model.scheduler.condor.CondorSite;
import org.placewright.model.scheduler.pbs.Flavour;
import org.placewright.model.scheduler.pbs.PbsSite;
import org.placewright.model.scheduler.slurm.SlurmSite;
import org.placewright.model.settings.PassthroughSettings.Dialect;
import org.placewright.model.settings.PbsKeys;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Lists the settings that the engine obeys for one cluster, and finds one by the word that a user types. */
public final class SettingKeys {
    private static final Pattern SCOPED = Pattern.compile("(?i)(queue|node|qos|account|licence):(.+):([\\w.-]+)");
    private static final Map<String, RuleTable> TABLES =
            Map.of("qos", RuleTable.QOS, "account", RuleTable.ASSOCIATIONS, "licence", RuleTable.LICENCES);
    private static final Set<Setting<?>> WITHOUT_EFFECT =
            Set.of(Settings.ASSUMED_DEFAULT, Settings.SCARCE, Settings.MODULE_PATH);

    /** Those of a partition that have no setting of Placewright's in their place. */
    private static final List<String> OF_PARTITION = words("""
        AllowAccounts AllowQos DenyAccounts DenyQos DefCpuPerGPU DefMemPerCPU DefMemPerGPU DefMemPerNode ExclusiveTopo ExclusiveUser GraceTime LLN
        MaxCPUsPerNode MaxCPUsPerSocket MaxMemPerCPU MaxMemPerNode PreemptMode PriorityJobFactor QOS SelectTypeParameters Topology TRESBillingWeights""");

    private static final Map<Flavour, List<String>> OF_SCHED_CONFIG = Map.of(
            Flavour.PBS, words("backfill by_queue job_sort_key node_sort_key round_robin strict_ordering"),
            Flavour.TORQUE, words("by_queue round_robin sort_by sort_queues strict_fifo"));

    /** Attributes of a PBS server or queue. Some go on with the name of a resource. */
    private static final Pattern OF_PBS = Pattern.compile(
            "(?i)backfill_depth|max_array_size|max_(user_|group_)?(run|queued|queuable)|(max_(user_|group_)?res|max_run_res|max_queued_res|resources_(min|max|default|available)|default_chunk)\\.[\\w-]+");

    private SettingKeys() {}

    /** Those of the cluster as a whole. */
    public static List<SettingKey> general(Cluster cluster) {
        List<SettingKey> keys = new ArrayList<>();
        boolean isSlurm = SlurmSite.isOne(cluster);
        // Slurm's multifactor priority has its own half-life.
        ownSettings()
                .filter(setting -> !setting.equals(Settings.DEFAULT))
                .filter(setting -> !(setting.equals(Settings.FAIR_SHARE)
                        && isSlurm
                        && cluster.rules().config().hasMultifactorPriority()))
                .map(SettingKey.Own::of)
                .forEach(keys::add);
        if (isSlurm) {
            RuleTable.CONFIG.keys().stream()
                    .filter(key -> isModelled(SlurmSettingTable.Scope.CONTROLLER, key.name()))
                    .map(SettingKey.Controller::new)
                    .forEach(keys::add);
            SlurmSettingTable.modelledWords(SlurmConfig.SCHEDULER_PARAMETERS.name()).stream()
                    .map(SettingKey.SchedulerParameter::new)
                    .forEach(keys::add);
            if (!cluster.setsWithKey(PlacementSet.BLOCK_KEY).isEmpty()) {
                keys.add(SettingKey.Kept.BLOCK_SIZES);
            }
        }
        PbsSite.of(cluster).ifPresent(site -> {
            Dialect dialect = site.flavour().dialect();
            keys.add(SettingKey.Kept.ofCluster(dialect, "backfill_depth"));
            // One key alone would stand for the whole file.
            if (site.config().isWhole()) {
                OF_SCHED_CONFIG
                        .getOrDefault(site.flavour(), List.of())
                        .forEach(key -> keys.add(SettingKey.Kept.ofCluster(dialect, PbsKeys.SCHED_CONFIG + key)));
            }
        });
        if (CondorSite.isOne(cluster)) {
            Stream.of(CondorKnob.values())
                    .filter(knob -> knob.bearing() == CondorKnob.Bearing.MODELLED)
                    .forEach(knob -> keys.add(SettingKey.Kept.ofCluster(Dialect.HTCONDOR_CONFIG, knob.name())));
        }
        return keys;
    }

    /** Each queue, QOS, account and licence as a key begins with it, such as {@code queue:gpu}. */
    public static List<String> scopes(Cluster cluster) {
        return Stream.concat(
                        cluster.queues().stream().map(queue -> "queue:" + queue.name()),
                        Stream.of("qos", "account", "licence")
                                .flatMap(kind -> cluster.rules().table(table(kind)).keySet().stream()
                                        .map(name -> kind + ":" + name)))
                .toList();
    }

    /** Those of one of the {@link #scopes}, or of {@code node:SELECTION}. */
    public static List<SettingKey> within(String scope, Cluster cluster) {
        String kind = scope.substring(0, scope.indexOf(':')).toLowerCase(Locale.ROOT);
        String name = scope.substring(kind.length() + 1);
        boolean isSlurm = SlurmSite.isOne(cluster);
        if (kind.equals("node")) {
            return Stream.of("Weight", "TmpDisk")
                    .filter(any -> isSlurm)
                    .<SettingKey>map(key -> new SettingKey.Kept(SettingKey.Holder.NODE, name, Dialect.SLURM, key))
                    .toList();
        }
        if (kind.equals("queue")) {
            cluster.requireQueue(name);
            return Stream.<Stream<SettingKey>>of(
                            ownSettings()
                                    .filter(setting -> setting.belongsTo(Setting.Owner.QUEUE))
                                    .map(setting -> new SettingKey.Own(setting, Optional.of(name))),
                            OF_PARTITION.stream()
                                    .filter(any -> isSlurm)
                                    .map(key -> new SettingKey.Kept(SettingKey.Holder.QUEUE, name, Dialect.SLURM, key)),
                            Flavour.of(cluster).stream()
                                    .map(flavour -> new SettingKey.Kept(
                                            SettingKey.Holder.QUEUE, name, flavour.dialect(), "backfill_depth")))
                    .flatMap(keys -> keys)
                    .toList();
        }
        RuleTable table = table(kind);
        if (!cluster.rules().table(table).containsKey(name)) {
            throw Names.unknown(kind, name, cluster.rules().table(table).keySet());
        }
        return PolicyKeys.of(table, name).stream()
                .map(PolicyKeys.Key::rule)
                .filter(key -> table == RuleTable.LICENCES
                        || isModelled(
                                table == RuleTable.QOS
                                        ? SlurmSettingTable.Scope.QOS
                                        : SlurmSettingTable.Scope.ASSOCIATION,
                                key.name()))
                .<SettingKey>map(key -> new SettingKey.Rule(kind, table, name, key))
                .toList();
    }

    /** In any case of its letters. A setting that would change nothing in a replay is refused, with the reason. */
    public static SettingKey named(String word, Cluster cluster) {
        Matcher scoped = SCOPED.matcher(word);
        List<SettingKey> known =
                scoped.matches() ? within(scoped.group(1) + ":" + scoped.group(2), cluster) : general(cluster);
        return known.stream()
                .filter(key -> key.word().equalsIgnoreCase(word))
                .findFirst()
                .or(() -> ofPbs(word, cluster))
                .orElseThrow(() -> new Refusal(Words.quote(word) + whyNot(word, cluster, known)));
    }

    private static Optional<SettingKey> ofPbs(String word, Cluster cluster) {
        Matcher scoped = SCOPED.matcher(word);
        boolean isOfQueue = scoped.matches() && scoped.group(1).equalsIgnoreCase("queue");
        String key = isOfQueue ? scoped.group(3) : word.startsWith("server.") ? word.substring("server.".length()) : "";
        // A queue's limits on time, nodes, GPUs and running jobs are settings of Placewright's.
        boolean hasOwn = isOfQueue && key.matches("(?i).*\\.(walltime|nodect|ngpus)|max_run|max_user_run");
        return Flavour.of(cluster)
                .filter(any -> !hasOwn && OF_PBS.matcher(key).matches())
                .map(flavour -> new SettingKey.Kept(
                        isOfQueue ? SettingKey.Holder.QUEUE : SettingKey.Holder.CLUSTER,
                        isOfQueue ? scoped.group(2) : "",
                        flavour.dialect(),
                        key));
    }

    private static String whyNot(String word, Cluster cluster, List<SettingKey> known) {
        if (word.equalsIgnoreCase(Settings.FAIR_SHARE.word())) {
            return " has no effect beside Slurm's multifactor priority; vary PriorityDecayHalfLife or PriorityWeightFairshare";
        }
        if (word.startsWith(PbsKeys.SCHED_CONFIG)
                && PbsSite.of(cluster).filter(site -> !site.config().isWhole()).isPresent()) {
            return " cannot be varied until the site's sched_config is imported";
        }
        Optional<SlurmSettingTable.Support> support = SlurmSettingTable.of(SlurmSettingTable.Scope.CONTROLLER, word)
                .or(() -> SlurmSettingTable.of(
                        SlurmSettingTable.Scope.CONTROLLER, SlurmConfig.SCHEDULER_PARAMETERS + "=" + word));
        if (support.isPresent() && !SlurmSite.isOne(cluster)) {
            return " is a setting of Slurm's, and this cluster has neither Slurm's configuration nor its policy";
        }
        if (support.filter(kind -> !(kind instanceof SlurmSettingTable.Modelled))
                .isPresent()) {
            return " is not modelled, so it would change nothing in a replay";
        }
        String hint = Names.hint(word, known.stream().map(SettingKey::word).toList());
        return " is no setting that a replay of this cluster obeys"
                + (hint.isEmpty() ? "; 'placewright compare CLUSTER --keys' lists those" : hint);
    }

    /** What the site has set already may stay. */
    static void requireModelled(SlurmSettingTable.Scope scope, String key, String before, String after) {
        Set<String> old = SlurmSettingTable.notModelled(scope, key, before).keySet();
        SlurmSettingTable.notModelled(scope, key, after).forEach((name, lack) -> {
            if (!old.contains(name)) {
                throw new Refusal(Words.quote(name) + " is not modelled: " + lack.effect());
            }
        });
    }

    private static boolean isModelled(SlurmSettingTable.Scope scope, String key) {
        return SlurmSettingTable.of(scope, key)
                .filter(SlurmSettingTable.Modelled.class::isInstance)
                .isPresent();
    }

    private static Stream<Setting<?>> ownSettings() {
        return Settings.all().stream().filter(setting -> !WITHOUT_EFFECT.contains(setting));
    }

    private static RuleTable table(String kind) {
        return Objects.requireNonNull(TABLES.get(kind));
    }

    private static List<String> words(String text) {
        return List.of(text.split("\\s+", -1));
    }
}
