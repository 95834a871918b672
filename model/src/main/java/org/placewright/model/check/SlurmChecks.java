package org.placewright.model.check;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.check.slurm.Fault;
import org.placewright.model.check.slurm.KeptSettingsCheck;
import org.placewright.model.check.slurm.KeptTopologies;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Queue;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.edit.QueueEdits;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.node.NodeSet;
import org.placewright.model.rules.RuleKey;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.scheduler.slurm.Topologies;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Words;

/** What Slurm would refuse or misread among the settings that were kept from its files, and what would keep plain jobs from running. */
record SlurmChecks(Cluster cluster, Fabric fabric) {
    Stream<Problem> run() {
        return Stream.of(
                        keptSettings(),
                        withoutMemory(),
                        cluster.queues().stream().flatMap(this::defaultMemory),
                        inNoBlock(),
                        withoutTopology())
                .flatMap(problems -> problems);
    }

    private Stream<Problem> keptSettings() {
        return KeptSettingsCheck.run(cluster).stream()
                .collect(Collectors.groupingBy(
                        found -> List.of(found.fault().cause(), found.queue()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(alike -> problem(
                        alike.get(0).fault(),
                        NaturalOrder.sortedDistinct(alike.stream()
                                .flatMap(found -> found.nodes().stream())
                                .toList()),
                        alike.get(0).queue()));
    }

    private Problem problem(Fault fault, List<String> nodes, Optional<String> queue) {
        Problem.Code code = switch (fault.kind()) {
            case REFUSED -> Problem.Code.REFUSED_SETTING;
            case TOO_FEW_GPUS -> Problem.Code.TOO_FEW_GPUS;
            case MISTAKE -> Problem.Code.MISTAKE_IN_SETTING;
        };
        String where = queue.map(name -> "in queue " + Words.quote(name) + ", ")
                .orElse(nodes.isEmpty() || !fault.names().isEmpty() ? "" : "on " + HostList.brief(nodes) + ", ");
        UnaryOperator<PassthroughSettings> drop = kept -> {
            Map<String, String> rest = kept.anyCase(PassthroughSettings.Dialect.SLURM);
            rest.remove(fault.key());
            return kept.with(PassthroughSettings.Dialect.SLURM, rest);
        };
        Edit edit = queue.map(
                        name -> QueueEdits.change(name, old -> old.withPassthrough(drop.apply(old.passthrough()))))
                .orElseGet(() -> NodeEdits.change(
                        "a setting", nodes, spec -> spec.withPassthrough(drop.apply(spec.passthrough()))));
        return Problem.of(code, where + fault.cause(), nodes)
                .fixedBy(Optional.of(new Edit("Drop " + fault.key() + "=", edit.change()))
                        .filter(any -> !fault.key().isEmpty()));
    }

    private Stream<Problem> withoutMemory() {
        List<String> nodes = cluster.rules().config().isWhole()
                ? cluster.nodes()
                        .names(cluster.nodes().having(spec -> spec.hardware().memoryMiB() == 1))
                : List.of();
        return nodes.isEmpty()
                ? Stream.empty()
                : Stream.of(Problem.of(
                        Problem.Code.NODE_WITHOUT_MEMORY,
                        "Slurm gives a node without RealMemory 1 MB, so no job that asks for memory runs on "
                                + HostList.brief(nodes),
                        nodes));
    }

    /** A partition's own default comes before the cluster's, and one for a node before one for a CPU. */
    private Stream<Problem> defaultMemory(Queue queue) {
        Map<String, String> own = queue.passthrough().anyCase(PassthroughSettings.Dialect.SLURM);
        List<RuleKey<Long>> keys = List.of(SlurmConfig.DEF_MEM_PER_NODE, SlurmConfig.DEF_MEM_PER_CPU);
        return Stream.concat(
                        keys.stream()
                                .map(key -> Map.entry(
                                        key,
                                        Optional.ofNullable(own.get(key.name()))
                                                .filter(size -> size.matches("\\d{1,18}"))
                                                .map(Long::valueOf)
                                                .orElse(0L))),
                        keys.stream()
                                .map(key -> Map.entry(
                                        key, cluster.rules().config().get(key).orElse(0L))))
                .filter(size -> size.getValue() > 0)
                .limit(1)
                .flatMap(size -> {
                    NodeSet members = cluster.members(queue);
                    NodeSet small = members.and(cluster.nodes()
                            .having(spec -> spec.hardware().memoryMiB() > 0
                                    && spec.hardware().memoryMiB() < size.getValue()));
                    List<String> nodes = cluster.nodes().names(small);
                    return nodes.isEmpty()
                            ? Stream.empty()
                            : Stream.of(Problem.of(
                                    Problem.Code.DEFAULT_MEMORY_TOO_LARGE,
                                    size.getKey().name() + "=" + size.getValue() + " is more than the memory of "
                                            + HostList.brief(nodes) + ", so in " + queue.label()
                                            + " a job that asks for no memory "
                                            + (small.size() == members.size() ? "is refused" : "cannot run there"),
                                    nodes));
                });
    }

    private Stream<Problem> withoutTopology() {
        String plugin = cluster.rules().config().values().text(SlurmConfig.TOPOLOGY_PLUGIN);
        boolean isAbsent = plugin.matches("topology/(tree|block)")
                && cluster.wiring().switches().isEmpty()
                && cluster.setsWithKey(PlacementSet.BLOCK_KEY).isEmpty()
                && KeptTopologies.of(cluster).isEmpty();
        return isAbsent
                ? Stream.of(Problem.of(
                        Problem.Code.TOPOLOGY_MISSING,
                        "TopologyPlugin is " + plugin
                                + ", but the cluster has no switch or block; import topology.conf, without which Slurm does not start",
                        List.of()))
                : Stream.empty();
    }

    /** With several topologies, only the queues that are placed by these blocks count. */
    private Stream<Problem> inNoBlock() {
        List<PlacementSet> blocks = cluster.setsWithKey(PlacementSet.BLOCK_KEY);
        if (blocks.isEmpty()) {
            return Stream.empty();
        }
        NodeSet concerned = KeptTopologies.of(cluster).size() <= 1
                ? cluster.nodes().all()
                : NodeSet.union(
                        new Topologies(cluster, fabric).placedByDrawnBlocks().map(cluster::members));
        List<String> nodes = cluster.nodes()
                .names(concerned.minus(NodeSet.union(blocks.stream().map(cluster::members))));
        return nodes.isEmpty()
                ? Stream.empty()
                : Stream.of(Problem.of(
                        Problem.Code.NODE_IN_NO_BLOCK,
                        Words.count(nodes.size(), "node", "is", "are")
                                + " in no block, and so cannot join a job on several nodes, nor run any job under Slurm 24.11: "
                                + HostList.brief(nodes),
                        nodes));
    }
}
