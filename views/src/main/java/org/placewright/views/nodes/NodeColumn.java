package org.placewright.views.nodes;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.text.Words;
import org.placewright.views.common.Inputs;

/** A property of a node that can be typed: its text, and what a typed text does to a node. */
record NodeColumn(String title, IntFunction<String> text, Function<String, UnaryOperator<NodeSpec>> editor) {
    static NodeColumn resource(NodeTable nodes, ResourceKind kind) {
        return new NodeColumn(kind.title(), node -> nodes.get(node).hardware().text(kind), typed -> {
            List<Amount> amounts =
                    Inputs.amounts(kind, kind.mayBeUnknown() && typed.equals(Words.UNKNOWN) ? "" : typed);
            return spec -> spec.withHardware(spec.hardware().with(kind, amounts));
        });
    }

    /** An empty text removes the attribute. */
    static NodeColumn attribute(NodeTable nodes, String name) {
        return new NodeColumn(
                name,
                node -> Optional.ofNullable(nodes.get(node).spec().attributes().get(name))
                        .map(Attribute::typed)
                        .orElse(""),
                typed -> {
                    Attribute parsed = typed.isBlank() ? null : Attribute.parse(typed);
                    return spec -> spec.withAttribute(name, parsed);
                });
    }

    /** Refuses a text that is no value of this column. */
    Edit edit(List<String> nodes, String typed) {
        return NodeEdits.change(title, nodes, editor.apply(typed));
    }
}
