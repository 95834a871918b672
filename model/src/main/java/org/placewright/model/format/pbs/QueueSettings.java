package org.placewright.model.format.pbs;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Queue;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.format.exchange.LegalNames;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.SettingValues;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.PbsValues;
import org.placewright.model.text.Words;

/** The attributes of a queue that do not concern its nodes, in and out. What is not modelled is kept. */
record QueueSettings(PbsVariant variant) {
    static final String PLACE = "resources_default.place";

    private static final String MAX_TIME = "resources_max.walltime";
    private static final String DEFAULT_TIME = "resources_default.walltime";
    private static final Pattern STATUS_ATTRIBUTE =
            Pattern.compile("(?i)total_jobs|state_count|resources_assigned\\..*|mtime|hasnodes");
    /** How each entry of {@code max_run} starts. */
    private static final Map<Setting<OptionalInt>, String> RUN_LIMITS = new LinkedHashMap<>();

    static {
        RUN_LIMITS.put(Settings.MAX_RUNNING, "[o:PBS_ALL=");
        RUN_LIMITS.put(Settings.MAX_RUNNING_PER_USER, "[u:PBS_GENERIC=");
    }

    /** The settings that both PBS and Torque have, and that are read and written. */
    static final List<Setting<?>> TRANSLATED = List.of(
            Settings.DEFAULT,
            Settings.ENABLED,
            Settings.STARTED,
            Settings.PRIORITY,
            Settings.MAX_TIME,
            Settings.DEFAULT_TIME,
            Settings.MIN_NODES,
            Settings.MAX_NODES,
            Settings.MAX_RUNNING,
            Settings.MAX_RUNNING_PER_USER);

    static boolean routes(PassthroughSettings passthrough, PbsVariant variant) {
        Map<String, String> settings = passthrough.of(variant.dialect());
        return settings.containsKey("route_destinations")
                || settings.getOrDefault("queue_type", "").matches("(?i)r.*");
    }

    /** The queue without its nodes. An attribute is kept unless an export would write just that. */
    Queue read(ServerState.Entry entry, ServerState.Entry server, Set<String> dealtWith) {
        Map<Setting<OptionalInt>, Integer> counts = new HashMap<>();
        plainCounts()
                .forEach((count, key) -> entry.get(key)
                        .ifPresent(setting ->
                                counts.put(count, setting.as(text -> Words.integer(text, 0, Integer.MAX_VALUE)))));
        RUN_LIMITS.forEach((count, start) -> runLimits(entry.text("max_run")).stream()
                .filter(limit -> limit.matches(Pattern.quote(start) + "\\d{1,9}]"))
                .forEach(limit ->
                        counts.put(count, Integer.parseInt(limit.substring(start.length(), limit.length() - 1)))));
        SettingValues limits = SettingValues.DEFAULTS;
        for (Map.Entry<Setting<OptionalInt>, Integer> count : counts.entrySet()) {
            limits = limits.with(count.getKey(), OptionalInt.of(count.getValue()));
        }
        Queue queue = entry.place()
                .locate(() -> Queue.of(entry.name(), Members.NONE))
                .withSettings(limits)
                .with(Settings.DEFAULT, entry.name().equals(server.text("default_queue")))
                .with(Settings.ENABLED, entry.isTrue("enabled"))
                .with(Settings.STARTED, entry.isTrue("started"))
                .with(
                        Settings.PRIORITY,
                        entry.get("Priority")
                                .map(setting -> setting.<Integer>as(QueueSettings::priority))
                                .orElse(Settings.PRIORITY.defaultValue()))
                .with(Settings.MAX_TIME, time(entry, MAX_TIME))
                .with(Settings.DEFAULT_TIME, time(entry, DEFAULT_TIME))
                .with(Settings.WHOLE_NODES, variant == PbsVariant.PBS && isExclusive(entry.text(PLACE)));
        ServerState.Entry plain = new ServerState.Entry("", entry.place());
        write(queue, plain);
        // A time of zero is not modelled, but limits all the same.
        Set<String> modelled = Stream.concat(
                        Stream.of("enabled", "started"),
                        Stream.of(MAX_TIME, DEFAULT_TIME)
                                .filter(key -> time(entry, key).isPresent()))
                .collect(Collectors.toSet());
        return queue.withPassthrough(PassthroughSettings.NOTHING.with(
                variant.dialect(),
                entry.settings().stream()
                        .filter(setting ->
                                !STATUS_ATTRIBUTE.matcher(setting.key()).matches()
                                        && !dealtWith.contains(setting.key())
                                        && !modelled.contains(setting.key())
                                        && !plain.text(setting.key()).equalsIgnoreCase(setting.value())
                                        && !(setting.key() + "=" + setting.value())
                                                .matches("(?i)queue_type=e.*|partition=pbs-default"))
                        .collect(Collectors.toMap(ServerState.Setting::key, ServerState.Setting::value))));
    }

