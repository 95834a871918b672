package org.placewright.model.fabric;

import java.util.Optional;
import org.placewright.model.wiring.Attachment;

/**
 * A node's cable that is not as in the rest of its unit.
 *
 * @param rail the one that the cable belongs on
 * @param belongs its port is known only if the node has the same one on its other leaves
 * @param found empty if the cable is missing
 */
public record RailFault(Kind kind, int node, int rail, Cable belongs, Optional<Cable> found) {
    public enum Kind {
        MISSING,
        MISPLACED,
        SLOW
    }

    public record Cable(String leaf, Attachment attachment) {}
}
