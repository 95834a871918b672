package org.placewright.model.picture;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Hosts;
import org.placewright.model.layout.Box;
import org.placewright.model.layout.HostCell;
import org.placewright.model.layout.Rect;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Health;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSet;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.text.Words;

/** Paints nodes: as fill bars, as cells, and close up with their names and use. */
public final class NodePainter {
    private static final double SMALLEST_FRAMED = 14;
    private static final double SMALLEST_NAMED = 22;
    private static final double SMALLEST_DETAILED = 64;

    private final Picture picture;
    private final Camera camera;
    private final Surface surface;
    private final BitSet highlighted;
    private final Map<Health, NodeSet> unhealthy = new EnumMap<>(Health.class);
    private final BitSet anyUnhealthy;
    private final int[] colours;
    private final double cellWidth;
    private final double cellHeight;
    private final double inset;

    NodePainter(Picture picture, Camera camera, Surface surface) {
        this.picture = picture;
        this.camera = camera;
        this.surface = surface;
        highlighted = picture.highlighted().toBitSet();
        Stream.of(Health.values())
                .filter(health -> health != Health.UP)
                .forEach(health ->
                        unhealthy.put(health, picture.cluster().nodes().inHealth(health)));
        anyUnhealthy = NodeSet.union(unhealthy.values().stream()).toBitSet();
        List<Colouring.Entry> legend = picture.colouring().legend();
        colours = IntStream.concat(
                        legend.stream().mapToInt(Colouring.Entry::colour),
                        legend.stream().mapToInt(entry -> picture.palette().dimmed(entry.colour())))
                .toArray();
        cellWidth = Box.CELL_WIDTH * camera.scale();
        cellHeight = Box.CELL_HEIGHT * camera.scale();
        inset = cellWidth < 5 ? 0 : Math.max(0.5, cellWidth * 0.04);
    }

    /** The second cue beside colour: a cross for down, a slash for drained, a ring for a dead adapter. */
    public static void mark(Surface surface, Health health, Rect cell, int background) {
        double half = Math.max(2, Math.min(cell.width(), cell.height()) * 0.32);
        double x = cell.centreX();
        double y = cell.centreY();
        double weight = Math.max(1.1, half / 3.2);
        int foreground = Palette.foregroundOn(background);
        if (health == Health.DOWN) {
            surface.line(x - half, y - half, x + half, y + half, weight, foreground);
        }
        if (health == Health.DOWN || health == Health.DRAINED) {
            surface.line(x - half, y + half, x + half, y - half, weight, foreground);
        }
        if (health == Health.NO_FABRIC) {
            surface.outline(new Rect(x - half, y - half, 2 * half, 2 * half), half, weight, foreground);
        }
    }

    void bar(int[] nodes, Rect area) {
        shares(
                nodes,
                area,
                (part, colour) -> surface.fillSmall(part.x(), part.y(), part.width(), part.height(), colour));
    }

    /** One unhealthy node would vanish in a bar, so the worst state in the tile gets a badge. */
    void tileBar(NodeSet nodes, Rect area) {
        shares(nodes.toArray(), area, (part, colour) -> surface.fill(part, 0, colour));
        Health worst = Health.UP;
        for (Map.Entry<Health, NodeSet> state : unhealthy.entrySet()) {
            worst = state.getValue().intersects(nodes) ? state.getKey() : worst;
        }
        if (worst != Health.UP) {
            double side = Math.min(12, area.height());
            Rect badge = new Rect(area.right() - side, area.y(), side, side);
            int colour =
                    worst == Health.DOWN ? Palette.DOWN : worst == Health.DRAINED ? Palette.DRAINED : Palette.NO_FABRIC;
            surface.fill(badge, 0, colour);
            mark(surface, worst, badge, colour);
        }
    }

    private void shares(int[] nodes, Rect area, ObjIntConsumer<Rect> paint) {
        int[] count = new int[colours.length];
        for (int node : nodes) {
            count[colourIndex(node)]++;
        }
        double x = area.x();
        for (int colourIndex = 0; colourIndex < count.length; colourIndex++) {
            if (count[colourIndex] > 0) {
                double width =
                        Math.min(area.right() - x, Math.max(2, area.width() * count[colourIndex] / nodes.length));
                paint.accept(new Rect(x, area.y(), width, area.height()), colours[colourIndex]);
                x += width;
            }
        }
    }

