package org.placewright.views.map;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.NodeGroup;
import org.placewright.model.layout.Box;
import org.placewright.model.layout.Edge;
import org.placewright.model.layout.Frame;
import org.placewright.model.layout.Lanes;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSet;
import org.placewright.model.picture.Camera;
import org.placewright.model.picture.MapPainter;
import org.placewright.model.picture.Picture;
import org.placewright.model.status.NodeUsage;
import org.placewright.model.text.Words;

/** What lies under a pixel of the map. The node is -1 where there is none. */
record Hit(int node, Optional<Box> box, Optional<Frame> tile, Optional<Edge> edge) {
    private static final double EDGE_PIXELS = 5;

    static Hit at(MapModel map, double pixelX, double pixelY) {
        Camera camera = map.camera();
        double x = camera.mapX(pixelX);
        double y = camera.mapY(pixelY);
        Optional<Frame> tile = MapPainter.tileAt(map.layout(), camera, x, y);
        Optional<Box> box = tile.isPresent() ? Optional.empty() : map.layout().boxAt(x, y);
        boolean cells = MapPainter.showsCells(camera);
        List<String> picked = map.workspace().focus().switches();
        Optional<Edge> edge = box.isEmpty() && cells
                ? map.layout().edgeNear(x, y, EDGE_PIXELS / camera.scale(), picked.size() > 2 ? List.of() : picked)
                : Optional.empty();
        return new Hit(
                box.filter(found -> cells || !found.places().isEmpty())
                        .map(found -> found.nodeAt(x, y))
                        .orElse(-1),
                box,
                tile,
                edge);
    }

    Optional<Box> switchBox() {
        return box.filter(Box::isSwitch);
    }

    /** The rack that is hit itself, and not something in it. */
    Optional<Box> rack(MapModel map) {
        return box.filter(found -> node < 0 && isARack(map, found));
    }

    static boolean isARack(MapModel map, Box box) {
        return map.layout().racks().isPresent()
                && !box.isSwitch()
                && map.workspace().cluster().racks().find(box.name()).isPresent();
    }

    /** A few lines for the card that follows the pointer; none over empty map. */
    List<String> describe(Picture picture) {
        Cluster cluster = picture.cluster();
        if (node >= 0) {
            return describeNode(picture);
        }
        if (tile.isPresent()) {
            return List.of(tile.get().label(), usage(picture, tile.get().nodes()), "Double-click to zoom in");
        }
        if (box.isPresent()) {
            List<String> lines = new ArrayList<>(List.of(picture.layout().labelOf(box.get())));
            int chips = picture.layout().switchesOf(box.get()).size();
            if (chips > 1) {
                lines.add("A director of " + Words.count(chips, "chip"));
            }
            cluster.racks().placeOf(box.get().name()).ifPresent(place -> lines.add(Words.capitalised(place)));
            switchBox()
                    .filter(found -> chips == 1 && cluster.wiring().has(found.name()))
                    .map(found -> cluster.wiring().require(found.name()).description())
                    .filter(text -> !text.isEmpty())
                    .ifPresent(lines::add);
            if (box.get().nodes().length > 0) {
                lines.add(usage(picture, NodeSet.of(box.get().nodes())));
            }
            List<Edge> edges = picture.layout().edgesOf(box.get().name());
            switchBox()
                    .filter(any -> picture.layout().racks().isEmpty())
                    .ifPresent(found -> lines.add(
                            Words.count(edges.stream().mapToInt(Edge::cables).sum(), "link") + " to "
                                    + Words.count(edges.size(), "switch")));
            return lines;
        }
        return edge.map(found -> List.of(
                        found.from().name() + " \u2013 " + found.to().name(), Words.count(found.cables(), "link")))
                .orElse(List.of());
    }

    private List<String> describeNode(Picture picture) {
        Cluster cluster = picture.cluster();
        Node found = cluster.nodes().get(node);
        List<String> lines =
                new ArrayList<>(List.of(found.name(), found.hardware().toString()));
        Condition condition = found.spec().condition();
        NodeUsage usage = picture.usage();
        if (condition.health() != Health.UP || !condition.flags().isEmpty()) {
            lines.add(Words.capitalised(condition.state(usage.isDraining(condition.health(), node)))
                    + (condition.reason().isEmpty() ? "" : ": " + condition.reason()));
        }
        if (condition.hasOrigin()) {
            lines.add("Set " + condition.origin());
        }
        if (usage.busy().contains(node) || usage.unknown().contains(node)) {
            lines.add(
                    (usage.mainJob(node) == 0 ? "In use: " : "Job " + usage.labelOf(usage.mainJob(node)) + "; in use: ")
                            + usage.describe(NodeSet.of(node)));
        }
        switchBox().ifPresent(owner -> lines.add("Switch: " + picture.layout().labelOf(owner)));
        Lanes lanes = picture.layout().lanes();
        IntStream.range(0, lanes.labels().size())
                .filter(rail -> lanes.hasFault(node, rail))
                .forEach(rail -> lines.add("Its cable on " + lanes.labels().get(rail) + " has a fault"));
        cluster.racks().placeOf(found.name()).ifPresent(place -> lines.add(Words.capitalised(place)));
        listed("Tags: ", cluster, cluster.tags()).ifPresent(lines::add);
        listed("Queues: ", cluster, cluster.queues()).ifPresent(lines::add);
        return lines;
    }

    private Optional<String> listed(String label, Cluster cluster, List<? extends NodeGroup> groups) {
        return Optional.of(groups.stream()
                        .filter(group -> cluster.members(group).contains(node))
                        .map(NodeGroup::name)
                        .toList())
                .filter(names -> !names.isEmpty())
                .map(names -> label + Words.some(names, 6));
    }

    private static String usage(Picture picture, NodeSet nodes) {
        int busy = nodes.shared(picture.usage().busy());
        int unknown = nodes.shared(picture.usage().unknown());
        return Words.count(nodes.size(), "node")
                + (busy == 0 ? "" : ", " + Words.number(busy) + " busy")
                + (unknown == 0 ? "" : ", " + Words.number(unknown) + " of unknown use");
    }
}
