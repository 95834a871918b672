package org.placewright.model.format.clusterfile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Drawing;
import org.placewright.model.cluster.GeneratedSets;
import org.placewright.model.cluster.Groups;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Tag;
import org.placewright.model.cluster.TagGroup;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.io.InputSizeGuard;
import org.placewright.model.format.io.Place;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.node.NodeType;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.ClusterSettings;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Setting;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Point;

/** Turns a document into a cluster. It refuses what it cannot read, and leaves what is merely wrong to the checks. */
public final class ClusterDecoder {
    private static final String[] NODE_KEYS = HardwareCodec.entryKeys("tags", "attributes", "state", "reason", "kept")
            .toArray(String[]::new);

    static final List<String> KEYS = SettingsCodec.keys(
            List.of("$schema", "placewright", "name", "description"),
            Setting.Owner.CLUSTER,
            Stream.concat(
                            Stream.of(
                                    "outages",
                                    NodeTypeCodec.KEY,
                                    "nodes",
                                    "generator",
                                    "switches",
                                    "links",
                                    "tags",
                                    "tagGroups",
                                    "queues",
                                    "sets",
                                    RackCodec.KEY,
                                    "generatedSets",
                                    "notes",
                                    "positions",
                                    "kept",
                                    "faults"),
                            RulesCodec.KEYS.stream())
                    .toList());

    private static final List<String> QUEUE_KEYS =
            SettingsCodec.keys(List.of("nodes", "rule", "description"), Setting.Owner.QUEUE, List.of("kept"));

    private final Map<String, Place> definedAt = new HashMap<>();
    private final List<Node> nodes = new ArrayList<>();
    private final Map<String, List<String>> tagsOnNodes = new HashMap<>();

    private ClusterDecoder() {}

    public static Cluster decode(Doc document, String fallbackName) {
        InputSizeGuard.take(count -> count(document, count));
        return counted(document, fallbackName);
    }

    /** For a document that has been through {@link #count}. */
    static Cluster counted(Doc document, String fallbackName) {
        return document.place().locate(() -> new ClusterDecoder().cluster(document.asFields(), fallbackName));
    }

    static void count(Doc document, InputSizeGuard count) {
        Doc.Fields root = document.asFields();
        root.get("placewright").ifPresent(version -> {
            if (version.asInt(1, Integer.MAX_VALUE) > ClusterEncoder.VERSION) {
                throw version.place()
                        .error("the file has format " + version.text() + ", but this Placewright reads up to "
                                + ClusterEncoder.VERSION + "; use a newer Placewright");
            }
        });
        root.only(KEYS.toArray(String[]::new));
        if (root.get("generator").isPresent()
                && (root.get("switches").isPresent() || root.get("links").isPresent())) {
            throw placeOf(root, "generator").error("give either a generator, or switches and links, not both");
        }
        new DocumentSizeCheck(count).add(root);
    }

    private Cluster cluster(Doc.Fields root, String fallbackName) {
        String name = root.get("name")
                .map(value -> value.as(text -> Names.checked("cluster", text)))
                .orElse(fallbackName);
        Drawing drawing = new Drawing(
                positions(root),
                placeOf(root, "notes")
                        .locate(() -> Drawing.NONE
                                .withNotes(root.items("notes").stream()
                                        .map(NoteCodec::decode)
                                        .toList())
                                .notes()),
                root.entries(NodeTypeCodec.KEY).entrySet().stream()
                        .map(type -> type.getValue()
                                .place()
                                .locate(() -> NodeTypeCodec.decode(
                                        type.getKey(), type.getValue().asFields())))
                        .toList(),
                root.get("generatedSets").map(ClusterDecoder::generatedSets).orElse(GeneratedSets.NONE),
                RackCodec.decode(root));
        root.items("nodes").forEach(entry -> addNodes(entry, drawing.nodeTypes()));
        NodeTable table = new NodeTable(nodes);
        Cluster cluster = new Cluster(
                new ClusterSettings(
                        name,
                        root.text("description"),
                        SettingsCodec.decode(root),
                        passthrough(root),
                        FaultCodec.decode(root),
                        RulesCodec.decode(root)),
                table,
                WiringCodec.decode(root, table),
                Groups.NONE,
                drawing);
        List<Tag> tags = new ArrayList<>(named(root, "tags", this::tag));
        tagsOnNodes.forEach((tag, members) -> tags.add(Tag.of(tag, new Members.Listed(members))));
        List<Queue> queues = named(root, "queues", ClusterDecoder::queue);
        Cluster tagged = placeOf(root, "tags")
                .locate(() -> cluster.withTags(tags))
                .withOutages(OutageCodec.decode(root, cluster));
        return placeOf(root, "queues")
                .locate(() -> tagged.withQueues(queues))
                .withTagGroups(named(root, "tagGroups", ClusterDecoder::tagGroup))
                .withSets(named(
                        root,
                        "sets",
                        (set, fields) -> new PlacementSet(
                                set,
                                members(fields.only("nodes", "rule", "key")),
                                fields.get("key").map(Doc::text).orElse(PlacementSet.DEFAULT_KEY))));
    }

