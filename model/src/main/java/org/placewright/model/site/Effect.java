package org.placewright.model.site;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.job.Job;
import org.placewright.model.rules.SiteReservation;
import org.placewright.model.text.Dates;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;

/** What a change is meant to bring about, and how the real cluster is asked whether it has. */
public sealed interface Effect {
    /**
     * How far a change has come.
     *
     * @param detail what is as it was meant, and what is not, for a message
     */
    record Progress(boolean isComplete, boolean hasChangedAnything, String detail) {}

    /** Reads the cluster, and is refused if that fails. The output is what the commands printed, and none if all of them failed. */
    Progress readBack(Shell shell, Optional<String> output);

    /** The nodes take no more jobs. */
    record Drained(List<String> nodes) implements Effect {
        @Override
        public Progress readBack(Shell shell, Optional<String> output) {
            return ofStates(shell, nodes, shell.adapter()::showsDrain, "drained");
        }
    }

    /** The nodes are no longer kept out of use. */
    record Resumed(List<String> nodes) implements Effect {
        @Override
        public Progress readBack(Shell shell, Optional<String> output) {
            return ofStates(shell, nodes, shell.adapter()::showsResume, "resumed");
        }
    }

    /** Each node has exactly the tags that it was to get, and the new ones are active. */
    record Tagged(Map<String, TagChange> changes) implements Effect {
        @Override
        public Progress readBack(Shell shell, Optional<String> output) {
            List<String> nodes = List.copyOf(changes.keySet());
            NodeStatuses now = statuses(shell, nodes);
            List<String> changed = nodes.stream()
                    .filter(node ->
                            Objects.requireNonNull(changes.get(node)).isMet(now.tags(node), now.activeTags(node)))
                    .toList();
            List<String> others = without(nodes, changed);
            List<String> halfway = others.stream()
                    .filter(node -> !now.tags(node)
                            .equals(Objects.requireNonNull(changes.get(node)).before()))
                    .toList();
            return new Progress(
                    others.isEmpty(),
                    !changed.isEmpty() || !halfway.isEmpty(),
                    others.isEmpty()
                            ? ""
                            : joined(
                                    named("changed", changed),
                                    named("changed, but not as designed", halfway),
                                    named("not changed", without(others, halfway))));
        }
    }

    /** The jobs that the id named have ended, or are ending. */
    record Cancelled(String id, List<String> jobs) implements Effect {
        @Override
        public Progress readBack(Shell shell, Optional<String> output) {
            List<String> left = shell.adapter().jobsLeft(shell, id);
            List<String> ended = without(jobs, left);
            return new Progress(
                    left.isEmpty(),
                    !ended.isEmpty(),
                    left.isEmpty() ? "" : joined(named("ended", ended), named("still there", left)));
        }
    }

    /** Each of the jobs, which are as they were listed before, is held, released or requeued. */
    record Moved(JobMove move, List<Job> jobs) implements Effect {
        @Override
        public Progress readBack(Shell shell, Optional<String> output) {
            Map<String, Job> now = Reading.take(shell).jobs().stream()
                    .collect(Collectors.toMap(Job::externalId, job -> job, (earlier, later) -> later));
            // Tasks of an array that have started since are listed under ids of their own.
            List<String> left = jobs.stream()
                    .filter(job -> Optional.ofNullable(now.get(job.externalId()))
                            .map(listed -> !move.isMade(job, listed))
                            .orElse(move != JobMove.RELEASE))
                    .map(Job::externalId)
                    .toList();
            return new Progress(left.isEmpty(), left.size() < jobs.size(), named("not changed", left));
        }
    }

    /** Slurm lists the reservation, or no longer does. */
    record Reserved(String name, boolean isWanted) implements Effect {
        @Override
        public Progress readBack(Shell shell, Optional<String> output) {
            Optional<SiteReservation> listed = Reading.take(shell).cluster().rules().reservations().stream()
                    .filter(one -> one.name().equals(name))
                    .findFirst();
            boolean isMade = listed.isPresent() == isWanted;
            return new Progress(
                    isMade,
                    isMade,
                    listed.filter(any -> isWanted)
                            .map(one -> "it lasts from " + Dates.local(Instant.ofEpochSecond(one.start())) + " to "
                                    + Dates.local(Instant.ofEpochSecond(one.end())))
                            .orElse(""));
        }
    }

    /** The scheduler lists the job whose id it printed. */
    record Submitted() implements Effect {
        @Override
        public Progress readBack(Shell shell, Optional<String> output) {
            SchedulerAdapter.Submitting submitting =
                    shell.adapter().submitting().orElseThrow();
            return output.map(printed -> submitting
                            .submittedId(printed)
                            .orElseThrow(() -> new Refusal("the job's id was not printed")))
                    .map(id -> new Progress(true, true, submitting.whereIs(shell, id)))
                    .orElse(new Progress(false, false, ""));
        }
    }

    private static Progress ofStates(Shell shell, List<String> nodes, Predicate<NodeStatus> isMet, String word) {
        NodeStatuses now = statuses(shell, nodes);
        List<String> changed =
                nodes.stream().filter(node -> isMet.test(now.of(node))).toList();
        List<String> unchanged = without(nodes, changed);
        return new Progress(
                unchanged.isEmpty(),
                !changed.isEmpty(),
                unchanged.isEmpty() ? "" : joined(named(word, changed), named("not " + word, unchanged)));
    }

    private static NodeStatuses statuses(Shell shell, List<String> nodes) {
        Reading reading = shell.adapter().readNodes(shell, nodes);
        List<String> missing = without(nodes, reading.cluster().nodes().names());
        if (!missing.isEmpty()) {
            throw new Refusal(shell.connection().label() + " no longer lists " + HostList.brief(missing));
        }
        return new NodeStatuses(reading);
    }

    private static List<String> without(List<String> all, List<String> some) {
        Set<String> leftOut = Set.copyOf(some);
        return all.stream().filter(name -> !leftOut.contains(name)).toList();
    }

    /** In full, since whoever mends a partial failure needs every name. */
    private static String named(String heading, List<String> names) {
        return names.isEmpty() ? "" : heading + ": " + HostList.fold(names);
    }

    private static String joined(String... parts) {
        return Stream.of(parts).filter(part -> !part.isEmpty()).collect(Collectors.joining("; "));
    }
}
