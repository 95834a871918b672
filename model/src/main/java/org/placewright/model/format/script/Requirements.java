package org.placewright.model.format.script;

import static org.placewright.model.resource.ResourceKind.GPUS;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.format.htcondor.ClassAdParser;
import org.placewright.model.format.htcondor.ClassAdParser.Expression;
import org.placewright.model.format.htcondor.CondorNames;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeSet;
import org.placewright.model.resource.Amount;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Words;

/**
 * The nodes that HTCondor's {@code requirements} accept. Names and texts match in any case. On a node that lacks an attribute, a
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
    private static final Map<String, String> MIRRORED = Map.of("<", ">", ">", "<", "<=", ">=", ">=", "<=");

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
        return truth(ClassAdParser.parse(text), true).yes();
    }

    /** A condition that must hold keeps a name that no node has, so that the job's reason for being blocked can give that name. */
    private Truth truth(Expression expression, boolean mustHold) {
        List<Expression> operands = expression.operands();
        String operator = expression.operator();
        if (operator.equals("&&") || operator.equals("||")) {
            List<Truth> parts = operands.stream()
                    .map(operand -> truth(operand, mustHold && operator.equals("&&")))
                    .toList();
            List<Truth> joined = operator.equals("&&")
                    ? parts
                    : parts.stream().map(Truth::negated).toList();
            List<Selection> otherwise = joined.stream()
                    .map(Truth::no)
                    .filter(part -> !part.equals(NONE))
                    .toList();
            Truth both = new Truth(
                    Selection.allOf(joined.stream().map(Truth::yes)),
                    otherwise.contains(ALL) ? ALL : Selection.anyOf(otherwise));
            return operator.equals("&&") ? both : both.negated();
        }
        if (operator.equals("!") && operands.size() == 1) {
            return truth(operands.get(0), false).negated();
        }
        if (expression.isLeaf()) {
            return operator.matches("(?i)true|false")
                    ? Truth.of(operator.equalsIgnoreCase("true") ? ALL : NONE)
                    : compared(expression, "==", new Expression("true", List.of()), mustHold);
        }
        if (operands.size() == 2 && operands.stream().allMatch(Expression::isLeaf)) {
            if (operator.equalsIgnoreCase("regexp(")
                    && isLiteral(operands.get(0))
                    && name(operands.get(1)).matches("(?i)machine|name")) {
                return NameSearch.matching(
                                value(operands.get(0)), cluster.nodes().names())
                        .map(names -> Truth.of(names.isEmpty() ? NONE : Selection.ofNodes(names)))
                        .orElseGet(() -> unknown(expression.toString()));
            }
            if (operator.matches("(?i)stringListI?Member\\(")
                    && isLiteral(operands.get(1))
                    && !isLiteral(operands.get(0))) {
                return truth(
                        new Expression(
                                "||",
                                Words.list(value(operands.get(1))).stream()
                                        .map(item -> new Expression(
                                                "==",
                                                List.of(operands.get(0), new Expression('"' + item + '"', List.of()))))
                                        .toList()),
                        false);
            }
            if (operator.matches("[=!<>].*|is(nt)?") && isLiteral(operands.get(0)) != isLiteral(operands.get(1))) {
                return isLiteral(operands.get(1))
                        ? compared(operands.get(0), operator, operands.get(1), mustHold)
                        : compared(
                                operands.get(1), MIRRORED.getOrDefault(operator, operator), operands.get(0), mustHold);
            }
        }
        return unknown(expression.toString());
    }

    private Truth compared(Expression attribute, String operator, Expression literal, boolean mustHold) {
        if (operator.matches("!=|=!=|isnt")) {
            return compared(attribute, operator.equals("!=") ? "==" : "=?=", literal, false)
                    .negated();
        }
        String name = name(attribute);
        String value = value(literal);
        boolean identity = operator.matches("=\\?=|is");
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
        if (literal.operator().equalsIgnoreCase("undefined")) {
            return identity ? Truth.of(not(defined)) : new Truth(NONE, NONE);
        }
        Selection.Operator relation = Stream.of(Selection.Operator.values())
                .filter(known -> known.symbol().equals(operator))
                .findFirst()
                .orElse(Selection.Operator.EQUAL);
        Selection holds = new Selection.Comparison(
                property.get(),
                relation,
                identity && literal.operator().startsWith("\"") ? value : spelling(property.get(), value));
        return new Truth(holds, identity ? not(holds) : Selection.allOf(Stream.of(defined, not(holds))));
    }

    /** HTCondor's own attributes are on every machine, though the cluster does not have them. */
    private Truth ofNoNode(String name, String operator, Expression literal, boolean mustHold) {
        if (CondorNames.isReserved(name.toLowerCase(Locale.ROOT)) || name.startsWith("$")) {
            return unknown(name + " " + operator + " " + literal);
        }
        boolean identity = operator.matches("=\\?=|is");
        if (identity && literal.operator().equalsIgnoreCase("undefined")) {
            return Truth.of(ALL);
        }
        if (mustHold) {
            return new Truth(
                    literal.operator().equalsIgnoreCase("true")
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

    private static boolean isLiteral(Expression leaf) {
        return leaf.operator().matches("(?is)\".*|[0-9.]+|true|false|undefined");
    }

    private static String name(Expression leaf) {
        return leaf.operator().replaceFirst("(?i)^(target|other)\\.", "").replaceFirst("(?i)^(my\\.|request)", "\\$$0");
    }

    private static String value(Expression leaf) {
        String text = leaf.operator();
        return text.startsWith("\"")
                ? text.substring(1, text.length() - 1).replace("\\\"", "\"")
                : text.replaceFirst("\\.0+$", "");
    }
}
