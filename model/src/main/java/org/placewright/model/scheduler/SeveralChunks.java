package org.placewright.model.scheduler;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jgrapht.alg.flow.EdmondsKarpMFImpl;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.SimpleDirectedWeightedGraph;
import org.placewright.model.cluster.NodeSet;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.job.Chunk;

/**
 * Places a job of several chunks on one island: the choosiest chunk first, and each further one near the nodes already taken.
 * If that takes a node that a later chunk needed, a maximum flow over the classes of like nodes finds a node for every unit, if
 * there is such a way. Chunks of nodes are so placed whenever they can be; packing tasks onto shared nodes is a heuristic.
 */
record SeveralChunks(Fabric fabric, ChunkPlacer placer) {
    private static final int SOURCE = -1;
    private static final int SINK = -2;

    Optional<Grant> place(Footprint footprint, Pool pool, BitSet offered) {
        offered.and(pool.open(footprint.wholeNodes()));
        BitSet connected = (BitSet) offered.clone();
        connected.andNot(pool.cutOff());
        Stream<BitSet> islands = fabric.islands().stream()
                .map(island ->
                        Allocator.both(connected, NodeSet.of(island.nodes()).toBitSet()));
        Stream<BitSet> loneNodes = Allocator.both(offered, pool.cutOff()).stream()
                .filter(node -> pool.freeCores(node) >= footprint.cores())
                .mapToObj(node -> NodeSet.of(node).toBitSet());
        return Stream.concat(islands, loneNodes)
                .filter(nodes -> !nodes.isEmpty())
                .flatMap(nodes -> inTurn(footprint, pool, nodes)
                        .filter(grant -> suits(footprint, grant))
                        .or(() -> matched(footprint, pool, nodes).filter(grant -> suits(footprint, grant)))
                        .stream())
                .findFirst()
                .map(grant -> footprint.wholeNodes()
                        ? new Grant(
                                grant.nodes(),
                                Arrays.stream(grant.nodes())
                                        .map(pool::freeCores)
                                        .toArray(),
                                grant.memoryMiB(),
                                grant.gpus())
                        : grant);
    }

    private static boolean suits(Footprint footprint, Grant grant) {
        return grant.nodes().length <= footprint.mostNodes()
                && footprint.required().stream().allMatch(node -> Arrays.binarySearch(grant.nodes(), node) >= 0);
    }

    private Optional<Grant> inTurn(Footprint footprint, Pool pool, BitSet nodes) {
        Pool left = new Pool(pool);
        Footprint sharing = footprint.onSharedNodes();
        List<Grant> grants = new ArrayList<>();
        BitSet taken = new BitSet();
        for (Footprint.Need need : footprint.needs().stream()
                .sorted(Comparator.<Footprint.Need>comparingInt(
                                need -> Allocator.both(need.nodes(), nodes).cardinality())
                        .thenComparingInt(need -> -need.chunk().each().cores()))
                .toList()) {
            BitSet open = Allocator.both(need.nodes(), nodes);
            if (need.chunk().unit() == Chunk.Unit.NODE) {
                open.andNot(taken);
            }
            BitSet required = NodeSet.of(footprint.required().stream()
                            .filter(node -> open.get(node) && !taken.get(node))
                            .limit(need.chunk().count()))
                    .toBitSet();
            Optional<Grant> grant = placer.place(
                    need.chunk(), sharing, left, open, required, taken.stream().toArray());
            if (grant.isEmpty()) {
                return Optional.empty();
            }
            left.take(grant.get());
            grants.add(grant.get());
            Arrays.stream(grant.get().nodes()).forEach(taken::set);
        }
        return Optional.of(Grant.sum(grants));
    }

    /** The chunks are vertices from 0, and the classes of nodes that serve the same chunks follow them. */
    private static Optional<Grant> matched(Footprint footprint, Pool pool, BitSet nodes) {
        List<Footprint.Need> needs = footprint.needs();
        long wanted = needs.stream().mapToLong(need -> need.chunk().count()).sum();
        if (wanted > nodes.cardinality()) {
            return Optional.empty();
        }
        List<Map.Entry<List<Integer>, List<Integer>>> classes = List.copyOf(nodes.stream()
                .boxed()
                .sorted(Comparator.comparing(node -> !footprint.required().get(node)))
                .collect(Collectors.groupingBy(
                        node -> IntStream.range(0, needs.size())
                                .filter(i -> needs.get(i).nodes().get(node)
                                        && pool.units(node, needs.get(i).chunk(), false) > 0)
                                .boxed()
                                .toList(),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .entrySet());
        SimpleDirectedWeightedGraph<Integer, DefaultWeightedEdge> graph =
                new SimpleDirectedWeightedGraph<>(DefaultWeightedEdge.class);
        IntStream.range(SINK, needs.size() + classes.size()).forEach(graph::addVertex);
        IntStream.range(0, needs.size())
                .forEach(i -> graph.setEdgeWeight(
                        graph.addEdge(SOURCE, i), needs.get(i).chunk().count()));
        for (int c = 0; c < classes.size(); c++) {
            int vertex = needs.size() + c;
            int size = classes.get(c).getValue().size();
            graph.setEdgeWeight(graph.addEdge(vertex, SINK), size);
            classes.get(c).getKey().forEach(i -> graph.setEdgeWeight(graph.addEdge(i, vertex), size));
        }
        EdmondsKarpMFImpl<Integer, DefaultWeightedEdge> flow = new EdmondsKarpMFImpl<>(graph);
        if (Math.round(flow.getMaximumFlowValue(SOURCE, SINK)) < wanted) {
            return Optional.empty();
        }
        List<Grant> grants = new ArrayList<>();
        for (int c = 0; c < classes.size(); c++) {
            Iterator<Integer> members = classes.get(c).getValue().iterator();
            for (int i : classes.get(c).getKey()) {
                int count = (int) Math.round(flow.getFlowMap().getOrDefault(graph.getEdge(i, needs.size() + c), 0.0));
                if (count > 0) {
                    grants.add(pool.plan(
                            needs.get(i).chunk().resized(count),
                            false,
                            IntStream.generate(members::next).limit(count).toArray()));
                }
            }
        }
        return Optional.of(Grant.sum(grants));
    }
}
