package org.placewright.model.site;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.format.script.JobScripts;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.job.Share;
import org.placewright.model.node.Hardware;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Refusal;

/** Completes the jobs of a reading with what only a cluster can tell: what their options ask for, what they hold, and their hops. */
public final class JobResolver {
    private final Cluster cluster;
    private final Fabric fabric;
    private final HostNames names;
    private final long now;
    private final Map<JobOption.Unparsed, Optional<Request>> parsed = new HashMap<>();

    public JobResolver(Cluster cluster, Fabric fabric, long now) {
        this.cluster = cluster;
        this.fabric = fabric;
        this.now = now;
        names = new HostNames(cluster.nodes().names());
    }

    /** A time that the listing lacks is taken to be that at which the job was first seen. */
    public Job resolve(long id, Job listed, long firstSeen) {
        long started = listed.started().orElse(0) > 0 ? listed.started().getAsLong() : firstSeen;
        long ended = listed.ended().orElse(0) > 0 ? listed.ended().getAsLong() : firstSeen;
        Request request = request(listed.request());
        Optional<Run> run = listed.run()
                .map(own -> run(own, request, started))
                .filter(own ->
                        listed.state() == JobState.RUNNING || !own.shares().isEmpty());
        return Job.queued(id, request, listed.submitted() > 0 ? Math.min(listed.submitted(), started) : started)
                .knownAs(listed.externalId())
                .reported(listed.state(), run, Math.max(started, ended), listed.reason());
    }

    /** What a job is known by from one reading to the next. The waiting rest of a Slurm array changes its id as its jobs start. */
    public static String stableId(String id) {
        return id.replaceFirst("_\\[.*", "_[]");
    }

    /** Ends a job that the scheduler no longer lists. */
    public static Job endUnlisted(Job job, long time) {
        return job.finished(
                job.state() == JobState.RUNNING ? JobState.COMPLETED : JobState.CANCELLED,
                time,
                "it left the scheduler's list, which does not say how it ended");
    }

    /** A job whose options cannot be read still has its size. */
    private Request request(Request listed) {
        Request request = listed.option(JobOption.Unparsed.class)
                .flatMap(options -> parsed.computeIfAbsent(options, this::parse))
                .map(listed::withNeedsOf)
                .orElseGet(() -> listed.without(JobOption.Unparsed.class));
        return cluster.queues().isEmpty() ? request.inQueues(List.of()) : request;
    }

    private Optional<Request> parse(JobOption.Unparsed options) {
        try {
            return options.words().isEmpty()
                    ? Optional.empty()
                    : Optional.of(new JobScripts(cluster, "")
                            .read(Optional.empty(), options.syntax(), Shell.quoted(options.words()))
                            .request());
        } catch (Refusal notModelled) {
            return Optional.empty();
        }
    }

    private Run run(Run listed, Request request, long started) {
        List<Share> shares = shares(listed.shares(), request);
        double hops = fabric.meanHops(cluster.nodes()
                        .named(shares.stream().map(Share::node).toList())
                        .toArray())
                .orElse(0);
        // A job that is past its limit and still runs is about to end.
        long deadline = request.limitSeconds().isPresent()
                ? Math.max(now + 1, started + request.limitSeconds().getAsLong())
                : Run.FOREVER;
        return new Run(listed.queue(), started, deadline, shares, List.of(), hops);
    }

    private List<Share> shares(List<Share> listed, Request request) {
        Resources total = Chunk.total(request.chunks());
        Map<String, Share> shares = new TreeMap<>(NaturalOrder.NAMES);
        for (Share share : listed) {
            String name = names.resolve(share.node());
            int cores = share.cores();
            int node = cluster.nodes().indexOf(name);
            if (node >= 0) {
                Hardware hardware = cluster.nodes().get(node).hardware();
                Resources held = Resources.ofCores(
                        cores == 0 || request.needsWholeNodes() ? hardware.cores() : Math.min(cores, hardware.cores()));
                // A reading does not say which devices a job holds, so each node gives an equal part.
                for (ResourceKind kind : ResourceKind.devices()) {
                    long part = total.amount(kind) / listed.size();
                    held = held.with(
                            kind,
                            hardware.amounts(kind).stream()
                                    .limit(1)
                                    .map(first -> first.part(Math.min(part, first.count())))
                                    .toList());
                }
                shares.put(name, new Share(name, held));
            }
        }
        return List.copyOf(shares.values());
    }
}
