package org.placewright.model.format.pbs;

import static org.placewright.model.resource.ResourceKind.GPUS;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Queue;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.scheduler.pbs.Conditions;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.PbsKeys;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Policy;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Names;
import org.placewright.model.text.PbsSizes;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/** Turns a PBS server's objects into a cluster. Flags become tags, the grouping keys' values sets, and other resources attributes. */
final class PbsDecoder {
    static final String KEY = "node_group_key";
    static final String GROUPING = "node_group_enable";

    private static final Pattern STATUS_ATTRIBUTE = Pattern.compile(
            "(?i)state|comment|ntype|pbs_version|pcpus|jobs|license.*|last_.*_time|resources_assigned\\..*|in_multivnode_host|server_instance_id|resv|topology_info|maintenance_jobs|current_[ae]oe");
    private static final Map<String, String> NODE_DEFAULTS = Map.of(
            "Mom",
            PassthroughSettings.NODE_NAME,
            "Port",
            "15002",
            "resv_enable",
            "True",
            "partition",
            "pbs-default",
            "sharing",
            "default_shared",
            "resources_available.host",
            PassthroughSettings.NODE_NAME,
            "resources_available.vnode",
            PassthroughSettings.NODE_NAME);

    private final ServerState state;
    private final NodesByValue nodesByValue;
    private final ImportBuilder builder;
    private final ServerState.Entry server;
    private final Set<String> setKeys = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> usedKeys = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final Optional<String> queueResource;

    /** For each node, the values of the queue resource that only say which queues it is in. */
    private final Map<String, Set<String>> valuesOfQueues = new HashMap<>();

    PbsDecoder(ServerState state, ImportBuilder builder) {
        this.state = state;
        nodesByValue = new NodesByValue(state);
        this.builder = builder;
        server = state.only(ServerState.Kind.SERVER);
        Stream.concat(Stream.of(server), state.all(ServerState.Kind.QUEUE).stream())
                .forEach(entry -> setKeys.addAll(Words.list(entry.text(KEY))));
        queueResource = findQueueResource();
    }

    void decode() {
        QueueSettings.withRoutes(
                        state.all(ServerState.Kind.QUEUE).stream()
                                .map(this::queue)
                                .toList(),
                        PbsVariant.PBS)
                .forEach(builder::addQueue);
        state.all(ServerState.Kind.NODE).forEach(node -> node.place().check(() -> node(node)));
        Map<String, String> resources = new HashMap<>();
        state.all(ServerState.Kind.RESOURCE)
                .forEach(resource ->
                        resources.put(resource.name(), (resource.text("type") + " " + resource.text("flag")).strip()));
        builder.addPassthrough(PassthroughSettings.Dialect.PBS_RESOURCES, resources);
        queueResource
                .filter(name -> !name.equals(PbsKeys.USUAL_QUEUE_RESOURCE))
                .ifPresent(name ->
                        builder.addPassthrough(PassthroughSettings.Dialect.PBS, Map.of(PbsKeys.QUEUE_RESOURCE, name)));
        server();
    }

