package org.placewright.model.audit;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.replay.LoggedJobs;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.pbs.Flavour;
import org.placewright.model.scheduler.slurm.SlurmSite;
import org.placewright.model.scheduler.slurm.Topology;
import org.placewright.model.text.Durations;
import org.placewright.model.text.FigureUnit;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** What an audit finds of the choice of nodes, with advice for the site's own scheduler. */
record PlacementFindings(SchedulingContext context, boolean isOfPbs, Tally all, List<Spread> worst) {
    /** Compact is worth a finding if it saves this share of the hops. */
    private static final double WORTHWHILE = 0.1;

    Stream<Audit.Finding> found() {
        return Stream.of(needless(), fragmentation(), compact()).flatMap(Optional::stream);
    }

    private Optional<Audit.Finding> needless() {
        long runs = all.needlesslySpread().orElse(0);
        return worst.stream().findFirst().map(first -> {
            Spread.Place better = first.better().orElseThrow();
            return new Audit.Finding(
                    Audit.Code.NEEDLESS_SPREAD,
                    runs,
                    ofMultiNode(runs) + " spread more than the free nodes required",
                    "Job " + first.label() + " ran for "
                            + Durations.rough((double) LoggedJobs.runSeconds(first.run())) + " on "
                            + place(first.nodes(), first.leaves(), first.hops().orElse(0))
                            + ". When it started, there was room on "
                            + place(better.nodes(), better.leaves(), better.hops()) + ".",
                    toChooseBetter());
        });
    }

    private Optional<Audit.Finding> fragmentation() {
        return all.crowdedOut() == 0
                ? Optional.empty()
                : Optional.of(
                        new Audit.Finding(
                                Audit.Code.FRAGMENTATION,
                                all.crowdedOut(),
                                ofMultiNode(all.crowdedOut()) + " spread because the free nodes were scattered",
                                "They lay on more leaves than on the empty cluster, and no closer nodes were free. All the runs on several nodes had "
                                        + plain(all.meanLeaves()) + " leaves on average, where "
                                        + plain(all.meanFewestLeaves()) + " would have held them.",
                                isOfSlurm()
                                        ? "Have the jobs that suffer from distance ask for --switches, and raise max_switch_wait in SchedulerParameters so that they can wait for it."
                                        : isOfPbs
                                                ? "Have the jobs that suffer from distance ask for one placement set, so that they wait for it: in PBS, with place=group=KEY."
                                                : "Let jobs wait for a closer place. 'placewright compare' shows what place-wait=30m would cost."));
    }

    private Optional<Audit.Finding> compact() {
        double real = all.meanHops().orElse(0);
        double saved = real == 0 ? 0 : 1 - all.compactMeanHops().orElse(real) / real;
        return saved < WORTHWHILE
                ? Optional.empty()
                : Optional.of(
                        new Audit.Finding(
                                Audit.Code.COMPACT_IS_CLOSER,
                                all.multiNode().orElse(0),
                                "With the same starts, compact placement would have had "
                                        + FigureUnit.SHARE.format(saved) + " fewer hops",
                                "The runs on several nodes had " + plain(all.meanHops())
                                        + " hops on average. Had compact chosen the nodes of every run, they would have had "
                                        + plain(all.compactMeanHops()) + ".",
                                "'placewright tune CLUSTER LOG --for hops' searches for settings of your own scheduler that come near this."));
    }

    private String toChooseBetter() {
        if (!isOfSlurm()) {
            return context.pbs().filter(site -> site.flavour() == Flavour.PBS).isPresent()
                    ? "Give PBS placement sets that follow the fabric: 'placewright sets CLUSTER generate', and then 'placewright export CLUSTER --to pbs'."
                    : "Tell the scheduler about the fabric. 'placewright sets CLUSTER generate' makes placement sets that follow it, and 'placewright export' writes them, or a topology for Slurm.";
        }
        SlurmSite site = context.slurm().orElseThrow();
        Cluster cluster = site.cluster();
        List<Topology> topologies = cluster.effectiveQueues().stream()
                .map(queue -> site.partition(queue.name()).topology())
                .toList();
        if (topologies.stream().allMatch(Topology.Flat.class::isInstance)) {
            return "Slurm chooses nodes without a topology. Write topology.conf with 'placewright export CLUSTER --to slurm', and set TopologyPlugin=topology/tree.";
        }
        if (topologies.stream().anyMatch(topology -> topology instanceof Topology.Tree tree && tree.isOptional())) {
            return "With TopologyParam=TopoOptional, Slurm uses the tree only for jobs that ask for --switches. Take that word out.";
        }
        List<String> weighted = cluster.effectiveQueues().stream()
                .filter(queue -> cluster.members(queue).stream()
                                .mapToLong(node -> site.layouts().of(node).weight())
                                .distinct()
                                .count()
                        > 1)
                .map(Queue::name)
                .toList();
        return weighted.isEmpty()
                ? "Slurm's backfill scheduler and its greedy choice pass over some closer places. Jobs that suffer from distance can insist with --switches."
                : "Slurm uses up the lighter nodes first, wherever they lie, and the nodes of "
                        + Words.some(weighted, 4)
                        + " differ in Weight. See what equal weights do, with 'placewright compare' and the variant node:*:Weight=1.";
    }

    /** The fabric of any site may have been drawn from a topology.conf. */
    private boolean isOfSlurm() {
        return !isOfPbs && context.slurm().isPresent();
    }

    private String ofMultiNode(long runs) {
        return Words.number(runs) + " of " + Words.count(all.multiNode().orElse(0), "run") + " on several nodes "
                + (runs == 1 ? "was" : "were");
    }

    private static String place(List<String> nodes, List<String> leaves, double hops) {
        return HostList.brief(nodes) + " (" + Words.count(leaves.size(), "leaf") + ", " + FigureUnit.PLAIN.format(hops)
                + " hops)";
    }

    private static String plain(OptionalDouble value) {
        return FigureUnit.PLAIN.format(value.orElse(0));
    }
}
