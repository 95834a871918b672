package org.placewright.model.site;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.format.script.JobScripts;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobEvent;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.job.Share;
import org.placewright.model.job.SlurmSize;
import org.placewright.model.node.NodeSet;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.rules.SiteReservation;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Refusal;

/**
 * Completes the jobs of a reading with what only a cluster and the other jobs can tell: what their options ask for, what they wait
 * for, what they hold, and their hops.
 */
public final class JobResolver {
    /** The order in which a reading's jobs get our ids, so that a job comes after those that it depends on. */
    public static final Comparator<Job> ORDER =
            Comparator.comparingLong(Job::submitted).thenComparing(Job::externalId, NaturalOrder.NAMES);

    /** A job as it is listed, with our id for it. A time that the listing lacks is taken to be that at which it was first seen. */
    public record Listed(long id, Job job, long firstSeen) {}

    private final Cluster cluster;
    private final Fabric fabric;
    private final HostNames names;
    private final long now;
    private final JobScripts scripts;
    private final Map<JobOption.Unparsed, Optional<Request>> parsed = new HashMap<>();

    public JobResolver(Cluster cluster, Fabric fabric, long now) {
        this.cluster = cluster;
        this.fabric = fabric;
        this.now = now;
        scripts = new JobScripts(cluster, "");
        names = new HostNames(cluster.nodes().names());
    }

    public List<Job> resolve(List<Listed> jobs) {
        DependencyResolver dependencies = new DependencyResolver(jobs);
        return jobs.stream().map(listed -> resolve(listed, dependencies)).toList();
    }

    /** What a job is known by from one reading to the next. The waiting rest of a Slurm array changes its id as its jobs start. */
    public static String stableId(String id) {
        int rest = id.indexOf("_[");
        return rest < 0 ? id : id.substring(0, rest) + "_[]";
    }

    /** Ends a job that the scheduler no longer lists. */
    public static Job endUnlisted(Job job, long time) {
        return job.finished(
                job.state().holdsNodes() ? JobState.COMPLETED : JobState.CANCELLED,
                time,
                "it left the scheduler's list, which does not say how it ended");
    }

    private Job resolve(Listed entry, DependencyResolver dependencies) {
        Job listed = entry.job();
        long started = listed.started().orElse(0) > 0 ? listed.started().getAsLong() : entry.firstSeen();
        long ended = listed.ended().orElse(0) > 0 ? listed.ended().getAsLong() : entry.firstSeen();
        long submitted = listed.submitted() > 0 ? Math.min(listed.submitted(), started) : started;
        Request own = dependencies.resolve(entry.id(), request(listed.request()));
        Request request = own.option(JobOption.Delay.class).isEmpty() || submitted == listed.submitted()
                ? own
                : own.with(new JobOption.Delay(Math.max(0, listed.begin() - submitted)));
        Optional<Run> run = listed.run()
                .map(listedRun -> run(listed, listedRun, request, started))
                .filter(resolved ->
                        listed.state().holdsNodes() || !resolved.shares().isEmpty());
        return Job.queued(entry.id(), request, submitted)
                .with(listed.site().withUnknownTimes(unknownTimes(listed)))
                .reported(listed.state(), run, Math.max(started, ended), listed.reason());
    }

    /** No listing says when a job was held or suspended. */
    private static Set<JobEvent.Kind> unknownTimes(Job listed) {
        Set<JobEvent.Kind> kinds = EnumSet.noneOf(JobEvent.Kind.class);
        for (JobEvent event : listed.events()) {
            if (event.time() == 0 || event.kind() == JobEvent.Kind.HELD || event.kind() == JobEvent.Kind.SUSPENDED) {
                kinds.add(event.kind());
            }
        }
        return kinds;
    }

    /** A job whose options cannot be read still has its size. Its other options stay in either case. */
    private Request request(Request listed) {
        Request request = listed.option(JobOption.Unparsed.class)
                .map(options -> withNeeds(listed, parsed.computeIfAbsent(options, this::parse)))
                .orElse(listed);
        return inKnownReservation(cluster.queues().isEmpty() ? request.inQueues(List.of()) : inKnownQueue(request))
                .with(Request.Flag.ACCEPTED, true);
    }

    /** Nothing says when a reservation that was not read begins, so its jobs are held back. */
    private Request inKnownReservation(Request request) {
        boolean isUnknown = request.option(JobOption.InReservation.class)
                .filter(own -> reservation(own.name()).isEmpty())
                .isPresent();
        return isUnknown ? request.without(JobOption.InReservation.class).with(new JobOption.HeldBack()) : request;
    }

    private Optional<SiteReservation> reservation(String name) {
        return cluster.rules().reservations().stream()
                .filter(reservation -> reservation.name().equals(name))
                .findFirst();
    }

