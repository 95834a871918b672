package org.placewright.model.explain;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.WaitCause;
import org.placewright.model.scheduler.Engine;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.slurm.SlurmSite;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.Reason;

/**
 * The cause of each waiting job at one moment. A simulated job has its own, and a real Slurm gives its reasons. Those of another
 * real scheduler come from a pass on a copy of the engine, which costs all the jobs. Any thread may ask.
 */
public final class WaitCauses {
    /** Slurm's own words. The first that matches counts. */
    private static final List<Map.Entry<Pattern, WaitCause>> OF_SLURM = Stream.of(
                    Map.entry("Resources", WaitCause.RESOURCES),
                    Map.entry("Priority", WaitCause.PRIORITY),
                    Map.entry(
                            "DependencyNeverSatisfied|BadConstraints|Partition(TimeLimit|Config)|Invalid(Account|QOS)|(Account|QOS)NotAllowed|(QOS|Assoc)Max.*Per(Job|Node)(Limit)?|QOSMin.*",
                            WaitCause.IMPOSSIBLE),
                    Map.entry("Licenses", WaitCause.LICENCE),
                    Map.entry("QOS.*|Assoc.*|Max.*PerAccount|JobArrayTaskLimit|PartitionNodeLimit", WaitCause.LIMIT),
                    Map.entry("Reservation|ReqNodeNotAvail.*[Rr]eserved.*", WaitCause.RESERVATION),
                    Map.entry(
                            "ReqNodeNotAvail.*|Nodes required for job.*|NodeDown|Partition(Down|Inactive)",
                            WaitCause.UNAVAILABLE),
                    Map.entry("Dependency", WaitCause.DEPENDENCY),
                    Map.entry("BeginTime", WaitCause.BEGIN_TIME),
                    Map.entry("|WaitingForScheduling|SchedDefer", WaitCause.UNKNOWN))
            .map(row -> Map.entry(Pattern.compile(row.getKey()), row.getValue()))
            .toList();

    private final Cluster cluster;
    private final Fabric fabric;
    private final EngineState state;
    private final boolean isSlurm;
    private final Map<String, WaitCause> ofReason = new ConcurrentHashMap<>();
    private volatile @Nullable Map<Long, WaitCause> fromAPass;

    public WaitCauses(Cluster cluster, Fabric fabric, EngineState state) {
        this.cluster = cluster;
        this.fabric = fabric;
        this.state = state;
        isSlurm = SlurmSite.isOne(cluster);
    }

    /** Empty for a job that does not wait. */
    public Optional<WaitCause> of(Job job) {
        return switch (job.state()) {
            case HELD -> Optional.of(WaitCause.HELD);
            case BLOCKED -> Optional.of(WaitCause.IMPOSSIBLE);
            case QUEUED ->
                job.cause()
                        .or(() -> Optional.of(
                                !job.isReal()
                                        ? WaitCause.UNKNOWN
                                        : isSlurm
                                                ? ofReason.computeIfAbsent(
                                                        job.site().reason(), WaitCauses::ofSlurm)
                                                : afterAPass().getOrDefault(job.id(), WaitCause.UNKNOWN)));
            default -> Optional.empty();
        };
    }

    /** After this, no question takes long. */
    public WaitCauses prepared() {
        state.jobs().forEach(this::of);
        return this;
    }

    private static WaitCause ofSlurm(String reason) {
        return OF_SLURM.stream()
                .filter(row -> row.getKey().matcher(reason).matches())
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(WaitCause.NOT_MODELLED);
    }

    private Map<Long, WaitCause> afterAPass() {
        Map<Long, WaitCause> known = Objects.requireNonNullElseGet(fromAPass, this::pass);
        fromAPass = known;
        return known;
    }

    /** A real job that the pass starts waits by a rule that the engine lacks. */
    private Map<Long, WaitCause> pass() {
        Engine engine = new Engine(new SchedulingContext(cluster, fabric), state, any -> {});
        engine.schedule();
        Map<Long, Reason> reasons = engine.line().reasons();
        return state.jobs().stream()
                .filter(job -> job.state() == JobState.QUEUED)
                .collect(Collectors.toMap(Job::id, job -> switch (engine.find(job.id())
                        .map(Job::state)
                        .orElse(JobState.BLOCKED)) {
                    case QUEUED ->
                        Objects.requireNonNullElseGet(reasons.get(job.id()), () -> engine.whyNot(job.id()))
                                .code()
                                .cause();
                    case RUNNING -> WaitCause.NOT_MODELLED;
                    default -> WaitCause.IMPOSSIBLE;
                }));
    }
}
