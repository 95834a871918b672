package org.placewright.model.format.pbs;

import static org.placewright.model.resource.ResourceKind.GPUS;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Queue;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.format.exchange.LegalNames;
import org.placewright.model.format.exchange.NodeLabels;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.scheduler.pbs.Conditions;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.SettingValues;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.PbsSizes;
import org.placewright.model.text.PbsValues;
import org.placewright.model.text.Sizes;

/** The state that a PBS server must have to stand for a cluster. */
final class PbsEncoder {
    private static final LegalNames.Rule NODE = LegalNames.Rule.allowing("A-Za-z0-9._\\[\\]^/-")
            .startingWith("A-Za-z0-9", "n")
            .atMost(79)
            .ignoringCase();
    private static final LegalNames.Rule VALUE = LegalNames.Rule.allowing("A-Za-z0-9._:+/-");

    private static final int MAX_PRIORITY = 1023;

    private final Cluster cluster;
    private final ExportNotes notes;
    private final ServerState state = new ServerState();
    private final PbsResources resources;
    private final LegalNames queueNames;
    private final List<ServerState.Entry> nodes;

    PbsEncoder(Cluster cluster, ExportNotes notes) {
        this.cluster = cluster;
        this.notes = notes;
        resources = new PbsResources(cluster, state, notes);
        queueNames = new LegalNames(cluster.queues().stream().map(Queue::name).toList(), PbsVariant.PBS.queueName());
        LegalNames nodeNames = new LegalNames(cluster.nodes().names(), NODE);
        nodes = cluster.nodes().list().stream()
                .map(node -> node(state.entry(ServerState.Kind.NODE, nodeNames.of(node.name())), node.spec()))
                .toList();
        nodeNames.report("node", notes);
        queueNames.report("queue", notes);
        cluster.tags()
                .forEach(tag -> tag.spellings()
                        .forEach(spelling -> cluster.members(tag).stream()
                                .forEach(node -> resources.give(
                                        nodes.get(node),
                                        resources.tags().of(spelling),
                                        ResourceType.BOOLEAN,
                                        "True"))));
        sets();
        server();
        cluster.queues().forEach(this::queue);
        new QueueNodeBinding(cluster, state, nodes, resources, queueNames, notes).bind();
        cluster.queues()
                .forEach(queue -> QueueSettings.writeFlags(
                        queue, state.entry(ServerState.Kind.QUEUE, queueNames.of(queue.name()))));
        fitPriorities();
        RunLimitStyles.unify(state, notes);
        definePassthroughResources();
    }

    ServerState state() {
        return state;
    }

    private ServerState.Entry node(ServerState.Entry entry, NodeSpec spec) {
        Hardware hardware = spec.hardware();
        entry.set(DefaultChunks.AVAILABLE + ".ncpus", Integer.toString(hardware.cores()));
        if (hardware.memoryMiB() > 0) {
            entry.set(DefaultChunks.AVAILABLE + ".mem", PbsSizes.size(hardware.memoryMiB() * Sizes.MIB));
        }
        if (hardware.amount(GPUS) > 0) {
            resources.give(entry, "ngpus", ResourceType.LONG, Long.toString(hardware.amount(GPUS)));
        }
        if (hardware.amounts(GPUS).size() == 1
                && !hardware.amounts(GPUS).get(0).type().isEmpty()) {
            resources.give(
                    entry,
                    Conditions.GPU_TYPE,
                    ResourceType.STRING,
                    hardware.amounts(GPUS).get(0).type());
        }
        spec.attributes().forEach((name, value) -> {
            String text = ResourceType.write(value);
            boolean isPointer = text.startsWith("@");
            if (text.isBlank()
                    || isPointer
                    || value instanceof Attribute.Flag
                    || !resources.typeOf(name).read(text).equals(value)) {
                notes.add(
                        "a resource has one type and no empty value, and a flag is a tag, so these attributes read back otherwise",
                        name);
            }
            if (!text.isBlank() && !isPointer) {
                resources.give(entry, resources.attribute(name), resources.typeOf(name), text);
            }
        });
        spec.passthrough()
                .of(PassthroughSettings.Dialect.PBS)
                .forEach((key, value) -> entry.set(key, value.replace(PassthroughSettings.NODE_NAME, entry.name())));
        entry.get("sharing")
                .ifPresent(sharing -> notes.add(
                        "qmgr cannot set a node's sharing, which belongs in its MoM's configuration", sharing.value()));
        entry.unset("sharing");
        for (ServerState.Setting setting : List.copyOf(entry.settings())) {
            if (setting.value().startsWith("@")
                    && setting.under(DefaultChunks.AVAILABLE)
                            .filter(ResourceType::isBuiltInAmount)
                            .isPresent()) {
                notes.add(
                        "qmgr cannot point a built-in resource at another vnode, which belongs in its MoM's configuration",
                        setting.key());
                entry.unset(setting.key());
            }
        }
        NodeStates.write(spec.designed(), PbsVariant.PBS, entry);
        return entry;
    }

