package org.placewright.model.tuning;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.scheduler.slurm.NodeLayout;
import org.placewright.model.scheduler.slurm.SlurmSite;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.HostList;
import org.placewright.model.whatif.Assignment;
import org.placewright.model.whatif.SettingKey;

/** Ways to weigh a site's nodes, of which Slurm gives out the lightest first. */
final class NodeWeights {
    private static final String KEY = "Weight";
    private static final int STEP = 10;

    /** More would not be a few lines of configuration. */
    private static final int MOST_WEIGHTS = 8;

    private NodeWeights() {}

    /** Two dimensions: all alike or the best equipped last, and last of all those that a queue of a higher priority depends on. */
    static List<Stream<List<Assignment>>> choices(SlurmSite site) {
        Cluster cluster = site.cluster();
        NodeSet urgent = urgent(cluster);
        NodeSet mixed = NodeSet.union(cluster.effectiveQueues().stream()
                        .map(cluster::members)
                        .filter(members -> byEquipment(cluster.nodes(), members).size() > 1))
                .minus(urgent);
        long heaviest = site.layouts().distinct().stream()
                .mapToLong(NodeWeights::weightOf)
                .max()
                .orElse(1);
        return List.of(
                Stream.of(List.of(mixed), byEquipment(cluster.nodes(), mixed))
                        .filter(groups -> groups.size() <= MOST_WEIGHTS)
                        .map(groups -> IntStream.range(0, groups.size())
                                .boxed()
                                .flatMap(at -> assignment(site, groups.get(at), Math.max(1, STEP * at)).stream())
                                .toList()),
                assignment(
                        site, urgent, Math.min(Integer.MAX_VALUE, Math.max(STEP * (MOST_WEIGHTS + 2L), 2 * heaviest)))
                        .map(List::of)
                        .stream());
    }

    /** The nodes of each queue that has a few of those of a queue with a lower priority. */
    private static NodeSet urgent(Cluster cluster) {
        return NodeSet.union(cluster.queues().stream()
                .filter(queue -> cluster.queues().stream()
                        .anyMatch(other -> other.get(Settings.PRIORITY) < queue.get(Settings.PRIORITY)
                                && cluster.members(other).intersects(cluster.members(queue))
                                && cluster.members(other).size()
                                        >= 2 * cluster.members(queue).size()))
                .map(cluster::members));
    }

    private static List<NodeSet> byEquipment(NodeTable nodes, NodeSet some) {
        SortedMap<Hardware, BitSet> groups =
                new TreeMap<>(Comparator.<Hardware>comparingLong(hardware -> hardware.amount(ResourceKind.GPUS))
                        .thenComparingLong(Hardware::memoryMiB)
                        .thenComparingInt(Hardware::cores));
        some.stream()
                .forEach(node -> groups.computeIfAbsent(nodes.get(node).hardware(), any -> new BitSet())
                        .set(node));
        return groups.values().stream().map(NodeSet::of).toList();
    }

    /** Its upper half only says that the node is powered down. */
    private static long weightOf(NodeLayout layout) {
        return layout.weight() & 0xFFFF_FFFFL;
    }

    private static Optional<Assignment> assignment(SlurmSite site, NodeSet group, long weight) {

        return Optional.of(group.filter(node -> weightOf(site.layouts().of(node)) != weight))
                .filter(others -> !others.isEmpty())
                .map(others -> new Assignment(
                        new SettingKey.Kept(
                                SettingKey.Holder.NODE,
                                HostList.fold(site.cluster().nodes().names(others)),
                                PassthroughSettings.Dialect.SLURM,
                                KEY),
                        Long.toString(weight)));
    }
}
