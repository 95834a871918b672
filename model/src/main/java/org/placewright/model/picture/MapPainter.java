package org.placewright.model.picture;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.cluster.Outage;
import org.placewright.model.layout.Box;
import org.placewright.model.layout.Edge;
import org.placewright.model.layout.Frame;
import org.placewright.model.layout.Lanes;
import org.placewright.model.layout.MapLayout;
import org.placewright.model.layout.MapSubject;
import org.placewright.model.layout.Rect;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Point;

/**
 * Paints the visible part of the map. From afar a group is a tile with a fill bar; nearer, a switch has a cell for each
 * node; close up, cells show names, cores and devices. The work is linear in what is visible.
 */
public final class MapPainter {
    /** Below this many pixels across, cells give way to fill bars. */
    private static final double SMALLEST_CELL = 4.5;

    private static final double SMALLEST_TILE = 44;
    /** The front of a rack is tall, and so says something while it is much narrower than a tile. */
    private static final int FRONTS_TO_A_TILE = 5;

    private static final int MAX_PICKED_EDGES = 400;
    private static final int MAX_HIGHLIGHTED_EDGES = 160;
    private static final int MAX_ALWAYS_DRAWN_EDGES = 3000;

    private final Picture picture;
    private final Palette palette;
    private final Camera camera;
    private final Rect visibleArea;
    private final Surface surface;
    private final NodePainter nodes;
    private final RailPainter rails;
    private final List<Box> boxes = new ArrayList<>();
    private final List<Frame> tiles = new ArrayList<>();
    private final List<Runnable> titles = new ArrayList<>();
    private final double textSize;
    private final double titleSize;

    private MapPainter(Picture picture, Camera camera, Surface surface) {
        this.picture = picture;
        this.camera = camera;
        this.surface = surface;
        visibleArea = camera.visible();
        palette = picture.palette();
        nodes = new NodePainter(picture, camera, surface);
        rails = new RailPainter(picture, camera, surface);
        textSize = Math.min(Labels.LARGEST, picture.layout().textHeight() * camera.scale() * 0.82);
        titleSize = Math.min(Labels.LARGEST - 1, textSize * 1.25);
    }

    public static void paint(Picture picture, Camera camera, Surface surface) {
        new MapPainter(picture, camera, surface).paint();
    }

    /** The group that stands as one tile at a point, when the map is seen from that far. */
    public static Optional<Frame> tileAt(MapLayout layout, Camera camera, double x, double y) {
        Optional<Frame> frame = Optional.of(layout.root());
        while (frame.isPresent() && !isTile(layout, frame.get(), camera)) {
            frame = frame.get().frames().stream()
                    .filter(inner -> inner.bounds().contains(x, y))
                    .findFirst();
        }
        return frame;
    }

    public static boolean showsCells(Camera camera) {
        return Box.CELL_WIDTH * camera.scale() >= SMALLEST_CELL;
    }

    /** A floor always shows its racks. */
    private static boolean isTile(MapLayout layout, Frame frame, Camera camera) {
        return !layout.racks().equals(Optional.of(MapSubject.OfRacks.FLOOR))
                && !showsCells(camera)
                && !frame.label().isEmpty()
                && !frame.nodes().isEmpty()
                && !hasPartOfWidth(frame, SMALLEST_TILE / camera.scale());
    }

    private static boolean hasPartOfWidth(Frame frame, double least) {
        for (Box box : frame.boxes()) {
            if (box.nodes().length > 0
                    && box.bounds().width() * (box.places().isEmpty() ? 1 : FRONTS_TO_A_TILE) >= least) {
                return true;
            }
        }
        for (Frame inner : frame.frames()) {
            if (!inner.nodes().isEmpty()
                    && (inner.label().isEmpty()
                            ? hasPartOfWidth(inner, least)
                            : inner.bounds().width() >= least)) {
                return true;
            }
        }
        return false;
    }

