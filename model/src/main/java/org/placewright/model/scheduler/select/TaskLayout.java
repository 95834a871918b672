package org.placewright.model.scheduler.select;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.LongStream;
import org.placewright.model.job.SlurmSize;
import org.placewright.model.node.NodeSet;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.scheduler.nodes.Allocation;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.slurm.Demand;
import org.placewright.model.scheduler.slurm.NodeLayout;

/** Deals a job's tasks and devices out over its nodes, filling them in the order in which they were taken. Linear in its candidates. */
final class TaskLayout {
    private TaskLayout() {}

    static Allocation of(NodeOffers offers, Candidates candidates, int[] taken, FreeResources free) {
        Demand demand = offers.demand;
        int perTask = demand.cpusPerTask();
        long tasks = demand.overcommits()
                ? taken.length
                : demand.tasks() > 0
                        ? demand.tasks()
                        : Math.max((long) demand.tasksPerNode() * taken.length, demand.cpus() / perTask);
        long[] tasksOn = dealt(tasks, taken.length, at -> Math.max(1, candidates.cpus[taken[at]] / perTask));
        // The last node of a job with a number of tasks gets only what is left of them.
        int leastCpus =
                demand.tasks() > 0 && demand.tasksPerNode() > 0 && !demand.hasRaisedCpus() ? 1 : demand.cpusPerNode();
        long[][] devices = new long[offers.gres.size()][];
        Arrays.setAll(devices, gres -> devicesOn(offers, gres, candidates, taken, tasksOn));

        int[] nodes = new int[taken.length];
        int[] placeOf = sort(candidates, taken, nodes);
        Allocation allocation =
                new Allocation(nodes, new int[nodes.length], new long[nodes.length][], NodeSet.EMPTY, demand.queue());
        for (int at = 0, last = -1; at < taken.length; at++) {
            int node = candidates.nodes[taken[at]];
            NodeLayout layout = offers.layouts.of(node);
            int place = placeOf[at];
            // Idle nodes of one kind with the same tasks and devices get the same share.
            if (last >= 0
                    && free.isIdle(node)
                    && free.isIdle(nodes[last])
                    && offers.layouts.indexOf(node) == offers.layouts.indexOf(nodes[last])
                    && isAsBefore(at, tasksOn, devices)) {
                allocation.cores()[place] = allocation.cores()[last];
                allocation.others()[place] = allocation.others()[last];
                continue;
            }
            last = place;
            List<Amount> others = new ArrayList<>();
            long gpus = 0;
            for (int gres = 0; gres < devices.length; gres++) {
                others.add(new Amount(offers.kinds[gres], offers.gres.get(gres).type(), devices[gres][at], 0));
                gpus += offers.gres.get(gres).isGpu() ? devices[gres][at] : 0;
            }
            if (demand.wholeNodes()) {
                others = new ArrayList<>(layout.hardware().resources().amounts());
                others.removeIf(amount -> !amount.kind().hasTypes());
            }
            int used = (int) Math.min(
                    candidates.cpus[taken[at]],
                    Math.max(Math.max(tasksOn[at] * perTask, leastCpus), gpus * demand.cpusPerGpu()));
            allocation.cores()[place] = Math.min(free.freeCores(node), offers.held(used, layout));
            others.add(new Amount(
                    ResourceKind.MEMORY,
                    "",
                    offers.memory(layout, used, allocation.cores()[place], gpus),
                    0));
            allocation.others()[place] = free.slotsFor(node, others);
        }
        return allocation;
    }

    /** Fills in the nodes in rising order, and returns the place there of each that was taken. */
    private static int[] sort(Candidates candidates, int[] taken, int[] nodes) {
        int[] turn = new int[candidates.size];
        for (int at = 0; at < taken.length; at++) {
            turn[taken[at]] = at + 1;
        }
        int[] placeOf = new int[taken.length];
        for (int at = 0, place = 0; place < taken.length; at++) {
            if (turn[at] > 0) {
                placeOf[turn[at] - 1] = place;
                nodes[place++] = candidates.nodes[at];
            }
        }
        return placeOf;
    }

    private static long[] devicesOn(NodeOffers offers, int index, Candidates candidates, int[] taken, long[] tasksOn) {
        SlurmSize.Gres gres = offers.gres.get(index);
        long fixed = offers.fixedOnANode(gres);
        return fixed > 0 || gres.perTask() > 0
                ? LongStream.of(tasksOn)
                        .map(tasks -> fixed > 0 ? fixed : tasks * gres.perTask())
                        .toArray()
                : dealt(gres.perJob(), taken.length, at -> candidates.devices[index][taken[at]]);
    }

    /** Each gets one, and then as many as it has room for. */
    private static long[] dealt(long total, int nodes, IntToLongFunction room) {
        long[] shares = new long[nodes];
        long left = total - nodes;
        for (int at = 0; at < nodes; at++) {
            shares[at] = 1 + Math.max(0, Math.min(left, room.applyAsLong(at) - 1));
            left -= shares[at] - 1;
        }
        return shares;
    }

    private static boolean isAsBefore(int at, long[] tasksOn, long[][] devices) {
        for (long[] some : devices) {
            if (some[at] != some[at - 1]) {
                return false;
            }
        }
        return tasksOn[at] == tasksOn[at - 1];
    }
}
