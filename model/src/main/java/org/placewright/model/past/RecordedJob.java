package org.placewright.model.past;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.job.SiteFacts;
import org.placewright.model.resource.Resources;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/**
 * A real job with all that has been recorded of it. An end counts only as the last step, so a step is corrected by adding another.
 *
 * @param row its number in the workspace
 */
public record RecordedJob(long row, JobIdentity identity, List<JobStep> steps) {

    private static final long DAY = 86_400;

    public JobStep last() {
        return steps.get(steps.size() - 1);
    }

    public boolean hasEnded() {
        return !steps.isEmpty() && last().kind().isEnd();
    }

    public long firstTime() {
        return steps.get(0).time();
    }

    public RecordedJob followedBy(List<JobStep> more) {
        return new RecordedJob(
                row, identity, Stream.concat(steps.stream(), more.stream()).toList());
    }

    /** Its size and place, as of its last step. */
    public JobShape shape() {
        return shapeAt(steps.size() - 1);
    }

    /** The first step always has one. */
    private JobShape shapeAt(int number) {
        int at = number;
        while (steps.get(at).shape().isEmpty()) {
            at--;
        }
        return steps.get(at).shape().orElseThrow();
    }

    /** The state that it had before any end. */
    JobState unfinishedState() {
        return lastStep(step -> !step.kind().isEnd() && step.kind().state().isPresent())
                .flatMap(step -> step.kind().state())
                .orElse(JobState.QUEUED);
    }

    Optional<JobStep> lastStart() {
        return lastStep(step -> step.kind() == JobStep.Kind.STARTED);
    }

    private Optional<JobStep> lastStep(Predicate<JobStep> test) {
        for (int at = steps.size() - 1; at >= 0; at--) {
            if (test.test(steps.get(at))) {
                return Optional.of(steps.get(at));
            }
        }
        return Optional.empty();
    }

    /** The one of these jobs, which all have the report's id, that the report is about. Schedulers give an id again. */
    public static Optional<RecordedJob> matching(List<RecordedJob> sameId, JobReport report, long now) {
        return sameId.stream()
                .filter(job -> report.identity().submitted() > 0
                        && job.identity.submitted() == report.identity().submitted())
                .findFirst()
                .or(() -> sameId.stream()
                        .filter(job -> job.agreesWith(report, now))
                        .reduce((earlier, later) -> later));
    }

    /** Where the times of submission do not settle it. Slurm's accounting gives a new one to a job that was resized. */
    private boolean agreesWith(JobReport report, long now) {
        if (!identity.hasFixedSubmission() || !report.identity().hasFixedSubmission()) {
            return !hasEnded()
                    ? report.ended() == 0 || report.ended() >= firstTime() - DAY
                    : Math.abs(last().time() - (report.ended() > 0 ? report.ended() : now)) < 30 * DAY;
        }
        return report.hasRun() && lastStart().isPresent() && hasEnded() && last().time() == report.ended();
    }

    /** Whether a job of the same id that was submitted later is a further attempt at this one. */
    public boolean isEarlierAttemptOf(JobIdentity later) {
        return identity.user().equals(later.user())
                && identity.name().equals(later.name())
                && identity.submitted() < later.submitted()
                && (!hasEnded() || last().time() > later.submitted() - DAY);
    }

    /** Empty if that step is no news. */
    public Optional<Change> change(int number) {
        JobStep step = steps.get(number);
        JobShape shape = shapeAt(number);
        List<String> nodes = step.kind() == JobStep.Kind.REQUEUED && number > 0
                ? shapeAt(number - 1).nodes()
                : shape.nodes();
        String place = step.kind() == JobStep.Kind.SUBMITTED
                ? shape.queue().isEmpty() ? "" : " to " + shape.queue()
                : nodes.isEmpty() || step.kind().isInferred() ? "" : " on " + HostList.brief(nodes);
        String subject = "job " + label(shape)
                + (identity.name().isEmpty() ? "" : " (" + identity.name() + ")")
                + (identity.user().isEmpty() ? "" : " of " + identity.user());
        return step.kind()
                .change()
                .map(kind -> new Change(
                        step.time(),
                        step.isExact(),
                        kind,
                        nodes,
                        subject + " " + step.kind().verb() + place
                                + (step.detail().isEmpty() ? "" : ": " + step.detail()),
                        Optional.of(label(shape)),
                        Optional.of(identity.user()).filter(user -> !user.isEmpty())));
    }

    private String label(JobShape shape) {
        return shape.label().isEmpty() ? identity.id() : shape.label();
    }

    /** As its scheduler would have listed it at a time. It is empty if the job was not there then. */
    public Optional<Job> listedAt(long time) {
        RecordedJob then = new RecordedJob(
                row,
                identity,
                IntStream.range(0, steps.size())
                        .filter(at -> steps.get(at).time() <= time
                                && (!steps.get(at).kind().isEnd() || at == steps.size() - 1))
                        .mapToObj(steps::get)
                        .toList());
        return then.steps.stream().noneMatch(step -> step.shape().isPresent())
                        || then.last().kind() == JobStep.Kind.USED_UP
                ? Optional.empty()
                : Optional.of(then.listed());
    }

    private Job listed() {
        JobShape shape = shape();
        JobState state = hasEnded() ? last().kind().state().orElseThrow() : unfinishedState();
        int nodes = Math.max(1, shape.nodeCount());
        List<JobOption> options = new ArrayList<>();
        Optional.of(identity.account())
                .filter(name -> !name.isEmpty())
                .map(JobOption.Account::new)
                .ifPresent(options::add);
        Optional.of(identity.qos())
                .filter(name -> !name.isEmpty())
                .map(JobOption.Qos::new)
                .ifPresent(options::add);
        Request request = Request.of(Chunk.of(
                        nodes,
                        Chunk.Unit.NODE,
                        Resources.ofCores(Math.max(1, shape.totals().resources().cores() / nodes))))
                .named(identity.name(), identity.user())
                .inQueues(Words.list(shape.queue()))
                .withOptions(options)
                .timed(
                        shape.limitSeconds() > 0 ? OptionalLong.of(shape.limitSeconds()) : OptionalLong.empty(),
                        OptionalLong.empty());
        Optional<Run> run = lastStart()
                .filter(any -> unfinishedState().holdsNodes())
                .map(start -> new Run(
                        shape.queue(), start.isExact() ? start.time() : 0, Run.FOREVER, shape.shares(), List.of(), 0));
        boolean isPlain = !hasEnded() || last().kind() == JobStep.Kind.COMPLETED;
        return Job.queued(0, request, identity.submitted())
                .with(SiteFacts.of(label(shape)).withTotals(shape.totals()))
                .reported(
                        state,
                        run,
                        last().time(),
                        state == JobState.QUEUED
                                ? "why it waited then is not recorded"
                                : isPlain ? last().detail() : "it " + last().text());
    }
}
