package org.placewright.model.cluster;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.rack.Racks;
import org.placewright.model.selection.Comparisons;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Finds the nodes that a selection names in one cluster. */
public final class Selector {
    /** What {@code state:} accepts. */
    public enum State {
        UP,
        NO_FABRIC,
        DRAINED,
        DOWN,
        DRAINING,
        IDLE,
        BUSY,
        /** A reading did not say whether the node is idle or busy. */
        USE_UNKNOWN,
        CLOUD,
        POWERED_DOWN,
        FUTURE
    }

    private static final int MAX_UNKNOWN_SHOWN = 10_000;

    private final Cluster cluster;
    private final NodeTable nodes;
    private final NodeSet busy;
    private final NodeSet useUnknown;
    private final boolean strict;

    private Selector(Cluster cluster, NodeSet busy, NodeSet useUnknown, boolean strict) {
        this.cluster = cluster;
        this.nodes = cluster.nodes();
        this.busy = busy;
        this.useUnknown = useUnknown;
        this.strict = strict;
    }

    /** Refuses an unknown or ambiguous name. */
    public static Selector strict(Cluster cluster) {
        return new Selector(cluster, NodeSet.EMPTY, NodeSet.EMPTY, true);
    }

    /** Lets an unknown name select nothing, and takes an ambiguous one as a tag. */
    public static Selector lenient(Cluster cluster) {
        return new Selector(cluster, NodeSet.EMPTY, NodeSet.EMPTY, false);
    }

    public Selector withUse(NodeSet inUse, NodeSet unknown) {
        return new Selector(cluster, inUse, unknown, strict);
    }

    public NodeSet select(Selection selection) {
        if (selection instanceof Selection.Not not) {
            return nodes.all().minus(select(not.operand()));
        }
        if (selection instanceof Selection.Joined joined) {
            return joined.operands().stream()
                    .map(this::select)
                    .reduce(joined.connective() == Selection.Connective.AND ? NodeSet::and : NodeSet::or)
                    .orElse(NodeSet.EMPTY);
        }
        try {
            if (selection instanceof Selection.Comparison comparison) {
                return compared(comparison);
            }
            return selection instanceof Selection.Named named ? named(named) : nodes.all();
        } catch (Refusal refusal) {
            if (strict) {
                throw refusal;
            }
            return NodeSet.EMPTY;
        }
    }

    /** A node matches by its place in a rack, or by an attribute of that name. */
    private NodeSet compared(Selection.Comparison term) {
        Racks racks = cluster.drawing().racks();
        if (racks.isEmpty() || !Racks.PROPERTIES.contains(term.property())) {
            return Comparisons.select(nodes, term);
        }
        NodeSet byPlace =
                nodes.where(node -> Comparisons.holdsForText(racks.property(node.name(), term.property()), term));
        NodeSet found = !nodes.attributeNames().contains(term.property())
                ? byPlace
                : term.operator() == Selection.Operator.NOT_EQUAL
                        ? byPlace.and(Comparisons.select(nodes, term))
                        : byPlace.or(Comparisons.select(nodes, term));
        if (found.isEmpty() && term.property().equals("rack") && term.operator() == Selection.Operator.EQUAL) {
            racks.require(term.value());
        }
        return found;
    }

    private NodeSet named(Selection.Named term) {
        String name = term.name();
        return switch (term.space()) {
            case ANY -> tagOrHosts(name);
            case TAG -> cluster.members(cluster.requireTag(name));
            case NODE -> hosts(name, "node", List.of());
            case QUEUE -> cluster.members(cluster.requireQueue(name));
            case SET ->
                cluster.members(cluster.set(name)
                        .orElseThrow(() -> Names.unknown(
                                "placement set",
                                name,
                                cluster.sets().stream().map(PlacementSet::name).toList())));
            case SWITCH -> SwitchNodes.nodesUnder(cluster, cluster.wiring().has(name) ? List.of(name) : switches(name));
            case STATE -> inState(Words.constant(State.class, name));
        };
    }

    private Set<String> switches(String hostList) {
        Set<String> names = new HashSet<>();
        HostList.parse(hostList)
                .forEach(name -> names.add(cluster.wiring().require(name).name()));
        return names;
    }

    private NodeSet tagOrHosts(String name) {
        Optional<Tag> tag = cluster.tag(name);
        if (tag.isPresent() && strict && nodes.has(name)) {
            throw new Refusal(Words.quote(name) + " is both a tag and a node; write tag:" + name + " or node:" + name);
        }
        if (tag.isPresent()) {
            return cluster.members(tag.get());
        }
        if (!nodes.has(name)
                && (cluster.queue(name).isPresent() || cluster.wiring().has(name))) {
            throw new Refusal("there is no tag or node " + Words.quote(name) + "; did you mean "
                    + (cluster.wiring().has(name) ? "switch:" : "queue:") + name + "?");
        }
        return hosts(name, name.contains("[") ? "node" : "tag or node", cluster.tagSpellings());
    }

    private NodeSet hosts(String hostList, String kind, List<String> otherNames) {
        if (nodes.has(hostList)) {
            return NodeSet.of(nodes.indexOf(hostList));
        }
        if (hostList.contains("*")) {
            return matching(hostList);
        }
        IntStream.Builder known = IntStream.builder();
        List<String> unknown = new ArrayList<>();
        HostList.parse(hostList).forEach(name -> {
            int index = nodes.indexOf(name);
            if (index >= 0) {
                known.add(index);
            } else if (strict && unknown.size() < MAX_UNKNOWN_SHOWN) {
                unknown.add(name);
            } else if (strict) {
                throw new Refusal("there are no nodes " + HostList.brief(unknown) + ", nor more of that list");
            }
        });
        if (strict && unknown.size() == 1) {
            throw Names.unknown(
                    kind,
                    unknown.get(0),
                    Stream.concat(otherNames.stream(), nodes.names().stream()).toList());
        }
        if (strict && !unknown.isEmpty()) {
            throw new Refusal("there are no nodes " + HostList.brief(unknown));
        }
        return NodeSet.of(known.build());
    }

    private NodeSet matching(String pattern) {
        Predicate<String> matches = Names.matching(pattern);
        NodeSet found = nodes.where(node -> matches.test(node.name()));
        if (found.isEmpty()) {
            throw new Refusal("no node's name matches " + Words.quote(pattern));
        }
        return found;
    }

    private NodeSet inState(State state) {
        return switch (state) {
            case UP, NO_FABRIC, DRAINED, DOWN -> {
                Health health = Health.valueOf(state.name());
                yield nodes.where(node -> node.health() == health);
            }
            case DRAINING -> nodes.inHealth(Health.DRAINED).and(busy);
            case IDLE ->
                nodes.having(spec -> spec.condition().takesJobs()).minus(busy).minus(useUnknown);
            case BUSY -> busy;
            case USE_UNKNOWN -> useUnknown;
            case CLOUD, FUTURE ->
                nodes.having(spec -> state.name()
                        .equalsIgnoreCase(spec.passthrough()
                                .of(PassthroughSettings.Dialect.SLURM)
                                .get("State")));
            case POWERED_DOWN -> nodes.having(spec -> spec.condition().flags().contains(Condition.Flag.POWERED_DOWN));
        };
    }
}
