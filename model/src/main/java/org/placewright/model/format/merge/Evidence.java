package org.placewright.model.format.merge;

import org.placewright.model.format.exchange.Claim;

/**
 * Where a default value is a statement, and not silence.
 *
 * @param before what the same families of files spoke of last time
 * @param heard what the scheduler has spoken of in another form, as in its configuration before a first capture
 * @param stated what the files decide now
 */
record Evidence(Coverage before, Coverage heard, Coverage stated) {
    /** The same for one node or group. */
    record On(Coverage.Covered before, Coverage.Covered heard, Coverage.Covered stated) {}

    On on(Claim.Subject subject, String name) {
        return new On(before.of(subject, name), heard.of(subject, name), stated.of(subject, name));
    }
}
