package org.placewright.model.format.exchange;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Groups;
import org.placewright.model.cluster.Hardware;
import org.placewright.model.cluster.HostList;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Node;
import org.placewright.model.cluster.NodeSpec;
import org.placewright.model.cluster.NodeTable;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Tag;
import org.placewright.model.cluster.Wiring;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.edit.QueueEdits;
import org.placewright.model.edit.SetEdits;
import org.placewright.model.edit.TagEdits;

/**
 * Brings a cluster up to date with files. What the same family of files said last time is first withdrawn, so what the files
 * have dropped goes, and what the user has added stays. With no record of a last time, nothing goes.
 */
public final class Reimport {
    private final List<Part> fresh;
    private final List<Part> earlier;
    private final Remarks remarks;

    /** The earlier parts are the latest of each family that has been imported into the cluster. */
    public Reimport(List<Part> fresh, List<Part> earlier, Remarks remarks) {
        this.fresh = fresh;
        this.earlier = earlier;
        this.remarks = remarks;
    }

    public Cluster applyTo(Cluster current) {
        HostNames names = new HostNames(current.nodes().names());
        // Nodes that came from a fabric scan alone are only names, which a scheduler's definitions may overrule.
        boolean definesNodes = current.nodes().list().stream()
                        .anyMatch(node -> !node.hardware().equals(Hardware.UNKNOWN))
                || earlier.stream().anyMatch(Part::definesNodes);
        List<Part> parts = new ArrayList<>();
        List<Function<Cluster, Stream<Edit>>> removals = new ArrayList<>();
        Cluster own = current;
        for (Part given : fresh) {
            Part now = given.with(withKnownSwitchNames(names.applyTo(given.cluster()), current));
            parts.add(now);
            Optional<Part> before = earlierOf(now.family())
                    .map(part -> part.with(withKnownSwitchNames(names.applyTo(part.cluster()), current)));
            if (before.isPresent()) {
                own = withdrawn(own, before.get(), now);
                removals.add(merged -> dropped(merged, before.get(), now, definesNodes));
            }
        }
        parts.add(0, new Part(Family.CLUSTER_FILE, current.name(), own, definesNodes));
        Cluster merged = Merge.of(parts, remarks);
        for (Function<Cluster, Stream<Edit>> removal : removals) {
            merged = Edit.all("", removal.apply(merged).toList()).applyTo(merged);
        }
        noteUnconfirmed(merged, parts);
        return withDescriptionsOf(current, merged).withOutagesOf(current, UnaryOperator.identity());
    }

    /** What to remember for the next import. Where the files were silent on nodes, queues, sets or switches, the old word stands. */
    public List<Part> record() {
        return fresh.stream()
                .filter(now -> now.family() != Family.CLUSTER_FILE)
                .map(now -> earlierOf(now.family())
                        .map(before -> {
                            Cluster was = before.cluster();
                            Cluster is = now.cluster();
                            Cluster nodes = restatesNodes(before, now) ? is : was;
                            return new Part(
                                    now.family(),
                                    now.source(),
                                    new Cluster(
                                            nodes.profile(),
                                            nodes.nodes(),
                                            is.wiring().switches().isEmpty() ? was.wiring() : is.wiring(),
                                            new Groups(
                                                    nodes.tags(),
                                                    List.of(),
                                                    is.queues().isEmpty() ? was.queues() : is.queues(),
                                                    is.sets().isEmpty() && !restatesSets(now) ? was.sets() : is.sets()),
                                            Map.of()),
                                    before.definesNodes() || now.definesNodes());
                        })
                        .orElse(now))
                .toList();
    }

    private Optional<Part> earlierOf(Family family) {
        return earlier.stream().filter(part -> part.family() == family).findFirst();
    }

    private static boolean restatesNodes(Part before, Part now) {
        return now.definesNodes()
                || (!before.definesNodes() && now.cluster().nodes().size() > 0);
    }

    /** Slurm keeps its blocks in a file of their own; the others keep sets on the nodes. */
    private static boolean restatesSets(Part now) {
        return !now.cluster().sets().isEmpty()
                || (now.family() == Family.SLURM
                        ? !now.cluster().wiring().switches().isEmpty()
                        : now.definesNodes());
    }

