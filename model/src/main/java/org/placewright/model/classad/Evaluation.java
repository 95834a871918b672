package org.placewright.model.classad;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates expressions of one ad against another, by a walk of the tree. Attributes may refer to each other without end, or in ever
 * more ways, so both the depth and the number of steps are bounded.
 */
public final class Evaluation {
    private static final int MAX_DEPTH = 400;
    private static final int MAX_STEPS = 200_000;

    /** The ad that an expression belongs to, and the other one. A nested ad also sees the names of those around it. */
    private record Scope(
            AttributeSource own,
            AttributeSource other,
            @Nullable Scope outer) {
        Scope outermost() {
            return outer == null ? this : outer.outermost();
        }

        Scope mirrored() {
            return new Scope(/* own= */ other, /* other= */ own, null);
        }

        Scope inside(Ad nested) {
            return new Scope(nested, other, this);
        }
    }

    private final Scope root;
    private OptionalLong clock = OptionalLong.empty();
    private int depth;
    private int steps;

    public Evaluation(AttributeSource my, AttributeSource target) {
        root = new Scope(my, target, null);
    }

    /** Without this, the time is unknown. */
    public Evaluation at(long epochSecond) {
        clock = OptionalLong.of(epochSecond);
        return this;
    }

    public AdValue of(Expression expression) {
        steps = 0;
        return value(expression, root);
    }

    public AdValue of(String attribute) {
        return of(new Expression.Name(Expression.Side.MY, attribute));
    }

    private AdValue value(Expression expression, Scope scope) {
        if (expression instanceof Expression.Literal literal) {
            return literal.value();
        }
        if (++steps > MAX_STEPS) {
            return new AdValue.Unknown("an expression that takes too many steps");
        }
        if (depth >= MAX_DEPTH) {
            return AdValues.ERROR;
        }
        depth++;
        AdValue value = composed(expression, scope);
        depth--;
        return value;
    }

    private AdValue composed(Expression expression, Scope scope) {
        if (expression instanceof Expression.Name name) {
            return named(name, scope);
        }
        if (expression instanceof Expression.Chain chain) {
            AdValue left = value(chain.parts().get(0), scope);
            for (Expression right : chain.parts().subList(1, chain.parts().size())) {
                left = chain.operator().apply(left, chain.operator().isDecidedBy(left) ? left : value(right, scope));
            }
            return left;
        }
        if (expression instanceof Expression.Unary unary) {
            return signed(unary.sign(), value(unary.operand(), scope));
        }
        if (expression instanceof Expression.Choice) {
            return chosen(expression.parts(), scope);
        }
        if (expression instanceof Expression.Fallback fallback) {
            AdValue first = value(fallback.first(), scope);
            return first instanceof AdValue.Undefined ? value(fallback.otherwise(), scope) : first;
        }
        if (expression instanceof Expression.Call call) {
            return called(call, scope);
        }
        if (expression instanceof Expression.Subscript subscript) {
            return item(value(subscript.whole(), scope), value(subscript.index(), scope), scope);
        }
        return expression instanceof Expression.Group group
                ? value(group.inner(), scope)
                : new AdValue.Items(values(expression.parts(), scope));
    }

    private List<AdValue> values(List<Expression> expressions, Scope scope) {
        List<AdValue> values = new ArrayList<>(expressions.size());
        for (Expression expression : expressions) {
            values.add(value(expression, scope));
        }
        return values;
    }

    private AdValue named(Expression.Name reference, Scope scope) {
        String name = reference.name();
        boolean inOwn = reference.side() != Expression.Side.TARGET;
        boolean inOther = reference.side() != Expression.Side.MY;
        for (Scope around = scope; inOwn && around != null; around = around.outer()) {
            Expression found = around.own().find(name);
            if (found != null) {
                return value(found, around);
            }
        }
        Scope top = scope.outermost();
        Expression found = inOther ? top.other().find(name) : null;
        if (found != null) {
            return value(found, top.mirrored());
        }
        if (name.equalsIgnoreCase("CurrentTime")) {
            return time();
        }
        return (inOwn && top.own().mayHave(name)) || (inOther && top.other().mayHave(name))
                ? new AdValue.Unknown(name)
                : AdValues.UNDEFINED;
    }

