package org.placewright.model.scheduler.limit;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Dependency;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobEvent;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.job.WaitCause;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.JobTable;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.ResolvedRequest;
import org.placewright.model.text.Words;

/** A job waits for the jobs that it depends on, and is blocked once they can no longer do what it needs. */
public record DependencyLimit() implements Limit.Breakable {
    private enum Code implements Reason.Kind {
        DEPENDENCY;

        @Override
        public WaitCause cause() {
            return WaitCause.DEPENDENCY;
        }
    }

    /** From the best to the worst. */
    private enum Status {
        MET,
        OPEN,
        BROKEN
    }

    @Override
    public boolean mayDelay(Job job, Queue queue) {
        return job.request().option(JobOption.Dependencies.class).isPresent();
    }

    @Override
    public Optional<Reason> delay(Job job, ResolvedRequest option, ClusterState state) {
        return dependencies(job, state.jobs(), Status.OPEN, "it waits for its dependency ")
                .or(() -> breach(job, state));
    }

    @Override
    public Optional<Reason> breach(Job job, ClusterState state) {
        return dependencies(job, state.jobs(), Status.BROKEN, "its dependency can never be met: ");
    }

    private static Optional<Reason> dependencies(Job job, JobTable jobs, Status wanted, String words) {
        return job.request().option(JobOption.Dependencies.class).flatMap(option -> {
            Map<Status, List<Dependency>> byStatus = option.dependencies().stream()
                    .collect(Collectors.groupingBy(dependency -> status(job, jobs, dependency)));
            Comparator<Status> order = Comparator.naturalOrder();
            Status overall = option.anyOne()
                    ? Collections.min(byStatus.keySet(), order)
                    : Collections.max(byStatus.keySet(), order);
            return overall != wanted
                    ? Optional.empty()
                    : Optional.of(Reason.of(
                            Code.DEPENDENCY,
                            words
                                    + Words.some(
                                            byStatus.getOrDefault(wanted, List.of()).stream()
                                                    .map(dependency ->
                                                            dependency + outcome(job, jobs, dependency, wanted))
                                                    .toList(),
                                            3)));
        });
    }

    private static String outcome(Job job, JobTable jobs, Dependency dependency, Status status) {
        return status != Status.BROKEN
                ? ""
                : targets(job, jobs, dependency).stream()
                        .filter(target -> status(dependency.kind(), target) == Status.BROKEN)
                        .findFirst()
                        .map(target -> ", as job " + target.id() + " ended as " + Words.of(target.state()))
                        .orElse(", as there is no such earlier job");
    }

    private static Status status(Job job, JobTable jobs, Dependency dependency) {
        if (dependency.kind() == Dependency.Kind.SINGLETON) {
            return jobs.before(job.id()).stream()
                            .anyMatch(other ->
                                    other.request().name().equals(job.request().name())
                                            && other.request()
                                                    .user()
                                                    .equals(job.request().user()))
                    ? Status.OPEN
                    : Status.MET;
        }
        Set<Status> all = targets(job, jobs, dependency).stream()
                .map(target -> status(dependency.kind(), target))
                .collect(Collectors.toSet());
        if (dependency.kind() == Dependency.Kind.AFTERNOTOK && all.contains(Status.MET)) {
            return all.contains(Status.OPEN) ? Status.OPEN : Status.MET;
        }
        return all.isEmpty()
                ? Status.BROKEN
                : dependency.kind() == Dependency.Kind.AFTERNOTOK ? Collections.min(all) : Collections.max(all);
    }

    private static List<Job> targets(Job job, JobTable jobs, Dependency dependency) {
        long own = job.element().map(Job.ArrayElement::array).orElse(job.id());
        Optional<Integer> index = job.element()
                .map(Job.ArrayElement::index)
                .filter(any -> dependency.kind() == Dependency.Kind.AFTERCORR);
        return jobs.targetsOf(dependency).stream()
                .filter(target -> target.id() < own
                        && (index.isEmpty()
                                || target.element().isEmpty()
                                || target.element().map(Job.ArrayElement::index).equals(index)))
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
