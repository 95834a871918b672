package org.placewright.model.workspace;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.check.Difference;
import org.placewright.model.check.Drift;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Drawing;
import org.placewright.model.cluster.Members;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.job.Job;
import org.placewright.model.job.ListedArray;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeTable;
import org.placewright.model.scheduler.ExplainedLimits;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.PastUsage;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.scheduler.state.SiteReservations;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.Settings;
import org.placewright.model.site.JobResolver;
import org.placewright.model.site.Reading;
import org.placewright.model.site.UseFitter;
import org.placewright.model.store.LoggedCommand;
import org.placewright.model.text.HostList;
import org.placewright.model.text.TimeBase;

/**
 * The real cluster on the design's fabric. It is given one reading after another, by one thread, and remembers the jobs that
 * have left the scheduler's list and the changes of the nodes' states.
 */
public final class LiveView {
    private static final int MOST_NOTICES = 2_000;

    private final Map<String, Job> jobs = new LinkedHashMap<>();
    private final Map<String, Long> firstSeen = new HashMap<>();
    private final Deque<ClusterEvent> notices = new ArrayDeque<>();
    private @Nullable Design shown;
    private List<Cluster> compared = List.of();
    private List<Difference> drift = List.of();
    private long lastId;
    private long firstReading = Long.MAX_VALUE;

    /** With the real nodes, tags, queues and states. A listing of jobs alone is laid on the design as it is. */
    public Snapshot show(Design base, long revision, Reading reading, List<LoggedCommand> log) {
        Cluster design = base.cluster();
        Cluster real = reading.cluster().nodes().size() == 0
                ? design
                : UndescribedNodes.asDesigned(
                        new HostNames(design.nodes().names()).applyTo(reading.cluster()), reading, design);
        if (!compared.equals(List.of(design, real))) {
            compared = List.of(design, real);
            drift = Drift.between(design, real);
        }
        Design before = shown != null ? shown : base;
        Cluster cluster = onTheDesign(real, design);
        Design now = before.updatedFor(cluster);
        if (shown != null) {
            noteStates(shown.cluster().nodes(), cluster.nodes(), reading.time().getEpochSecond());
        }
        shown = now;
        UseFitter.Fitted fitted = UseFitter.fit(cluster.nodes(), jobsOf(reading, now), reading, name -> name);
        long time = reading.time().getEpochSecond();
        firstReading = Math.min(firstReading, time);
        List<Reservation> reservations = SiteReservations.withUnlisted(
                SiteReservations.beside(List.of(), cluster.rules(), TimeBase.REAL, time),
                reading.reserved().stream()
                        .map(new HostNames(design.nodes().names())::resolve)
                        .toList(),
                time);
        List<Job> all = ExplainedLimits.of(
                fitted.jobs(),
                () -> new SchedulingContext(cluster, now.fabric()),
                new EngineState(
                        TimeBase.REAL,
                        time,
                        List.of(),
                        reservations,
                        fitted.unlisted(),
                        PastUsage.EMPTY.afterReading(time),
                        id -> List.of()));
        return Snapshot.readOnly(
                Snapshot.Source.REAL_CLUSTER,
                now,
                revision,
                TimeBase.REAL,
                time,
                all,
                reservations,
                fitted.unlisted(),
                new Snapshot.Timeline(
                        Stream.concat(
                                        log.stream()
                                                .map(run -> new ClusterEvent(
                                                        run.time().getEpochSecond(), run.text())),
                                        notices.stream())
                                .toList(),
                        firstReading,
                        0));
    }

    /** As of the last reading. */
    public List<Difference> drift() {
        return drift;
    }

    static Cluster onTheDesign(Cluster real, Cluster design) {
        Cluster named = real.withSettings(real.settings()
                .withName(design.name())
                .withValues(design.settings()
                        .values()
                        .only(Setting.Section.SCHEDULING)
                        .orElse(real.settings().values()))
                .with(Settings.NETWORK, design.settings().get(Settings.NETWORK)));
        return design.wiring().switches().isEmpty()
                ? named.withRacks(design.racks())
                : named.withWiring(design.wiring())
                        .withDrawing(Drawing.NONE
                                .withPositions(design.positions())
                                .withNotes(design.drawing().notes())
                                .withRacks(design.racks()))
                        .withSets(
                                real.sets().isEmpty()
                                        ? design.sets().stream()
                                                .map(set -> set.members() instanceof Members.Listed
                                                        ? set
                                                        : set.withMembers(new Members.Listed(
                                                                design.nodes().names(design.members(set)))))
                                                .toList()
                                        : real.sets());
    }

    private List<Job> jobsOf(Reading reading, Design design) {
        JobResolver resolver = new JobResolver(
                design.cluster(), design.fabric(), reading.time().getEpochSecond());
        Set<String> gone = new HashSet<>(jobs.keySet());
        Map<String, JobResolver.Listed> listed = new LinkedHashMap<>();
        for (Job real : reading.jobs().stream().sorted(JobResolver.ORDER).toList()) {
            String key = JobResolver.stableId(real.externalId());
            String own = listed.containsKey(key) ? real.externalId() : key;
            gone.remove(own);
            Job known = jobs.get(own);
            lastId += known == null ? ListedArray.idsFor(real) : 0;
            listed.put(
                    own,
                    new JobResolver.Listed(
                            known == null ? lastId : known.id(),
                            real,
                            firstSeen.computeIfAbsent(own, any -> reading.time().getEpochSecond())));
        }
        Iterator<Job> resolved = resolver.resolve(List.copyOf(listed.values())).iterator();
        listed.keySet().forEach(own -> jobs.put(own, resolved.next()));
        gone.removeIf(reading.output().schedds()::isSilentOn);
        gone.stream().filter(id -> id.endsWith("_[]")).toList().forEach(this::forget);
        gone.forEach(id -> jobs.computeIfPresent(
                id,
                (key, job) -> job.state().isFinished()
                        ? job
                        : JobResolver.endUnlisted(job, reading.time().getEpochSecond())));
        jobs.keySet().stream()
                .filter(gone::contains)
                .limit(Math.max(0, gone.size() - Simulation.FINISHED_IN_VIEW))
                .toList()
                .forEach(this::forget);
        return List.copyOf(jobs.values());
    }

    private void forget(String id) {
        jobs.remove(id);
        firstSeen.remove(id);
    }

    private void noteStates(NodeTable before, NodeTable after, long time) {
        after.list().stream()
                .filter(node -> before.has(node.name())
                        && !before.get(before.indexOf(node.name()))
                                .spec()
                                .condition()
                                .equals(node.spec().condition()))
                .collect(Collectors.groupingBy(
                        node -> node.spec().condition(),
                        LinkedHashMap::new,
                        Collectors.mapping(Node::name, Collectors.toList())))
                .forEach((condition, nodes) -> notices.add(new ClusterEvent(
                        time,
                        HostList.brief(nodes) + ": " + condition.withoutOrigin().describe(Optional.empty()))));
        while (notices.size() > MOST_NOTICES) {
            notices.remove();
        }
    }
}
