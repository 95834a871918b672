package org.placewright.model.format.merge;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.placewright.model.check.Difference;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Drawing;
import org.placewright.model.cluster.Groups;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.NodeGroup;
import org.placewright.model.cluster.Note;
import org.placewright.model.cluster.Outage;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Tag;
import org.placewright.model.cluster.TagGroup;
import org.placewright.model.edit.FollowingSets;
import org.placewright.model.format.exchange.FileScope;
import org.placewright.model.node.Condition;
import org.placewright.model.node.NodeType;
import org.placewright.model.rack.Mount;
import org.placewright.model.rack.Rack;
import org.placewright.model.rack.Racks;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.ClusterSettings;
import org.placewright.model.settings.Settings;
import org.placewright.model.wiring.Point;
import org.placewright.model.wiring.Wiring;

/**
 * Merges the settings and members of everything that the user's version or the site's has. What is deleted has been taken out
 * of the versions before. The cost is linear in the nodes and in the members of the groups that changed.
 */
final class ThreeWayMerge {
    private final Versions<Cluster> clusters;
    private final StatedSettings statedSettings;
    private final Conflicts conflicts;
    private final Map<Selection, MemberMerge.Change> pending = new HashMap<>();

    private ThreeWayMerge(Versions<Cluster> clusters, StatedSettings statedSettings, Conflicts conflicts) {
        this.clusters = clusters;
        this.statedSettings = statedSettings;
        this.conflicts = conflicts;
    }

    /** The wiring is merged already. */
    static Cluster of(Versions<Cluster> clusters, Wiring wiring, StatedSettings statedSettings, Conflicts conflicts) {
        return new ThreeWayMerge(clusters, statedSettings, conflicts).cluster(wiring);
    }

    private Cluster cluster(Wiring wiring) {
        Map<String, Point> positions = entries(clusters.map(Cluster::positions), (name, point) -> Optional.empty());
        positions
                .keySet()
                .removeIf(name ->
                        !wiring.has(name) && !clusters.mine().positions().containsKey(name));
        Cluster merged = new Cluster(
                clusterSettings(),
                NodeMerge.of(clusters.map(Cluster::nodes), statedSettings, conflicts),
                wiring,
                new Groups(
                        withDistinctSpellings(groups(GroupKind.TAG)),
                        tagGroups(),
                        withOneDefault(groups(GroupKind.QUEUE)),
                        groups(GroupKind.SET)),
                new Drawing(
                        positions,
                        notes(),
                        nodeTypes(),
                        clusters.mine().drawing().generatedSets(),
                        racks()));
        for (GroupKind<?> kind : GroupKind.ALL) {
            merged = withRulesAmended(merged, kind);
        }
        return FollowingSets.withoutEdited(clusters.mine(), merged)
                .withOutages(outages(clusters.map(Cluster::design)))
                .withTransientOutages(outages(clusters));
    }

    private ClusterSettings clusterSettings() {
        Versions<ClusterSettings> allSettings = clusters.map(Cluster::settings);
        Field.Merged<ClusterSettings> merged = Field.merge(
                Fields.ofSettings(allSettings),
                allSettings,
                ClusterSettings.named("cluster"),
                statedSettings.of(FileScope.Subject.CLUSTER, ""));
        conflicts.add(Difference.Area.CLUSTER, List.of(), merged.clashes());
        return merged.value()
                .withRules(RulesMerge.of(
                        allSettings.map(ClusterSettings::rules),
                        statedSettings.of(FileScope.Subject.CLUSTER, ""),
                        conflicts));
    }

    private <G extends NodeGroup> List<G> groups(GroupKind<G> kind) {
        MemberMerge members = new MemberMerge(clusters, statedSettings, conflicts, kind);
        List<G> merged = new ArrayList<>();
        for (G own : kind.all().apply(clusters.mine())) {
            Versions<Optional<G>> found = clusters.map(cluster -> kind.find(cluster, own.name()));
            if (found.site().isEmpty() && found.base().isEmpty()) {
                merged.add(own);
                continue;
            }
            G blank = kind.plain().apply(own.name(), Members.NONE);
            Versions<G> versions = found.map(group -> group.orElse(blank));
            Field.Merged<G> settings = Field.merge(
                    kind.fields().apply(versions), versions, blank, statedSettings.of(kind.subject(), own.name()));
            conflicts.add(kind.area(), List.of(own.name()), settings.clashes());
            MemberMerge.Merged nodes = members.of(found.map(group -> group));
            if (!nodes.pending().equals(MemberMerge.Change.NONE)) {
                pending.put(own.selection(), nodes.pending());
            }
            merged.add(kind.withMembers().apply(settings.value(), nodes.members()));
        }
        kind.all().apply(clusters.site()).stream()
                .filter(group -> kind.find(clusters.mine(), group.name()).isEmpty())
                .forEach(merged::add);
        return merged;
    }

    private <G extends NodeGroup> Cluster withRulesAmended(Cluster merged, GroupKind<G> kind) {
        MemberMerge members = new MemberMerge(clusters, statedSettings, conflicts, kind);
        return kind.withAll()
                .apply(
                        merged,
                        kind.all().apply(merged).stream()
                                .map(group -> Optional.ofNullable(pending.get(group.selection()))
                                        .map(change ->
                                                kind.withMembers().apply(group, members.amended(merged, group, change)))
                                        .orElse(group))
                                .toList());
    }

