package org.placewright.model.check;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Queue;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.SetEdits;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.node.NodeSet;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** Placement sets that leave a job size or a node out, or no longer follow the switches. Slurm's blocks only guide, and are passed over. */
record SetChecks(Cluster cluster, Fabric fabric) {
    Stream<Problem> run() {
        List<PlacementSet> sets = cluster.sets().stream()
                .filter(set -> !set.key().equals(PlacementSet.BLOCK_KEY))
                .toList();
        if (sets.isEmpty()) {
            return Stream.empty();
        }
        Optional<Edit> fix = Optional.of(SetEdits.generate(fabric))
                .filter(edit -> fabric.hasSwitches()
                        && fabric.nodesOnNoSwitch().size() < cluster.nodes().size());
        List<NodeSet> islands = fabric.islands().stream()
                .map(island -> NodeSet.of(island.nodes()))
                .toList();
        return Stream.of(
                        cluster.effectiveQueues().stream().flatMap(queue -> tooSmall(queue, sets, islands)),
                        inNone(sets),
                        fabric.hasSwitches() ? new StaleSets(cluster, fabric).find() : Stream.<Problem>empty())
                .flatMap(problems -> problems)
                .map(problem -> problem.fixedBy(fix));
    }

    private Stream<Problem> tooSmall(Queue queue, List<PlacementSet> sets, List<NodeSet> islands) {
        Queue inheriting = queue.inheriting(cluster.settings());
        List<String> keys = inheriting.get(Settings.SET_KEYS);
        NodeSet members = cluster.members(queue)
                .filter(node -> cluster.nodes().get(node).hardware().cores() > 0);
        int connected = islands.stream().mapToInt(members::shared).max().orElse(0);
        int admitted = Math.min(connected, queue.get(Settings.MAX_NODES).orElse(connected));
        int largest = sets.stream()
                .filter(set -> keys.isEmpty() || keys.contains(set.key()))
                .mapToInt(set -> cluster.members(set).shared(members))
                .max()
                .orElse(0);
        return largest == 0 || largest >= admitted
                ? Stream.empty()
                : Stream.of(Problem.of(
                        Problem.Code.JOB_FITS_NO_SET,
                        queue.label() + " admits jobs of " + Words.count(admitted, "node")
                                + ", but its largest placement set has " + Words.number(largest)
                                + "; under PBS larger jobs "
                                + (inheriting.is(Settings.SPAN_SETS) ? "scatter" : "wait for ever"),
                        cluster.nodes().names(members)));
    }

    private Stream<Problem> inNone(List<PlacementSet> sets) {
        List<String> nodes = cluster.nodes()
                .names(cluster.nodes()
                        .where(node -> node.hardware().cores() > 0)
                        .minus(fabric.nodesOnNoSwitch())
                        .minus(NodeSet.union(sets.stream().map(cluster::members))));
        return nodes.isEmpty()
                ? Stream.empty()
                : Stream.of(Problem.of(
                        Problem.Code.NODE_IN_NO_SET,
                        Words.count(nodes.size(), "node", "is", "are") + " in no placement set: "
                                + HostList.brief(nodes),
                        nodes));
    }
}
