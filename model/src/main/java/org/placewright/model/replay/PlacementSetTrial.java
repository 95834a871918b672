package org.placewright.model.replay;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Setting;

/**
 * What a placement costs in hops, by job size, on one seeded sequence of whole-node jobs. Sizes are log-uniform up to a
 * quarter of the largest fabric, and random jobs leave to keep it under 85% full.
 */
public final class PlacementSetTrial {
    private static final int JOBS = 400;
    private static final double FULL = 0.85;

    /** Of the jobs of more than half this many nodes and at most this many. */
    public record Size(int nodes, double meanHops) {}

    private PlacementSetTrial() {}

    /** With only these sets, by PBS's rules. */
    public static List<Size> ofSets(Cluster cluster, Fabric fabric, List<PlacementSet> sets) {
        return run(
                cluster.withSets(sets)
                        .withSettings(cluster.settings()
                                .withValues(cluster.settings()
                                        .values()
                                        .only(setting -> setting.section() != Setting.Section.SCHEDULING))),
                fabric,
                Placement.SETS);
    }

    public static List<Size> ofCompact(Cluster cluster, Fabric fabric) {
        return run(cluster, fabric, Placement.COMPACT);
    }

    private static List<Size> run(Cluster cluster, Fabric fabric, Placement placement) {
        WholeNodeAllocations allocations = new WholeNodeAllocations(cluster, fabric, Optional.of(placement));
        int nodes = fabric.islands().stream()
                .mapToInt(island -> island.nodes().length)
                .max()
                .orElse(0);
        Random random = new Random(1);
        List<Map.Entry<String, Integer>> running = new ArrayList<>();
        Map<Integer, DoubleSummaryStatistics> hops = new TreeMap<>();
        int used = 0;
        for (int job = 0; job < JOBS; job++) {
            int count = (int) Math.round(Math.pow(Math.max(2, nodes / 4), random.nextDouble()));
            while (!running.isEmpty() && used + count > FULL * nodes) {
                Map.Entry<String, Integer> leaving = running.remove(random.nextInt(running.size()));
                allocations.release(leaving.getKey());
                used -= leaving.getValue();
            }
            int[] given = allocations.allocate("job" + job, count);
            running.add(Map.entry("job" + job, count));
            used += count;
            if (given.length > 1) {
                hops.computeIfAbsent(Integer.highestOneBit(count - 1) * 2, size -> new DoubleSummaryStatistics())
                        .accept(fabric.meanHops(given).orElseThrow());
            }
        }
        return hops.entrySet().stream()
                .map(size -> new Size(size.getKey(), size.getValue().getAverage()))
                .toList();
    }
}
