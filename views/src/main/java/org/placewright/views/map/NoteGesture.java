package org.placewright.views.map;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.placewright.model.cluster.Note;
import org.placewright.model.edit.Edit;
import org.placewright.model.layout.Rect;
import org.placewright.model.picture.Surface;
import org.placewright.model.wiring.Point;

/** Drags a note to a new place. */
record NoteGesture(MapModel map, Pointer from, int note, Rect area) implements Gesture {
    /** Empty if no note lies under the pointer. */
    static Optional<Gesture> of(MapModel map, Pointer from) {
        List<Rect> notes = map.layout().notes();
        return IntStream.range(0, notes.size())
                .filter(at -> notes.get(at)
                        .contains(map.camera().mapX(from.x()), map.camera().mapY(from.y())))
                .<Gesture>mapToObj(at -> new NoteGesture(map, from, at, notes.get(at)))
                .findFirst();
    }

    @Override
    public void drop(Pointer end) {
        List<Note> notes = new ArrayList<>(map.workspace().cluster().drawing().notes());
        if (note < notes.size()) {
            notes.set(
                    note,
                    new Note(
                            notes.get(note).text(),
                            Optional.of(new Point((double) Math.round(moved(end).x()), (double)
                                    Math.round(moved(end).y())))));
            map.moveTo(map.camera());
            map.workspace().apply(Edit.ofNotes(notes));
        }
    }

    @Override
    public void paintFeedback(Pointer now, Surface surface) {
        surface.outline(
                map.camera().pixels(moved(now)), 4, 2, map.picture().palette().accent());
    }

    private Rect moved(Pointer to) {
        return area.moved(
                (to.x() - from.x()) / map.camera().scale(),
                (to.y() - from.y()) / map.camera().scale());
    }
}
