package org.placewright.model.whatif;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.BlockSettings;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.PolicyEdits;
import org.placewright.model.edit.QueueEdits;
import org.placewright.model.rules.Parameters;
import org.placewright.model.rules.RuleKey;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.RuleType;
import org.placewright.model.rules.RuleValues;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.rules.SlurmSettingTable;
import org.placewright.model.settings.ClusterSettings;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.PbsKeys;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.SettingValues;
import org.placewright.model.text.Words;

/** A setting that the engine obeys, wherever in a cluster it is kept. Its value is text, and an empty one is the default. */
public sealed interface SettingKey {
    /** As it stands before the = in a variant. */
    String word();

    String valueIn(Cluster cluster);

    /** Refuses a text that is no value of this setting. */
    Cluster set(Cluster cluster, String value);

    /** One of Placewright's own. Without a queue it is set for the cluster and for every queue. */
    record Own(Setting<?> setting, Optional<String> queue) implements SettingKey {
        public static Own of(Setting<?> setting) {
            return new Own(setting, Optional.empty());
        }

        @Override
        public String word() {
            return queue.map(name -> "queue:" + name + ":").orElse("") + setting.word();
        }

        @Override
        public String valueIn(Cluster cluster) {
            return queue.map(cluster::requireQueue)
                    .or(cluster::defaultQueue)
                    .map(own -> own.inheriting(cluster.settings()).settings())
                    .orElse(cluster.settings().values())
                    .text(setting);
        }

        @Override
        public Cluster set(Cluster cluster, String value) {
            UnaryOperator<SettingValues> change =
                    values -> value.isEmpty() ? values.without(setting) : values.withTyped(setting, value);
            ClusterSettings settings = cluster.settings();
            SettingValues general = change.apply(settings.values());
            if (queue.isPresent() || !setting.belongsTo(Setting.Owner.CLUSTER)) {
                return Edit.all(
                                word(),
                                queue
                                        .map(List::of)
                                        .orElse(cluster.effectiveQueues().stream()
                                                .map(Queue::name)
                                                .toList())
                                        .stream()
                                        .map(name -> QueueEdits.change(
                                                name, own -> own.withSettings(change.apply(own.settings()))))
                                        .toList())
                        .applyTo(cluster);
            }
            return cluster.withSettings(settings.withValues(general))
                    .withQueues(cluster.queues().stream()
                            .map(own -> own.withSettings(own.settings().without(setting)))
                            .toList());
        }
    }

    /** A setting of slurm.conf. */
    record Controller(RuleKey<?> key) implements SettingKey {
        @Override
        public String word() {
            return key.name();
        }

        @Override
        public String valueIn(Cluster cluster) {
            RuleValues values = cluster.rules().config().values();
            return key.type().form() == RuleType.Form.FLAG
                    ? (values.text(key).equals("true") ? "YES" : "NO")
                    : values.text(key);
        }

        @Override
        public Cluster set(Cluster cluster, String value) {
            RuleValues values = PolicyEdits.with(cluster.rules().config().values(), key, value);
            SettingKeys.requireModelled(
                    SlurmSettingTable.Scope.CONTROLLER, key.name(), valueIn(cluster), values.text(key));
            ClusterSettings before = cluster.settings().withSlurmsValues();
            ClusterSettings after =
                    before.withRules(cluster.rules().withConfig(values)).withSlurmsValues();
            // What the user has set in place of Slurm's way stays, unless this very change bears on it.
            Predicate<Setting<?>> follows = setting ->
                    !before.values().text(setting).equals(after.values().text(setting));
            return cluster.withSettings(after.withValues(after.values()
                    .only(follows)
                    .orElse(cluster.settings().values().only(follows.negate()))));
        }
    }

    /** One entry of Slurm's SchedulerParameters. One that takes no number is yes or no. */
    record SchedulerParameter(String word) implements SettingKey {
        private static final Set<String> FLAGS =
                Set.of("assoc_limit_stop", "defer", "ignore_prefer_validation", "pack_serial_at_end");

        @Override
        public String valueIn(Cluster cluster) {
            Map<String, String> all = entries(cluster);
            return FLAGS.contains(word) ? (all.containsKey(word) ? "yes" : "no") : all.getOrDefault(word, "");
        }

        @Override
        public Cluster set(Cluster cluster, String value) {
            SortedMap<String, String> all = entries(cluster);
            if (value.isEmpty() || (FLAGS.contains(word) && !Words.flag(value))) {
                all.remove(word);
            } else {
                all.put(
                        word,
                        FLAGS.contains(word)
                                ? ""
                                : Integer.toString(
                                        Words.integer(value, word.equals("bf_interval") ? -1 : 0, 999_999_999)));
            }
            return new Controller(SlurmConfig.SCHEDULER_PARAMETERS).set(cluster, new Parameters(all).toString());
        }

