package org.placewright.model.format.merge;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.FieldKey.OfResource;
import org.placewright.model.format.exchange.FieldKey.Plain;
import org.placewright.model.format.exchange.FileScope;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.exchange.ImportManifest;
import org.placewright.model.format.exchange.PartialCluster;
import org.placewright.model.node.Condition;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Settings;

/**
 * The manifest of an import in a workspace of format 1, which stored none: one unnamed file that covered all that was
 * imported.
 */
final class AssumedManifest {
    static final String PATH = "(the last import)";

    private AssumedManifest() {}

    static PartialCluster addTo(PartialCluster part) {
        if (!part.manifest().files().isEmpty()) {
            return part;
        }
        Cluster cluster = part.cluster();
        Set<FieldKey> all = Set.of(Plain.ALL);
        List<FileScope> scopes = new ArrayList<>();
        if (part.definesNodes()) {
            scopes.add(FileScope.of(
                    FileScope.Subject.NODES,
                    cluster.nodes().names(),
                    part.family().isScheduler() ? all : columns(cluster),
                    Set.of()));
        }
        if (part.family().isScheduler() && !cluster.queues().isEmpty()) {
            scopes.add(FileScope.of(FileScope.Subject.QUEUES, GroupKind.QUEUE.names(cluster), all, Set.of()));
        }
        if (!cluster.wiring().switches().isEmpty()) {
            scopes.addAll(FileScope.ofFabric(cluster.wiring()));
        }
        if ((part.family() == FormatFamily.SLURM || part.family() == FormatFamily.SLURM_OUTPUT)
                && !cluster.sets().isEmpty()) {
            scopes.add(FileScope.ofSets(
                    GroupKind.SET.names(cluster), cluster.nodes().names()));
        }
        if (part.family().isScheduler() && part.definesNodes()) {
            scopes.add(FileScope.ofCluster(FieldKey.of(Settings.POLICY, Settings.WHOLE_NODES), Set.of()));
        }
        return withTransientStates(part)
                .with(new ImportManifest(List.of(new ImportManifest.Entry(PATH, "", "", false, scopes)), true));
    }

    /** Format 1 stored the states that a scheduler printed like configured ones. */
    private static PartialCluster withTransientStates(PartialCluster part) {
        NodeTable nodes = part.cluster().nodes();
        return part.family() != FormatFamily.SLURM_OUTPUT && part.family() != FormatFamily.HTCONDOR
                ? part
                : part.with(part.cluster()
                        .withNodes(nodes.changed(
                                nodes.having(spec -> !spec.passthrough()
                                        .of(PassthroughSettings.Dialect.SLURM)
                                        .containsValue("FUTURE")),
                                spec -> spec.withCondition(Condition.UP).withTransient(spec.condition()))));
    }

    static boolean isOf(PartialCluster part) {
        return part.manifest().files().stream().anyMatch(file -> file.path().equals(PATH));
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
