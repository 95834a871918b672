package org.placewright.app.defaults;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.placewright.app.support.Outcome;

/**
 * The settings of queues and servers in a scheduler's files, by object and key in lower case. It shares no code with the importer,
 * so that a test can hold an export against the original text.
 */
final class ReferenceParser {
    private static final Pattern PAIR = Pattern.compile("(\\w+)=(\"[^\"]*\"|\\S*)");
    private static final Pattern STATEMENT =
            Pattern.compile("(?:set|create) (queue \\S+|server|sched) (\\S+?) ?(\\+?=) ?(.*)");

    /** Where Slurm's JSON has each setting. */
    private static final Map<String, String> IN_JSON =
            """
        allowgroups /groups/allowed
        allowaccounts /accounts/allowed
        denyaccounts /accounts/deny
        allowqos /qos/allowed
        denyqos /qos/deny
        qos /qos/assigned
        allocnodes /nodes/allowed_allocation
        maxtime /maximums/time
        defaulttime /defaults/time
        maxnodes /maximums/nodes
        minnodes /minimums/nodes
        maxcpuspernode /maximums/cpus_per_node
        maxmempercpu /maximums/partition_memory_per_cpu
        maxmempernode /maximums/partition_memory_per_node
        defmempercpu /defaults/partition_memory_per_cpu
        defmempernode /defaults/partition_memory_per_node""".lines().map(line -> line.split(" ", 2)).collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));

    private final Map<String, Map<String, String>> objects = new TreeMap<>();

    static Map<String, Map<String, String>> of(List<Path> files) throws IOException {
        ReferenceParser reading = new ReferenceParser();
        for (Path file : files) {
            String text = Files.readString(file);
            if (text.startsWith("{")) {
                reading.json(Outcome.parse(text));
            } else {
                reading.partitions(text);
                reading.statements(text);
            }
        }
        return reading.objects;
    }

    private Map<String, String> object(String name) {
        return objects.computeIfAbsent(name, key -> new TreeMap<>());
    }

    private void partitions(String text) {
        // A line goes on after a backslash, and in scontrol's output on each indented line.
        String joined =
                text.replaceAll("#.*", "").replaceAll(text.contains("TotalCPUs=") ? "\\n +" : "\\\\\\s*\\n", " ");
        Map<String, String> defaults = new HashMap<>();
        joined.lines().filter(line -> line.matches("(?i)\\s*PartitionName=.*")).forEach(line -> {
            Map<String, String> settings = new HashMap<>(defaults);
            PAIR.matcher(line)
                    .results()
                    .forEach(pair -> settings.put(
                            pair.group(1).toLowerCase(Locale.ROOT),
                            pair.group(2).replace("\"", "")));
            String name = settings.remove("partitionname");
            (name.equalsIgnoreCase("DEFAULT") ? defaults : object("partition " + name)).putAll(settings);
        });
    }

    private void statements(String text) {
        text.lines()
                .map(STATEMENT::matcher)
                .filter(Matcher::matches)
                .forEach(statement -> object(statement.group(1))
                        .merge(
                                statement.group(2).toLowerCase(Locale.ROOT),
                                statement.group(4).replace("\"", ""),
                                (old, more) -> statement.group(3).equals("=") ? more : old + "," + more));
    }

    private void json(JsonNode root) {
        root.path("Queue")
                .properties()
                .forEach(queue -> flatten("", queue.getValue(), object("queue " + queue.getKey())));
        root.path("Server").forEach(server -> flatten("", server, object("server")));
        root.path("partitions").forEach(this::partition);
    }

    private void partition(JsonNode partition) {
        IN_JSON.forEach((key, path) -> {
            JsonNode value = partition.at(path);
            String text = value.isObject()
                    ? (value.path("set").asBoolean() ? value.path("number").asText() : "")
                    : value.asText();
            if (!text.isEmpty() && !text.equals("0")) {
                object("partition " + partition.path("name").asText()).put(key, text);
            }
        });
    }

    private static void flatten(String prefix, JsonNode object, Map<String, String> settings) {
        object.properties().forEach(field -> {
            String key = prefix + field.getKey().toLowerCase(Locale.ROOT);
            if (field.getValue().isObject()) {
                flatten(key + ".", field.getValue(), settings);
            } else {
                settings.put(key, field.getValue().asText());
            }
        });
    }
}
