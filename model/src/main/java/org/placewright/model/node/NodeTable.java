package org.placewright.model.node;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.RandomAccess;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** A cluster's nodes in natural order. A node's place here is its index in every {@link NodeSet}. */
public final class NodeTable {
    public static final NodeTable EMPTY = new NodeTable(List.of());

    private final List<Node> nodes;
    private final List<String> names;
    private final Map<String, Integer> indexes;

    /** Where each run of like nodes starts, and then the end. Most questions are asked once a run. */
    private final int[] runStarts;

    private volatile @Nullable List<ResourceKind> kinds;

    public NodeTable(Collection<Node> unsorted) {
        checkSize(unsorted.size());
        nodes = Names.sortedUnique("node", unsorted, Node::name);
        names = nodes.stream().map(Node::name).toList();
        indexes = new HashMap<>(nodes.size() * 2);
        for (int i = 0; i < nodes.size(); i++) {
            indexes.put(names.get(i), i);
        }
        runStarts = runStarts(nodes);
    }

    private NodeTable(List<Node> nodes, NodeTable sameNames) {
        this.nodes = nodes;
        names = sameNames.names;
        indexes = sameNames.indexes;
        runStarts = runStarts(nodes);
    }

    @SuppressWarnings("ReferenceEquality") // Like nodes share an instance, and two runs of equal ones do no harm.
    private static int[] runStarts(List<Node> nodes) {
        return IntStream.rangeClosed(0, nodes.size())
                .filter(at -> at == 0
                        || at == nodes.size()
                        || nodes.get(at).spec() != nodes.get(at - 1).spec())
                .toArray();
    }

    public static void checkSize(long size) {
        if (size > HostList.MAX_NAMES) {
            throw new Refusal("a cluster holds at most " + Words.number(HostList.MAX_NAMES) + " nodes");
        }
    }

    public int size() {
        return nodes.size();
    }

    public Node get(int index) {
        return nodes.get(index);
    }

    public List<Node> list() {
        return nodes;
    }

    /** The index of a name, or -1. */
    public int indexOf(String name) {
        return indexes.getOrDefault(name, -1);
    }

    public boolean has(String name) {
        return indexes.containsKey(name);
    }

    public NodeSet all() {
        return NodeSet.firstN(size());
    }

    /** The nodes among these names; names of no node are left out. */
    public NodeSet named(Collection<String> wanted) {
        return wanted instanceof SomeNames some && some.all.equals(names)
                ? some.set
                : NodeSet.of(wanted.stream().mapToInt(this::indexOf).filter(index -> index >= 0));
    }

    public NodeSet where(Predicate<Node> test) {
        return NodeSet.of(IntStream.range(0, size()).filter(index -> test.test(get(index))));
    }

    /** As {@link #where}, for a test that does not look at the name. */
    public NodeSet having(Predicate<NodeSpec> test) {
        BitSet found = new BitSet();
        runs().filter(run -> test.test(specOf(run))).forEach(run -> found.set(runStarts[run], runStarts[run + 1]));
        return NodeSet.of(found);
    }

    public NodeSet inHealth(Health health) {
        return having(spec -> spec.condition().health() == health);
    }

    /** Some of these nodes, among which is every hardware, attribute and condition that they have. */
    public NodeSet examplesOf(NodeSet set) {
        BitSet among = set.toBitSet();
        return NodeSet.of(runs().map(run -> among.nextSetBit(runStarts[run])).filter(node -> node >= 0));
    }

    private IntStream runs() {
        return IntStream.range(0, runStarts.length - 1);
    }

    private NodeSpec specOf(int run) {
        return nodes.get(runStarts[run]).spec();
    }

    private long total(NodeSet set, ToLongFunction<Hardware> amount) {
        return set.size() < 8L * runStarts.length
                ? stream(set)
                        .mapToLong(node -> amount.applyAsLong(node.hardware()))
                        .sum()
                : runs().mapToLong(run -> set.countIn(runStarts[run], runStarts[run + 1])
                                * amount.applyAsLong(specOf(run).hardware()))
                        .sum();
    }

