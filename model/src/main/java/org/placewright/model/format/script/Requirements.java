package org.placewright.model.format.script;

import static org.placewright.model.resource.ResourceKind.GPUS;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.placewright.model.classad.AdValue;
import org.placewright.model.classad.AdValues;
import org.placewright.model.classad.Expression;
import org.placewright.model.classad.Operator;
import org.placewright.model.classad.Regexes;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.format.htcondor.CondorNames;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeSet;
import org.placewright.model.resource.Amount;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Words;

/**
 * The nodes that HTCondor's {@code requirements} accept on a cluster that has no slots. Names and texts match in any case. On a node that lacks an attribute, a
 * comparison with it is undefined, and so is its negation.
 */
record Requirements(String text, Cluster cluster, Consumer<String> warnings) {
    private static final Selection ALL = new Selection.All();
    private static final Selection NONE = new Selection.Not(ALL);
    private static final Map<String, String> HARDWARE = Map.ofEntries(
            Map.entry("totalcpus", "cores"),
            Map.entry("detectedcpus", "cores"),
            Map.entry("cpus", "cores"),
            Map.entry("memory", "memory"),
            Map.entry("totalmemory", "memory"),
            Map.entry("gpus", "gpus"),
            Map.entry("totalgpus", "gpus"),
            Map.entry("cudadevicename", "gpu-type"),
            Map.entry("gpus_devicename", "gpu-type"),
            Map.entry("cudaglobalmemorymb", "gpu-memory"),
            Map.entry("gpus_globalmemorymb", "gpu-memory"));

    /** Where an expression is true, and where it is false. Elsewhere it is undefined. */
    private record Truth(Selection yes, Selection no) {
        static Truth of(Selection yes) {
            return new Truth(yes, not(yes));
        }

        Truth negated() {
            return new Truth(no, yes);
        }
    }

    Selection selection() {
        return truth(Expression.parseOfJob(text), true).yes();
    }

    /** A condition that must hold keeps a name that no node has, so that the job's reason for being blocked can give that name. */
    private Truth truth(Expression written, boolean mustHold) {
        Expression expression = written.ungrouped();
        List<Expression> operands =
                expression.parts().stream().map(Expression::ungrouped).toList();
        if (expression instanceof Expression.Chain chain
                && (chain.operator() == Operator.AND || chain.operator() == Operator.OR)) {
            return chain.operator() == Operator.AND
                    ? allOf(operands.stream().map(operand -> truth(operand, mustHold)))
                    : allOf(operands.stream()
                                    .map(operand -> truth(operand, false).negated()))
                            .negated();
        }
        if (expression instanceof Expression.Unary unary && unary.sign() == '!') {
            return truth(unary.operand(), false).negated();
        }
        if (expression instanceof Expression.Literal literal
                && literal.value().number().isPresent()) {
            return Truth.of(literal.value().isTrue() ? ALL : NONE);
        }
        if (expression instanceof Expression.Name name) {
            return compared(name, Operator.EQUAL, AdValues.TRUE, mustHold);
        }
        Optional<Truth> known = Optional.empty();
        if (operands.size() == 2
                && operands.get(0) instanceof Expression.Name name
                && operands.get(1) instanceof Expression.Literal literal) {
            known = expression instanceof Expression.Chain chain
                            && chain.operator().compares()
                    ? Optional.of(compared(name, chain.operator(), literal.value(), mustHold))
                    : literal.value()
                            .text()
                            .filter(any -> calls(expression, "stringListI?Member"))
                            .map(list -> allOf(Words.list(list).stream()
                                            .map(item -> compared(name, Operator.EQUAL, AdValue.of(item), false)
                                                    .negated()))
                                    .negated());
        } else if (operands.size() == 2
                && operands.get(0) instanceof Expression.Literal literal
                && operands.get(1) instanceof Expression.Name name) {
            known = expression instanceof Expression.Chain chain
                            && chain.operator().compares()
                    ? Optional.of(compared(name, chain.operator().mirrored(), literal.value(), mustHold))
                    : literal.value()
                            .text()
                            .filter(any ->
                                    calls(expression, "regexp") && name(name).matches("(?i)machine|name"))
                            .flatMap(pattern ->
                                    Regexes.matching(pattern, cluster.nodes().names()))
                            .map(names -> Truth.of(names.isEmpty() ? NONE : Selection.ofNodes(names)));
        }
        return known.orElseGet(() -> unknown(expression.toString()));
    }

    private static boolean calls(Expression expression, String functions) {
        return expression instanceof Expression.Call call && call.function().matches("(?i)" + functions);
    }

    private static Truth allOf(Stream<Truth> conditions) {
        List<Truth> parts = conditions.toList();
        List<Selection> otherwise =
                parts.stream().map(Truth::no).filter(part -> !part.equals(NONE)).toList();
        return new Truth(
                Selection.allOf(parts.stream().map(Truth::yes)),
                otherwise.contains(ALL) ? ALL : Selection.anyOf(otherwise));
    }

