package org.placewright.model.edit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Tag;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.rack.Racks;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.Wiring;

/** Nested groups of nodes, such as racks and their enclosures, read from what a site already has. */
public record DerivedHierarchy(List<String> levelNames, Map<String, List<String>> pathOfNode, List<String> unmatched) {
    /** What the groups become. */
    public enum Output {
        /** A tree of switches, which replaces the fabric of the nodes that it covers. */
        SWITCHES,
        TAGS,
        SETS
    }

    /**
     * From a pattern such as {@code r{rack}i{enclosure}n{node}}, in which a field stands for a run of digits or of letters.
     * Each field but the last is a level, and a group is named by the node's name up to the end of that field.
     */
    public static DerivedHierarchy fromNames(Cluster cluster, String pattern) {
        NamePattern parsed = NamePattern.parse(pattern);
        List<String> fields = parsed.fields();
        if (fields.size() < 2) {
            throw new Refusal("a pattern needs from two to eight fields, as in r{rack}i{enclosure}n{node}");
        }
        return of(cluster, fields.subList(0, fields.size() - 1), index -> {
            String name = cluster.nodes().get(index).name();
            Matcher match = parsed.regex().matcher(name);
            return match.matches()
                    ? IntStream.range(1, fields.size())
                            .mapToObj(group -> name.substring(0, match.end(group)))
                            .toList()
                    : List.of();
        });
    }

