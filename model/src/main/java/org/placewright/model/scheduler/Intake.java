package org.placewright.model.scheduler;

import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobEvent;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.job.WaitCause;
import org.placewright.model.scheduler.backfill.Booking;
import org.placewright.model.scheduler.nodes.Allocation;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.JobTable;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.RunningJob;
import org.placewright.model.text.HostList;

/** Puts each job where it belongs on one state of the cluster: among the running, in the line, or aside as held or blocked. */
record Intake(JobTable jobs, WaitingJobs waiting, Runs runs, SchedulingContext context, ClusterState state) {
    static final Reason HELD = Reason.of(Reason.Code.HELD, WaitCause.HELD.words());

    Eligibility eligibilityOf(Job job, boolean arriving) {
        return waiting.eligibilityLike(job, arriving).orElseGet(() -> Eligibility.of(job, context, state, arriving));
    }

    void readmit(Set<Long> ids) {
        waiting.remove(ids);
        jobs.among(ids).forEach(this::takeOver);
    }

    void takeOver(Job job) {
        if (!job.state().holdsNodes()) {
            admit(
                    job,
                    job.state() == JobState.BLOCKED
                            ? waiting.eligibilityLike(job, false)
                                    .orElseGet(() -> Eligibility.of(job, context, state, true))
                            : eligibilityOf(job, false));
            return;
        }
        Run run = job.run().orElseThrow();
        Optional<String> loss = context.loss(run.nodes());
        if (loss.isEmpty()) {
            state.running().add(RunningJob.of(job, Allocation.of(run, context.nodes())));
            return;
        }
        context.config().order().ended(job, state);
        if (job.request().is(Request.Flag.REQUEUE)) {
            requeue(job, JobEvent.Kind.REQUEUED, loss.get() + "; it had " + HostList.brief(run.nodes()));
        } else {
            runs.end(job.finished(JobState.FAILED, state.now(), loss.get()));
        }
    }

    void requeue(Job job, JobEvent.Kind event, String detail) {
        Job queued = jobs.update(job.waiting(JobState.QUEUED, new JobEvent(state.now(), event, detail)));
        admit(queued, Eligibility.of(queued, context, state, false));
    }

    void admit(Job job, Eligibility eligibility) {
        if (eligibility instanceof Eligibility.Refused refused) {
            if (job.state() != JobState.HELD) {
                waiting.add(setAside(job, JobState.BLOCKED, refused.reason()), eligibility);
            }
        } else if (job.state() == JobState.HELD
                || (job.request().is(Request.Flag.HELD) && !job.has(JobEvent.Kind.RELEASED))) {
            setAside(
                    job,
                    JobState.HELD,
                    !job.isReal() || job.reason().isEmpty() ? HELD : Reason.of(Reason.Code.HELD, job.reason()));
        } else {
            Job queued = job.state() == JobState.QUEUED
                    ? job
                    : jobs.update(job.waiting(JobState.QUEUED, new JobEvent(state.now(), JobEvent.Kind.UNBLOCKED, "")));
            waiting.add(queued, eligibility);
            eligibility.obstacle().ifPresent(why -> explain(queued, why, Optional.empty()));
        }
    }

    void restorePromise(Job job) {
        job.promise()
                .ifPresent(promise -> waiting.find(job.id()).stream()
                        .flatMap(entry -> entry.jobClass.options().stream())
                        .filter(option -> option.queue().definition().name().equals(promise.queue()))
                        .findFirst()
                        .ifPresent(option -> waiting.promises()
                                .put(
                                        job.id(),
                                        new Booking(
                                                option, promise.started(), Allocation.of(promise, context.nodes())))));
    }

    void blockWhatCanNoLongerRun() {
        Set<Long> refused = waiting.inClassesAtRisk(
                runs.ended, like -> Eligibility.of(like.example, context, state, false) instanceof Eligibility.Refused);
        runs.ended.clear();
        if (!refused.isEmpty()) {
            runs.freedEarly = true;
            readmit(refused);
        }
    }

    /** As held or as blocked. */
    Job setAside(Job job, JobState aside, Reason why) {
        JobEvent event = aside == JobState.HELD
                ? new JobEvent(state.now(), JobEvent.Kind.HELD, "")
                : new JobEvent(state.now(), JobEvent.Kind.BLOCKED, why.message());
        return explain(job.state() == aside ? job : jobs.update(job.waiting(aside, event)), why, Optional.empty());
    }

    Job explain(Job job, Reason why, Optional<Run> promise) {
        String reason = job.lastRequeue().isEmpty() ? why.message() : why.message() + "; " + job.lastRequeue();
        Optional<WaitCause> cause = Optional.of(
                job.state() == JobState.BLOCKED
                        ? WaitCause.IMPOSSIBLE
                        : why.code().cause());
        return reason.equals(job.reason()) && cause.equals(job.cause()) && promise.equals(job.promise())
                ? job
                : jobs.update(job.waitingFor(reason, cause, promise)
                        .with(job.site().withEstimatedStart(OptionalLong.empty())));
    }
}
