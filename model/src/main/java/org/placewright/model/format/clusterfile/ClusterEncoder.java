package org.placewright.model.format.clusterfile;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Drawing;
import org.placewright.model.cluster.GeneratedSets;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Tag;
import org.placewright.model.cluster.TagGroup;
import org.placewright.model.format.document.Doc;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.Health;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeType;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.ClusterSettings;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Policy;
import org.placewright.model.settings.SettingValues;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Point;
import org.placewright.model.wiring.SwitchPorts;

/** Turns a cluster into its document: ranges folded, defaults left out, and always in the same order. */
public final class ClusterEncoder {
    public static final int VERSION = 2;

    /** A file that needs no more than this format says so, and the release that knows no other still reads it. */
    private static final int FIRST_VERSION = 1;

    private static final Set<PassthroughSettings.Dialect> LATEST_DIALECTS = Set.of(
            PassthroughSettings.Dialect.SLURM_CONTROLLER,
            PassthroughSettings.Dialect.HTCONDOR_SLOTS,
            PassthroughSettings.Dialect.HTCONDOR_CONFIG);

    private ClusterEncoder() {}

    public static Doc.Fields encode(Cluster cluster) {
        ClusterSettings clusterSettings = cluster.settings();
        Doc.Fields document = Doc.mapping()
                .put("placewright", FIRST_VERSION)
                .put("name", clusterSettings.name())
                .putIfAny("description", clusterSettings.description());
        SettingsCodec.encode(clusterSettings.values(), document);
        document.putIfAny(NodeTypeCodec.KEY, byName(cluster.nodeTypes(), NodeType::name, NodeTypeCodec::encode))
                .putIfAny("nodes", nodes(cluster));
        WiringCodec.encode(cluster, document);
        document.putIfAny("outages", OutageCodec.encode(cluster.outages()));
        document.putIfAny("tags", byName(cluster.tags(), Tag::name, ClusterEncoder::tag))
                .putIfAny("tagGroups", byName(cluster.tagGroups(), TagGroup::name, ClusterEncoder::tagGroup))
                .putIfAny("queues", byName(cluster.queues(), Queue::name, ClusterEncoder::queue))
                .putIfAny(
                        "sets",
                        byName(
                                cluster.sets(),
                                PlacementSet::name,
                                set -> shortened(members(set.members())
                                        .putIfAny("key", set.key().equals(PlacementSet.DEFAULT_KEY) ? "" : set.key()))))
                .putIfAny(RackCodec.KEY, RackCodec.encode(cluster.drawing().racks()))
                .putIfAny("generatedSets", generatedSets(cluster.drawing().generatedSets()))
                .putIfAny("notes", Doc.list(cluster.drawing().notes().stream().map(NoteCodec::encode)))
                .putIfAny("positions", positions(cluster.positions()))
                .putIfAny("kept", passthrough(clusterSettings.passthrough()))
                .putIfAny("faults", FaultCodec.encode(clusterSettings.faults()));
        RulesCodec.encode(clusterSettings.rules(), document);
        return needsLatest(cluster) ? document.put("placewright", VERSION) : document;
    }

    static boolean needsLatest(Cluster cluster) {
        return !cluster.rules().isEmpty()
                || !cluster.settings().faults().isEmpty()
                || !cluster.drawing().withPositions(Map.of()).equals(Drawing.NONE)
                || cluster.wiring().switches().stream()
                        .anyMatch(sw -> !sw.ports().equals(SwitchPorts.UNKNOWN)
                                || !sw.chassis().isEmpty()
                                || !sw.network().isEmpty()
                                || sw.attachments().stream()
                                        .anyMatch(cable -> cable.port().isNamed()))
                || cluster.wiring().links().stream()
                        .anyMatch(link ->
                                link.fromPort().isNamed() || link.toPort().isNamed())
                || needsLatest(cluster.settings().values(), cluster.settings().passthrough())
                || cluster.queues().stream().anyMatch(queue -> needsLatest(queue.settings(), queue.passthrough()))
                || !cluster.nodes()
                        .having(spec -> needsLatest(spec.passthrough()))
                        .isEmpty();
    }

    private static boolean needsLatest(PassthroughSettings kept) {
        return !Collections.disjoint(kept.settings().keySet(), LATEST_DIALECTS);
    }

    private static boolean needsLatest(SettingValues values, PassthroughSettings kept) {
        return values.has(Settings.NETWORK)
                || values.has(Settings.ASSUMED_DEFAULT)
                || Policy.of(values) == Policy.BACKFILL
                || Placement.of(values) == Placement.SLURM
                || Placement.of(values) == Placement.HTCONDOR
                || needsLatest(kept);
    }

    private static Doc generatedSets(GeneratedSets generated) {
        Doc.Fields fields = Doc.mapping().putIfAny("names", HostList.fold(generated.names()));
        generated.budget().ifPresent(budget -> fields.put("budget", budget));
        return fields;
    }

