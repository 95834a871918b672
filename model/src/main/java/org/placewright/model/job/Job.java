package org.placewright.model.job;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.resource.KnownAmounts;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;

/**
 * A job at one moment. Times are seconds on the engine's clock.
 *
 * @param site what a real scheduler says of it, if it is a real job
 * @param promise the start that conservative backfilling holds for it while it waits
 * @param reason why it waits, why it ended badly, or why it had to start again
 * @param cause the kind of that reason, once the engine has said why it waits
 */
public record Job(
        long id,
        SiteFacts site,
        Request request,
        Optional<Job.ArrayElement> element,
        JobState state,
        Optional<Run> run,
        Optional<Run> promise,
        String reason,
        Optional<WaitCause> cause,
        List<JobEvent> events) {
    /** Slurm keeps a job that it has requeued waiting for so many seconds. */
    private static final long REQUEUE_DELAY = 120;

    /** Its index in a job array, which has the id of its first job, and how many of the array may run at once. */
    public record ArrayElement(long array, int index, int mostRunning) {}

    /** One of its runs, and the time until which that lasted. */
    public record RunInterval(Run run, long until) {}

    public static Job queued(long id, Request request, long now) {
        return queued(id, request, Optional.empty(), now);
    }

    public static Job queued(long id, Request request, Optional<ArrayElement> element, long now) {
        return new Job(
                id,
                SiteFacts.NONE,
                request,
                element,
                JobState.QUEUED,
                Optional.empty(),
                Optional.empty(),
                "",
                Optional.empty(),
                List.of(new JobEvent(now, JobEvent.Kind.SUBMITTED, "")));
    }

    /** The id that its user knows. */
    public String label() {
        return isReal() ? externalId() : Long.toString(id);
    }

    /** What a real scheduler calls it, or an empty text. */
    public String externalId() {
        return site.id();
    }

    public boolean isReal() {
        return !site.id().isEmpty();
    }

    /** What it holds on all its nodes together, or asks for while it waits. A real job's are its scheduler's figures. */
    public KnownAmounts totals() {
        if (isReal()) {
            return site.totals();
        }
        Resources sum = run.map(held -> held.shares().stream().map(Share::held).reduce(Resources.NONE, Resources::plus))
                .orElseGet(() -> Chunk.total(request.chunks()));
        return new KnownAmounts(
                sum,
                ResourceKind.DECLARED.stream()
                        .filter(kind -> !kind.mayBeUnknown() || sum.amount(kind) > 0)
                        .collect(Collectors.toSet()));
    }

    public Job knownAs(String externalId) {
        return externalId.isEmpty() ? this : with(SiteFacts.of(externalId));
    }

    public Job with(SiteFacts value) {
        return new Job(id, value, request, element, state, run, promise, reason, cause, events);
    }

    public long submitted() {
        return events.get(0).time();
    }

    /** Empty if the event is one that a real scheduler reported without its time. */
    public OptionalLong knownTime(JobEvent event) {
        boolean unknown = site.unknownTimes().contains(event.kind())
                && events.stream()
                        .filter(other -> other.kind() == event.kind())
                        .findFirst()
                        .equals(Optional.of(event));
        return unknown ? OptionalLong.empty() : OptionalLong.of(event.time());
    }

    public OptionalLong knownSubmission() {
        return knownTime(events.get(0));
    }

    /** Empty also if it has no run. */
    public OptionalLong knownStart() {
        boolean unknown = site.unknownTimes().contains(JobEvent.Kind.STARTED)
                && events.stream()
                                .filter(event -> event.kind() == JobEvent.Kind.STARTED)
                                .count()
                        == 1;
        return unknown ? OptionalLong.empty() : started();
    }

    /** Empty also if it has not ended. */
    public OptionalLong knownEnd() {
        return state.isFinished() ? knownTime(events.get(events.size() - 1)) : OptionalLong.empty();
    }

    /** The time before which it may not start. */
    public long begin() {
        long begin = submitted()
                + request.option(JobOption.Delay.class)
                        .map(JobOption.Delay::seconds)
                        .orElse(0L);
        for (int at = 2; at < events.size(); at++) {
            if (events.get(at).kind() == JobEvent.Kind.REQUEUED
                    && events.get(at - 1).kind() == JobEvent.Kind.PREEMPTED) {
                begin = events.get(at).time() + REQUEUE_DELAY;
            }
        }
        return begin;
    }

    /** Since when nothing of its own has kept it from starting: its begin time, its release or its last requeue. */
    public long eligibleSince() {
        long since = begin();
        for (JobEvent event : events) {
            since = event.kind() == JobEvent.Kind.RELEASED || event.kind() == JobEvent.Kind.REQUEUED
                    ? Math.max(since, event.time())
                    : since;
        }
        return since;
    }

    /** How many jobs it stands for: more than one only for the waiting rest of a real array. */
    public long tasksInArray() {
        return ListedArray.restOf(externalId()).map(ListedArray::size).orElse(1L);
    }

    /** What the jobs of its array have in common, be that ours or a real scheduler's. It is empty for a job in none. */
    public String arrayName() {
        int end = externalId().indexOf('_');
        return end > 0
                ? externalId().substring(0, end)
                : element.isPresent() ? "#" + element.get().array() : "";
    }

    /** How many jobs of its array may run at once. */
    public int mostRunning() {
        return element.isPresent()
                ? element.get().mostRunning()
                : ListedArray.restOf(externalId()).map(ListedArray::mostRunning).orElse(Packing.ANY);
    }

    public JobEvent lastEvent() {
        return events.get(events.size() - 1);
    }

    /** How long it had run before its present run, which goes on from there after a suspension. */
    public long secondsBeforeSuspension() {
        long seconds = 0;
        for (JobEvent event : events) {
            if (event.lost().isPresent()) {
                seconds = event.kind() == JobEvent.Kind.SUSPENDED
                        ? seconds + event.time() - event.lost().get().started()
                        : 0;
            }
        }
        return seconds;
    }

    /** It goes on running until its time of grace is over. */
    public Job preempted(long now, long graceEnd, String why) {
        return after(
                new JobEvent(now, JobEvent.Kind.PREEMPTED, why),
                state,
                run.map(old -> new Run(
                        old.queue(),
                        old.started(),
                        Math.min(old.deadline(), graceEnd),
                        old.shares(),
                        old.spare(),
                        old.hops())),
                why);
    }

    /** It gives up its cores. The event has the run that it is to go on with. */
    public Job suspended(long now, String why) {
        return after(
                new JobEvent(now, JobEvent.Kind.SUSPENDED, why, run),
                JobState.SUSPENDED,
                run.map(old -> new Run(
                        old.queue(),
                        now,
                        Run.FOREVER,
                        old.shares().stream()
                                .map(share ->
                                        new Share(share.node(), share.held().with(ResourceKind.CORES, List.of())))
                                .toList(),
                        List.of(),
                        old.hops())),
                why);
    }

    /** When its present or last run began. */
    public OptionalLong started() {
        return run.isPresent() ? OptionalLong.of(run.get().started()) : OptionalLong.empty();
    }

    public OptionalLong ended() {
        return state.isFinished()
                ? OptionalLong.of(events.get(events.size() - 1).time())
                : OptionalLong.empty();
    }

    public List<String> nodes() {
        return run.map(Run::nodes).orElse(List.of());
    }

    /** The queue that it ran in, or else those that it asks for. */
    public String queue() {
        return run.map(Run::queue)
                .orElseGet(() ->
                        request.queues().size() == 1 ? request.queues().get(0) : String.join(",", request.queues()));
    }

    /** Whether this is its id, or its array's. */
    public boolean belongsTo(long other) {
        return id == other || element.filter(place -> place.array() == other).isPresent();
    }

    public boolean has(JobEvent.Kind kind) {
        return events.stream().anyMatch(event -> event.kind() == kind);
    }

    /** Each of its runs, earliest first. One that goes on lasts until now. */
    public List<RunInterval> runIntervals(long now) {
        return Stream.concat(
                        events.stream()
                                .flatMap(event ->
                                        event.lost().map(lost -> new RunInterval(lost, event.time())).stream()),
                        run.map(last -> new RunInterval(last, ended().orElse(now))).stream())
                .toList();
    }

    /** As it was at a time after its submission. Why it waited then is not kept. */
    public Job asOf(long time) {
        List<JobEvent> earlier =
                events.stream().filter(event -> event.time() <= time).toList();
        if (earlier.size() == events.size() && state.isFinished()) {
            return this;
        }
        JobEvent last = earlier.get(earlier.size() - 1);
        JobState then = switch (last.kind()) {
            case STARTED, PREEMPTED -> JobState.RUNNING;
            case SUSPENDED -> JobState.SUSPENDED;
            case HELD -> JobState.HELD;
            case BLOCKED -> JobState.BLOCKED;
            default -> JobState.QUEUED;
        };
        Optional<Run> held = runIntervals(Run.FOREVER).stream()
                .filter(interval -> then.holdsNodes() && interval.until() > time)
                .map(RunInterval::run)
                .findFirst();
        return new Job(
                id, site, request, element, then, held, Optional.empty(), last.detail(), Optional.empty(), earlier);
    }

    /** In the same state, with the reason for waiting and the promised start that the latest pass gave it. */
    public Job waitingFor(String why, Optional<WaitCause> kind, Optional<Run> promised) {
        return new Job(id, site, request, element, state, run, promised, why, kind, events);
    }

    /** Gives up any nodes and any promise. */
    public Job waiting(JobState value, JobEvent event) {
        return after(
                new JobEvent(event.time(), event.kind(), event.detail(), run), value, Optional.empty(), event.detail());
    }

    public Job running(Run value) {
        return after(
                new JobEvent(value.started(), JobEvent.Kind.STARTED, ""),
                JobState.RUNNING,
                Optional.of(value),
                lastRequeue());
    }

    public Job finished(JobState value, long now, String why) {
        return after(new JobEvent(now, JobEvent.Kind.valueOf(value.name()), why), value, run, why);
    }

    /** Takes a job that has only been submitted to the state that a real scheduler reports. The end counts if it has ended. */
    public Job reported(JobState value, Optional<Run> reportedRun, long end, String why) {
        Job job = value == JobState.HELD
                ? waiting(value, new JobEvent(submitted(), JobEvent.Kind.HELD, ""))
                : reportedRun.map(this::running).orElse(this);
        if (value == JobState.SUSPENDED) {
            job = job.after(
                    new JobEvent(job.started().orElse(submitted()), JobEvent.Kind.SUSPENDED, ""), value, job.run, why);
        }
        return (value.isFinished()
                        ? job.finished(value, end, why)
                        : job.waitingFor(why, Optional.empty(), Optional.empty()))
                .with(site);
    }

    /** A change of state is an event, and ends any promise. */
    private Job after(JobEvent event, JobState newState, Optional<Run> newRun, String why) {
        List<JobEvent> longer = new ArrayList<>(events.size() + 1);
        longer.addAll(events);
        longer.add(event);
        return new Job(
                id,
                // The scheduler still has the job waiting, for its own reason, when we find that it can never run.
                newState == JobState.BLOCKED ? site.withEstimatedStart(OptionalLong.empty()) : site.outdated(),
                request,
                element,
                newState,
                newRun,
                Optional.empty(),
                why,
                Optional.empty(),
                Collections.unmodifiableList(longer));
    }

    /** Why it last had to wait again; empty if it never had to. */
    public String lastRequeue() {
        String why = "";
        for (JobEvent event : events) {
            why = event.kind() == JobEvent.Kind.REQUEUED ? "requeued: " + event.detail() : why;
        }
        return why;
    }

    /** As if its real run time were not known, so that it runs to its limit. */
    public Job withUnknownEnd() {
        return request.runSeconds().isEmpty()
                ? this
                : with(request.timed(request.limitSeconds(), OptionalLong.empty()));
    }

    /** Another task of its array, to which the same has happened. */
    public Job asTask(long taskId, ArrayElement place) {
        return new Job(taskId, site, request, Optional.of(place), state, run, promise, reason, cause, events);
    }

    public Job with(Request value) {
        return new Job(id, site, value, element, state, run, promise, reason, cause, events);
    }

    /** Changes its present run, its promised one, and those that it has lost. */
    public Job mapRuns(UnaryOperator<Run> change) {
        List<JobEvent> changed = events.stream()
                .map(event -> new JobEvent(
                        event.time(), event.kind(), event.detail(), event.lost().map(change)))
                .toList();
        return new Job(id, site, request, element, state, run.map(change), promise.map(change), reason, cause, changed);
    }

    /** How long it waited for its first start. It must have had one. */
    public long firstWait() {
        for (JobEvent event : events) {
            if (event.kind() == JobEvent.Kind.STARTED) {
                return event.time() - submitted();
            }
        }
        throw new IllegalStateException("job " + id + " has not started");
    }
}