    /** The pattern that most node names with two numbers or more follow. */
    public static Optional<String> guessPattern(Cluster cluster) {
        return cluster.nodes().names().stream()
                .map(name -> List.of(name.split("[0-9]+", -1)))
                .filter(parts -> parts.size() >= 3 && parts.size() <= 5)
                .collect(Collectors.groupingBy(parts -> parts, LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .map(parts -> {
                    List<String> levels = List.of("rack", "enclosure", "blade");
                    StringBuilder pattern = new StringBuilder(parts.get(0));
                    for (int i = 1; i < parts.size(); i++) {
                        pattern.append('{')
                                .append(i == parts.size() - 1 ? "node" : levels.get(i - 1))
                                .append('}')
                                .append(parts.get(i));
                    }
                    return pattern.toString();
                });
    }

    /** Each level, outermost first, is an attribute's name or a tag pattern in which {@code #} is a number: {@code r#, r#i#}. */
    public static DerivedHierarchy fromLabels(Cluster cluster, List<String> levels) {
        if (levels.isEmpty()) {
            throw new Refusal("name at least one attribute or tag pattern");
        }
        List<IntFunction<String>> labels =
                levels.stream().map(level -> labeller(cluster, level)).toList();
        return of(cluster, levels, node -> {
            List<String> path = new ArrayList<>();
            for (IntFunction<String> labeller : labels) {
                String label = labeller.apply(node);
                String parent = path.isEmpty() ? "" : path.get(path.size() - 1);
                if (label.isEmpty()) {
                    return List.of();
                }
                // Enclosure 1 of one rack is not enclosure 1 of the next.
                path.add(label.startsWith(parent) && !label.equals(parent) ? label : parent + "-" + label);
            }
            return path;
        });
    }

    private static IntFunction<String> labeller(Cluster cluster, String level) {
        if (Racks.PROPERTIES.contains(level) && !cluster.drawing().racks().isEmpty()) {
            return node -> cluster.racks()
                    .property(cluster.nodes().get(node).name(), level)
                    .transform(text -> text.matches("|[A-Za-z].*") ? text : level + text);
        }
        if (cluster.nodes().attributeNames().contains(level)) {
            return node -> Optional.ofNullable(
                            cluster.nodes().get(node).spec().attributes().get(level))
                    .map(value -> value.text().matches("[A-Za-z].*") ? value.text() : level + value.text())
                    .orElse("");
        }
        Pattern pattern = Pattern.compile(
                Stream.of(level.split("#+", -1)).map(Pattern::quote).collect(Collectors.joining("[0-9]++")));
        List<Tag> tags = cluster.tags().stream()
                .filter(tag -> pattern.matcher(tag.name()).matches())
                .toList();
        if (tags.isEmpty()) {
            throw new Refusal(
                    Words.quote(level) + " is no attribute and matches no tag; # stands for a number, as in r#i#");
        }
        Map<Integer, String> tagOfNode = new HashMap<>();
        tags.forEach(tag -> cluster.members(tag).stream().forEach(node -> tagOfNode.putIfAbsent(node, tag.name())));
        return node -> tagOfNode.getOrDefault(node, "");
    }

    private static DerivedHierarchy of(Cluster cluster, List<String> levelNames, IntFunction<List<String>> path) {
        Map<String, List<String>> paths = new LinkedHashMap<>();
        List<String> unmatched = new ArrayList<>();
        for (int node = 0; node < cluster.nodes().size(); node++) {
            List<String> found = path.apply(node);
            if (found.isEmpty()) {
                unmatched.add(cluster.nodes().get(node).name());
            } else {
                paths.put(cluster.nodes().get(node).name(), found);
            }
        }
        if (paths.isEmpty()) {
            throw new Refusal("no node matches");
        }
        return new DerivedHierarchy(List.copyOf(levelNames), paths, unmatched);
    }

    /** The groups of one level, with their nodes. */
    public Map<String, List<String>> groups(int level) {
        Map<String, List<String>> groups = new TreeMap<>(NaturalOrder.NAMES);
        pathOfNode.forEach((node, path) -> groups.computeIfAbsent(path.get(level), name -> new ArrayList<>())
                .add(node));
        return groups;
    }

    public String summary() {
        String found = IntStream.range(0, levelNames.size())
                .mapToObj(level ->
                        levelNames.get(level) + ": " + Words.count(groups(level).size(), "group") + " ("
                                + Words.some(groups(level).keySet(), 4) + ")")
                .collect(Collectors.joining("\n"));
        return unmatched.isEmpty()
                ? found
                : found + "\n" + Words.count(unmatched.size(), "node", "does", "do") + " not match: "
                        + HostList.brief(unmatched);
    }

    public Edit edit(Output product) {
        Map<String, List<String>> all = new TreeMap<>(NaturalOrder.NAMES);
        IntStream.range(0, levelNames.size()).forEach(level -> all.putAll(groups(level)));
        String description = "Derive " + Words.of(product) + " from " + String.join(" and ", levelNames);
        return switch (product) {
            case SWITCHES -> new Edit(description, cluster -> withTree(cluster, all.keySet()));
            case TAGS ->
                Edit.all(
                        description,
                        all.entrySet().stream()
                                .map(group -> TagEdits.add(group.getKey(), group.getValue()))
                                .toList());
            case SETS ->
                new Edit(
                        description,
                        cluster -> cluster.withSets(Stream.concat(
                                        cluster.sets().stream().filter(set -> !all.containsKey(set.name())),
                                        all.entrySet().stream()
                                                .map(group -> PlacementSet.of(
                                                        group.getKey(), new Members.Listed(group.getValue()))))
                                .toList()));
        };
    }

    private Cluster withTree(Cluster cluster, Set<String> groupNames) {
        Cluster cleared = CablingEdits.detach(List.copyOf(pathOfNode.keySet()), name -> true)
                .applyTo(cluster);
        Set<String> inUse = Fabric.of(cleared).islands().stream()
                .filter(island -> island.nodes().length > 0)
                .flatMap(island -> IntStream.range(0, island.graph().size()).mapToObj(island.graph()::name))
                .collect(Collectors.toSet());
        cleared = SwitchEdits.delete(cleared.wiring().names().stream()
                        .filter(name -> !inUse.contains(name))
                        .toList())
                .applyTo(cleared);
        Wiring wiring = cleared.wiring();
        Map<String, List<String>> leaves = groups(levelNames.size() - 1);
        List<Switch> switches = new ArrayList<>(wiring.switches());
        groupNames.forEach(name -> switches.add(Switch.of(name, leaves.getOrDefault(name, List.of()))));
        Set<Link> tree = new HashSet<>();
        pathOfNode
                .values()
                .forEach(path -> IntStream.range(1, path.size())
                        .forEach(level -> tree.add(Link.parent(path.get(level - 1), path.get(level)))));
        if (groups(0).size() > 1) {
            String top = Names.unused("top", name -> wiring.has(name) || groupNames.contains(name));
            switches.add(Switch.of(top, List.of()));
            groups(0).keySet().forEach(name -> tree.add(Link.parent(top, name)));
        }
        return cleared.withWiring(Wiring.of(
                switches, Stream.concat(wiring.links().stream(), tree.stream()).toList()));
    }
}
