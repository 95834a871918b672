package org.placewright.model.format.script;

import java.util.function.Function;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.Place;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** One option with its value, and where it stands. */
record Directive(String name, String value, Place place) {
    <T> T as(Function<String, T> parser) {
        try {
            return parser.apply(value);
        } catch (Refusal refusal) {
            throw new InputError(place, name + ": " + refusal.reason(), refusal);
        }
    }

    int count(int least) {
        return as(text -> Words.integer(text, least, 100_000_000));
    }

    InputError error(String cause) {
        return place.error(name + ": " + cause);
    }

    String warning(String words) {
        return place + ": " + name + " " + words;
    }

    String notModelled() {
        return warning("affects scheduling but is not modelled, and is ignored");
    }
}
