package org.placewright.model.classad;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The operators between two operands, from the loosest to the tightest, and what they make of known values. */
public enum Operator {
    OR("||", 0),
    AND("&&", 1),
    BIT_OR("|", 2),
    BIT_XOR("^", 3),
    BIT_AND("&", 4),
    EQUAL("==", 5),
    NOT_EQUAL("!=", 5),
    IS("=?=", 5),
    IS_NOT("=!=", 5),
    LESS("<", 6),
    AT_MOST("<=", 6),
    MORE(">", 6),
    AT_LEAST(">=", 6),
    SHIFT_LEFT("<<", 7),
    SHIFT_RIGHT(">>", 7),
    SHIFT_RIGHT_UNSIGNED(">>>", 7),
    PLUS("+", 8),
    MINUS("-", 8),
    TIMES("*", 9),
    DIVIDED("/", 9),
    REMAINDER("%", 9);

    private static final Map<String, Operator> BY_SYMBOL =
            Stream.of(values()).collect(Collectors.toMap(Operator::symbol, operator -> operator));

    private final String symbol;
    private final int level;

    Operator(String symbol, int level) {
        this.symbol = symbol;
        this.level = level;
    }

    static Optional<Operator> of(String token) {
        return Optional.ofNullable(
                token.equalsIgnoreCase("is") ? IS : token.equalsIgnoreCase("isnt") ? IS_NOT : BY_SYMBOL.get(token));
    }

    public String symbol() {
        return symbol;
    }

    int level() {
        return level;
    }

    public boolean compares() {
        return level == EQUAL.level || level == LESS.level;
    }

    /** The comparison that means the same with its operands exchanged. */
    public Operator mirrored() {
        return switch (this) {
            case LESS -> MORE;
            case MORE -> LESS;
            case AT_MOST -> AT_LEAST;
            case AT_LEAST -> AT_MOST;
            default -> this;
        };
    }

    /** Whether this left operand is the result, so that the right one is not looked at. */
    boolean isDecidedBy(AdValue left) {
        return this == AND ? left.isFalse() : this == OR && left.isTrue();
    }

    AdValue apply(AdValue left, AdValue right) {
        if (this == AND || this == OR) {
            return logical(left, right);
        }
        if (left instanceof AdValue.Unknown || right instanceof AdValue.Unknown) {
            return left instanceof AdValue.Unknown ? left : right;
        }
        if (this == IS || this == IS_NOT) {
            boolean hasParts = left instanceof AdValue.Items || left instanceof AdValue.Nested;
            boolean isSame = left.equals(right)
                    || (left instanceof AdValue.Real
                            && right instanceof AdValue.Real
                            && EQUAL.apply(left, right).isTrue());
            return hasParts && left.getClass() == right.getClass()
                    ? AdValues.ERROR
                    : AdValue.of(isSame == (this == IS));
        }
        if (left instanceof AdValue.Invalid || right instanceof AdValue.Invalid) {
            return AdValues.ERROR;
        }
        if (left instanceof AdValue.Undefined || right instanceof AdValue.Undefined) {
            return AdValues.UNDEFINED;
        }
        if (compares() && left instanceof AdValue.Text one && right instanceof AdValue.Text other) {
            return compared(one.value().compareToIgnoreCase(other.value()));
        }
        if (left.number().isEmpty() || right.number().isEmpty()) {
            return AdValues.ERROR;
        }
        if (level < PLUS.level && !compares() && !(left instanceof AdValue.Whole && right instanceof AdValue.Whole)) {
            return AdValues.ERROR;
        }
        return left instanceof AdValue.Real || right instanceof AdValue.Real
                ? ofReals(left.number().getAsDouble(), right.number().getAsDouble())
                : ofWholes(left.whole().getAsLong(), right.whole().getAsLong());
    }

    private AdValue logical(AdValue left, AdValue right) {
        if (isDecidedBy(left)) {
            return AdValue.of(this == OR);
        }
        if (isNoTruth(left)) {
            return AdValues.ERROR;
        }
        if (isDecidedBy(right)) {
            return AdValue.of(this == OR);
        }
        if (left instanceof AdValue.Unknown || right instanceof AdValue.Unknown) {
            return left instanceof AdValue.Unknown ? left : right;
        }
        if (isNoTruth(right)) {
            return AdValues.ERROR;
        }
        return left instanceof AdValue.Undefined || right instanceof AdValue.Undefined
                ? AdValues.UNDEFINED
                : AdValue.of(this == AND);
    }

    private static boolean isNoTruth(AdValue value) {
        return value.number().isEmpty() && !(value instanceof AdValue.Undefined || value instanceof AdValue.Unknown);
    }

    private AdValue compared(int order) {
        return AdValue.of(
                switch (this) {
                    case EQUAL -> order == 0;
                    case NOT_EQUAL -> order != 0;
                    case LESS -> order < 0;
                    case AT_MOST -> order <= 0;
                    case MORE -> order > 0;
                    default -> order >= 0;
                });
    }

    private AdValue ofWholes(long left, long right) {
        return switch (this) {
            case PLUS -> AdValue.of(left + right);
            case MINUS -> AdValue.of(left - right);
            case TIMES -> AdValue.of(left * right);
            case DIVIDED -> right == 0 ? AdValues.ERROR : AdValue.of(left / right);
            case REMAINDER -> right == 0 ? AdValues.ERROR : AdValue.of(left % right);
            case BIT_OR -> AdValue.of(left | right);
            case BIT_XOR -> AdValue.of(left ^ right);
            case BIT_AND -> AdValue.of(left & right);
            case SHIFT_LEFT -> AdValue.of(left << right);
            case SHIFT_RIGHT -> AdValue.of(left >> right);
            case SHIFT_RIGHT_UNSIGNED -> AdValue.of(left >>> right);
            default -> compared(Long.compare(left, right));
        };
    }

    private AdValue ofReals(double left, double right) {
        return switch (this) {
            case PLUS -> new AdValue.Real(left + right);
            case MINUS -> new AdValue.Real(left - right);
            case TIMES -> new AdValue.Real(left * right);
            case DIVIDED -> right == 0 && left != 0 ? AdValues.ERROR : new AdValue.Real(left / right);
            case REMAINDER -> AdValues.ERROR;
            default ->
                Double.isNaN(left) || Double.isNaN(right)
                        ? AdValue.of(this == NOT_EQUAL)
                        : compared(left < right ? -1 : left > right ? 1 : 0);
        };
    }
}
