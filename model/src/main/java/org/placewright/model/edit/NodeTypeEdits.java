package org.placewright.model.edit;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.NodeTypes;
import org.placewright.model.node.NodeType;

/** Edits of node types. A type that was only found among the nodes becomes a declared one when it is changed or used. */
public final class NodeTypeEdits {
    private NodeTypeEdits() {}

    public static Edit create(NodeType type) {
        return new Edit("Create node type " + type.name(), cluster -> withTypes(cluster, "", Stream.of(type)));
    }

    /** The change may rename the type, and reaches its nodes. */
    public static Edit change(String name, UnaryOperator<NodeType> change) {
        return new Edit("Change node type " + name, cluster -> {
            NodeTypes.Entry old = NodeTypes.require(cluster, name);
            NodeType type = change.apply(old.type());
            return withTypes(cluster, name, Stream.of(type))
                    .withNodes(cluster.nodes().changed(old.nodes(), spec -> type.follow(spec, old.type())));
        });
    }

    public static Edit rename(String name, String newName) {
        return new Edit(
                "Rename node type " + name + " to " + newName,
                change(name, type -> type.withName(newName)).change());
    }

    /** Its nodes keep their hardware. */
    public static Edit delete(String name) {
        return new Edit(
                "Delete node type " + name,
                cluster -> withTypes(cluster, name, Stream.of())
                        .withNodes(cluster.nodes()
                                .changed(NodeTypes.require(cluster, name).nodes(), spec -> spec.withType(""))));
    }

    public static Edit assign(String name, List<String> nodes) {
        return new Edit("Make " + Edit.nodesLabel(nodes) + " of type " + name, cluster -> {
            NodeType type = NodeTypes.require(cluster, name).type();
            return NodeEdits.change("the type", nodes, type::applyTo)
                    .applyTo(declare(name).applyTo(cluster));
        });
    }

    public static Edit addNodes(NodeType type, List<String> nodes, List<String> switches) {
        Edit add = NodeEdits.add(nodes, type.spec(), switches);
        return Edit.all(add.description(), List.of(declare(type.name()), add));
    }

    private static Edit declare(String name) {
        return change(name, UnaryOperator.identity());
    }

    private static Cluster withTypes(Cluster cluster, String without, Stream<NodeType> added) {
        return cluster.withDrawing(cluster.drawing()
                .withNodeTypes(Stream.concat(
                                cluster.nodeTypes().stream()
                                        .filter(type -> !type.name().equals(without)),
                                added)
                        .toList()));
    }
}
