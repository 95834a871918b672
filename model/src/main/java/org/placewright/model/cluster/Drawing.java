package org.placewright.model.cluster;

import java.util.List;
import java.util.Map;
import org.placewright.model.node.NodeType;
import org.placewright.model.rack.Racks;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.wiring.Point;

/**
 * How a cluster was drawn and where it stands, which no scheduler knows.
 *
 * @param positions the switches that were placed by hand, by name
 */
public record Drawing(
        Map<String, Point> positions,
        List<Note> notes,
        List<NodeType> nodeTypes,
        GeneratedSets generatedSets,
        Racks racks) {
    private static final int MAX_NOTES = 50;

    public static final Drawing NONE = new Drawing(Map.of(), List.of(), List.of(), GeneratedSets.NONE, Racks.NONE);

    public Drawing {
        positions = Map.copyOf(positions);
        notes = notes.stream().filter(note -> !note.text().isEmpty()).toList();
        if (notes.size() > MAX_NOTES) {
            throw new Refusal("a map has at most " + MAX_NOTES + " notes");
        }
        nodeTypes = Names.sortedUnique("node type", nodeTypes, NodeType::name);
    }

    public Drawing withPositions(Map<String, Point> value) {
        return new Drawing(value, notes, nodeTypes, generatedSets, racks);
    }

    public Drawing withNotes(List<Note> value) {
        return new Drawing(positions, value, nodeTypes, generatedSets, racks);
    }

    public Drawing withNodeTypes(List<NodeType> value) {
        return new Drawing(positions, notes, value, generatedSets, racks);
    }

    public Drawing withGeneratedSets(GeneratedSets value) {
        return new Drawing(positions, notes, nodeTypes, value, racks);
    }

    public Drawing withRacks(Racks value) {
        return new Drawing(positions, notes, nodeTypes, generatedSets, value);
    }
}
