package org.placewright.model.format.io;

import java.util.function.Supplier;
import org.placewright.model.text.Refusal;

/** A file, and a line in it counted from 1; line 0 is the file as a whole. */
public record Place(String file, int line) {
    public InputError error(String cause) {
        return new InputError(this, cause);
    }

    /** Runs a step whose refusal should point at this place. */
    public <T> T locate(Supplier<T> step) {
        try {
            return step.get();
        } catch (InputError located) {
            throw located;
        } catch (Refusal refusal) {
            throw new InputError(this, refusal.reason(), refusal);
        }
    }

    /** As {@link #locate}, for a check that has no result. */
    public void check(Runnable check) {
        locate(() -> {
            check.run();
            return this;
        });
    }

    @Override
    public String toString() {
        return line > 0 ? file + ":" + line : file;
    }
}
