package org.placewright.model.node;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.Names;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/**
 * A kind of machine. It gives each of its nodes its hardware, and the sockets, reserve and weight as the settings that an import from
 * Slurm would have kept, so that the scheduler and the exports treat drawn and imported nodes alike.
 *
 * @param adapters its ports to the fabric, or 0 if that is not known
 * @param weight Slurm gives out the nodes of the lowest weight first. 0 is not stated.
 */
public record NodeType(String name, Processors processors, Memory memory, List<Amount> gpus, int adapters, int weight) {
    public static final int MAX_ADAPTERS = 64;
    public static final int MAX_WEIGHT = 999_999_999;

    private static final String CPUS = "CPUs";
    private static final String SOCKETS = "Sockets";
    private static final String CORES = "CoresPerSocket";
    private static final String THREADS = "ThreadsPerCore";
    private static final String WEIGHT = "Weight";
    private static final String RESERVE = "MemSpecLimit";
    private static final String MEMORY = "RealMemory";
    private static final Set<String> LAYOUT =
            Set.of(CPUS, SOCKETS, CORES, THREADS, "Boards", "SocketsPerBoard", "Procs");

    public NodeType {
        Names.checked("node type", name);
        gpus = Hardware.UNKNOWN.with(ResourceKind.GPUS, gpus).amounts(ResourceKind.GPUS);
    }

    public static NodeType named(String name) {
        return new NodeType(name, Processors.withoutLayout(1), Memory.UNKNOWN, List.of(), 0, 0);
    }

    /** The type that says what this node has. */
    public static NodeType of(String name, NodeSpec spec) {
        Map<String, String> kept = kept(spec);
        long memory = spec.hardware().memoryMiB();
        return new NodeType(
                name,
                processors(spec),
                new Memory(0, memory > 0 && kept.containsKey(MEMORY) ? number(kept, RESERVE) : 0, memory),
                spec.hardware().amounts(ResourceKind.GPUS),
                0,
                number(kept, WEIGHT));
    }

    private static Processors processors(NodeSpec spec) {
        Map<String, String> kept = kept(spec);
        int cpus = configuredCpus(spec);
        long cores = Math.max(1, number(kept, CORES));
        int threads = Math.max(1, number(kept, THREADS));
        long sockets = Math.max(
                number(kept, SOCKETS), (long) number(kept, "SocketsPerBoard") * Math.max(1, number(kept, "Boards")));
        if (sockets == 0 && kept.containsKey(CORES)) {
            sockets = cpus / cores / threads;
        }
        boolean fits = sockets > 0
                && (double) sockets * cores * threads <= Hardware.MAX_CORES
                && (cpus == sockets * cores || cpus == sockets * cores * threads);
        return fits
                ? Processors.of((int) sockets, (int) cores, threads)
                : Processors.withoutLayout(spec.hardware().cores());
    }

    /** With the cores that an imported node reserves. */
    private static int configuredCpus(NodeSpec spec) {
        return Math.max(spec.hardware().cores(), number(kept(spec), CPUS));
    }

    /** A new node of this type. */
    public NodeSpec spec() {
        return applyTo(NodeSpec.UNKNOWN);
    }

    /** Makes a node one of this type, in all that the type says. */
    public NodeSpec applyTo(NodeSpec spec) {
        return withWeight(withGpus(withMemory(withProcessors(spec)))).withType(name);
    }

    /** A node of the earlier type follows in each part that has changed, unless it differed from the type there. */
    public NodeSpec follow(NodeSpec spec, NodeType earlier) {
        NodeType own = of(name, spec);
        NodeSpec result = spec.withType(name);
        if (!processors.equals(earlier.processors) && own.processors.equals(earlier.processors)) {
            result = withProcessors(result);
        }
        if (!memory.equals(earlier.memory) && earlier.memory.describes(own.memory)) {
            result = withMemory(result);
        }
        if (own.gpus.equals(earlier.gpus)) {
            result = withGpus(result);
        }
        return weight != earlier.weight && own.weight == earlier.weight ? withWeight(result) : result;
    }

