package org.placewright.model.format.htcondor;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Recursive descent over a ClassAd expression. What has no meaning for a choice of nodes is parsed, and left opaque. */
public final class ClassAdParser {
    /** It leaves room for the levels that the request puts around it. */
    private static final int MAX_DEPTH = Selection.MAX_DEPTH - 10;

    private static final Pattern TOKEN = Pattern.compile(
            "\\G\\s*(\"(?:[^\"\\\\]++|\\\\.)*+\"|[\\w.]+|\\$\\$?\\(\\w+\\)|=\\?=|=!=|[=!<>]=|&&|\\|\\||[-+*/%!<>?:(),{}])");
    private static final List<String> LEVELS =
            List.of("\\|\\|", "&&", "(?i)==|!=|=\\?=|=!=|is|isnt", "<=?|>=?", "[-+]", "[*/%]");

    /** A literal or a name has no operands. For a function, the operator is its name with a parenthesis. */
    public record Expression(String operator, List<Expression> operands, int depth) {
        public Expression(String operator, List<Expression> operands) {
            this(
                    operator,
                    operands,
                    1 + operands.stream().mapToInt(Expression::depth).max().orElse(0));
            requireDepth(depth);
        }

        public boolean isLeaf() {
            return operands.isEmpty() && !operator.endsWith("(");
        }

        @Override
        public String toString() {
            if (isLeaf()) {
                return operator;
            }
            List<String> parts = operands.stream().map(Expression::toString).toList();
            return operator.endsWith("(")
                    ? operator + String.join(", ", parts) + ")"
                    : parts.size() == 1
                            ? operator + parts.get(0)
                            : "(" + String.join(" " + operator + " ", parts) + ")";
        }
    }

    private final Deque<String> tokens = new ArrayDeque<>();
    private int depth;

    private ClassAdParser(String text) {
        Matcher token = TOKEN.matcher(text);
        int end = 0;
        while (token.find()) {
            tokens.add(token.group(1));
            end = token.end();
        }
        String rest = text.substring(end).strip();
        if (!rest.isEmpty()) {
            throw new Refusal(
                    rest.startsWith("\"")
                            ? "a quote is never closed"
                            : "cannot read " + Words.quote(rest)
                                    + (rest.startsWith("=") ? "; a comparison is written ==" : ""));
        }
    }

    public static Expression parse(String text) {
        ClassAdParser parser = new ClassAdParser(text);
        Expression whole = parser.choice();
        if (!parser.tokens.isEmpty()) {
            throw new Refusal("expected an operator before " + Words.quote(parser.next()));
        }
        return whole;
    }

    /** The value of arithmetic on whole numbers. None for anything else. */
    public static OptionalLong constant(String text) {
        try {
            return text.matches("[-+*/()\\d\\s]+") ? OptionalLong.of(value(parse(text))) : OptionalLong.empty();
        } catch (Refusal | ArithmeticException | NumberFormatException noNumber) {
            return OptionalLong.empty();
        }
    }

    private static long value(Expression expression) {
        if (expression.operands().size() < 2) {
            return switch (expression.operator()) {
                case "-" -> -value(expression.operands().get(0));
                case "+" -> value(expression.operands().get(0));
                default -> Long.parseLong(expression.operator());
            };
        }
        LongBinaryOperator operator = switch (expression.operator()) {
            case "+" -> Math::addExact;
            case "-" -> Math::subtractExact;
            case "*" -> Math::multiplyExact;
            case "/" -> (left, right) -> left / right;
            default -> throw new NumberFormatException(expression.operator());
        };
        return expression.operands().stream()
                .mapToLong(ClassAdParser::value)
                .reduce(operator)
                .orElseThrow();
    }

    private Expression choice() {
        Expression condition = level(0);
        if (!take("?")) {
            return condition;
        }
        Expression then = next().equals(":") ? new Expression("...", List.of()) : nested(this::choice);
        expect(":");
        return new Expression("ifThenElse(", List.of(condition, then, nested(this::choice)));
    }

    /** A run of one operator is one expression, so that a long list of alternatives does not nest. */
    private Expression level(int level) {
        if (level == LEVELS.size()) {
            return operand();
        }
        Expression left = level(level + 1);
        while (next().matches(LEVELS.get(level))) {
            String operator = next();
            List<Expression> operands = new ArrayList<>(List.of(left));
            while (take(operator)) {
                operands.add(level(level + 1));
            }
            left = new Expression(operator.toLowerCase(Locale.ROOT), operands);
        }
        return left;
    }

    private Expression operand() {
        if (next().matches("[-+!]")) {
            return new Expression(tokens.remove(), List.of(nested(this::operand)));
        }
        if (take("(")) {
            Expression inner = nested(this::choice);
            expect(")");
            return inner;
        }
        if (take("{")) {
            return new Expression("list(", arguments("}"));
        }
        if (!next().matches("(?s)[\\w\"$].*")) {
            throw new Refusal(
                    "expected a name or a value" + (tokens.isEmpty() ? " at the end" : ", not " + Words.quote(next())));
        }
        String word = tokens.remove();
        return take("(") ? new Expression(word + "(", arguments(")")) : new Expression(word, List.of());
    }

    private List<Expression> arguments(String close) {
        List<Expression> arguments = new ArrayList<>();
        while (!take(close)) {
            if (!arguments.isEmpty() && !take(",")) {
                throw new Refusal("expected ',' or '" + close + "'");
            }
            arguments.add(nested(this::choice));
        }
        return arguments;
    }

    static void requireDepth(int depth) {
        if (depth > MAX_DEPTH) {
            throw new Refusal("it nests deeper than the limit of " + MAX_DEPTH);
        }
    }

    private Expression nested(Supplier<Expression> inner) {
        requireDepth(++depth);
        Expression result = inner.get();
        depth--;
        return result;
    }

    private void expect(String token) {
        if (!take(token)) {
            throw new Refusal("expected '" + token + "'");
        }
    }

    private String next() {
        return tokens.isEmpty() ? "" : tokens.getFirst();
    }

    private boolean take(String token) {
        return next().equals(token) && tokens.remove().equals(token);
    }
}
