package org.placewright.model.site;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.format.exchange.SiteJob;
import org.placewright.model.format.script.JobScripts;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobEvent;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.job.Share;
import org.placewright.model.node.Hardware;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Turns a real scheduler's jobs into ours, on a cluster that has their nodes. */
public final class SiteJobs {
    private final Cluster cluster;
    private final Fabric fabric;
    private final HostNames names;
    private final long now;
    private final Map<SiteJob.Ask, Request> requests = new HashMap<>();

    public SiteJobs(Cluster cluster, Fabric fabric, long now) {
        this.cluster = cluster;
        this.fabric = fabric;
        this.now = now;
        names = new HostNames(cluster.nodes().names());
    }

    /** A time that the listing lacks is taken to be that at which the job was first seen. */
    public Job convert(long id, SiteJob real, long firstSeen) {
        SiteJob.Times times = real.times();
        long started = times.started() > 0 ? times.started() : firstSeen;
        Request request = requests.computeIfAbsent(real.ask(), this::request)
                .named(real.name(), real.user())
                .inQueues(cluster.queues().isEmpty() ? List.of() : Words.list(real.queue()))
                .timed(times.limit() > 0 ? OptionalLong.of(times.limit()) : OptionalLong.empty(), OptionalLong.empty());
        Job job = Job.queued(id, request, times.submitted() > 0 ? Math.min(times.submitted(), started) : started)
                .knownAs(real.id());
        List<Share> shares = shares(real, request);
        if (real.state() == JobState.HELD) {
            job = job.waiting(JobState.HELD, new JobEvent(job.submitted(), JobEvent.Kind.HELD, ""));
        } else if (real.state() == JobState.RUNNING || !shares.isEmpty()) {
            double hops = fabric.meanHops(cluster.nodes()
                            .named(shares.stream().map(Share::node).toList())
                            .toArray())
                    .orElse(0);
            // A job that is past its limit and still runs is about to end.
            job = job.running(new Run(
                    real.queue(),
                    started,
                    times.limit() > 0 ? Math.max(now + 1, started + times.limit()) : Run.FOREVER,
                    shares,
                    List.of(),
                    hops));
        }
        return real.state().isFinished()
                ? job.finished(
                        real.state(), Math.max(started, times.ended() > 0 ? times.ended() : firstSeen), real.reason())
                : job.waitingFor(real.reason(), Optional.empty());
    }

    /** What a job is known by from one reading to the next. The waiting rest of a Slurm array changes its id as its jobs start. */
    public static String lastingId(String id) {
        return id.replaceFirst("_\\[.*", "_[]");
    }

    /** Ends a job that the scheduler no longer lists. */
    public static Job departed(Job job, long time) {
        return job.finished(
                job.state() == JobState.RUNNING ? JobState.COMPLETED : JobState.CANCELLED,
                time,
                "it left the scheduler's list, which does not say how it ended");
    }

    /** What cannot be read as a request still has its size. */
    private Request request(SiteJob.Ask ask) {
        int nodes = Math.max(1, ask.nodes());
        Request bySize =
                Request.of(Chunk.of(nodes, Chunk.Unit.NODE, Resources.ofCores(Math.max(1, ask.cores() / nodes))));
        try {
            return ask.options().isEmpty()
                    ? bySize
                    : new JobScripts(cluster, "")
                            .read(Optional.empty(), ask.syntax(), Shell.quoted(ask.options()))
                            .request();
        } catch (Refusal notModelled) {
            return bySize;
        }
    }

    private List<Share> shares(SiteJob real, Request request) {
        Resources total = Chunk.total(request.chunks());
        Map<String, Share> shares = new TreeMap<>(NaturalOrder.NAMES);
        real.cores().forEach((name, cores) -> {
            int node = cluster.nodes().indexOf(names.resolve(name));
            if (node >= 0) {
                Hardware hardware = cluster.nodes().get(node).hardware();
                Resources held = Resources.ofCores(
                        cores == 0 || request.needsWholeNodes() ? hardware.cores() : Math.min(cores, hardware.cores()));
                // A reading does not say which devices a job holds, so each node gives an equal part, of its first
                // type.
                for (ResourceKind kind : ResourceKind.devices()) {
                    long part = total.amount(kind) / real.cores().size();
                    held = held.with(
                            kind,
                            hardware.amounts(kind).stream()
                                    .limit(1)
                                    .map(first -> first.part(Math.min(part, first.count())))
                                    .toList());
                }
                shares.put(names.resolve(name), new Share(names.resolve(name), held));
            }
        });
        return List.copyOf(shares.values());
    }
}
