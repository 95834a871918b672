package org.placewright.model.routing;

import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.Island;
import org.placewright.model.fabric.Shape;
import org.placewright.model.text.Words;

/** Models of a subnet manager's routing. Each takes shortest paths, and they differ in which. */
public enum RoutingModel implements Routing {
    /** The lowest dimension first, a dimension being a switch port's rank. */
    DIMENSION_ORDER,
    /** Destinations take the shortest ways out of a switch in turn. */
    MIN_HOP,
    /** Each level of the way up is chosen by a digit of the destination's number, so that each has its own way down. */
    FAT_TREE;

    public static RoutingModel defaultFor(Fabric fabric) {
        return switch (fabric.kind()) {
            case HYPERCUBE, TORUS -> DIMENSION_ORDER;
            case FAT_TREE -> FAT_TREE;
            default -> MIN_HOP;
        };
    }

    @Override
    public String label() {
        return "the " + Words.of(this) + " model";
    }

    @Override
    public Router on(Island island) {
        return this == DIMENSION_ORDER
                        && island.shape() instanceof Shape.Hypercube cube
                        && island.faults().isEmpty()
                ? new CubeRouter(cube)
                : new ShortestRouter(island, this);
    }

    private record CubeRouter(Shape.Hypercube cube) implements Router {
        @Override
        public int next(int at, int node, int last) {
            int corner = cube.cornerOf()[at];
            return cube.switchAt()[corner ^ Integer.lowestOneBit(corner ^ cube.cornerOf()[last])];
        }

        @Override
        public boolean routesBySwitch() {
            return true;
        }
    }
}
