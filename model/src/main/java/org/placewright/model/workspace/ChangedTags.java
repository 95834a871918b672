package org.placewright.model.workspace;

import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Groups;
import org.placewright.model.scheduler.condor.CondorSite;

/** Tells an edit that only a job which asks for certain tags could notice. */
final class ChangedTags {
    private ChangedTags() {}

    /** The spellings that select other nodes than before. It is empty if anything else has changed that a job could notice. */
    static Optional<Set<String>> between(Cluster before, Cluster after) {
        // The policy of a slot may use any tag.
        boolean isOfTags = !CondorSite.isOne(after)
                && after.withDrawing(before.drawing())
                        .withGroups(new Groups(before.tags(), before.tagGroups(), after.queues(), after.sets()))
                        .equals(before)
                && Stream.concat(before.queues().stream(), before.sets().stream())
                        .allMatch(group -> before.members(group).equals(after.members(group)));
        return isOfTags
                ? Optional.of(Stream.concat(before.tagSpellings().stream(), after.tagSpellings().stream())
                        .filter(name -> !before.tag(name)
                                .map(before::members)
                                .equals(after.tag(name).map(after::members)))
                        .collect(Collectors.toSet()))
                : Optional.empty();
    }
}
