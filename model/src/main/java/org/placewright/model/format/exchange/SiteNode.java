package org.placewright.model.format.exchange;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.placewright.model.resource.KnownAmounts;

/**
 * What a real scheduler lists of a node beyond its health, and a change must respect.
 *
 * @param activeFeatures Slurm's, where it lists them
 * @param inUse what the scheduler has handed out on it, to whomever
 */
public record SiteNode(
        String name, Set<SiteNode.State> states, Optional<List<String>> activeFeatures, KnownAmounts inUse) {
    /** A node may be in several at once. */
    public enum State {
        /** Slurm's DRAIN and FAIL, and PBS's offline. */
        DRAINED,
        /** Slurm's DOWN, which a resume ends. */
        SET_DOWN,
        RESERVED,
        /** Slurm's backfill scheduler keeps it for a waiting job. */
        PLANNED,
        /** A job has ended on it, and Slurm starts no other until that is cleared up. */
        COMPLETING,
        /** Jobs run on it, listed or not. */
        BUSY
    }
}
