package org.placewright.model.format.merge;

import org.placewright.model.format.exchange.FileScope;

/**
 * The settings for which a default value in the files is a statement, and not an omission.
 *
 * @param before what the same families of files covered last time
 * @param inOtherForm what the scheduler has reported in another form, such as its configuration before a first capture
 * @param now what the files decide now
 */
record StatedSettings(Coverage before, Coverage inOtherForm, Coverage now) {
    /** The same for one node or group. */
    record Of(Coverage.Covered before, Coverage.Covered inOtherForm, Coverage.Covered now) {}

    Of of(FileScope.Subject subject, String name) {
        return new Of(before.of(subject, name), inOtherForm.of(subject, name), now.of(subject, name));
    }
}
