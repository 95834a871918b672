package org.placewright.model.site;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Health;
import org.placewright.model.cluster.HostList;
import org.placewright.model.cluster.Refusal;
import org.placewright.model.cluster.Words;
import org.placewright.model.format.exchange.HostNames;

/** The commands by which each scheduler drains, resumes, cancels and tags. They name only nodes that it has itself listed. */
public record Orders(Scheduler scheduler, Cluster real) {
    private static final Pattern PLAIN_NAME = Pattern.compile("\\w[\\w.\\[\\]-]*");
    private static final Pattern PLAIN_TAG = Pattern.compile("\\w[\\w.:=+@/-]*");

    public Order drain(List<String> nodes, String reason) {
        if (reason.isBlank() || reason.chars().anyMatch(Character::isISOControl)) {
            throw new Refusal("give a reason for the drain, on one line");
        }
        List<String> known = known(nodes);
        return new Order(
                "Drain " + HostList.brief(known),
                switch (scheduler) {
                    // scontrol takes off one pair of double quotes, so the reason gets a pair that it can spare.
                    case SLURM ->
                        Stream.of(update(
                                known,
                                "State=DRAIN",
                                "Reason=" + (reason.matches("\".*|.*\"") ? '"' + reason + '"' : reason)));
                    case PBS -> Stream.of(withNodes(known, "pbsnodes", "-o", "-C", reason));
                    case TORQUE -> Stream.of(withNodes(known, "pbsnodes", "-o", "-N", reason));
                    case HTCONDOR -> known.stream().map(node -> List.of("condor_drain", "-reason", reason, node));
                });
    }

    /** Slurm refuses to resume a node that is in use, so those are left out. */
    public Order resume(List<String> nodes) {
        List<String> known = known(nodes).stream()
                .filter(node -> real.nodes().get(real.nodes().indexOf(node)).health() != Health.UP)
                .toList();
        if (known.isEmpty()) {
            throw new Refusal(scheduler.label() + " has none of these nodes drained or down");
        }
        return new Order(
                "Resume " + HostList.brief(known),
                switch (scheduler) {
                    case SLURM -> Stream.of(update(known, "State=RESUME"));
                    case PBS -> Stream.of(withNodes(known, "pbsnodes", "-r", "-C", ""));
                    case TORQUE -> Stream.of(withNodes(known, "pbsnodes", "-c", "-N", ""));
                    case HTCONDOR -> known.stream().map(node -> List.of("condor_drain", "-cancel", node));
                });
    }

    public Order cancel(String id) {
        if (!id.matches("\\d[\\w.,@%+\\[\\]-]*")) {
            throw new Refusal(Words.quote(id) + " is not the id of a job");
        }
        return new Order(
                "Cancel job " + id,
                Stream.of(
                        switch (scheduler) {
                            case SLURM -> List.of("scancel", id.replaceFirst("%\\d+]", "]"));
                            case PBS, TORQUE -> List.of("qdel", id);
                            case HTCONDOR -> List.of("condor_rm", id);
                        }));
    }

    /** Gives each node that both have the tags that it has in the design. */
    public Order applyTags(Cluster design) {
        if (scheduler == Scheduler.HTCONDOR) {
            throw new Refusal("HTCondor takes tags only from its configuration; export that, and run condor_reconfig");
        }
        HostNames names = new HostNames(design.nodes().names());
        Map<List<Set<String>>, List<String>> changes = new LinkedHashMap<>();
        for (String node : real.nodes().names().stream().filter(names::knows).toList()) {
            List<Set<String>> tags = List.of(tagsOf(real, node), tagsOf(design, names.resolve(node)));
            if (!tags.get(0).equals(tags.get(1))) {
                changes.computeIfAbsent(tags, any -> new ArrayList<>()).add(node);
            }
        }
        if (changes.isEmpty()) {
            throw new Refusal("the nodes already have the design's tags");
        }
        Stream<List<String>> resources = changes.keySet().stream()
                .flatMap(tags -> tags.get(1).stream())
                .distinct()
                .filter(tag -> scheduler == Scheduler.PBS && real.tag(tag).isEmpty())
                .map(tag -> List.of("qmgr", "-c", "create resource " + tag + " type=boolean,flag=h"));
        return new Order(
                "Apply the design's tags to "
                        + Words.count(
                                changes.values().stream().mapToInt(List::size).sum(), "node"),
                Stream.concat(
                        resources,
                        changes.entrySet().stream()
                                .flatMap(change -> retag(
                                        known(change.getValue()),
                                        change.getKey().get(0),
                                        change.getKey().get(1)))));
    }

