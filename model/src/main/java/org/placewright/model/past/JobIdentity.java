package org.placewright.model.past;

import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;

/**
 * Which real job it is, and whose. A text that the scheduler does not give is empty.
 *
 * @param id the scheduler's, in the form of {@link #idOf}
 * @param submitted 0 if it is not known
 */
public record JobIdentity(String id, long submitted, String user, String name, String account, String qos) {

    private static final Pattern WITH_SERVER = Pattern.compile("([\\d\\[\\]]+)\\.\\D.*");
    private static final String REST = "_[]";

    /** The form that is the same in every listing and log: without PBS's server, and without the tasks of a Slurm array that still wait. */
    public static String idOf(String listed) {
        int rest = listed.indexOf("_[");
        if (rest >= 0) {
            return listed.substring(0, rest) + REST;
        }
        return listed.indexOf('.') < 0 ? listed : WITH_SERVER.matcher(listed).replaceFirst("$1");
    }

    /** Whether it stands for all the waiting tasks of a Slurm array. */
    public static boolean isRestOfArray(String id) {
        return id.endsWith(REST);
    }

    public boolean isRestOfArray() {
        return isRestOfArray(id);
    }

    /** For a task of a Slurm array, the id under which it waited with the others. */
    public Optional<String> restOfItsArray() {
        int end = id.indexOf('_');
        return end < 0 || isRestOfArray() || id.contains("@")
                ? Optional.empty()
                : Optional.of(id.substring(0, end) + REST);
    }

    /** A task of a PBS array has its array's time of submission in one source, and its own in another. */
    boolean hasFixedSubmission() {
        return submitted > 0 && (isRestOfArray() || !id.endsWith("]"));
    }

    /**
     * With what a later report adds.
     *
     * @param mayHaveChanged whether the report's name, account and QOS replace these, since a job can be given others until it ends
     */
    public JobIdentity completedBy(JobIdentity later, boolean mayHaveChanged) {
        BinaryOperator<String> either =
                (own, other) -> own.isEmpty() || (mayHaveChanged && !other.isEmpty()) ? other : own;
        return new JobIdentity(
                id,
                submitted,
                user.isEmpty() ? later.user : user,
                either.apply(name, later.name),
                either.apply(account, later.account),
                either.apply(qos, later.qos));
    }
}