    /** Everything but enabled and started, which a script sets last. */
    void write(Queue queue, ServerState.Entry entry) {
        entry.set("queue_type", "Execution");
        queue.passthrough().of(variant.dialect()).forEach(entry::set);
        boolean passthroughAgrees = entry.text("Priority").matches("[-+]?\\d{1,9}")
                && queue.get(Settings.PRIORITY) == priority(entry.text("Priority"));
        if (!passthroughAgrees) {
            entry.unset("Priority");
            if (!queue.get(Settings.PRIORITY).equals(Settings.PRIORITY.defaultValue())) {
                entry.set("Priority", Integer.toString(queue.get(Settings.PRIORITY)));
            }
        }

        queue.get(Settings.MAX_TIME).ifPresent(seconds -> entry.set(MAX_TIME, PbsValues.time(seconds)));
        queue.get(Settings.DEFAULT_TIME).ifPresent(seconds -> entry.set(DEFAULT_TIME, PbsValues.time(seconds)));
        plainCounts().forEach((count, key) -> {
            boolean oldStyle = variant == PbsVariant.PBS && RUN_LIMITS.containsKey(count);
            boolean wanted = !oldStyle || entry.get(key).isPresent();
            entry.unset(key);
            if (wanted) {
                queue.get(count).ifPresent(limit -> entry.set(key, Integer.toString(limit)));
            }
        });
        if (variant == PbsVariant.PBS) {
            writeRunLimits(queue, entry);
            writePlace(queue.get(Settings.WHOLE_NODES), entry);
        }
    }

    /** Leaves out what the model gave a routing queue, and only a queue that runs jobs can have. */
    static void fitToRouting(Queue queue, PbsVariant variant, ServerState.Entry entry, ExportNotes notes) {
        if (routes(queue.passthrough(), variant)) {
            Stream.of("max_run", "max_user_run", PbsDecoder.KEY)
                    .filter(key -> entry.get(key).isPresent()
                            && !queue.passthrough().anyCase(variant.dialect()).containsKey(key))
                    .forEach(key -> {
                        entry.unset(key);
                        notes.add(
                                "a routing queue runs no job, so its limits on running jobs and its grouping are left out",
                                queue.name());
                    });
        }
    }

    static void writeDestinations(Queue queue, LegalNames names, ServerState.Entry entry) {
        if (entry.get("route_destinations").isPresent()) {
            entry.set(
                    "route_destinations",
                    queue.destinations().stream().map(names::of).distinct().collect(Collectors.joining(",")));
        }
    }

    /** A routing queue's own list of nodes cannot be written. */
    static void noteRoutesWithOtherNodes(Cluster cluster, PbsVariant variant, ExportNotes notes) {
        if (cluster.queues().stream().noneMatch(queue -> routes(queue.passthrough(), variant))) {
            return;
        }
        List<Queue> listed = cluster.queues().stream()
                .map(queue ->
                        queue.withMembers(new Members.Listed(cluster.nodes().names(cluster.members(queue)))))
                .toList();
        withRoutes(listed, variant).stream()
                .filter(queue -> !listed.contains(queue))
                .forEach(queue -> notes.add("a routing queue has the nodes of its destinations", queue.name()));
    }

