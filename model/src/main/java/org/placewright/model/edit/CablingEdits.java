package org.placewright.model.edit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Attachment;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Port;
import org.placewright.model.wiring.Ports;
import org.placewright.model.wiring.Speed;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.Wiring;

/** Edits of the cables between switches, and from nodes to switches. */
public final class CablingEdits {
    private CablingEdits() {}

    /** Parallel cables between two switches. Empty lists of ports leave them unknown. */
    public record Bundle(int count, Speed speed, List<Port> fromPorts, List<Port> toPorts) {
        public static final Bundle ONE = new Bundle(1, Speed.UNKNOWN, List.of(), List.of());

        public Bundle {
            if (count < 1 || count > Link.MAX_PARALLEL) {
                throw new Refusal(
                        "two switches have from 1 to " + Link.MAX_PARALLEL + " cables between them, not " + count);
            }
            for (List<Port> ports : List.of(fromPorts, toPorts)) {
                if (!ports.isEmpty() && ports.size() != count) {
                    throw new Refusal(Words.count(count, "cable", "needs", "need") + " " + Words.count(count, "port")
                            + " at each end, not " + ports.size());
                }
            }
        }

        /** What joins two switches now, seen from the first. Of mixed speeds it gives the slowest. */
        public static Optional<Bundle> between(Wiring wiring, String from, String to) {
            List<Link> links =
                    wiring.links().stream().filter(link -> link.joins(from, to)).toList();
            return links.stream()
                    .map(Link::speed)
                    .min(Comparator.comparingDouble(Speed::gigabits))
                    .map(speed -> new Bundle(links.size(), speed, portsAt(links, from), portsAt(links, to)));
        }

        private static List<Port> portsAt(List<Link> links, String end) {
            List<Port> ports = links.stream()
                    .map(link -> link.from().equals(end) ? link.fromPort() : link.toPort())
                    .toList();
            return ports.contains(Port.UNKNOWN) ? List.of() : ports;
        }

        public Stream<Link> links(String from, String to) {
            return IntStream.range(0, count)
                    .mapToObj(i -> new Link(
                            Link.Kind.CABLE,
                            from,
                            fromPorts.isEmpty() ? Port.UNKNOWN : fromPorts.get(i),
                            to,
                            toPorts.isEmpty() ? Port.UNKNOWN : toPorts.get(i),
                            speed));
        }
    }

    /** Cables each of the first switches to each of the second. */
    public static Edit connect(List<String> from, List<String> to, Bundle bundle) {
        return new Edit("Cable " + SwitchEdits.label(from) + " to " + SwitchEdits.label(to), cluster -> {
            Wiring wiring = cluster.wiring();
            Stream.concat(from.stream(), to.stream()).forEach(wiring::require);
            Wiring.checkLinkCount((long) from.size() * to.size() * bundle.count());
            Set<Set<String>> pairs = new HashSet<>();
            List<Link> added = from.stream()
                    .flatMap(one -> to.stream()
                            .filter(other -> !one.equals(other) && pairs.add(Set.of(one, other)))
                            .flatMap(other -> bundle.links(one, other)))
                    .toList();
            if (added.isEmpty()) {
                throw new Refusal("a cable needs two different switches");
            }
            checkPortsAreFree(wiring, added);
            return cluster.withWiring(wiring.withLinks(
                    Stream.concat(wiring.links().stream(), added.stream()).toList()));
        });
    }

    /** Leaves just so many cables between each of the first switches and each of the second. A speed that is unknown stays as it was. */
    public static Edit setCables(List<String> from, List<String> to, int count, Speed speed) {
        Set<String> one = Set.copyOf(from);
        Set<String> other = Set.copyOf(to);
        return new Edit("Set the cables from " + SwitchEdits.label(from) + " to " + SwitchEdits.label(to), cluster -> {
            Wiring wiring = cluster.wiring();
            Stream.concat(from.stream(), to.stream()).forEach(wiring::require);
            Wiring.checkLinkCount((long) from.size() * to.size() * count);
            Map<Boolean, List<Link>> concerned = wiring.links().stream()
                    .collect(Collectors.partitioningBy(link -> !link.from().equals(link.to())
                            && ((one.contains(link.from()) && other.contains(link.to()))
                                    || (one.contains(link.to()) && other.contains(link.from())))));
            Map<Set<String>, List<Link>> present = concerned.getOrDefault(true, List.of()).stream()
                    .filter(link -> link.kind() == Link.Kind.CABLE)
                    .collect(Collectors.groupingBy(link -> Set.of(link.from(), link.to())));
            List<Link> links = new ArrayList<>(concerned.getOrDefault(false, List.of()));
            Set<Set<String>> pairs = new HashSet<>();
            from.forEach(near -> to.stream()
                    .filter(far -> !near.equals(far) && pairs.add(Set.of(near, far)))
                    .forEach(far -> {
                        List<Link> old = present.getOrDefault(Set.of(near, far), List.of());
                        Link further = Link.cable(
                                near, far, old.isEmpty() ? speed : old.get(0).speed());
                        Stream.concat(old.stream(), Stream.generate(() -> further))
                                .limit(count)
                                .map(link -> speed.isKnown()
                                        ? new Link(
                                                link.kind(),
                                                link.from(),
                                                link.fromPort(),
                                                link.to(),
                                                link.toPort(),
                                                speed)
                                        : link)
                                .forEach(links::add);
                    }));
            return cluster.withWiring(wiring.withLinks(links));
        });
    }

