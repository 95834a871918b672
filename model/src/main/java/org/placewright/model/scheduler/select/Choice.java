package org.placewright.model.scheduler.select;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.LongStream;
import org.placewright.model.job.SlurmSize;
import org.placewright.model.scheduler.slurm.Demand;

/** The candidates that have been taken for a job so far, and what it still lacks. */
final class Choice {
    /**
     * What a job, or one segment of it, needs in all.
     *
     * @param devices for each of its generic resources; 0 where every candidate has enough by itself
     */
    record Need(int leastNodes, int wantedNodes, int mostNodes, long cpus, long[] devices) {
        static Need of(Demand demand) {
            return new Need(
                    demand.leastNodes(),
                    demand.wantedNodes(),
                    demand.mostNodes(),
                    demand.cpus(),
                    demand.size().gres().stream()
                            .mapToLong(SlurmSize.Gres::perJob)
                            .toArray());
        }

        Need onExactly(int nodes) {
            return new Need(nodes, nodes, nodes, cpus, devices);
        }

        Need part(int parts) {
            return new Need(
                    leastNodes / parts,
                    leastNodes / parts,
                    Math.max(1, mostNodes / parts),
                    cpus / parts,
                    LongStream.of(devices).map(all -> all / parts).toArray());
        }
    }

    /** Sums over some candidates. */
    final class Supply {
        int nodes;
        long cpus;
        private final long[] devices = new long[missingDevices.length];

        void add(int at) {
            nodes++;
            cpus += candidates.cpus[at];
            for (int gres = 0; gres < devices.length; gres++) {
                devices[gres] += candidates.devices[gres][at];
            }
        }

        /** Whether it would do, if need be with fewer nodes than the job wants. */
        boolean suffices() {
            for (int gres = 0; gres < devices.length; gres++) {
                if (devices[gres] < missingDevices[gres]) {
                    return false;
                }
            }
            return nodes >= need.leastNodes - count && cpus >= missingCpus;
        }

        boolean completes() {
            return suffices() && nodes >= missingNodes();
        }
    }

    final Candidates candidates;
    final Need need;

    private final BitSet isTaken = new BitSet();
    private final long[] missingDevices;
    private int[] taken = new int[8];
    private int count;
    private long missingCpus;

    Choice(Candidates candidates, Need need) {
        this.candidates = candidates;
        this.need = need;
        missingCpus = need.cpus;
        missingDevices = need.devices.clone();
    }

    /** It does nothing for one that is taken already, or if the job has all the nodes that it may. */
    void take(int at) {
        if (isTaken.get(at) || isFull()) {
            return;
        }
        isTaken.set(at);
        taken = count < taken.length ? taken : Arrays.copyOf(taken, 2 * count);
        taken[count++] = at;
        missingCpus -= candidates.cpus[at];
        for (int gres = 0; gres < missingDevices.length; gres++) {
            missingDevices[gres] -= candidates.devices[gres][at];
        }
    }

    /** In their order, until the job has what it wants. */
    void takeFrom(int[] places) {
        for (int at = 0; at < places.length && wantsMore(); at++) {
            take(places[at]);
        }
    }

    /**
     * Takes all of each weight that is too few by itself, as Slurm does under a topology, and returns those of the next weight. None
     * are returned if all together would not do.
     */
    Optional<int[]> takeLighter(int[] places) {
        Supply supply = new Supply();
        long heaviest = Long.MIN_VALUE;
        do {
            long next = Long.MAX_VALUE;
            for (int at : places) {
                next = candidates.weights[at] > heaviest && !isTaken.get(at)
                        ? Math.min(next, candidates.weights[at])
                        : next;
            }
            if (next == Long.MAX_VALUE) {
                break;
            }
            heaviest = next;
            for (int at : places) {
                if (candidates.weights[at] == heaviest && !isTaken.get(at)) {
                    supply.add(at);
                }
            }
        } while (!supply.completes());
        if (!supply.suffices()) {
            return Optional.empty();
        }
        int[] open = new int[supply.nodes];
        int last = 0;
        for (int at : places) {
            if (candidates.weights[at] < heaviest) {
                take(at);
            } else if (candidates.weights[at] == heaviest && !isTaken.get(at)) {
                open[last++] = at;
            }
        }
        return Optional.of(Arrays.copyOf(open, last));
    }

    Supply supplyOf(int[] places) {
        Supply supply = new Supply();
        for (int at : places) {
            if (!isTaken.get(at)) {
                supply.add(at);
            }
        }
        return supply;
    }

    /** Whether all the candidates together would do. It looks no further than it must. */
    boolean isPossible() {
        Supply supply = new Supply();
        for (int at = 0; at < candidates.size && !supply.suffices(); at++) {
            supply.add(at);
        }
        return supply.suffices();
    }

    boolean has(int at) {
        return isTaken.get(at);
    }

    /** In the order in which they were taken. */
    int[] taken() {
        return Arrays.copyOf(taken, count);
    }

    int missingNodes() {
        return need.wantedNodes - count;
    }

    long missingCpus() {
        return missingCpus;
    }

    boolean isFull() {
        return count >= need.mostNodes;
    }

    boolean isLastNode() {
        return count == need.mostNodes - 1;
    }

    boolean wantsMore() {
        return !isFull() && (missingNodes() > 0 || !isEnough());
    }

    boolean isEnough() {
        for (long missing : missingDevices) {
            if (missing > 0) {
                return false;
            }
        }
        return count >= need.leastNodes && missingCpus <= 0;
    }
}
