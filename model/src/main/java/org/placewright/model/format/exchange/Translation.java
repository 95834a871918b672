package org.placewright.model.format.exchange;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.edit.QueueEdits;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.SettingValues;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.HostList;

/**
 * A cluster made ready for Slurm, PBS or Torque, so that the export loosens nothing. Another scheduler's access lists and limits
 * are put in the target's words. Where the target cannot say exactly who may use a queue, the queue is closed.
 */
public final class Translation {
    private final PassthroughSettings.Dialect target;
    private final Notes notes;
    private final Rewriting server;
    private final List<Restriction> ofServer;
    private final Set<Restriction> beyondTarget = new HashSet<>();
    private final NodeSet guarded;
    private final List<String> comments = new ArrayList<>();
    private Cluster cluster;

    public Translation(Cluster design, PassthroughSettings.Dialect target, Notes notes) {
        this.target = target;
        this.notes = notes;
        cluster = design;
        server = new Rewriting(design.settings().kept(), target, notes);
        ofServer = Restriction.in(server.kept());
        guarded = design.nodes().having(spec -> foreignPolicies(spec).findAny().isPresent());
        if (target == PassthroughSettings.Dialect.SLURM) {
            forSlurm();
        } else {
            forPbs();
        }
        if (target != PassthroughSettings.Dialect.PBS) {
            // Such a node, often the server's own host, gets one core where it cannot have none.
            drain(cluster.nodes().having(spec -> spec.hardware().cores() == 0), "has no cores");
        }
        cluster = cluster.withSettings(cluster.settings().withKept(server.kept()));
    }

    public Cluster cluster() {
        return cluster;
    }

    /** A line for the exported file on each queue that was closed. */
    public List<String> comments() {
        return List.copyOf(comments);
    }

    /** The queues to which a routing queue hands jobs, directly or not. */
    static Stream<Queue> reachedFrom(Queue route, Cluster cluster) {
        Set<String> seen = new HashSet<>(List.of(route.name()));
        List<Queue> reached = new ArrayList<>(List.of(route));
        for (int at = 0; at < reached.size(); at++) {
            reached.get(at).destinations().stream()
                    .filter(seen::add)
                    .flatMap(name -> cluster.queue(name).stream())
                    .forEach(reached::add);
        }
        return reached.stream().skip(1);
    }

    /** Whether a queue would refuse some of the jobs that are routed to it, for whose they are. */
    static boolean admitsOnlySome(Queue queue) {
        return Restriction.in(queue.kept()).stream()
                .anyMatch(restriction -> restriction.kind() != Restriction.Kind.ROUTE_ONLY);
    }

    private void forSlurm() {
        if (cluster.queues().isEmpty()) {
            notes.add("the cluster has no queue, so one partition, 'main', holds every node");
            cluster = QueueEdits.rename(Queue.IMPLICIT.name(), "main")
                    .applyTo(cluster.withQueues(List.of(Queue.IMPLICIT)));
        }
        cluster = cluster.withQueues(
                cluster.queues().stream().map(this::partition).toList());
        ofServer.stream()
                .filter(restriction -> !beyondTarget.contains(restriction))
                .forEach(server::translated);
        ForeignLimits.takenOverBySlurm(server);
    }

    /** Slurm has neither a server above its partitions nor routes between them, so each partition answers for both. */
    private Queue partition(Queue queue) {
        Rewriting settings = new Rewriting(queue.kept(), target, notes);
        Set<String> causes = causes(queue, settings);
        for (Restriction restriction : ofServer) {
            if (!settings.express(restriction)) {
                beyondTarget.add(restriction);
                causes.add("the server's " + restriction.setting());
            }
        }
        if (reachedFrom(queue, cluster).anyMatch(next -> ForeignLimits.areSet(next) || admitsOnlySome(next))) {
            causes.add("the access lists or limits of a routing queue's destinations");
        }
        SettingValues limited = ForeignLimits.inSlurm(queue, server.kept(), settings);
        ForeignLimits.takenOverBySlurm(settings);
        return closedFor(causes, queue.withKept(settings.kept()).withSettings(limited));
    }

    private void forPbs() {
        ForeignLimits.translate(server, true);
        List<Restriction> unsaid = server.translate(ofServer);
        List<Queue> queues = new ArrayList<>();
        for (Queue queue : cluster.queues()) {
            Rewriting settings = new Rewriting(queue.kept(), target, notes);
            Set<String> causes = causes(queue, settings);
            unsaid.forEach(restriction -> causes.add("the server's " + restriction.setting()));
            ForeignLimits.translate(settings, false);
            queues.add(closedFor(causes, queue.withKept(settings.kept())));
            if (target == PassthroughSettings.Dialect.PBS
                    && Restriction.in(queue.kept()).stream().anyMatch(restriction -> restriction.dialect() != target)) {
                giveNodesTo(queue);
            }
        }
        cluster = cluster.withQueues(queues);
        if (queues.isEmpty() && !guarded.isEmpty()) {
            drain(guarded, "has a policy of its own that is not written");
            notes.add(
                    "there is no queue to close, so nodes with a policy of their own are set offline",
                    HostList.brief(cluster.nodes().names(guarded)));
        }
    }

    /** Translates a queue's own restrictions, and names those that remain. */
    private Set<String> causes(Queue queue, Rewriting settings) {
        Set<String> causes = new LinkedHashSet<>();
        settings.translate(Restriction.in(queue.kept())).forEach(restriction -> causes.add(restriction.setting()));
        if (!guarded.isEmpty()) {
            cluster.nodes().stream(cluster.members(queue).and(guarded))
                    .flatMap(node -> foreignPolicies(node.spec()))
                    .forEach(policy -> causes.add("a node's " + policy.setting()));
        }
        return causes;
    }

    private Queue closedFor(Set<String> causes, Queue queue) {
        if (causes.isEmpty()) {
            return queue;
        }
        String cause = String.join(" or ", causes);
        notes.add("this scheduler cannot express " + cause + ", so these queues are written closed", queue.name());
        comments.add("# Queue " + queue.name().replaceAll("[^\\w.-]", "_")
                + " is closed, since this scheduler cannot express " + cause + ".");
        return queue.with(Settings.ENABLED, false).with(Settings.STARTED, false);
    }

    private Stream<Restriction> foreignPolicies(NodeSpec spec) {
        return Restriction.ofNode(spec.kept()).filter(policy -> policy.dialect() != target);
    }

    /** In PBS any user can select the nodes that a queue only asks for by default, but not those that it owns. */
    private void giveNodesTo(Queue queue) {
        NodeSet nodes = cluster.members(queue);
        if (queue.destinations().isEmpty()
                && cluster.queues().size() > 1
                && cluster.queues().stream()
                        .noneMatch(other -> !other.name().equals(queue.name())
                                && other.destinations().isEmpty()
                                && cluster.members(other).intersects(nodes))) {
            cluster = cluster.withNodes(cluster.nodes()
                    .changed(
                            nodes,
                            spec -> spec.withKept(
                                    spec.kept().with(PassthroughSettings.Dialect.PBS, "queue", queue.name()))));
        }
    }

    private void drain(NodeSet nodes, String reason) {
        if (!nodes.isEmpty()) {
            cluster = cluster.withNodes(cluster.nodes()
                    .changed(
                            nodes,
                            spec -> spec.designed().health().takesJobs()
                                    ? spec.withCondition(new Condition(Health.DRAINED, reason))
                                    : spec));
        }
    }
}
