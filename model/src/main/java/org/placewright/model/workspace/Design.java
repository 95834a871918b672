package org.placewright.model.workspace;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.placewright.model.check.Checks;
import org.placewright.model.check.Problem;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.layout.MapLayout;

/** A cluster with all that is worked out from it alone. The layout and the problems wait until they are asked for. */
public final class Design {
    private final Cluster cluster;
    private final Fabric fabric;
    private final Object layoutLock = new Object();
    private @Nullable MapLayout layout;
    private @Nullable List<Problem> problems;

    public Design(Cluster cluster, Fabric fabric) {
        this.cluster = cluster;
        this.fabric = fabric;
    }

    public Cluster cluster() {
        return cluster;
    }

    public Fabric fabric() {
        return fabric;
    }

    public MapLayout layout() {
        synchronized (layoutLock) {
            layout = layout != null ? layout : MapLayout.of(cluster, fabric);
            return layout;
        }
    }

    public synchronized List<Problem> problems() {
        problems = problems != null ? problems : Checks.run(cluster, fabric);
        return problems;
    }

    /** Works both out now, so that the window will not have to wait. */
    public Design completed() {
        layout();
        problems();
        return this;
    }

    Design updatedFor(Cluster edited) {
        return updatedFor(edited, fabric.updatedFor(edited));
    }

    /** Keeps the layout when an edit has moved nothing, and all when it has changed nothing. */
    Design updatedFor(Cluster edited, Fabric editedFabric) {
        if (edited.equals(cluster)) {
            return this;
        }
        Design next = new Design(edited, editedFabric);
        if (editedFabric.equals(fabric) && edited.positions().equals(cluster.positions())) {
            synchronized (layoutLock) {
                next.layout = layout;
            }
        }
        return next;
    }
}
