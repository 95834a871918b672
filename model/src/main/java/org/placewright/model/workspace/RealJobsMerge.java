package org.placewright.model.workspace;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.merge.UserRenames;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobEvent;
import org.placewright.model.job.JobState;
import org.placewright.model.job.ListedArray;
import org.placewright.model.job.Run;
import org.placewright.model.job.Share;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeTable;
import org.placewright.model.scheduler.Engine;
import org.placewright.model.scheduler.ExplainedLimits;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.scheduler.state.SiteReservations;
import org.placewright.model.selection.Selection;
import org.placewright.model.site.JobResolver;
import org.placewright.model.site.Reading;
import org.placewright.model.site.UseFitter;
import org.placewright.model.store.JobStore;
import org.placewright.model.text.HostList;
import org.placewright.model.text.TimeBase;

/**
 * Brings a workspace's jobs up to a reading of the real cluster. A real job keeps our id from one reading to the next. The
 * user's own jobs stay, but give way where a real job now has their nodes.
 */
final class RealJobsMerge {
    private final SchedulingContext old;
    private final SchedulingContext context;
    private final JobStore store;
    private final Consumer<Job> listener;

    /** The old context is that on which the jobs have run so far. The listener is told of each job that changes. */
    RealJobsMerge(SchedulingContext old, SchedulingContext context, JobStore store, Consumer<Job> listener) {
        this.old = old;
        this.context = context;
        this.store = store;
        this.listener = listener;
    }

    /** The store must have every job of the state. */
    EngineState of(EngineState before, Reading reading, UserRenames renames) {
        long now = Math.max(before.now(), reading.time().getEpochSecond());
        EngineState state = (before.timeBase() instanceof TimeBase.Simulated
                        ? inRealTime(before, now - before.now())
                        : before)
                .withoutPromises();
        Map<Boolean, List<Job>> byOrigin = state.jobs().stream()
                .collect(Collectors.partitioningBy(job -> job.externalId().isEmpty()));
        UseFitter.Fitted fitted = UseFitter.fit(
                context.cluster().nodes(),
                realJobs(byOrigin.getOrDefault(false, List.of()), reading, renames, now),
                reading,
                node -> renames.of(Selection.Space.NODE, node));

        List<Job> own = byOrigin.getOrDefault(true, List.of());
        // Only running jobs are played on, since it is not known what room the others would have had meanwhile.
        Engine meanwhile = new Engine(
                old, state.withJobs(own.stream().filter(RealJobsMerge::runs).toList()), listener);
        meanwhile.advanceTo(now);
        List<Job> kept = Stream.concat(
                        requeueDisplaced(meanwhile.jobs(), fitted, now).stream(),
                        own.stream().filter(job -> !runs(job)))
                .toList();
        kept.forEach(listener);
        EngineState idle = new EngineState(
                state.timeBase(),
                now,
                List.of(),
                SiteReservations.withUnlisted(
                        SiteReservations.beside(
                                state.reservations(), context.cluster().rules(), state.timeBase(), now),
                        reading.cluster().nodes().size() == 0
                                ? stillUnlisted(state)
                                : reading.reserved().stream()
                                        .map(node -> renames.of(Selection.Space.NODE, node))
                                        .toList(),
                        now),
                fitted.unlisted(),
                meanwhile.usage().afterReading(now),
                state.finished());
        List<Job> real = ExplainedLimits.of(fitted.jobs(), () -> context, idle);
        real.forEach(listener);
        return idle.withJobs(
                Stream.concat(real.stream().filter(job -> !job.state().isFinished()), kept.stream())
                        .sorted(Comparator.comparingLong(Job::id))
                        .toList());
    }

    /** A listing of jobs alone says nothing of which nodes are reserved. */
    private static List<String> stillUnlisted(EngineState state) {
        return state.reservations().stream()
                .filter(one -> one.kind() == Reservation.Kind.UNLISTED)
                .flatMap(one -> one.nodes().stream())
                .toList();
    }

    /** The listed ones, and those that were unfinished until now. */
    private List<Job> realJobs(List<Job> unfinished, Reading reading, UserRenames renames, long now) {
        Map<String, Job> known = known(unfinished, reading);
        Set<Job> missing = new LinkedHashSet<>(unfinished);
        JobResolver resolver = new JobResolver(context.cluster(), context.fabric(), now);
        List<JobResolver.Listed> numbered = new ArrayList<>();
        long nextId = store.nextId();
        for (Job listed : reading.jobs().stream().sorted(JobResolver.ORDER).toList()) {
            // A scheduler may hand out the id of an ended job again.
            Optional<Job> earlier = Optional.ofNullable(known.remove(JobResolver.stableId(listed.externalId())))
                    .filter(job -> listed.submitted() <= job.ended().orElse(Run.FOREVER));
            // Without a listing, the nodes tell less of a job than is known already.
            if (earlier.isEmpty() || reading.output().wouldList(listed.externalId())) {
                earlier.ifPresent(missing::remove);
                nextId += earlier.isPresent() ? 0 : ListedArray.idsFor(listed);
                long id = earlier.isPresent() ? earlier.get().id() : nextId - 1;
                long firstSeen = earlier.flatMap(Job::run)
                        .filter(run -> listed.state().holdsNodes())
                        .map(Run::started)
                        .orElse(reading.time().getEpochSecond());
                numbered.add(new JobResolver.Listed(id, renamed(listed, renames), firstSeen));
            }
        }
        List<Job> jobs = new ArrayList<>(resolver.resolve(numbered));
        missing.forEach(job ->
                jobs.add(reading.output().wouldList(job.externalId()) ? JobResolver.endUnlisted(job, now) : job));
        return jobs;
    }

