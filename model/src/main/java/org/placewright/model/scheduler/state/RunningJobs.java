package org.placewright.model.scheduler.state;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Run;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.pbs.LimitUse;

/** The running jobs, counted in the ways that the stages ask about, and what they leave free. */
public final class RunningJobs {
    private record Owner(String queue, String user) {}

    /** Sums over one user's jobs, from which their core-seconds at any time follow. */
    private static final class Cores {
        long held;
        long timesStart;
    }

    private final FreeResources free;
    private final Optional<AccountUse> accounts;
    private final NavigableMap<Long, RunningJob> suspended = new TreeMap<>();
    private final NavigableSet<RunningJob> byEnd = new TreeSet<>(RunningJob.BY_END);
    private final NavigableSet<RunningJob> byDeadline = new TreeSet<>(RunningJob.BY_DEADLINE);
    private final Map<Long, RunningJob> byId = new HashMap<>();
    private final Map<String, Integer> inQueue = new HashMap<>();
    private final Map<Owner, Integer> ofOwner = new HashMap<>();
    private final Map<String, Integer> ofArray = new HashMap<>();
    private final Map<String, Cores> ofUser = new HashMap<>();
    private final Optional<LimitUse> limits;
    private @Nullable Deadlines deadlines;
    private long changes;

    RunningJobs(FreeResources idle, Optional<AccountUse> accounts, Optional<LimitUse> limits) {
        this.limits = limits;
        free = idle;
        this.accounts = accounts;
    }

    FreeResources free() {
        return free;
    }

    /** Present on a site of PBS or Torque. Callers must not change it. */
    public Optional<LimitUse> limits() {
        return limits;
    }

    /** Grows whenever a job starts or ends. */
    public long changes() {
        return changes;
    }

    public Collection<RunningJob> byDeadline() {
        return byDeadline;
    }

    /** The same jobs. They are listed so from the first call on, since that would be slow while thousands are taken over. */
    public Deadlines deadlines() {
        deadlines = deadlines != null ? deadlines : new Deadlines(byDeadline, free);
        return deadlines;
    }

    public Optional<RunningJob> nextToEnd() {
        return byEnd.isEmpty() ? Optional.empty() : Optional.of(byEnd.first());
    }

    public Optional<RunningJob> find(long id) {
        return Optional.ofNullable(byId.get(id));
    }

    /** Those that the engine itself suspended, by id. Of a real job it is not known what it would need to go on. */
    public List<RunningJob> resumable() {
        return List.copyOf(suspended.values());
    }

    public Set<Long> ids() {
        return Set.copyOf(byId.keySet());
    }

    public int countIn(Queue queue) {
        return inQueue.getOrDefault(queue.name(), 0);
    }

    public int countIn(Queue queue, String user) {
        return ofOwner.getOrDefault(new Owner(queue.name(), user), 0);
    }

    public int countOfArray(String array) {
        return ofArray.getOrDefault(array, 0);
    }

    /** What a user's running jobs will have used by a time. */
    public long coreSeconds(String user, long time) {
        Cores cores = ofUser.get(user);
        return cores == null ? 0 : time * cores.held - cores.timesStart;
    }

    public void add(RunningJob running) {
        free.take(running.allocation());
        byEnd.add(running);
        byDeadline.add(running);
        if (deadlines != null) {
            deadlines.add(running);
        }
        byId.put(running.job().id(), running);
        count(running.job(), 1);
        accounts.ifPresent(use -> use.add(running));
        if (running.job().state() == JobState.SUSPENDED
                && running.job().lastEvent().lost().isPresent()) {
            suspended.put(running.job().id(), running);
        }
    }

    public void remove(RunningJob running) {
        free.release(running.allocation());
        byEnd.remove(running);
        byDeadline.remove(running);
        if (deadlines != null) {
            deadlines.remove(running);
        }
        byId.remove(running.job().id());
        count(running.job(), -1);
        accounts.ifPresent(use -> use.remove(running));
        suspended.remove(running.job().id());
    }

    private void count(Job job, int change) {
        changes++;
        Run run = job.run().orElseThrow();
        inQueue.merge(run.queue(), change, Integer::sum);
        if (limits.isPresent() && job.state() == JobState.RUNNING) {
            limits.get().count(job.request(), run.queue(), change);
        }
        ofOwner.merge(new Owner(run.queue(), job.request().user()), change, Integer::sum);
        ofArray.merge(job.arrayName(), change, (old, more) -> old + more == 0 ? null : old + more);
        Cores cores = ofUser.computeIfAbsent(job.request().user(), user -> new Cores());
        long added = change * run.cores();
        cores.held += added;
        cores.timesStart += added * run.started();
    }
}
