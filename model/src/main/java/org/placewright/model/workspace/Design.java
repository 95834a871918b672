package org.placewright.model.workspace;

import java.util.List;
import org.placewright.model.check.Checks;
import org.placewright.model.check.Problem;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.layout.MapLayout;

/** A cluster with all that is worked out from it alone. */
public record Design(Cluster cluster, Fabric fabric, MapLayout layout, List<Problem> problems) {
    public static Design of(Cluster cluster, Fabric fabric) {
        return new Design(cluster, fabric, MapLayout.of(cluster, fabric), Checks.run(cluster, fabric));
    }

    Design updatedFor(Cluster edited) {
        return updatedFor(edited, fabric.updatedFor(edited));
    }

    /** Keeps the layout when an edit has moved nothing, and all when it has changed nothing. */
    Design updatedFor(Cluster edited, Fabric editedFabric) {
        if (edited.equals(cluster)) {
            return this;
        }
        boolean samePlaces = editedFabric.equals(fabric) && edited.positions().equals(cluster.positions());
        return new Design(
                edited,
                editedFabric,
                samePlaces ? layout : MapLayout.of(edited, editedFabric),
                Checks.run(edited, editedFabric));
    }
}
