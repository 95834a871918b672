package org.placewright.model.status;

import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.job.Run;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.text.NaturalOrder;

/** What nodes have, use and have left at one moment. A question costs the nodes that it is about. */
public final class Availability {
    private final NodeTable nodes;
    private final NodeUsage usage;
    private final NodeSet setAside;
    private final BitSet takingJobs;
    private final BitSet usable;
    private final BitSet reserved;

    public Availability(NodeTable nodes, NodeUsage usage, EngineState state) {
        this.nodes = nodes;
        this.usage = usage;
        NodeSet simulated = NodeSet.union(Stream.concat(
                        reservedNow(state, false),
                        state.jobs().stream()
                                .flatMap(job -> job.run().stream())
                                .map(Run::spare)
                                .filter(spare -> !spare.isEmpty()))
                .map(nodes::named));
        setAside = simulated.or(NodeSet.union(reservedNow(state, true).map(nodes::named)));
        NodeSet open = nodes.having(spec -> spec.condition().takesJobs());
        takingJobs = open.toBitSet();
        // Nothing else is of use on a node that has no core left.
        NodeSet withRoom = open.minus(simulated)
                .filter(node -> usage.cores(node) < nodes.get(node).hardware().cores());
        usable = withRoom.minus(setAside).toBitSet();
        reserved = withRoom.and(setAside).toBitSet();
    }

    private static Stream<List<String>> reservedNow(EngineState state, boolean real) {
        return state.reservations().stream()
                .filter(reservation -> reservation.isReal() == real
                        && reservation.startAt(state.now()) <= state.now()
                        && state.now() < reservation.endAt(state.now()))
                .map(Reservation::nodes);
    }

    public static Availability of(NodeTable nodes, EngineState state) {
        return new Availability(nodes, NodeUsage.of(nodes, state), state);
    }

    public NodeUsage usage() {
        return usage;
    }

    /** The nodes that are in a reservation now, or are kept idle for a job. */
    public NodeSet setAside() {
        return setAside;
    }

    /** Those on which any job could start, and which may have a core left. */
    NodeSet usable(NodeSet among) {
        return among.filter(usable::get);
    }

    /** Of all types together. */
    public Supply of(ResourceKind kind, NodeSet set) {
        Sums sums = new Sums();
        set.stream()
                .forEach(node -> sums.add(
                        kind,
                        node,
                        nodes.get(node).hardware().amount(kind),
                        usage.amount(kind, node),
                        usage.isKnown(kind, node)));
        return sums.supply();
    }

    /** For each type of device that the nodes have. Devices of no known type are under the empty name. */
    public SortedMap<String, Supply> byType(ResourceKind kind, NodeSet set) {
        Map<String, Sums> sums = new HashMap<>();
        IdentityHashMap<Hardware, Map<String, Long>> types = new IdentityHashMap<>();
        set.stream().forEach(node -> {
            Map<String, Long> own = types.computeIfAbsent(
                    nodes.get(node).hardware(),
                    hardware -> hardware.amounts(kind).stream()
                            .collect(Collectors.toMap(Amount::type, Amount::count, Long::sum)));
            long used = usage.amount(kind, node);
            boolean single = own.size() == 1;
            boolean known = usage.isKnown(kind, node)
                    && (single
                            || own.keySet().stream()
                                            .mapToLong(type -> usage.amount(kind, type, node))
                                            .sum()
                                    == used);
            own.forEach((type, count) -> sums.computeIfAbsent(type, any -> new Sums())
                    .add(kind, node, count, single ? used : usage.amount(kind, type, node), known));
        });
        SortedMap<String, Supply> supplies = new TreeMap<>(NaturalOrder.NAMES);
        sums.forEach((type, sum) -> supplies.put(type, sum.supply()));
        return supplies;
    }

    private static final class Sum {
        private long value;
        private boolean known = true;

        void add(long amount, boolean isKnown) {
            value += amount;
            known &= isKnown;
        }

        OptionalLong result() {
            return known ? OptionalLong.of(value) : OptionalLong.empty();
        }
    }

    private final class Sums {
        private final Sum total = new Sum();
        private final Sum used = new Sum();
        private final Sum idle = new Sum();
        private final Sum free = new Sum();
        private final Sum inReservation = new Sum();

        void add(ResourceKind kind, int node, long has, long uses, boolean useIsKnown) {
            boolean stated = has > 0 || !kind.mayBeUnknown();
            long left = Math.max(0, has - uses);
            total.add(has, stated);
            used.add(uses, useIsKnown);
            if (takingJobs.get(node)) {
                idle.add(left, stated && useIsKnown);
            }
            if (reserved.get(node)) {
                inReservation.add(left, stated && useIsKnown);
            }
            if (usable.get(node) || reserved.get(node)) {
                free.add(left, stated && useIsKnown);
            }
        }

        Supply supply() {
            return new Supply(total.result(), used.result(), idle.result(), free.result(), inReservation.result());
        }
    }
}
