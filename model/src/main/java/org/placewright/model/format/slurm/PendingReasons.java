package org.placewright.model.format.slurm;

import java.util.List;

/** Slurm's reason codes in plain words. */
final class PendingReasons {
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
            Assoc.*|Max.*PerAccount: it is at a limit of its user's or account's
            NodeDown: one of its nodes is down
            TimeLimit: it reached its time limit
            NonZeroExitCode: its script ended with an error
            """.lines().map(line -> line.split(": ", 2)).toList();

    private PendingReasons() {}

    static String of(String code) {
        return code.matches("|None")
                ? ""
                : MEANINGS.stream()
                        .filter(pair -> code.matches(pair[0]))
                        .findFirst()
                        .map(pair -> pair[1] + " (" + code + ")")
                        .orElse(code);
    }
}