    /** Where two tags now share a spelling, it belongs to the one that the site gives it to. */
    private List<Tag> withDistinctSpellings(List<Tag> tags) {
        Map<String, String> owners = new HashMap<>();
        Stream.of(tags, clusters.site().tags())
                .flatMap(List::stream)
                .forEach(tag -> tag.spellings().forEach(spelling -> owners.put(spelling, tag.name())));
        return tags.stream()
                .filter(tag -> tag.name().equals(owners.get(tag.name())))
                .map(tag -> tag.withAliases(tag.aliases().stream()
                        .filter(alias -> tag.name().equals(owners.get(alias)))
                        .toList()))
                .toList();
    }

    private List<Queue> withOneDefault(List<Queue> queues) {
        List<String> defaults = defaultsAmong(queues);
        List<String> atSite = defaultsAmong(clusters.site().queues());
        if (defaults.size() < 2) {
            return queues;
        }
        List<String> mine = defaultsAmong(clusters.mine().queues());
        if (!mine.equals(defaultsAmong(clusters.lastImport().queues()))) {
            conflicts.add(new Conflict(
                    Difference.Area.CLUSTER,
                    List.of(),
                    "default queue",
                    String.join("", mine),
                    String.join("", atSite)));
        }
        return queues.stream()
                .map(queue -> queue.with(Settings.DEFAULT, atSite.contains(queue.name())))
                .toList();
    }

    private static List<String> defaultsAmong(List<Queue> queues) {
        return queues.stream()
                .filter(queue -> queue.is(Settings.DEFAULT))
                .map(Queue::name)
                .toList();
    }

    private List<Note> notes() {
        Versions<List<Note>> notes = clusters.map(cluster -> cluster.drawing().notes());
        return Stream.concat(
                        notes.mine().stream()
                                .filter(note -> notes.site().contains(note)
                                        || !notes.base().contains(note)),
                        notes.site().stream().filter(note -> !notes.base().contains(note)))
                .distinct()
                .toList();
    }

    private Racks racks() {
        Versions<Racks> racks = clusters.map(cluster -> cluster.drawing().racks());
        Function<Optional<Mount>, String> text = mount ->
                mount.map(own -> (own.rack() + " " + own.slot()).strip()).orElse("");
        return new Racks(
                List.copyOf(entries(racks.map(all -> byKey(all.racks(), Rack::name)), (name, rack) -> Optional.empty())
                        .values()),
                entries(
                        racks.map(Racks::mounts),
                        (thing, mounts) -> Optional.of(new Conflict(
                                Difference.Area.NODE,
                                List.of(thing),
                                "rack",
                                text.apply(mounts.mine()),
                                text.apply(mounts.site())))));
    }

    private List<NodeType> nodeTypes() {
        return List.copyOf(entries(
                        clusters.map(cluster -> byKey(cluster.nodeTypes(), NodeType::name)),
                        (name, types) -> Optional.of(new Conflict(
                                Difference.Area.CLUSTER,
                                List.of(),
                                "node type " + name,
                                types.mine().map(NodeType::summary).orElse(""),
                                types.site().map(NodeType::summary).orElse(""))))
                .values());
    }

    private List<TagGroup> tagGroups() {
        Function<Optional<TagGroup>, String> text =
                found -> found.map(group -> String.join(", ", group.tags()) + " on " + group.scope())
                        .orElse("");
        return List.copyOf(entries(
                        clusters.map(cluster -> byKey(cluster.tagGroups(), TagGroup::name)),
                        (name, groups) -> Optional.of(new Conflict(
                                Difference.Area.CLUSTER,
                                List.of(),
                                "tag group " + name,
                                text.apply(groups.mine()),
                                text.apply(groups.site()))))
                .values());
    }

    private List<Outage> outages(Versions<Cluster> versions) {
        Function<Optional<Outage>, String> text =
                found -> found.map(Outage::condition).orElse(Condition.UP).toString();
        return List.copyOf(entries(
                        versions.map(cluster -> byKey(cluster.outages(), Outage::part)),
                        (part, outages) -> Optional.of(new Conflict(
                                Difference.Area.CLUSTER,
                                List.of(),
                                "state of " + part,
                                text.apply(outages.mine()),
                                text.apply(outages.site()))))
                .values());
    }

    /** For what only cluster files have, where an absent entry is no statement. */
    private <K, V> Map<K, V> entries(
            Versions<Map<K, V>> maps, BiFunction<K, Versions<Optional<V>>, Optional<Conflict>> describe) {
        Map<K, V> merged = new HashMap<>(maps.mine());
        Stream.concat(maps.base().keySet().stream(), maps.site().keySet().stream())
                .distinct()
                .forEach(key -> {
                    Versions<Optional<V>> values = maps.map(map -> Optional.ofNullable(map.get(key)));
                    if (!values.site().equals(values.base()) && !values.site().equals(values.mine())) {
                        merged.compute(key, (same, old) -> values.site().orElse(null));
                        if (!values.mine().equals(values.base())) {
                            describe.apply(key, values).ifPresent(conflicts::add);
                        }
                    }
                });
        return merged;
    }

    private static <K, V> Map<K, V> byKey(List<V> items, Function<V, K> key) {
        Map<K, V> map = new LinkedHashMap<>();
        items.forEach(item -> map.put(key.apply(item), item));
        return map;
    }
}