    /** The engine may have ended a job that the real cluster still runs, and Slurm lists a job for a while after its end. */
    private Map<String, Job> known(List<Job> unfinished, Reading reading) {
        Set<String> listed = reading.jobs().stream()
                .map(job -> JobResolver.stableId(job.externalId()))
                .collect(Collectors.toSet());
        Map<String, Job> known = new HashMap<>();
        Stream.concat(
                        store
                                .search(
                                        job -> job.state().isFinished()
                                                && listed.contains(JobResolver.stableId(job.externalId())),
                                        Integer.MAX_VALUE)
                                .stream(),
                        unfinished.stream())
                .forEach(job -> known.put(JobResolver.stableId(job.externalId()), job));
        return known;
    }

    private static Job renamed(Job job, UserRenames renames) {
        UnaryOperator<String> queue = name -> renames.of(Selection.Space.QUEUE, name);
        return job.with(job.request()
                        .inQueues(job.request().queues().stream().map(queue).toList()))
                .mapRuns(run -> run.renamed(queue, node -> renames.of(Selection.Space.NODE, node)));
    }

    private List<Job> requeueDisplaced(List<Job> running, UseFitter.Fitted real, long now) {
        Map<String, List<Share>> held = Stream.concat(
                        real.jobs().stream()
                                .filter(job -> job.state().holdsNodes())
                                .flatMap(job -> shares(job).stream()),
                        real.unlisted().stream()
                                .map(use -> new Share(use.node(), use.held().resources())))
                .collect(Collectors.groupingBy(Share::node, HashMap::new, Collectors.toCollection(ArrayList::new)));
        Set<String> busy = Set.copyOf(held.keySet());
        List<Job> jobs = new ArrayList<>();
        for (Job job : running) {
            if (shares(job).stream()
                    .allMatch(share ->
                            !busy.contains(share.node()) || fits(share, held.getOrDefault(share.node(), List.of())))) {
                shares(job)
                        .forEach(share -> held.computeIfAbsent(share.node(), node -> new ArrayList<>())
                                .add(share));
                jobs.add(job);
            } else {
                jobs.add(job.waiting(
                        JobState.QUEUED,
                        new JobEvent(
                                now,
                                JobEvent.Kind.REQUEUED,
                                "jobs of the real cluster took its place; it had " + HostList.brief(job.nodes()))));
            }
        }
        return jobs;
    }

    private boolean fits(Share share, List<Share> others) {
        NodeTable nodes = context.cluster().nodes();
        Hardware hardware = nodes.get(nodes.indexOf(share.node())).hardware();
        List<Share> all = Stream.concat(others.stream(), Stream.of(share)).toList();
        return nodes.kinds().stream()
                .filter(kind -> !kind.mayBeUnknown())
                .allMatch(kind ->
                        all.stream().mapToLong(one -> one.held().amount(kind)).sum() <= hardware.amount(kind));
    }

    /** The same jobs and reservations, so much later, on a clock that now shows Unix time. */
    private static EngineState inRealTime(EngineState state, long seconds) {
        return new EngineState(
                new TimeBase.Real(state.now()),
                state.now() + seconds,
                state.jobs().stream().map(job -> delayed(job, seconds)).toList(),
                SiteReservations.withoutListed(state.reservations()).stream()
                        .map(reservation -> new Reservation(
                                reservation.name(),
                                reservation.kind(),
                                reservation.nodes(),
                                reservation.start() + seconds,
                                later(reservation.end(), seconds),
                                reservation.users()))
                        .toList(),
                state.unlisted(),
                state.usage(),
                state.finished());
    }

    private static Job delayed(Job job, long seconds) {
        UnaryOperator<Run> run = old -> new Run(
                old.queue(),
                old.started() + seconds,
                later(old.deadline(), seconds),
                old.shares(),
                old.spare(),
                old.hops());
        return new Job(
                job.id(),
                job.site(),
                job.request(),
                job.element(),
                job.state(),
                job.run().map(run),
                Optional.empty(),
                job.reason(),
                job.cause(),
                job.events().stream()
                        .map(event -> new JobEvent(
                                event.time() + seconds,
                                event.kind(),
                                event.detail(),
                                event.lost().map(run)))
                        .toList());
    }

    private static long later(long time, long seconds) {
        return Math.min(Run.FOREVER, time + seconds);
    }

    private static List<Share> shares(Job job) {
        return job.run().map(Run::shares).orElse(List.of());
    }

    private static boolean runs(Job job) {
        return job.state() == JobState.RUNNING;
    }
}
