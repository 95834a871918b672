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
 * A cluster prepared for export to Slurm, PBS or Torque, so that the export loosens no restriction. Another scheduler's
 * access lists and limits are translated. Where the target cannot say exactly who may use a queue, the queue is closed.
 */
public final class ExportTranslation {
    private final PassthroughSettings.Dialect target;
    private final ExportNotes notes;
    private final SettingsTranslator server;
    private final List<AccessRestriction> ofServer;
    private final Set<AccessRestriction> inexpressible = new HashSet<>();
    private final NodeSet nodesWithPolicy;
    private final List<String> comments = new ArrayList<>();
    private Cluster cluster;

    public ExportTranslation(Cluster design, PassthroughSettings.Dialect target, ExportNotes notes) {
        this.target = target;
        this.notes = notes;
        cluster = design;
        server = new SettingsTranslator(design.settings().passthrough(), target, notes);
        ofServer = AccessRestriction.in(server.passthrough());
        nodesWithPolicy =
                design.nodes().having(spec -> foreignPolicies(spec).findAny().isPresent());
        if (target == PassthroughSettings.Dialect.SLURM) {
            forSlurm();
        } else {
            forPbs();
        }
        if (target != PassthroughSettings.Dialect.PBS) {
            // Such a node, often the server's own host, gets one core where it cannot have none.
            drain(cluster.nodes().having(spec -> spec.hardware().cores() == 0), "has no cores");
        }
        cluster = cluster.withSettings(cluster.settings().withPassthrough(server.passthrough()));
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

    /** Whether a queue restricts who may use it, and so would refuse some of the jobs that are routed to it. */
    public static boolean admitsOnlySome(Queue queue) {
        return AccessRestriction.in(queue.passthrough()).stream()
                .anyMatch(restriction -> restriction.kind() != AccessRestriction.Kind.ROUTE_ONLY);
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
                .filter(restriction -> !inexpressible.contains(restriction))
                .forEach(server::translated);
        LimitTranslation.removeTranslatedForSlurm(server);
    }

    /**
     * Slurm has neither a server above its partitions nor routes between them, so each partition takes on the
     * restrictions of both.
     */
    private Queue partition(Queue queue) {
        SettingsTranslator settings = new SettingsTranslator(queue.passthrough(), target, notes);
        Set<String> causes = causes(queue, settings);
        for (AccessRestriction restriction : ofServer) {
            if (!settings.express(restriction)) {
                inexpressible.add(restriction);
                causes.add("the server's " + restriction.setting());
            }
        }
        if (reachedFrom(queue, cluster).anyMatch(next -> LimitTranslation.areSet(next) || admitsOnlySome(next))) {
            causes.add("the access lists or limits of a routing queue's destinations");
        }
        SettingValues limited = LimitTranslation.toSlurm(queue, server.passthrough(), settings);
        LimitTranslation.removeTranslatedForSlurm(settings);
        return closedFor(causes, queue.withPassthrough(settings.passthrough()).withSettings(limited));
    }

    private void forPbs() {
        LimitTranslation.translate(server, true);
        List<AccessRestriction> untranslated = server.translate(ofServer);
        List<Queue> queues = new ArrayList<>();
        for (Queue queue : cluster.queues()) {
            SettingsTranslator settings = new SettingsTranslator(queue.passthrough(), target, notes);
            Set<String> causes = causes(queue, settings);
            untranslated.forEach(restriction -> causes.add("the server's " + restriction.setting()));
            LimitTranslation.translate(settings, false);
            queues.add(closedFor(causes, queue.withPassthrough(settings.passthrough())));
            if (target == PassthroughSettings.Dialect.PBS
                    && AccessRestriction.in(queue.passthrough()).stream()
                            .anyMatch(restriction -> restriction.dialect() != target)) {
                giveNodesTo(queue);
            }
        }
        cluster = cluster.withQueues(queues);
        if (queues.isEmpty() && !nodesWithPolicy.isEmpty()) {
            drain(nodesWithPolicy, "has a policy of its own that is not written");
            notes.add(
                    "there is no queue to close, so nodes with a policy of their own are set offline",
                    HostList.brief(cluster.nodes().names(nodesWithPolicy)));
        }
    }

    /** Translates a queue's own restrictions, and names those that remain. */
    private Set<String> causes(Queue queue, SettingsTranslator settings) {
        Set<String> causes = new LinkedHashSet<>();
        settings.translate(AccessRestriction.in(queue.passthrough()))
                .forEach(restriction -> causes.add(restriction.setting()));
        if (!nodesWithPolicy.isEmpty()) {
            cluster.nodes().stream(cluster.members(queue).and(nodesWithPolicy))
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

    private Stream<AccessRestriction> foreignPolicies(NodeSpec spec) {
        return AccessRestriction.ofNode(spec.passthrough()).filter(policy -> policy.dialect() != target);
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
                            spec -> spec.withPassthrough(
                                    spec.passthrough().with(PassthroughSettings.Dialect.PBS, "queue", queue.name()))));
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
