package org.placewright.model.edit;

import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Names;
import org.placewright.model.cluster.PlacementSet;

/** Edits of placement sets. */
public final class SetEdits {
    private SetEdits() {}

    public static Edit delete(String name) {
        return new Edit("Delete set " + name, cluster -> {
            PlacementSet set = cluster.set(name)
                    .orElseThrow(() -> Names.unknown(
                            "placement set",
                            name,
                            cluster.sets().stream().map(PlacementSet::name).toList()));
            Cluster freed = cluster.withGroups(Memberlists.withoutReferences(cluster, set));
            return freed.withSets(freed.sets().stream()
                    .filter(other -> !other.name().equals(name))
                    .toList());
        });
    }
}
