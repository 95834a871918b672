package org.placewright.model.picture;

import java.util.List;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.layout.MapLayout;
import org.placewright.model.node.NodeSet;
import org.placewright.model.status.NodeUsage;

/** All that the map shows. While any nodes are highlighted, the rest are dimmed; picked switches show their links. */
public record Picture(
        Cluster cluster,
        MapLayout layout,
        NodeUsage usage,
        Colouring colouring,
        Palette palette,
        NodeSet highlighted,
        List<String> pickedSwitches,
        LinkOverlay overlay,
        List<SetOutline> outlines) {
    /** A cluster at rest, coloured by hardware, with nothing selected. */
    public static Picture of(Cluster cluster, Palette palette) {
        return of(cluster, Fabric.of(cluster), palette);
    }

    /** The same, for a caller that has analysed the fabric already. */
    public static Picture of(Cluster cluster, Fabric fabric, Palette palette) {
        NodeUsage idle = NodeUsage.idle(cluster.nodes());
        return new Picture(
                cluster,
                MapLayout.of(cluster, fabric),
                idle,
                Colouring.of(Colouring.Mode.HARDWARE, cluster, idle, palette),
                palette,
                NodeSet.EMPTY,
                List.of(),
                LinkOverlay.NONE,
                List.of());
    }
}
