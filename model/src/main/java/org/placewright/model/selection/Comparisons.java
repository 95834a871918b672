package org.placewright.model.selection;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.SortedSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.text.Names;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/** Evaluates terms such as {@code cores>=16} or {@code Subnet=192.168.45} over hardware and attributes. */
public final class Comparisons {

    private Comparisons() {}

    public static NodeSet select(NodeTable nodes, Selection.Comparison term) {
        Predicate<NodeSpec> test = test(nodes, term);
        IdentityHashMap<NodeSpec, Boolean> answers = new IdentityHashMap<>();
        return nodes.where(node -> answers.computeIfAbsent(node.spec(), test::test));
    }

    private static Predicate<NodeSpec> test(NodeTable nodes, Selection.Comparison term) {
        for (ResourceKind kind : nodes.kinds()) {
            if (kind.properties().contains(term.property())) {
                Predicate<Hardware> test = test(kind, term);
                return spec -> test.test(spec.hardware());
            }
        }
        SortedSet<String> known = nodes.attributeNames();
        if (!known.contains(term.property())) {
            known.addAll(Hardware.PROPERTIES);
            throw Names.unknown("node attribute", term.property(), known);
        }
        return spec -> holds(spec.attributes().get(term.property()), term);
    }

    private static Predicate<Hardware> test(ResourceKind kind, Selection.Comparison term) {
        Selection.Operator operator = term.operator();
        if (term.property().equals(kind.key())) {
            long wanted = kind.form() == ResourceKind.Form.SIZE
                    ? Sizes.parseMebibytes(term.value())
                    : Words.integer(term.value(), 0, Integer.MAX_VALUE);
            return hardware -> operator.accepts(Long.compare(hardware.amount(kind), wanted));
        }
        if (term.property().equals(kind.typeProperty())) {
            return hardware ->
                    anyText(hardware.amounts(kind).stream().map(Amount::type).toList(), term);
        }
        long wanted = Sizes.parseMebibytes(term.value());
        return hardware -> hardware.amounts(kind).stream()
                .anyMatch(devices -> operator.accepts(Long.compare(devices.memoryMiB(), wanted)));
    }

    private static boolean holds(@Nullable Attribute value, Selection.Comparison term) {
        if (value == null) {
            return term.operator() == Selection.Operator.NOT_EQUAL;
        }
        if (value instanceof Attribute.Size size) {
            return term.operator().accepts(Long.compare(size.bytes(), Sizes.parseBytes(term.value(), Sizes.MIB)));
        }
        if (value instanceof Attribute.Quantity have
                && Attribute.parse(term.value()) instanceof Attribute.Quantity wanted) {
            return term.operator().accepts(have.value().compareTo(wanted.value()));
        }
        return anyText(value instanceof Attribute.Several several ? several.values() : List.of(value.text()), term);
    }

    private static boolean anyText(List<String> values, Selection.Comparison term) {
        return term.operator() == Selection.Operator.NOT_EQUAL
                ? !values.contains(term.value())
                : values.stream().anyMatch(value -> term.operator().accepts(NaturalOrder.compare(value, term.value())));
    }

    /** An empty text is not known. */
    public static boolean holdsForText(String text, Selection.Comparison term) {
        return holds(text.isEmpty() ? null : new Attribute.Text(text), term);
    }
}