    private void sets() {
        Map<String, List<PlacementSet>> byKey = cluster.sets().stream()
                .collect(Collectors.groupingBy(PlacementSet::key, TreeMap::new, Collectors.toList()));
        byKey.forEach((key, sets) -> {
            LegalNames values =
                    new LegalNames(sets.stream().map(PlacementSet::value).toList(), VALUE);
            values.report("set", notes);
            NodeLabels labels = new NodeLabels(cluster);
            sets.stream()
                    .sorted(Comparator.comparingInt(set -> cluster.members(set).size()))
                    .forEach(set -> labels.add(values.of(set.value()), cluster.members(set)));
            IntStream.range(0, nodes.size())
                    .filter(node -> !labels.of(node).isEmpty())
                    .forEach(node -> resources.give(
                            nodes.get(node),
                            resources.key(key),
                            ResourceType.STRING_ARRAY,
                            String.join(",", labels.of(node))));
            sets.stream()
                    .filter(set -> cluster.members(set).isEmpty())
                    .forEach(set -> notes.add("sets with no node are left out", set.name()));
        });
    }

    private void server() {
        ServerState.Entry server = state.entry(ServerState.Kind.SERVER, "");
        Map<String, String> passthrough = cluster.settings().passthrough().of(PassthroughSettings.Dialect.PBS);
        new ServerSettings(PbsVariant.PBS).write(cluster, state);
        SettingValues scheduling = cluster.settings().values();
        QueueSettings.writePlace(scheduling.get(Settings.WHOLE_NODES), server);
        cluster.queues().stream()
                .filter(queue -> queue.is(Settings.DEFAULT))
                .forEach(queue -> server.set("default_queue", queueNames.of(queue.name())));
        List<String> keys = scheduling.has(Settings.SET_KEYS) ? scheduling.get(Settings.SET_KEYS) : cluster.setKeys();
        if (!keys.isEmpty() || scheduling.has(Settings.SPAN_SETS) || scheduling.has(Settings.ONLY_EXPLICIT_SETS)) {
            state.entry(ServerState.Kind.SCHED, "")
                    .set("only_explicit_psets", PbsValues.of(scheduling.get(Settings.ONLY_EXPLICIT_SETS)))
                    .set("do_not_span_psets", PbsValues.of(!scheduling.get(Settings.SPAN_SETS)));
        }
        if (keys.isEmpty()) {
            return;
        }
        boolean someQueues = cluster.queues().stream()
                .anyMatch(queue -> queue.get(Settings.PLACEMENT).equals(Optional.of(Placement.SETS))
                        && !queue.get(Settings.SET_KEYS).isEmpty());
        boolean everyQueue = scheduling
                .get(Settings.PLACEMENT)
                .map(placement -> placement == Placement.SETS)
                .orElse(!passthrough.containsKey(PbsDecoder.GROUPING) && !someQueues);
        if (everyQueue || !someQueues) {
            writeKeys(keys, server);
        }
        server.set(PbsDecoder.GROUPING, PbsValues.of(everyQueue || someQueues));
        if (everyQueue && scheduling.get(Settings.PLACEMENT).isEmpty()) {
            notes.add("grouping is turned on, so the placement reads back as sets");
        }
        if (!scheduling.get(Settings.SPAN_SETS)) {
            notes.add("in OpenPBS 23.06 a job with place=excl spans sets in spite of do_not_span_psets");
        }
    }

