package org.placewright.app.cli.edit;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Policy;
import org.placewright.model.settings.Scheduling;
import org.placewright.model.text.Words;
import picocli.CommandLine.Option;

/** The options that a queue and the cluster share. */
final class SchedulingOptions {
    @Option(
            names = "--policy",
            paramLabel = "P",
            description = "fcfs, greedy, easy, conservative, or none to leave it open.")
    @Nullable
    String policy;

    @Option(
            names = "--placement",
            paramLabel = "P",
            description = "compact, sets, isolated, first-fit, or none to leave it open.")
    @Nullable
    String placement;

    @Option(
            names = "--set-keys",
            paramLabel = "KEY,KEY...",
            description = "The keys of the placement sets that jobs use.")
    @Nullable
    String setKeys;

    @Option(names = "--whole-nodes", negatable = true, description = "Jobs never share a node.")
    @Nullable
    Boolean wholeNodes;

    @Option(
            names = "--place-wait",
            paramLabel = "TIME",
            description = "How long a job may wait for a place with few hops, or none.")
    @Nullable
    String placeWait;

    Scheduling applyTo(Scheduling old) {
        return new Scheduling(
                policy == null ? old.policy() : choice(Policy.class, policy),
                placement == null ? old.placement() : choice(Placement.class, placement),
                Objects.requireNonNullElse(wholeNodes, old.wholeNodes()),
                setKeys == null ? old.grouping() : old.grouping().withKeys(Words.list(setKeys)),
                placeWait == null ? old.placeWaitSeconds() : Scheduling.parseWait(placeWait));
    }

    private static <E extends Enum<E>> Optional<E> choice(Class<E> type, String word) {
        return word.equals("none") ? Optional.empty() : Optional.of(Words.constant(type, word));
    }
}