    private void paint() {
        surface.fill(new Rect(0, 0, camera.width(), camera.height()), 0, palette.background());
        frame(picture.layout().root(), 0);
        ShortNames ofTiles = new ShortNames(tiles.stream().map(tile -> Labels.subject(tile.label())));
        tiles.forEach(tile -> tile(tile, ofTiles));
        if (showsCells(camera)) {
            picture.layout().alwaysDrawnEdges().stream()
                    .filter(edge -> edge.bounds().intersects(visibleArea))
                    .limit(MAX_ALWAYS_DRAWN_EDGES)
                    .forEach(edge -> edge(edge, palette.line()));
        }
        highlights();
        titles.forEach(Runnable::run);
        boxes.forEach(this::box);
        boxes.forEach(box -> {
            if (showsCells(camera) || !box.places().isEmpty()) {
                nodes.cells(box);
            } else {
                nodes.bar(box.nodes(), body(box));
            }
        });
        if (textSize >= Labels.SMALLEST) {
            ShortNames names = new ShortNames(boxes.stream().map(picture.layout()::labelOf));
            boxes.forEach(box -> header(box, names));
        }
        if (showsCells(camera)) {
            boxes.forEach(nodes::details);
            boxes.forEach(rails::cables);
        }
        picture.overlay().cables().forEach(cable -> {
            edge(cable, palette.background(), 3);
            edge(cable, palette.accent(), 1.4);
        });
        SetOutline.paint(picture.outlines(), camera, surface, palette);
        picture.cluster().outages().forEach(this::outage);
        picked();
        route();
    }

    /** Links that are normally hidden are highlighted only when there are few, since more would hide the map. */
    private void highlights() {
        if (!showsCells(camera)) {
            return;
        }
        List<LinkOverlay.Highlight> visible = picture.overlay().links().stream()
                .filter(highlight -> highlight.edge().bounds().intersects(visibleArea))
                .toList();
        List<LinkOverlay.Highlight> hidden = visible.stream()
                .filter(highlight -> !highlight.edge().alwaysDrawn())
                .limit(MAX_HIGHLIGHTED_EDGES + 1)
                .toList();
        List<LinkOverlay.Highlight> shown = new ArrayList<>(visible.stream()
                .filter(highlight -> highlight.edge().alwaysDrawn())
                .limit(MAX_ALWAYS_DRAWN_EDGES)
                .toList());
        shown.addAll(hidden.size() <= MAX_HIGHLIGHTED_EDGES ? hidden : List.of());
        shown.sort(Comparator.comparingDouble(LinkOverlay.Highlight::weight));
        shown.forEach(highlight -> edge(highlight.edge(), highlight.colour(), highlight.weight()));
    }

    private void route() {
        List<String> route = picture.overlay().route();
        for (int step = 1; step < route.size(); step++) {
            picture.layout().edge(route.get(step - 1), route.get(step)).ifPresent(edge -> {
                edge(edge, palette.background(), 5.5);
                edge(edge, palette.accent(), 3);
            });
        }
        route.stream()
                .flatMap(name -> picture.layout().box(name).stream())
                .forEach(box -> surface.outline(camera.pixels(box.bounds()).grown(1), 4, 2, palette.accent()));
    }

    /** A failed switch or link is crossed out, and a drained one has a slash, as nodes do. */
    private void outage(Outage outage) {
        int colour = outage.isDown() ? Palette.DOWN : Palette.DRAINED;
        if (outage.part() instanceof Outage.OfSwitch owner) {
            picture.layout()
                    .box(owner.name())
                    .map(box -> camera.pixels(box.bounds()).grown(1))
                    .ifPresent(area -> {
                        surface.outline(area, 4, 2, colour);
                        strike(area, outage.isDown(), colour);
                    });
        } else if (outage.part() instanceof Outage.OfLink link) {
            picture.layout().edge(link.from(), link.to()).ifPresent(edge -> {
                edge(edge, colour);
                Point middle = camera.pixels(edge.curve()).at(0.5);
                strike(new Rect(middle.x() - 5, middle.y() - 5, 10, 10), outage.isDown(), colour);
            });
        }
    }

