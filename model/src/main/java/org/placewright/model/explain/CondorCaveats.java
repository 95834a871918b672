package org.placewright.model.explain;

import java.nio.IntBuffer;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.placewright.model.classad.Ad;
import org.placewright.model.classad.Expression;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.admission.SlotAnalysis;
import org.placewright.model.scheduler.condor.CondorConfig;
import org.placewright.model.scheduler.condor.CondorKnob;
import org.placewright.model.scheduler.condor.CondorSite;
import org.placewright.model.scheduler.condor.MachineSlot;
import org.placewright.model.scheduler.condor.SlotMatch;
import org.placewright.model.scheduler.condor.SlotShape;
import org.placewright.model.scheduler.condor.Universe;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Placement;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** What could change a verdict on an HTCondor pool: what was not read, what cannot be evaluated, and the settings that are not modelled. */
record CondorCaveats(SchedulingContext context, EngineState state, Job job, Explanation.Verdict verdict) {
    /** A slot's disk is kept to two digits, and changes as files come and go. */
    private static final double DISK_MARGIN = 0.15;

    private static final int MOST_NODES_TRIED = 30;

    Stream<Caveat> all() {
        if (!CondorSite.decides(
                job.request(), CondorSite.isOne(context.cluster()) ? Placement.HTCONDOR : Placement.DEFAULT)) {
            return withoutSlots();
        }
        List<SlotMatch> matches = context.condor().matchesOf(job.request());
        return Stream.of(
                        unread(),
                        knobs(),
                        ofRequest(matches.get(0).ad()),
                        matches.stream().flatMap(this::ofSlots),
                        ofOtherJobs(matches.get(0)))
                .flatMap(some -> some);
    }

    private Stream<Caveat> withoutSlots() {
        NodeSet withPolicy = context.cluster()
                .nodes()
                .having(spec -> !spec.passthrough()
                                .of(PassthroughSettings.Dialect.HTCONDOR_SLOTS)
                                .isEmpty()
                        || spec.passthrough()
                                .of(PassthroughSettings.Dialect.HTCONDOR)
                                .containsKey("Start"));
        return when(
                mayRun() && !withPolicy.isEmpty(),
                "START",
                "this job is not matched with the slots and policies of " + brief(withPolicy)
                        + "; a submit file is, under the placement htcondor");
    }

    private Stream<Caveat> unread() {
        CondorSite site = context.condor();
        boolean lacksSubmitHost = !site.config().wasRead(CondorKnob.Host.SUBMIT) && isNew();
        return Stream.of(
                        when(
                                lacksSubmitHost,
                                "condor_config_val -dump",
                                "the submit host's configuration was not read; it is taken to change and refuse no job"),
                        Stream.of("Arch", "OpSys")
                                .filter(name ->
                                        lacksSubmitHost && site.valuesOf(name).size() > 1)
                                .map(name -> new Caveat(
                                        name.toUpperCase(Locale.ROOT),
                                        "the submit host is taken to have "
                                                + site.commonest(name).orElseThrow() + ", as most machines do")),
                        when(
                                mayRun() && !site.config().wasRead(CondorKnob.Host.NEGOTIATOR),
                                "condor_config_val -negotiator -dump",
                                "the negotiator's configuration was not read; it is taken to have no quotas and to preempt no job"),
                        when(
                                mayRun()
                                        && state.jobs().stream().anyMatch(Job::isReal)
                                        && state.jobs().stream()
                                                .filter(Job::isReal)
                                                .allMatch(other ->
                                                        other.knownSubmission().isEmpty()),
                                "condor_q",
                                "only the jobs in slots were read, so others may wait before this one"))
                .flatMap(some -> some);
    }

