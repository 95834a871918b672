package org.placewright.model.scheduler;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Durations;
import org.placewright.model.cluster.Limits;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Words;
import org.placewright.model.job.Dependency;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobEvent;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Wish;

/** What keeps a job from starting however much room there is: other jobs, its time to begin, and limits on running jobs. */
final class Gates {
    private enum Status {
        MET,
        OPEN,
        BROKEN
    }

    private final NavigableMap<Long, Job> unfinished;
    private final LongFunction<List<Job>> finished;
    private final Board board;

    /** For each id that a job depends on: that job, or all the jobs of that array. */
    private final Map<Long, Map<Long, Job>> watched = new HashMap<>();

    Gates(NavigableMap<Long, Job> unfinished, LongFunction<List<Job>> finished, Board board) {
        this.unfinished = unfinished;
        this.finished = finished;
        this.board = board;
    }

    /** Starts to follow the jobs that this one depends on. */
    void watchFor(Job job) {
        for (Dependency dependency : job.request()
                .wish(Wish.After.class)
                .map(Wish.After::dependencies)
                .orElse(List.of())) {
            watched.computeIfAbsent(
                    dependency.id(),
                    id -> Stream.concat(
                                    finished.apply(id).stream(),
                                    unfinished.tailMap(id, true).values().stream()
                                            .filter(other -> other.belongsTo(id)))
                            .collect(Collectors.toMap(Job::id, other -> other, (old, fresh) -> fresh, TreeMap::new)));
        }
    }

    void changed(Job job) {
        if (!watched.isEmpty()) {
            watchersOf(job).forEach(jobs -> jobs.put(job.id(), job));
        }
    }

    boolean isWatched(Job job) {
        return !watched.isEmpty() && watchersOf(job).findAny().isPresent();
    }

    private Stream<Map<Long, Job>> watchersOf(Job job) {
        return Stream.concat(Stream.of(job.id()), job.element().map(Job.Element::array).stream())
                .map(watched::get)
                .filter(Objects::nonNull);
    }

    /** Why a job's dependencies can no longer be met, if they cannot. */
    Optional<Reason> broken(Job job) {
        return dependencies(job, Status.BROKEN, "its dependency can never be met: ");
    }

    /** Why a job may not start now in any queue. */
    Optional<Reason> closed(Job job) {
        long begin = begin(job);
        if (begin > board.now()) {
            return Optional.of(
                    Reason.of(Reason.Code.BEGIN_TIME, "it is not to begin before " + Durations.clock(begin)));
        }
        return dependencies(job, Status.OPEN, "it waits for its dependency ")
                .or(() -> job.element()
                        .filter(element -> board.runningOf(element.array()) >= element.mostRunning())
                        .map(element -> Reason.of(
                                Reason.Code.RUNNING_LIMIT,
                                "its array runs at most " + Words.count(element.mostRunning(), "job") + " at once")));
    }

    /** Why a job may not start now in one queue. */
    Optional<Reason> closed(Job job, Queue queue) {
        int all = queue.limits().of(Limits.Count.MAX_RUNNING).orElse(Integer.MAX_VALUE);
        int each = queue.limits().of(Limits.Count.MAX_RUNNING_PER_USER).orElse(Integer.MAX_VALUE);
        if (board.runningIn(queue) < all && board.runningIn(queue, job.request().user()) < each) {
            return Optional.empty();
        }
        return Optional.of(Reason.of(
                Reason.Code.RUNNING_LIMIT,
                queue.label() + " runs at most "
                        + (board.runningIn(queue) >= all
                                ? Words.count(all, "job")
                                : Words.count(each, "job") + " of one user")
                        + " at once"));
    }

    /** The demands with which a job may start now. */
    List<Demand> open(Waiting entry) {
        if (!entry.gated) {
            return entry.demands;
        }
        Job job = Objects.requireNonNull(unfinished.get(entry.id));
        return closed(job).isPresent() || broken(job).isPresent()
                ? List.of()
                : entry.demands.stream()
                        .filter(demand -> closed(job, demand.lane().queue()).isEmpty())
                        .toList();
    }

    static long begin(Job job) {
        return job.submitted()
                + job.request().wish(Wish.Delay.class).map(Wish.Delay::seconds).orElse(0L);
    }

    private Optional<Reason> dependencies(Job job, Status wanted, String words) {
        return job.request().wish(Wish.After.class).flatMap(wish -> {
            Map<Status, List<Dependency>> byStatus =
                    wish.dependencies().stream().collect(Collectors.groupingBy(dependency -> status(job, dependency)));
            Comparator<Status> order = Comparator.naturalOrder();
            Status overall = wish.anyOne()
                    ? Collections.min(byStatus.keySet(), order)
                    : Collections.max(byStatus.keySet(), order);
            return overall != wanted
                    ? Optional.empty()
                    : Optional.of(Reason.of(
                            Reason.Code.DEPENDENCY,
                            words
                                    + Words.some(
                                            byStatus.getOrDefault(wanted, List.of()).stream()
                                                    .map(dependency -> dependency + outcome(job, dependency, wanted))
                                                    .toList(),
                                            3)));
        });
    }

    private String outcome(Job job, Dependency dependency, Status status) {
        return status != Status.BROKEN
                ? ""
                : targets(job, dependency).stream()
                        .filter(target -> status(dependency.kind(), target) == Status.BROKEN)
                        .findFirst()
                        .map(target -> ", as job " + target.id() + " ended as " + Words.of(target.state()))
                        .orElse(", as there is no such earlier job");
    }

    private Status status(Job job, Dependency dependency) {
        if (dependency.kind() == Dependency.Kind.SINGLETON) {
            return unfinished.headMap(job.id(), false).values().stream()
                            .anyMatch(other ->
                                    other.request().name().equals(job.request().name())
                                            && other.request()
                                                    .user()
                                                    .equals(job.request().user()))
                    ? Status.OPEN
                    : Status.MET;
        }
        Set<Status> all = targets(job, dependency).stream()
                .map(target -> status(dependency.kind(), target))
                .collect(Collectors.toSet());
        if (dependency.kind() == Dependency.Kind.AFTERNOTOK && all.contains(Status.MET)) {
            return all.contains(Status.OPEN) ? Status.OPEN : Status.MET;
        }
        return all.isEmpty()
                ? Status.BROKEN
                : dependency.kind() == Dependency.Kind.AFTERNOTOK ? Collections.min(all) : Collections.max(all);
    }

    private List<Job> targets(Job job, Dependency dependency) {
        long own = job.element().map(Job.Element::array).orElse(job.id());
        Optional<Integer> index =
                job.element().map(Job.Element::index).filter(any -> dependency.kind() == Dependency.Kind.AFTERCORR);
        return watched.getOrDefault(dependency.id(), Map.of()).values().stream()
                .filter(target -> target.id() < own
                        && (index.isEmpty()
                                || target.element().isEmpty()
                                || target.element().map(Job.Element::index).equals(index)))
                .toList();
    }

    private static Status status(Dependency.Kind kind, Job target) {
        if (!target.state().isFinished()) {
            return kind == Dependency.Kind.AFTER && target.has(JobEvent.Kind.STARTED) ? Status.MET : Status.OPEN;
        }
        boolean completed = target.state() == JobState.COMPLETED;
        boolean met = switch (kind) {
            case AFTEROK, AFTERCORR -> completed;
            case AFTERNOTOK -> !completed;
            case AFTER, AFTERANY, SINGLETON -> true;
        };
        return met ? Status.MET : Status.BROKEN;
    }
}
