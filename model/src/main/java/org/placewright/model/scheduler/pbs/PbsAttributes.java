package org.placewright.model.scheduler.pbs;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.PbsValues;

/**
 * The attributes of the server or of a queue, found in any case. A value that the server would not take counts as unset.
 *
 * @param owner what a sentence calls whose they are
 */
public record PbsAttributes(String owner, SortedMap<String, String> values) {
    private static final String PLACE = "resources_default.place";

    static PbsAttributes ofServer(Cluster cluster, Flavour flavour) {
        SortedMap<String, String> values = cluster.settings().passthrough().anyCase(flavour.dialect());
        setPlace(values, flavour, cluster.settings().get(Settings.WHOLE_NODES));
        return new PbsAttributes("the server", values);
    }

    /** What the queue keeps as text, with its own settings under the server's names for them. */
    static PbsAttributes of(Queue queue, Flavour flavour) {
        SortedMap<String, String> values = queue.passthrough().anyCase(flavour.dialect());
        queue.get(Settings.MAX_TIME)
                .ifPresent(seconds -> values.put("resources_max.walltime", PbsValues.time(seconds)));
        queue.get(Settings.DEFAULT_TIME)
                .ifPresent(seconds -> values.put("resources_default.walltime", PbsValues.time(seconds)));
        Map.of(
                        "resources_min.nodect", Settings.MIN_NODES,
                        "resources_max.nodect", Settings.MAX_NODES,
                        "resources_max.ngpus", Settings.MAX_GPUS,
                        "max_running", Settings.MAX_RUNNING,
                        "max_user_run", Settings.MAX_RUNNING_PER_USER)
                .forEach((key, setting) -> {
                    values.remove(key);
                    queue.get(setting).ifPresent(count -> values.put(key, Integer.toString(count)));
                });
        values.computeIfPresent(
                "max_run", (key, limits) -> limits.replaceAll("\\[(o:PBS_ALL|u:PBS_GENERIC)=\\d+]", ""));
        setPlace(values, flavour, queue.is(Settings.WHOLE_NODES));
        return new PbsAttributes(queue.label(), values);
    }

    private static void setPlace(SortedMap<String, String> values, Flavour flavour, boolean wholeNodes) {
        String kept = values.getOrDefault(PLACE, "");
        if (flavour == Flavour.PBS && kept.matches("(.*:)?excl(host)?(:.*)?") != wholeNodes) {
            String place = (kept.replaceAll("(^|:)(excl(host)?|shared)\\b", "") + (wholeNodes ? ":excl" : ""))
                    .replaceFirst("^:", "");
            values.compute(PLACE, (key, old) -> place.isEmpty() ? null : place);
        }
    }

    public Optional<String> get(String key) {
        return Optional.ofNullable(values.get(key));
    }

    public String text(String key) {
        return values.getOrDefault(key, "");
    }

    public boolean isTrue(String key) {
        return PbsValues.isTrue(text(key));
    }

    public OptionalInt number(String key) {
        return text(key).matches("[-+]?\\d{1,9}") ? OptionalInt.of(Integer.parseInt(text(key))) : OptionalInt.empty();
    }

    /** By resource, the values of an attribute such as {@code resources_max}. */
    public SortedMap<String, String> under(String attribute) {
        SortedMap<String, String> byResource = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        // A slash is the character after the dot.
        values.subMap(attribute + ".", attribute + "/")
                .forEach((key, value) -> byResource.put(key.substring(attribute.length() + 1), value));
        return byResource;
    }
}
