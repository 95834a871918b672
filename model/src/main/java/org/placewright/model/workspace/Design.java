package org.placewright.model.workspace;

import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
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
    private volatile @Nullable MapLayout layout;
    private volatile @Nullable List<Problem> problems;

    Design(Cluster cluster, Fabric fabric) {
        this.cluster = cluster;
        this.fabric = fabric;
    }

    public static Design of(Cluster cluster) {
        return new Design(cluster, Fabric.of(cluster));
    }

    public Cluster cluster() {
        return cluster;
    }

    public Fabric fabric() {
        return fabric;
    }

    public MapLayout layout() {
        synchronized (layoutLock) {
            MapLayout known = Objects.requireNonNullElseGet(layout, () -> MapLayout.of(cluster, fabric));
            layout = known;
            return known;
        }
    }

    public synchronized List<Problem> problems() {
        List<Problem> known = Objects.requireNonNullElseGet(problems, () -> Checks.run(cluster, fabric));
        problems = known;
        return known;
    }

    /** Works both out now, so that the window will not have to wait. */
    public Design completed() {
        layout();
        problems();
        return this;
    }

    boolean isComplete() {
        return layout != null && problems != null;
    }

    /** The one way to reuse a design. It keeps the layout when an edit has moved nothing, and all when it has changed nothing. */
    Design updatedFor(Cluster edited, Supplier<Fabric> itsFabric) {
        if (edited.equals(cluster)) {
            return this;
        }
        Design next = new Design(edited, itsFabric.get());
        if (next.fabric.equals(fabric)
                && edited.positions().equals(cluster.positions())
                && edited.drawing().notes().equals(cluster.drawing().notes())) {
            next.layout = layout;
        }
        return next;
    }

    Design updatedFor(Cluster edited) {
        return updatedFor(edited, () -> fabric.updatedFor(edited));
    }
}
