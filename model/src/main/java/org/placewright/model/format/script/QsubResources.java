package org.placewright.model.format.script;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.io.Place;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.scheduler.pbs.Conditions;
import org.placewright.model.scheduler.pbs.Flavour;
import org.placewright.model.scheduler.pbs.NodeList;
import org.placewright.model.scheduler.pbs.PbsSite;
import org.placewright.model.scheduler.pbs.PlaceSpec;
import org.placewright.model.scheduler.pbs.ResourceDefinition;
import org.placewright.model.scheduler.pbs.SelectChunk;
import org.placewright.model.scheduler.pbs.TorqueChunks;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.PbsSizes;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/**
 * The chunks that the resources of {@code qsub -l} come to: PBS's select and place, Torque's nodes, or amounts for the whole job. On a
 * site of PBS they are only what the job is shown to ask for, since its server has the last word.
 */
final class QsubResources {
    private static final Set<String> HARMLESS =
            Set.of("mpiprocs", "ompthreads", "cput", "pcput", "pvmem", "nice", "prologue", "epilogue");
    private static final List<String> AMOUNTS = List.of("mem", "ncpus", "ngpus");

    private final Conditions conditions;
    private final Optional<PbsSite> site;
    private final Optional<Queue> queue;
    private final Map<String, Directive> resources;
    private final List<String> warnings;

    QsubResources(
            Cluster cluster,
            Optional<PbsSite> site,
            Optional<Queue> queue,
            Map<String, Directive> resources,
            List<String> warnings) {
        this.site = site;
        this.queue = queue;
        this.resources = new LinkedHashMap<>(resources);
        this.warnings = warnings;
        conditions = new Conditions(cluster);
    }

    Request request() {
        for (Directive unset : resources.values().stream()
                .filter(directive -> directive.value().isEmpty())
                .toList()) {
            if (unset.name().matches("select|place|nodes")) {
                throw unset.error("it needs a value");
            }
            warnings.add(unset.warning("has no value, and so asks for nothing"));
            resources.remove(unset.name());
        }
        Optional<Directive> select = take("select");
        Optional<Directive> place = take("place");
        Optional<Directive> nodes = take("nodes");
        if (nodes.isPresent() && (select.isPresent() || place.isPresent())) {
            throw nodes.get().error("it cannot be used together with select or place");
        }
        if (place.isPresent() && select.isEmpty()) {
            throw place.get().error("it needs a select");
        }
        Selection features = Selection.allOf(take("feature").map(Directive::value).map(conditions::features).stream());
        Request request = select.isPresent()
                ? selected(select.get(), place)
                : nodes.isPresent() || resources.containsKey("procs") ? listed(nodes) : wholeJob();
        resources.values().stream()
                .filter(directive -> !isHeeded(directive.name()))
                .forEach(directive -> warnings.add(directive.notModelled()));
        return request.requiring(features);
    }

    private Request selected(Directive select, Optional<Directive> given) {
        for (String name : AMOUNTS) {
            Directive amount = resources.get(name);
            if (amount != null) {
                throw amount.error("with select, it belongs in the chunks, as select=1:" + name + "=" + amount.value());
            }
        }
        PlaceSpec place = given.orElseGet(() ->
                        new Directive("place", kept("resources_default.place").orElse("free"), select.place()))
                .as(PlaceSpec::parse);
        List<Chunk> chunks = select.as(SelectChunk::parse).stream()
                .map(chunk -> {
                    Map<String, Directive> asked = new LinkedHashMap<>();
                    chunk.resources()
                            .forEach((name, value) -> asked.put(name, new Directive(name, value, select.place())));
                    return chunk(
                            chunk.times(), place.scatters() ? Chunk.Unit.NODE : Chunk.Unit.TASK, asked, select.place());
                })
                .toList();
        Request request = Request.of(
                        (place.arrangement() == PlaceSpec.Arrangement.PACK ? List.of(packed(chunks)) : chunks)
                                .toArray(Chunk[]::new))
                .with(Request.Flag.WHOLE_NODES, place.isExclusive());
        return place.group().isEmpty() ? request : request.with(new JobOption.InGroup(place.group()));
    }

    private static Chunk packed(List<Chunk> chunks) {
        return Chunk.of(
                        1,
                        Chunk.Unit.NODE,
                        chunks.stream()
                                .map(chunk -> chunk.each().times(chunk.count()))
                                .reduce(Resources.NONE, Resources::plus))
                .requiring(Selection.allOf(chunks.stream().map(Chunk::constraint)));
    }