    private Truth compared(Expression.Name attribute, Operator operator, AdValue literal, boolean mustHold) {
        if (operator == Operator.NOT_EQUAL || operator == Operator.IS_NOT) {
            return compared(attribute, operator == Operator.NOT_EQUAL ? Operator.EQUAL : Operator.IS, literal, false)
                    .negated();
        }
        String name = name(attribute);
        String value = value(literal);
        boolean identity = operator == Operator.IS;
        Optional<String> tag = known(name, cluster.tagSpellings());
        Optional<String> property = known(name, cluster.nodes().attributeNames())
                .or(() -> Optional.ofNullable(HARDWARE.get(name.toLowerCase(Locale.ROOT))));
        if (name.matches("(?i)machine|name|ParallelSchedulingGroup") && property.isEmpty()) {
            return Truth.of(
                    name.equalsIgnoreCase("ParallelSchedulingGroup")
                            ? group(value)
                            : host(value.replaceFirst(".*@", "")));
        }
        if (tag.isPresent()) {
            Truth has = Truth.of(new Selection.Named(Selection.Space.TAG, tag.get()));
            return value.matches("(?i)true|1") ? has : has.negated();
        }
        if (property.isEmpty()) {
            return ofNoNode(name, operator, literal, mustHold);
        }
        NodeSet having = cluster.nodes()
                .where(node -> Hardware.PROPERTIES.contains(property.get())
                        || node.spec().attributes().containsKey(property.get()));
        Selection defined = having.size() == cluster.nodes().size()
                ? ALL
                : Selection.ofNodes(cluster.nodes().names(having));
        if (literal instanceof AdValue.Undefined) {
            return identity ? Truth.of(not(defined)) : new Truth(NONE, NONE);
        }
        Selection.Operator relation = Stream.of(Selection.Operator.values())
                .filter(known -> known.symbol().equals(operator.symbol()))
                .findFirst()
                .orElse(Selection.Operator.EQUAL);
        Selection holds = new Selection.Comparison(
                property.get(),
                relation,
                identity && literal instanceof AdValue.Text ? value : spelling(property.get(), value));
        return new Truth(holds, identity ? not(holds) : Selection.allOf(Stream.of(defined, not(holds))));
    }

    /** HTCondor's own attributes are on every machine, though the cluster does not have them. */
    private Truth ofNoNode(String name, Operator operator, AdValue literal, boolean mustHold) {
        if (CondorNames.isReserved(name.toLowerCase(Locale.ROOT)) || name.startsWith("$")) {
            return unknown(name + " " + operator.symbol() + " " + literal);
        }
        boolean identity = operator == Operator.IS;
        if (identity && literal instanceof AdValue.Undefined) {
            return Truth.of(ALL);
        }
        if (mustHold) {
            return new Truth(
                    literal.equals(AdValues.TRUE)
                            ? new Selection.Named(Selection.Space.TAG, name)
                            : new Selection.Comparison(name, Selection.Operator.EQUAL, value(literal)),
                    NONE);
        }
        warnings.accept("names " + name + ", which no node has");
        return new Truth(NONE, identity ? ALL : NONE);
    }

    private Truth unknown(String words) {
        warnings.accept("has " + Words.quote(words) + ", which is not modelled, and is taken to hold");
        return new Truth(ALL, ALL);
    }

    private Selection host(String name) {
        return known(
                        new HostNames(cluster.nodes().names()).resolve(name),
                        cluster.nodes().names())
                .map(node -> Selection.ofNodes(List.of(node)))
                .orElseGet(() -> {
                    warnings.accept("names the machine " + name + ", which the cluster does not have");
                    return NONE;
                });
    }

    private Selection group(String name) {
        return new Selection.Named(cluster.sets().isEmpty() ? Selection.Space.SWITCH : Selection.Space.SET, name);
    }

    /** A value as some node spells it. */
    private String spelling(String property, String value) {
        Stream<String> known = property.equals("gpu-type")
                ? cluster.nodes().list().stream()
                        .flatMap(node -> node.hardware().amounts(GPUS).stream())
                        .map(Amount::type)
                : cluster.nodes().list().stream()
                        .map(node -> node.spec().attributes().get(property))
                        .filter(Objects::nonNull)
                        .map(Attribute::text);
        return known.filter(text -> text.equalsIgnoreCase(value) || text.equalsIgnoreCase(value.replace(' ', '_')))
                .findFirst()
                .orElse(value);
    }

    /** Finds a name as the cluster spells it, or as an export to HTCondor does. */
    private static Optional<String> known(String name, Collection<String> names) {
        return names.stream()
                .filter(name::equals)
                .findFirst()
                .or(() -> names.stream()
                        .filter(other -> other.equalsIgnoreCase(name)
                                || other.replaceAll("\\W", "_").equalsIgnoreCase(name.replaceFirst("^Site_", "")))
                        .findFirst());
    }

    private static Selection not(Selection selection) {
        return selection instanceof Selection.Not not ? not.operand() : new Selection.Not(selection);
    }

    /** A name of the job's own begins with a dollar sign, so that no node has it. */
    private static String name(Expression.Name attribute) {
        return attribute.side() == Expression.Side.MY || attribute.name().matches("(?i)request.*")
                ? "$" + attribute
                : attribute.name();
    }

    private static String value(AdValue literal) {
        return literal.text()
                .orElseGet(() -> literal instanceof AdValue.Real real && Double.isFinite(real.value())
                        ? BigDecimal.valueOf(real.value()).stripTrailingZeros().toPlainString()
                        : literal.toString());
    }
}