    private static Cluster withdrawn(Cluster own, Part before, Part now) {
        Cluster said = before.cluster();
        Cluster result = own;
        if (restatesNodes(before, now)) {
            Map<List<NodeSpec>, NodeSpec> known = new HashMap<>();
            result = result.withProfile(Stated.WITHDRAW.apply(own.profile(), said.profile()))
                    .withNodes(new NodeTable(own.nodes().list().stream()
                            .map(node -> !said.nodes().has(node.name())
                                    ? node
                                    : new Node(
                                            node.name(),
                                            known.computeIfAbsent(
                                                    List.of(
                                                            node.spec(),
                                                            said.nodes()
                                                                    .get(said.nodes()
                                                                            .indexOf(node.name()))
                                                                    .spec()),
                                                    pair -> Stated.WITHDRAW.apply(pair.get(0), pair.get(1)))))
                            .toList()))
                    .withTags(own.tags().stream()
                            .map(tag -> tag.members() instanceof Members.Listed listed
                                    ? tag.withMembers(without(
                                            listed,
                                            said.tag(tag.name())
                                                    .map(old -> said.nodes().names(said.members(old)))
                                                    .orElse(List.of())))
                                    : tag)
                            .toList());
        }
        if (!now.cluster().queues().isEmpty()) {
            result = result.withQueues(own.queues().stream()
                    .map(queue -> said.queues().stream()
                            .filter(old -> old.name().equals(queue.name()))
                            .findFirst()
                            .map(old -> Stated.WITHDRAW
                                    .apply(queue, old)
                                    .withMembers(
                                            queue.members().equals(old.members())
                                                    ? now.cluster()
                                                            .queue(queue.name())
                                                            .orElse(queue)
                                                            .members()
                                                    : queue.members()))
                            .orElse(queue))
                    .toList());
        }
        if (!now.cluster().wiring().switches().isEmpty()
                && own.wiring().isCabling() == said.wiring().isCabling()) {
            result = result.withWiring(
                    Fabrics.without(own.wiring(), owner -> said.wiring().has(owner.name())));
        }
        return result;
    }

    private static Members without(Members.Listed members, List<String> withdrawn) {
        Set<String> gone = new HashSet<>(withdrawn);
        return new Members.Listed(
                members.names().stream().filter(name -> !gone.contains(name)).toList());
    }

    private Stream<Edit> dropped(Cluster merged, Part before, Part now, boolean definesNodes) {
        Cluster was = before.cluster();
        Cluster is = now.cluster();
        List<HostNames> others = earlier.stream()
                .filter(part -> part.definesNodes() && part.family().compareTo(now.family()) > 0)
                .map(part -> new HostNames(part.cluster().nodes().names()))
                .toList();
        List<String> nodes = !restatesNodes(before, now) || (definesNodes && !before.definesNodes())
                ? List.of()
                : was.nodes().names().stream()
                        .filter(name -> merged.nodes().has(name)
                                && !is.nodes().has(name)
                                && others.stream().noneMatch(other -> other.knows(name)))
                        .toList();
        return Stream.of(
                        merged.tags().stream()
                                .filter(tag -> tag.equals(Tag.of(tag.name(), Members.NONE))
                                        && was.tag(tag.name()).isPresent()
                                        && is.tag(tag.name()).isEmpty())
                                .map(tag -> TagEdits.delete(tag.name())),
                        was.queues().stream()
                                .map(Queue::name)
                                .filter(name -> !is.queues().isEmpty()
                                        && is.queue(name).isEmpty()
                                        && merged.queue(name).isPresent())
                                .map(QueueEdits::delete),
                        was.sets().stream()
                                .map(PlacementSet::name)
                                .filter(name -> restatesSets(now)
                                        && is.set(name).isEmpty()
                                        && merged.set(name).isPresent())
                                .map(SetEdits::delete),
                        Stream.of(nodes).filter(names -> !names.isEmpty()).map(NodeEdits::delete))
                .flatMap(edits -> edits);
    }

    private void noteUnconfirmed(Cluster merged, List<Part> parts) {
        List<Part> schedulers = parts.stream()
                .filter(part -> part.definesNodes() && part.family().isScheduler())
                .toList();
        List<String> unconfirmed = merged.nodes().names().stream()
                .filter(name -> schedulers.stream()
                        .noneMatch(part -> part.cluster().nodes().has(name)))
                .toList();
        if (!schedulers.isEmpty() && !unconfirmed.isEmpty()) {
            remarks.warn("the files do not define " + HostList.brief(unconfirmed)
                    + ", which did not come from an earlier import of them, and stay");
        }
    }

    /** A switch that the user has renamed is known by its GUID. */
    private static Cluster withKnownSwitchNames(Cluster scanned, Cluster current) {
        Map<String, String> byGuid = new HashMap<>();
        current.wiring().switches().stream()
                .filter(owner -> !owner.guid().isEmpty())
                .forEach(owner -> byGuid.put(owner.guid(), owner.name()));
        Map<String, String> renamed = new HashMap<>();
        scanned.wiring().switches().stream()
                .filter(owner -> byGuid.containsKey(owner.guid())
                        && !scanned.wiring().has(byGuid.getOrDefault(owner.guid(), "")))
                .forEach(owner -> renamed.put(owner.name(), byGuid.getOrDefault(owner.guid(), "")));
        UnaryOperator<String> name = old -> renamed.getOrDefault(old, old);
        return renamed.isEmpty()
                ? scanned
                : scanned.withWiring(Wiring.of(
                        scanned.wiring().switches().stream()
                                .map(owner -> owner.withName(name.apply(owner.name())))
                                .toList(),
                        scanned.wiring().links().stream()
                                .map(link -> link.renamed(name))
                                .toList()));
    }

    private static Cluster withDescriptionsOf(Cluster current, Cluster merged) {
        Wiring known = current.wiring();
        return merged.withWiring(merged.wiring()
                .withSwitches(merged.wiring().switches().stream()
                        .map(owner -> known.has(owner.name())
                                        && !known.require(owner.name())
                                                .description()
                                                .isEmpty()
                                ? owner.withDescription(
                                        known.require(owner.name()).description())
                                : owner)
                        .toList()));
    }
}
