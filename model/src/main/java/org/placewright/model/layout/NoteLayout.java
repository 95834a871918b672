package org.placewright.model.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.cluster.Note;
import org.placewright.model.wiring.Point;

/** Where the notes stand. One that would cover something moves down until it is clear. Quadratic in the notes. */
final class NoteLayout {
    private static final Pattern LINE = Pattern.compile("\\P{Cntrl}{1,70}(?=\\s|$)|\\P{Cntrl}{1,70}");
    private static final double LETTER_WIDTH = 0.6;
    private static final double LINE_HEIGHT = 1.2;

    private final List<Rect> areas = new ArrayList<>();
    private final List<Frame.Caption> captions = new ArrayList<>();

    NoteLayout(List<Note> notes, Frame map, double textHeight) {
        double line = LINE_HEIGHT * textHeight;
        double above = map.bounds().y()
                - line
                        * (0.5
                                + notes.stream()
                                        .filter(note -> note.place().isEmpty())
                                        .mapToInt(note -> linesOf(note).size())
                                        .sum());
        for (Note note : notes) {
            List<String> lines = linesOf(note);
            Point corner = note.place().orElse(new Point(map.bounds().x(), above));
            Rect area = new Rect(
                    corner.x(),
                    corner.y(),
                    LETTER_WIDTH
                            * textHeight
                            * lines.stream().mapToInt(String::length).max().orElse(0),
                    line * lines.size());
            above += note.place().isEmpty() ? area.height() : 0;
            for (Optional<Rect> under = covered(map, area); under.isPresent(); under = covered(map, area)) {
                area = area.moved(0, under.get().bottom() - area.y());
            }
            areas.add(area);
            for (int at = 0; at < lines.size(); at++) {
                captions.add(new Frame.Caption(lines.get(at), area.x(), area.y() + (at + 0.5) * line));
            }
        }
    }

    /** In the order of the notes. */
    List<Rect> areas() {
        return List.copyOf(areas);
    }

    List<Frame.Caption> captions() {
        return List.copyOf(captions);
    }

    private Optional<Rect> covered(Frame map, Rect area) {
        return Stream.concat(areas.stream(), solidParts(map))
                .filter(area.grown(-0.1)::intersects)
                .findFirst();
    }

    private static Stream<Rect> solidParts(Frame frame) {
        return frame.label().isEmpty()
                ? Stream.concat(
                        frame.boxes().stream().map(Box::bounds),
                        frame.frames().stream().flatMap(NoteLayout::solidParts))
                : Stream.of(frame.bounds());
    }

    private static List<String> linesOf(Note note) {
        return LINE.matcher(note.text())
                .results()
                .map(line -> line.group().strip())
                .toList();
    }
}
