package org.placewright.model.picture;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.placewright.model.explain.PlannedRuns;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Run;
import org.placewright.model.job.Share;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.Reservation;

/** Lays jobs, reservations and nodes that are out of use on a row for each node. Jobs that share a node share its row. It costs a sort of the runs. */
public final class TimelineBars {
    private static final int LANES = 8;

    public enum Kind {
        OUT_OF_USE,
        RESERVED,
        RAN,
        TO_LIMIT,
        PLANNED
    }

    /** It lies between two rows' edges, which may be fractions. The job's id is 0 for what is no job. */
    public record Bar(Kind kind, long job, String label, double top, double bottom, long from, long to) {}

    private record Stay(Job job, Run run, long until, boolean isPlanned) {}

    private final NodeTable table;
    private final int[] rows;
    private final long now;
    private final long[] takenUntil;
    private final List<Bar> bars = new ArrayList<>();

    private TimelineBars(NodeTable table, int[] rows, long now) {
        this.table = table;
        this.rows = rows;
        this.now = now;
        takenUntil = new long[rows.length * LANES];
        Arrays.fill(takenUntil, Long.MIN_VALUE);
    }

    /** In the order in which they are painted. The rows are nodes, in rising order. */
    public static List<Bar> of(
            NodeTable table,
            int[] rows,
            EngineState state,
            List<Job> jobs,
            List<PlannedRuns.Planned> plan,
            long from,
            long to) {
        long now = state.now();
        TimelineBars all = new TimelineBars(table, rows, now);
        all.addWhole(Kind.OUT_OF_USE, "", table.having(spec -> !spec.condition().takesJobs()), now, to);
        for (Reservation one : state.reservations()) {
            for (long start = one.startAt(one.repeats() ? now : from);
                    start < to;
                    start = one.startAt(one.endAt(start))) {
                all.addWhole(Kind.RESERVED, one.name(), table.named(one.nodes()), start, one.endAt(start));
                if (!one.repeats()) {
                    break;
                }
            }
        }
        Stream.concat(
                        jobs.stream()
                                .flatMap(job -> job.runIntervals(now).stream()
                                        .map(stay -> new Stay(
                                                job,
                                                stay.run(),
                                                job.state() == JobState.RUNNING
                                                                && job.run()
                                                                        .orElseThrow()
                                                                        .equals(stay.run())
                                                        ? Math.max(
                                                                now, stay.run().deadline())
                                                        : stay.until(),
                                                false))),
                        plan.stream()
                                .map(planned -> new Stay(
                                        planned.job(),
                                        planned.run(),
                                        planned.run().deadline(),
                                        true)))
                .filter(stay -> stay.until >= from && stay.run.started() <= to)
                .sorted(Comparator.comparingLong(stay -> stay.run.started()))
                .forEach(all::add);
        return all.bars;
    }

    private void addWhole(Kind kind, String label, NodeSet nodes, long from, long to) {
        int[] own = nodes.stream()
                .map(node -> Arrays.binarySearch(rows, node))
                .filter(row -> row >= 0)
                .toArray();
        for (int first = 0, last = 0; first < own.length; first = ++last) {
            while (last + 1 < own.length && own[last + 1] == own[last] + 1) {
                last++;
            }
            bars.add(new Bar(kind, 0, label, own[first], own[last] + 1, from, to));
        }
    }

    /** What it holds on neighbouring rows becomes one bar. */
    private void add(Stay stay) {
        int top = -1;
        int bottom = -1;
        for (Share share : stay.run.shares()) {
            int node = table.indexOf(share.node());
            int row = Arrays.binarySearch(rows, node);
            if (row >= 0) {
                int wanted = Math.max(
                        1,
                        Math.min(
                                LANES,
                                LANES
                                        * share.cores()
                                        / Math.max(1, table.get(node).hardware().cores())));
                int first = firstLane(row, wanted, stay.run.started());
                Arrays.fill(takenUntil, first, first + wanted, stay.until);
                if (first != bottom) {
                    add(stay, top, bottom);
                    top = first;
                }
                bottom = first + wanted;
            }
        }
        add(stay, top, bottom);
    }

    /** That from which most of the wanted lanes are free. */
    private int firstLane(int row, int wanted, long start) {
        int best = row * LANES;
        for (int first = best, mostFree = -1; first + wanted <= (row + 1) * LANES && mostFree < wanted; first++) {
            int free = 0;
            for (int lane = first; lane < first + wanted; lane++) {
                free += takenUntil[lane] <= start ? 1 : 0;
            }
            best = free > mostFree ? first : best;
            mostFree = Math.max(mostFree, free);
        }
        return best;
    }

    private void add(Stay stay, int topLane, int bottomLane) {
        if (topLane < 0) {
            return;
        }
        Job job = stay.job;
        String label = job.label() + " " + job.request().user() + " \u00b7 "
                + job.request().name();
        double top = (double) topLane / LANES;
        double bottom = (double) bottomLane / LANES;
        if (stay.isPlanned) {
            bars.add(new Bar(Kind.PLANNED, job.id(), label, top, bottom, stay.run.started(), stay.until));
            return;
        }
        bars.add(new Bar(Kind.RAN, job.id(), label, top, bottom, stay.run.started(), Math.min(now, stay.until)));
        if (stay.until > now) {
            bars.add(new Bar(Kind.TO_LIMIT, job.id(), label, top, bottom, now, stay.until));
        }
    }
}