    /** Only the sections that hold the site's rules. */
    public static Doc.Fields rules(SiteRules rules) {
        Doc.Fields document = Doc.mapping();
        RulesCodec.encode(rules, document);
        return document;
    }

    private static Doc nodes(Cluster cluster) {
        Map<NodeSpec, List<String>> alike = cluster.nodes().list().stream()
                .collect(Collectors.groupingBy(
                        Node::spec, LinkedHashMap::new, Collectors.mapping(Node::name, Collectors.toList())));
        return Doc.list(alike.entrySet().stream().map(group -> node(cluster, group.getValue(), group.getKey())));
    }

    static Doc node(Cluster cluster, List<String> names, NodeSpec spec) {
        Doc.Fields attributes = Doc.mapping();
        spec.attributes().forEach((name, value) -> attributes.put(name, attribute(value)));
        Doc.Fields entry = Doc.mapping().put("names", HostList.fold(names));
        Optional<NodeSpec> inherited = cluster.typeOf(spec).map(NodeType::spec);
        return inherited
                .map(type -> HardwareCodec.encodeDifference(
                        entry.put("type", spec.type()), spec.hardware(), type.hardware()))
                .orElseGet(() -> HardwareCodec.encode(entry, spec.hardware()))
                .putIfAny("attributes", attributes)
                .putIfAny(
                        "state",
                        spec.condition().health() == Health.UP
                                ? ""
                                : Words.of(spec.condition().health()))
                .putIfAny("reason", spec.condition().reason())
                .putIfAny(
                        "kept",
                        passthrough(inherited
                                .map(type -> NodeTypeCodec.withoutInherited(spec.passthrough(), type.passthrough()))
                                .orElse(spec.passthrough())));
    }

    private static Doc attribute(Attribute value) {
        if (value instanceof Attribute.Flag flag) {
            return Doc.of(flag.value());
        }
        if (value instanceof Attribute.Quantity quantity) {
            return Doc.of(quantity.value());
        }
        if (value instanceof Attribute.Several several) {
            return Doc.texts(several.values());
        }
        boolean passesForAnother =
                value instanceof Attribute.Text && (value.text().isEmpty() || Attribute.Size.isSpelt(value.text()));
        return passesForAnother ? Doc.mapping().put("text", value.text()) : Doc.of(value.text());
    }

    private static Doc tag(Tag tag) {
        return shortened(members(tag.members())
                .putIfAny("description", tag.description())
                .putIfAny("status", tag.status() == Tag.Status.UNRATED ? "" : Words.of(tag.status()))
                .putIfAny("replacement", tag.replacement())
                .putIfAny("aliases", Doc.texts(tag.aliases())));
    }

    private static Doc tagGroup(TagGroup group) {
        return Doc.mapping()
                .put("tags", Doc.texts(group.tags()))
                .putIfAny(
                        "scope",
                        group.scope() instanceof Selection.All
                                ? ""
                                : group.scope().toString());
    }

    private static Doc queue(Queue queue) {
        Doc.Fields fields = members(queue.members()).putIfAny("description", queue.description());
        SettingsCodec.encode(queue.settings(), fields);
        return shortened(fields.putIfAny("kept", passthrough(queue.passthrough())));
    }

    private static Doc.Fields members(Members members) {
        return members instanceof Members.Rule rule
                ? Doc.mapping().put("rule", rule.selection().toString())
                : Doc.mapping().putIfAny("nodes", HostList.fold(((Members.Listed) members).names()));
    }

    /** A group of which only the nodes are known is written as its host list. */
    static Doc shortened(Doc.Fields group) {
        return group.fields().keySet().equals(Set.of("nodes")) ? group.require("nodes") : group;
    }

    private static Doc positions(Map<String, Point> positions) {
        Doc.Fields fields = Doc.mapping();
        positions.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(NaturalOrder.NAMES))
                .forEach(entry -> fields.put(
                        entry.getKey(),
                        Doc.list(
                                Stream.of(entry.getValue().x(), entry.getValue().y())
                                        .map(value -> Doc.of(Math.round(value))))));
        return fields;
    }

    private static Doc passthrough(PassthroughSettings passthrough) {
        Doc.Fields dialects = Doc.mapping();
        passthrough.settings().forEach((dialect, settings) -> {
            Doc.Fields fields = Doc.mapping();
            settings.forEach((key, value) -> fields.put(
                    key, value.matches("0|[1-9][0-9]{0,8}") ? Doc.of(Long.parseLong(value)) : Doc.of(value)));
            dialects.put(Words.of(dialect), fields);
        });
        return dialects;
    }

    private static <T> Doc byName(List<T> items, Function<T, String> name, Function<T, Doc> value) {
        Doc.Fields fields = Doc.mapping();
        items.forEach(item -> fields.put(name.apply(item), value.apply(item)));
        return fields;
    }
}
