package org.placewright.model.past;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.node.Hardware;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.text.NaturalOrder;

/**
 * Finds nodes that keep going out of use, and nodes on which jobs fail far more often than on their like.
 *
 * <p>Most jobs fail by their user's fault, and in bursts. So a node's jobs are compared with the other jobs that the same user ended on the
 * same day, and the failures must be too many for a Poisson count of those expected. It costs the nodes, and the jobs of the few whose plain
 * rate stands out.
 */
public final class FailingNodes {

    private static final int LEAST_OUTAGES = 3;
    private static final int LEAST_FAILURES = 5;
    private static final int LEAST_RATIO = 3;

    /** The chance that a cluster of sound nodes has one of them pointed out. */
    private static final double FALSE_ALARM = 0.05;

    /** Outages that begin within so many seconds on more than a quarter of the nodes are maintenance, or a fault of the site. */
    private static final long TOGETHER = 600;

    /** Jobs that ran, and how many of them failed. */
    public record Tally(long ended, long failed) {

        public static final Tally NONE = new Tally(0, 0);

        public Tally plus(Tally other) {
            return new Tally(ended + other.ended, failed + other.failed);
        }

        Tally minus(Tally other) {
            return new Tally(ended - other.ended, failed - other.failed);
        }

        /** Never 0, so that a few failures beside none are not infinitely many. */
        double smoothedRate() {
            return ((double) failed + 0.5) / ((double) ended + 1);
        }
    }

    /** The jobs that one user ended on one day: those on the node, and all. */
    public record UserDay(Tally onNode, Tally anywhere) {}

    private FailingNodes() {}

    /**
     * The worst first.
     *
     * @param configuration tells which nodes are alike, and may lack some
     */
    public static List<FailingNode> among(
            Cluster configuration,
            List<NodeOutage> outages,
            Map<String, Tally> jobs,
            Function<String, List<UserDay>> byUser) {
        Map<String, List<NodeOutage>> repeated =
                repeated(outages, configuration.nodes().size());
        Map<String, FailingNode.Jobs> failing = new HashMap<>();
        for (List<String> like : jobs.keySet().stream()
                .collect(Collectors.groupingBy(node -> likeness(configuration, node)))
                .values()) {
            Tally all = like.stream().map(jobs::get).reduce(Tally.NONE, Tally::plus);
            for (String node : like) {
                Tally own = jobs.getOrDefault(node, Tally.NONE);
                Tally others = all.minus(own);
                if (own.failed() >= LEAST_FAILURES
                        && others.ended() > 0
                        && areTooMany(
                                (double) own.failed(),
                                others.smoothedRate() * (double) own.ended(),
                                (double) own.ended(),
                                jobs.size())
                        && standsOut(byUser.apply(node), others.smoothedRate(), jobs.size())) {
                    failing.put(
                            node,
                            new FailingNode.Jobs(
                                    own.ended(), own.failed(), (double) others.failed() / (double) others.ended()));
                }
            }
        }
        return Stream.concat(repeated.keySet().stream(), failing.keySet().stream())
                .distinct()
                .map(node -> new FailingNode(
                        node, repeated.getOrDefault(node, List.of()), Optional.ofNullable(failing.get(node))))
                .sorted(Comparator.comparingLong((FailingNode node) -> -node.outages()
                                        .size()
                                - node.jobs().map(FailingNode.Jobs::failed).orElse(0L))
                        .thenComparing(FailingNode::node, NaturalOrder.NAMES))
                .toList();
    }

    private static Map<String, List<NodeOutage>> repeated(List<NodeOutage> outages, int nodes) {
        List<NodeOutage> inOrder = outages.stream()
                .filter(outage -> !outage.isRoutine())
                .sorted(Comparator.comparingLong(NodeOutage::from))
                .toList();
        Map<String, List<NodeOutage>> own = new HashMap<>();
        Map<String, Integer> near = new HashMap<>();
        int first = 0;
        int end = 0;
        for (NodeOutage outage : inOrder) {
            for (; end < inOrder.size() && inOrder.get(end).from() <= outage.from() + TOGETHER; end++) {
                near.merge(inOrder.get(end).node(), 1, Integer::sum);
            }
            for (; inOrder.get(first).from() < outage.from() - TOGETHER; first++) {
                near.computeIfPresent(inOrder.get(first).node(), (node, count) -> count > 1 ? count - 1 : null);
            }
            if (near.size() <= Math.max(2, nodes / 4)) {
                own.computeIfAbsent(outage.node(), any -> new ArrayList<>()).add(outage);
            }
        }
        own.values().removeIf(some -> some.size() < LEAST_OUTAGES);
        return own;
    }

    /** Like nodes have the same cores and GPUs, and are in the same queues. Memory differs a little between nodes of one make. */
    private static List<Object> likeness(Cluster configuration, String name) {
        int node = configuration.nodes().indexOf(name);
        if (node < 0) {
            return List.of();
        }
        Hardware hardware = configuration.nodes().get(node).hardware();
        return List.of(
                hardware.cores(),
                hardware.amount(ResourceKind.GPUS),
                configuration.queues().stream()
                        .filter(queue -> configuration.members(queue).contains(node))
                        .map(Queue::name)
                        .toList());
    }

    private static boolean standsOut(List<UserDay> days, double likeRate, int nodes) {
        double failed = 0;
        double expected = 0;
        double ended = 0;
        for (UserDay day : days) {
            Tally elsewhere = day.anywhere().minus(day.onNode());
            // Failures count only as far as jobs elsewhere show that the user's jobs can succeed.
            double weight = Math.min(
                    1,
                    (1.0 + (double) elsewhere.ended()) / (double) day.onNode().ended());
            ended += weight * (double) day.onNode().ended();
            failed += weight * (double) day.onNode().failed();
            expected += weight
                    * (double) day.onNode().ended()
                    * ((double) elsewhere.failed() + likeRate)
                    / ((double) elsewhere.ended() + 1);
        }
        return areTooMany(failed, expected, ended, nodes);
    }

    /** Where many jobs fail anyway, halfway to all is enough. Chance is ruled out by Chernoff's bound, which errs towards silence. */
    private static boolean areTooMany(double failed, double expected, double ended, int nodes) {
        return failed >= Math.min(LEAST_RATIO * expected, (expected + ended) / 2)
                && failed - expected - failed * Math.log(failed / expected) < Math.log(FALSE_ALARM / nodes);
    }
}
