package org.placewright.model.picture;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.layout.Box;
import org.placewright.model.layout.Frame;
import org.placewright.model.layout.MapLayout;
import org.placewright.model.layout.Rect;
import org.placewright.model.node.NodeSet;
import org.placewright.model.text.Cancellation;

/**
 * Where a placement set lies on the map: one rectangle if that holds no other node, and otherwise one for each part.
 *
 * @param level 0 for a set with none inside it, and otherwise above those inside it, so that nested outlines keep apart
 */
public record SetOutline(String name, int level, List<Rect> parts) {
    private static final double SMALLEST = 26;
    private static final double STEP = 3.5;
    private static final double TEXT = 10;

    /** The inner ones first. It costs the sum of the sets' sizes. */
    public static List<SetOutline> of(Cluster cluster, MapLayout layout) {
        int[] levels = new int[cluster.nodes().size()];
        List<SetOutline> outlines = new ArrayList<>();
        for (PlacementSet set : cluster.sets().stream()
                .sorted(Comparator.comparingInt(one -> cluster.members(one).size()))
                .toList()) {
            Cancellation.check();
            NodeSet nodes = cluster.members(set);
            int level = nodes.stream().map(node -> levels[node]).max().orElse(0);
            nodes.stream().forEach(node -> levels[node] = level + 1);
            List<Rect> parts = new ArrayList<>();
            cover(layout.root(), nodes, parts);
            Optional<Rect> whole = parts.stream()
                    .reduce(Rect::union)
                    .filter(all -> parts.size() == 1 || nodes.containsAll(layout.nodesIn(all)));
            outlines.add(new SetOutline(set.name(), level, whole.map(List::of).orElse(parts)));
        }
        return outlines;
    }

    private static void cover(Frame frame, NodeSet nodes, List<Rect> parts) {
        for (Frame inner : frame.frames()) {
            if (inner.nodes().intersects(nodes)) {
                if (!inner.label().isEmpty() && nodes.containsAll(inner.nodes())) {
                    parts.add(inner.bounds());
                } else {
                    cover(inner, nodes, parts);
                }
            }
        }
        for (Box box : frame.boxes()) {
            int[] own = IntStream.range(0, box.nodes().length)
                    .filter(at -> nodes.contains(box.nodes()[at]))
                    .toArray();
            if (own.length > 0 && own.length == box.nodes().length) {
                parts.add(box.bounds());
                continue;
            }
            // A rectangle for each run of cells in a row.
            for (int from = 0, to = 0; from < own.length; from = ++to) {
                while (to + 1 < own.length && own[to + 1] == own[to] + 1 && own[to + 1] % box.columns() != 0) {
                    to++;
                }
                parts.add(box.cell(own[from]).union(box.cell(own[to])).grown(-1));
            }
        }
    }

    /** Outlines too small to be told apart are left out, and the others move in to take their place. */
    static void paint(List<SetOutline> outlines, Camera camera, Surface surface, Palette palette) {
        List<SetOutline> seen = outlines.stream()
                .filter(outline -> outline.parts.stream().anyMatch(part -> part.width() * camera.scale() >= SMALLEST))
                .toList();
        int lowest = seen.stream().mapToInt(SetOutline::level).min().orElse(0);
        List<Rect> labels = new ArrayList<>();
        for (SetOutline outline : seen) {
            outline.parts.stream()
                    .filter(part -> part.intersects(camera.visible()))
                    .forEach(part ->
                            surface.outline(outline.around(part, camera, lowest), 5, 1.5, outline.colour(palette)));
        }
        for (SetOutline outline : seen) {
            Rect area = outline.around(outline.parts.get(0), camera, lowest);
            double width = Labels.width(outline.name, TEXT) + 6;
            // Nested sets share corners, so each name takes the first free place along its lower edge.
            DoubleStream.iterate(
                            area.x() + 8,
                            x -> x + width <= area.right() - 4 && area.height() > 4 * TEXT,
                            x -> x + width / 2)
                    .limit(32)
                    .mapToObj(x -> new Rect(x, area.bottom() - TEXT / 2, width, TEXT + 2))
                    .filter(label -> label.intersects(new Rect(0, 0, camera.width(), camera.height()))
                            && labels.stream().noneMatch(label::intersects))
                    .findFirst()
                    .ifPresent(label -> {
                        labels.add(label);
                        surface.fill(label, 3, outline.colour(palette));
                        surface.text(
                                outline.name,
                                label.centreX(),
                                label.centreY(),
                                TEXT,
                                Surface.Align.CENTRE,
                                Palette.foregroundOn(outline.colour(palette)));
                    });
        }
    }

    private Rect around(Rect part, Camera camera, int lowest) {
        return camera.pixels(part).grown(1.5 + (level - lowest) * Math.min(STEP, 1 + camera.scale()));
    }

    private int colour(Palette palette) {
        return Palette.mix(
                List.of(0x7B68C8, 0xCC79A7, 0x999933, 0x009E73, 0x56B4E9).get(level % 5), palette.text(), 0.1);
    }
}
