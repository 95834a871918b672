package org.placewright.model.scheduler.slurm;

import java.util.Optional;
import org.placewright.model.rules.Association;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/**
 * One limit of a QOS or an association, as it holds for some jobs.
 *
 * @param key Slurm's name for it, as {@code MaxTRESPerUser}
 * @param owner who sets it, as in a sentence
 * @param scope the jobs that it counts together; for a limit on one job, only its owner's
 * @param tres the resource, or empty for a limit on jobs or on time
 */
public record Cap(Measure measure, String key, String owner, Scope scope, String tres, long limit) {
    public enum Measure {
        RUNNING_JOBS,
        /** Those that run or wait. */
        SUBMITTED_JOBS,
        /** Held at once. */
        TRES,
        /** The resource times the minutes that the running jobs have left. */
        TRES_MINUTES_LEFT,
        /** The resource times the minutes used so far, after decay. */
        TRES_MINUTES_USED,
        /** The seconds that the jobs have run, after decay. */
        SECONDS_USED,
        SECONDS_OF_A_JOB,
        TRES_OF_A_JOB,
        TRES_ON_A_NODE,
        TRES_MINUTES_OF_A_JOB,
        LEAST_TRES_OF_A_JOB
    }

    /** Jobs that are counted together. The parts that do not narrow it are empty. */
    public record Scope(String qos, String account, String user, String partition) {
        static Scope ofQos(String qos) {
            return new Scope(qos, "", "", "");
        }

        static Scope ofUserInQos(String qos, String user) {
            return new Scope(qos, "", user, "");
        }

        static Scope ofAccountInQos(String qos, String account) {
            return new Scope(qos, account, "", "");
        }

        static Scope of(Association.Id id) {
            return new Scope("", id.account(), id.user(), id.partition());
        }

        /** Empty for the jobs of a QOS. */
        public Optional<Association.Id> association() {
            return qos.isEmpty() ? Optional.of(new Association.Id(account, user, partition)) : Optional.empty();
        }

        /** As in a sentence. */
        public String label() {
            return user.isEmpty() && account.isEmpty()
                    ? "its jobs"
                    : user.isEmpty() ? "the jobs of account " + account : "the jobs of " + user;
        }
    }

    /** As in "QOS debug has MaxTRESPerJob=node=2". */
    @Override
    public String toString() {
        boolean isTime = measure == Measure.SECONDS_USED || measure == Measure.SECONDS_OF_A_JOB;
        return owner + " has " + key + "=" + (tres.isEmpty() ? "" : tres + "=")
                + (isTime ? Durations.format(limit) : amount(limit));
    }

    /** An amount of its resource. */
    public String amount(long value) {
        return tres.equals("mem") && !key.contains("Mins") ? Sizes.roughMebibytes(value) : Words.number(value);
    }
}