    /** A PBS reservation is a queue of its own, which is no part of the design. Its jobs go to a queue that has its nodes. */
    private Request inKnownQueue(Request request) {
        Optional<String> own = request.option(JobOption.InReservation.class)
                .map(JobOption.InReservation::name)
                .filter(name -> request.queues().equals(List.of(name))
                        && cluster.queue(name).isEmpty());
        if (own.isEmpty()) {
            return request;
        }
        return request.inQueue(cluster.queueHaving(reservation(own.get())
                        .map(reservation -> cluster.nodes().named(reservation.nodes()))
                        .orElse(NodeSet.EMPTY))
                .name());
    }

    private static Request withNeeds(Request listed, Optional<Request> needs) {
        List<JobOption> options = new ArrayList<>(listed.options());
        options.removeIf(JobOption.Unparsed.class::isInstance);
        needs.ifPresent(read -> read.options().stream()
                .filter(option -> listed.option(option.getClass()).isEmpty())
                .forEach(options::add));
        return needs.map(listed::withNeedsOf).orElse(listed).withOptions(options);
    }

    private Optional<Request> parse(JobOption.Unparsed options) {
        try {
            return options.words().isEmpty()
                    ? Optional.empty()
                    : Optional.of(scripts.read(Optional.empty(), options.syntax(), Shell.quoted(options.words()))
                            .request());
        } catch (Refusal notModelled) {
            return Optional.empty();
        }
    }

    private Run run(Job job, Run listed, Request request, long started) {
        List<Share> shares = shares(job, listed.shares(), request);
        double hops = shares.size() < 2
                ? 0
                : fabric.meanHops(cluster.nodes()
                                .named(shares.stream().map(Share::node).toList())
                                .toArray())
                        .orElse(0);
        // A job that is past its limit and still runs is about to end. Nothing says when a suspended one goes on.
        long deadline = request.limitSeconds().isPresent() && job.state() != JobState.SUSPENDED
                ? Math.max(now + 1, started + request.limitSeconds().getAsLong())
                : Run.FOREVER;
        return new Run(
                listed.queue().isEmpty() ? onlyQueueOf(shares) : listed.queue(),
                started,
                deadline,
                shares,
                List.of(),
                hops);
    }

    /** For a listing that does not give a job's queue. It is empty unless just one queue has the job's nodes. */
    private String onlyQueueOf(List<Share> shares) {
        List<String> queues = cluster.queues().stream()
                .filter(queue -> shares.stream()
                        .allMatch(share ->
                                cluster.members(queue).contains(cluster.nodes().indexOf(share.node()))))
                .map(Queue::name)
                .toList();
        return queues.size() == 1 ? queues.get(0) : "";
    }

    private List<Share> shares(Job job, List<Share> listed, Request request) {
        List<ResourceKind> dealt = new ArrayList<>(ResourceKind.DECLARED);
        listed.forEach(share -> dealt.removeIf(kind -> share.held().amount(kind) > 0));
        List<Share> shares = new ArrayList<>(listed.size());
        for (int at = 0; at < listed.size(); at++) {
            String name = names.resolve(listed.get(at).node());
            int node = cluster.nodes().indexOf(name);
            if (node >= 0) {
                Resources held = listed.get(at).held();
                for (ResourceKind kind : dealt) {
                    Resources total =
                            job.totals().knows(kind) ? job.totals().resources() : Chunk.total(request.chunks());
                    long part = (total.amount(kind) + listed.size() - 1 - at) / listed.size();
                    if (part > 0 && (job.totals().knows(kind) || !kind.equals(ResourceKind.CORES))) {
                        held = held.with(kind, List.of(new Amount(kind, total.type(kind), part, 0)));
                    }
                }
                for (SlurmSize.Gres gres : request.option(JobOption.Sbatch.class)
                        .map(own -> own.size().gres())
                        .orElse(List.of())) {
                    ResourceKind kind = ResourceKind.ofGres(gres.name());
                    held = gres.isGpu() || gres.perNode() == 0
                            ? held
                            : held.with(kind, List.of(new Amount(kind, gres.type(), gres.perNode(), 0)));
                }
                int cores = cores(
                        job,
                        request,
                        held.cores(),
                        cluster.nodes().get(node).hardware().cores());
                shares.add(new Share(
                        name,
                        cores == held.cores()
                                ? held
                                : held.with(ResourceKind.CORES, ResourceKind.CORES.onNode(cores))));
            }
        }
        shares.sort(NaturalOrder.by(Share::node));
        return shares;
    }

    /** A job whose cores are not known is taken to have the whole node, so that the node is not shown as free. */
    private static int cores(Job job, Request request, int listed, int ofNode) {
        if (job.state() == JobState.SUSPENDED) {
            return 0;
        }
        return request.needsWholeNodes() || (listed == 0 && !job.totals().knows(ResourceKind.CORES))
                ? ofNode
                : Math.min(listed, ofNode);
    }
}
