package org.placewright.model.selection;

import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** An expression that names nodes, such as {@code gpu & !state:down}. Its string form parses back to it. */
public sealed interface Selection {
    int MAX_DEPTH = 100;
    /** Of a job's constraint. Its request nests that a few levels deeper, and the result must still be one that can be parsed. */
    int MAX_CONSTRAINT_DEPTH = MAX_DEPTH - 10;

    static Selection parse(String text) {
        return new SelectionParser(text).parse();
    }

    /** The nodes that meet all of these; every node if there is none. */
    static Selection allOf(Stream<Selection> conditions) {
        List<Selection> parts = conditions
                .flatMap(condition -> condition.conjuncts().stream())
                .distinct()
                .toList();
        return parts.isEmpty() ? new All() : parts.size() == 1 ? parts.get(0) : new Joined(Connective.AND, parts);
    }

    static Selection anyOf(List<Selection> alternatives) {
        List<Selection> parts = alternatives.stream()
                .flatMap(one -> one instanceof Joined joined && joined.connective() == Connective.OR
                        ? joined.operands().stream()
                        : Stream.of(one))
                .toList();
        return parts.isEmpty()
                ? new Not(new All())
                : parts.size() == 1 ? parts.get(0) : new Joined(Connective.OR, parts);
    }

    static Selection ofNodes(Collection<String> names) {
        return new Named(Space.NODE, HostList.fold(names));
    }

    /** The conditions that must all hold. */
    default List<Selection> conjuncts() {
        if (this instanceof Joined joined && joined.connective() == Connective.AND) {
            return joined.operands().stream()
                    .flatMap(operand -> operand.conjuncts().stream())
                    .toList();
        }
        return this instanceof All ? List.of() : List.of(this);
    }

    /** The levels of operators in it, and one for a term. */
    default int depth() {
        if (this instanceof Not not) {
            return 1 + not.operand().depth();
        }
        return this instanceof Joined joined
                ? 1
                        + joined.operands().stream()
                                .mapToInt(Selection::depth)
                                .max()
                                .orElse(0)
                : 1;
    }

    /** The names and comparisons in it, from left to right. */
    default Stream<Selection> terms() {
        if (this instanceof Not not) {
            return not.operand().terms();
        }
        return this instanceof Joined joined ? joined.operands().stream().flatMap(Selection::terms) : Stream.of(this);
    }

    /** The same expression with each term replaced. */
    default Selection mapTerms(UnaryOperator<Selection> change) {
        if (this instanceof Not not) {
            return new Not(not.operand().mapTerms(change));
        }
        if (this instanceof Joined joined) {
            return new Joined(
                    joined.connective(),
                    joined.operands().stream()
                            .map(operand -> operand.mapTerms(change))
                            .toList());
        }
        return change.apply(this);
    }

    /** What kind of thing a name is. {@code ANY} is a bare name: a tag or a host list. */
    enum Space {
        ANY,
        TAG,
        NODE,
        QUEUE,
        SWITCH,
        SET,
        STATE
    }

    enum Connective {
        AND,
        OR
    }

    enum Operator {
        AT_LEAST(">="),
        AT_MOST("<="),
        NOT_EQUAL("!="),
        EQUAL("="),
        ABOVE(">"),
        BELOW("<");

        private final String symbol;

        Operator(String symbol) {
            this.symbol = symbol;
        }

        public String symbol() {
            return symbol;
        }

        boolean accepts(int order) {
            return switch (this) {
                case AT_LEAST -> order >= 0;
                case AT_MOST -> order <= 0;
                case NOT_EQUAL -> order != 0;
                case EQUAL -> order == 0;
                case ABOVE -> order > 0;
                case BELOW -> order < 0;
            };
        }
    }

    record All() implements Selection {
        @Override
        public String toString() {
            return "*";
        }
    }

    record Named(Space space, String name) implements Selection {
        @Override
        public String toString() {
            return (space == Space.ANY ? "" : Words.of(space) + ":") + SelectionParser.quoteIfNeeded(name);
        }
    }

    record Comparison(String property, Operator operator, String value) implements Selection {
        @Override
        public String toString() {
            return SelectionParser.quoteIfNeeded(property) + operator.symbol() + SelectionParser.quoteIfNeeded(value);
        }
    }

    record Not(Selection operand) implements Selection {
        @Override
        public String toString() {
            return operand instanceof Joined ? "!(" + operand + ")" : "!" + operand;
        }
    }

    record Joined(Connective connective, List<Selection> operands) implements Selection {
        public Joined {
            operands = List.copyOf(operands);
        }

        @Override
        public String toString() {
            return operands.stream()
                    .map(operand -> operand instanceof Joined inner
                                    && (connective == Connective.AND || inner.connective() == Connective.OR)
                            ? "(" + operand + ")"
                            : operand.toString())
                    .collect(Collectors.joining(connective == Connective.AND ? " & " : " | "));
        }
    }
}
