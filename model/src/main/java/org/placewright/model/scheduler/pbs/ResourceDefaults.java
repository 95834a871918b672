package org.placewright.model.scheduler.pbs;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Works out a job's {@link ResourceList} in one queue, as its server does. It refuses a request that the server would not take. */
final class ResourceDefaults {
    private static final Set<String> OF_SLOTS = Set.of("nodes", "procs", "size", "ncpus");

    private final PbsSite site;
    private final Definitions definitions;
    private final List<PbsAttributes> owners;
    private final Map<String, ResourceList.Value> values = new TreeMap<>();

    /** Whether a real server has taken the job, so that nothing in it is at fault. */
    private final boolean isAccepted;

    /** The defaults come from these owners, the first before the others. */
    ResourceDefaults(PbsSite site, List<PbsAttributes> owners, boolean isAccepted) {
        this.site = site;
        this.isAccepted = isAccepted;
        definitions = site.definitions();
        this.owners = owners;
    }

    ResourceList of(Map<String, String> stated) {
        stated.forEach((name, text) -> {
            Optional<ResourceDefinition> definition = definitions.find(name);
            if (definition.isEmpty() && site.flavour() == Flavour.PBS && site.isWhole() && !isAccepted) {
                throw definitions.unknown(name);
            }
            // A resource without a value is unset.
            definition
                    .filter(any -> !text.isEmpty())
                    .ifPresent(known -> values.put(known.name(), ResourceList.Value.of(known, text, "")));
        });
        return site.flavour() == Flavour.PBS ? ofPbs() : ofTorque();
    }

    private ResourceList ofPbs() {
        requireNoHostResourceBesideSelect();
        boolean hasTimeRange = values.containsKey("min_walltime");
        fillIn("resources_default", name -> true);
        // A server has this from its installation on, and files that are not its whole configuration may leave it out.
        if (!site.isWhole()) {
            values.putIfAbsent(
                    "ncpus",
                    ResourceList.Value.of(definitions.builtIn("ncpus"), "1", "resources_default.ncpus of the server"));
        }
        fillIn("resources_max", name -> !name.matches("select|place") && !(hasTimeRange && name.equals("walltime")));
        Optional<NodeList> nodes =
                text("nodes").filter(any -> text("select").isEmpty()).map(NodeList::parse);
        List<SelectChunk> stated = text("select")
                .map(SelectChunk::parse)
                .or(() -> nodes.map(this::converted))
                .orElseGet(this::oneChunk);
        PlaceSpec place = text("select").isPresent()
                ? text("place").map(PlaceSpec::parse).orElse(PlaceSpec.FREE)
                : nodes.map(ResourceDefaults::placeOf).orElse(PlaceSpec.FREE.with(PlaceSpec.Arrangement.PACK));
        stated = stated.stream().map(this::checked).toList();
        List<SelectChunk> chunks = stated.stream().map(this::withDefaults).toList();
        sum(chunks);
        return new ResourceList(values, chunks, stated, place);
    }

    /** For #shared the server writes a place that it cannot read itself, and so the job has none. */
    private static PlaceSpec placeOf(NodeList list) {
        return list.use() == PlaceSpec.Use.SHARED
                ? PlaceSpec.FREE
                : new PlaceSpec(PlaceSpec.Arrangement.SCATTER, list.use(), "");
    }

    private void requireNoHostResourceBesideSelect() {
        for (ResourceList.Value value : values.values()) {
            if (value.definition().isOfHosts() && values.containsKey("select") && !isAccepted) {
                throw new Refusal("with select, " + value.definition().name() + " belongs in the chunks, as select=1:"
                        + value.definition().name() + "=" + value.text());
            }
        }
    }

    /** From the queue, and then from the server. */
    private void fillIn(String attribute, Predicate<String> wanted) {
        for (PbsAttributes owner : owners) {
            owner.under(attribute)
                    .forEach((name, text) -> definitions
                            .find(name)
                            .filter(definition -> wanted.test(definition.name())
                                    && definition.amountIfValid(text).isPresent())
                            .ifPresent(definition -> values.putIfAbsent(
                                    definition.name(),
                                    ResourceList.Value.of(
                                            definition, text, attribute + "." + name + " of " + owner.owner()))));
        }
    }

    private List<SelectChunk> oneChunk() {
        Map<String, String> resources = new LinkedHashMap<>();
        values.values().stream()
                .filter(value -> value.definition().isOfHosts())
                .forEach(value -> resources.put(value.definition().name(), value.text()));
        return List.of(SelectChunk.of(1, resources));
    }