    /** A host list, or a list of them. */
    static List<String> hosts(Doc value) {
        List<String> names = new ArrayList<>();
        for (Doc list : value.asList()) {
            list.as(text -> {
                HostList.expand(text).forEach(name -> names.add(Names.checked("node or switch", name)));
                return text;
            });
        }
        return names;
    }

    private void addNodes(Doc entry, List<NodeType> types) {
        Doc.Fields fields = expanded(entry, "names").only(NODE_KEYS);
        NodeSpec inherited = fields.get("type")
                .map(type -> type.as(name -> Names.find(types, NodeType::name, name)
                        .orElseThrow(() -> Names.unknown(
                                "node type",
                                name,
                                types.stream().map(NodeType::name).toList()))
                        .spec()))
                .orElse(NodeSpec.UNKNOWN);
        Map<String, Attribute> attributes = new HashMap<>();
        fields.entries("attributes")
                .forEach((name, value) -> attributes.put(
                        value.place().locate(() -> NodeSpec.checkedAttributeName(name)), attribute(value)));
        Condition condition = new Condition(
                fields.get("state").map(state -> state.asConstant(Health.class)).orElse(Health.UP),
                fields.text("reason"));
        NodeSpec spec = new NodeSpec(
                HardwareCodec.decode(fields, inherited.hardware()),
                attributes,
                condition,
                condition,
                inherited.type().isEmpty()
                        ? passthrough(fields)
                        : NodeTypeCodec.withInherited(passthrough(fields), inherited.passthrough()),
                inherited.type());
        Place place = fields.require("names").place();
        List<String> names = hosts(fields.require("names"));
        for (String name : names) {
            Place earlier = definedAt.put(name, place);
            if (earlier != null) {
                throw place.error("node " + Words.quote(name) + " is already defined on line " + earlier.line());
            }
            nodes.add(new Node(name, spec));
        }
        tagNames(fields.items("tags"))
                .forEach(tag -> tagsOnNodes
                        .computeIfAbsent(tag, key -> new ArrayList<>())
                        .addAll(names));
    }

    private static Attribute attribute(Doc value) {
        if (value instanceof Doc.Items list) {
            return new Attribute.Several(list.items().stream().map(Doc::text).toList());
        }
        if (value instanceof Doc.Scalar scalar) {
            String text = scalar.kind() == Doc.Kind.BOOLEAN && scalar.text().matches("(?i)true|false")
                    ? scalar.text().toLowerCase(Locale.ROOT)
                    : scalar.text();
            return scalar.kind() != Doc.Kind.STRING || Attribute.Size.isSpelt(text)
                    ? value.place().locate(() -> Attribute.parse(text))
                    : new Attribute.Text(text);
        }
        return new Attribute.Text(value.asFields().only("text").text("text"));
    }

