package org.placewright.model.format.slurm;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.HostList;
import org.placewright.model.cluster.Kept;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.NodeSet;
import org.placewright.model.cluster.Refusal;
import org.placewright.model.cluster.Scheduling;
import org.placewright.model.cluster.Tag;
import org.placewright.model.cluster.Words;
import org.placewright.model.format.exchange.Export;
import org.placewright.model.format.exchange.LegalNames;
import org.placewright.model.format.exchange.Notes;
import org.placewright.model.format.text.Place;

/** Writes nodes.conf, topology.conf and, where there are GPUs or other generic resources, gres.conf. */
public final class SlurmWriter {
    static final Pattern NOT_IN_A_NAME = Pattern.compile("[^A-Za-z0-9._-]");
    private static final Pattern NOT_IN_A_FEATURE = Pattern.compile("[^A-Za-z0-9._:=+@/-]");

    private final Cluster cluster;
    private final LegalNames nodeNames;
    private final LegalNames featureNames;
    private final Notes notes = new Notes();

    private SlurmWriter(Cluster cluster) {
        this.cluster = cluster;
        nodeNames = new LegalNames(cluster.nodes().names(), NOT_IN_A_NAME, Set.of("default", "all"));
        featureNames = new LegalNames(cluster.tagSpellings(), NOT_IN_A_FEATURE, Set.of());
    }

    public static Export write(Cluster cluster) {
        if (cluster.nodes().size() == 0) {
            throw new Refusal("the cluster has no nodes, and Slurm needs at least one");
        }
        return new SlurmWriter(cluster).export();
    }

    private Export export() {
        GresWriter gres = new GresWriter(cluster, nodeNames, notes);
        List<String> lines = new ArrayList<>(gres.typesLine().stream().toList());
        lines.addAll(new NodeWriter(cluster, nodeNames, featureNames, gres, notes).lines());
        lines.add("");
        lines.addAll(nodeSets());
        lines.addAll(new PartitionWriter(cluster, nodeNames, notes).lines());
        Map<String, String> files = new LinkedHashMap<>();
        files.put("nodes.conf", file("Nodes and partitions", "In slurm.conf: Include nodes.conf", lines));
        files.put(
                "topology.conf",
                file(
                        "The switches",
                        "In slurm.conf: TopologyPlugin=topology/tree",
                        new TopologyWriter(cluster, nodeNames, notes).lines()));
        if (gres.typesLine().isPresent()) {
            files.put(
                    "gres.conf",
                    file("Generic resources", "Every node with such resources needs this file.", gres.lines()));
        }
        nodeNames.report("node").ifPresent(notes::add);
        featureNames.report("tag").ifPresent(notes::add);
        noteWhatIsLost();
        return new Export(files, notes.list());
    }

    private List<String> nodeSets() {
        List<String> lines = new ArrayList<>();
        cluster.profile().kept().of(Kept.Dialect.SLURM_NODESETS).forEach((name, text) -> {
            ConfLine set = ConfLine.parse(text, new Place("the kept NodeSet " + name, 0));
            NodeSet nodes = set.get("Nodes").filter("ALL"::equalsIgnoreCase).isPresent()
                    ? cluster.nodes().all()
                    : cluster.nodes().named(set.hosts("Nodes"));
            String members =
                    (nodes.isEmpty() ? "" : " Nodes=" + hosts(cluster.nodes().names(nodes), nodeNames))
                            + set.get("Feature")
                                    .map(feature -> " " + ConfLine.setting("Feature", featureNames.of(feature)))
                                    .orElse("");
            if (members.isEmpty()
                    || cluster.nodes().has(name)
                    || NOT_IN_A_NAME.matcher(name).find()) {
                notes.add("these node sets are empty or their names are not allowed, so they are left out", name);
            } else {
                lines.add("NodeSet=" + name + members);
            }
        });
        return lines;
    }

    private void noteWhatIsLost() {
        for (Tag tag : cluster.tags()) {
            if (!tag.description().isEmpty() || tag.status() != Tag.Status.UNRATED) {
                notes.add("Slurm has no description or status for a tag", tag.name());
            }
            if (tag.members() instanceof Members.Rule) {
                notes.add("rules are written as the nodes that they select now", tag.label());
            }
            if (cluster.members(tag).isEmpty()) {
                notes.add("tags on no node are left out", tag.name());
            }
            tag.aliases().forEach(alias -> notes.add("aliases are written as features of their own", alias));
        }
        cluster.tagGroups().forEach(group -> notes.add("Slurm has no tag groups", group.name()));
        cluster.sets().forEach(set -> notes.add("Slurm has no placement sets", set.name()));
        cluster.nodes().attributeNames().forEach(name -> notes.add("Slurm has no node attributes", name));
        Scheduling scheduling = cluster.profile().scheduling();
        scheduling
                .policy()
                .ifPresent(
                        policy -> notes.add(
                                "the policy " + Words.of(policy)
                                        + " is not written; in slurm.conf, SchedulerType=sched/builtin is fcfs and sched/backfill is nearest to the others"));
        scheduling
                .placement()
                .ifPresent(placement -> notes.add("the placement " + Words.of(placement)
                        + " is not written; Slurm places by its own topology plugin"));
    }

    static String hosts(Collection<String> nodes, LegalNames names) {
        return HostList.foldTrailing(nodes.stream().map(names::of).toList());
    }

    private String file(String contents, String use, List<String> lines) {
        return "# " + contents + " of " + cluster.name().replaceAll("[^\\w .-]", "_") + ", written by Placewright.\n# "
                + use + "\n\n" + String.join("\n", lines) + "\n";
    }
}
