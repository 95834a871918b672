package org.placewright.model.format.squeue;

import java.util.List;
import java.util.regex.Pattern;

/**
 * Slurm's reason for a job's state.
 *
 * @param code in Slurm's own words, or empty if it gives none
 * @param words in plain words, with the code
 */
record PendingReason(String code, String words, PendingReason.Cause cause) {
    /** What our engine makes of it. */
    enum Cause {
        /** The engine works this out for itself, from the nodes, the queues and the other jobs. */
        MODELLED,
        HOLD,
        DEPENDENCY,
        BEGIN_TIME,
        NOT_MODELLED
    }

    private static final Pattern MODELLED = Pattern.compile(
            "Priority|Resources|ReqNodeNotAvail.*|Nodes required for job.*|NodeDown|Reservation|BadConstraints|Partition(TimeLimit|NodeLimit|Down|Inactive)|WaitingForScheduling|SchedDefer|Cleaning|Prolog");

    /** The first that matches counts. */
    private static final List<String[]> MEANINGS =
            """
            Resources: it is next in line, and waits for resources to come free
            Priority: jobs of a higher priority go first
            DependencyNeverSatisfied: a job that it depends on can no longer end as it requires
            Dependency: it waits for a job that it depends on
            BeginTime: its begin time has not come
            JobHeldUser: its user holds it
            JobHeldAdmin: an administrator holds it
            JobArrayTaskLimit: its array already runs as many jobs as it may
            ReqNodeNotAvail.*|Nodes required for job.*: a node that it needs is down, drained or reserved
            Reservation: it waits for its reservation
            Licenses: it waits for a licence
            PartitionTimeLimit: it asks for more time than its partition allows
            PartitionNodeLimit: it asks for a number of nodes that its partition does not allow, or does not have up
            PartitionConfig: it asks for more than its partition can give
            Partition(Down|Inactive): its partition does not start jobs
            BadConstraints: no nodes meet its constraints
            Invalid(Account|QOS)|.*NotAllowed: its account or QOS is not valid here
            QOS.*: it is at a limit of its QOS
            Assoc.*|Max.*PerAccount: its user or account has reached a limit
            NodeDown: one of its nodes is down
            TimeLimit: it reached its time limit
            DeadLine: it missed its deadline
            PREEMPTED: it was preempted
            NonZeroExitCode: its script ended with an error
            """.lines().map(line -> line.split(": ", 2)).toList();

    static PendingReason of(String code) {
        if (code.matches("|None")) {
            return new PendingReason("", "", Cause.MODELLED);
        }
        return new PendingReason(
                code,
                MEANINGS.stream()
                        .filter(pair -> code.matches(pair[0]))
                        .findFirst()
                        .map(pair -> pair[1] + " (" + code + ")")
                        .orElse(code),
                causeOf(code));
    }

    boolean isHold() {
        return cause == Cause.HOLD;
    }

    private static Cause causeOf(String code) {
        if (code.matches("JobHeld.*|JobHoldMaxRequeue|.*requeued (in )?held.*")) {
            return Cause.HOLD;
        }
        if (code.startsWith("Dependency")) {
            return Cause.DEPENDENCY;
        }
        return code.equals("BeginTime")
                ? Cause.BEGIN_TIME
                : MODELLED.matcher(code).matches() ? Cause.MODELLED : Cause.NOT_MODELLED;
    }
}
