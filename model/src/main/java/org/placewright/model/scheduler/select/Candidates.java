package org.placewright.model.scheduler.select;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import org.placewright.model.job.SlurmSize;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.slurm.Demand;

/**
 * The nodes that one job could use now, in the order of their names, with what each offers. Elsewhere in this package a candidate is
 * its place here.
 */
final class Candidates {
    private static final int MOST_GPUS_RANKED = 255;

    final int size;
    final int[] nodes;
    final int[] cpus;

    /** For each of the job's generic resources. */
    final long[][] devices;

    /** The lowest goes first. Among nodes of one weight, Slurm prefers those with the most GPUs for the job. */
    final long[] weights;

    private Candidates(int size, int[] nodes, int[] cpus, long[][] devices, long[] weights) {
        this.size = size;
        this.nodes = nodes;
        this.cpus = cpus;
        this.devices = devices;
        this.weights = weights;
    }

    static Candidates of(NodeOffers offers, BitSet offered, FreeResources free) {
        int most = offered.cardinality();
        int[] nodes = new int[most];
        int[] cpus = new int[most];
        long[] weights = new long[most];
        long[][] devices = new long[offers.gres.size()][most];
        // By layout: the place of an idle node, which offers the same as every other. It is 0 until one is met, and
        // then one more.
        int[] idle = new int[offers.layouts.distinct().size()];
        int size = 0;
        for (int node = offered.nextSetBit(0); node >= 0; node = offered.nextSetBit(node + 1)) {
            int same = free.isIdle(node) ? idle[offers.layouts.indexOf(node)] - 1 : -1;
            cpus[size] = same >= 0 ? cpus[same] : offers.cpus(node, free);
            if (cpus[size] == 0) {
                continue;
            }
            for (int at = 0; at < devices.length; at++) {
                devices[at][size] = same >= 0 ? devices[at][same] : offers.devices(at, node, free, cpus[size]);
            }
            weights[size] = same >= 0 ? weights[same] : weight(offers, node, free);
            nodes[size++] = node;
            if (same < 0 && free.isIdle(node)) {
                idle[offers.layouts.indexOf(node)] = size;
            }
        }
        return new Candidates(size, nodes, cpus, devices, weights);
    }

    private static long weight(NodeOffers offers, int node, FreeResources free) {
        long gpus = 0;
        for (SlurmSize.Gres asked : offers.gres) {
            gpus += gpusRanked(asked, offers.demand, node, free);
        }
        return offers.layouts.of(node).weight() * (MOST_GPUS_RANKED + 1) - Math.min(gpus, MOST_GPUS_RANKED);
    }

    /** More than the job would take there do not count. */
    private static long gpusRanked(SlurmSize.Gres asked, Demand demand, int node, FreeResources free) {
        long most = demand.wholeNodes() ? 0 : asked.perNode() > 0 ? asked.perNode() : asked.perJob();
        return asked.isGpu()
                ? Math.min(free.free(node, ResourceKind.GPUS, asked.type()), most > 0 ? most : Long.MAX_VALUE)
                : 0;
    }

    Candidates where(IntPredicate kept) {
        Candidates left =
                new Candidates(0, new int[size], new int[size], new long[devices.length][size], new long[size]);
        int count = 0;
        for (int at = 0; at < size; at++) {
            if (kept.test(at)) {
                for (int gres = 0; gres < devices.length; gres++) {
                    left.devices[gres][count] = devices[gres][at];
                }
                left.nodes[count] = nodes[at];
                left.cpus[count] = cpus[at];
                left.weights[count++] = weights[at];
            }
        }
        return new Candidates(count, left.nodes, left.cpus, left.devices, left.weights);
    }

    /** The place of a node, or a number below 0. */
    int placeOf(int node) {
        return Arrays.binarySearch(nodes, 0, size, node);
    }

    /** How much it offers in all, by which the poorest are dropped when a choice fails. */
    long wealth(int at) {
        long sum = cpus[at];
        for (long[] some : devices) {
            sum += some[at];
        }
        return sum;
    }
}
