package org.placewright.model.format.pbs;

import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.placewright.model.check.PbsSettingRules;
import org.placewright.model.check.PbsValueForm;
import org.placewright.model.check.PbsVocabulary;
import org.placewright.model.cluster.Queue;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.Words;

/**
 * Has an import remember each statement of a qmgr script that the server would refuse, unless the cluster keeps the faulty setting
 * and so shows the fault itself. A script may be meant for a server that has some objects already, and a dump may come from another
 * release than ours, so neither gets an error for what it cannot be blamed for.
 */
final class ScriptFaults {
    private static final Pattern DUMP =
            Pattern.compile("(?m)^# (?:Create (?:queues|nodes|resources|and define)|Set server attributes)");
    private static final Pattern CHANGES = Pattern.compile("(?m)^# Changes to the server of ");

    private static final Pattern RESOURCE_NAME = Pattern.compile("[A-Za-z][\\w-]*");
    private static final Pattern VNODE_NAME = Pattern.compile("[A-Za-z0-9][\\w.\\[\\]#^/\\\\-]{0,78}");
    private static final Pattern HOST_NAME = Pattern.compile("[A-Za-z0-9][\\w.-]*");

    private final PbsVariant variant;
    private final SourceFile file;
    private final ImportBuilder builder;
    private final boolean isDump;
    private final boolean isChanges;
    private final Map<ServerState.Kind, Set<ServerState.Entry>> created = new EnumMap<>(ServerState.Kind.class);

    private final Set<Place> reportedPlaces = new HashSet<>();

    ScriptFaults(PbsVariant variant, SourceFile file, ImportBuilder builder) {
        this.variant = variant;
        this.file = file;
        this.builder = builder;
        isDump = file.shows(DUMP);
        isChanges = file.shows(CHANGES);
    }

    /** For each create statement, once its attributes are set. */
    void created(ServerState.Kind kind, ServerState.Entry entry, Place place) {
        String subject = Words.of(kind) + " " + Words.quote(entry.name());
        if (kind == ServerState.Kind.SCHED && entry.name().isEmpty() && !isDump) {
            refused(place, "the default scheduler exists already");
        }
        if (entry.name().isEmpty()) {
            return;
        }
        if (kind == ServerState.Kind.NODE && entry.get("sharing").isPresent()) {
            refused(place, subject + " can get its sharing only from its MoM's configuration");
        }
        if (!created.computeIfAbsent(kind, any -> new HashSet<>()).add(entry)) {
            refused(place, subject + " is created again");
        } else if (entry.place().line() < place.line()) {
            refused(entry.place(), subject + " is set before it is created");
        }
        nameFault(kind, entry).ifPresent(cause -> refused(place, subject + " " + cause));
    }

    /** For each value of a statement. */
    void assigned(ServerState.Setting setting) {
        if (variant == PbsVariant.PBS && !QmgrValues.hasOnlyWritableCharacters(setting.value()) && !isDump) {
            refused(setting.place(), setting.key() + " has '&' or a letter beyond ASCII");
        }
    }

    /** For each unset statement. */
    void unset(ServerState.Kind kind, Place place) {
        if (variant == PbsVariant.TORQUE && kind == ServerState.Kind.NODE) {
            refused(place, "a node's attributes cannot be unset");
        }
    }

    /** Once all the files are read. What a running server has just printed, it has accepted. */
    void finish(ServerState own, ServerState all) {
        if (PbsVariant.asked(file).isPresent()) {
            return;
        }
        Map<String, Queue> queues = builder.queues().stream().collect(Collectors.toMap(Queue::name, queue -> queue));
        Set<String> reported = new HashSet<>();
        new ServerFaults(variant, all, fault -> {
                    // Many nodes have the same fault.
                    if (!reported.add(fault.ownerKind() == ServerState.Kind.NODE ? fault.cause() : fault.message())) {
                        return;
                    }
                    Place place = fault.setting().place();
                    switch (fault.kind()) {
                        case OF_CONTEXT -> refused(place, fault.message());
                        case OF_VALUE -> {
                            if (isStatus(fault) ? !isDump : isLost(fault, queues)) {
                                refused(place, fault.message());
                            }
                        }
                        case UNKNOWN_NAME -> {
                            if (isDump) {
                                builder.mistake(
                                        place, fault.message() + ", so only another release takes the statement");
                            } else {
                                refused(place, fault.message());
                            }
                        }
                        case UNDEFINED -> {
                            if (definesAll(fault)) {
                                refused(place, fault.message());
                            }
                        }
                    }
                })
                .find(own);
        for (ServerState.Entry entry : created.getOrDefault(ServerState.Kind.QUEUE, Set.of())) {
            entry.get("enabled")
                    .filter(enabled ->
                            entry.get("queue_type").isEmpty() && enabled.value().matches("(?i)[ty1].*"))
                    .ifPresent(enabled ->
                            refused(enabled.place(), "queue " + entry.name() + " is enabled without a queue_type"));
        }
        for (ServerState.Entry entry : own.all(ServerState.Kind.RESOURCE)) {
            if (ResourceType.isBuiltIn(entry.name())
                    && !created.getOrDefault(ServerState.Kind.RESOURCE, Set.of())
                            .contains(entry)) {
                refused(entry.place(), "resource " + entry.name() + " is built in, and cannot be changed");
            }
        }
    }

