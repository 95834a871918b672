package org.placewright.model.scheduler.nodes;

/**
 * A count that nodes must reach before a job can fit on them. It is cheap to keep up to date, and not enough by itself.
 *
 * @param gpusPerNode a node with fewer GPUs free is of no use to the job
 */
public record Capacity(long cpus, int nodes, long gpusPerNode, Capacity.OnNode onNode) {
    public interface OnNode {
        /** The CPUs that the job could have on a node; 0 if it cannot use the node. */
        int cpus(int node, FreeResources free);
    }
}
