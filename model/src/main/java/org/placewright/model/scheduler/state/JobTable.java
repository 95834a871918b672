package org.placewright.model.scheduler.state;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.job.Dependency;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.scheduler.pbs.LimitUse;
import org.placewright.model.scheduler.pbs.PbsSite;

/** The unfinished jobs, and the finished ones that they depend on. Every change of a job passes through here to the listener. */
public final class JobTable {
    private final NavigableMap<Long, Job> unfinished = new TreeMap<>();
    private final LongFunction<List<Job>> finished;
    private Consumer<Job> listener;
    private @Nullable LimitUse queued;

    /** For each id that a job depends on: that job, or all the jobs of that array. */
    private final Map<Long, Map<Long, Job>> watched = new HashMap<>();

    public JobTable(EngineState start, Consumer<Job> listener) {
        finished = start.finished();
        this.listener = listener;
        start.jobs().forEach(job -> unfinished.put(job.id(), job));
        start.jobs().forEach(this::watchDependenciesOf);
    }

    public void listen(Consumer<Job> value) {
        listener = value;
    }

    public void add(Job job) {
        update(job);
        watchDependenciesOf(job);
    }

    /** How much the jobs count towards a site's limits on queued jobs. They are counted once, and then as they change. Callers must not change it. */
    public LimitUse queued(PbsSite site) {
        if (queued == null || !queued.isOf(site)) {
            LimitUse use = LimitUse.ofQueued(site);
            unfinished.values().forEach(job -> use.countQueued(job, 1));
            queued = use;
        }
        return queued;
    }

    public Job update(Job job) {
        if (queued != null) {
            LimitUse use = queued;
            find(job.id()).ifPresent(old -> use.countQueued(old, -1));
            use.countQueued(job, 1);
        }
        if (job.state().isFinished()) {
            unfinished.remove(job.id());
        } else {
            unfinished.put(job.id(), job);
        }
        if (!watched.isEmpty()) {
            watchesOn(job).forEach(jobs -> jobs.put(job.id(), job));
        }
        listener.accept(job);
        return job;
    }

    public Job get(long id) {
        return Objects.requireNonNull(unfinished.get(id));
    }

    public Optional<Job> find(long id) {
        return Optional.ofNullable(unfinished.get(id));
    }

    /** Those of these ids that have not finished, by id. */
    public List<Job> among(Set<Long> ids) {
        return ids.stream()
                .sorted()
                .map(unfinished::get)
                .filter(Objects::nonNull)
                .toList();
    }

    /** By id. */
    public List<Job> all() {
        return List.copyOf(unfinished.values());
    }

    public Collection<Job> before(long id) {
        return unfinished.headMap(id, false).values();
    }

    public LongFunction<List<Job>> finished() {
        return finished;
    }

    /** The job or array that a dependency names, finished or not. */
    public Collection<Job> targetsOf(Dependency dependency) {
        return watched.getOrDefault(dependency.id(), Map.of()).values();
    }

    public boolean hasDependants(Job job) {
        return !watched.isEmpty() && watchesOn(job).findAny().isPresent();
    }

    private void watchDependenciesOf(Job job) {
        for (Dependency dependency : job.request()
                .option(JobOption.Dependencies.class)
                .map(JobOption.Dependencies::dependencies)
                .orElse(List.of())) {
            watched.computeIfAbsent(dependency.id(), this::jobOrArray);
        }
    }

    /** An array's jobs have consecutive ids. */
    private Map<Long, Job> jobOrArray(long id) {
        Map<Long, Job> jobs = new TreeMap<>();
        for (Job job : unfinished.tailMap(id, true).values()) {
            if (!job.belongsTo(id)) {
                break;
            }
            jobs.put(job.id(), job);
        }
        if (!jobs.containsKey(id) || jobs.get(id).element().isPresent()) {
            finished.apply(id).forEach(job -> jobs.putIfAbsent(job.id(), job));
        }
        return jobs;
    }

    private Stream<Map<Long, Job>> watchesOn(Job job) {
        return Stream.concat(Stream.of(job.id()), job.element().map(Job.ArrayElement::array).stream())
                .map(watched::get)
                .filter(Objects::nonNull);
    }
}