    private Tag tag(String name, Doc.Fields fields) {
        fields.only("nodes", "rule", "description", "status", "replacement", "aliases");
        Members members = members(fields);
        List<String> onNodes = tagsOnNodes.remove(name);
        if (onNodes != null) {
            if (!(members instanceof Members.Listed listed)) {
                throw new Refusal("tag " + Words.quote(name) + " has a rule, so nodes cannot also list it");
            }
            members = new Members.Listed(
                    Stream.concat(listed.names().stream(), onNodes.stream()).toList());
        }
        return new Tag(
                name,
                members,
                fields.text("description"),
                fields.get("status")
                        .map(status -> status.asConstant(Tag.Status.class))
                        .orElse(Tag.Status.UNRATED),
                fields.text("replacement"),
                tagNames(fields.items("aliases")));
    }

    private static List<String> tagNames(List<Doc> items) {
        return items.stream()
                .map(item -> item.as(name -> Names.checked("tag", name)))
                .toList();
    }

    private static TagGroup tagGroup(String name, Doc.Fields fields) {
        fields.only("tags", "scope");
        return new TagGroup(
                name,
                tagNames(fields.items("tags")),
                fields.get("scope").map(scope -> scope.as(Selection::parse)).orElseGet(Selection.All::new));
    }

    private static Queue queue(String name, Doc.Fields fields) {
        fields.only(QUEUE_KEYS.toArray(String[]::new));
        return Queue.of(name, members(fields))
                .withDescription(fields.text("description"))
                .withSettings(SettingsCodec.decode(fields))
                .withPassthrough(passthrough(fields));
    }

    private static Members members(Doc.Fields fields) {
        if (fields.get("rule").isPresent() && fields.get("nodes").isPresent()) {
            throw fields.place().error("give either nodes or a rule, not both");
        }
        return fields.get("rule")
                .<Members>map(rule -> new Members.Rule(rule.as(Selection::parse)))
                .orElseGet(() -> new Members.Listed(
                        fields.get("nodes").map(ClusterDecoder::hosts).orElse(List.of())));
    }

    private static GeneratedSets generatedSets(Doc value) {
        Doc.Fields fields = expanded(value, "names").only("names", "budget");
        return new GeneratedSets(
                Set.copyOf(hosts(fields.require("names"))),
                fields.get("budget").stream()
                        .mapToInt(budget -> budget.asInt(1, Integer.MAX_VALUE))
                        .findFirst());
    }

    private static Map<String, Point> positions(Doc.Fields root) {
        Map<String, Point> positions = new HashMap<>();
        root.entries("positions").forEach((name, value) -> positions.put(name, point(value)));
        return positions;
    }

    static Point point(Doc value) {
        int far = 100_000_000;
        if (value.asList().size() != 2) {
            throw value.place().error("a position is two whole numbers, as [120, 40]");
        }
        return new Point(
                value.asList().get(0).asInt(-far, far), value.asList().get(1).asInt(-far, far));
    }

    private static PassthroughSettings passthrough(Doc.Fields fields) {
        PassthroughSettings passthrough = PassthroughSettings.NOTHING;
        for (Map.Entry<String, Doc> dialect : fields.entries("kept").entrySet()) {
            Map<String, String> settings = new HashMap<>();
            dialect.getValue().asFields().fields().forEach((key, value) -> settings.put(key, value.text()));
            passthrough = passthrough.with(
                    dialect.getValue()
                            .place()
                            .locate(() -> Words.constant(PassthroughSettings.Dialect.class, dialect.getKey())),
                    settings);
        }
        return passthrough;
    }

    private static <T> List<T> named(Doc.Fields root, String section, BiFunction<String, Doc.Fields, T> decode) {
        return root.entries(section).entrySet().stream()
                .map(entry -> entry.getValue()
                        .place()
                        .locate(() -> decode.apply(entry.getKey(), expanded(entry.getValue(), "nodes"))))
                .toList();
    }

    /** A bare host list is short for a mapping with that one key. */
    static Doc.Fields expanded(Doc value, String key) {
        return value instanceof Doc.Fields fields ? fields : new Doc.Fields(Map.of(key, value), value.place());
    }

    static Place placeOf(Doc.Fields root, String key) {
        return root.get(key).orElse(root).place();
    }
}