    /**
     * The resource that binds queues to nodes, such as Qlist: the one that the most queues ask for in their
     * default_chunk.
     */
    private Optional<String> findQueueResource() {
        return state.all(ServerState.Kind.QUEUE).stream()
                .flatMap(queue -> DefaultChunks.demands(state, queue).entrySet().stream()
                        .filter(demand -> queue.get(DefaultChunks.DEFAULT + "." + demand.getKey())
                                .isPresent()))
                .filter(demand -> DefaultChunks.type(state, demand.getKey(), demand.getValue()) != ResourceType.BOOLEAN
                        && !setKeys.contains(demand.getKey())
                        && !ResourceType.isBuiltIn(demand.getKey())
                        && !demand.getKey().equals(Conditions.GPU_TYPE))
                .collect(Collectors.groupingBy(Map.Entry::getKey, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    private Queue queue(ServerState.Entry entry) {
        Map<String, String> demands = DefaultChunks.demands(state, entry);
        List<String> members = DefaultChunks.nodesOf(nodesByValue, entry, demands).stream()
                .map(ServerState.Entry::name)
                .toList();
        Optional<String> value = queueResource.map(demands::get);
        value.ifPresent(asked -> members.forEach(node ->
                valuesOfQueues.computeIfAbsent(node, name -> new HashSet<>()).add(asked)));
        Set<String> dealtWith = new HashSet<>(List.of(KEY));
        queueResource
                .filter(name -> value.equals(Optional.of(entry.name()))
                        && !state.all(ServerState.Kind.NODE).isEmpty())
                .ifPresent(name -> dealtWith.add(DefaultChunks.DEFAULT + "." + name));
        Queue queue = new QueueSettings(PbsVariant.PBS).read(entry, server, dealtWith);
        return queue.withMembers(
                        demands.isEmpty()
                                        && members.size()
                                                == state.all(ServerState.Kind.NODE)
                                                        .size()
                                ? Members.ALL
                                : new Members.Listed(members))
                .with(Settings.SET_KEYS, Words.list(entry.text(KEY)));
    }

    private void node(ServerState.Entry entry) {
        String name = Names.checked("node", entry.name());
        int gpus = entry.get(DefaultChunks.AVAILABLE + ".ngpus")
                .map(setting -> setting.<Integer>as(
                        text -> text.startsWith("@") ? 0 : Words.integer(text, 0, GPUS.mostCount())))
                .orElse(0);
        Hardware hardware = new Hardware(
                own(entry, "ncpus")
                        .map(setting -> setting.<Integer>as(text -> Words.integer(text, 0, Hardware.MAX_CORES)))
                        .orElse(1),
                own(entry, "mem")
                        .map(setting -> setting.<Long>as(PbsSizes::bytes) / Sizes.MIB)
                        .orElse(0L),
                gpus == 0
                        ? List.of()
                        : List.of(GPUS.devices(
                                entry.text(DefaultChunks.AVAILABLE + "." + Conditions.GPU_TYPE), gpus, 0)));
        Map<String, Attribute> attributes = new HashMap<>();
        Map<String, String> passthrough = new HashMap<>();
        for (ServerState.Setting setting : entry.settings()) {
            if (NodeStates.isTransient(setting.key())) {
                continue;
            }
            String resource = setting.under(DefaultChunks.AVAILABLE).orElse("");
            String template = PassthroughSettings.template(setting.value(), name);
            if (setKeys.contains(resource)) {
                Words.list(setting.value()).forEach(value -> builder.addToSet(resource, value, List.of(name)));
                usedKeys.add(resource);
            }
            if (resource.isEmpty()
                    || resource.matches("host|vnode")
                    || Hardware.PROPERTIES.contains(resource)
                    || setting.value().startsWith("@")) {
                if (!STATUS_ATTRIBUTE.matcher(setting.key()).matches()
                        && !template.equals(NODE_DEFAULTS.get(setting.key()))) {
                    passthrough.put(setting.key(), setting.key().equals("queue") ? setting.value() : template);
                }
            } else if (!resource.matches("ncpus|mem|ngpus")
                    && !setKeys.contains(resource)
                    && !(gpus > 0 && resource.equals(Conditions.GPU_TYPE))) {
                attribute(name, resource, setting).ifPresent(value -> attributes.put(resource, value));
            }
        }
        builder.define(
                name,
                NodeStates.read(
                        entry,
                        PbsVariant.PBS,
                        new NodeSpec(
                                hardware,
                                attributes,
                                Condition.UP,
                                PassthroughSettings.NOTHING.with(PassthroughSettings.Dialect.PBS, passthrough))));
    }

    /** A value such as {@code @parent} points at another vnode's resource, so this one has none of its own. */
    private static Optional<ServerState.Setting> own(ServerState.Entry node, String resource) {
        return node.get(DefaultChunks.AVAILABLE + "." + resource)
                .map(setting -> setting.value().startsWith("@")
                        ? new ServerState.Setting(setting.key(), "0", setting.place())
                        : setting);
    }

    private Optional<Attribute> attribute(String node, String resource, ServerState.Setting setting) {
        if (queueResource.filter(resource::equalsIgnoreCase).isPresent()) {
            List<String> rest = Words.list(setting.value()).stream()
                    .filter(value ->
                            !valuesOfQueues.getOrDefault(node, Set.of()).contains(value))
                    .toList();
            return rest.isEmpty() ? Optional.empty() : Optional.of(new Attribute.Several(rest));
        }
        Attribute value = setting.as(DefaultChunks.type(state, resource, setting.value())::read);
        if (value instanceof Attribute.Flag flag) {
            builder.tag(resource, flag.value() ? List.of(node) : List.of());
            return Optional.empty();
        }
        return Optional.of(value);
    }

    private void server() {
        ServerState.Entry sched = state.only(ServerState.Kind.SCHED);
        List<String> keys = Words.list(server.text(KEY));
        boolean groups = server.isTrue(GROUPING) && !setKeys.isEmpty();
        List<String> setKeys = keys.size() == 1 && usedKeys.equals(Set.copyOf(keys)) ? List.of() : keys;
        // With a key only on some queues, the others do not group.
        boolean everyQueue = groups && !keys.isEmpty();
        builder.changeSettings(clusterSettings -> clusterSettings
                .with(Settings.POLICY, Optional.of(Policy.GREEDY))
                .with(Settings.PLACEMENT, Optional.of(Placement.SETS).filter(sets -> everyQueue))
                .with(Settings.WHOLE_NODES, QueueSettings.isExclusive(server.text(QueueSettings.PLACE)))
                .with(Settings.SET_KEYS, setKeys)
                .with(Settings.SPAN_SETS, !sched.isTrue("do_not_span_psets"))
                .with(Settings.ONLY_EXPLICIT_SETS, sched.isTrue("only_explicit_psets")));
        builder.changeQueues(
                queue -> groups && !everyQueue && !queue.get(Settings.SET_KEYS).isEmpty()
                        ? queue.with(Settings.PLACEMENT, Optional.of(Placement.SETS))
                        : queue);
        if (!groups && !setKeys.isEmpty()) {
            builder.addPassthrough(PassthroughSettings.Dialect.PBS, Map.of(GROUPING, "False"));
        }
        new ServerSettings(PbsVariant.PBS).read(state, builder);
        if (state.all(ServerState.Kind.NODE).isEmpty()) {
            builder.note("the PBS files list no nodes; add the output of pbsnodes -av");
        } else if (state.all(ServerState.Kind.QUEUE).isEmpty()) {
            builder.note(
                    "the PBS files list no queues or grouping keys; add the output of qmgr -c 'print server' and 'print sched'");
        }
    }
}
