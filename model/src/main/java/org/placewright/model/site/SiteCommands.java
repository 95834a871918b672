package org.placewright.model.site;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.format.exchange.SiteNode;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** The commands by which each scheduler drains, resumes, cancels and tags. They name only nodes that it has itself listed. */
public final class SiteCommands {
    private static final Pattern PLAIN_NAME = Pattern.compile("\\w[\\w.\\[\\]-]*");
    private static final Pattern PLAIN_TAG = Pattern.compile("\\w[\\w.:=+@/-]*");

    /** The active tags are those in force without a reboot. Only Slurm has others. */
    private record Retagging(Set<String> before, Set<String> active, Set<String> after) {
        Stream<String> added() {
            return after.stream().filter(tag -> !before.contains(tag));
        }

        Stream<String> removed() {
            return before.stream().filter(tag -> !after.contains(tag));
        }

        Stream<String> stillActive() {
            return after.stream().filter(active::contains);
        }
    }

    private final Scheduler scheduler;
    private final Reading reading;
    private final Cluster real;
    private final HostNames realNames;

    SiteCommands(Scheduler scheduler, Reading reading) {
        this.scheduler = scheduler;
        this.reading = reading;
        real = reading.cluster();
        realNames = new HostNames(real.nodes().names());
    }

    /** Leaves alone the nodes that are out of use already, and so may have no command. */
    public SiteCommand drain(List<String> nodes, String reason) {
        return new Drains(scheduler, reading).drain(known(nodes), reason);
    }

    /** With a reason, only the nodes that are out of use for it. */
    public SiteCommand resume(List<String> nodes, String reason) {
        return new Drains(scheduler, reading).resume(known(nodes), reason);
    }

    public SiteCommand cancel(String id) {
        if (!id.matches("\\d[\\w.,@%+\\[\\]-]*")) {
            throw new Refusal(Words.quote(id) + " is not the id of a job");
        }
        if (scheduler == Scheduler.PBS || scheduler == Scheduler.TORQUE) {
            requireThisServer(id);
        }
        return new SiteCommand(
                "Cancel job " + id,
                Stream.of(
                        switch (scheduler) {
                            case SLURM -> List.of("scancel", id.replaceFirst("%\\d+]", "]"));
                            case PBS, TORQUE -> List.of("qdel", id);
                            case HTCONDOR -> List.of("condor_rm", id);
                        }));
    }

    /** qdel goes to the server that an id names. */
    private void requireThisServer(String id) {
        String server = serverIn(id);
        List<String> listed = reading.jobs().stream()
                .map(job -> serverIn(job.id()))
                .filter(name -> !name.isEmpty())
                .toList();
        if (!server.isEmpty() && !listed.isEmpty() && !listed.contains(server)) {
            throw new Refusal("job " + id + " belongs to another server than this cluster's " + listed.get(0));
        }
    }

    /** The short name of the server in 7.srv.example.org or 7.srv@other, or none. */
    private static String serverIn(String id) {
        return id.replaceFirst("^(.*@|[^.]*\\.?)", "").replaceFirst("\\..*", "");
    }

    /** Gives each node that both have the tags that it has in the design. */
    public SiteCommand applyTags(Cluster design) {
        if (scheduler == Scheduler.HTCONDOR) {
            throw new Refusal("HTCondor takes tags only from its configuration; export that, and run condor_reconfig");
        }
        HostNames names = new HostNames(design.nodes().names());
        Map<String, SiteNode> listed = reading.nodesByName();
        Map<Retagging, List<String>> changes = new LinkedHashMap<>();
        for (String node : real.nodes().names().stream().filter(names::knows).toList()) {
            Set<String> before = tagsOf(real, node);
            Set<String> after = tagsOf(design, names.resolve(node));
            if (!before.equals(after)) {
                Set<String> active = Optional.ofNullable(listed.get(node))
                        .flatMap(SiteNode::activeFeatures)
                        .map(Set::copyOf)
                        .orElse(before);
                changes.computeIfAbsent(new Retagging(before, active, after), any -> new ArrayList<>())
                        .add(node);
            }
        }
        if (changes.isEmpty()) {
            throw new Refusal("the nodes already have the design's tags");
        }
        Stream<List<String>> resources = changes.keySet().stream()
                .flatMap(change -> change.after().stream())
                .distinct()
                .filter(tag -> scheduler == Scheduler.PBS && real.tag(tag).isEmpty())
                .map(tag -> List.of("qmgr", "-c", "create resource " + tag + " type=boolean,flag=h"));
        return new SiteCommand(
                "Apply the design's tags to "
                        + Words.count(
                                changes.values().stream().mapToInt(List::size).sum(), "node"),
                Stream.concat(
                        resources,
                        changes.entrySet().stream()
                                .flatMap(change -> retag(known(change.getValue()), change.getKey()))));
    }

