package org.placewright.model.cluster;

import org.placewright.model.selection.Selection;
import org.placewright.model.text.Names;

/** Nodes that are close together, and that a job should stay within. The key says what kind of group it is. */
public record PlacementSet(String name, Members members, String key) implements NodeGroup {
    public static final String DEFAULT_KEY = "switch";

    /** The key of Slurm's blocks. */
    public static final String BLOCK_KEY = "block";

    public PlacementSet {
        Names.checked("placement set", name);
        Names.checked("set key", key);
    }

    public static PlacementSet of(String name, Members members) {
        return new PlacementSet(name, members, DEFAULT_KEY);
    }

    /** Where two keys have a set of one name, the sets are called {@code key=value}. */
    public String value() {
        return name.startsWith(key + "=") && name.length() > key.length() + 1 ? name.substring(key.length() + 1) : name;
    }

    public PlacementSet withKey(String value) {
        return new PlacementSet(name, members, value);
    }

    public PlacementSet withMembers(Members value) {
        return new PlacementSet(name, value, key);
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
