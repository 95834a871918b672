package org.placewright.model.scheduler;

import org.placewright.model.cluster.Refusal;

/** A request that cannot run, however long it waits. */
final class Never extends Refusal {
    private final transient Reason why;

    Never(Reason why) {
        super(why.message());
        this.why = why;
    }

    Never(Reason.Code code, String message) {
        this(Reason.of(code, message));
    }

    Reason why() {
        return why;
    }
}