    private Stream<Caveat> knobs() {
        CondorConfig config = context.condor().config();
        return Stream.of(CondorKnob.values())
                .filter(knob -> !knob.isUsual(config.text(knob))
                        && switch (knob.bearing()) {
                            case MODELLED -> false;
                            case CHANGES_JOB -> isNew();
                            case REFUSES -> isNew() && mayRun();
                            case DELAYS -> mayRun();
                            case HASTENS -> verdict != Explanation.Verdict.NOW;
                            case PREEMPTS -> verdict == Explanation.Verdict.LATER;
                        })
                .map(knob ->
                        new Caveat(knob.name(), Words.quote(config.text(knob)) + " is not modelled; " + knob.effect()));
    }

    private Stream<Caveat> ofRequest(Ad ad) {
        Universe universe = Universe.of(ad);
        return Stream.of(
                        when(
                                mayRun() && ad.has("ConcurrencyLimits"),
                                "concurrency_limits",
                                "how much of these limits is left is not known; it is taken to be enough"),
                        when(
                                mayRun() && ad.has("CronMinute"),
                                "cron_minute",
                                "the job's timetable is not modelled, and may keep it waiting"),
                        when(
                                mayRun() && ad.find("RequireGPUs") instanceof Expression.Name,
                                "require_gpus",
                                "HTCondor 23.9 matches no GPU with a condition that is only a name; write "
                                        + ad.find("RequireGPUs") + " == true"),
                        when(
                                mayRun() && universe == Universe.PARALLEL && hasPartitionableSlots(),
                                "machine_count",
                                "on partitionable slots, the dedicated scheduler of HTCondor 23.9 sometimes does not start a parallel job that fits"),
                        when(
                                !universe.takesSlots(),
                                "universe",
                                "a job of the " + Words.of(universe)
                                        + " universe takes no slot of the pool; here it is taken to need one core on any machine"),
                        when(
                                mayRun() && universe == Universe.PARALLEL && isNew(),
                                "DedicatedScheduler",
                                "a parallel job runs only if it is submitted on the host that its machines name"))
                .flatMap(some -> some);
    }

    /** Of the slots that match only because a clause was taken to hold, and of those whose disk is nearly what it asks for. */
    private Stream<Caveat> ofSlots(SlotMatch match) {
        NodeTable nodes = context.cluster().nodes();
        Map<String, BitSet> assumed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        BitSet undescribed = new BitSet();
        BitSet closeOnDisk = new BitSet();
        double disk = match.ad().value("RequestDisk").number().orElse(0);
        (verdict == Explanation.Verdict.NOW && !job.nodes().isEmpty() ? nodes.named(job.nodes()) : nodes.all())
                .stream().forEach(node -> {
                    for (MachineSlot slot : match.site().slotsOf(node)) {
                        if (mayRun() && match.onIdle(node, slot) instanceof SlotMatch.Claim claim) {
                            claim.assumed()
                                    .forEach(cause -> assumed.computeIfAbsent(cause, any -> new BitSet())
                                            .set(node));
                        }
                        undescribed.set(node, !slot.shape().isDescribed());
                        if (slot.shape().parts().stream()
                                .anyMatch(part -> part.is(SlotShape.DISK)
                                        && Math.abs(disk - (double) part.size()) < DISK_MARGIN * disk)) {
                            closeOnDisk.set(node);
                        }
                    }
                });
        return Stream.of(
                        assumed.entrySet().stream()
                                .map(cause -> new Caveat(
                                        cause.getKey(),
                                        "its value in a match with " + brief(NodeSet.of(cause.getValue()))
                                                + " is not known, so a clause that uses it is taken to hold")),
                        when(
                                !mayRun() && matchesOnlyPartlyUsed(match),
                                SlotShape.PARTITIONABLE,
                                "it matches no idle slot, but would match a partitionable one of which other jobs had a part"),
                        when(
                                mayRun()
                                        && SlotAnalysis.of(match).examples().stream()
                                                .anyMatch(miss ->
                                                        miss.obstacle().stage() == SlotMatch.Stage.DYNAMIC_SLOT),
                                "START",
                                "a partitionable slot matches it and then refuses its dynamic slot; the negotiator may offer it that one for ever"),
                        when(
                                !undescribed.isEmpty(),
                                "condor_status -long",
                                "the slots of " + brief(NodeSet.of(undescribed))
                                        + " were not read; each machine is taken to be one partitionable slot"),
                        when(
                                !closeOnDisk.isEmpty(),
                                SlotShape.DISK,
                                "it asks for about as much disk as a slot of " + brief(NodeSet.of(closeOnDisk))
                                        + " has, and that amount varies"))
                .flatMap(some -> some);
    }

