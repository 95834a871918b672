package org.placewright.model.scheduler.select;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.placewright.model.job.Packing;
import org.placewright.model.job.SlurmSize;
import org.placewright.model.rules.SlurmVersion;
import org.placewright.model.scheduler.nodes.Allocation;
import org.placewright.model.scheduler.nodes.Capacity;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.nodes.NodeRequirements;
import org.placewright.model.scheduler.nodes.NodeSelector;
import org.placewright.model.scheduler.slurm.Demand;
import org.placewright.model.scheduler.slurm.NodeLayout;
import org.placewright.model.scheduler.slurm.NodeLayouts;
import org.placewright.model.scheduler.slurm.SlurmSite;
import org.placewright.model.scheduler.slurm.Topology;

/**
 * Chooses nodes as Slurm's cons_tres does. It works out what each node offers, and lets the partition's topology pick among them.
 * If that choice falls short, it drops the poorest nodes and tries again.
 */
public final class SlurmSelector implements NodeSelector {
    private static final SlurmVersion WITH_SHORT_SEGMENTS = new SlurmVersion(25, 5);
    private static final SlurmVersion WITH_LONG_SEGMENTS = new SlurmVersion(25, 11);

    private static final int MOST_REMEMBERED = 20_000;

    private record Search(Demand demand, Topology topology, int mostSwitches, FreeResources free) {}

    private final SlurmSite site;
    private final SlurmVersion version;
    private final Cache<Demand, NodeOffers> offers = Caffeine.newBuilder()
            .maximumSize(MOST_REMEMBERED)
            .executor(Runnable::run)
            .build();

    private Optional<LastChoice> last = Optional.empty();

    public SlurmSelector(SlurmSite site) {
        this.site = site;
        version = site.version();
    }

    /** The nodes that the job could use if they were idle. */
    public BitSet suitable(Demand demand, FreeResources idle) {
        NodeLayouts layouts = site.layouts();
        NodeOffers own = new NodeOffers(demand, layouts);
        Set<NodeLayout> found = IntStream.range(0, layouts.distinct().size())
                .filter(at -> own.cpus(layouts.example(at), idle) > 0)
                .mapToObj(layouts.distinct()::get)
                .collect(Collectors.toSet());
        return layouts.where(found::contains);
    }

    @Override
    public long weight(int node) {
        return site.layouts().of(node).weight();
    }

    @Override
    public Capacity capacity(NodeRequirements requirements) {
        List<Demand> parts = requirements.demands();
        NodeOffers first = offersTo(parts.get(0));
        return parts.size() == 1
                ? new Capacity(first.demand.cpus(), first.demand.leastNodes(), first.leastFreeGpus(), first::cpus)
                : new Capacity(
                        0,
                        parts.stream().mapToInt(Demand::leastNodes).sum(),
                        0,
                        (node, free) -> parts.stream()
                                .filter(part -> part.nodes().allowed().get(node))
                                .mapToInt(part -> offersTo(part).cpus(node, free))
                                .max()
                                .orElse(0));
    }

    /** The parts of a heterogeneous job are placed in turn, each on nodes of its own. */
    @Override
    public Optional<Allocation> select(
            NodeRequirements requirements, FreeResources free, BitSet offered, int mostSwitches) {
        offered.and(free.open(false));
        List<Allocation> parts = new ArrayList<>();
        for (Demand demand : requirements.demands()) {
            BitSet own = (BitSet) offered.clone();
            own.and(demand.nodes().allowed());
            Optional<Allocation> part = place(offersTo(demand), free, own, mostSwitches);
            if (part.isEmpty() || requirements.demands().size() == 1) {
                return part;
            }
            parts.add(part.get());
            IntStream.of(part.get().nodes()).forEach(offered::clear);
        }
        return Optional.of(Allocation.sum(parts));
    }

    private NodeOffers offersTo(Demand demand) {
        return offers.get(demand, any -> new NodeOffers(demand, site.layouts()));
    }