    void cells(Box box) {
        if (!box.places().isEmpty()) {
            eachInItsPlace(
                    box,
                    (cell, node) -> surface.fillSmall(
                            cell.x(), cell.y(), cell.width(), cell.height(), colours[colourIndex(node)]));
            return;
        }
        eachVisible(box, (cell, node) -> {
            if (cellWidth < SMALLEST_NAMED) {
                surface.fillSmall(cell.x(), cell.y(), cell.width(), cell.height(), colours[colourIndex(node)]);
            } else {
                surface.fill(cell, cellWidth / 16, colours[colourIndex(node)]);
            }
        });
    }

    void details(Box box) {
        if (!box.places().isEmpty()) {
            detailsInARack(box);
            return;
        }
        if (cellWidth >= SMALLEST_FRAMED && !box.hosts().isEmpty()) {
            eachVisibleCell(box, (cell, at) -> host(box, at));
        }
        if (cellWidth < SMALLEST_NAMED && !hasUnhealthyNode(box)) {
            return;
        }
        ShortNames names = new ShortNames(
                cellWidth < SMALLEST_NAMED
                        ? Stream.empty()
                        : IntStream.of(box.nodes())
                                .mapToObj(node ->
                                        picture.cluster().nodes().get(node).name()));
        eachVisible(box, (cell, node) -> {
            int colour = colours[colourIndex(node)];
            boolean named = cellWidth >= SMALLEST_NAMED;
            if (health(node) != Health.UP) {
                double side = cell.height() * 0.4;
                mark(surface, health(node), named ? new Rect(cell.right() - side, cell.y(), side, side) : cell, colour);
            }
            if (named) {
                describe(
                        node,
                        names,
                        cell,
                        isDimmed(node) ? picture.palette().mutedText() : Palette.foregroundOn(colour));
            }
            if (named && highlighted.get(node)) {
                surface.outline(
                        cell.grown(1),
                        cellWidth / 16,
                        cellWidth >= SMALLEST_DETAILED ? 2 : 1,
                        picture.palette().accent());
            }
        });
    }

    private void detailsInARack(Box rack) {
        boolean named = cellHeight >= Labels.SMALLEST + 1;
        ShortNames names = new ShortNames(IntStream.of(rack.nodes())
                .filter(any -> named)
                .mapToObj(node -> picture.cluster().nodes().get(node).name()));
        eachInItsPlace(rack, (cell, node) -> {
            int colour = colours[colourIndex(node)];
            double side = Math.min(Math.min(cell.width(), cell.height()), 14);
            if (anyUnhealthy.get(node)) {
                mark(surface, health(node), named ? new Rect(cell.right() - side, cell.y(), side, side) : cell, colour);
            }
            if (named) {
                String name = names.fitted(picture.cluster().nodes().get(node).name(), cell.width() - 2);
                surface.text(
                        name,
                        cell.centreX(),
                        cell.centreY(),
                        Labels.sizeFor(name, cell.width() - 2, Math.min(Labels.LARGEST - 1, cell.height())),
                        Surface.Align.CENTRE,
                        isDimmed(node) ? picture.palette().mutedText() : Palette.foregroundOn(colour));
            }
            if (named && highlighted.get(node)) {
                surface.outline(cell, 0, 1, picture.palette().accent());
            }
        });
    }

    private void eachInItsPlace(Box rack, ObjIntConsumer<Rect> paint) {
        for (int at = 0; at < rack.nodes().length; at++) {
            Rect cell = camera.pixels(rack.cell(at));
            if (cell.bottom() >= 0 && cell.y() <= camera.height()) {
                paint.accept(cellHeight < 3 ? cell : cell.grown(-0.5), rack.nodes()[at]);
            }
        }
    }

    /** A frame round the vnodes of one host, and its name unless its own vnode shows that. */
    private void host(Box box, int at) {
        HostCell host = box.hosts().get(at);
        if (host.isDivided()) {
            Rect cell = box.gridCell(at);
            surface.outline(
                    camera.pixels(cell).grown(-inset / 2),
                    cellWidth / 16,
                    1,
                    picture.palette().boxEdge());
            if (!host.hasOwnVnode()) {
                label(
                        host.name(),
                        camera.pixels(host.strip(cell)),
                        picture.palette().text());
            }
        }
    }

