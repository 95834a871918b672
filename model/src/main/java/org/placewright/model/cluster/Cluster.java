package org.placewright.model.cluster;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.node.NodeType;
import org.placewright.model.rack.Racks;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.ClusterSettings;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Names;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.wiring.Point;
import org.placewright.model.wiring.Wiring;

/**
 * An immutable cluster. Its parts refer to each other by name, so a cluster that is wrong can still be held, shown and
 * fixed. An edited copy shares the parts that did not change.
 */
public final class Cluster {
    private final ClusterSettings settings;
    private final NodeTable nodes;
    private final Wiring wiring;
    private final Groups groups;
    private final Drawing drawing;
    private final Outages outages;
    private final Memberships memberships = new Memberships(this);
    private volatile @Nullable Racks racks;

    public Cluster(ClusterSettings settings, NodeTable nodes, Wiring wiring, Groups groups, Drawing drawing) {
        this(settings, nodes, wiring, groups, drawing, Outages.NONE);
    }

    private Cluster(
            ClusterSettings settings, NodeTable nodes, Wiring wiring, Groups groups, Drawing drawing, Outages outages) {
        this.outages = outages;
        this.settings = settings;
        this.nodes = nodes;
        this.wiring = wiring;
        this.groups = groups;
        this.drawing = drawing;
    }

    public static Cluster empty(String name) {
        return new Cluster(ClusterSettings.named(name), NodeTable.EMPTY, Wiring.NONE, Groups.NONE, Drawing.NONE);
    }

    public String name() {
        return settings.name();
    }

    public ClusterSettings settings() {
        return settings;
    }

    public SiteRules rules() {
        return settings.rules();
    }

    public NodeTable nodes() {
        return nodes;
    }

    public Wiring wiring() {
        return wiring;
    }

    public Groups groups() {
        return groups;
    }

    public List<Tag> tags() {
        return groups.tags();
    }

    public List<TagGroup> tagGroups() {
        return groups.tagGroups();
    }

    public List<Queue> queues() {
        return groups.queues();
    }

    public List<PlacementSet> sets() {
        return groups.sets();
    }

    public Drawing drawing() {
        return drawing;
    }

    /** The declared ones. {@link NodeTypes} finds the others. */
    public List<NodeType> nodeTypes() {
        return drawing.nodeTypes();
    }

    public Optional<NodeType> typeOf(NodeSpec spec) {
        return spec.type().isEmpty() ? Optional.empty() : Names.find(nodeTypes(), NodeType::name, spec.type());
    }

    /** Those of the drawing, and those that only the nodes' attributes name. */
    public Racks racks() {
        Racks known = Objects.requireNonNullElseGet(racks, () -> RackAttributes.addTo(drawing.racks(), nodes));
        racks = known;
        return known;
    }

    public Cluster withRacks(Racks value) {
        return value.equals(drawing.racks()) ? this : withDrawing(drawing.withRacks(value));
    }

    /** The switches that were placed by hand, by name. */
    public Map<String, Point> positions() {
        return drawing.positions();
    }

    /** The switches, links and adapters that are drained or down. */
    public List<Outage> outages() {
        return outages.current();
    }

    public List<Outage> designedOutages() {
        return outages.designed();
    }

    /** The cluster as it is configured, without the states that a simulation or a reading has put its parts in. */
    public Cluster design() {
        NodeSet changed = nodes.having(NodeSpec::hasTransientState);
        return (changed.isEmpty()
                        ? this
                        : withNodes(nodes.changed(changed, spec -> spec.withTransient(spec.designed()))))
                .withTransientOutages(outages.designed());
    }

    /** Non-empty sets that do not overlap, chosen greedily from the smallest up. */
    public List<PlacementSet> smallestDisjoint(List<PlacementSet> candidates) {
        BitSet taken = new BitSet();
        List<PlacementSet> disjoint = new ArrayList<>();
        for (PlacementSet set : candidates.stream()
                .sorted(Comparator.comparingInt(set -> members(set).size()))
                .toList()) {
            if (!members(set).isEmpty() && members(set).stream().noneMatch(taken::get)) {
                disjoint.add(set);
                members(set).stream().forEach(taken::set);
            }
        }
        return disjoint;
    }

    public List<String> setKeys() {
        return NaturalOrder.sortedDistinct(
                sets().stream().map(PlacementSet::key).toList());
    }

    public List<PlacementSet> setsWithKey(String key) {
        return sets().stream().filter(set -> set.key().equals(key)).toList();
    }

    /** The defined queues, or the implicit one when there is none. */
    public List<Queue> effectiveQueues() {
        return queues().isEmpty() ? List.of(Queue.IMPLICIT) : queues();
    }

    /** The queue marked as the default, or else the only one. */
    public Optional<Queue> defaultQueue() {
        List<Queue> all = effectiveQueues();
        // To Slurm, a lone partition is the default only if it says so.
        boolean isLone = all.size() == 1 && !rules().config().isWhole();
        return all.stream()
                .filter(queue -> isLone || queue.is(Settings.DEFAULT))
                .findFirst()
                .or(() -> all.stream()
                        .filter(queue -> queue.is(Settings.ASSUMED_DEFAULT))
                        .findFirst());
    }