    private Optional<String> nameFault(ServerState.Kind kind, ServerState.Entry entry) {
        String name = entry.name();
        if (variant == PbsVariant.TORQUE && (kind == ServerState.Kind.RESOURCE || kind == ServerState.Kind.SCHED)) {
            return Optional.of("is a kind of object that only PBS has");
        }
        return switch (kind) {
            case QUEUE ->
                Optional.of("needs a name of at most 15 letters, digits, _ or -, with a letter first")
                        .filter(cause -> !variant.queueName().legal(name).equals(name));
            case RESOURCE ->
                ResourceType.isBuiltIn(name)
                        ? Optional.of("is built in")
                        : Optional.of("needs a name of letters, digits, _ or -, with a letter first")
                                .filter(cause -> !RESOURCE_NAME.matcher(name).matches());
            case NODE ->
                Optional.of(
                                variant == PbsVariant.PBS
                                        ? "needs the name of a host, or a Mom and a name that a vnode can have"
                                        : "needs the name of a host")
                        .filter(cause -> !(entry.get("Mom").isPresent() ? VNODE_NAME : HOST_NAME)
                                        .matcher(name)
                                        .matches()
                                && !(variant == PbsVariant.TORQUE && name.matches("[\\w.\\[\\]-]+")));
            case SERVER, SCHED -> Optional.empty();
        };
    }

    /** A dump may print what no script can set. */
    private boolean isStatus(ServerFaults.Fault fault) {
        String key = fault.setting().key();
        return fault.ownerKind() != ServerState.Kind.RESOURCE
                && (key.equalsIgnoreCase("state")
                        || variant.vocabulary()
                                .attribute(
                                        PbsVocabulary.Subject.valueOf(
                                                fault.ownerKind().name()),
                                        key)
                                .equals(Optional.of(PbsValueForm.READ_ONLY)));
    }

    /** Whether the cluster lacks the faulty setting, so that no later check of it could find the fault. */
    private boolean isLost(ServerFaults.Fault fault, Map<String, Queue> queues) {
        String key = fault.setting().key();
        return switch (fault.ownerKind()) {
            case NODE -> key.matches("(?i)partition|resources_available\\..*");
            case QUEUE ->
                !fault.cause().equals(PbsSettingRules.NO_DESTINATION)
                        && Optional.ofNullable(queues.get(fault.owner().name()))
                                .filter(queue -> queue.passthrough()
                                        .anyCase(variant.dialect())
                                        .containsKey(key))
                                .isEmpty();
            case SERVER, SCHED -> !ServerSettings.isKept(fault.ownerKind(), fault.owner(), fault.setting());
            case RESOURCE -> false;
        };
    }

    /** Whether the script sets up a whole server, and creates objects of the kind that it lacks. */
    private boolean definesAll(ServerFaults.Fault fault) {
        ServerState.Kind kind = fault.setting().value().startsWith("@")
                ? ServerState.Kind.NODE
                : fault.setting().key().matches("(?i)(default_)?queue")
                        ? ServerState.Kind.QUEUE
                        : ServerState.Kind.RESOURCE;
        // A new server has this queue.
        return created.containsKey(ServerState.Kind.QUEUE)
                && created.containsKey(kind)
                && !isChanges
                && !(kind == ServerState.Kind.QUEUE && fault.setting().value().equals("workq"));
    }

    /** The server, too, names only the first fault of a statement. */
    private void refused(Place place, String cause) {
        if (reportedPlaces.add(place)) {
            builder.refused(place, variant.label() + " refuses this statement: " + cause);
        }
    }
}