    /** In a part of a host's cell, a vnode goes by what its name adds to the host's. */
    private void describePart(int index, Rect part, int foreground) {
        Node node = picture.cluster().nodes().get(index);
        String host = Hosts.nameOf(node);
        String name = node.name().startsWith(host + "[") ? node.name().substring(host.length()) : node.name();
        String use = used(ResourceKind.CORES, index) + "/" + node.hardware().cores();
        if (node.hardware().cores() > 0
                && part.height() >= 30
                && Labels.width(use, Labels.SMALLEST + 1) < part.width()) {
            label(name, new Rect(part.x(), part.centreY() - 14, part.width(), 14), foreground);
            label(use, new Rect(part.x(), part.centreY(), part.width(), 14), foreground);
        } else {
            label(name, part, foreground);
        }
    }

    private void label(String text, Rect area, int colour) {
        if (area.height() >= Labels.SMALLEST + 1) {
            double size = Labels.sizeFor(text, area.width() - 2, Math.min(area.height() - 1, Labels.LARGEST - 1));
            surface.text(
                    new ShortNames(Stream.of(text)).fitted(text, area.width() - 2),
                    area.centreX(),
                    area.centreY(),
                    size,
                    Surface.Align.CENTRE,
                    colour);
        }
    }

    private boolean hasUnhealthyNode(Box box) {
        for (int node : box.nodes()) {
            if (anyUnhealthy.get(node)) {
                return true;
            }
        }
        return false;
    }

    private void describe(int index, ShortNames names, Rect cell, int foreground) {
        if (cell.height() < cellHeight - 3 * inset) {
            describePart(index, cell, foreground);
            return;
        }
        Node node = picture.cluster().nodes().get(index);
        Hardware hardware = node.hardware();
        List<String> lines = new ArrayList<>();
        if (cellWidth >= SMALLEST_DETAILED) {
            lines.add(used(ResourceKind.CORES, index) + "/" + Words.count(hardware.cores(), "core"));
            hardware.resources()
                    .kinds()
                    .filter(ResourceKind::hasTypes)
                    .forEach(kind -> lines.add(used(kind, index) + "/" + kind.describe(hardware.amount(kind))));
        }
        double room = cell.width() - 2;
        String name = names.fitted(node.name(), room);
        double size = Labels.sizeFor(name, room, Math.min(Labels.LARGEST, cellHeight * 0.5));
        double y = cell.centreY() - lines.size() * 7;
        surface.text(name, cell.centreX(), y, size, Surface.Align.CENTRE, foreground);
        for (String line : lines) {
            y += 14;
            surface.text(line, cell.centreX(), y, Labels.sizeFor(line, room, 10.5), Surface.Align.CENTRE, foreground);
        }
    }

    private String used(ResourceKind kind, int node) {
        return picture.usage().isKnown(kind, node)
                ? Long.toString(picture.usage().amount(kind, node))
                : "?";
    }

    /** With each node, and the pixels of its cell or of its part of one. */
    private void eachVisible(Box box, ObjIntConsumer<Rect> paint) {
        eachVisibleCell(box, (cell, at) -> {
            if (box.hosts().isEmpty()) {
                paint.accept(cell, box.nodes()[at]);
                return;
            }
            HostCell host = box.hosts().get(at);
            for (int index = host.from(); index < host.to(); index++) {
                paint.accept(
                        host.isDivided() ? camera.pixels(box.cell(index)).grown(-Math.min(1, inset / 2)) : cell,
                        box.nodes()[index]);
            }
        });
    }

    private void eachVisibleCell(Box box, ObjIntConsumer<Rect> paint) {
        double left = camera.pixelX(box.gridX());
        double top = camera.pixelY(box.gridY());
        int firstColumn = (int) Math.max(0, -left / cellWidth);
        int count = box.cellCount();
        int columns = box.columns();
        int endColumn = (int) Math.min(box.columns(), (camera.width() - left) / cellWidth + 1);
        for (int row = (int) Math.max(0, -top / cellHeight);
                row * columns < count && top + row * cellHeight < camera.height();
                row++) {
            for (int column = firstColumn; column < endColumn && row * columns + column < count; column++) {
                paint.accept(
                        new Rect(
                                left + column * cellWidth + inset,
                                top + row * cellHeight + inset,
                                cellWidth - 2 * inset,
                                cellHeight - 2 * inset),
                        row * columns + column);
            }
        }
    }

    private Health health(int node) {
        return picture.cluster().nodes().get(node).health();
    }

    private boolean isDimmed(int node) {
        return !highlighted.isEmpty() && !highlighted.get(node);
    }

    private int colourIndex(int node) {
        return picture.colouring().entryOf(node) + (isDimmed(node) ? colours.length / 2 : 0);
    }
}
