package org.placewright.model.scheduler.nodes;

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
import org.placewright.model.fabric.Fabric;
import org.placewright.model.job.Chunk;
import org.placewright.model.node.NodeSet;

/**
 * Places a job of several chunks on one island: the choosiest chunk first, and each further one near the nodes already taken.
 * If that takes a node that a later chunk needed, a maximum flow over the classes of like nodes finds a node for every unit, if
 * there is such a way. Chunks of nodes are so placed whenever they can be; packing tasks onto shared nodes is a heuristic.
 */
record MultiChunkPlacer(Fabric fabric, ChunkPlacer placer) {
    private static final int SOURCE = -1;
    private static final int SINK = -2;

    Optional<Allocation> place(NodeRequirements requirements, FreeResources resources, BitSet offered) {
        offered.and(resources.open(requirements.wholeNodes()));
        BitSet connected = (BitSet) offered.clone();
        connected.andNot(resources.cutOff());
        Stream<BitSet> islands = fabric.islands().stream()
                .map(island ->
                        Allocator.both(connected, NodeSet.of(island.nodes()).toBitSet()));
        Stream<BitSet> loneNodes = Allocator.both(offered, resources.cutOff()).stream()
                .filter(node -> resources.freeCores(node) >= requirements.cores())
                .mapToObj(node -> NodeSet.of(node).toBitSet());
        return Stream.concat(islands, loneNodes)
                .filter(nodes -> !nodes.isEmpty())
                .flatMap(nodes -> inTurn(requirements, resources, nodes)
                        .filter(allocation -> suits(requirements, allocation))
                        .or(() -> matched(requirements, resources, nodes)
                                .filter(allocation -> suits(requirements, allocation)))
                        .stream())
                .findFirst()
                .map(allocation -> requirements.wholeNodes()
                        ? new Allocation(
                                allocation.nodes(),
                                Arrays.stream(allocation.nodes())
                                        .map(resources::freeCores)
                                        .toArray(),
                                allocation.others())
                        : allocation);
    }

    private static boolean suits(NodeRequirements requirements, Allocation allocation) {
        return allocation.nodes().length <= requirements.mostNodes()
                && requirements.required().stream()
                        .allMatch(node -> Arrays.binarySearch(allocation.nodes(), node) >= 0);
    }

    private Optional<Allocation> inTurn(NodeRequirements requirements, FreeResources resources, BitSet nodes) {
        FreeResources left = new FreeResources(resources);
        NodeRequirements sharing = requirements.onSharedNodes();
        List<Allocation> allocations = new ArrayList<>();
        BitSet taken = new BitSet();
        for (NodeRequirements.ChunkNodes chunkNodes : requirements.chunks().stream()
                .sorted(Comparator.<NodeRequirements.ChunkNodes>comparingInt(chunkNodes ->
                                Allocator.both(chunkNodes.nodes(), nodes).cardinality())
                        .thenComparingInt(
                                chunkNodes -> -chunkNodes.chunk().each().cores()))
                .toList()) {
            BitSet open = Allocator.both(chunkNodes.nodes(), nodes);
            if (chunkNodes.chunk().unit() == Chunk.Unit.NODE) {
                open.andNot(taken);
            }
            BitSet required = NodeSet.of(requirements.required().stream()
                            .filter(node -> open.get(node) && !taken.get(node))
                            .limit(chunkNodes.chunk().count()))
                    .toBitSet();
            Optional<Allocation> allocation = placer.place(
                    chunkNodes.chunk(),
                    sharing,
                    left,
                    open,
                    required,
                    taken.stream().toArray());
            if (allocation.isEmpty()) {
                return Optional.empty();
            }
            left.take(allocation.get());
            allocations.add(allocation.get());
            Arrays.stream(allocation.get().nodes()).forEach(taken::set);
        }
        return Optional.of(Allocation.sum(allocations));
    }

    /** The chunks are vertices from 0, and the classes of nodes that serve the same chunks follow them. */
    private static Optional<Allocation> matched(NodeRequirements requirements, FreeResources resources, BitSet nodes) {
        List<NodeRequirements.ChunkNodes> chunks = requirements.chunks();
        long wanted = chunks.stream()
                .mapToLong(chunkNodes -> chunkNodes.chunk().count())
                .sum();
        if (wanted > nodes.cardinality()) {
            return Optional.empty();
        }
        List<Map.Entry<List<Integer>, List<Integer>>> classes = List.copyOf(nodes.stream()
                .boxed()
                .sorted(Comparator.comparing(node -> !requirements.required().get(node)))
                .collect(Collectors.groupingBy(
                        node -> IntStream.range(0, chunks.size())
                                .filter(i -> chunks.get(i).nodes().get(node)
                                        && resources.units(node, chunks.get(i).chunk(), false) > 0)
                                .boxed()
                                .toList(),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .entrySet());
        SimpleDirectedWeightedGraph<Integer, DefaultWeightedEdge> graph =
                new SimpleDirectedWeightedGraph<>(DefaultWeightedEdge.class);
        IntStream.range(SINK, chunks.size() + classes.size()).forEach(graph::addVertex);
        IntStream.range(0, chunks.size())
                .forEach(i -> graph.setEdgeWeight(
                        graph.addEdge(SOURCE, i), chunks.get(i).chunk().count()));
        for (int c = 0; c < classes.size(); c++) {
            int vertex = chunks.size() + c;
            int size = classes.get(c).getValue().size();
            graph.setEdgeWeight(graph.addEdge(vertex, SINK), size);
            classes.get(c).getKey().forEach(i -> graph.setEdgeWeight(graph.addEdge(i, vertex), size));
        }
        EdmondsKarpMFImpl<Integer, DefaultWeightedEdge> flow = new EdmondsKarpMFImpl<>(graph);
        if (Math.round(flow.getMaximumFlowValue(SOURCE, SINK)) < wanted) {
            return Optional.empty();
        }
        List<Allocation> allocations = new ArrayList<>();
        for (int c = 0; c < classes.size(); c++) {
            Iterator<Integer> members = classes.get(c).getValue().iterator();
            for (int i : classes.get(c).getKey()) {
                int count = (int) Math.round(flow.getFlowMap().getOrDefault(graph.getEdge(i, chunks.size() + c), 0.0));
                if (count > 0) {
                    allocations.add(new ChunkRoom(
                                    resources, chunks.get(i).chunk().resized(count), false)
                            .plan(IntStream.generate(members::next).limit(count).toArray()));
                }
            }
        }
        return Optional.of(Allocation.sum(allocations));
    }
}
