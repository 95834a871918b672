package org.placewright.model.format.pbs;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.check.PbsSettingRules;
import org.placewright.model.check.PbsValueForm;
import org.placewright.model.check.PbsVocabulary;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.format.io.Place;
import org.placewright.model.text.Words;

/**
 * What a server of PBS or Torque refuses of some objects and their settings. Where they come from a script, their lines give the
 * order in which the server gets them. The cost is linear in the settings.
 */
final class ServerFaults {
    enum Kind {
        /** The setting is wrong in itself, so that a check of the cluster finds it too if it is kept. */
        OF_VALUE,
        /** It is wrong beside the others, or at its place among them. */
        OF_CONTEXT,
        /** It names an attribute that our release of the server lacks. */
        UNKNOWN_NAME,
        /** It names something that is not among the objects, but that the server may have already. */
        UNDEFINED
    }

    record Fault(
            Kind kind, ServerState.Kind ownerKind, ServerState.Entry owner, ServerState.Setting setting, String cause) {
        String message() {
            return (Words.of(ownerKind) + " " + owner.name()).strip() + ": " + cause;
        }
    }

    private static final Pattern FORMULA_NAME = Pattern.compile("(?<![\\w.])[A-Za-z]\\w*+(?!\\s*\\()");
    private static final Pattern FORMULA_WORD = Pattern.compile(
            "if|else|and|or|not|in|is|True|False|None|e|pi|inf|eligible_time|queue_priority|job_priority|accrue_type|fair_?share_\\w+");

    private final PbsVariant variant;
    private final ServerState all;
    private final PbsSettingRules rules;
    private final Consumer<Fault> listener;
    private final Map<Map.Entry<String, String>, Optional<String>> ofNodes = new HashMap<>();

    /** @param all the objects that the server will have, from whichever file */
    ServerFaults(PbsVariant variant, ServerState all, Consumer<Fault> listener) {
        this.variant = variant;
        this.all = all;
        this.listener = listener;
        Map<String, String> definitions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        all.all(ServerState.Kind.RESOURCE)
                .forEach(resource -> definitions.put(resource.name(), ResourceType.definitionOf(resource)));
        Words.list(all.only(ServerState.Kind.SERVER).text("extra_resc"))
                .forEach(name -> definitions.put(name, "string"));
        rules = new PbsSettingRules(variant.vocabulary(), definitions);
    }

    /**
     * Refuses an export for each fault that the server does not have already. An unknown name counts only while the cluster remembers it
     * as a fault of a script, since the site's release may know it.
     */
    static void refuse(PbsVariant variant, Cluster cluster, ServerState before, ServerState after, ExportNotes notes) {
        Predicate<Fault> isRemembered = fault -> cluster.settings().faults().stream()
                .anyMatch(
                        remembered -> remembered.refused() && remembered.cause().contains(fault.cause()));
        Set<String> known = new HashSet<>();
        new ServerFaults(variant, before, fault -> known.add(fault.message())).find(before);
        new ServerFaults(variant, after, fault -> {
                    if (known.contains(fault.message())) {
                        return;
                    }
                    if (fault.kind() == Kind.UNKNOWN_NAME && !isRemembered.test(fault)) {
                        notes.add(
                                variant.vocabulary().release()
                                        + " does not know these kept settings, and refuses their statements",
                                fault.setting().key());
                    } else if (fault.kind() == Kind.UNDEFINED
                            && (fault.setting().value().startsWith("@")
                                    || after.all(ServerState.Kind.QUEUE).isEmpty())) {
                        notes.add(
                                "the server must already have what these settings name",
                                fault.setting().key() + " = " + fault.setting().value());
                    } else {
                        notes.refuse(fault.message());
                    }
                })
                .find(after);
    }

    /** The resources that a job_sort_formula names. */
    static Stream<String> namesInFormula(String formula) {
        return FORMULA_NAME
                .matcher(formula)
                .results()
                .map(MatchResult::group)
                .filter(FORMULA_WORD.asMatchPredicate().negate())
                .distinct();
    }