    private Stream<Caveat> ofOtherJobs(SlotMatch match) {
        List<Job> waiting = state.jobs().stream()
                .filter(other -> other.state() == JobState.QUEUED && other.id() != job.id())
                .toList();
        boolean isLater = verdict == Explanation.Verdict.LATER;
        NodeSet preferring = context.cluster()
                .nodes()
                .all()
                .filter(node -> isLater
                        && match.site().slotsOf(node).stream()
                                .anyMatch(slot -> !(slot.shape().ad().find("Rank") instanceof Expression.Literal)
                                        && match.onIdle(node, slot) instanceof SlotMatch.Claim));
        return Stream.of(
                        when(
                                mayRun()
                                        && waiting.stream()
                                                .anyMatch(other -> !other.request()
                                                        .user()
                                                        .equals(job.request().user())),
                                "condor_userprio",
                                "the users' priorities are not modelled, so it is not known whose waiting jobs go first"),
                        when(
                                mayRun() && isParallel(job) && waiting.stream().anyMatch(CondorCaveats::isParallel),
                                "DEDICATED_SCHEDULER_USE_FIFO",
                                "a parallel job that waits before it may keep it waiting"),
                        when(
                                isLater
                                        && state.unlisted().stream()
                                                .anyMatch(use -> use.held()
                                                        .resources()
                                                        .kinds()
                                                        .anyMatch(ResourceKind::isOfSlots)),
                                "CLAIM_WORKLIFE",
                                "some slots are claimed and idle, or their owner's; a schedd that holds such a claim may start the job in it"),
                        when(
                                !preferring.isEmpty(),
                                "RANK",
                                "preemption is not modelled; " + brief(preferring)
                                        + " may evict a job that they rank lower"))
                .flatMap(some -> some);
    }

    /** One node stands for all that the job cannot tell apart. */
    private boolean matchesOnlyPartlyUsed(SlotMatch match) {
        Set<IntBuffer> seen = new HashSet<>();
        return context.cluster().nodes().all().stream()
                .filter(node -> seen.add(match.classesOn(node)))
                .limit(MOST_NODES_TRIED)
                .anyMatch(node -> match.site().slotsOf(node).stream()
                        .anyMatch(slot -> match.onIdle(node, slot) instanceof SlotMatch.Obstacle
                                && match.matchesPartlyUsed(node, slot)));
    }

    private boolean hasPartitionableSlots() {
        return context.cluster().nodes().all().stream()
                .anyMatch(node -> context.condor().slotsOf(node).stream()
                        .anyMatch(slot -> slot.shape().isPartitionable()));
    }

    private static boolean isParallel(Job any) {
        return any.request()
                .option(JobOption.Ads.class)
                .filter(own -> Universe.of(own.ads().get(0)) == Universe.PARALLEL)
                .isPresent();
    }

    private boolean mayRun() {
        return verdict != Explanation.Verdict.NEVER;
    }

    private boolean isNew() {
        return !job.request().is(Request.Flag.ACCEPTED);
    }

    private String brief(NodeSet nodes) {
        return HostList.brief(context.cluster().nodes().names(nodes));
    }

    private static Stream<Caveat> when(boolean holds, String setting, String message) {
        return holds ? Stream.of(new Caveat(setting, message)) : Stream.empty();
    }
}