    /** The job's ncpus and mem are dealt out over its nodes. */
    private List<SelectChunk> converted(NodeList list) {
        if (list.has("gpus") || list.has("mics")) {
            throw new Refusal("in nodes, PBS has no gpus or mics; write select=1:ncpus=1:ngpus=1, for example");
        }
        long ncpus = stated("ncpus").map(value -> (long) value.amount()).orElse(list.cores());
        if (list.cores() > 0 && (list.has("cpp") ? ncpus != list.cores() : ncpus % list.cores() != 0)) {
            throw new Refusal("its ncpus of " + ncpus + " cannot be dealt out over the "
                    + Words.count(list.cores(), "core") + " of its nodes");
        }
        long factor = Math.max(1, ncpus / Math.max(1, list.cores()));
        return list.parts().stream()
                .map(part -> {
                    Map<String, String> resources = new LinkedHashMap<>();
                    resources.put("ncpus", Long.toString(part.cores() * factor));
                    stated("mem")
                            .ifPresent(memory -> resources.put(
                                    "mem", (long) Math.ceil(memory.amount() / 1024) / list.nodes() + "kb"));
                    for (String property : part.properties()) {
                        boolean isNode = site.cluster().nodes().names().stream().anyMatch(property::equalsIgnoreCase);
                        resources.put(isNode ? "host" : property, isNode ? property : "True");
                    }
                    if (part.processes() > 1) {
                        resources.put("mpiprocs", Integer.toString(part.processes()));
                    }
                    return SelectChunk.of(part.count(), resources);
                })
                .toList();
    }

    /** With the server's own spelling of each name. Files that are not the whole configuration may lack a resource, which then stays. */
    private SelectChunk checked(SelectChunk chunk) {
        Map<String, String> resources = new LinkedHashMap<>();
        chunk.resources().forEach((name, text) -> {
            Optional<ResourceDefinition> definition = definitions.find(name);
            if (definition.isEmpty() && site.isWhole() && !isAccepted) {
                throw definitions.unknown(name);
            }
            if (definition.filter(known -> !known.isOfHosts()).isPresent()) {
                if (!isAccepted) {
                    throw new Refusal(
                            name + " is no resource of hosts, so it cannot stand in a chunk; ask for it with -l " + name
                                    + "=" + text);
                }
                return;
            }
            resources.put(
                    definition
                            .map(known -> ResourceList.Value.of(known, text, "")
                                    .definition()
                                    .name())
                            .orElse(name),
                    text);
        });
        return new SelectChunk(chunk.count(), resources);
    }

    private SelectChunk withDefaults(SelectChunk chunk) {
        Map<String, String> resources = new LinkedHashMap<>(chunk.resources());
        for (PbsAttributes owner : owners) {
            owner.under("default_chunk")
                    .forEach((name, text) -> definitions
                            .find(name)
                            .filter(definition -> definition.amountIfValid(text).isPresent())
                            .ifPresent(definition -> resources.putIfAbsent(definition.name(), text)));
        }
        resources.putIfAbsent("ncpus", "1");
        int usual = SelectChunk.parseCount(Objects.requireNonNullElse(resources.remove("nchunk"), "1"), 1);
        return SelectChunk.of(chunk.count().orElse(usual), resources);
    }

    /** A sum takes the place of a default. A default for a resource that no chunk has stays. */
    private void sum(List<SelectChunk> chunks) {
        Map<ResourceDefinition, Double> sums = new HashMap<>();
        for (SelectChunk chunk : chunks) {
            chunk.resources()
                    .forEach((name, text) -> definitions
                            .find(name)
                            .filter(ResourceDefinition::isUsedUp)
                            .ifPresent(definition ->
                                    sums.merge(definition, chunk.times() * definition.amount(text), Double::sum)));
        }
        sums.put(definitions.builtIn("nodect"), (double) SelectChunk.total(chunks));
        sums.forEach((definition, sum) -> values.put(definition.name(), ResourceList.Value.of(definition, sum)));
    }

    /** A job that gives its size in one way gets no default for any of the others. */
    private ResourceList ofTorque() {
        boolean hasSize = OF_SLOTS.stream().anyMatch(values::containsKey);
        fillIn("resources_default", name -> !(hasSize && OF_SLOTS.contains(name)));
        Optional<NodeList> nodes = text("nodes").map(NodeList::parse);
        if (nodes.filter(list -> list.has("cpp")).isPresent()) {
            throw new Refusal("in nodes, Torque has no ncpus or cpp; write ppn");
        }
        nodes.ifPresent(list ->
                values.put("nodect", ResourceList.Value.of(definitions.builtIn("nodect"), (double) list.nodes())));
        double slots = text("procs").map(Double::parseDouble).orElse(0.0)
                + (double) nodes.map(NodeList::cores).orElse(0L);
        // A job with neither counts as one, whatever its ncpus.
        values.put("procct", ResourceList.Value.of(definitions.builtIn("procct"), Math.max(1, slots)));
        return new ResourceList(values, List.of(), List.of(), PlaceSpec.FREE);
    }

    private Optional<String> text(String name) {
        return Optional.ofNullable(values.get(name)).map(ResourceList.Value::text);
    }

    private Optional<ResourceList.Value> stated(String name) {
        return Optional.ofNullable(values.get(name))
                .filter(value -> value.source().isEmpty());
    }
}