    void find(ServerState some) {
        for (ServerState.Kind kind : ServerState.Kind.values()) {
            for (ServerState.Entry entry : some.all(kind)) {
                for (ServerState.Setting setting : entry.settings()) {
                    BiConsumer<Kind, String> found =
                            (fault, cause) -> listener.accept(new Fault(fault, kind, entry, setting, cause));
                    if (kind == ServerState.Kind.RESOURCE) {
                        ofResource(entry, setting, found);
                    } else {
                        ofSetting(PbsVocabulary.Subject.valueOf(kind.name()), entry, setting, found);
                    }
                }
            }
        }
        if (variant == PbsVariant.PBS) {
            RunLimitStyles.older(all)
                    .findFirst()
                    .ifPresent(older -> RunLimitStyles.newer(some)
                            .findFirst()
                            .ifPresent(newer -> listener.accept(new Fault(
                                    Kind.OF_CONTEXT,
                                    ServerState.Kind.SERVER,
                                    all.only(ServerState.Kind.SERVER),
                                    newer,
                                    newer.key() + " and " + older.key()
                                            + " are limits of two styles, which no server can mix"))));
        }
    }

    private static void ofResource(
            ServerState.Entry resource, ServerState.Setting setting, BiConsumer<Kind, String> found) {
        if (setting.key().equalsIgnoreCase("type")) {
            if (Stream.of(ResourceType.values()).noneMatch(type -> type.word().equals(setting.value()))) {
                found.accept(
                        Kind.OF_CONTEXT,
                        Words.quote(setting.value()) + " is not boolean, long, float, size, string or string_array");
            }
        } else if (setting.key().equalsIgnoreCase("flag")) {
            Optional<String> fault = PbsSettingRules.flagsFault(ResourceType.definitionOf(resource));
            fault.ifPresent(cause -> found.accept(Kind.OF_VALUE, cause));
            if (fault.isEmpty()
                    && setting.value().matches(".*[nfq].*")
                    && resource.get("type")
                            .filter(type -> isLater(type.place(), setting))
                            .isPresent()) {
                found.accept(Kind.OF_CONTEXT, "the flags n, f and q can be set only after the type");
            }
        } else {
            found.accept(Kind.OF_CONTEXT, "a resource has only a type and a flag, not " + Words.quote(setting.key()));
        }
    }

    private void ofSetting(
            PbsVocabulary.Subject subject,
            ServerState.Entry owner,
            ServerState.Setting setting,
            BiConsumer<Kind, String> found) {
        String key = setting.key().toLowerCase(Locale.ROOT);
        if (variant.vocabulary().attribute(subject, key).isEmpty()) {
            found.accept(
                    variant.vocabulary().isMisspelt(subject, key) ? Kind.OF_VALUE : Kind.UNKNOWN_NAME,
                    variant.vocabulary().unknown(subject, setting.key()));
            return;
        }
        Optional<String> fault = subject == PbsVocabulary.Subject.NODE
                ? ofNodes.computeIfAbsent(
                        Map.entry(key, setting.value()), any -> rules.fault(subject, setting.key(), setting.value()))
                : rules.fault(subject, setting.key(), setting.value());
        fault.ifPresent(cause -> found.accept(Kind.OF_VALUE, cause));
        rules.resourceIn(subject, setting.key()).ifPresent(resource -> requireResource(resource, setting, found));
        if (key.startsWith("acl_")
                && Set.copyOf(Words.list(setting.value())).size()
                        < Words.list(setting.value()).size()) {
            found.accept(Kind.OF_CONTEXT, setting.key() + " has an entry twice");
        }
        if (subject == PbsVocabulary.Subject.QUEUE) {
            ofQueue(owner, setting, found);
        }
        if (variant == PbsVariant.PBS) {
            ofPbs(key, setting, found);
        } else if (key.equals("np") && setting.value().matches("0+")) {
            found.accept(Kind.OF_CONTEXT, "np must be at least 1");
        }
    }

