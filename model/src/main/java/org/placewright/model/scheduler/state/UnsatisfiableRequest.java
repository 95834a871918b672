package org.placewright.model.scheduler.state;

import org.placewright.model.text.Refusal;

/** A request that cannot run, however long it waits. */
public final class UnsatisfiableRequest extends Refusal {
    private final transient Reason why;

    public UnsatisfiableRequest(Reason why) {
        super(why.message());
        this.why = why;
    }

    public UnsatisfiableRequest(Reason.Kind code, String message) {
        this(Reason.of(code, message));
    }

    public Reason why() {
        return why;
    }
}
