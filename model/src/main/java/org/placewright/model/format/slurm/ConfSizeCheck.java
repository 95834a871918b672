package org.placewright.model.format.slurm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.io.InputSizeGuard;
import org.placewright.model.format.io.Place;
import org.placewright.model.text.FoldedNames;
import org.placewright.model.text.Words;

/**
 * Counts the nodes and links that Slurm's files would expand to, so that an oversized input is refused before it fills
 * memory.
 */
final class ConfSizeCheck {
    private static final ConfLine NO_DEFAULTS = new ConfLine(Doc.NOWHERE, List.of());

    private final InputSizeGuard count;
    private final Map<String, Long> featureSizes = new HashMap<>();
    private final Map<String, ConfLine> nodeSets = new HashMap<>();
    private final Map<String, Long> setUses = new HashMap<>();
    private final List<Place> withAllNodes = new ArrayList<>();
    private ConfLine nodeDefaults = NO_DEFAULTS;
    private ConfLine partitionDefaults = NO_DEFAULTS;
    private long nodes;

    ConfSizeCheck(InputSizeGuard count) {
        this.count = count;
    }

    void add(ConfLine line) {
        switch (line.kind()) {
            case "nodename" -> addNodes(line);
            case "partitionname" -> addPartition(line);
            case "nodeset" -> nodeSets.put(line.subject(), line);
            case "downnodes" -> count.mentions(line.place(), size(line, "DownNodes"), 1);
            case "switchname" -> addSwitch(line);
            case "blockname", "ringname" -> count.nodes(line.place(), line.folded("Nodes"));
            default -> count.nodes(line.place(), (GresLines.isOne(line) ? line : NO_DEFAULTS).folded("NodeName"));
        }
    }

    /** A node set is spelt out in each partition that names it, and so is ALL. */
    void finish() {
        withAllNodes.forEach(partition -> count.mentions(partition, nodes, 1));
        nodeSets.forEach((name, set) -> count.mentions(
                set.place(),
                size(set, "Nodes")
                        + featureSizes.getOrDefault(set.get("Feature").orElse(""), 0L),
                setUses.getOrDefault(name, 0L)));
    }

    private void addNodes(ConfLine own) {
        ConfLine line = own.over(nodeDefaults);
        if (line.subject().equalsIgnoreCase("DEFAULT")) {
            nodeDefaults = line;
            return;
        }
        FoldedNames names = line.folded("NodeName");
        count.nodes(line.place(), names);
        nodes += names.size();
        Stream.of("Features", "Feature", "AvailableFeatures", "Partitions")
                .flatMap(key -> Words.list(line.get(key).orElse("")).stream())
                .forEach(feature -> {
                    count.mentions(line.place(), names.size(), 1);
                    featureSizes.merge(feature, (long) names.size(), Long::sum);
                });
    }

    private void addPartition(ConfLine own) {
        ConfLine line = own.over(partitionDefaults);
        if (line.subject().equalsIgnoreCase("DEFAULT")) {
            partitionDefaults = line;
            return;
        }
        if (isAll(line, "Nodes")) {
            withAllNodes.add(line.place());
        } else {
            count.mentions(line.place(), line.folded("Nodes").size(), 1);
        }
        Words.list(line.get("Nodes").orElse("")).stream()
                .filter(nodeSets::containsKey)
                .forEach(set -> setUses.merge(set, 1L, Long::sum));
    }

    private void addSwitch(ConfLine line) {
        FoldedNames children = line.folded("Switches");
        count.links(line.place(), children.size(), 1);
        if (children.size() == 0 || line.get("Level").isEmpty()) {
            count.nodes(line.place(), line.folded("Nodes"));
        }
    }

    private static boolean isAll(ConfLine line, String key) {
        return Words.list(line.get(key).orElse("")).stream().anyMatch("ALL"::equalsIgnoreCase);
    }

    private long size(ConfLine line, String key) {
        return isAll(line, key) ? nodes : line.folded(key).size();
    }
}