    private Optional<Allocation> place(NodeOffers own, FreeResources free, BitSet offered, int mostSwitches) {
        Demand demand = own.demand;
        BitSet required = demand.nodes().required();
        Search search = new Search(demand, topologyFor(demand, offered), mostSwitches, free);
        if (required.cardinality() >= demand.mostNodes()) {
            offered.and(required);
        }
        own.narrow(offered, free);
        if (offered.cardinality() < demand.leastNodes()) {
            return Optional.empty();
        }
        Candidates candidates = last.flatMap(choice -> choice.next(own, free, offered, usesTree(search)))
                .orElseGet(() -> Candidates.of(own, offered, free));
        Choice.Need need = Choice.Need.of(demand);
        List<Choice.Need> sizes = demand.size().nodeCounts().isEmpty()
                ? List.of(need)
                : demand.size().nodeCounts().stream()
                        .filter(count ->
                                count >= need.leastNodes() && count <= Math.min(need.mostNodes(), candidates.size))
                        .sorted(Comparator.reverseOrder())
                        .map(need::onExactly)
                        .toList();
        for (Choice.Need size : sizes) {
            Optional<Taken> taken = withCountedFeatures(demand, candidates)
                    .flatMap(named -> inSegments(search, candidates, size, named));
            if (taken.isPresent()) {
                last = LastChoice.of(demand, free, offered, taken.get());
                return Optional.of(
                        TaskLayout.of(own, taken.get().among(), taken.get().places(), free));
            }
        }
        return Optional.empty();
    }

    /** The nodes that the job names, and for each feature with a count so many more. */
    private static Optional<BitSet> withCountedFeatures(Demand demand, Candidates candidates) {
        BitSet named = (BitSet) demand.nodes().required().clone();
        BitSet counted = new BitSet();
        for (Demand.FeatureCount feature : demand.nodes().counted()) {
            int[] nodes = IntStream.range(0, candidates.size)
                    .filter(at -> feature.nodes().get(candidates.nodes[at]) && !counted.get(candidates.nodes[at]))
                    .boxed()
                    .sorted(Comparator.<Integer, Boolean>comparing(at -> !named.get(candidates.nodes[at]))
                            .thenComparingLong(at -> candidates.weights[at]))
                    .limit(feature.count())
                    .mapToInt(at -> candidates.nodes[at])
                    .toArray();
            if (nodes.length < feature.count()) {
                return Optional.empty();
            }
            IntStream.of(nodes).forEach(counted::set);
        }
        named.or(counted);
        return Optional.of(named);
    }

    private Optional<Taken> inSegments(Search search, Candidates candidates, Choice.Need need, BitSet named) {
        int segment = search.demand.nodes().segment();
        if (segment == 0
                || !(search.topology instanceof Topology.Blocks blocks)
                || (segment > need.leastNodes() && version.isAtLeast(WITH_SHORT_SEGMENTS))) {
            return persistently(search, candidates, need, named);
        }
        int parts = need.leastNodes() / segment;
        if (need.leastNodes() % segment != 0
                || (segment > blocks.sizes().get(0) && !version.isAtLeast(WITH_LONG_SEGMENTS))
                || (parts > 1 && !named.isEmpty())) {
            return Optional.empty();
        }
        BitSet taken = new BitSet();
        for (int part = 0; part < parts; part++) {
            Optional<Taken> own = persistently(
                    search, candidates.where(at -> !taken.get(candidates.nodes[at])), need.part(parts), named);
            if (own.isEmpty()) {
                return own;
            }
            own.get().nodes().forEach(taken::set);
        }
        return Optional.of(
                new Taken(candidates, taken.stream().map(candidates::placeOf).toArray()));
    }

    private Optional<Taken> persistently(Search search, Candidates all, Choice.Need need, BitSet named) {
        if (named.cardinality() > need.mostNodes() || named.stream().anyMatch(node -> all.placeOf(node) < 0)) {
            return Optional.empty();
        }
        for (Candidates candidates = all; ; ) {
            Choice choice = new Choice(candidates, need);
            if (!choice.isPossible()) {
                return Optional.empty();
            }
            named.stream().map(candidates::placeOf).forEach(choice::take);
            if (choose(search, choice) && choice.isEnough()) {
                return Optional.of(new Taken(candidates, choice.taken()))
                        .filter(taken -> search.mostSwitches == Packing.ANY
                                || !(search.topology instanceof Topology.Tree tree)
                                || !usesTree(search)
                                || TreeChoice.leavesUsed(tree, taken) <= search.mostSwitches);
            }
            candidates = withoutPoorest(candidates, named, need.leastNodes());
            if (candidates.size == choice.candidates.size) {
                return Optional.empty();
            }
        }
    }

