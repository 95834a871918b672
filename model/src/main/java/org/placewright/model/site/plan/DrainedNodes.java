package org.placewright.model.site.plan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.SiteNode;
import org.placewright.model.node.Health;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeTable;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.site.Reading;
import org.placewright.model.text.HostList;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Words;

/**
 * Keeps nodes out of use. From 23.11 on, and at any restart, Slurm restores a node's drain only if its files give it no
 * state. With {@code State=IDLE} there, it would take jobs at once.
 *
 * @param setIdle the nodes to which the files give that state
 */
record DrainedNodes(Set<String> setIdle) implements PassingStates {
    private enum Outage {
        DRAIN(SiteNode.State.DRAINED),
        DOWN(SiteNode.State.SET_DOWN);

        private final SiteNode.State state;

        Outage(SiteNode.State state) {
            this.state = state;
        }

        String reservation() {
            return "placewright-" + Words.of(this);
        }

        List<String> reserved(Reading site) {
            return site.cluster().rules().reservations().stream()
                    .filter(one -> one.name().equals(reservation()))
                    .flatMap(one -> one.nodes().stream())
                    .toList();
        }

        Set<String> present(Reading site) {
            return site.nodes().stream()
                    .filter(node -> node.states().contains(state))
                    .map(SiteNode::name)
                    .collect(Collectors.toSet());
        }
    }

    /** The nodes that a reconfigure would put back into use. */
    List<String> atRisk(Reading site) {
        return NaturalOrder.sortedDistinct(Stream.of(Outage.values())
                .flatMap(outage -> outage.present(site).stream())
                .filter(setIdle::contains)
                .toList());
    }

    @Override
    public List<Command> reserving(Reading site) {
        List<Command> commands = new ArrayList<>();
        for (Outage outage : Outage.values()) {
            List<String> reserved = outage.reserved(site);
            Set<String> nodes = new HashSet<>(outage.present(site));
            nodes.retainAll(setIdle);
            nodes.addAll(reserved);
            if (nodes.size() > reserved.size()) {
                List<String> all = NaturalOrder.sortedDistinct(nodes);
                commands.add(
                        reserved.isEmpty()
                                ? PassingStates.reservation(outage.reservation(), all, "UNLIMITED")
                                : Command.of(
                                        Command.Turn.BEFORE_FILES,
                                        "scontrol",
                                        "update",
                                        "ReservationName=" + outage.reservation(),
                                        "Nodes=" + HostList.foldTrailing(all)));
            }
        }
        return commands;
    }

    /** Slurm keeps the reason of a node that it has put back into use. */
    @Override
    public List<Command> restoring(Reading site) {
        List<Command> updates = new ArrayList<>();
        List<Command> deletions = new ArrayList<>();
        NodeTable nodes = site.cluster().nodes();
        for (Outage outage : Outage.values()) {
            List<String> reserved = outage.reserved(site);
            Set<String> present = outage.present(site);
            nodes.stream(nodes.named(reserved))
                    .filter(node -> !present.contains(node.name()))
                    .collect(Collectors.groupingBy(
                            node -> node.spec().condition().reason(),
                            TreeMap::new,
                            Collectors.mapping(Node::name, Collectors.toList())))
                    .forEach((reason, names) -> updates.add(Command.of(
                            Command.Turn.AFTER_FILES,
                            "scontrol",
                            "update",
                            "NodeName=" + HostList.foldTrailing(names),
                            "State=" + outage,
                            // scontrol takes off one pair of double quotes.
                            "Reason=\"" + (reason.isEmpty() ? "out of use before a reconfigure" : reason) + "\"")));
            if (!reserved.isEmpty()) {
                deletions.add(PassingStates.deletion(outage.reservation()));
            }
        }
        return Stream.concat(updates.stream(), deletions.stream()).toList();
    }

    Optional<String> effect(Optional<Running> running) {
        List<String> nodes =
                running.map(now -> atRisk(now.reading())).orElseGet(() -> NaturalOrder.sortedDistinct(setIdle));
        return Optional.of(nodes)
                .filter(some -> !some.isEmpty())
                .map(
                        some -> "The files give State=IDLE to " + HostList.brief(some)
                                + (running.isPresent()
                                        ? ", which " + (some.size() == 1 ? "is" : "are") + " out of use"
                                        : "")
                                + ". A restart, or from Slurm 23.11 on a reconfigure, ends the drain of such a node. An apply keeps jobs off it meanwhile, and takes it out of use again.");
    }

    /** The nodes that are in use, and to which the files give this health. Every release puts that in force at a reconfigure. */
    static List<String> takenOut(Cluster files, Cluster running, Health health) {
        NodeTable real = running.nodes();
        return files.nodes().stream(files.nodes().inHealth(health))
                .filter(node -> !"FUTURE"
                        .equalsIgnoreCase(node.spec()
                                .passthrough()
                                .of(PassthroughSettings.Dialect.SLURM)
                                .get("State")))
                .map(Node::name)
                .filter(name -> real.stream(real.named(List.of(name)))
                        .anyMatch(node -> node.spec().condition().health().compareTo(health) < 0))
                .toList();
    }
}
