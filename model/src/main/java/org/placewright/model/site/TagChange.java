package org.placewright.model.site;

import java.util.Set;
import java.util.stream.Stream;

/** The tags of some nodes before and after a change. The active ones are in force without a reboot; only Slurm has others. */
record TagChange(Set<String> before, Set<String> active, Set<String> after) {
    Stream<String> added() {
        return after.stream().filter(tag -> !before.contains(tag));
    }

    Stream<String> removed() {
        return before.stream().filter(tag -> !after.contains(tag));
    }

    Stream<String> stillActive() {
        return after.stream().filter(active::contains);
    }

    boolean isMet(Set<String> tags, Set<String> activeTags) {
        return tags.equals(after) && Stream.concat(stillActive(), added()).allMatch(activeTags::contains);
    }
}