    private Stream<List<String>> retag(List<String> nodes, Set<String> before, Set<String> after) {
        Stream.concat(before.stream(), after.stream())
                .filter(tag ->
                        !PLAIN_TAG.matcher(tag).matches() || (scheduler != Scheduler.SLURM && !tag.matches("[\\w.-]+")))
                .findFirst()
                .ifPresent(tag -> {
                    throw new Refusal(scheduler.label() + " cannot take the tag " + Words.quote(tag) + "; rename it");
                });
        String tags = String.join(",", after);
        if (scheduler == Scheduler.SLURM) {
            // The active features must at each step be among the available ones.
            return Stream.of(
                    update(nodes, "ActiveFeatures="),
                    update(nodes, "AvailableFeatures=" + tags),
                    update(nodes, "ActiveFeatures=" + tags));
        }
        String target = " node " + String.join(",", nodes);
        Stream<String> directives = scheduler == Scheduler.TORQUE
                ? Stream.of(
                        after.isEmpty()
                                ? "unset" + target + " properties"
                                : "set" + target + " properties = \"" + tags + '"')
                : Stream.concat(
                        before.stream()
                                .filter(tag -> !after.contains(tag))
                                .map(tag -> "set" + target + " resources_available." + tag + " = False"),
                        after.stream()
                                .filter(tag -> !before.contains(tag))
                                .map(tag -> "set" + target + " resources_available." + tag + " = True"));
        return directives.map(directive -> List.of("qmgr", "-c", directive));
    }

    /** The options are the user's own, and the placement comes after them so that it counts. */
    public Order submit(String script, List<String> options, String name, List<String> nodes) {
        List<String> known = known(nodes);
        return new Order(
                "Submit " + name,
                List.of(Stream.of(
                                Stream.of("sbatch", "--parsable", "--job-name=" + name),
                                options.stream(),
                                Stream.of("--nodes=" + known.size(), "--nodelist=" + HostList.foldTrailing(known)))
                        .flatMap(words -> words)
                        .toList()),
                script);
    }

    private static Set<String> tagsOf(Cluster cluster, String node) {
        int index = cluster.nodes().indexOf(node);
        return cluster.tags().stream()
                .filter(tag -> cluster.members(tag).contains(index))
                .flatMap(tag -> tag.spellings().stream())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private List<String> known(List<String> nodes) {
        HostNames names = new HostNames(real.nodes().names());
        if (nodes.isEmpty()) {
            throw new Refusal("this selects no node");
        }
        return nodes.stream()
                .map(node -> {
                    if (!names.knows(node) || !PLAIN_NAME.matcher(node).matches()) {
                        throw new Refusal(scheduler.label() + " has no node " + Words.quote(node));
                    }
                    return names.resolve(node);
                })
                .toList();
    }

    private static List<String> update(List<String> nodes, String... settings) {
        return Stream.concat(
                        Stream.of("scontrol", "update", "NodeName=" + HostList.foldTrailing(nodes)),
                        Stream.of(settings))
                .toList();
    }

    private static List<String> withNodes(List<String> nodes, String... words) {
        return Stream.concat(Stream.of(words), nodes.stream()).toList();
    }
}
