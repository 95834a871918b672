package org.placewright.model.scheduler.slurm;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.placewright.model.cluster.Queue;
import org.placewright.model.node.Hardware;
import org.placewright.model.rules.RuleKey;
import org.placewright.model.rules.SlurmConfig;

/** What Slurm makes of a queue's own settings and the cluster's, beyond those that every queue has. Names are in lower case. */
public final class Partition {
    /** The least that a job takes of a node. */
    public enum Unit {
        CPU,
        CORE,
        SOCKET,
        NODE
    }

    /** An empty list of allowed names allows all that are not denied. */
    public record Access(Set<String> allowed, Set<String> denied) {
        public boolean isLimited() {
            return !allowed.isEmpty() || !denied.isEmpty();
        }

        /** Of an account, the names are its own and those of the accounts above it. */
        public boolean admits(List<String> names) {
            return allowed.isEmpty() ? Collections.disjoint(denied, names) : !Collections.disjoint(allowed, names);
        }
    }

    private final KeptValues kept;
    private final SlurmConfig config;
    private final String selectParameters;
    private final TresWeights billing;
    private final Topology topology;
    private final boolean handsOutMemory;
    private final Unit unit;

    Partition(Queue queue, SlurmConfig config, Function<String, Topology> topologies) {
        this.config = config;
        kept = KeptValues.of(queue.passthrough());
        String own = kept.text("SelectTypeParameters").toUpperCase(Locale.ROOT);
        String ofCluster = String.join(",", config.values().list(SlurmConfig.SELECT_TYPE_PARAMETERS));
        // A partition can change the unit, but not whether memory is handed out.
        selectParameters = (own.contains("CR_") ? own.replace("_MEMORY", "") + "," : "") + ofCluster;
        billing = TresWeights.parse(kept.text("TRESBillingWeights"));
        topology = topologies.apply(kept.text("Topology"));
        unit = readUnit();
        handsOutMemory = readHandsOutMemory();
    }

    public Topology topology() {
        return topology;
    }

    public Unit unit() {
        return unit;
    }

    private Unit readUnit() {
        if (config.get(SlurmConfig.SELECT_TYPE).equals(Optional.of("select/linear"))) {
            return Unit.NODE;
        }
        return Stream.of(Unit.CPU, Unit.CORE, Unit.SOCKET)
                .filter(unit -> selectParameters.matches(".*\\bCR_" + unit + "(_MEMORY)?\\b.*"))
                .min(Comparator.comparingInt(unit -> selectParameters.indexOf("CR_" + unit)))
                .orElse(Unit.CORE);
    }

    /** Whether jobs use memory up. If not, a node need only be large enough. */
    public boolean handsOutMemory() {
        return handsOutMemory;
    }

    private boolean readHandsOutMemory() {
        return selectParameters.contains("MEMORY") || (unit != Unit.NODE && !statesAUnit());
    }

    private boolean statesAUnit() {
        return config.values().list(SlurmConfig.SELECT_TYPE_PARAMETERS).stream()
                .anyMatch(word -> word.matches("CR_(CPU|CORE|SOCKET)(_MEMORY)?"));
    }

    public boolean givesATaskACore() {
        return selectParameters.contains("CR_ONE_TASK_PER_CORE");
    }

    public boolean prefersLeastLoaded() {
        return selectParameters.contains("CR_LLN") || kept.isOn("LLN");
    }

    /** Whether the files say what a job gets that asks for no memory. */
    public boolean knowsDefaultMemory() {
        return config.isWhole() || statesAUnit() || statedDefaultMemory().isPresent();
    }

    /** Where the files do not say, the job is taken to need none. */
    Memory defaultMemory(boolean hasGpus) {
        long perGpu = hasGpus
                ? kept.number(
                        "DefMemPerGPU", config.get(SlurmConfig.DEF_MEM_PER_GPU).orElse(0L))
                : 0;
        return perGpu > 0
                ? new Memory(Memory.Per.GPU, perGpu)
                : statedDefaultMemory().orElse(knowsDefaultMemory() && handsOutMemory() ? Memory.ALL : Memory.NONE);
    }

    private Optional<Memory> statedDefaultMemory() {
        return memory(SlurmConfig.DEF_MEM_PER_CPU, SlurmConfig.DEF_MEM_PER_NODE);
    }

    Optional<Memory> mostMemory() {
        return memory(SlurmConfig.MAX_MEM_PER_CPU, SlurmConfig.MAX_MEM_PER_NODE);
    }

    private Optional<Memory> memory(RuleKey<Long> perCpu, RuleKey<Long> perNode) {
        return Memory.of(kept.number(perCpu.name(), 0), kept.number(perNode.name(), 0))
                .or(() -> Memory.of(
                        config.get(perCpu).orElse(0L), config.get(perNode).orElse(0L)));
    }

    /** It is 0 if there is none. */
    int defaultCpusPerGpu() {
        return kept.count("DefCpuPerGPU", (int) Math.min(
                Hardware.MAX_CORES, config.get(SlurmConfig.DEF_CPU_PER_GPU).orElse(0L)));
    }

    public int mostCpusPerNode() {
        return kept.count("MaxCPUsPerNode", Integer.MAX_VALUE);
    }

    public int mostCpusPerSocket() {
        return kept.count("MaxCPUsPerSocket", Integer.MAX_VALUE);
    }

    boolean givesWholeNodes() {
        return unit() == Unit.NODE
                || kept.text("Exclusive").equalsIgnoreCase("NODE")
                || kept.text("Exclusive").equalsIgnoreCase("TOPO");
    }

    public boolean keepsUsersApart() {
        return kept.isOn("ExclusiveUser") || kept.text("Exclusive").equalsIgnoreCase("USER");
    }

    public boolean givesWholeTopology() {
        return kept.isOn("ExclusiveTopo") || kept.text("Exclusive").equalsIgnoreCase("TOPO");
    }

    public Access accounts() {
        return new Access(kept.names("AllowAccounts"), kept.names("DenyAccounts"));
    }

    public Access qos() {
        return new Access(kept.names("AllowQos"), kept.names("DenyQos"));
    }

    public boolean isRootOnly() {
        return kept.isOn("RootOnly");
    }

    public boolean refusesRoot() {
        return kept.text("DisableRootJobs").isEmpty()
                ? config.values().is(SlurmConfig.DISABLE_ROOT_JOBS)
                : kept.isOn("DisableRootJobs");
    }

    public boolean needsReservation() {
        return kept.isOn("ReqResv");
    }

    /** The partition that takes its jobs while it accepts none, as it is spelt; or empty. */
    public String alternate() {
        return kept.text("Alternate");
    }

    /** The QOS whose limits hold for all its jobs, or empty. */
    public String limitingQos() {
        return kept.text("QOS").toLowerCase(Locale.ROOT);
    }

    public long priorityFactor() {
        return kept.number("PriorityJobFactor", 1);
    }

    public TresWeights billing() {
        return billing;
    }

    /** In upper case; empty if the cluster's holds. */
    String preemptMode() {
        return kept.text("PreemptMode").toUpperCase(Locale.ROOT);
    }

    long graceSeconds() {
        return kept.number("GraceTime", 0);
    }
}
