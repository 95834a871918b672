package org.placewright.model.explain;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.node.Condition;
import org.placewright.model.rules.Association;
import org.placewright.model.rules.Limits;
import org.placewright.model.rules.RuleKey;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.RuleValues;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.rules.SlurmSettingTable;
import org.placewright.model.rules.SlurmSettingTable.Scope;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.slurm.Payer;
import org.placewright.model.scheduler.slurm.SlurmSite;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.TimeBase;

/** What could change one verdict: what the input does not say, and the site's settings that the engine does not model. */
public record Caveats(SchedulingContext context, EngineState state, Job job, Explanation.Verdict verdict) {
    private static final double NEARLY_ALL = 0.9;
    private static final Set<RuleKey<?>> OWN_KEYS =
            Set.of(SlurmConfig.VERSION, SlurmConfig.WHOLE, SlurmConfig.OTHER_KEYS, Limits.OTHER_KEYS);

    static List<Caveat> of(SchedulingContext context, EngineState state, Job job, Explanation.Verdict verdict) {
        Caveats caveats = new Caveats(context, state, job, verdict);
        MissingFacts missing = new MissingFacts(context.cluster(), state, job.request());
        return Stream.of(
                        missing.all(),
                        verdict == Explanation.Verdict.NOW ? missing.onNodes(job.nodes()) : Stream.<Caveat>empty(),
                        context.pbs().stream().flatMap(site -> new PbsCaveats(site, state, job, verdict).all()),
                        new CondorCaveats(context, state, job, verdict).all(),
                        context.slurm().stream()
                                .flatMap(site -> Stream.concat(
                                        caveats.ofController(site),
                                        caveats.queues()
                                                .flatMap(queue -> Stream.concat(
                                                        caveats.ofPartition(site, queue),
                                                        verdict == Explanation.Verdict.NEVER
                                                                ? Stream.empty()
                                                                : missing.inPartition(site, queue))))))
                .flatMap(some -> some)
                .distinct()
                .toList();
    }

    /** The settings of the controller and the partitions that could change any schedule. */
    public static List<Caveat> onEveryJob(SchedulingContext context) {
        Job any = Job.queued(0, Request.of(Chunk.cores(1)).with(Request.Flag.ACCEPTED, true), 0);
        Caveats caveats = new Caveats(
                context,
                EngineState.IDLE.withJobs(List.of(Job.queued(1, any.request(), 0))),
                any,
                Explanation.Verdict.LATER);
        if (context.slurm().isEmpty()) {
            return context.pbs().stream()
                    .flatMap(site ->
                            new PbsCaveats(site, EngineState.IDLE, any, Explanation.Verdict.LATER).ofScheduler())
                    .toList();
        }
        return context.slurm().stream()
                .flatMap(site -> Stream.concat(
                        caveats.ofController(site),
                        context.cluster().queues().stream()
                                .flatMap(queue ->
                                        caveats.kept(Scope.PARTITION, queue.passthrough(), " in " + queue.label()))))
                .toList();
    }

    private Stream<Queue> queues() {
        Cluster cluster = context.cluster();
        return job.request().queues().isEmpty()
                ? cluster.defaultQueue().stream()
                : job.request().queues().stream().flatMap(name -> cluster.queue(name).stream());
    }

    private Stream<Caveat> ofController(SlurmSite site) {
        RuleValues values = site.config().values();
        return Stream.concat(
                stated(Scope.CONTROLLER, RuleTable.CONFIG, values, ""),
                values.list(SlurmConfig.OTHER_KEYS).stream()
                        .map(key -> new Caveat(
                                key, "this version of Placewright does not know it, or could not read its value")));
    }

