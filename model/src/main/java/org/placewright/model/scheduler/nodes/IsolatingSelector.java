package org.placewright.model.scheduler.nodes;

import java.util.BitSet;
import java.util.Optional;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.placement.Isolation;

/** Places a job within a part of the fabric that is idle, and holds the rest of that part too. */
public final class IsolatingSelector implements NodeSelector {
    private final Isolation isolation;
    private final NodeSelector within;

    public IsolatingSelector(Fabric fabric, NodeSelector within) {
        isolation = new Isolation(fabric);
        this.within = within;
    }

    @Override
    public Optional<Allocation> select(
            NodeRequirements requirements, FreeResources resources, BitSet offered, int mostSwitches) {
        return isolation
                .choose(
                        resources.open(true),
                        nodes -> within.select(requirements, resources, Allocator.both(nodes, offered), mostSwitches),
                        Allocation::nodes)
                .map(isolated -> isolated.placed().keeping(isolated.nodes(), resources::freeCores));
    }
}
