package org.placewright.model.store;

import java.time.Instant;
import org.placewright.model.text.Dates;

/**
 * One state of the cluster in a workspace's history. An id of 0 is none.
 *
 * @param step the edit that Undo would take back from here
 * @param clock the engine's time when it was made
 * @param contents the revision under which this state's sections are stored
 */
public record Revision(
        long id,
        Instant madeAt,
        String author,
        String description,
        String step,
        long contents,
        long undoTo,
        long redoTo,
        long clock) {
    public String localTime() {
        return Dates.local(madeAt);
    }
}