    private void strike(Rect area, boolean crossed, int colour) {
        surface.line(area.x(), area.bottom(), area.right(), area.y(), 2, colour);
        if (crossed) {
            surface.line(area.x(), area.y(), area.right(), area.bottom(), 2, colour);
        }
    }

    private void frame(Frame frame, int depth) {
        Rect area = camera.pixels(frame.bounds());
        if (!frame.label().isEmpty()) {
            boolean tile = isTile(picture.layout(), frame, camera);
            int backing = depth % 2 == 0 ? palette.frame() : palette.background();
            surface.fill(area, 4, tile ? palette.box() : backing);
            surface.outline(area, 4, 1, tile ? palette.boxEdge() : palette.frameEdge());
            if (tile) {
                tiles.add(frame);
                return;
            }
            if (titleSize >= Labels.SMALLEST) {
                titles.add(() -> title(frame.label(), area, backing));
            }
        }
        double weight = Math.max(0.8, Math.min(2, camera.scale() * 1.2));
        frame.lines()
                .forEach(line -> surface.line(
                        camera.pixelX(line.x1()),
                        camera.pixelY(line.y1()),
                        camera.pixelX(line.x2()),
                        camera.pixelY(line.y2()),
                        weight,
                        palette.line()));
        if (titleSize >= Labels.SMALLEST) {
            frame.captions()
                    .forEach(caption -> surface.text(
                            caption.text(),
                            camera.pixelX(caption.x()),
                            camera.pixelY(caption.y()),
                            titleSize,
                            Surface.Align.LEFT,
                            palette.mutedText()));
        }
        for (Frame inner : frame.frames()) {
            if (inner.bounds().intersects(visibleArea)) {
                frame(inner, frame.label().isEmpty() ? depth : depth + 1);
            }
        }
        for (Box box : frame.boxes()) {
            if (box.bounds().intersects(visibleArea)) {
                boxes.add(box);
            }
        }
    }

    /** On a patch of the frame's colour, so that no link runs through the words. */
    private void title(String label, Rect area, int backing) {
        double inset = Math.min(8, titleSize * 0.7);
        double y = area.y() + picture.layout().textHeight() * MapLayout.TITLE_TO_TEXT * camera.scale() / 2;
        String text = Labels.wholeOrNone(label, area.width() - 2 * inset, titleSize);
        surface.fill(
                new Rect(area.x() + inset, y - titleSize / 2, Labels.width(text, titleSize), titleSize), 0, backing);
        surface.text(text, area.x() + inset, y, titleSize, Surface.Align.LEFT, palette.mutedText());
    }

    private void tile(Frame frame, ShortNames names) {
        Rect area = camera.pixels(frame.bounds());
        boolean labelled = area.height() >= 24 && area.width() >= SMALLEST_TILE;
        String label = names.fitted(Labels.subject(frame.label()), area.width() - 6);
        double size = Labels.sizeFor(label, area.width() - 6, Math.min(11, area.height() * 0.34));
        double top = labelled ? size + 6 : 2;
        if (labelled) {
            surface.text(label, area.centreX(), area.y() + top / 2 + 1, size, Surface.Align.CENTRE, palette.text());
        }
        nodes.tileBar(
                frame.nodes(),
                new Rect(area.x() + 3, area.y() + top, area.width() - 6, Math.max(1, area.height() - top - 3)));
    }

    private void box(Box box) {
        Rect area = camera.pixels(box.bounds());
        int colour =
                rails.colourOf(box, box.nodes().length == 0 && box.isSwitch() ? palette.emptySwitch() : palette.box());
        if (area.width() < 36) {
            surface.fillSmall(
                    area.x(),
                    area.y(),
                    area.width(),
                    area.height(),
                    rails.isFaded(box)
                            ? palette.frameEdge()
                            : box.nodes().length == 0 && box.isSwitch() ? palette.line() : palette.boxEdge());
            if (area.height() > 4) {
                surface.fillSmall(area.x() + 1, area.y() + 1, area.width() - 2, area.height() - 2, colour);
            }
            return;
        }
        double radius = Math.min(6, camera.scale() * 2.5);
        boolean isSolid = box.isSwitch() || picture.layout().racks().isPresent();
        surface.fill(area, radius, isSolid ? colour : palette.background());
        surface.outline(area, radius, 1, isSolid && !rails.isFaded(box) ? palette.boxEdge() : palette.frameEdge());
    }

