package org.placewright.model.past;

import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.text.Words;

/** How many changes there were of each kind. */
public record ChangeCounts(Map<Change.Kind, Long> byKind) {

    /** As "2 drains, 1 change of the configuration. Jobs: 40 started, 3 failed." It is empty if there is none. */
    public String text() {
        String ofCluster = Stream.of(
                        part(Change.Kind.NODE_DOWN, "failure", " of nodes"),
                        part(Change.Kind.NODE_NOT_RESPONDING, "case", " of nodes not responding"),
                        part(Change.Kind.NODE_DRAINED, "drain", ""),
                        part(Change.Kind.NODE_RESUMED, "return", " to use"),
                        part(
                                sum(EnumSet.range(Change.Kind.NODE_ADDED, Change.Kind.SETTINGS_CHANGED)),
                                "change",
                                " of the configuration"),
                        part(Change.Kind.READING_RESUMED, "gap", " in the readings"))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(", "));
        String ofJobs = Stream.of(Change.Kind.values())
                .filter(kind -> kind.isOfJobs() && sum(Set.of(kind)) > 0)
                .map(kind -> Words.number(sum(Set.of(kind))) + " "
                        + switch (kind) {
                            case JOB_TIMEOUT -> "timed out";
                            case JOB_ENDED -> "ended in an unknown way";
                            default -> Words.of(kind).substring("job-".length());
                        })
                .collect(Collectors.joining(", "));
        return ((ofCluster.isEmpty() ? "" : ofCluster + ". ") + (ofJobs.isEmpty() ? "" : "Jobs: " + ofJobs + "."))
                .strip();
    }

    private long sum(Set<Change.Kind> kinds) {
        return kinds.stream().mapToLong(kind -> byKind.getOrDefault(kind, 0L)).sum();
    }

    private Optional<String> part(Change.Kind kind, String noun, String rest) {
        return part(sum(Set.of(kind)), noun, rest);
    }

    private static Optional<String> part(long count, String noun, String rest) {
        return count == 0 ? Optional.empty() : Optional.of(Words.count(count, noun) + rest);
    }
}
