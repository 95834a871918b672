package org.placewright.model.format.slurm;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.placewright.model.cluster.BlockSettings;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.placement.BlockRule;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Speed;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.Wiring;

/** The lines of topology.conf. */
final class TopologyLines {
    /** A ring is not modelled. Its nodes are kept under this and its name. */
    static final String RING = "ring ";

    /** Without BlockSizes, Slurm doubles the size of one block four times. */
    private static final int SIZES_BY_DEFAULT = 5;

    private final ImportBuilder builder;
    private final Map<String, Set<String>> nodesOfSwitch = new LinkedHashMap<>();
    private final Set<Link> links = new LinkedHashSet<>();
    private final Set<String> sources = new LinkedHashSet<>();
    private final Map<String, Integer> blocks = new LinkedHashMap<>();
    /** scontrol prints no BlockSizes, but a size with each block and each group of blocks. */
    private final NavigableSet<Integer> listedSizes = new TreeSet<>();

    private Optional<ConfLine> blockSizes = Optional.empty();

    TopologyLines(ImportBuilder builder) {
        this.builder = builder;
    }

    static boolean isOne(ConfLine line) {
        return Set.of("switchname", "blockname", "blocksizes", "aggregatedblock", "ringname")
                .contains(line.kind());
    }

    boolean isEmpty() {
        return nodesOfSwitch.isEmpty() && blocks.isEmpty();
    }

    void add(ConfLine line) {
        line.count("BlockSize", 1, HostList.MAX_NAMES).ifPresent(listedSizes::add);
        switch (line.kind()) {
            case "switchname" -> addSwitch(line);
            case "blockname" -> addBlock(line);
            case "blocksizes" -> blockSizes = Optional.of(line);
            case "ringname" -> {
                line.hosts("Nodes").forEach(node -> builder.mention(node, NodeSpec.UNKNOWN));
                builder.addPassthrough(
                        PassthroughSettings.Dialect.SLURM_TOPOLOGY,
                        Map.of(RING + line.subject(), line.get("Nodes").orElse("")));
            }
            default -> {
                /* Of the larger blocks that scontrol prints, only the size is news. */
            }
        }
    }

    private void addBlock(ConfLine line) {
        blocks.merge(line.subject(), line.hosts("Nodes").size(), Integer::sum);
        line.place()
                .check(() -> builder.addToSet(
                        PlacementSet.BLOCK_KEY,
                        line.subject(),
                        line.hosts("Nodes").stream()
                                .filter(name -> !name.equals("(null)"))
                                .toList()));
    }

    private void addSwitch(ConfLine line) {
        String name = line.place().locate(() -> Names.checked("switch", line.subject()));
        List<String> children = line.hosts("Switches");
        // scontrol prints Level=, and repeats on an upper switch all the nodes below it.
        List<String> nodes = !children.isEmpty() && line.get("Level").isPresent() ? List.of() : line.hosts("Nodes");
        nodesOfSwitch.computeIfAbsent(name, key -> new LinkedHashSet<>()).addAll(nodes);
        children.forEach(child -> links.add(Link.parent(name, child)));
        sources.add(line.place().file());
    }

    /** Under topology/hypercube each switch lists its neighbours, as NAME-SPEED. */
    boolean isHypercube() {
        return !links.isEmpty()
                && links.stream()
                        .allMatch(link ->
                                !nodesOfSwitch.containsKey(link.to()) && nodesOfSwitch.containsKey(neighbour(link)));
    }

    private static String neighbour(Link link) {
        return link.to().replaceFirst("-\\d+$", "");
    }

    /** Both ends list a cable. */
    private List<Link> cables() {
        return links.stream()
                .map(link -> NaturalOrder.sortedDistinct(List.of(link.from(), neighbour(link))))
                .distinct()
                .filter(ends -> ends.size() == 2)
                .map(ends -> Link.cable(ends.get(0), ends.get(1), Speed.UNKNOWN))
                .toList();
    }

    void finish() {
        builder.addFabric(
                String.join(" and ", sources),
                Wiring.of(
                        nodesOfSwitch.entrySet().stream()
                                .map(entry -> Switch.of(entry.getKey(), entry.getValue()))
                                .toList(),
                        isHypercube() ? cables() : List.copyOf(links)));

        blockSizes.ifPresent(line -> {
            // Sizes that are no numbers are bad syntax.
            line.get("BlockSizes", text -> Words.integers(text, 1, HostList.MAX_NAMES));
            if (blocks.isEmpty()) {
                builder.warn(line.place(), "BlockSizes is given, but no block");
            }
            builder.addPassthrough(
                    PassthroughSettings.Dialect.SLURM_TOPOLOGY, Map.of(BlockSettings.SIZES, line.subject()));
        });
        List<Integer> usual = BlockRule.usualSizes(blocks.values().stream()
                .filter(size -> size > 0)
                .mapToInt(Integer::intValue)
                .summaryStatistics());
        if (listedSizes.isEmpty() && usual.size() > SIZES_BY_DEFAULT) {
            listedSizes.addAll(usual.subList(0, SIZES_BY_DEFAULT));
        }
        if (blockSizes.isEmpty() && !listedSizes.isEmpty() && BlockRule.arePowerOfTwoSteps(List.copyOf(listedSizes))) {
            builder.addPassthrough(
                    PassthroughSettings.Dialect.SLURM_TOPOLOGY,
                    Map.of(
                            BlockSettings.SIZES,
                            listedSizes.stream().map(String::valueOf).collect(Collectors.joining(","))));
        }
        if (!List.copyOf(blocks.keySet()).equals(NaturalOrder.sortedDistinct(blocks.keySet()))) {
            builder.addPassthrough(
                    PassthroughSettings.Dialect.SLURM_TOPOLOGY,
                    Map.of(BlockSettings.ORDER, HostList.foldInOrder(List.copyOf(blocks.keySet()))));
        }
    }
}
