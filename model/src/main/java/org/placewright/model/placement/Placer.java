package org.placewright.model.placement;

import java.util.Optional;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.settings.Placement;

/** Chooses nodes for jobs on one fabric. The same request always gets the same answer. */
public interface Placer {
    /** Nodes that together take all the units, ascending, each with at least one; empty only if no such nodes exist. */
    Optional<int[]> place(PlacementRequest request);

    static Placer of(Placement placement, Fabric fabric) {
        return switch (placement) {
            case COMPACT, ISOLATED, HTCONDOR -> new CompactPlacer(fabric);
            case FIRST_FIT, SETS, SLURM -> new FirstFitPlacer(fabric);
        };
    }
}
