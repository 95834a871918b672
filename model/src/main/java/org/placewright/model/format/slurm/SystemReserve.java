package org.placewright.model.format.slurm;

import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;
import org.placewright.model.format.io.Place;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.settings.PassthroughSettings;

/**
 * The CPUs and memory that a node keeps for the system, by CoreSpecCount, CpuSpecList and MemSpecLimit. A node's hardware is what is
 * left for jobs. The configured CPUs and RealMemory are then among its kept settings, which shows that the reserve has been taken
 * off. A cluster that an earlier release imported lacks them, and its hardware is the configured amounts.
 */
public final class SystemReserve {
    static final String CPUS = "CPUs";
    static final String MEMORY = "RealMemory";

    private SystemReserve() {}

    /** What a node has beside its hardware. */
    public static Resources of(NodeSpec spec) {
        return ResourceKind.CORES
                .of(configuredCpus(spec) - spec.hardware().cores())
                .plus(ResourceKind.MEMORY.of(
                        configuredMemoryMiB(spec) - spec.hardware().memoryMiB()));
    }

    /** A node as a listing without reserves shows it, with the known reserve if the listing has the configured amounts. */
    static NodeSpec carriedOver(NodeSpec known, NodeSpec listed) {
        Hardware whole = listed.hardware();
        Hardware left = whole.with(
                        ResourceKind.CORES,
                        whole.cores() == configuredCpus(known)
                                ? known.hardware().cores()
                                : whole.cores())
                .with(
                        ResourceKind.MEMORY,
                        whole.memoryMiB() == configuredMemoryMiB(known)
                                ? known.hardware().memoryMiB()
                                : whole.memoryMiB());
        return left.equals(whole) ? listed : listed.withHardware(left).withPassthrough(known.passthrough());
    }

    /** As slurmctld works it out, which reserves whole cores and corrects a setting that it cannot use. */
    static int cpus(ConfLine line, int configured) {
        Optional<String> list = line.get("CpuSpecList");
        long count = number(line, "CoreSpecCount");
        if (list.isEmpty() && count == 0) {
            return 0;
        }
        int threads = new CpuLayout(line).cpusPerCore(configured);
        long cores = list.map(ids -> coresOf(ids, configured, threads))
                .filter(listed -> listed > 0)
                .orElse(count >= configured / threads ? Math.min(1, count) : count);
        return (int) Math.min(configured, cores * threads);
    }

    /** None if the list is not one of the node's CPUs, since Slurm then ignores it. */
    private static long coresOf(String list, int cpus, int threads) {
        BitSet cores = new BitSet();
        for (String range : list.replaceAll("[\\[\\]]", "").split(",", -1)) {
            if (!range.matches("\\d{1,5}(-\\d{1,5})?")) {
                return 0;
            }
            int first = Integer.parseInt(range.replaceFirst("-.*", ""));
            int last = Integer.parseInt(range.replaceFirst(".*-", ""));
            if (first > last || last >= cpus) {
                return 0;
            }
            cores.set(first / threads, last / threads + 1);
        }
        return cores.cardinality();
    }

    static long memoryMiB(ConfLine line, long configured) {
        long limit = number(line, "MemSpecLimit");
        return limit < configured ? limit : 0;
    }

    private static long number(ConfLine line, String key) {
        return line.get(key)
                .filter(value -> value.matches("\\d{1,15}"))
                .map(Long::parseLong)
                .orElse(0L);
    }

    /** The CPUs to configure so that jobs get the node's cores, which the user may have changed since the import. */
    static int configuredCpus(NodeSpec spec) {
        int cores = spec.hardware().cores();
        ConfLine kept = kept(spec);
        long imported = number(kept, CPUS);
        // Cores that are the whole node's again, as from an inventory, have no reserve to add.
        if (imported == 0 || imported == cores) {
            return cores;
        }
        ConfLine withoutLayout = ConfLine.of(kept.place(), kept.except(CpuLayout.KEYS));
        int first = (int) Math.min(imported, Hardware.MAX_CORES);
        return IntStream.concat(
                        IntStream.of(first),
                        IntStream.iterate(
                                Math.min(Hardware.MAX_CORES, cores + first), cpus -> cpus >= cores, cpus -> cpus - 1))
                .filter(cpus -> cpus - cpus(new CpuLayout(kept).allows(cpus) ? kept : withoutLayout, cpus) == cores)
                .findFirst()
                .orElse(cores);
    }

    static long configuredMemoryMiB(NodeSpec spec) {
        ConfLine kept = kept(spec);
        long memory = spec.hardware().memoryMiB();
        long imported = number(kept, MEMORY);
        return memory == 0 || imported == 0 || imported == memory ? memory : memory + number(kept, "MemSpecLimit");
    }

    static ConfLine kept(NodeSpec spec) {
        return ConfLine.of(
                new Place("a node's kept settings", 0), spec.passthrough().of(PassthroughSettings.Dialect.SLURM));
    }
}
