package org.placewright.views.map;

import java.util.List;
import java.util.Optional;
import org.placewright.model.edit.RackEdits;
import org.placewright.model.layout.Box;
import org.placewright.model.layout.MapSubject;
import org.placewright.model.layout.RackFront;
import org.placewright.model.layout.Rect;
import org.placewright.model.picture.Palette;
import org.placewright.model.picture.Surface;
import org.placewright.model.rack.Rack;
import org.placewright.model.text.Words;
import org.placewright.views.common.Focus;
import org.placewright.views.common.WorkspaceModel;

/** Drags the selected nodes or a switch into a rack, or a rack across the floor. */
final class RackGesture {
    private RackGesture() {}

    /** Empty if there is nothing to drag. */
    static Optional<Gesture> of(MapModel map, Pointer from, Hit hit, boolean isSelected) {
        WorkspaceModel workspace = map.workspace();
        if (hit.node() >= 0) {
            return Optional.<Gesture>of(new IntoARack(map, workspace.highlightedNames()))
                    .filter(any -> isSelected);
        }
        if (hit.switchBox().isPresent()) {
            return Optional.of(new IntoARack(
                    map,
                    (isSelected
                                    ? workspace.focus().switches()
                                    : List.of(hit.switchBox().get().name()))
                            .stream()
                                    .flatMap(name -> map.layout().box(name).stream())
                                    .distinct()
                                    .map(map.layout()::labelOf)
                                    .toList()));
        }
        return hit.rack(map)
                .filter(any -> map.layout().racks().equals(Optional.of(MapSubject.OfRacks.FLOOR)))
                .map(rack -> new AcrossTheFloor(map, from, rack));
    }

    private record IntoARack(MapModel map, List<String> things) implements Gesture {
        @Override
        public void drop(Pointer end) {
            rackAt(end).ifPresent(rack -> {
                RackFront.Slot slot = slotAt(rack, end);
                map.moveTo(map.camera());
                map.workspace()
                        .apply(RackEdits.mount(
                                things, rack.name(), slot.position(), slot.across(), RackEdits.Size.AS_IT_IS));
            });
        }

        @Override
        public void paintFeedback(Pointer now, Surface surface) {
            Palette palette = map.picture().palette();
            Optional<Box> rack = rackAt(now);
            rack.ifPresent(
                    box -> surface.outline(map.camera().pixels(box.bounds()).grown(2), 5, 3, palette.accent()));
            int position = rack.map(box -> slotAt(box, now).position()).orElse(0);
            DropGesture.paintLabel(
                    (things.size() == 1 ? things.get(0) : Words.number(things.size()) + " selected")
                            + (position > 0 ? " from U" + position : ""),
                    now,
                    surface,
                    palette);
        }

        private Optional<Box> rackAt(Pointer at) {
            return map
                    .layout()
                    .boxesIn(new Rect(map.camera().mapX(at.x()), map.camera().mapY(at.y()), 0, 0))
                    .stream()
                    .filter(box -> Hit.isARack(map, box))
                    .findFirst();
        }

        private RackFront.Slot slotAt(Box rack, Pointer at) {
            return map.layout().racks().equals(Optional.of(MapSubject.OfRacks.FLOOR))
                    ? new RackFront.Slot(0, 0)
                    : RackFront.slotAt(
                            map.workspace().cluster().racks(),
                            rack,
                            map.camera().mapX(at.x()),
                            map.camera().mapY(at.y()));
        }
    }

    /** It moves in steps of its own width, so that rows stay straight. */
    private record AcrossTheFloor(MapModel map, Pointer from, Box rack) implements Gesture {
        @Override
        public void drop(Pointer end) {
            map.moveTo(map.camera());
            map.workspace()
                    .apply(
                            RackEdits.move(
                                    rack.name(),
                                    steps(end.x() - from.x()) * Rack.WIDTH_MM,
                                    steps(end.y() - from.y()) * Rack.WIDTH_MM),
                            new Focus.OfRack(rack.name()));
        }

        @Override
        public void paintFeedback(Pointer now, Surface surface) {
            double side = rack.bounds().width();
            surface.outline(
                    map.camera()
                            .pixels(rack.bounds()
                                    .moved(steps(now.x() - from.x()) * side, steps(now.y() - from.y()) * side)),
                    4,
                    2,
                    map.picture().palette().accent());
        }

        private int steps(double pixels) {
            return (int)
                    Math.round(pixels / map.camera().scale() / rack.bounds().width());
        }
    }
}