    static void writeFlags(Queue queue, ServerState.Entry entry) {
        entry.set("enabled", PbsValues.of(queue.is(Settings.ENABLED)))
                .set("started", PbsValues.of(queue.is(Settings.STARTED)));
    }

    static boolean isExclusive(String place) {
        return place.matches("(.*:)?excl(host)?(:.*)?");
    }

    static void writePlace(boolean wholeNodes, ServerState.Entry entry) {
        if (isExclusive(entry.text(PLACE)) != wholeNodes) {
            String place = Stream.concat(
                            Stream.of(entry.text(PLACE).split(":", -1))
                                    .filter(word -> !word.matches("|excl|exclhost|shared")),
                            wholeNodes ? Stream.of("excl") : Stream.empty())
                    .collect(Collectors.joining(":"));
            entry.unset(PLACE);
            if (!place.isEmpty()) {
                entry.set(PLACE, place);
            }
        }
    }

    /** A routing queue has the nodes of the queues that it leads to. */
    static List<Queue> withRoutes(List<Queue> queues, PbsVariant variant) {
        Map<String, Queue> byName = queues.stream().collect(Collectors.toMap(Queue::name, queue -> queue));
        return queues.stream()
                .map(queue -> {
                    if (!routes(queue.passthrough(), variant)) {
                        return queue;
                    }
                    Set<String> seen = new LinkedHashSet<>(List.of(queue.name()));
                    Deque<Queue> open = new ArrayDeque<>(List.of(queue));
                    List<Members> reached = new ArrayList<>();
                    while (!open.isEmpty()) {
                        Queue next = open.remove();
                        if (!routes(next.passthrough(), variant)) {
                            reached.add(next.members());
                        }
                        Words.list(next.passthrough().of(variant.dialect()).getOrDefault("route_destinations", ""))
                                .stream()
                                .filter(seen::add)
                                .map(byName::get)
                                .filter(Objects::nonNull)
                                .forEach(open::add);
                    }
                    return queue.withMembers(
                            reached.contains(Members.ALL)
                                    ? Members.ALL
                                    : new Members.Listed(reached.stream()
                                            .flatMap(members -> ((Members.Listed) members).names().stream())
                                            .toList()));
                })
                .toList();
    }

    private void writeRunLimits(Queue queue, ServerState.Entry entry) {
        List<String> all = new ArrayList<>(runLimits(entry.text("max_run")));
        RUN_LIMITS.forEach((count, start) -> {
            Optional<String> wanted = queue.get(count).stream()
                    .mapToObj(limit -> start + limit + "]")
                    .filter(limit ->
                            entry.get(plainCounts().getOrDefault(count, "")).isEmpty())
                    .findFirst();
            if (wanted.filter(all::contains).isEmpty()) {
                all.removeIf(limit -> limit.startsWith(start));
                wanted.ifPresent(all::add);
            }
        });
        entry.unset("max_run");
        if (!all.isEmpty()) {
            entry.set("max_run", String.join(",", all));
        }
    }

    /** The nearest that a cluster can have. A priority outside that range is kept too. */
    private static int priority(String text) {
        return Math.max(0, Math.min(Settings.MAX_PRIORITY, Words.integer(text, Integer.MIN_VALUE, Integer.MAX_VALUE)));
    }

    private static List<String> runLimits(String text) {
        return Words.list(text);
    }

    private Map<Setting<OptionalInt>, String> plainCounts() {
        Map<Setting<OptionalInt>, String> keys = new LinkedHashMap<>();
        keys.put(Settings.MIN_NODES, "resources_min.nodect");
        keys.put(Settings.MAX_NODES, "resources_max.nodect");
        if (variant == PbsVariant.PBS) {
            keys.put(Settings.MAX_GPUS, "resources_max.ngpus");
        }
        keys.put(Settings.MAX_RUNNING, "max_running");
        keys.put(Settings.MAX_RUNNING_PER_USER, "max_user_run");
        return keys;
    }

    private static OptionalLong time(ServerState.Entry entry, String key) {
        return entry.get(key).stream()
                .mapToLong(setting -> setting.as(PbsValues::seconds))
                .filter(seconds -> seconds > 0)
                .findFirst();
    }
}
