package org.placewright.model.edit;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Queue;
import org.placewright.model.node.NodeSet;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.SettingValues;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Edits of queues. */
public final class QueueEdits {
    private QueueEdits() {}

    /** A cluster's first queue becomes its default. */
    public static Edit create(Queue queue) {
        return new Edit("Create queue " + queue.name(), cluster -> {
            if (cluster.queues().stream().anyMatch(other -> other.name().equals(queue.name()))) {
                throw new Refusal("there is already a queue named " + Words.quote(queue.name()));
            }
            return put(cluster, cluster.queues().isEmpty() ? queue.with(Settings.DEFAULT, true) : queue, true);
        });
    }

    /** Changes anything but the name. */
    public static Edit change(String name, UnaryOperator<Queue> change) {
        return new Edit("Change queue " + name, cluster -> {
            Queue old = cluster.requireQueue(name);
            Queue queue = change.apply(old).withName(name);
            return put(cluster, queue, !queue.members().equals(old.members()));
        });
    }

    /** A queue that follows a rule keeps it, with the nodes added as an exception. */
    public static Edit addNodes(String name, List<String> nodes) {
        return new Edit("Add " + Edit.nodesLabel(nodes) + " to queue " + name, cluster -> {
            Queue queue = cluster.requireQueue(name);
            NodeSet added = MemberEdits.requireNodes(cluster, nodes).minus(cluster.members(queue));
            Members members = queue.members() instanceof Members.Rule rule
                    ? new Members.Rule(new Selection.Joined(
                            Selection.Connective.OR, List.of(rule.selection(), hosts(cluster, added))))
                    : MemberEdits.with(queue, nodes);
            return added.isEmpty() ? cluster : put(cluster, queue.withMembers(members), false);
        });
    }

    public static Edit removeNodes(String name, List<String> nodes) {
        return new Edit("Remove " + Edit.nodesLabel(nodes) + " from queue " + name, cluster -> {
            Queue queue = cluster.requireQueue(name);
            if (!(queue.members() instanceof Members.Rule rule)) {
                return put(cluster, queue.withMembers(MemberEdits.without(queue, nodes)), false);
            }
            NodeSet removed = cluster.nodes().named(nodes).and(cluster.members(queue));
            Selection others = new Selection.Not(hosts(cluster, removed));
            Selection narrowed = rule.equals(Members.ALL)
                    ? others
                    : new Selection.Joined(Selection.Connective.AND, List.of(rule.selection(), others));
            return removed.isEmpty() ? cluster : put(cluster, queue.withMembers(new Members.Rule(narrowed)), false);
        });
    }

    public static Edit rename(String name, String newName) {
        return new Edit("Rename queue " + name + " to " + newName, cluster -> {
                    Cluster redirected = cluster.withGroups(MemberEdits.redirect(
                            cluster,
                            cluster.requireQueue(name),
                            term -> new Selection.Named(Selection.Space.QUEUE, newName)));
                    return PassthroughEdits.ofQueue(
                            redirected.withQueues(MemberEdits.replaced(
                                    redirected.queues(),
                                    queue -> queue.name().equals(name),
                                    redirected.requireQueue(name).withName(newName))),
                            name,
                            Optional.of(newName));
                })
                .renaming(Selection.Space.QUEUE, List.of(name), List.of(newName));
    }

    public static Edit delete(String name) {
        return new Edit("Delete queue " + name, cluster -> {
            Queue queue = cluster.requireQueue(name);
            if (cluster.queues().isEmpty()) {
                throw new Refusal("this queue only stands in while the cluster has none; create a queue to replace it");
            }
            Cluster freed = cluster.withGroups(MemberEdits.withoutReferences(cluster, queue));
            return PassthroughEdits.ofQueue(
                    freed.withQueues(freed.queues().stream()
                            .filter(other -> !other.name().equals(name))
                            .toList()),
                    name,
                    Optional.empty());
        });
    }

    private static Selection hosts(Cluster cluster, NodeSet nodes) {
        return MemberEdits.asSelection(new Members.Listed(cluster.nodes().names(nodes)));
    }

    private static Cluster put(Cluster cluster, Queue queue, boolean membersAreNew) {
        SettingValues limits = queue.settings().only(Setting.Section.LIMITS);
        if (limits.get(Settings.DEFAULT_TIME).orElse(0)
                        > limits.get(Settings.MAX_TIME).orElse(Long.MAX_VALUE)
                && !cluster.queue(queue.name())
                        .map(old -> old.settings().only(Setting.Section.LIMITS))
                        .equals(Optional.of(limits))) {
            throw new Refusal("the default time is longer than the longest time allowed");
        }
        List<Queue> others = cluster.queues().stream()
                .map(other -> queue.is(Settings.DEFAULT) ? other.with(Settings.DEFAULT, false) : other)
                .toList();
        Cluster changed = cluster.withQueues(
                MemberEdits.replaced(others, other -> other.name().equals(queue.name()), queue));
        return membersAreNew ? MemberEdits.checkRule(changed, queue) : changed;
    }
}
