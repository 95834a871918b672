package org.placewright.model.format.slurm;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Tag;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.FileScope;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Health;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/**
 * The nodes that a running controller's partitions name, and its listing of nodes leaves out. Slurm hides future nodes unless it is
 * asked for them. Before 23.02 it also hides cloud nodes that are powered down, unless {@code PrivateData=cloud} is set.
 */
final class UnlistedNodes {
    /** The designed reason of a node that nothing has described yet. */
    static final String REASON = "not listed by Slurm; its hardware is a guess";

    /** Why nodes are likeliest to be missing, and the State= that would configure them. */
    private enum Cause {
        CLOUD("cloud nodes that are powered down", NodeLines.CLOUD),
        FUTURE("future nodes", NodeLines.FUTURE),
        PARTIAL_LISTING("ordinary nodes that the listing was not asked for", null);

        final String text;
        final @Nullable String state;

        Cause(String text, @Nullable String state) {
            this.text = text;
            this.state = state;
        }
    }

    private final ImportBuilder builder;
    private final NodeLines listed;
    private final List<ConfLine> partitions;
    private final String listing;
    private final boolean hidesCloudNodes;
    private final Map<String, NodeSpec> found = new LinkedHashMap<>();

    UnlistedNodes(ImportBuilder builder, NodeLines listed, List<ConfLine> records) {
        this.builder = builder;
        this.listed = listed;
        partitions = records.stream()
                .filter(record -> record.kind().equals("partitionname"))
                .toList();
        List<ConfLine> nodes = records.stream()
                .filter(record -> record.kind().equals("nodename"))
                .toList();
        listing = nodes.get(0).place().file();
        // ResumeAfterTime came with 23.02.
        hidesCloudNodes = nodes.stream()
                .noneMatch(record -> record.get("ResumeAfterTime").isPresent()
                        || NodeState.of(record).words().containsAll(List.of(NodeLines.CLOUD, "POWERED_DOWN")));
    }

    /** A node stays as an earlier reading listed it, or as another file defines it. Any other is guessed from its partition's totals. */
    void define() {
        Map<ConfLine, List<String>> missing = new LinkedHashMap<>();
        partitions.forEach(partition -> missing.put(
                partition,
                partition.hosts("Nodes").stream()
                        .filter(name -> !listed.specs().containsKey(name))
                        .toList()));
        missing.values().removeIf(List::isEmpty);
        List<String> named = missing.values().stream().flatMap(List::stream).toList();
        // Only the partitions' own records tell a hidden node from one that has been removed.
        boolean namesAll = partitions.stream()
                .anyMatch(partition -> partition.get("TotalCPUs").isPresent());
        builder.previous()
                .ifPresent(earlier -> keep(
                        earlier,
                        namesAll
                                ? named
                                : Stream.concat(named.stream(), mayBeHidden(earlier))
                                        .toList()));
        builder.atFinish(this::addScope);
        if (missing.isEmpty()) {
            return;
        }
        HostNames defined = builder.definedNodes();
        Cause cause = hidesCloudNodes
                ? Cause.CLOUD
                : named.stream().distinct().count() > listed.specs().size() ? Cause.PARTIAL_LISTING : Cause.FUTURE;
        List<String> guessed = new ArrayList<>();
        // The partition with the fewest such nodes is the likeliest to have only one kind of them.
        missing.entrySet().stream()
                .sorted(Comparator.comparingInt(entry -> entry.getValue().size()))
                .forEach(entry -> {
                    List<String> names = entry.getValue().stream()
                            .filter(name -> !found.containsKey(name) && !defined.knows(name))
                            .toList();
                    if (!names.isEmpty()) {
                        NodeSpec spec = guess(entry.getKey(), names.size(), cause);
                        names.forEach(name -> add(name, spec));
                        guessed.addAll(names);
                    }
                });

        if (!guessed.isEmpty()) {
            builder.warn("the partitions name " + HostList.brief(guessed)
                    + ", which the listing of nodes leaves out. They are taken for "
                    + cause.text
                    + ", and their hardware is guessed from the partitions' totals; import slurm.conf to be sure");
        }
    }