    /** Whether it says what the other says of its nodes. */
    public boolean describes(NodeType other) {
        return processors.equals(other.processors)
                && memory.describes(other.memory)
                && gpus.equals(other.gpus)
                && weight == other.weight;
    }

    /** An imported node goes on reserving its cores, and on counting cores where it did not count threads. */
    private NodeSpec withProcessors(NodeSpec spec) {
        int reserved = configuredCpus(spec) - spec.hardware().cores();
        boolean countsCores = configuredCpus(spec) < processors(spec).cpus();
        int cpus = countsCores ? processors.cpus() / processors.threadsPerCore() : processors.cpus();
        NodeSpec result = spec.withHardware(spec.hardware().with(ResourceKind.CORES, Math.max(0, cpus - reserved)));
        for (String key : LAYOUT) {
            result = with(result, key, null);
        }
        result = with(result, CPUS, reserved > 0 ? cpus : null);
        return processors.hasLayout()
                ? with(
                        with(with(result, SOCKETS, processors.sockets()), CORES, processors.coresPerSocket()),
                        THREADS,
                        processors.threadsPerCore())
                : result;
    }

    private NodeSpec withMemory(NodeSpec spec) {
        boolean reserves = memory.reservedMiB() > 0;
        return with(
                with(
                        spec.withHardware(spec.hardware().with(ResourceKind.MEMORY, memory.forJobsMiB())),
                        RESERVE,
                        reserves ? memory.reservedMiB() : null),
                MEMORY,
                reserves ? memory.forJobsMiB() + memory.reservedMiB() : null);
    }

    private NodeSpec withGpus(NodeSpec spec) {
        return spec.withHardware(spec.hardware().with(ResourceKind.GPUS, gpus));
    }

    private NodeSpec withWeight(NodeSpec spec) {
        return with(spec, WEIGHT, weight > 0 ? weight : null);
    }

    private static NodeSpec with(NodeSpec spec, String key, @Nullable Number value) {
        Map<String, String> kept = kept(spec);
        kept.remove(key);
        if (value != null) {
            kept.put(key, value.toString());
        }
        return spec.withPassthrough(spec.passthrough().with(PassthroughSettings.Dialect.SLURM, kept));
    }

    private static Map<String, String> kept(NodeSpec spec) {
        return spec.passthrough().anyCase(PassthroughSettings.Dialect.SLURM);
    }

    private static int number(Map<String, String> kept, String key) {
        String text = kept.getOrDefault(key, "");
        return text.matches("\\d{1,9}") ? Integer.parseInt(text) : 0;
    }

    /** A node's kept settings without those that this type gives it. */
    public PassthroughSettings settingsBeyond(NodeSpec spec) {
        Map<String, String> own = kept(spec);
        kept(spec()).forEach(own::remove);
        return spec.passthrough().with(PassthroughSettings.Dialect.SLURM, own);
    }

    public NodeType withName(String value) {
        return new NodeType(value, processors, memory, gpus, adapters, weight);
    }

    /** Its hardware in words. */
    public String summary() {
        StringJoiner text = new StringJoiner(", ").add(processors.toString());
        if (memory.forJobsMiB() > 0) {
            String forJobs = Sizes.roughMebibytes(memory.forJobsMiB());
            text.add(
                    memory.installedMiB() > 0
                            ? Sizes.roughMebibytes(memory.installedMiB()) + " (" + forJobs + " for jobs)"
                            : forJobs);
        }
        Stream.of(
                        gpus.stream()
                                .map(gpu -> gpu.type().isEmpty()
                                        ? gpu.kind().describe(gpu.count())
                                        : gpu.count() + " x " + gpu.type()),
                        Stream.of(Words.count(adapters, "adapter")).filter(any -> adapters > 0),
                        Stream.of("weight " + weight).filter(any -> weight > 0))
                .flatMap(parts -> parts)
                .forEach(text::add);
        return text.toString();
    }
}