    private void ofQueue(ServerState.Entry queue, ServerState.Setting setting, BiConsumer<Kind, String> found) {
        ServerState.Entry whole = all.find(ServerState.Kind.QUEUE, queue.name()).orElse(queue);
        if (whole.get("queue_type").isEmpty()) {
            return;
        }
        boolean routes = routes(whole);
        PbsSettingRules.misplaced(setting.key(), routes).ifPresent(cause -> found.accept(Kind.OF_VALUE, cause));
        if (setting.key().equalsIgnoreCase("enabled") && setting.value().matches("(?i)[ty1].*")) {
            if (routes && whole.text("route_destinations").isEmpty()) {
                found.accept(Kind.OF_VALUE, PbsSettingRules.NO_DESTINATION);
            }
            Stream.of("queue_type", "route_destinations")
                    .filter(key -> whole.get(key)
                            .filter(needed -> isLater(needed.place(), setting))
                            .isPresent())
                    .forEach(key -> found.accept(Kind.OF_CONTEXT, "it is enabled before its " + key + " is set"));
        }
    }

    private void ofPbs(String key, ServerState.Setting setting, BiConsumer<Kind, String> found) {
        switch (key) {
            case "default_queue" -> require(ServerState.Kind.QUEUE, setting.value(), setting, found);
            case "queue" -> {
                require(ServerState.Kind.QUEUE, setting.value(), setting, found);
                if (all.find(ServerState.Kind.QUEUE, setting.value())
                        .filter(ServerFaults::routes)
                        .isPresent()) {
                    found.accept(Kind.OF_CONTEXT, "a node cannot belong to the routing queue " + setting.value());
                }
            }
            case PbsDecoder.KEY ->
                Words.list(setting.value()).forEach(resource -> {
                    requireResource(resource, setting, found);
                    if (rules.formOf(resource)
                            .filter(form -> form != PbsValueForm.TEXT)
                            .isPresent()) {
                        found.accept(
                                Kind.OF_CONTEXT,
                                PbsDecoder.KEY + " takes only resources of the type string or string_array, not "
                                        + resource);
                    }
                });
            case "restrict_res_to_release_on_suspend" ->
                Words.list(setting.value()).forEach(resource -> requireResource(resource, setting, found));
            case "job_sort_formula" ->
                namesInFormula(setting.value()).forEach(resource -> requireResource(resource, setting, found));
            default -> {
                if (setting.value().startsWith("@") && key.startsWith(DefaultChunks.AVAILABLE + ".")) {
                    if (ResourceType.isBuiltInAmount(key.substring(key.indexOf('.') + 1))) {
                        found.accept(
                                Kind.OF_CONTEXT,
                                setting.key() + " can point at another vnode only in a MoM's configuration");
                    } else {
                        require(ServerState.Kind.NODE, setting.value().substring(1), setting, found);
                    }
                }
            }
        }
    }

    private void requireResource(String name, ServerState.Setting setting, BiConsumer<Kind, String> found) {
        if (variant.vocabulary().builtInResource(name).isPresent()) {
            return;
        }
        if (variant == PbsVariant.PBS) {
            require(ServerState.Kind.RESOURCE, name, setting, found);
        } else if (rules.formOf(name).isEmpty()) {
            found.accept(Kind.UNKNOWN_NAME, variant.vocabulary().release() + " has no resource " + Words.quote(name));
        }
    }

    private void require(
            ServerState.Kind kind, String name, ServerState.Setting setting, BiConsumer<Kind, String> found) {
        Optional<ServerState.Entry> named = all.find(kind, name);
        if (named.isEmpty() || isLater(named.get().place(), setting)) {
            found.accept(
                    named.isEmpty() ? Kind.UNDEFINED : Kind.OF_CONTEXT,
                    setting.key() + " names the " + Words.of(kind) + " " + Words.quote(name) + ", which is "
                            + (named.isEmpty() ? "not created" : "created only later"));
        }
    }

    private static boolean routes(ServerState.Entry queue) {
        return queue.text("queue_type").matches("(?i)r.*");
    }

    private static boolean isLater(Place place, ServerState.Setting than) {
        return place.line() > than.place().line()
                && place.file().equals(than.place().file());
    }
}