    private Rect body(Box box) {
        return camera.pixels(Rect.spanning(
                box.bounds().x() + 2,
                box.gridY(),
                box.bounds().right() - 2,
                Math.max(box.gridY(), box.bounds().bottom() - 2)));
    }

    private void header(Box box, ShortNames names) {
        Rect area = camera.pixels(box.bounds());
        if (box.header() < Box.CELL_HEIGHT / 2 || 0.9 * area.height() < Labels.SMALLEST_FITTED || rails.isFaded(box)) {
            return;
        }
        Lanes lanes = picture.layout().lanes();
        String fitted = box.isSwitch()
                        && lanes.isLeaf(box.name())
                        && Labels.width(box.name(), Labels.SMALLEST_FITTED) > area.width() - 4
                ? Integer.toString(lanes.railOf(box.name()) + 1)
                : names.fitted(picture.layout().labelOf(box), area.width() - 4);
        String name = picture.layout()
                .freePorts(box.name())
                .filter(free -> box.isSwitch() && !fitted.isEmpty())
                .map(free ->
                        fitted + " \u00b7 " + Words.count(Math.abs(free), "port") + (free < 0 ? " short" : " free"))
                .filter(longer -> Labels.width(longer, textSize) <= area.width() - 4)
                .orElse(fitted);
        surface.text(
                name,
                area.centreX(),
                area.y() + box.header() * camera.scale() * 0.52,
                Labels.sizeFor(name, area.width() - 4, Math.min(textSize, 0.9 * area.height())),
                Surface.Align.CENTRE,
                box.isSwitch() || (picture.layout().racks().isPresent() && box.nodes().length > 0)
                        ? palette.text()
                        : palette.mutedText());
    }

    /** Two picked switches that are linked are a picked link, and show only that. */
    private void picked() {
        List<String> picked = picture.pickedSwitches();
        List<Edge> edges = picked.stream()
                .limit(MAX_PICKED_EDGES)
                .flatMap(name -> picture.layout().edgesOf(name).stream())
                .distinct()
                .toList();
        List<Edge> between = picked.size() == 2
                ? edges.stream()
                        .filter(edge -> picked.contains(edge.from().name())
                                && picked.contains(edge.to().name()))
                        .toList()
                : List.of();
        List<Edge> shown = between.isEmpty() ? edges : between;
        if (shown.size() <= MAX_PICKED_EDGES) {
            shown.forEach(edge -> edge(edge, palette.accent()));
            shown.stream()
                    .flatMap(edge -> Stream.of(edge.from(), edge.to()))
                    .forEach(end -> surface.outline(camera.pixels(end.bounds()), 2, 1, palette.accent()));
        }
        picked.stream()
                .flatMap(name -> picture.layout().box(name).stream())
                .filter(box -> box.bounds().intersects(visibleArea))
                .forEach(box -> surface.outline(camera.pixels(box.bounds()).grown(1), 4, 2, palette.accent()));
    }

    private void edge(Edge edge, int colour) {
        edge(edge, colour, Math.max(0.9, Math.min(1.8, camera.scale())) * (edge.cables() > 1 ? 1.6 : 1));
    }

    private void edge(Edge edge, int colour, double width) {
        Edge.Curve curve = camera.pixels(edge.curve());
        if (edge.bend() == 0) {
            surface.line(
                    curve.start().x(),
                    curve.start().y(),
                    curve.end().x(),
                    curve.end().y(),
                    width,
                    colour);
        } else {
            surface.curve(curve, width, colour);
        }
        if (edge.cables() > 1 && edge.alwaysDrawn() && camera.scale() >= 1.8) {
            Point at = curve.at(0.3);
            surface.text("\u00d7" + edge.cables(), at.x() + 5, at.y() - 6, 11, Surface.Align.LEFT, palette.mutedText());
        }
    }
}
