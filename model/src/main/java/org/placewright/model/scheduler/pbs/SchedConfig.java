package org.placewright.model.scheduler.pbs;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.settings.PbsKeys;
import org.placewright.model.text.PbsValues;
import org.placewright.model.text.Words;

/**
 * The scheduler's own file. Where a key has one value for prime time and another for the rest, that for prime time is taken.
 *
 * @param lines by key, the text after the colon on each of its lines
 */
public record SchedConfig(Map<String, List<String>> lines, Flavour flavour) {
    private static final Pattern LINE = Pattern.compile("(?:\"([^\"]*)\"|(\\S*))\\s*(\\S*).*");

    /** What the file that comes with PBS has, of all that is modelled. */
    private static final Map<String, String> SHIPPED = Map.of(
            "by_queue",
            "true",
            "node_sort_key",
            "sort_priority HIGH",
            "preemptive_sched",
            "true",
            "dedicated_prefix",
            "ded",
            "primetime_prefix",
            "p_",
            "nonprimetime_prefix",
            "np_");

    private static final Map<String, String> SORT_BY = Map.of(
            "shortest_job_first",
            "cput LOW",
            "longest_job_first",
            "cput HIGH",
            "smallest_memory_first",
            "mem LOW",
            "largest_memory_first",
            "mem HIGH",
            "short_walltime_first",
            "walltime LOW",
            "large_walltime_first",
            "walltime HIGH",
            "high_priority_first",
            "job_priority HIGH",
            "low_priority_first",
            "job_priority LOW");

    /** Which of a vnode's figures it is sorted by. */
    public enum Figure {
        TOTAL,
        ASSIGNED,
        UNUSED
    }

    public record SortKey(String name, boolean isHighFirst, Figure figure) {
        static SortKey parse(String text) {
            String[] words = (text.strip() + " low total").split("\\s+", -1);
            return new SortKey(
                    words[0],
                    words[1].equalsIgnoreCase("high"),
                    Stream.of(Figure.values())
                            .filter(figure -> figure.name().equalsIgnoreCase(words[2]))
                            .findFirst()
                            .orElse(Figure.TOTAL));
        }
    }

    static SchedConfig of(PbsAttributes server, Flavour flavour) {
        Map<String, List<String>> lines = new TreeMap<>();
        server.values().forEach((key, value) -> {
            if (key.startsWith(PbsKeys.SCHED_CONFIG)) {
                lines.put(
                        key.substring(PbsKeys.SCHED_CONFIG.length()),
                        key.equals(PbsKeys.SCHED_RESOURCES)
                                ? List.of('"' + value + '"')
                                : List.of(value.split(PbsKeys.NEXT_LINE, -1)));
            }
        });
        return new SchedConfig(lines, flavour);
    }

    /** Whether more of it is known than the line of resources. Otherwise it is taken to be the file that comes with PBS. */
    public boolean isWhole() {
        return lines.size() > (lines.containsKey("resources") ? 1 : 0);
    }

    public List<String> values(String key) {
        return isWhole() || lines.containsKey(key) || flavour == Flavour.TORQUE
                ? valuesExcept(key, "non_?prime|none")
                : Stream.ofNullable(SHIPPED.get(key)).toList();
    }

    public boolean differsOutsidePrimeTime(String key) {
        return lines.containsKey(key)
                && !String.join(",", values(key)).equalsIgnoreCase(String.join(",", valuesExcept(key, "prime|none")));
    }

    private List<String> valuesExcept(String key, String times) {
        return lines.getOrDefault(key, List.of()).stream()
                .map(LINE::matcher)
                .filter(line -> line.matches() && !line.group(3).matches("(?i)" + times))
                .map(line -> Objects.requireNonNullElse(line.group(1), line.group(2)))
                .toList();
    }

    /** The last line counts. */
    public Optional<String> value(String key) {
        return values(key).stream().reduce((earlier, later) -> later);
    }

    public boolean isTrue(String key) {
        return value(key)
                .filter(text -> PbsValues.isTrue(text) || text.equalsIgnoreCase("on"))
                .isPresent();
    }

    /** The scheduler drops any other resource from a request. Without the line, all count. */
    public boolean counts(ResourceDefinition resource) {
        return resource.type() == ResourceDefinition.Type.BOOLEAN
                || !lines.containsKey("resources")
                || resource.name().matches("host|vnode")
                || lists("resources", resource.name());
    }

    /** Whether a vnode that lacks the resource meets any request for it. */
    public boolean isInfiniteIfUnset(String resource) {
        return lists("resource_unset_infinite", resource);
    }

    boolean lists(String key, String resource) {
        return values(key).stream().anyMatch(list -> Words.list(list).contains(resource));
    }

    public List<SortKey> nodeSortKeys() {
        return values("node_sort_key").stream().map(SortKey::parse).toList();
    }

    public List<SortKey> jobSortKeys() {
        Stream<String> keys = flavour == Flavour.PBS
                ? values("job_sort_key").stream()
                : (value("sort_by").equals(Optional.of("multi_sort"))
                                ? values("key").stream()
                                : value("sort_by").stream())
                        .flatMap(name -> Stream.ofNullable(SORT_BY.get(name)));
        return keys.map(SortKey::parse).toList();
    }
}