    /** What a chunk leaves out comes from the queue's default_chunk, and then the server's. */
    private Chunk chunk(int count, Chunk.Unit unit, Map<String, Directive> asked, Place place) {
        Function<String, Optional<Directive>> amount = name -> Optional.ofNullable(asked.remove(name))
                .or(() -> kept("default_chunk." + name).map(value -> new Directive(name, value, place)));
        Resources each = Resources.ofCores(Math.max(
                        1,
                        amount.apply("ncpus")
                                .map(directive -> directive.count(0))
                                .orElse(1)))
                .plus(ResourceKind.MEMORY.of(
                        amount.apply("mem").map(this::mebibytes).orElse(0L)))
                .plus(ResourceKind.GPUS.of(
                        amount.apply("ngpus")
                                .map(directive -> directive.count(0))
                                .orElse(0),
                        Optional.ofNullable(asked.get(Conditions.GPU_TYPE))
                                .map(Directive::value)
                                .orElse("")));
        return Chunk.of(count, unit, each)
                .requiring(Selection.allOf(asked.values().stream()
                        .filter(directive -> !HARMLESS.contains(directive.name()))
                        .map(this::condition)));
    }

    /** Without select or nodes, what concerns a host makes one chunk. */
    private Request wholeJob() {
        Map<String, Directive> onHosts = new LinkedHashMap<>();
        List.copyOf(resources.keySet()).stream()
                .filter(name -> AMOUNTS.contains(name)
                        || name.matches("host|vnode|gpu_type|gpu_mem")
                        || conditions.isOnNodes(name))
                .forEach(name -> take(name).ifPresent(directive -> onHosts.put(name, directive)));
        Chunk chunk = chunk(1, Chunk.Unit.NODE, onHosts, Doc.NOWHERE);
        return Request.of(
                new TorqueChunks(conditions, sizes()).withMemory(List.of(chunk)).get(0));
    }

    private Request listed(Optional<Directive> nodes) {
        Optional<NodeList> list = nodes.map(directive -> directive.as(NodeList::parse));
        if (list.filter(own -> own.has("mics")).isPresent()) {
            warnings.add(nodes.get().warning("asks for mics, which are not modelled"));
        }
        Map<String, String> sizes = sizes();
        nodes.ifPresent(directive -> sizes.put("nodes", directive.value()));
        return Request.of(new TorqueChunks(conditions, sizes).all().toArray(Chunk[]::new))
                .with(
                        Request.Flag.WHOLE_NODES,
                        list.filter(own -> own.use() == PlaceSpec.Use.EXCL).isPresent());
    }

    /** Takes the resources that {@link TorqueChunks} reads. They are checked here, so that a fault is given with its line. */
    private Map<String, String> sizes() {
        Map<String, String> sizes = new HashMap<>();
        Stream.of("mem", "pmem")
                .flatMap(name -> take(name).stream())
                .forEach(size -> sizes.put(size.name(), mebibytes(size) + "mb"));
        take("procs").ifPresent(count -> sizes.put("procs", Integer.toString(count.count(1))));
        take("ngpus").ifPresent(count -> sizes.put("ngpus", Integer.toString(count.count(0))));
        return sizes;
    }

    private long mebibytes(Directive directive) {
        long bytes = directive.as(PbsSizes::bytes);
        if (directive.value().matches("[1-9]\\d{0,5}")) {
            warnings.add(directive.warning("has no unit, so it is " + Words.count(bytes, "byte")));
        }
        return (bytes + Sizes.MIB - 1) / Sizes.MIB;
    }

    private Selection condition(Directive resource) {
        String name = resource.name();
        Optional<ResourceDefinition> uncounted = definitionInPbs(name)
                .filter(known -> !site.orElseThrow().config().counts(known));
        if (uncounted.isPresent()) {
            warnings.add(resource.warning("is not on the resources line of sched_config, so the scheduler ignores it"));
        } else if (name.matches("arch|vmem|aoe|eoe")
                && !conditions.isOnNodes(name)
                && definitionInPbs(name).isEmpty()) {
            warnings.add(resource.notModelled());
        } else {
            return resource.as(value -> conditions.of(name, value));
        }
        return new Selection.All();
    }

    /** Whether a resource of the whole job has its effect, or needs none. */
    private boolean isHeeded(String name) {
        return HARMLESS.contains(name) || definitionInPbs(name).isPresent();
    }

    private Optional<ResourceDefinition> definitionInPbs(String name) {
        return site.filter(own -> own.flavour() == Flavour.PBS)
                .flatMap(own -> own.definitions().find(name));
    }

    private Optional<String> kept(String key) {
        return site.filter(own -> own.flavour() == Flavour.PBS)
                .flatMap(own -> queue.flatMap(
                                named -> own.queue(named.name()).attributes().get(key))
                        .or(() -> own.server().get(key)));
    }

    private Optional<Directive> take(String name) {
        return Optional.ofNullable(resources.remove(name));
    }
}
