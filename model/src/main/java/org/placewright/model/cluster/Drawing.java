package org.placewright.model.cluster;

import java.util.List;
import java.util.Map;
import org.placewright.model.node.NodeType;
import org.placewright.model.text.Names;
import org.placewright.model.wiring.Point;

/**
 * How a cluster was drawn, which no scheduler knows.
 *
 * @param positions the switches that were placed by hand, by name
 */
public record Drawing(Map<String, Point> positions, List<NodeType> nodeTypes, GeneratedSets generatedSets) {
    public static final Drawing NONE = new Drawing(Map.of(), List.of(), GeneratedSets.NONE);

    public Drawing {
        positions = Map.copyOf(positions);
        nodeTypes = Names.sortedUnique("node type", nodeTypes, NodeType::name);
    }

    public Drawing withPositions(Map<String, Point> value) {
        return new Drawing(value, nodeTypes, generatedSets);
    }

    public Drawing withNodeTypes(List<NodeType> value) {
        return new Drawing(positions, value, generatedSets);
    }

    public Drawing withGeneratedSets(GeneratedSets value) {
        return new Drawing(positions, nodeTypes, value);
    }
}
