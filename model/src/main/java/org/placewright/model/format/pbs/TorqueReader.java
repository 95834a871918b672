package org.placewright.model.format.pbs;

import static org.placewright.model.resource.ResourceKind.GPUS;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Members;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.exchange.FormatReader;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.exchange.PartialCluster;
import org.placewright.model.format.io.InputSizeGuard;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.Names;
import org.placewright.model.text.PbsSizes;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/** Reads Torque's nodes file, qmgr dumps, sched_config, and pbsnodes and qstat output. Properties become tags. */
public final class TorqueReader implements FormatReader {
    static final String NEEDS = "resources_default.neednodes";

    /** An export gives a queue's nodes this property, with the queue's name after it. */
    static final String QUEUE_PROPERTY = "queue_";

    private static final Pattern STATUS_ATTRIBUTE = Pattern.compile(
            "(?i)np|gpus|properties|state|note|ntype|jobs|status|\\w+_status|power_state|(total|dedicated)_\\w+");
    private static final Map<String, String> NODE_DEFAULTS =
            Map.of("mom_service_port", "15002", "mom_manager_port", "15003", "mics", "0");
    private static final Pattern MEMORY = Pattern.compile("(?:^|,)physmem=(\\d+[a-zA-Z]*)");
    private static final Pattern GPU_NAME = Pattern.compile("gpu_product_name=([^;,\\p{Cntrl}]{1,80})");
    private static final Pattern GPU_MEMORY = Pattern.compile("gpu_memory_total=(\\d{1,9}) MB");

    @Override
    public FormatFamily family() {
        return FormatFamily.TORQUE;
    }

    @Override
    public Optional<String> recognise(SourceFile file) {
        if (TorqueXml.isOne(file)) {
            return Optional.of("Torque pbsnodes XML");
        }
        if (SchedConfigFile.variantOf(file).isPresent()) {
            return SchedConfigFile.variantOf(file)
                    .filter(PbsVariant.TORQUE::equals)
                    .map(any -> "Torque's sched_config");
        }
        return recogniseAmbiguous(file).isPresent()
                ? recogniseAmbiguous(file).filter(kind -> PbsVariant.TORQUE.wrote(file))
                : Optional.of("Torque nodes file").filter(kind -> NodesFile.isOne(file));
    }

    @Override
    public Optional<String> recogniseAmbiguous(SourceFile file) {
        return PbsVariant.TORQUE.sharedForm(file);
    }

    @Override
    public List<PartialCluster> read(List<SourceFile> all, ImportBuilder builder) {
        List<SourceFile> files = all.stream()
                .filter(file -> SchedConfigFile.variantOf(file).isEmpty())
                .toList();
        InputSizeGuard.take(count -> files.stream()
                .filter(file ->
                        !TorqueXml.isOne(file) && recogniseAmbiguous(file).isEmpty())
                .forEach(file -> NodesFile.count(file, count)));
        ServerState state = new ServerState();
        ServerScopes scopes = new ServerScopes(PbsVariant.TORQUE, builder);
        all.stream().filter(file -> !files.contains(file)).forEach(file -> {
            SchedConfigFile.read(file, PbsVariant.TORQUE, builder);
            scopes.addSchedConfig(file);
        });
        files.forEach(file -> state.addAll(
                scopes.add(
                        file,
                        TorqueXml.isOne(file)
                                ? NodeStates.asTransient(TorqueXml.read(file), file, PbsVariant.TORQUE, builder)
                                : recogniseAmbiguous(file).isPresent()
                                        ? PbsVariant.TORQUE.readSharedForm(file, state, builder)
                                        : NodesFile.read(file, builder)),
                builder));
        builder.previous()
                .ifPresent(previous -> PbsReader.fillIn(
                        state,
                        previous,
                        NodeStates.withTransientOf(previous, PbsVariant.TORQUE, TorqueWriter.state(previous))));
        ServerState.Entry server = state.only(ServerState.Kind.SERVER);
        Set<String> ours = state.all(ServerState.Kind.QUEUE).stream()
                .map(queue -> queue.text(NEEDS))
                .filter(needs -> needs.startsWith(QUEUE_PROPERTY))
                .collect(Collectors.toSet());
        state.all(ServerState.Kind.NODE)
                .forEach(node -> node.place().check(() -> {
                    builder.define(Names.checked("node", node.name()), spec(node));
                    Words.list(node.text("properties")).stream()
                            .filter(property -> !ours.contains(property))
                            .forEach(property -> builder.tag(property, List.of(node.name())));
                }));
        NodesByValue byProperty = new NodesByValue(state);
        QueueSettings.withRoutes(
                        state.all(ServerState.Kind.QUEUE).stream()
                                .map(queue -> new QueueSettings(PbsVariant.TORQUE)
                                        .read(
                                                queue,
                                                server,
                                                ours.contains(queue.text(NEEDS)) ? Set.of(NEEDS) : Set.of())
                                        .withMembers(
                                                queue.text(NEEDS).isEmpty()
                                                        ? Members.ALL
                                                        : new Members.Listed(
                                                                nodesWith(state, byProperty, queue.text(NEEDS)))))
                                .toList(),
                        PbsVariant.TORQUE)
                .forEach(builder::addQueue);
        new ServerSettings(PbsVariant.TORQUE).read(state, builder);
        new ServerSettings(PbsVariant.TORQUE).remark(state, files, builder);
        return builder.finish(family(), all);
    }

