package org.placewright.model.check;

import static org.placewright.model.resource.ResourceKind.GPUS;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Queue;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.QueueEdits;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.node.NodeSet;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;

/** Queues that cannot do their job, and nodes that no queue offers. */
record QueueChecks(Cluster cluster, Fabric fabric) {
    Stream<Problem> run() {
        return Stream.of(cluster.queues().stream().flatMap(this::inQueue), noDefault(), inNoQueue(), hiddenGpus())
                .flatMap(problems -> problems);
    }

    private Stream<Problem> inQueue(Queue queue) {
        NodeSet members = cluster.members(queue);
        if (members.isEmpty()) {
            return Stream.of(Problem.of(
                            Problem.Code.EMPTY_QUEUE,
                            queue.label() + " has no nodes, so its jobs never start",
                            List.of())
                    .fixedBy(QueueEdits.delete(queue.name())));
        }
        NodeSet cabled = members.filter(node -> fabric.islandsOf(node).length > 0);
        Map<Integer, Integer> onIsland = new TreeMap<>();
        cabled.stream()
                .flatMap(node -> Arrays.stream(fabric.islandsOf(node)))
                .forEach(island -> onIsland.merge(island, 1, Integer::sum));
        if (onIsland.size() < 2) {
            return Stream.empty();
        }
        Map.Entry<Integer, Integer> largest = Collections.max(onIsland.entrySet(), Map.Entry.comparingByValue());
        NodeSet outside =
                cabled.filter(node -> fabric.islands().get(largest.getKey()).locationOf(node) < 0);
        return outside.isEmpty()
                ? Stream.empty()
                : Stream.of(Problem.of(
                        Problem.Code.QUEUE_SPANS_FABRICS,
                        queue.label() + " spans "
                                + onIsland.size() + " unconnected fabrics: it has "
                                + Words.count(members.size(), "node")
                                + ", but a job on more than " + Words.number(largest.getValue()) + " never starts",
                        cluster.nodes().names(outside)));
    }

    private Stream<Problem> noDefault() {
        // Slurm does not take a lone partition for the default.
        boolean isUnmarkedPartition = cluster.rules().config().isWhole()
                && cluster.queues().size() == 1
                && !cluster.queues().get(0).is(Settings.DEFAULT);
        if (cluster.defaultQueue().isPresent() && !isUnmarkedPartition) {
            return cluster.assumedDefaultQueue().stream()
                    .map(queue -> Problem.of(
                                    Problem.Code.DEFAULT_QUEUE_UNKNOWN,
                                    "the files do not say which queue is the default, so it is not known; "
                                            + Words.quote(queue.name()) + " is assumed",
                                    List.of())
                            .fixedBy(makeDefault(queue.name())));
        }
        String largest = Collections.max(
                        cluster.queues(),
                        Comparator.<Queue, Boolean>comparing(QueueChecks::isOpenToUsers)
                                .thenComparingInt(
                                        queue -> cluster.members(queue).size()))
                .name();
        return Stream.of(Problem.of(
                        Problem.Code.NO_DEFAULT_QUEUE,
                        "no queue is the default, so a job that names none is refused",
                        List.of())
                .fixedBy(makeDefault(largest)));
    }

    private static Edit makeDefault(String name) {
        return new Edit(
                "Make " + name + " the default",
                QueueEdits.change(
                                name,
                                queue -> queue.with(Settings.DEFAULT, true).with(Settings.ASSUMED_DEFAULT, false))
                        .change());
    }

    private static boolean isOpenToUsers(Queue queue) {
        return queue.is(Settings.STARTED)
                && queue.is(Settings.ENABLED)
                && !"YES"
                        .equalsIgnoreCase(queue.passthrough()
                                .of(PassthroughSettings.Dialect.SLURM)
                                .get("Hidden"));
    }

    private Stream<Problem> inNoQueue() {
        List<String> nodes = cluster.nodes().names(outside(queue -> true));
        return nodes.isEmpty()
                ? Stream.empty()
                : Stream.of(Problem.of(
                                Problem.Code.NODE_IN_NO_QUEUE,
                                Words.count(nodes.size(), "node", "is", "are") + " in no queue: "
                                        + HostList.brief(nodes),
                                nodes)
                        .fixedBy(cluster.defaultQueue().map(queue -> QueueEdits.addNodes(queue.name(), nodes))));
    }

    private Stream<Problem> hiddenGpus() {
        NodeSet hidden = outside(queue -> queue.handsOut(GPUS))
                .filter(node -> cluster.nodes().get(node).hardware().amount(GPUS) > 0);
        List<String> nodes = cluster.nodes().names(hidden);
        String name = Names.unused("gpu", taken -> cluster.queue(taken).isPresent());
        return nodes.isEmpty()
                ? Stream.empty()
                : Stream.of(Problem.of(
                                Problem.Code.GPUS_IN_NO_QUEUE,
                                "no queue hands out the "
                                        + Words.count(cluster.nodes().total(GPUS, hidden), "GPU") + " of "
                                        + HostList.brief(nodes),
                                nodes)
                        .fixedBy(QueueEdits.create(Queue.of(name, new Members.Listed(nodes)))));
    }

    private NodeSet outside(Predicate<Queue> queues) {
        return cluster.nodes()
                .all()
                .minus(NodeSet.union(
                        cluster.effectiveQueues().stream().filter(queues).map(cluster::members)));
    }
}
