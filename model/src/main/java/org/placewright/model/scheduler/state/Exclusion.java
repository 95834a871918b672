package org.placewright.model.scheduler.state;

import java.util.BitSet;
import java.util.Set;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.job.SlurmSize;
import org.placewright.model.node.NodeSet;
import org.placewright.model.scheduler.slurm.Partition;
import org.placewright.model.scheduler.slurm.Preemption;
import org.placewright.model.scheduler.slurm.Topology;

/** Whom a job keeps away from its nodes, beyond what it holds there. */
public enum Exclusion {
    NONE,
    /** No other user's job runs on its nodes. */
    USERS,
    /** No other job runs in its blocks. Under any other topology, Slurm ignores the wish. */
    TOPOLOGY;

    public static Exclusion of(Request request, Partition partition) {
        Set<SlurmSize.Flag> flags = request.option(JobOption.Sbatch.class)
                .map(own -> own.size().flags())
                .orElse(Set.of());
        return (flags.contains(SlurmSize.Flag.EXCLUSIVE_TOPOLOGY) || partition.givesWholeTopology())
                        && partition.topology() instanceof Topology.Blocks
                ? TOPOLOGY
                : flags.contains(SlurmSize.Flag.EXCLUSIVE_USER) || partition.keepsUsersApart() ? USERS : NONE;
    }

    /** Adds the nodes that this job, or the jobs that still run at a time, keep apart. For a job that excludes, it costs the running jobs. */
    void close(BitSet closed, Preemption.Party party, long time, RunningJobs running, AccountUse use) {
        if (this == TOPOLOGY) {
            // It needs the whole of a block, so a reservation or a booking of any node there closes the others too.
            party.partition().topology().units().stream()
                    .filter(closed::intersects)
                    .toList()
                    .forEach(closed::or);
        }
        for (RunningJob other : this == NONE ? use.keptApart() : running.byDeadline()) {
            if (other.deadline() > time) {
                Request request = other.job().request();
                Partition partition = use.site().partition(other.job().queue());
                Exclusion theirs = of(request, partition);
                BitSet nodes = NodeSet.of(other.allocation().nodes()).toBitSet();
                if (this == TOPOLOGY || theirs == TOPOLOGY) {
                    (this == TOPOLOGY ? party.partition() : partition)
                            .topology().units().stream()
                                    .filter(nodes::intersects)
                                    .forEach(closed::or);
                }
                if ((this == USERS || theirs == USERS)
                        && !request.user().equals(party.payer().user())) {
                    closed.or(nodes);
                }
            }
        }
    }
}