    /** If too few others would be left, the last of the poorest stay. Nodes that are all alike stay too. */
    private static Candidates withoutPoorest(Candidates all, BitSet named, int leastNodes) {
        LongSummaryStatistics wealth = new LongSummaryStatistics();
        for (int at = 0; at < all.size; at++) {
            if (!named.get(all.nodes[at])) {
                wealth.accept(all.wealth(at));
            }
        }
        BitSet dropped = new BitSet();
        int spare = wealth.getMin() < wealth.getMax() ? all.size - leastNodes : 0;
        for (int at = 0; at < all.size && spare > 0; at++) {
            if (!named.get(all.nodes[at]) && all.wealth(at) == wealth.getMin()) {
                dropped.set(at);
                spare--;
            }
        }
        return all.where(at -> !dropped.get(at));
    }

    private boolean choose(Search search, Choice choice) {
        Demand demand = search.demand;
        Topology topology = search.topology;
        Candidates all = choice.candidates;
        if (topology instanceof Topology.Blocks blocks) {
            return BlockChoice.choose(blocks, choice);
        }
        if (topology instanceof Topology.Rings rings) {
            return inOneRing(rings, choice);
        }
        if (topology instanceof Topology.Tree tree && usesTree(search)) {
            return TreeChoice.choose(tree, choice);
        }
        if (demand.size().is(SlurmSize.Flag.SPREAD)) {
            FlatChoice.inOrder(choice, Comparator.naturalOrder());
        } else if (demand.partition().prefersLeastLoaded()) {
            FlatChoice.inOrder(
                    choice,
                    Comparator.comparingDouble(at -> -(double) search.free.freeCores(all.nodes[at])
                            / site.layouts().of(all.nodes[at]).cpus()));
        } else if (goesToTheEnd(demand)) {
            FlatChoice.inOrder(choice, Comparator.reverseOrder());
        } else {
            FlatChoice.inRuns(choice, demand.size().is(SlurmSize.Flag.CONTIGUOUS));
        }
        return true;
    }

    private boolean usesTree(Search search) {
        Demand demand = search.demand;
        return search.topology instanceof Topology.Tree tree
                && (!tree.isOptional() || search.mostSwitches < Packing.ANY)
                && !demand.size().is(SlurmSize.Flag.SPREAD)
                && !demand.size().is(SlurmSize.Flag.CONTIGUOUS)
                && !demand.partition().prefersLeastLoaded()
                && !goesToTheEnd(demand);
    }

    private boolean goesToTheEnd(Demand demand) {
        return site.parameters().packsSerialAtEnd() && demand.cpus() == 1 && demand.wantedNodes() == 1;
    }

    /** A job that is offered no node in a block is placed without them. From 25.05, so is one that names only nodes in none. */
    private Topology topologyFor(Demand demand, BitSet offered) {
        Topology topology = demand.partition().topology();
        BitSet required = demand.nodes().required();
        BitSet nodes = version.isAtLeast(SlurmVersion.WITH_YAML) && !required.isEmpty() ? required : offered;
        return topology instanceof Topology.Blocks blocks && nodes.stream().allMatch(node -> blocks.blockOf()[node] < 0)
                ? Topology.FLAT
                : topology;
    }

    private static boolean inOneRing(Topology.Rings rings, Choice choice) {
        Candidates all = choice.candidates;
        Optional<int[]> tightest = rings.units().stream()
                .filter(ring -> IntStream.of(choice.taken()).allMatch(at -> ring.get(all.nodes[at])))
                .map(ring -> IntStream.range(0, all.size)
                        .filter(at -> ring.get(all.nodes[at]))
                        .toArray())
                .filter(places -> choice.supplyOf(places).suffices())
                .min(Comparator.comparingInt(places -> places.length));
        tightest.ifPresent(choice::takeFrom);
        return tightest.isPresent();
    }
}
