package org.placewright.model.past;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.job.JobState;
import org.placewright.model.text.Words;

/**
 * Something that happened to a real job.
 *
 * @param shape its size and place from here on, if those changed
 */
public record JobStep(long time, JobStep.Kind kind, JobStep.Source source, String detail, Optional<JobShape> shape) {

    /** The codes are stored. They order the steps of one second, and those of ends begin at {@link #FIRST_END}. */
    public enum Kind {
        /** It waits, but its submission has been told of already, as its array's or as that of an earlier attempt. */
        WAITS(0, null),
        SUBMITTED(1, Change.Kind.JOB_SUBMITTED),
        REQUEUED(2, Change.Kind.JOB_REQUEUED),
        HELD(3, Change.Kind.JOB_HELD),
        RELEASED(4, Change.Kind.JOB_RELEASED),
        STARTED(5, Change.Kind.JOB_STARTED),
        SUSPENDED(6, Change.Kind.JOB_SUSPENDED),
        RESUMED(7, Change.Kind.JOB_RESUMED),
        /** Only its shape changed. */
        UPDATED(8, null),
        COMPLETED(20, Change.Kind.JOB_COMPLETED),
        FAILED(21, Change.Kind.JOB_FAILED),
        NODE_FAILED(22, Change.Kind.JOB_FAILED),
        OUT_OF_MEMORY(23, Change.Kind.JOB_FAILED),
        TIMEOUT(24, Change.Kind.JOB_TIMEOUT),
        CANCELLED(25, Change.Kind.JOB_CANCELLED),
        PREEMPTED(26, Change.Kind.JOB_PREEMPTED),
        /** The scheduler submitted it anew. */
        RESUBMITTED(27, Change.Kind.JOB_REQUEUED),
        /** It left the scheduler's list, and nothing says how it ended. */
        UNKNOWN_END(28, Change.Kind.JOB_ENDED),
        /** The rest of an array has no task left. */
        USED_UP(29, null),
        MISSED_DEADLINE(30, Change.Kind.JOB_TIMEOUT);

        public static final int FIRST_END = 20;

        private static final Map<Integer, Kind> BY_CODE =
                Stream.of(values()).collect(Collectors.toMap(Kind::code, kind -> kind));

        private final int code;
        private final Change.@Nullable Kind change;

        Kind(int code, Change.@Nullable Kind change) {
            this.code = code;
            this.change = change;
        }

        public static Kind withCode(int code) {
            return Objects.requireNonNull(BY_CODE.get(code));
        }

        public int code() {
            return code;
        }

        /** Empty for a step that is no news. */
        public Optional<Change.Kind> change() {
            return Optional.ofNullable(change);
        }

        public boolean isEnd() {
            return code >= FIRST_END;
        }

        /** Whether it is an end that may be a node's fault. A job that passes its memory or its time is not. */
        public boolean mayBeFaultOfNode() {
            return this == FAILED || this == NODE_FAILED;
        }

        /** Whether it is an end that no scheduler has reported. */
        boolean isInferred() {
            return this == RESUBMITTED || this == UNKNOWN_END || this == USED_UP;
        }

        /** The state that it leaves a job in, if it changes that. */
        Optional<JobState> state() {
            return switch (this) {
                case UPDATED -> Optional.empty();
                case WAITS, SUBMITTED, REQUEUED, RELEASED -> Optional.of(JobState.QUEUED);
                case HELD -> Optional.of(JobState.HELD);
                case STARTED, RESUMED -> Optional.of(JobState.RUNNING);
                case SUSPENDED -> Optional.of(JobState.SUSPENDED);
                case COMPLETED, UNKNOWN_END, USED_UP -> Optional.of(JobState.COMPLETED);
                case FAILED, NODE_FAILED, OUT_OF_MEMORY, PREEMPTED -> Optional.of(JobState.FAILED);
                case TIMEOUT, MISSED_DEADLINE -> Optional.of(JobState.TIMEOUT);
                case CANCELLED, RESUBMITTED -> Optional.of(JobState.CANCELLED);
            };
        }

        /** What a sentence says that the job did. */
        String verb() {
            return switch (this) {
                case WAITS -> "waits";
                case STARTED, COMPLETED, FAILED -> Words.of(this);
                case NODE_FAILED -> "ended in a node failure";
                case OUT_OF_MEMORY -> "ran out of memory";
                case TIMEOUT -> "reached its time limit";
                case MISSED_DEADLINE -> "missed its deadline";
                case RESUBMITTED -> "was requeued";
                case UNKNOWN_END, USED_UP -> "left the scheduler's list, which does not say how it ended";
                default -> "was " + Words.of(this);
            };
        }
    }

    /** Where its time comes from. The order is stored. */
    public enum Source {
        /** It is the time of the reading that showed it. */
        NOTICED,
        LISTED,
        /** From the scheduler's accounting or history, which knows best. */
        LOGGED
    }

    static JobStep noticed(long time, Kind kind) {
        return new JobStep(time, kind, Source.NOTICED, "", Optional.empty());
    }

    JobStep with(JobShape value) {
        return new JobStep(time, kind, source, detail, Optional.of(value));
    }

    public boolean isExact() {
        return source != Source.NOTICED;
    }

    /** As "failed: exit code 2". */
    String text() {
        return kind.verb() + (detail.isEmpty() ? "" : ": " + detail);
    }
}
