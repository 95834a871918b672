package org.placewright.model.format.exchange;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Tag;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.settings.Limits;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Scheduling;
import org.placewright.model.settings.SiteSettings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Wiring;

/** The notes on what an export leaves out, for the parts of a cluster that several targets lack. */
public record Losses(Cluster cluster, String target, Notes notes) {
    /** For a target that knows a tag only by its name and its nodes. */
    public Losses tagDetails() {
        for (Tag tag : cluster.tags()) {
            if (!tag.description().isEmpty()
                    || tag.status() != Tag.Status.UNRATED
                    || !tag.replacement().isEmpty()) {
                notes.add(target + " has no description or status for a tag", tag.name());
            }
            if (cluster.members(tag).isEmpty()) {
                notes.add("tags on no node are left out", tag.name());
            }
            tag.aliases().forEach(alias -> notes.add("aliases are written as tags of their own", alias));
        }
        cluster.tagGroups().forEach(group -> notes.add(target + " has no tag groups", group.name()));
        return this;
    }

    /** For a target that lists the nodes of its groups. */
    public Losses rules() {
        cluster.groups().all().forEach(group -> {
            if (group.members() instanceof Members.Rule rule && !rule.equals(Members.ALL)) {
                notes.add("rules are written as the nodes that they select now", group.label());
            }
            if (group.members() instanceof Members.Listed listed
                    && listed.names().size() > cluster.members(group).size()) {
                notes.add("names of nodes that are not defined are left out", group.label());
            }
        });
        return this;
    }

    public Losses queueDescriptions() {
        cluster.queues().stream()
                .filter(queue -> !queue.description().isEmpty() || queue.is(Queue.Flag.SCARCE))
                .forEach(queue -> notes.add(target + " has no description or scarce mark for a queue", queue.name()));
        return this;
    }

    public Losses limits(Limits.Count... counts) {
        for (Limits.Count count : counts) {
            cluster.queues().stream()
                    .filter(queue -> queue.limits().of(count).isPresent())
                    .forEach(queue -> notes.add("the limit on the " + count.label() + " is not written", queue.name()));
        }
        return this;
    }

    /** For a target whose way to schedule is not part of the export. */
    public Losses scheduling(UnaryOperator<Scheduling> unwritten) {
        String note = "the policy, placement and other scheduling settings are not written";
        if (!unwritten.apply(cluster.settings().scheduling()).equals(Scheduling.UNSET)) {
            notes.add(note, "the cluster");
        }
        cluster.queues().stream()
                .filter(queue -> !unwritten.apply(queue.scheduling()).equals(Scheduling.UNSET))
                .forEach(queue -> notes.add(note, queue.label()));
        return this;
    }

    /** No target has the settings of the site or the outages of the fabric. */
    public Losses operation() {
        if (!cluster.settings().site().equals(SiteSettings.USUAL)) {
            notes.add("fair share, the longest wait for switches and the module path are not written");
        }
        cluster.outages()
                .forEach(outage -> notes.add(
                        "outages of the fabric are not written", outage.part().toString()));
        return this;
    }

    public Losses sets() {
        cluster.sets().forEach(set -> notes.add(target + " has no placement sets", set.name()));
        return this;
    }

    public Losses attributes() {
        cluster.nodes().attributeNames().forEach(name -> notes.add(target + " has no node attributes", name));
        return this;
    }

    public Losses fabric(String instead) {
        if (!cluster.wiring().equals(Wiring.NONE)) {
            notes.add(target + " has no switches or links" + instead);
        }
        return this;
    }

    /** Settings that were kept from another scheduler's files. */
    public Losses keptBut(PassthroughSettings.Dialect... written) {
        Stream.of(
                        Stream.of(cluster.settings().kept()),
                        cluster.queues().stream().map(Queue::kept),
                        cluster.nodes().list().stream().map(node -> node.spec().kept()))
                .flatMap(kept -> kept)
                .distinct()
                .forEach(kept -> kept.settings().forEach((dialect, settings) -> {
                    if (!List.of(written).contains(dialect)) {
                        settings.keySet()
                                .forEach(key ->
                                        notes.add("settings kept for " + Words.of(dialect) + " are left out", key));
                    }
                }));
        return this;
    }

    /** Adds a note that names the nodes for which it holds, if there are any. */
    public Losses nodes(String note, Predicate<NodeSpec> affected) {
        NodeSet nodes = cluster.nodes().where(node -> affected.test(node.spec()));
        if (!nodes.isEmpty()) {
            notes.add(note, HostList.brief(cluster.nodes().names(nodes)));
        }
        return this;
    }
}
