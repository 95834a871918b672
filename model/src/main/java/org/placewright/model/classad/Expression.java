package org.placewright.model.classad;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** A ClassAd expression. It prints as HTCondor prints it, with the parentheses that were written. */
public sealed interface Expression {
    /** The ad in which a name is looked up. Without a prefix, the expression's own comes first. */
    enum Side {
        EITHER,
        MY,
        TARGET
    }

    record Literal(AdValue value) implements Expression {
        @Override
        public String toString() {
            return value.toString();
        }
    }

    record Name(Side side, String name) implements Expression {
        @Override
        public String toString() {
            return (side == Side.EITHER ? "" : side + ".") + Ad.spelled(name);
        }
    }

    record Group(Expression inner) implements Expression {
        @Override
        public List<Expression> parts() {
            return List.of(inner);
        }

        @Override
        public String toString() {
            return "(" + inner + ")";
        }
    }

    /** The sign is one of {@code ! - + ~}. */
    record Unary(char sign, Expression operand) implements Expression {
        @Override
        public List<Expression> parts() {
            return List.of(operand);
        }

        @Override
        public String toString() {
            return sign + operand.toString();
        }
    }

    /** A run of one operator is one expression, so that a long list of alternatives does not nest. */
    record Chain(Operator operator, List<Expression> parts) implements Expression {
        @Override
        public String toString() {
            return joined(parts, " " + operator.symbol() + " ");
        }
    }

    record Choice(Expression condition, Expression then, Expression otherwise) implements Expression {
        @Override
        public List<Expression> parts() {
            return List.of(condition, then, otherwise);
        }

        @Override
        public String toString() {
            return condition + " ? " + then + " : " + otherwise;
        }
    }

    /** The first, unless that is undefined. */
    record Fallback(Expression first, Expression otherwise) implements Expression {
        @Override
        public List<Expression> parts() {
            return List.of(first, otherwise);
        }

        @Override
        public String toString() {
            return first + " ?: " + otherwise;
        }
    }

    record Call(String function, List<Expression> parts) implements Expression {
        @Override
        public String toString() {
            return function + "(" + joined(parts, ",") + ")";
        }
    }

    record Items(List<Expression> parts) implements Expression {
        @Override
        public String toString() {
            return "{ " + joined(parts, ",") + " }";
        }
    }

    /** An item of a list, or an attribute of a nested ad. */
    record Subscript(Expression whole, Expression index) implements Expression {
        @Override
        public List<Expression> parts() {
            return List.of(whole, index);
        }

        @Override
        public String toString() {
            return whole + "[" + index + "]";
        }
    }

    /** Refuses a text that is none. */
    static Expression parse(String text) {
        return ExpressionParser.parse(text, Selection.MAX_DEPTH);
    }

    /** For what a user wrote in a job, around which more will be put. */
    static Expression parseOfJob(String text) {
        return ExpressionParser.parse(text, Selection.MAX_CONSTRAINT_DEPTH);
    }

    /** For what a real pool has accepted. If we cannot read that, its value is unknown. */
    static Expression parseOrUnknown(String text) {
        try {
            return parse(text);
        } catch (Refusal unreadable) {
            return unknown(Words.quote(text));
        }
    }

    /** Whether HTCondor would refuse it. It has no limit on nesting, so a text past ours is taken to be sound. */
    static boolean isMalformed(String text) {
        try {
            parse(text);
            return false;
        } catch (Refusal refusal) {
            return !(refusal instanceof ExpressionParser.TooDeep);
        }
    }

    static Expression unknown(String cause) {
        return new Literal(new AdValue.Unknown(cause));
    }

    static Expression of(long value) {
        return new Literal(AdValue.of(value));
    }

    static Expression of(boolean value) {
        return new Literal(AdValue.of(value));
    }

    static Expression of(String value) {
        return new Literal(AdValue.of(value));
    }

    static Expression allOf(List<Expression> clauses) {
        List<Expression> closed = clauses.stream()
                .map(clause -> clause instanceof Chain || clause instanceof Choice || clause instanceof Fallback
                        ? new Group(clause)
                        : clause)
                .toList();
        return closed.isEmpty() ? of(true) : closed.size() == 1 ? closed.get(0) : new Chain(Operator.AND, closed);
    }

    default List<Expression> parts() {
        return List.of();
    }

    /** Itself and all that it is made of. */
    default List<Expression> all() {
        List<Expression> all = new ArrayList<>(List.of(this));
        for (int at = 0; at < all.size(); at++) {
            all.addAll(all.get(at).parts());
        }
        return all;
    }

    default Stream<Name> names() {
        return all().stream().filter(Name.class::isInstance).map(Name.class::cast);
    }

    default Expression ungrouped() {
        return this instanceof Group group ? group.inner().ungrouped() : this;
    }

    /** The conditions that must all hold for it to hold. */
    default List<Expression> clauses() {
        return ungrouped() instanceof Chain chain && chain.operator() == Operator.AND
                ? chain.parts().stream()
                        .flatMap(part -> part.clauses().stream())
                        .toList()
                : List.of(ungrouped());
    }

    /** Where no ad is at hand. */
    default AdValue constant() {
        return new Evaluation(Ad.EMPTY, Ad.EMPTY).of(this);
    }

    private static String joined(List<Expression> parts, String between) {
        return parts.stream().map(Expression::toString).collect(Collectors.joining(between));
    }
}
