package org.placewright.model.format.clusterfile;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.NodeGroup;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.FieldKey.OfResource;
import org.placewright.model.format.exchange.FieldKey.Plain;
import org.placewright.model.format.exchange.FileScope;
import org.placewright.model.format.exchange.ImportManifest;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.HostList;

/**
 * What a cluster file covers: all that it has. It omits defaults, so an omitted setting states its default, except for
 * a description or a value that is only unknown.
 */
final class DocumentScopes {
    private static final Set<FieldKey> OF_QUEUE =
            FieldKey.plus(FieldKey.of(Settings.of(Setting.Owner.QUEUE)), Plain.MEMBERS);

    /** The keys that may spell out a default. */
    private static final Map<String, FieldKey> OF_NODE_KEY = Stream.concat(
                    ResourceKind.DECLARED.stream()
                            .filter(kind -> !kind.mayBeUnknown())
                            .map(kind -> Map.<String, FieldKey>entry(kind.key(), new OfResource(kind))),
                    Stream.of(Map.<String, FieldKey>entry("state", Plain.DESIGNED_STATE)))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    private static final Map<String, FieldKey> OF_CLUSTER_KEY = Settings.of(Setting.Owner.CLUSTER).stream()
            .filter(setting -> !setting.type().isOptional())
            .collect(Collectors.toMap(Setting::key, FieldKey.OfSetting::new));

    private static final Set<FieldKey> ALL = Set.of(Plain.ALL);

    private DocumentScopes() {}

    static ImportManifest of(SourceFile file, Doc.Fields document, Cluster cluster) {
        List<FileScope> scopes = new ArrayList<>();
        Set<String> whole = new LinkedHashSet<>(cluster.nodes().names());
        for (Doc entry : document.items("nodes")) {
            // An entry without cores only adds to what is known of its nodes.
            if (entry instanceof Doc.Fields fields && fields.get("cores").isEmpty()) {
                List<String> names = fields.items("names").stream()
                        .flatMap(list -> HostList.expand(list.text()).stream())
                        .toList();
                names.forEach(whole::remove);
                scopes.add(FileScope.of(
                        FileScope.Subject.NODES, names, Set.of(Plain.ALL_ATTRIBUTES), written(fields, OF_NODE_KEY)));
            }
        }
        if (!whole.isEmpty()) {
            scopes.add(FileScope.of(FileScope.Subject.NODES, whole, ALL, Set.copyOf(OF_NODE_KEY.values())));
        }
        scopes.add(FileScope.of(FileScope.Subject.QUEUES, names(cluster.queues()), ALL, OF_QUEUE));
        scopes.add(FileScope.of(FileScope.Subject.TAGS, names(cluster.tags()), ALL, Set.of()));
        scopes.add(FileScope.of(FileScope.Subject.SETS, names(cluster.sets()), ALL, Set.of(Plain.MEMBERS)));
        scopes.addAll(FileScope.ofFabric(cluster.wiring()));
        scopes.add(FileScope.ofCluster(ALL, written(document, OF_CLUSTER_KEY)));
        ImportManifest.Builder manifest = new ImportManifest.Builder();
        manifest.add(file);
        scopes.forEach(scope -> manifest.addScope(file.path().toString(), scope));
        return manifest.build();
    }

    private static Set<FieldKey> written(Doc.Fields fields, Map<String, FieldKey> byKey) {
        return fields.fields().keySet().stream()
                .map(byKey::get)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    private static List<String> names(List<? extends NodeGroup> groups) {
        return groups.stream().map(NodeGroup::name).toList();
    }
}
