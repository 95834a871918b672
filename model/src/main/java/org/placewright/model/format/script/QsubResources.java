package org.placewright.model.format.script;

import static org.placewright.model.resource.ResourceKind.GPUS;
import static org.placewright.model.resource.ResourceKind.MEMORY;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Queue;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.format.io.PbsValues;
import org.placewright.model.format.io.Place;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.Node;
import org.placewright.model.resource.Resources;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.PbsSizes;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/** The chunks that the resources of {@code qsub -l} come to: PBS's select and place, Torque's nodes, or amounts for the whole job. */
final class QsubResources {
    private static final Set<String> HARMLESS =
            Set.of("mpiprocs", "ompthreads", "cput", "pcput", "pvmem", "nice", "prologue", "epilogue");
    private static final Set<String> AMOUNTS = Set.of("ncpus", "mem", "ngpus");
    private static final Set<String> GPU_MODES =
            Set.of("shared", "exclusive", "exclusive_thread", "exclusive_process", "default", "reseterr");

    private final Cluster cluster;
    private final Optional<Queue> queue;
    private final Map<String, Directive> resources;
    private final List<String> warnings;

    QsubResources(Cluster cluster, Optional<Queue> queue, Map<String, Directive> resources, List<String> warnings) {
        this.cluster = cluster;
        this.queue = queue;
        this.resources = new LinkedHashMap<>(resources);
        this.warnings = warnings;
    }

    Request request() {
        Optional<Directive> select = take("select");
        Optional<Directive> place = take("place");
        Optional<Directive> nodes = take("nodes");
        if (nodes.isPresent() && (select.isPresent() || place.isPresent())) {
            throw nodes.get().error("it cannot be used together with select or place");
        }
        if (place.isPresent() && select.isEmpty()) {
            throw place.get().error("it needs a select");
        }
        Selection features = Selection.allOf(take("feature").stream()
                .flatMap(directive -> Stream.of(directive.value().split(":", -1)))
                .map(either -> Selection.anyOf(
                        Stream.of(either.split("\\|", -1)).map(this::property).toList())));
        Request request = select.isPresent()
                ? selected(select.get(), place)
                : Request.of(nodes.map(this::nodes).orElseGet(this::wholeJob).toArray(Chunk[]::new));
        resources.values().stream()
                .filter(directive -> !HARMLESS.contains(directive.name()))
                .forEach(directive -> warnings.add(directive.notModelled()));
        return request.requiring(features);
    }

    private Request selected(Directive select, Optional<Directive> given) {
        AMOUNTS.stream()
                .sorted()
                .map(resources::get)
                .filter(Objects::nonNull)
                .findFirst()
                .ifPresent(amount -> {
                    throw amount.error("with select, it belongs in the chunks, as select=1:" + amount.name() + "="
                            + amount.value());
                });
        Directive place = given.orElseGet(
                () -> new Directive("place", kept("resources_default.place").orElse("free"), select.place()));
        List<String> words = List.of(place.value().split(":", -1));
        words.stream()
                .filter(word -> !word.matches("free|pack|scatter|vscatter|excl|exclhost|shared|group=[\\w-]+"))
                .findFirst()
                .ifPresent(word -> {
                    throw place.error(Words.quote(word)
                            + " is not free, pack, scatter, vscatter, excl, exclhost, shared or group=NAME");
                });
        if (Stream.of("free|pack|v?scatter", "excl.*|shared", "group=.*")
                .anyMatch(kind ->
                        words.stream().filter(word -> word.matches(kind)).count() > 1)) {
            throw place.error("it takes one arrangement, one kind of sharing and one group at most");
        }
        Chunk.Unit unit = words.stream().anyMatch(word -> word.endsWith("scatter")) ? Chunk.Unit.NODE : Chunk.Unit.TASK;
        List<Chunk> chunks = parts(select, select.value()).stream()
                .map(text -> chunk(text, unit, select))
                .toList();
        select.as(any -> ArraysAndDependencies.requireChunks(
                chunks.stream().mapToLong(Chunk::count).sum()));
        Request request = Request.of((words.contains("pack") ? List.of(packed(chunks)) : chunks).toArray(Chunk[]::new))
                .with(Request.Flag.WHOLE_NODES, words.stream().anyMatch(word -> word.startsWith("excl")));
        return words.stream()
                .filter(word -> word.startsWith("group="))
                .findFirst()
                .map(word -> request.with(new JobOption.InGroup(word.substring("group=".length()))))
                .orElse(request);
    }

