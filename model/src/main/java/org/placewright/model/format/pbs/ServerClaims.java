package org.placewright.model.format.pbs;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.placewright.model.format.exchange.Claim;
import org.placewright.model.format.exchange.Draft;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.FieldKey.OfModel;
import org.placewright.model.format.exchange.FieldKey.OfResource;
import org.placewright.model.format.exchange.FieldKey.Plain;
import org.placewright.model.format.exchange.Outline;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.Settings;

/** What a file of PBS's or Torque's speaks of: the objects that it lists, each with the defaults of what it leaves out. */
final class ServerClaims {
    private static final Set<FieldKey> OF_PBS_QUEUE =
            FieldKey.of(Settings.WHOLE_NODES, Settings.SET_KEYS, Settings.MAX_GPUS);

    private final Flavour flavour;
    private final Draft draft;
    private final Map<String, ServerState> states = new LinkedHashMap<>();

    ServerClaims(Flavour flavour, Draft draft) {
        this.flavour = flavour;
        this.draft = draft;
        draft.atFinish(() -> states.forEach(this::claim));
    }

    /** Returns the state, which is that of one file. */
    ServerState add(SourceFile file, ServerState state) {
        states.put(file.path().toString(), state);
        return state;
    }

    private void claim(String file, ServerState state) {
        Outline.Builder outline = draft.outline();
        state.all(ServerState.Kind.NODE).forEach(node -> outline.claim(file, ofNode(node)));
        if (!state.all(ServerState.Kind.QUEUE).isEmpty()) {
            outline.claim(
                    file,
                    ofQueues(state.all(ServerState.Kind.QUEUE).stream()
                            .map(ServerState.Entry::name)
                            .toList()));
        }
        if (!state.all(ServerState.Kind.RESOURCE).isEmpty()) {
            outline.claim(
                    file,
                    Claim.ofCluster(
                            Set.of(new FieldKey.OfDialect(PassthroughSettings.Dialect.PBS_RESOURCES)), Set.of()));
        }
        if (!state.all(ServerState.Kind.SERVER).isEmpty()) {
            Set<FieldKey> modelled = flavour == Flavour.PBS
                    ? FieldKey.of(Settings.PLACEMENT, Settings.WHOLE_NODES, Settings.SET_KEYS)
                    : Set.of();
            outline.claim(
                    file,
                    Claim.ofCluster(
                            FieldKey.of(Settings.POLICY),
                            FieldKey.union(modelled, knownKeys(key -> !key.startsWith("sched")))));
        }
        if (!state.all(ServerState.Kind.SCHED).isEmpty()) {
            outline.claim(
                    file,
                    Claim.ofCluster(
                            Set.of(),
                            FieldKey.union(
                                    FieldKey.of(Settings.SPAN_SETS, Settings.ONLY_EXPLICIT_SETS),
                                    knownKeys(key ->
                                            key.startsWith("sched") && !key.equals(PbsReader.SCHED_RESOURCES)))));
        }
    }

    private Claim ofNode(ServerState.Entry node) {
        Set<FieldKey> stated = new HashSet<>(Set.of(
                OfResource.CORES,
                OfResource.GPUS,
                Plain.TAGS,
                Plain.QUEUES,
                new FieldKey.OfDialect(flavour.dialect())));
        Set<FieldKey> shown = new HashSet<>();
        if (flavour == Flavour.PBS) {
            stated.add(Plain.SETS);
            shown.addAll(Set.of(OfResource.MEMORY, OfModel.GPUS, Plain.ALL_ATTRIBUTES));
        }
        // Torque knows these only while the node answers.
        node.get("status").ifPresent(any -> shown.add(OfResource.MEMORY));
        node.get("gpu_status").ifPresent(any -> shown.add(OfModel.GPUS));
        shown.addAll(Set.of(Plain.STATE, Plain.DESIGNED_STATE));
        if (node.settings().stream().anyMatch(setting -> NodeStates.isPassing(setting.key()))) {
            stated.add(Plain.STATE);
        } else if (flavour == Flavour.PBS || node.get("state").isPresent()) {
            stated.add(Plain.DESIGNED_STATE);
        }
        return Claim.of(Claim.Subject.NODES, List.of(node.name()), shown, stated);
    }

    /** Which queue is the default is the server's word. Its nodes follow from theirs, unless those are all from the last import. */
    private Claim ofQueues(List<String> names) {
        Set<FieldKey> stated = new HashSet<>(FieldKey.plus(
                FieldKey.of(QueueSettings.TRANSLATED.stream()
                        .filter(setting -> !setting.equals(Settings.DEFAULT))
                        .toArray(Setting<?>[]::new)),
                new FieldKey.OfDialect(flavour.dialect())));
        if (flavour == Flavour.PBS) {
            stated.addAll(OF_PBS_QUEUE);
        }
        if (anyHas(ServerState.Kind.SERVER)) {
            stated.addAll(FieldKey.of(Settings.DEFAULT));
        }
        if (!anyHas(ServerState.Kind.NODE)
                && draft.previous().filter(old -> old.nodes().size() > 0).isPresent()) {
            stated.add(Plain.MEMBERS);
        }
        return Claim.of(
                Claim.Subject.QUEUES,
                names,
                flavour == Flavour.PBS ? FieldKey.of(Settings.PLACEMENT) : Set.of(),
                stated);
    }

    private boolean anyHas(ServerState.Kind kind) {
        return states.values().stream().anyMatch(state -> !state.all(kind).isEmpty());
    }

    /** The server, its scheduler and sched_config keep their settings together, so each names those that are its own. */
    private List<FieldKey> knownKeys(Predicate<String> own) {
        return draft.known().stream()
                .flatMap(cluster -> cluster.settings().kept().of(flavour.dialect()).keySet().stream())
                .filter(own)
                .<FieldKey>map(key -> new FieldKey.OfKept(flavour.dialect(), key))
                .toList();
    }
}