    private Stream<List<String>> retag(List<String> nodes, Retagging change) {
        Stream.concat(change.before().stream(), change.after().stream())
                .filter(tag ->
                        !PLAIN_TAG.matcher(tag).matches() || (scheduler != Scheduler.SLURM && !tag.matches("[\\w.-]+")))
                .findFirst()
                .ifPresent(tag -> {
                    throw new Refusal(scheduler.label() + " cannot take the tag " + Words.quote(tag) + "; rename it");
                });
        if (scheduler == Scheduler.SLURM) {
            // Given the available features alone, Slurm would make them all active.
            List<String> available = update(
                    nodes,
                    "AvailableFeatures=" + String.join(",", change.after()),
                    "ActiveFeatures=" + change.stillActive().collect(Collectors.joining(",")));
            String active = Stream.concat(change.stillActive(), change.added()).collect(Collectors.joining(","));
            return change.added().findAny().isEmpty()
                    ? Stream.of(available)
                    : Stream.of(available, update(nodes, "ActiveFeatures=" + active));
        }
        String set = "set node " + String.join(",", nodes);
        // Torque's properties also hold what ties a node to a queue, so the list is never replaced whole.
        Stream<String> directives = scheduler == Scheduler.TORQUE
                ? Stream.concat(
                        change.removed().map(tag -> set + " properties -= " + tag),
                        change.added().map(tag -> set + " properties += " + tag))
                : Stream.concat(
                        change.removed().map(tag -> set + " resources_available." + tag + " = False"),
                        change.added().map(tag -> set + " resources_available." + tag + " = True"));
        return directives.map(directive -> List.of("qmgr", "-c", directive));
    }

    /** The options are the user's own, and the placement comes after them so that it counts. */
    public SiteCommand submit(String script, List<String> options, String name, List<String> nodes) {
        List<String> known = known(nodes);
        return new SiteCommand(
                "Submit " + name,
                List.of(Stream.of(
                                Stream.of("sbatch", "--parsable", "--job-name=" + name),
                                options.stream(),
                                Stream.of("--nodes=" + known.size(), "--nodelist=" + HostList.foldTrailing(known)))
                        .flatMap(words -> words)
                        .toList()),
                script,
                List.of());
    }

    private static Set<String> tagsOf(Cluster cluster, String node) {
        int index = cluster.nodes().indexOf(node);
        return cluster.tags().stream()
                .filter(tag -> cluster.members(tag).contains(index))
                .flatMap(tag -> tag.spellings().stream())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private List<String> known(List<String> nodes) {
        if (nodes.isEmpty()) {
            throw new Refusal("this selects no node");
        }
        return nodes.stream()
                .map(node -> {
                    if (!realNames.knows(node) || !PLAIN_NAME.matcher(node).matches()) {
                        throw new Refusal(scheduler.label() + " has no node " + Words.quote(node));
                    }
                    return realNames.resolve(node);
                })
                .toList();
    }

    static List<String> update(List<String> nodes, String... settings) {
        return Stream.concat(
                        Stream.of("scontrol", "update", "NodeName=" + HostList.foldTrailing(nodes)),
                        Stream.of(settings))
                .toList();
    }
}