    private Stream<Caveat> ofPartition(SlurmSite site, Queue queue) {
        Cluster cluster = context.cluster();
        Payer payer = site.payer(job.request(), queue.name());
        Stream<Caveat> ofNodes = cluster.nodes().stream(cluster.members(queue))
                .map(node -> node.spec().passthrough())
                .distinct()
                .flatMap(kept -> kept(Scope.NODE, kept, " on some nodes"));
        Stream<Caveat> ofQos = payer.qosNames().stream()
                .flatMap(name -> site.accounts().qos(name.toLowerCase(Locale.ROOT)).stream())
                .flatMap(qos -> limits(Scope.QOS, RuleTable.QOS, qos.values(), " in QOS " + qos.name()));
        Stream<Caveat> ofAssociations = Stream.concat(
                        payer.association().stream(),
                        payer.accounts().stream()
                                .flatMap(name -> cluster.rules().association(Association.Id.ofAccount(name)).stream()))
                .flatMap(one -> limits(Scope.ASSOCIATION, RuleTable.ASSOCIATIONS, one.values(), " for " + one.id()));
        return Stream.of(
                        kept(Scope.PARTITION, queue.passthrough(), " in " + queue.label()),
                        ofNodes,
                        Stream.concat(ofQos, ofAssociations)
                                .filter(any -> site.accounts().enforces("limits")))
                .flatMap(some -> some);
    }

    private Stream<Caveat> limits(Scope scope, RuleTable table, RuleValues values, String where) {
        return Stream.concat(
                stated(scope, table, values, where),
                values.list(Limits.OTHER_KEYS).stream().flatMap(key -> caveats(scope, key, "", where)));
    }

    private Stream<Caveat> stated(Scope scope, RuleTable table, RuleValues values, String where) {
        return table.keys().stream()
                .filter(key -> !OWN_KEYS.contains(key) && (values.has(key) || key.equals(SlurmConfig.MAX_JOB_COUNT)))
                .flatMap(key -> caveats(scope, key.name(), values.text(key), where));
    }

    private Stream<Caveat> kept(Scope scope, PassthroughSettings settings, String where) {
        return settings.of(PassthroughSettings.Dialect.SLURM).entrySet().stream()
                .filter(setting -> !setting.getValue().matches("(?i)|all|0|\\(null\\)|N/A"))
                .flatMap(setting -> caveats(scope, setting.getKey(), setting.getValue(), where));
    }

    private Stream<Caveat> caveats(Scope scope, String key, String value, String where) {
        return SlurmSettingTable.notModelled(scope, key, value).entrySet().stream()
                .filter(lack -> bears(lack.getValue().bearing()))
                .map(lack -> new Caveat(
                        key,
                        (!lack.getKey().equals(key)
                                        ? lack.getKey().substring(key.length() + 1)
                                        : value.matches("|yes") ? "it" : value)
                                + where + " is not modelled; " + lack.getValue().effect()));
    }

    private boolean bears(SlurmSettingTable.Bearing bearing) {
        Request request = job.request();
        SlurmConfig config = context.cluster().rules().config();
        boolean mayRun = verdict != Explanation.Verdict.NEVER;
        return switch (bearing) {
            case ANY -> true;
            case REFUSES -> mayRun && !request.is(Request.Flag.ACCEPTED);
            case DELAYS -> mayRun;
            case HASTENS -> verdict == Explanation.Verdict.LATER;
            case ORDER ->
                mayRun
                        && state.jobs().stream()
                                .anyMatch(other -> other.state() == JobState.QUEUED && other.id() != job.id());
            case RUNNING_JOBS ->
                mayRun && state.jobs().stream().anyMatch(other -> other.state().holdsNodes());
            case FEATURES -> request.constraints().anyMatch(constraint -> !(constraint instanceof Selection.All));
            case GRES -> !request.slurmSize().gres().isEmpty();
            case LICENCES -> request.option(JobOption.Licenses.class).isPresent();
            case JOB_COUNT ->
                mayRun
                        && config.isWhole()
                        && !request.is(Request.Flag.ACCEPTED)
                        && state.jobs().stream().mapToLong(Job::tasksInArray).sum()
                                        + request.option(JobOption.ArraySize.class)
                                                .map(JobOption.ArraySize::tasks)
                                                .orElse(1)
                                > NEARLY_ALL
                                        * config.get(SlurmConfig.MAX_JOB_COUNT).orElseThrow();
            case HIDDEN_JOBS ->
                mayRun
                        && config.values().list(SlurmConfig.PRIVATE_DATA).contains("jobs")
                        && state.timeBase() instanceof TimeBase.Real
                        && !context.slurm().orElseThrow().accounts().knowsAllUsers();
            case POWERED_DOWN ->
                context.cluster().nodes().stream(context.cluster().nodes().named(job.nodes()))
                        .anyMatch(node -> node.spec().condition().flags().contains(Condition.Flag.POWERED_DOWN));
        };
    }
}
