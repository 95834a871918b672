package org.placewright.model.cluster;

import java.util.Optional;
import org.placewright.model.text.Refusal;
import org.placewright.model.wiring.Point;

/** A remark on the map. Without a place it stands above the rest. */
public record Note(String text, Optional<Point> place) {
    static final int MAX_LENGTH = 500;

    public Note {
        text = text.strip();
        if (text.length() > MAX_LENGTH) {
            throw new Refusal("a note has at most " + MAX_LENGTH + " characters");
        }
    }

    public static Note of(String text) {
        return new Note(text, Optional.empty());
    }
}
