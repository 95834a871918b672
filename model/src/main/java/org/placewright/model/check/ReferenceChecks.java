package org.placewright.model.check;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.NodeGroup;
import org.placewright.model.cluster.Rules;
import org.placewright.model.cluster.Selector;
import org.placewright.model.edit.CablingEdits;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.HostList;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Link;

/** References to nodes, switches and tags that are not defined. */
record ReferenceChecks(Cluster cluster) {
    Stream<Problem> run() {
        Stream<Problem> onSwitches = cluster.wiring().switches().stream()
                .flatMap(sw -> undefinedNodes("switch " + Words.quote(sw.name()), sw.nodeNames())
                        .map(problem -> problem.at(List.of(sw.name()))));
        Stream<Problem> scopes = cluster.tagGroups().stream()
                .flatMap(group -> badRule("tag group " + Words.quote(group.name()), group.scope()));
        return Stream.of(
                        onSwitches,
                        cluster.groups().all().flatMap(this::inGroup),
                        scopes,
                        undefinedSwitches(),
                        undefinedTags())
                .flatMap(problems -> problems);
    }

    private Stream<Problem> inGroup(NodeGroup group) {
        if (group.members() instanceof Members.Listed listed) {
            return undefinedNodes(group.label(), listed.names());
        }
        return Rules.isCircular(cluster, group)
                ? Stream.of(Problem.of(
                        Problem.Code.BAD_RULE, "the rule of " + group.label() + " depends on itself", List.of()))
                : badRule(group.label(), ((Members.Rule) group.members()).selection());
    }

    private Stream<Problem> badRule(String owner, Selection rule) {
        try {
            Selector.strict(cluster).select(rule);
            return Stream.empty();
        } catch (Refusal refusal) {
            return Stream.of(
                    Problem.of(Problem.Code.BAD_RULE, "in the rule of " + owner + ", " + refusal.reason(), List.of()));
        }
    }

    private Stream<Problem> undefinedNodes(String owner, List<String> names) {
        List<String> undefined =
                names.stream().filter(name -> !cluster.nodes().has(name)).toList();
        if (undefined.isEmpty()) {
            return Stream.empty();
        }
        String message = owner + " names " + Words.count(undefined.size(), "node", "that is", "that are")
                + " not defined: " + HostList.brief(undefined);
        Optional<List<String>> meant = withMissingPrefix(undefined, names);
        return Stream.of(Problem.of(
                        Problem.Code.UNDEFINED_NODE,
                        message
                                + meant.map(nodes -> "; did you mean " + HostList.brief(nodes) + "?")
                                        .orElse(""),
                        undefined)
                .fixedBy(meant.map(nodes -> NodeEdits.correct(undefined, nodes))
                        .orElseGet(() -> NodeEdits.forget(undefined))));
    }

    /**
     * The names with their forgotten prefix, taken from a name listed beside them: {@code site-n19} for {@code n19}.
     */
    private Optional<List<String>> withMissingPrefix(List<String> undefined, List<String> listed) {
        String example =
                listed.stream().filter(cluster.nodes()::has).findFirst().orElse("");
        return IntStream.range(1, example.length())
                .mapToObj(end -> example.substring(0, end))
                .filter(prefix -> !Character.isDigit(prefix.charAt(prefix.length() - 1))
                        && undefined.stream().allMatch(name -> cluster.nodes().has(prefix + name)))
                .findFirst()
                .map(prefix -> undefined.stream().map(name -> prefix + name).toList());
    }

    private Stream<Problem> undefinedSwitches() {
        List<String> names = cluster.wiring().names();
        Set<String> known = new HashSet<>(names);
        Map<String, List<String>> namedBy = new TreeMap<>(NaturalOrder.NAMES);
        for (Link link : cluster.wiring().links()) {
            if (!known.contains(link.to())) {
                namedBy.computeIfAbsent(link.to(), name -> new ArrayList<>()).add(link.from());
            }
            if (!known.contains(link.from())) {
                namedBy.computeIfAbsent(link.from(), name -> new ArrayList<>()).add(link.to());
            }
        }
        return namedBy.entrySet().stream()
                .map(missing -> Problem.of(
                                Problem.Code.UNDEFINED_SWITCH,
                                "switch " + Words.quote(missing.getKey()) + " is linked to "
                                        + Words.some(NaturalOrder.sortedDistinct(missing.getValue()), 3)
                                        + " but is not defined",
                                List.of())
                        .at(missing.getValue().stream().filter(known::contains).toList())
                        .fixedBy(CablingEdits.remove(
                                "Remove the links to " + missing.getKey(), link -> link.touches(missing.getKey()))));
    }

    private Stream<Problem> undefinedTags() {
        Stream<String> replacements = cluster.tags().stream()
                .filter(tag -> !tag.replacement().isEmpty()
                        && cluster.tag(tag.replacement()).isEmpty())
                .map(tag -> tag.label() + " is replaced by " + Words.quote(tag.replacement()));
        Stream<String> grouped = cluster.tagGroups().stream()
                .flatMap(group -> group.tags().stream()
                        .filter(name -> cluster.tag(name).isEmpty())
                        .map(name -> "tag group " + Words.quote(group.name()) + " lists " + Words.quote(name)));
        return Stream.concat(replacements, grouped)
                .map(start -> Problem.of(Problem.Code.UNDEFINED_TAG, start + ", which is not a tag", List.of()));
    }
}
