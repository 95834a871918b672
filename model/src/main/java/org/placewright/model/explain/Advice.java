package org.placewright.model.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Rules;
import org.placewright.model.cluster.Tag;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Words;

/** Warnings about a request that may well run: tags that users should not ask for, a scarce queue, a wait that is cut short. */
record Advice(Trials trials, Request request) {
    List<String> all() {
        return Stream.of(tags(), scarcity(), options(), spanning())
                .flatMap(warnings -> warnings)
                .distinct()
                .toList();
    }

    private Cluster cluster() {
        return trials.cluster();
    }

    private Stream<String> tags() {
        return request.constraints()
                .flatMap(Selection::terms)
                .flatMap(term -> Rules.target(cluster(), term).stream()
                        .filter(Tag.class::isInstance)
                        .map(Tag.class::cast)
                        .flatMap(tag -> about(tag, ((Selection.Named) term).name())));
    }

    private static Stream<String> about(Tag tag, String spelling) {
        List<String> warnings = new ArrayList<>();
        if (!spelling.equals(tag.name())) {
            warnings.add("the tag " + spelling + " is a deprecated name; use " + tag.name());
        }
        if (tag.status() == Tag.Status.DEPRECATED || tag.status() == Tag.Status.DISCOURAGED) {
            warnings.add("the tag " + tag.name() + " is " + Words.of(tag.status())
                    + (!tag.replacement().isEmpty()
                            ? "; use " + tag.replacement()
                            : tag.description().isEmpty() ? "" : " (" + tag.description() + ")"));
        }
        return warnings.stream();
    }

    private Stream<String> scarcity() {
        List<Queue> asked = request.queues().isEmpty()
                ? cluster().defaultQueue().stream().toList()
                : request.queues().stream()
                        .flatMap(name -> cluster().queue(name).stream())
                        .toList();
        return asked.stream()
                .filter(queue -> queue.is(Settings.SCARCE) && trials.isPossible(request.inQueue(queue.name())))
                .flatMap(scarce -> {
                    List<String> others = cluster().queues().stream()
                            .filter(queue -> !queue.is(Settings.SCARCE)
                                    && queue.is(Settings.STARTED)
                                    && trials.isPossible(request.inQueue(queue.name())))
                            .map(Queue::name)
                            .toList();
                    return others.isEmpty()
                            ? Stream.empty()
                            : Stream.of("the queue " + scarce.name()
                                    + " is scarce, and this job does not need it: it would run in "
                                    + Words.some(others, 4));
                });
    }

    private Stream<String> spanning() {
        boolean inSets = request.option(JobOption.InGroup.class).isPresent()
                || cluster().effectiveQueues().stream()
                        .filter(queue -> request.queues().isEmpty()
                                ? cluster().defaultQueue().equals(Optional.of(queue))
                                : request.queues().contains(queue.name()))
                        .anyMatch(queue -> Placement.of(
                                        queue.inheriting(cluster().settings()).settings())
                                == Placement.SETS);
        boolean isPbsOwn = trials.context()
                .pbs()
                .filter(site -> site.choosesVnodes(request))
                .isPresent();
        return inSets && !isPbsOwn && request.needsWholeNodes() && trials.verdict(request) == Explanation.Verdict.LATER
                ? Stream.of(
                        "here a job waits for room in one placement set, but OpenPBS 23.06 lets an exclusive job span them")
                : Stream.empty();
    }

    private Stream<String> options() {
        long cap = cluster().settings().get(Settings.MAX_SWITCH_WAIT);
        return Stream.concat(
                request
                        .option(JobOption.MaxSwitches.class)
                        .filter(option -> option.seconds().orElse(0) > cap)
                        .stream()
                        .map(option ->
                                "the wait of " + Words.count((option.seconds().orElse(0) + 59) / 60, "minute") + " for "
                                        + Words.count(option.count(), "switch") + " is capped at " + cap
                                        + " s, the site's longest (max_switch_wait)"),
                request
                        .option(JobOption.Segments.class)
                        .filter(option ->
                                cluster().setsWithKey(PlacementSet.BLOCK_KEY).isEmpty())
                        .stream()
                        .map(option -> "the cluster has no blocks, so its segments are ignored"));
    }
}
