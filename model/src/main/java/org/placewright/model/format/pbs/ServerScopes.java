package org.placewright.model.format.pbs;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.FieldKey.OfModel;
import org.placewright.model.format.exchange.FieldKey.OfResource;
import org.placewright.model.format.exchange.FieldKey.Plain;
import org.placewright.model.format.exchange.FileScope;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.exchange.ImportManifest;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.PbsKeys;
import org.placewright.model.settings.Settings;

/** What a PBS or Torque file covers: the objects that it lists, each with the defaults of what it leaves out. */
final class ServerScopes {
    private static final Set<FieldKey> OF_PBS_QUEUE =
            FieldKey.of(Settings.WHOLE_NODES, Settings.SET_KEYS, Settings.MAX_GPUS);

    private final PbsVariant variant;
    private final ImportBuilder builder;
    private final Map<String, ServerState> states = new LinkedHashMap<>();

    ServerScopes(PbsVariant variant, ImportBuilder builder) {
        this.variant = variant;
        this.builder = builder;
        builder.atFinish(() -> states.forEach(this::addScopes));
    }

    /** Returns the state, which is that of one file. */
    ServerState add(SourceFile file, ServerState state) {
        states.put(file.path().toString(), state);
        return state;
    }

    void addSchedConfig(SourceFile file) {
        builder.atFinish(() -> builder.manifest()
                .addScope(
                        file.path().toString(),
                        FileScope.ofCluster(
                                Set.of(), Set.copyOf(knownKeys(key -> key.startsWith(PbsKeys.SCHED_CONFIG))))));
    }

    private void addScopes(String file, ServerState state) {
        ImportManifest.Builder manifest = builder.manifest();
        state.all(ServerState.Kind.NODE).forEach(node -> manifest.addScope(file, ofNode(node)));
        // With no reservation pbs_rstat prints nothing, so the nodes must tell that the last one has gone.
        List<ServerState.Entry> printed = state.all(ServerState.Kind.NODE).stream()
                .filter(node -> !NodeStates.printedStates(node).isEmpty())
                .toList();
        if (variant == PbsVariant.PBS
                && !printed.isEmpty()
                && printed.stream().allMatch(node -> node.get("resv").isEmpty())
                && builder.previous()
                        .filter(old -> !old.rules().reservations().isEmpty())
                        .isPresent()) {
            manifest.addScope(file, FileScope.ofCluster(PbsReservations.covered(), PbsReservations.covered()));
        }
        if (!state.all(ServerState.Kind.QUEUE).isEmpty()) {
            manifest.addScope(
                    file,
                    ofQueues(state.all(ServerState.Kind.QUEUE).stream()
                            .map(ServerState.Entry::name)
                            .toList()));
        }
        if (!state.all(ServerState.Kind.RESOURCE).isEmpty()) {
            manifest.addScope(
                    file,
                    FileScope.ofCluster(
                            Set.of(new FieldKey.OfDialect(PassthroughSettings.Dialect.PBS_RESOURCES)), Set.of()));
        }
        if (!state.all(ServerState.Kind.SERVER).isEmpty()) {
            Set<FieldKey> modelled = variant == PbsVariant.PBS
                    ? FieldKey.of(Settings.PLACEMENT, Settings.WHOLE_NODES, Settings.SET_KEYS)
                    : Set.of();
            manifest.addScope(
                    file,
                    FileScope.ofCluster(
                            FieldKey.of(Settings.POLICY),
                            FieldKey.union(
                                    modelled,
                                    knownKeys(key -> !key.startsWith("sched") && !key.startsWith(PbsKeys.HOOK)))));
        }
        if (!state.all(ServerState.Kind.SCHED).isEmpty()) {
            manifest.addScope(
                    file,
                    FileScope.ofCluster(
                            Set.of(),
                            FieldKey.union(
                                    FieldKey.of(Settings.SPAN_SETS, Settings.ONLY_EXPLICIT_SETS),
                                    knownKeys(
                                            key -> key.startsWith("sched") && !key.startsWith(PbsKeys.SCHED_CONFIG)))));
        }
    }

    private FileScope ofNode(ServerState.Entry node) {
        Set<FieldKey> stated = new HashSet<>(Set.of(
                OfResource.CORES,
                OfResource.GPUS,
                Plain.TAGS,
                Plain.QUEUES,
                new FieldKey.OfDialect(variant.dialect())));
        Set<FieldKey> shown = new HashSet<>();
        if (variant == PbsVariant.PBS) {
            stated.add(Plain.SETS);
            shown.addAll(Set.of(OfResource.MEMORY, OfModel.GPUS, Plain.ALL_ATTRIBUTES));
        }
        // Torque knows these only while the node answers.
        node.get("status").ifPresent(any -> shown.add(OfResource.MEMORY));
        node.get("gpu_status").ifPresent(any -> shown.add(OfModel.GPUS));
        shown.addAll(Set.of(Plain.STATE, Plain.DESIGNED_STATE));
        if (node.settings().stream().anyMatch(setting -> NodeStates.isTransient(setting.key()))) {
            stated.add(Plain.STATE);
        } else if (variant == PbsVariant.PBS || node.get("state").isPresent()) {
            stated.add(Plain.DESIGNED_STATE);
        }
        return FileScope.of(FileScope.Subject.NODES, List.of(node.name()), shown, stated);
    }

    /**
     * Only the server says which queue is the default. A queue's members follow from the nodes' records, so it states
     * them only when the nodes all come from the last import.
     */
    private FileScope ofQueues(List<String> names) {
        Set<FieldKey> stated = new HashSet<>(FieldKey.plus(
                FieldKey.of(QueueSettings.TRANSLATED.stream()
                        .filter(setting -> !setting.equals(Settings.DEFAULT))
                        .toList()),
                new FieldKey.OfDialect(variant.dialect())));
        if (variant == PbsVariant.PBS) {
            stated.addAll(OF_PBS_QUEUE);
        }
        if (anyHas(ServerState.Kind.SERVER)) {
            stated.addAll(FieldKey.of(Settings.DEFAULT));
        }
        if (!anyHas(ServerState.Kind.NODE)
                && builder.previous().filter(old -> old.nodes().size() > 0).isPresent()) {
            stated.add(Plain.MEMBERS);
        }
        return FileScope.of(
                FileScope.Subject.QUEUES,
                names,
                variant == PbsVariant.PBS ? FieldKey.of(Settings.PLACEMENT) : Set.of(),
                stated);
    }

    private boolean anyHas(ServerState.Kind kind) {
        return states.values().stream().anyMatch(state -> !state.all(kind).isEmpty());
    }

    /** The server, its scheduler and sched_config keep their settings together, so each names those that are its own. */
    private List<FieldKey> knownKeys(Predicate<String> own) {
        return builder.existing().stream()
                .flatMap(cluster -> cluster.settings().passthrough().of(variant.dialect()).keySet().stream())
                .filter(own)
                .<FieldKey>map(key -> new FieldKey.OfPassthrough(variant.dialect(), key))
                .toList();
    }
}
