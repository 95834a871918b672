package org.placewright.model.format.merge;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.Claim;
import org.placewright.model.format.exchange.Family;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.FieldKey.OfResource;
import org.placewright.model.format.exchange.FieldKey.Plain;
import org.placewright.model.format.exchange.Outline;
import org.placewright.model.format.exchange.Part;
import org.placewright.model.node.Condition;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Settings;

/** The outline of an import that a workspace of format 1 remembers: one file of no name, which spoke of all that the part has. */
final class AssumedOutline {
    static final String PATH = "(the last import)";

    private AssumedOutline() {}

    static Part addTo(Part part) {
        if (!part.outline().files().isEmpty()) {
            return part;
        }
        Cluster cluster = part.cluster();
        Set<FieldKey> all = Set.of(Plain.ALL);
        List<Claim> claims = new ArrayList<>();
        if (part.definesNodes()) {
            claims.add(Claim.of(
                    Claim.Subject.NODES,
                    cluster.nodes().names(),
                    part.family().isScheduler() ? all : columns(cluster),
                    Set.of()));
        }
        if (part.family().isScheduler() && !cluster.queues().isEmpty()) {
            claims.add(Claim.of(Claim.Subject.QUEUES, GroupKind.QUEUE.names(cluster), all, Set.of()));
        }
        if (!cluster.wiring().switches().isEmpty()) {
            claims.addAll(Claim.ofFabric(cluster.wiring()));
        }
        if ((part.family() == Family.SLURM || part.family() == Family.SLURM_OUTPUT)
                && !cluster.sets().isEmpty()) {
            claims.add(
                    Claim.ofSets(GroupKind.SET.names(cluster), cluster.nodes().names()));
        }
        if (part.family().isScheduler() && part.definesNodes()) {
            claims.add(Claim.ofCluster(FieldKey.of(Settings.POLICY, Settings.WHOLE_NODES), Set.of()));
        }
        return withPassingStates(part).with(new Outline(List.of(new Outline.Entry(PATH, "", "", false, claims)), true));
    }

    /** Format 1 stored the states that a scheduler printed like configured ones. */
    private static Part withPassingStates(Part part) {
        NodeTable nodes = part.cluster().nodes();
        return part.family() != Family.SLURM_OUTPUT && part.family() != Family.HTCONDOR
                ? part
                : part.with(part.cluster()
                        .withNodes(nodes.changed(
                                nodes.having(spec -> !spec.kept()
                                        .of(PassthroughSettings.Dialect.SLURM)
                                        .containsValue("FUTURE")),
                                spec -> spec.withCondition(Condition.UP).withPassing(spec.condition()))));
    }

    static boolean isOf(Part part) {
        return part.outline().files().stream().anyMatch(file -> file.path().equals(PATH));
    }

    /** A table had at least the columns in which some node has a value. */
    private static Set<FieldKey> columns(Cluster cluster) {
        Set<FieldKey> columns = new HashSet<>();
        for (ResourceKind kind : cluster.nodes().kinds()) {
            if (!cluster.nodes().having(spec -> spec.hardware().states(kind)).isEmpty()) {
                columns.add(new OfResource(kind));
            }
        }
        if (!cluster.nodes()
                .having(spec -> !spec.designed().equals(Condition.UP))
                .isEmpty()) {
            columns.add(Plain.DESIGNED_STATE);
        }
        cluster.nodes().attributeNames().forEach(name -> columns.add(new FieldKey.OfAttribute(name)));
        GroupKind.ALL.stream()
                .filter(kind -> !kind.names(cluster).isEmpty())
                .forEach(kind -> columns.add(kind.ofNode()));
        return columns;
    }
}