    /** Of the queues that run jobs, the one that has the most of these nodes. */
    public Queue queueHaving(NodeSet wanted) {
        return Collections.max(
                effectiveQueues(),
                Comparator.<Queue, Boolean>comparing(one -> one.destinations().isEmpty())
                        .thenComparing(one -> members(one).shared(wanted))
                        .thenComparing(one -> one.is(Settings.DEFAULT)));
    }

    /** The default queue, if it is only a guess because the imported files did not say. */
    public Optional<Queue> assumedDefaultQueue() {
        return defaultQueue().filter(queue -> queues().size() > 1 && !queue.is(Settings.DEFAULT));
    }

    /** Finds a tag by its name or one of its aliases. */
    public Optional<Tag> tag(String spelling) {
        return Names.find(tags(), Tag::name, spelling)
                .or(() -> tags().stream()
                        .filter(tag -> tag.aliases().contains(spelling))
                        .findFirst());
    }

    public Optional<Queue> queue(String name) {
        return Names.find(effectiveQueues(), Queue::name, name);
    }

    public Optional<PlacementSet> set(String name) {
        return Names.find(sets(), PlacementSet::name, name);
    }

    public Tag requireTag(String spelling) {
        return tag(spelling).orElseThrow(() -> Names.unknown("tag", spelling, tagSpellings()));
    }

    public PlacementSet requireSet(String name) {
        return set(name)
                .orElseThrow(() -> Names.unknown(
                        "placement set",
                        name,
                        sets().stream().map(PlacementSet::name).toList()));
    }

    public Queue requireQueue(String name) {
        return queue(name)
                .orElseThrow(() -> Names.unknown(
                        "queue",
                        name,
                        effectiveQueues().stream().map(Queue::name).toList()));
    }

    /** A tag as a user would write it in a selection: bare, unless a node has the same name. */
    public Selection tagTerm(String name) {
        return new Selection.Named(nodes.has(name) ? Selection.Space.TAG : Selection.Space.ANY, name);
    }

    public List<String> tagSpellings() {
        return tags().stream().flatMap(tag -> tag.spellings().stream()).toList();
    }

    /** The nodes of a group. A faulty part of a rule selects nothing; a check reports it. */
    public NodeSet members(NodeGroup group) {
        return memberships.of(group);
    }

    boolean isCircular(NodeGroup group) {
        return memberships.isCircular(group);
    }

    /** The nodes that a selection names. An unknown or ambiguous name is refused. */
    public NodeSet select(String selection) {
        return Selector.strict(this).select(Selection.parse(selection));
    }

    public Cluster withSettings(ClusterSettings value) {
        return new Cluster(value, nodes, wiring, groups, drawing, outages);
    }

    public Cluster withRules(SiteRules value) {
        return value.equals(rules()) ? this : withSettings(settings.withRules(value));
    }

    public Cluster withNodes(NodeTable value) {
        return new Cluster(settings, value, wiring, groups, drawing, outages);
    }

    public Cluster withWiring(Wiring value) {
        return new Cluster(settings, nodes, value, groups, drawing, outages);
    }

    public Cluster withGroups(Groups value) {
        return new Cluster(settings, nodes, wiring, value, drawing, outages);
    }

    public Cluster withPositions(Map<String, Point> value) {
        return withDrawing(drawing.withPositions(value));
    }

    public Cluster withDrawing(Drawing value) {
        return new Cluster(settings, nodes, wiring, groups, value, outages);
    }

    /** Makes these outages the design's, and the only ones. */
    public Cluster withOutages(List<Outage> value) {
        return with(new Outages(value, value));
    }

    /** Puts the fabric in a state that reaches no cluster file and no export. */
    public Cluster withTransientOutages(List<Outage> value) {
        return with(new Outages(value, outages.designed()));
    }

    /** Copies both the designed and the transient outages of another cluster, for the parts that exist here. */
    public Cluster withOutagesOf(Cluster other, UnaryOperator<Outage> renamed) {
        return with(other.outages.map(renamed));
    }

    private Cluster with(Outages value) {
        Outages valid = value.in(this);
        return valid.equals(outages) ? this : new Cluster(settings, nodes, wiring, groups, drawing, valid);
    }

    public Cluster withTags(List<Tag> value) {
        return withGroups(new Groups(value, tagGroups(), queues(), sets()));
    }

    public Cluster withTagGroups(List<TagGroup> value) {
        return withGroups(new Groups(tags(), value, queues(), sets()));
    }

    public Cluster withQueues(List<Queue> value) {
        return withGroups(new Groups(tags(), tagGroups(), value, sets()));
    }

    public Cluster withSets(List<PlacementSet> value) {
        return withGroups(new Groups(tags(), tagGroups(), queues(), value));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Cluster cluster
                        && settings.equals(cluster.settings)
                        && groups.equals(cluster.groups)
                        && drawing.equals(cluster.drawing)
                        && outages.equals(cluster.outages)
                        && nodes.equals(cluster.nodes)
                        && wiring.equals(cluster.wiring));
    }

    @Override
    public int hashCode() {
        return Objects.hash(settings, nodes, wiring, groups, drawing, outages);
    }

    @Override
    public String toString() {
        return name() + " (" + nodes + ")";
    }
}