    private Stream<String> mayBeHidden(Cluster earlier) {
        return earlier.nodes().stream(earlier.nodes()
                        .having(spec -> spec.designed().health() == Health.DOWN
                                || (hidesCloudNodes && NodeLines.isCloud(spec))))
                .map(Node::name)
                .filter(name -> !listed.specs().containsKey(name));
    }

    private void addScope() {
        if (!found.isEmpty()) {
            builder.manifest()
                    .addScope(
                            listing,
                            FileScope.of(
                                    FileScope.Subject.NODES, found.keySet(), Set.of(), Set.of(FieldKey.Plain.STATE)));
        }
    }

    private void keep(Cluster earlier, List<String> names) {
        NodeSet kept = earlier.nodes()
                .named(names)
                .filter(node -> !earlier.nodes().get(node).spec().equals(NodeSpec.UNKNOWN));
        earlier.nodes().stream(kept).forEach(node -> add(node.name(), node.spec()));
        for (Tag tag : earlier.tags()) {
            NodeSet members = earlier.members(tag).and(kept);
            if (!members.isEmpty()) {
                builder.tag(tag.name(), earlier.nodes().names(members));
            }
        }
    }

    private void add(String name, NodeSpec spec) {
        Set<Condition.Flag> flags = spec.designed().health() == Health.DOWN
                ? Set.of(Condition.Flag.UNLISTED, Condition.Flag.FUTURE)
                : Set.of(Condition.Flag.UNLISTED);
        found.put(name, spec);
        builder.define(name, spec.withTransient(new Condition(spec.designed().health(), "").withFlags(flags)));
    }

    private NodeSpec guess(ConfLine partition, int count, Cause cause) {
        Optional<String> tres = partition.get("TRES");
        long cpus = share(
                partition,
                count,
                partition.get("TotalCPUs", total -> (long) Words.integer(total, 0, Integer.MAX_VALUE)),
                SystemReserve::configuredCpus);
        // Slurm counts 1 MB for a node whose memory is not set.
        long memory = share(
                partition,
                count,
                tres.flatMap(list -> tres(list, "mem"))
                        .map(size -> partition.place().locate(() -> Sizes.parseMebibytes(size))),
                spec -> Math.max(1, SystemReserve.configuredMemoryMiB(spec)));
        long gpus = share(
                partition,
                count,
                tres.flatMap(list -> tres(list, "gres/gpu"))
                        .filter(total -> total.matches("\\d{1,9}"))
                        .map(Long::parseLong),
                spec -> spec.hardware().amount(ResourceKind.GPUS));
        return new NodeSpec(
                new Hardware(
                        cpus > 0 && cpus <= Hardware.MAX_CORES ? (int) cpus : 1,
                        memory > 1 ? memory : 0,
                        gpus <= ResourceKind.GPUS.most() ? ResourceKind.GPUS.onNode(gpus) : List.of()),
                Map.of(),
                new Condition(cause == Cause.FUTURE ? Health.DOWN : Health.UP, REASON),
                PassthroughSettings.NOTHING.with(PassthroughSettings.Dialect.SLURM, "State", cause.state));
    }

    /** Each node's part of what the known nodes leave of a total, or 0 if that does not divide evenly. */
    private long share(ConfLine partition, int count, Optional<Long> total, ToLongFunction<NodeSpec> amount) {
        List<NodeSpec> known = partition.hosts("Nodes").stream()
                .flatMap(name -> Stream.ofNullable(listed.specs().getOrDefault(name, found.get(name))))
                .toList();
        long rest = total.orElse(0L) - known.stream().mapToLong(amount).sum();
        return rest > 0
                        && rest % count == 0
                        && known.size() + count == partition.hosts("Nodes").size()
                ? rest / count
                : 0;
    }

    /** One amount of a list such as {@code cpu=48,mem=6M}. */
    static Optional<String> tres(String list, String name) {
        return Stream.of(list.split(",", -1))
                .filter(item -> item.startsWith(name + "="))
                .map(item -> item.substring(name.length() + 1))
                .findFirst();
    }
}