    /** The nodes that have all of some properties, which are joined by colons. A node's name is one of its properties. */
    static List<String> nodesWith(ServerState state, NodesByValue byProperty, String needs) {
        List<String> wanted = Stream.of(needs.split(":", -1))
                .filter(word -> !word.matches("\\d*|.*=.*"))
                .toList();
        Collection<ServerState.Entry> fewest = wanted.stream()
                .filter(word -> state.find(ServerState.Kind.NODE, word).isEmpty())
                .<Collection<ServerState.Entry>>map(word -> byProperty.with("properties", word))
                .min(Comparator.comparingInt(Collection::size))
                .orElseGet(() -> state.all(ServerState.Kind.NODE));
        return fewest.stream()
                .filter(node -> wanted.stream()
                        .allMatch(word -> word.equals(node.name())
                                || Words.list(node.text("properties")).contains(word)))
                .map(ServerState.Entry::name)
                .toList();
    }

    /** Whether a node keeps this attribute as it is written. */
    static boolean isKept(String key) {
        return !STATUS_ATTRIBUTE.matcher(key).matches() && !NodeStates.isTransient(key);
    }

    private static NodeSpec spec(ServerState.Entry node) {
        int gpus = node.get("gpus")
                .map(setting -> setting.<Integer>as(text -> Words.integer(text, 0, GPUS.mostCount())))
                .orElse(0);
        Hardware hardware = new Hardware(
                node.get("np")
                        .map(setting -> setting.<Integer>as(text -> Words.integer(text, 0, Hardware.MAX_CORES)))
                        .orElse(1),
                found(MEMORY, node.text("status"))
                        .map(size -> PbsSizes.bytes(size) / Sizes.MIB)
                        .orElse(0L),
                gpus == 0
                        ? List.of()
                        : List.of(GPUS.devices(
                                found(GPU_NAME, node.text("gpu_status"))
                                        .orElse("")
                                        .strip()
                                        .replace(' ', '_'),
                                gpus,
                                found(GPU_MEMORY, node.text("gpu_status"))
                                        .map(Long::parseLong)
                                        .orElse(0L))));
        Map<String, String> passthrough = node.settings().stream()
                .filter(setting -> isKept(setting.key()) && !setting.value().equals(NODE_DEFAULTS.get(setting.key())))
                .collect(Collectors.toMap(ServerState.Setting::key, ServerState.Setting::value));
        return NodeStates.read(
                node,
                PbsVariant.TORQUE,
                NodeSpec.of(hardware)
                        .withPassthrough(
                                PassthroughSettings.NOTHING.with(PassthroughSettings.Dialect.TORQUE, passthrough)));
    }

    private static Optional<String> found(Pattern pattern, String text) {
        return pattern.matcher(text).results().findFirst().map(match -> match.group(1));
    }
}