    /** Removes every link from one of the first switches to one of the second. */
    public static Edit disconnect(List<String> from, List<String> to) {
        Set<String> one = Set.copyOf(from);
        Set<String> other = Set.copyOf(to);
        return remove(
                "Remove the links from " + SwitchEdits.label(from) + " to " + SwitchEdits.label(to),
                link -> (one.contains(link.from()) && other.contains(link.to()))
                        || (one.contains(link.to()) && other.contains(link.from())));
    }

    public static Edit remove(String description, Predicate<Link> unwanted) {
        return new Edit(description, cluster -> {
            if (cluster.wiring().links().stream().noneMatch(unwanted)) {
                throw new Refusal("there is no such link");
            }
            return cluster.withWiring(cluster.wiring()
                    .withLinks(cluster.wiring().links().stream()
                            .filter(unwanted.negate())
                            .toList()));
        });
    }

    public static Edit replace(String from, String to, Bundle bundle) {
        return Edit.all(
                "Change the link from " + from + " to " + to,
                List.of(disconnect(List.of(from), List.of(to)), connect(List.of(from), List.of(to), bundle)));
    }

    /** Declares switches to be the children of another, as a scheduler's topology does. */
    public static Edit setParent(String parent, List<String> children) {
        return new Edit("Put " + SwitchEdits.label(children) + " under " + parent, cluster -> {
            Wiring wiring = cluster.wiring();
            wiring.require(parent);
            children.forEach(wiring::require);
            if (children.contains(parent)) {
                throw new Refusal("a switch cannot be its own parent");
            }
            Set<Link> existing = new HashSet<>(wiring.links());
            return cluster.withWiring(wiring.withLinks(Stream.concat(
                            wiring.links().stream(),
                            children.stream()
                                    .map(child -> Link.parent(parent, child))
                                    .filter(existing::add))
                    .toList()));
        });
    }

    /** Moves the nodes from their switches to these, in consecutive runs of nearly equal length. */
    public static Edit move(List<String> nodes, List<String> switches) {
        return new Edit("Move " + Edit.nodesLabel(nodes) + " to " + SwitchEdits.label(switches), cluster -> {
            MemberEdits.requireNodes(cluster, nodes);
            if (switches.isEmpty()) {
                throw new Refusal("give at least one switch");
            }
            Map<String, List<Attachment>> added = new HashMap<>();
            int assigned = 0;
            for (int s = 0; s < switches.size(); s++) {
                int share = nodes.size() / switches.size() + (s < nodes.size() % switches.size() ? 1 : 0);
                Switch target = cluster.wiring().require(switches.get(s));
                added.computeIfAbsent(target.name(), name -> new ArrayList<>())
                        .addAll(cablesTo(target, nodes.subList(assigned, assigned + share)));
                assigned += share;
            }
            Set<String> moved = new HashSet<>(nodes);
            return mapAttachments(
                    cluster,
                    old -> Stream.concat(
                            old.attachments().stream().filter(cable -> !moved.contains(cable.node())),
                            added.getOrDefault(old.name(), List.of()).stream()));
        });
    }

    /** A further, named adapter for each node, cabled to this switch. */
    public static Edit addAdapter(List<String> nodes, String switchName, String adapter) {
        return new Edit("Cable " + Edit.nodesLabel(nodes) + " to " + switchName + " too", cluster -> {
            MemberEdits.requireNodes(cluster, nodes);
            cluster.wiring().require(switchName);
            Names.checked("adapter", adapter);
            return mapAttachments(
                    cluster,
                    old -> Stream.concat(
                                    old.attachments().stream(),
                                    old.name().equals(switchName)
                                            ? nodes.stream()
                                                    .map(node -> new Attachment(node, 0, Speed.UNKNOWN, adapter))
                                            : Stream.empty())
                            .distinct());
        });
    }

    /** Takes the nodes off those switches that pass the test. */
    public static Edit detach(List<String> nodes, Predicate<String> switches) {
        Set<String> detached = new HashSet<>(nodes);
        return new Edit(
                "Uncable " + Edit.nodesLabel(nodes),
                cluster -> mapAttachments(
                        cluster,
                        old -> old.attachments().stream()
                                .filter(cable -> !detached.contains(cable.node()) || !switches.test(old.name()))));
    }

    /** A node that is already on the switch keeps its port and speed. */
    private static List<Attachment> cablesTo(Switch target, List<String> nodes) {
        Map<String, List<Attachment>> present =
                target.attachments().stream().collect(Collectors.groupingBy(Attachment::node));
        return nodes.stream()
                .flatMap(node -> present.getOrDefault(node, List.of(Attachment.of(node))).stream())
                .toList();
    }

    private static Cluster mapAttachments(Cluster cluster, Function<Switch, Stream<Attachment>> change) {
        return cluster.withWiring(cluster.wiring()
                .withSwitches(cluster.wiring().switches().stream()
                        .map(old -> old.withAttachments(change.apply(old).toList()))
                        .toList()));
    }

    private static void checkPortsAreFree(Wiring wiring, List<Link> added) {
        Set<Ports.SwitchPort> used = Ports.inUse(wiring).collect(Collectors.toCollection(HashSet::new));
        added.stream().flatMap(Ports::ends).forEach(socket -> {
            if (!used.add(socket)) {
                throw new Refusal("port " + socket.port() + " of switch " + Words.quote(socket.switchName())
                        + " is already in use");
            }
        });
    }
}
