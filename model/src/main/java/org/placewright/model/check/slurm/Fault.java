package org.placewright.model.check.slurm;

import java.util.List;
import java.util.Optional;
import org.placewright.model.rules.Releases;

/**
 * What is wrong with a line, for the release that will read it.
 *
 * @param key the setting at fault, or empty
 * @param names the nodes or switches that it concerns, where the line alone does not tell
 * @param refusedBy the releases that do not start, where some do
 */
public record Fault(Line line, String key, Kind kind, String cause, List<String> names, Optional<Releases> refusedBy) {
    Fault(Line line, String key, Kind kind, String cause, List<String> names) {
        this(line, key, kind, cause, names, Optional.empty());
    }

    public enum Kind {
        /** The controller does not start. */
        REFUSED,
        /** Nodes have fewer GPUs than they are configured with, and Slurm drains them. */
        TOO_FEW_GPUS,
        MISTAKE
    }

    public boolean isRefused() {
        return kind == Kind.REFUSED;
    }
}
