package org.placewright.model.format.slurm;

/** What an export's topology is made of. */
public enum TopologyKind {
    /** The fabric, as switches. */
    TREE,
    BLOCK,
    /** The placement sets, as nested switches. */
    SETS
}
