package org.placewright.model.fabric;

/** The name of a fabric's shape. */
public enum FabricKind {
    NONE,
    SINGLE_SWITCH,
    TREE,
    FAT_TREE,
    HYPERCUBE,
    TORUS,
    DRAGONFLY,
    IRREGULAR
}