    private AdValue time() {
        return clock.isPresent() ? AdValue.of(clock.getAsLong()) : new AdValue.Unknown("time()");
    }

    private static AdValue signed(char sign, AdValue operand) {
        if (operand instanceof AdValue.Undefined || operand instanceof AdValue.Unknown) {
            return operand;
        }
        if (operand.number().isEmpty()) {
            return AdValues.ERROR;
        }
        return switch (sign) {
            case '!' -> AdValue.of(operand.isFalse());
            case '~' -> Operator.BIT_XOR.apply(operand, AdValue.of(-1));
            default ->
                operand instanceof AdValue.Bool
                        ? AdValues.ERROR
                        : Operator.TIMES.apply(operand, AdValue.of(sign == '-' ? -1 : 1));
        };
    }

    private AdValue chosen(List<Expression> parts, Scope scope) {
        AdValue condition = value(parts.get(0), scope);
        if (condition instanceof AdValue.Undefined || condition instanceof AdValue.Unknown) {
            return condition;
        }
        return condition.number().isEmpty() ? AdValues.ERROR : value(parts.get(condition.isTrue() ? 1 : 2), scope);
    }

    private AdValue item(AdValue whole, AdValue index, Scope scope) {
        if (whole instanceof AdValue.Nested nested && index instanceof AdValue.Text name) {
            return nested.ad()
                    .get(name.value())
                    .map(found -> value(found, scope.inside(nested.ad())))
                    .orElse(AdValues.UNDEFINED);
        }
        if (whole instanceof AdValue.Items items
                && index instanceof AdValue.Whole at
                && at.value() >= 0
                && at.value() < items.values().size()) {
            return items.values().get((int) at.value());
        }
        return Functions.failure(List.of(whole, index));
    }

    /** The functions here decide which of their arguments are evaluated, or where. */
    private AdValue called(Expression.Call call, Scope scope) {
        List<Expression> arguments = call.parts();
        String function = call.function().toLowerCase(Locale.ROOT);
        return switch (function) {
            case "ifthenelse" -> arguments.size() == 3 ? chosen(arguments, scope) : AdValues.ERROR;
            case "time" -> time();
            case "eval" -> arguments.size() == 1 ? evaluated(value(arguments.get(0), scope), scope) : AdValues.ERROR;
            case "countmatches", "evalineachcontext" ->
                arguments.size() == 2
                        ? inEach(
                                arguments.get(0),
                                value(arguments.get(1), scope),
                                function.equals("countmatches"),
                                scope)
                        : AdValues.ERROR;
            default -> Functions.call(call.function(), values(arguments, scope));
        };
    }

    private AdValue evaluated(AdValue text, Scope scope) {
        steps += text.text().map(String::length).orElse(0);
        return text.text()
                .map(source -> value(Expression.parseOrUnknown(source), scope))
                .orElse(text);
    }

    private AdValue inEach(Expression given, AdValue ads, boolean counts, Scope scope) {
        if (!(ads instanceof AdValue.Items items)) {
            return counts && ads instanceof AdValue.Undefined ? AdValue.of(0) : Functions.failure(List.of(ads));
        }
        Expression condition = given instanceof Expression.Name name
                ? Objects.requireNonNullElse(
                        (name.side() == Expression.Side.TARGET ? scope.other() : scope.own()).find(name.name()), given)
                : given;
        List<AdValue> results = new ArrayList<>();
        for (AdValue item : items.values()) {
            results.add(
                    item instanceof AdValue.Nested nested
                            ? value(condition, scope.inside(nested.ad()))
                            : Functions.failure(List.of(item)));
        }
        return counts
                ? results.stream()
                        .filter(AdValue.Unknown.class::isInstance)
                        .findFirst()
                        .orElseGet(() -> AdValue.of(
                                results.stream().filter(AdValue::isTrue).count()))
                : new AdValue.Items(results);
    }
}
