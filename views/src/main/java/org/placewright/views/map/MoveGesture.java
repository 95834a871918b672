package org.placewright.views.map;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.SwitchEdits;
import org.placewright.model.layout.Box;
import org.placewright.model.layout.Rect;
import org.placewright.model.picture.Surface;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Point;
import org.placewright.views.common.Focus;

/** Drags switches to new places, where they stay. */
record MoveGesture(MapModel map, Pointer from, List<String> switches) implements Gesture {
    @Override
    public void drop(Pointer end) {
        // Those that had to make room stay where they are shown.
        Map<String, Point> positions = new HashMap<>(map.layout().pinnedPlaces());
        moved(end).forEach((name, bounds) -> positions.put(name, new Point(bounds.x(), bounds.y())));
        map.moveTo(map.camera());
        map.workspace()
                .apply(
                        new Edit(
                                "Move " + Words.some(switches, 3),
                                SwitchEdits.place(positions).change()),
                        new Focus.Switches(switches));
    }

    @Override
    public void paintFeedback(Pointer now, Surface surface) {
        moved(now)
                .values()
                .forEach(bounds -> surface.outline(
                        map.camera().pixels(bounds),
                        4,
                        2,
                        map.picture().palette().accent()));
    }

    private Map<String, Rect> moved(Pointer to) {
        double scale = map.camera().scale();
        return switches.stream()
                .flatMap(name -> map.layout().box(name).stream())
                .distinct()
                .collect(Collectors.toMap(
                        Box::name,
                        box -> box.bounds().moved((to.x() - from.x()) / scale, (to.y() - from.y()) / scale)));
    }
}