    private void writeKeys(List<String> keys, ServerState.Entry entry) {
        keys.forEach(key -> resources.define(resources.key(key), ResourceType.STRING_ARRAY, "h"));
        entry.set(PbsDecoder.KEY, keys.stream().map(resources::key).collect(Collectors.joining(",")));
    }

    private void queue(Queue queue) {
        ServerState.Entry entry = state.entry(ServerState.Kind.QUEUE, queueNames.of(queue.name()));
        new QueueSettings(PbsVariant.PBS).write(queue, entry);
        QueueSettings.writeDestinations(queue, queueNames, entry);
        if (!queue.get(Settings.SET_KEYS).isEmpty()) {
            writeKeys(queue.get(Settings.SET_KEYS), entry);
        }
        if (queue.get(Settings.MAX_GPUS).isPresent()) {
            resources.define("ngpus", ResourceType.LONG, "nh");
        }
        QueueSettings.fitToRouting(queue, PbsVariant.PBS, entry, notes);
    }

    /** Slurm's priorities go far higher than PBS's, and only their order counts. */
    private void fitPriorities() {
        List<Integer> ranked = cluster.queues().stream()
                .map(queue -> queue.get(Settings.PRIORITY))
                .filter(priority -> priority > 1)
                .distinct()
                .sorted()
                .toList();
        for (Queue queue : cluster.queues()) {
            int priority = queue.get(Settings.PRIORITY);
            int highest = MAX_PRIORITY - (ranked.size() - 1 - ranked.indexOf(priority));
            if (priority > Math.max(1, highest)) {
                state.entry(ServerState.Kind.QUEUE, queueNames.of(queue.name()))
                        .set("Priority", Integer.toString(Math.max(2, highest)));
                notes.add(
                        "PBS's priorities end at " + MAX_PRIORITY
                                + ", so these queues get lower ones, in the same order",
                        queue.name());
            }
        }
    }

    /** qstat and pbsnodes name resources without defining them, and the server refuses one that it does not know. */
    private void definePassthroughResources() {
        Map<String, ResourceType> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Set<String> onNodes = new HashSet<>();
        Stream.of(ServerState.Kind.SERVER, ServerState.Kind.QUEUE, ServerState.Kind.NODE)
                .forEach(kind -> state.all(kind)
                        .forEach(entry -> entry.settings().forEach(setting -> {
                            String resource =
                                    setting.key().substring(setting.key().indexOf('.') + 1);
                            if (setting.key().matches("\\w+\\.[A-Za-z][\\w-]*")
                                    && !ResourceType.isBuiltIn(resource)
                                    && state.find(ServerState.Kind.RESOURCE, resource)
                                            .isEmpty()) {
                                types.merge(
                                        resource,
                                        setting.value().startsWith("[")
                                                ? ResourceType.LONG
                                                : ResourceType.guessed(setting.value()),
                                        ResourceType::with);
                                if (kind == ServerState.Kind.NODE
                                        || setting.under(DefaultChunks.DEFAULT).isPresent()) {
                                    onNodes.add(resource);
                                }
                            }
                        })));
        Stream.of(ServerState.Kind.SERVER, ServerState.Kind.SCHED)
                .flatMap(kind -> state.all(kind).stream())
                .flatMap(entry -> ServerFaults.namesInFormula(entry.text("job_sort_formula")))
                .filter(name -> !ResourceType.isBuiltIn(name)
                        && state.find(ServerState.Kind.RESOURCE, name).isEmpty())
                .forEach(name -> types.putIfAbsent(name, ResourceType.FLOAT));
        types.forEach((resource, type) -> {
            resources.define(resource, type, resource.equals("ngpus") ? "nh" : onNodes.contains(resource) ? "h" : "");
            notes.add("the types of these resources were not imported, and are guessed", resource);
        });
    }
}
