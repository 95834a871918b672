package org.placewright.model.scheduler;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import org.placewright.model.scheduler.state.ResolvedRequest;

/**
 * The jobs that a backfill pass has gone past and not yet booked. They stand in separate lines as long as their queues share no
 * node, since the bookings of one line then have no bearing on another.
 */
final class UnbookedJobs {
    static final class Entry {
        final WaitingJob job;
        final ResolvedRequest option;
        private final int turn;

        /** It is known that its booking would not begin before this time. */
        long notBefore;

        private Entry(WaitingJob job, ResolvedRequest option, int turn) {
            this.job = job;
            this.option = option;
            this.turn = turn;
        }
    }

    private record Line(BitSet queues, BitSet nodes, Deque<Entry> entries) {}

    private final List<Line> lines = new ArrayList<>();
    private int added;

    void add(WaitingJob job, ResolvedRequest option) {
        bearingOn(option).add(new Entry(job, option, added++));
    }

    /** In their order. The caller takes off those that it books. */
    Deque<Entry> bearingOn(ResolvedRequest option) {
        // The parts of a heterogeneous job may lie in other queues.
        if (option.requirements().demands().size() == 1) {
            for (Line line : lines) {
                if (line.queues.get(option.queue().index())) {
                    return line.entries;
                }
            }
        }
        BitSet nodes = option.queue().nodes().toBitSet();
        nodes.or(option.requirements().nodes());
        List<Line> met =
                lines.stream().filter(line -> line.nodes.intersects(nodes)).toList();
        Line joined = new Line(
                new BitSet(),
                nodes,
                met.stream()
                        .flatMap(line -> line.entries.stream())
                        .sorted(Comparator.comparingInt(entry -> entry.turn))
                        .collect(Collectors.toCollection(ArrayDeque::new)));
        joined.queues.set(option.queue().index());
        for (Line line : met) {
            joined.queues.or(line.queues);
            nodes.or(line.nodes);
        }
        lines.removeAll(met);
        lines.add(joined);
        return joined.entries;
    }
}
