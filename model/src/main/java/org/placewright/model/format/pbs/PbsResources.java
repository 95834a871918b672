package org.placewright.model.format.pbs;

import static org.placewright.model.resource.ResourceKind.GPUS;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.format.exchange.LegalNames;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.scheduler.pbs.Conditions;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.PbsKeys;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.NaturalOrder;

/**
 * The custom resources of an export. Tags, attributes, set keys and the queue resource share one name space, in any
 * case.
 */
final class PbsResources {
    private static final LegalNames.Rule NAME =
            LegalNames.Rule.allowing("A-Za-z0-9_-").startingWith("A-Za-z", "r_").ignoringCase();

    private final ServerState state;
    private final Map<String, ResourceType> attributeTypes = new TreeMap<>(NaturalOrder.NAMES);
    private final LegalNames keys;
    private final LegalNames tags;
    private final LegalNames attributes;
    private final String queueResource;
    private final boolean writesGpuTypes;

    PbsResources(Cluster cluster, ServerState state, ExportNotes notes) {
        this.state = state;
        List<NodeSpec> specs =
                cluster.nodes().list().stream().map(Node::spec).distinct().toList();
        specs.forEach(spec -> spec.attributes()
                .forEach((name, value) -> attributeTypes.merge(name, ResourceType.of(value), ResourceType::with)));
        writesGpuTypes = specs.stream()
                .flatMap(spec -> spec.hardware().amounts(GPUS).stream())
                .anyMatch(gpu -> !gpu.type().isEmpty());
        Predicate<String> ours = name -> name.equals("ngpus") || (writesGpuTypes && name.equals(Conditions.GPU_TYPE));
        LegalNames.Rule custom = NAME.reserving(ours.or(ResourceType::isBuiltIn));
        List<String> allKeys = Stream.of(
                        cluster.sets().stream().map(PlacementSet::key),
                        cluster.settings().get(Settings.SET_KEYS).stream(),
                        cluster.queues().stream().flatMap(queue -> queue.get(Settings.SET_KEYS).stream()))
                .flatMap(names -> names)
                .toList();
        keys = new LegalNames(
                allKeys,
                NAME.reserving(
                        ours.or(name -> ResourceType.isBuiltIn(name) && !name.matches("host|vnode|vntype|arch"))));
        String wanted = cluster.settings()
                .passthrough()
                .of(PassthroughSettings.Dialect.PBS)
                .getOrDefault(PbsKeys.QUEUE_RESOURCE, PbsKeys.USUAL_QUEUE_RESOURCE);
        tags = keys.inSameNamespace(cluster.tagSpellings(), custom);
        attributes = keys.inSameNamespace(
                attributeTypes.keySet(),
                NAME.reserving(ours.or(name -> ResourceType.isBuiltIn(name) && !fitsBuiltIn(name))));
        // Values of the queue resource that belong to no queue were imported as an attribute, and go back into it.
        queueResource = attributeTypes.get(wanted) == ResourceType.STRING_ARRAY
                ? attributes.of(wanted)
                : keys.inSameNamespace(List.of(), custom).newName(wanted);
        keys.report("set key", notes);
        tags.report("tag", notes);
        attributes.report("attribute", notes);
        cluster.settings()
                .passthrough()
                .of(PassthroughSettings.Dialect.PBS_RESOURCES)
                .forEach((name, definition) -> {
                    if (custom.legal(name).equals(name) || name.equals("ngpus")) {
                        String[] words = definition.split(" ", 2);
                        ServerState.Entry resource = state.entry(ServerState.Kind.RESOURCE, name)
                                .set(
                                        "type",
                                        ResourceType.named(words[0])
                                                .orElse(ResourceType.STRING)
                                                .word());
                        Stream.of(words).skip(1).forEach(flags -> resource.set("flag", flags));
                    }
                });
    }

    LegalNames tags() {
        return tags;
    }

    String queueResource() {
        return queueResource;
    }

    String key(String name) {
        return keys.of(name);
    }

    String attribute(String name) {
        return attributes.of(name);
    }

    ResourceType typeOf(String attribute) {
        return attributeTypes.getOrDefault(attribute, ResourceType.STRING);
    }

    /** Gives a node a resource, and defines that if need be. An imported definition stands while it holds such values. */
    void give(ServerState.Entry node, String resource, ResourceType type, String value) {
        node.set(DefaultChunks.AVAILABLE + "." + resource, value);
        define(resource, type, resource.equals("ngpus") ? "nh" : "h");
    }

    void define(String resource, ResourceType type, String flags) {
        if (!ResourceType.isBuiltIn(resource)) {
            ServerState.Entry entry = state.entry(ServerState.Kind.RESOURCE, resource);
            if (ResourceType.named(entry.text("type"))
                            .filter(known -> known == type
                                    || (known == ResourceType.FLOAT && type == ResourceType.LONG)
                                    || (known == ResourceType.STRING_ARRAY && type == ResourceType.STRING))
                            .isEmpty()
                    || (!flags.isEmpty() && !entry.text("flag").contains("h"))) {
                entry.set("type", type.word());
                Optional.of(flags).filter(any -> !any.isEmpty()).ifPresent(any -> entry.set("flag", any));
            }
        }
    }

    private boolean fitsBuiltIn(String name) {
        ResourceType builtIn = ResourceType.ON_NODES.get(name);
        return builtIn != null
                && attributeTypes.containsKey(name)
                && builtIn.with(typeOf(name)) == builtIn
                && (builtIn == typeOf(name) || typeOf(name) == ResourceType.STRING);
    }
}
