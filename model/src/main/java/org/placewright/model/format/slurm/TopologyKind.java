package org.placewright.model.format.slurm;

/** The topology plugins that an export can be written for. */
public enum TopologyKind {
    TREE,
    BLOCK
}