    private static List<String> parts(Directive directive, String joined) {
        directive.as(any -> ArraysAndDependencies.requireChunks(
                (int) joined.chars().filter(c -> c == '+').count() + 1));
        return List.of(joined.split("\\+", -1));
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

    private Chunk chunk(String text, Chunk.Unit unit, Directive select) {
        List<String> parts = new ArrayList<>(List.of(text.split(":", -1)));
        int count = parts.get(0).contains("=") ? 1 : new Directive("select", parts.remove(0), select.place()).count(1);
        Map<String, Directive> asked = new LinkedHashMap<>();
        for (String part : parts) {
            String[] pair = part.split("=", 2);
            if (pair.length < 2 || pair[0].isEmpty() || pair[1].isEmpty()) {
                throw select.error("a chunk takes name=value, not " + Words.quote(part)
                        + (part.matches("[A-Za-z][\\w-]*") ? "; for a tag write " + part + "=True" : ""));
            }
            if (asked.put(pair[0], new Directive(pair[0], pair[1], select.place())) != null) {
                throw select.error(pair[0] + " stands twice in one chunk");
            }
        }
        return chunk(count, unit, asked, select.place());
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
                .plus(MEMORY.of(amount.apply("mem").map(this::mebibytes).orElse(0L)))
                .plus(GPUS.of(
                        amount.apply("ngpus")
                                .map(directive -> directive.count(0))
                                .orElse(0),
                        Optional.ofNullable(asked.get("gpu_type"))
                                .map(Directive::value)
                                .orElse("")));
        return Chunk.of(count, unit, each)
                .requiring(Selection.allOf(asked.values().stream()
                        .filter(directive -> !HARMLESS.contains(directive.name()))
                        .map(this::condition)));
    }

    /** Without select or nodes, what concerns a host makes one chunk. Torque's procs are tasks anywhere. */
    private List<Chunk> wholeJob() {
        Optional<Directive> tasks = take("procs");
        if (tasks.isPresent()) {
            return withMemory(List.of(Chunk.cores(tasks.get().count(1))));
        }
        Map<String, Directive> onHosts = new LinkedHashMap<>();
        List.copyOf(resources.keySet()).stream()
                .filter(name ->
                        AMOUNTS.contains(name) || name.matches("host|vnode|gpu_type|gpu_mem") || isOnNodes(name))
                .forEach(name -> take(name).ifPresent(directive -> onHosts.put(name, directive)));
        return withMemory(List.of(chunk(1, Chunk.Unit.NODE, onHosts, Doc.NOWHERE)));
    }

    /** As {@code 4:ppn=8:ecc+2:x}. A word after a hash holds for every part. */
    private List<Chunk> nodes(Directive directive) {
        List<String> common = List.of(directive.value().split("#", -1));
        List<Chunk> chunks = new ArrayList<>();
        for (String part : parts(directive, common.get(0))) {
            List<String> words = new ArrayList<>(List.of(part.split(":", -1)));
            int count = words.get(0).matches("-?\\d+")
                    ? new Directive("nodes", words.remove(0), directive.place()).count(1)
                    : 1;
            words.addAll(common.subList(1, common.size()));
            Map<String, Integer> amounts = new HashMap<>();
            List<Selection> properties = new ArrayList<>();
            for (String word : words) {
                String[] pair = word.split("=", 2);
                if (pair.length == 2 && pair[0].matches("ppn|gpus|mics")) {
                    amounts.put(
                            pair[0],
                            new Directive(pair[0], pair[1], directive.place()).count(pair[0].equals("ppn") ? 1 : 0));
                } else if (pair.length == 2 || word.isEmpty()) {
                    throw directive.error(
                            word.isEmpty()
                                    ? "a part of it is empty"
                                    : "only ppn, gpus and mics take a value here, not " + Words.quote(word)
                                            + "; put it after a comma");
                } else if (!(amounts.containsKey("gpus") && GPU_MODES.contains(word))) {
                    properties.add(property(word));
                }
            }
            if (amounts.containsKey("mics")) {
                warnings.add(directive.warning("asks for mics, which are not modelled"));
            }
            chunks.add(Chunk.of(
                            count,
                            Chunk.Unit.NODE,
                            Resources.ofCores(amounts.getOrDefault("ppn", 1))
                                    .plus(GPUS.of(amounts.getOrDefault("gpus", 0))))
                    .requiring(Selection.allOf(properties.stream())));
        }
        int gpus = take("ngpus").map(total -> total.count(0)).orElse(0);
        long all = chunks.stream().mapToLong(Chunk::count).sum();
        return withMemory(chunks.stream()
                .map(chunk -> Chunk.of(chunk.count(), chunk.unit(), chunk.each().plus(GPUS.of((gpus + all - 1) / all)))
                        .requiring(chunk.constraint()))
                .toList());
    }

    /** Torque's mem is for the whole job, and pmem for each core. */
    private List<Chunk> withMemory(List<Chunk> chunks) {
        long units = chunks.stream().mapToLong(Chunk::count).sum();
        long shared = take("mem")
                .map(this::mebibytes)
                .map(total -> (total + units - 1) / units)
                .orElse(0L);
        long perCore = take("pmem").map(this::mebibytes).orElse(0L);
        return chunks.stream()
                .map(chunk -> {
                    Resources each = chunk.each();
                    long memory =
                            Math.max(each.amount(MEMORY), Math.max(shared, Resources.product(perCore, each.cores())));
                    return Chunk.of(
                                    chunk.count(),
                                    chunk.unit(),
                                    each.with(MEMORY, MEMORY.of(memory).amounts()))
                            .requiring(chunk.constraint());
                })
                .toList();
    }

    private long mebibytes(Directive directive) {
        long bytes = directive.as(PbsSizes::bytes);
        if (directive.value().matches("[1-9]\\d{0,5}")) {
            warnings.add(directive.warning("has no unit, so it is " + Words.count(bytes, "byte")));
        }
        return (bytes + Sizes.MIB - 1) / Sizes.MIB;
    }

    /** A tag, unless it is a node's name. */
    private Selection property(String word) {
        String node = new HostNames(cluster.nodes().names()).resolve(word);
        return cluster.tag(word).isEmpty() && cluster.nodes().has(node)
                ? Selection.ofNodes(List.of(node))
                : new Selection.Named(Selection.Space.TAG, word);
    }

    private Selection condition(Directive resource) {
        String name = resource.name();
        String value = resource.value();
        if (name.matches("host|vnode")) {
            return Selection.ofNodes(hostsNamed(value));
        }
        if (name.matches("gpu_type|gpu_mem") && !isOnNodes(name)) {
            return name.equals("gpu_type")
                    ? new Selection.Comparison("gpu-type", Selection.Operator.EQUAL, value)
                    : new Selection.Comparison("gpu-memory", Selection.Operator.AT_LEAST, mebibytes(resource) + "MB");
        }
        if (!cluster.setsWithKey(name).isEmpty()) {
            return new Selection.Named(
                    Selection.Space.SET,
                    cluster.setsWithKey(name).stream()
                            .filter(set -> set.value().equals(value))
                            .map(PlacementSet::name)
                            .findFirst()
                            .orElse(name + "=" + value));
        }
        if (!cluster.nodes().attributeNames().contains(name)) {
            return ofNoAttribute(resource);
        }
        boolean isAmount = cluster.nodes().list().stream()
                .map(node -> node.spec().attributes().get(name))
                .anyMatch(known -> known instanceof Attribute.Size || known instanceof Attribute.Quantity);
        return new Selection.Comparison(
                name,
                isAmount ? Selection.Operator.AT_LEAST : Selection.Operator.EQUAL,
                value.matches("(?i)true|false") ? value.toLowerCase(Locale.ROOT) : value);
    }

    private Selection ofNoAttribute(Directive resource) {
        String name = resource.name();
        String value = resource.value();
        if (cluster.tag(name).isPresent() || value.matches("(?i)true|false")) {
            Selection tag = new Selection.Named(Selection.Space.TAG, name);
            return resource.as(PbsValues::flag) ? tag : new Selection.Not(tag);
        }
        if (name.equalsIgnoreCase(cluster.settings()
                .passthrough()
                .of(PassthroughSettings.Dialect.PBS)
                .getOrDefault("queue_resource", "Qlist"))) {
            return new Selection.Named(Selection.Space.QUEUE, value);
        }
        if (name.equals(PlacementSet.DEFAULT_KEY) && cluster.wiring().has(value)) {
            return new Selection.Named(Selection.Space.SWITCH, value);
        }
        if (name.matches("arch|vmem|aoe|eoe")) {
            warnings.add(resource.notModelled());
            return new Selection.All();
        }
        return new Selection.Comparison(name, Selection.Operator.EQUAL, value);
    }

    /** A host's name matches in any case, and stands for all its vnodes. */
    private List<String> hostsNamed(String host) {
        String known = new HostNames(cluster.nodes().names()).resolve(host);
        List<String> names = cluster.nodes().list().stream()
                .filter(node -> node.name().equalsIgnoreCase(known)
                        || host.equalsIgnoreCase(node.spec()
                                .passthrough()
                                .of(PassthroughSettings.Dialect.PBS)
                                .get("resources_available.host")))
                .map(Node::name)
                .toList();
        return names.isEmpty() ? List.of(host) : names;
    }

    private boolean isOnNodes(String name) {
        return cluster.tag(name).isPresent()
                || cluster.nodes().attributeNames().contains(name)
                || !cluster.setsWithKey(name).isEmpty();
    }

    private Optional<String> kept(String key) {
        return Stream.concat(
                        queue.map(Queue::passthrough).stream(),
                        Stream.of(cluster.settings().passthrough()))
                .map(passthrough ->
                        passthrough.of(PassthroughSettings.Dialect.PBS).get(key))
                .filter(Objects::nonNull)
                .findFirst();
    }

    private Optional<Directive> take(String name) {
        return Optional.ofNullable(resources.remove(name));
    }
}
