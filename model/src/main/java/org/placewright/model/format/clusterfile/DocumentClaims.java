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
import org.placewright.model.format.exchange.Claim;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.FieldKey.OfResource;
import org.placewright.model.format.exchange.FieldKey.Plain;
import org.placewright.model.format.exchange.Outline;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.HostList;

/**
 * What a cluster file speaks of: all that it has. It leaves defaults out, so it states them, except where a value is only
 * unknown or is a description.
 */
final class DocumentClaims {
    private static final Set<FieldKey> OF_QUEUE =
            FieldKey.plus(FieldKey.of(Settings.of(Setting.Owner.QUEUE).toArray(Setting<?>[]::new)), Plain.MEMBERS);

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

    private DocumentClaims() {}

    static Outline of(SourceFile file, Doc.Fields document, Cluster cluster) {
        List<Claim> claims = new ArrayList<>();
        Set<String> whole = new LinkedHashSet<>(cluster.nodes().names());
        for (Doc entry : document.items("nodes")) {
            // An entry without cores only adds to what is known of its nodes.
            if (entry instanceof Doc.Fields fields && fields.get("cores").isEmpty()) {
                List<String> names = fields.items("names").stream()
                        .flatMap(list -> HostList.expand(list.text()).stream())
                        .toList();
                names.forEach(whole::remove);
                claims.add(Claim.of(
                        Claim.Subject.NODES, names, Set.of(Plain.ALL_ATTRIBUTES), written(fields, OF_NODE_KEY)));
            }
        }
        if (!whole.isEmpty()) {
            claims.add(Claim.of(Claim.Subject.NODES, whole, ALL, Set.copyOf(OF_NODE_KEY.values())));
        }
        claims.add(Claim.of(Claim.Subject.QUEUES, names(cluster.queues()), ALL, OF_QUEUE));
        claims.add(Claim.of(Claim.Subject.TAGS, names(cluster.tags()), ALL, Set.of()));
        claims.add(Claim.of(Claim.Subject.SETS, names(cluster.sets()), ALL, Set.of(Plain.MEMBERS)));
        claims.addAll(Claim.ofFabric(cluster.wiring()));
        claims.add(Claim.ofCluster(ALL, written(document, OF_CLUSTER_KEY)));
        Outline.Builder outline = new Outline.Builder();
        outline.add(file);
        claims.forEach(claim -> outline.claim(file.path().toString(), claim));
        return outline.build();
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
