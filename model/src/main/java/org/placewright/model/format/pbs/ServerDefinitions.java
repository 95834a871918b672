package org.placewright.model.format.pbs;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.format.exchange.ExportTranslation;
import org.placewright.model.format.plan.Definitions;
import org.placewright.model.format.plan.Subject;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.PbsKeys;
import org.placewright.model.text.Words;

/** A cluster as the objects and attributes that its server of PBS or Torque has. */
public final class ServerDefinitions {
    private static final Map<ServerState.Kind, Subject.Kind> KINDS = Map.of(
            ServerState.Kind.RESOURCE,
            Subject.Kind.RESOURCE,
            ServerState.Kind.QUEUE,
            Subject.Kind.QUEUE,
            ServerState.Kind.NODE,
            Subject.Kind.NODE,
            ServerState.Kind.SERVER,
            Subject.Kind.SERVER,
            ServerState.Kind.SCHED,
            Subject.Kind.SCHED);

    private ServerDefinitions() {}

    /** Without the nodes' states and their reasons, which a drain or a resume changes. */
    public static Definitions of(Cluster cluster, PbsVariant variant) {
        ServerState state = variant == PbsVariant.PBS ? ofPbs(cluster) : TorqueWriter.state(cluster.design());
        Definitions definitions = new Definitions();
        Stream.of(Subject.Kind.SERVER, Subject.Kind.SCHED).forEach(kind -> definitions.put(kind.only(), Map.of()));
        KINDS.forEach((kind, own) -> state.all(kind)
                .forEach(entry -> definitions.put(
                        own.named(entry.name()),
                        entry.settings().stream()
                                .filter(setting -> setting.key().matches("[A-Za-z][\\w.-]*")
                                        && !(kind == ServerState.Kind.NODE
                                                && setting.key().matches("state|comment|note"))
                                        && !isOffByDefault(setting))
                                .collect(Collectors.toMap(
                                        ServerState.Setting::key, setting -> inOneOrder(setting.value()))))));
        return definitions;
    }

    /** Those that PBS's scheduler must be told of in sched_config. */
    public static List<String> scheduledResources(Cluster cluster) {
        return Words.list(PbsWriter.resourcesLine(cluster, ofPbs(cluster)).replaceAll("resources: |\"", ""));
    }

    /** Those that an import reads from a sched_config, by their keys. */
    public static Map<String, String> schedConfig(Cluster cluster, PbsVariant variant) {
        return cluster.settings().passthrough().of(variant.dialect()).entrySet().stream()
                .filter(setting -> setting.getKey().startsWith(PbsKeys.SCHED_CONFIG))
                .collect(Collectors.toMap(
                        setting -> setting.getKey().substring(PbsKeys.SCHED_CONFIG.length()), Map.Entry::getValue));
    }

    private static boolean isOffByDefault(ServerState.Setting setting) {
        return setting.key().matches("node_group_enable|do_not_span_psets|only_explicit_psets")
                && setting.value().equals("False");
    }

    /** The server lists the entries of a limit in an order of its own. */
    private static String inOneOrder(String value) {
        return value.startsWith("[")
                ? Stream.of(value.split("(?<=]),\\s*(?=\\[)", -1)).sorted().collect(Collectors.joining(","))
                : value;
    }

    /** An export turns grouping on wherever there are sets. Here only the placement does, or a server without it would seem to have it. */
    private static ServerState ofPbs(Cluster design) {
        PassthroughSettings kept = design.settings().passthrough();
        Cluster cluster = design.withSettings(design.settings()
                .withPassthrough(kept.with(
                        PassthroughSettings.Dialect.PBS,
                        PbsDecoder.GROUPING,
                        kept.of(PassthroughSettings.Dialect.PBS).getOrDefault(PbsDecoder.GROUPING, "False"))));
        ExportNotes notes = new ExportNotes();
        return new PbsEncoder(
                        new ExportTranslation(cluster.design(), PassthroughSettings.Dialect.PBS, notes).cluster(),
                        notes)
                .state();
    }
}