        private static SortedMap<String, String> entries(Cluster cluster) {
            return new TreeMap<>(cluster.rules()
                    .config()
                    .get(SlurmConfig.SCHEDULER_PARAMETERS)
                    .map(Parameters::values)
                    .orElse(Collections.emptySortedMap()));
        }
    }

    /** A field of a QOS, an association or a licence. */
    record Rule(String kind, RuleTable table, String name, RuleKey<?> key) implements SettingKey {
        @Override
        public String word() {
            return kind + ":" + name + ":" + key;
        }

        @Override
        public String valueIn(Cluster cluster) {
            return cluster.rules()
                    .table(table)
                    .getOrDefault(name, RuleValues.NONE)
                    .text(key);
        }

        @Override
        public Cluster set(Cluster cluster, String value) {
            if (table != RuleTable.LICENCES) {
                SettingKeys.requireModelled(
                        table == RuleTable.QOS ? SlurmSettingTable.Scope.QOS : SlurmSettingTable.Scope.ASSOCIATION,
                        key.name(),
                        valueIn(cluster),
                        value);
            }
            return PolicyEdits.set(table, name, Map.of(key.name(), value)).applyTo(cluster);
        }
    }

    /** What has a setting that is kept in its scheduler's own spelling. */
    enum Holder {
        CLUSTER,
        QUEUE,
        NODE
    }

    /**
     * A setting that is kept in its scheduler's own spelling.
     *
     * @param name the queue, or a selection of nodes
     */
    record Kept(Holder holder, String name, PassthroughSettings.Dialect dialect, String key) implements SettingKey {
        public static final Kept BLOCK_SIZES =
                ofCluster(PassthroughSettings.Dialect.SLURM_TOPOLOGY, BlockSettings.SIZES);

        public static Kept ofCluster(PassthroughSettings.Dialect dialect, String key) {
            return new Kept(Holder.CLUSTER, "", dialect, key);
        }

        @Override
        public String word() {
            boolean isOfServer = holder == Holder.CLUSTER
                    && !key.startsWith(PbsKeys.SCHED_CONFIG)
                    && (dialect == PassthroughSettings.Dialect.PBS || dialect == PassthroughSettings.Dialect.TORQUE);
            return (isOfServer ? "server." : holder == Holder.CLUSTER ? "" : Words.of(holder) + ":" + name + ":") + key;
        }

        /** Of nodes that differ, it is each one's value, with commas. */
        @Override
        public String valueIn(Cluster cluster) {
            Stream<PassthroughSettings> all = switch (holder) {
                case CLUSTER -> Stream.of(cluster.settings().passthrough());
                case QUEUE -> Stream.of(cluster.requireQueue(name).passthrough());
                case NODE ->
                    cluster.nodes().stream(cluster.nodes().examplesOf(cluster.select(name)))
                            .map(node -> node.spec().passthrough());
            };
            return all.map(kept -> kept.anyCase(dialect).getOrDefault(key, ""))
                    .filter(text -> !text.isEmpty())
                    .distinct()
                    .collect(Collectors.joining(","));
        }

        @Override
        public Cluster set(Cluster cluster, String value) {
            KeptValueCheck.require(this, cluster, value);
            return switch (holder) {
                case CLUSTER ->
                    cluster.withSettings(cluster.settings()
                            .withPassthrough(with(cluster.settings().passthrough(), value)));
                case QUEUE ->
                    QueueEdits.change(name, queue -> queue.withPassthrough(with(queue.passthrough(), value)))
                            .applyTo(cluster);
                case NODE ->
                    cluster.withNodes(cluster.nodes()
                            .changed(
                                    cluster.select(name),
                                    spec -> spec.withPassthrough(with(spec.passthrough(), value))));
            };
        }

        private PassthroughSettings with(PassthroughSettings kept, String value) {
            String spelt = kept.of(dialect).keySet().stream()
                    .filter(key::equalsIgnoreCase)
                    .findFirst()
                    .orElse(key);
            // In sched_config, only a time of day may follow a value that is not in quotes.
            boolean needsQuotes = key.endsWith("_sort_key") && !value.startsWith("\"");
            return kept.with(dialect, spelt, value.isEmpty() ? null : needsQuotes ? '"' + value + '"' : value);
        }
    }
}
