package org.placewright.model.scheduler.pbs;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.PbsKeys;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.PbsValues;
import org.placewright.model.text.Refusal;

/** A cluster as its PBS or Torque sees it. It is for one thread, since it works its parts out when they are first asked for. */
public final class PbsSite {
    private static final int MAX_REMEMBERED = 100_000;

    /** The longest that can be written as a time. */
    private static final long LONGEST_SECONDS = 3_600 * 9_999_999L;

    private record Asked(Map<String, String> resources, OptionalLong walltime, String queue, boolean isAccepted) {}

    private final Cluster cluster;
    private final Flavour flavour;
    private final PbsAttributes server;
    private final SchedConfig config;
    private final Definitions definitions;
    private final Map<String, PbsQueue> queues = new LinkedHashMap<>();
    private final PbsQueue unknownQueue;
    private final Map<Asked, ResourceList> lists = new HashMap<>();
    private @Nullable QueueOrder order;
    private @Nullable Vnodes vnodes;

    private PbsSite(Cluster cluster, Flavour flavour) {
        this.cluster = cluster;
        this.flavour = flavour;
        server = PbsAttributes.ofServer(cluster, flavour);
        config = SchedConfig.of(server, flavour);
        definitions = new Definitions(
                cluster,
                flavour,
                Stream.concat(
                                Stream.of(server),
                                cluster.queues().stream().map(queue -> PbsAttributes.of(queue, flavour)))
                        .toList());
        cluster.effectiveQueues().forEach(queue -> queues.put(queue.name(), read(queue)));
        unknownQueue = read(Queue.IMPLICIT);
    }

    /** None for a cluster that keeps no setting of either. */
    public static Optional<PbsSite> of(Cluster cluster) {
        return Flavour.of(cluster).map(flavour -> new PbsSite(cluster, flavour));
    }

    private PbsQueue read(Queue queue) {
        PbsAttributes attributes = PbsAttributes.of(queue, flavour);
        List<EntityLimit.Reader> readers = List.of(
                new EntityLimit.Reader(attributes, queue.name(), definitions),
                new EntityLimit.Reader(server, "", definitions));
        return new PbsQueue(
                queue,
                attributes,
                readers.stream()
                        .flatMap(reader -> reader.onRunning(config).stream())
                        .toList(),
                readers.stream().flatMap(reader -> reader.onQueued().stream()).toList());
    }

    public Cluster cluster() {
        return cluster;
    }

    public Flavour flavour() {
        return flavour;
    }

    /** With its scheduler's attributes under {@code sched KEY}, and the {@link PbsKeys}. */
    public PbsAttributes server() {
        return server;
    }

    /** Whether all the server's settings were read, and not only a few. Every server prints such an attribute. */
    public boolean isWhole() {
        return server.get("scheduler_iteration")
                .or(() -> server.get("node_check_rate"))
                .isPresent();
    }

    /** Whether the files define the resource that binds queues to nodes. Otherwise a queue's members are the design's own. */
    public boolean definesQueueResource() {
        return cluster.settings()
                        .passthrough()
                        .anyCase(PassthroughSettings.Dialect.PBS_RESOURCES)
                        .containsKey(Conditions.queueResource(cluster))
                || server.get(PbsKeys.QUEUE_RESOURCE).isPresent();
    }

    public SchedConfig config() {
        return config;
    }

    public Definitions definitions() {
        return definitions;
    }

    public Collection<PbsQueue> queues() {
        return queues.values();
    }

    /** A queue that the cluster no longer has, as a running job may name, has only the server's limits. */
    public PbsQueue queue(String name) {
        return queues.getOrDefault(name, unknownQueue);
    }

    /** The one that it runs or waits in. */
    public String queueOf(Job job) {
        return job.queue().isEmpty() ? cluster.defaultQueue().map(Queue::name).orElse("") : job.queue();
    }

    public QueueOrder order() {
        order = order != null ? order : new QueueOrder(this);
        return order;
    }

    public Vnodes vnodes() {
        vnodes = vnodes != null ? vnodes : new Vnodes(this);
        return vnodes;
    }

    /**
     * Whether PBS's own choice of vnodes holds for a request under a queue's placement. One that was not written for qsub keeps the
     * default placement, unless the site has hosts or values of sharing that only PBS's choice obeys.
     */
    public boolean choosesVnodes(Request request, Queue queue) {
        return flavour == Flavour.PBS
                && queue.get(Settings.PLACEMENT).orElse(Placement.SETS) == Placement.SETS
                && (request.option(JobOption.Qsub.class).isPresent()
                        || (vnodes().hasRulesOfTheirOwn() && PlainRequests.isExact(request)));
    }

    /** In the queue that it names. */
    public boolean choosesVnodes(Request request) {
        return choosesVnodes(
                request, queue(queueOf(Job.queued(0, request, 0))).definition().inheriting(cluster.settings()));
    }

    /** Whether the scheduler takes whole nodes from buckets of like ones for a job, and does not go from host to host. */
    public boolean goesByBuckets(PlaceSpec place, List<SelectChunk> chunks) {
        return place.isExclusive()
                && place.arrangement() != PlaceSpec.Arrangement.PACK
                && !vnodes().hosts().hasVnodes()
                && chunks.stream()
                        .noneMatch(chunk -> chunk.resources().containsKey("host")
                                || chunk.resources().containsKey("vnode"))
                && config.nodeSortKeys().stream().allMatch(key -> key.figure() == SchedConfig.Figure.TOTAL);
    }

    /** Whether it is an amount that the scheduler looks for on vnodes. Cores always are, since the engine never hands out more than a node has. */
    public boolean countsOnVnodes(ResourceDefinition resource) {
        return resource.name().equals("ncpus")
                || (resource.isAmount()
                        && config.counts(resource)
                        && !resource.name().matches("mpiprocs|ompthreads"));
    }

    /** Refuses a request that the server would not take. */
    public ResourceList resources(Request request, String queue) {
        if (lists.size() > MAX_REMEMBERED) {
            lists.clear();
        }
        return lists.computeIfAbsent(
                new Asked(stated(request), request.limitSeconds(), queue, request.is(Request.Flag.ACCEPTED)),
                asked -> new ResourceDefaults(this, List.of(queue(queue).attributes(), server), asked.isAccepted())
                        .of(withWalltime(asked.resources(), asked.walltime())));
    }

    /** What Torque holds against a queue's limits: the job as it comes, with the defaults of its routing queue and none of this one's. */
    ResourceList resourcesOnEntry(Request request, Optional<PbsQueue> router) {
        return router.isPresent()
                ? resources(request, router.get().definition().name())
                : new ResourceDefaults(this, List.of(), false)
                        .of(withWalltime(stated(request), request.limitSeconds()));
    }

    private Map<String, String> stated(Request request) {
        return request.option(JobOption.Qsub.class)
                .<Map<String, String>>map(JobOption.Qsub::resources)
                .orElseGet(() -> PlainRequests.resourcesOf(request, flavour));
    }

    private static Map<String, String> withWalltime(Map<String, String> resources, OptionalLong walltime) {
        Map<String, String> all = new HashMap<>(resources);
        walltime.ifPresent(seconds -> all.put("walltime", PbsValues.time(Math.min(seconds, LONGEST_SECONDS))));
        return all;
    }

    /** For a job that is there already, whatever has been edited since. */
    public ResourceList resourcesIfValid(Request request, String queue) {
        try {
            return resources(request, queue);
        } catch (Refusal noLongerValid) {
            return ResourceList.NONE;
        }
    }
}
