package org.placewright.model.fabric;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The switches of one level that serve the same part of a tiered fabric, and the branches below them. Leaves are level 0. */
public record Branch(int level, int[] switches, List<Branch> children) {
    public Branch {
        children = List.copyOf(children);
    }

    /** Its own switches and all those below. */
    public IntStream allSwitches() {
        return IntStream.concat(Arrays.stream(switches), children.stream().flatMapToInt(Branch::allSwitches));
    }
}
