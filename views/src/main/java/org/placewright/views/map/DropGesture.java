package org.placewright.views.map;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.placewright.model.edit.CablingEdits;
import org.placewright.model.layout.Box;
import org.placewright.model.layout.Rect;
import org.placewright.model.picture.Camera;
import org.placewright.model.picture.Palette;
import org.placewright.model.picture.Surface;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Point;
import org.placewright.views.common.Focus;

/** Drags something onto a switch: the end of a new cable, or the selected nodes. Dropped anywhere else, it does nothing. */
record DropGesture(MapModel map, Point origin, String label, Predicate<Box> accepts, Consumer<String> onSwitch)
        implements Gesture {
    static Gesture cable(MapModel map, Box from) {
        return new DropGesture(
                map,
                new Point(from.bounds().centreX(), from.bounds().centreY()),
                "",
                target -> !target.name().equals(from.name()),
                target -> map.workspace()
                        .apply(
                                CablingEdits.connect(List.of(from.name()), List.of(target), CablingEdits.Bundle.ONE),
                                new Focus.Cables(from.name(), target)));
    }

    static Gesture nodes(MapModel map, Pointer from) {
        List<String> nodes = map.workspace().highlightedNames();
        return new DropGesture(
                map,
                new Point(map.camera().mapX(from.x()), map.camera().mapY(from.y())),
                Words.count(nodes.size(), "node"),
                target -> true,
                target -> map.workspace().apply(CablingEdits.move(nodes, List.of(target))));
    }

    @Override
    public void drop(Pointer end) {
        target(end).map(Box::name).ifPresent(onSwitch);
    }

    @Override
    public void paintFeedback(Pointer now, Surface surface) {
        Camera camera = map.camera();
        Palette palette = map.picture().palette();
        surface.line(camera.pixelX(origin.x()), camera.pixelY(origin.y()), now.x(), now.y(), 2, palette.accent());
        target(now).ifPresent(box -> surface.outline(camera.pixels(box.bounds()).grown(2), 5, 3, palette.accent()));
        if (!label.isEmpty()) {
            paintLabel(label, now, surface, palette);
        }
    }

    private Optional<Box> target(Pointer at) {
        return Hit.at(map, at.x(), at.y()).switchBox().filter(accepts);
    }

    static void paintLabel(String label, Pointer at, Surface surface, Palette palette) {
        Rect card = new Rect(at.x() + 14, at.y() + 8, label.length() * 7.6 + 12, 22);
        surface.fill(card, 4, palette.accent());
        surface.text(label, card.centreX(), card.centreY(), 12, Surface.Align.CENTRE, palette.background());
    }
}
