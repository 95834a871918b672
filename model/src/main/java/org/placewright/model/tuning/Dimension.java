package org.placewright.model.tuning;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.whatif.Assignment;
import org.placewright.model.whatif.SettingKey;

/**
 * One thing that a search varies.
 *
 * @param choices each as what it changes
 * @param spread about how much a choice is expected to change a measure, as a share, before any replay
 */
record Dimension(List<List<Assignment>> choices, double spread) {
    static Dimension major(Stream<List<Assignment>> choices) {
        return new Dimension(choices.toList(), 0.1);
    }

    static Dimension minor(Stream<List<Assignment>> choices) {
        return new Dimension(choices.toList(), 0.02);
    }

    static Stream<List<Assignment>> each(SettingKey key, Stream<?> values) {
        return values.map(value -> List.of(new Assignment(key, value.toString())));
    }

    /** Without what the cluster has already, and without the choices that would change a pinned setting. The first choice changes nothing. */
    Dimension on(Cluster cluster, Predicate<SettingKey> isPinned) {
        return new Dimension(
                Stream.concat(
                                Stream.of(List.<Assignment>of()),
                                choices.stream()
                                        .map(choice -> choice.stream()
                                                .filter(one -> !one.key()
                                                        .set(cluster, one.value())
                                                        .equals(cluster))
                                                .toList()))
                        .filter(choice -> choice.stream().map(Assignment::key).noneMatch(isPinned))
                        .distinct()
                        .toList(),
                spread);
    }
}