    public List<String> names() {
        return names;
    }

    public List<String> names(NodeSet set) {
        return new SomeNames(names, set);
    }

    /** Knows its set, so that the names of a large selection need not be looked up again after each edit. */
    private static final class SomeNames extends AbstractList<String> implements RandomAccess {
        private final List<String> all;
        private final NodeSet set;
        private final int[] indexes;

        SomeNames(List<String> all, NodeSet set) {
            this.all = all;
            this.set = set;
            indexes = set.toArray();
        }

        @Override
        public String get(int at) {
            return all.get(indexes[at]);
        }

        @Override
        public int size() {
            return indexes.length;
        }
    }

    public Stream<Node> stream(NodeSet set) {
        return set.stream().mapToObj(nodes::get);
    }

    public long cores(NodeSet set) {
        return total(set, Hardware::cores);
    }

    /** The declared kinds of resource, and any other that a node has. */
    public List<ResourceKind> kinds() {
        List<ResourceKind> known = kinds;
        if (known == null) {
            known = Hardware.kindsOf(runs().mapToObj(run -> specOf(run).hardware()));
            kinds = known;
        }
        return known;
    }

    public long total(ResourceKind kind, NodeSet set) {
        return total(set, hardware -> hardware.amount(kind));
    }

    /** Empty if the amount of any of these nodes is not known. */
    public OptionalLong knownTotal(ResourceKind kind, NodeSet set) {
        return kind.mayBeUnknown() && total(set, hardware -> hardware.states(kind) ? 0 : 1) > 0
                ? OptionalLong.empty()
                : OptionalLong.of(total(kind, set));
    }

    /** Of all types together. */
    public Resources totals(NodeSet set) {
        return Resources.of(kinds(), kind -> total(kind, set));
    }

    public SortedSet<String> attributeNames() {
        SortedSet<String> found = new TreeSet<>(NaturalOrder.NAMES);
        runs().forEach(run -> found.addAll(specOf(run).attributes().keySet()));
        return found;
    }

    /** The same nodes at the same indexes, with the chosen ones changed. */
    public NodeTable changed(NodeSet chosen, UnaryOperator<NodeSpec> change) {
        IdentityHashMap<NodeSpec, NodeSpec> changedSpecs = new IdentityHashMap<>();
        List<Node> copy = new ArrayList<>(nodes);
        chosen.stream()
                .forEach(i -> copy.set(i, new Node(names.get(i), changedSpecs.computeIfAbsent(get(i).spec(), change))));
        return new NodeTable(List.copyOf(copy), this);
    }

    /** As {@link #changed}, for nodes that each have a value of their own, by name. Names of no node are left out. */
    public <V> NodeTable changedBy(Map<String, V> values, BiFunction<NodeSpec, V, NodeSpec> change) {
        Map<NodeSpec, NodeSpec> shared = new HashMap<>();
        List<Node> copy = new ArrayList<>(nodes);
        values.forEach((name, value) -> {
            if (has(name)) {
                NodeSpec spec = change.apply(get(indexOf(name)).spec(), value);
                copy.set(indexOf(name), new Node(name, shared.computeIfAbsent(spec, first -> first)));
            }
        });
        return values.isEmpty() ? this : new NodeTable(List.copyOf(copy), this);
    }

    /** Whether an index means the same node in both tables. */
    public boolean sameIndexes(NodeTable other) {
        return names.equals(other.names);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NodeTable table && nodes.equals(table.nodes);
    }

    @Override
    public int hashCode() {
        return nodes.hashCode();
    }

    @Override
    public String toString() {
        return HostList.brief(names);
    }

    /** As the nodes spell them. */
    public List<String> typesOf(ResourceKind kind) {
        return stream(examplesOf(all()))
                .flatMap(node -> node.hardware().amounts(kind).stream())
                .map(Amount::type)
                .distinct()
                .toList();
    }
}
