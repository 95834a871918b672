package org.placewright.model.past;

import java.util.List;
import java.util.function.UnaryOperator;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.job.Share;

/**
 * What a listing or a log says of one job. A time that it does not give is 0.
 *
 * @param state the step that leads to its state: submitted, held, started, suspended, or an end
 */
public record JobReport(
        JobIdentity identity,
        JobShape shape,
        long started,
        long ended,
        JobStep.Kind state,
        String detail,
        JobStep.Source source) {

    /** Of a job as a scheduler lists it. */
    public static JobReport of(Job job, JobStep.Source source) {
        Request request = job.request();
        List<Share> shares = job.run().map(Run::shares).orElse(List.of());
        JobStep.Kind state = stateOf(job);
        return new JobReport(
                new JobIdentity(
                        JobIdentity.idOf(job.externalId()),
                        job.submitted(),
                        request.user(),
                        request.name(),
                        request.account().orElse(""),
                        request.qos().orElse("")),
                new JobShape(
                        JobShape.labelOf(job.externalId()),
                        job.queue(),
                        request.limitSeconds().orElse(0),
                        shares.isEmpty()
                                ? request.chunks().stream()
                                        .mapToInt(Chunk::leastNodes)
                                        .sum()
                                : shares.size(),
                        job.totals(),
                        shares),
                job.started().orElse(0),
                job.ended().orElse(0),
                state,
                state == JobStep.Kind.HELD || state == JobStep.Kind.FAILED ? job.reason() : "",
                source);
    }

    private static JobStep.Kind stateOf(Job job) {
        if (job.state().isFinished() && job.reason().endsWith("does not say how it ended")) {
            return JobStep.Kind.UNKNOWN_END;
        }
        return switch (job.state()) {
            case QUEUED, BLOCKED -> JobStep.Kind.SUBMITTED;
            case HELD -> JobStep.Kind.HELD;
            case RUNNING -> JobStep.Kind.STARTED;
            case SUSPENDED -> JobStep.Kind.SUSPENDED;
            case COMPLETED -> JobStep.Kind.COMPLETED;
            case TIMEOUT ->
                job.site().reason().equals("DeadLine") ? JobStep.Kind.MISSED_DEADLINE : JobStep.Kind.TIMEOUT;
            case CANCELLED -> JobStep.Kind.CANCELLED;
            case FAILED ->
                switch (job.site().reason()) {
                    case "NodeDown" -> JobStep.Kind.NODE_FAILED;
                    case "PREEMPTED" -> JobStep.Kind.PREEMPTED;
                    case "OutOfMemory" -> JobStep.Kind.OUT_OF_MEMORY;
                    default -> JobStep.Kind.FAILED;
                };
        };
    }

    /** squeue gives a start also to a job that was cancelled while it waited. */
    boolean hasRun() {
        return state.isEnd()
                ? !shape.shares().isEmpty() || (source == JobStep.Source.LOGGED && started > 0)
                : state == JobStep.Kind.STARTED || state == JobStep.Kind.SUSPENDED;
    }

    public JobReport withId(String id) {
        return new JobReport(
                new JobIdentity(
                        id, identity.submitted(), identity.user(), identity.name(), identity.account(), identity.qos()),
                shape,
                started,
                ended,
                state,
                detail,
                source);
    }

    public JobReport withNodeNames(UnaryOperator<String> name) {
        return shape.shares().stream()
                        .allMatch(share -> name.apply(share.node()).equals(share.node()))
                ? this
                : new JobReport(
                        identity,
                        shape.withShares(shape.shares().stream()
                                .map(share -> new Share(name.apply(share.node()), share.held()))
                                .toList()),
                        started,
                        ended,
                        state,
                        detail,
                        source);
    }
}
