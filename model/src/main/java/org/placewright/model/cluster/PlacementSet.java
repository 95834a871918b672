package org.placewright.model.cluster;

/** Nodes that are close together, and that a job should stay within. */
public record PlacementSet(String name, Members members) implements NodeGroup {
    public PlacementSet {
        Names.checked("placement set", name);
    }

    @Override
    public String kind() {
        return "set";
    }

    @Override
    public Selection selection() {
        return new Selection.Named(Selection.Space.SET, name);
    }
}
