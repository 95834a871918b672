package org.placewright.model.classad;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.classad.Expression.Side;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Recursive descent over a ClassAd expression, as it stands in a submit file, a configuration or {@code -long} output. The time is linear. */
final class ExpressionParser {
    /** A backslash escapes only a quote, and not one that ends the text. */
    private static final Pattern TOKEN = Pattern.compile(
            "\\G(?:\\s++|//.*+|/\\*(?s:.*?)\\*/)*+(\"(?:[^\"\\\\]++|\\\\\"(?!\\s*+\\z)|\\\\)*+\"|'[^']++'|(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?"
                    + "|[A-Za-z_]\\w*+|=\\?=|=!=|[=!<>]=|&&|\\|\\||>>>?|<<|[-+*/%!~<>?:(),;.&|^={}\\[\\]]|\\z)");

    private static final Map<String, AdValue> KEYWORDS = Map.of(
            "true", AdValues.TRUE, "false", AdValues.FALSE, "undefined", AdValues.UNDEFINED, "error", AdValues.ERROR);
    private static final Map<String, Side> PREFIXES =
            Map.of("my", Side.MY, "self", Side.MY, "target", Side.TARGET, "other", Side.TARGET);

    static final class TooDeep extends Refusal {
        TooDeep(int limit) {
            super("it nests deeper than the limit of " + limit);
        }
    }

    private final Deque<String> tokens = new ArrayDeque<>();
    private final IdentityHashMap<Expression, Integer> heights = new IdentityHashMap<>();
    private final int mostDepth;
    private int depth;

    private ExpressionParser(String text, int mostDepth) {
        this.mostDepth = mostDepth;
        Matcher token = TOKEN.matcher(text);
        int end = 0;
        while (end < text.length() && token.find()) {
            tokens.add(token.group(1));
            end = token.end();
        }
        String rest = text.substring(end).strip();
        if (!rest.isEmpty()) {
            throw new Refusal(rest.startsWith("\"") ? "a quote is never closed" : "cannot read " + Words.quote(rest));
        }
    }

    static Expression parse(String text, int mostDepth) {
        ExpressionParser parser = new ExpressionParser(text, mostDepth);
        Expression whole = parser.choice();
        if (!parser.next().isEmpty()) {
            throw parser.expected("an operator");
        }
        return whole;
    }

    private Expression choice() {
        Expression condition = chain(0);
        if (!take("?")) {
            return condition;
        }
        if (take(":")) {
            return built(new Expression.Fallback(condition, nested(this::choice)));
        }
        Expression then = nested(this::choice);
        expect(":");
        return built(new Expression.Choice(condition, then, nested(this::choice)));
    }

    /** With the operators of this level and those that bind more tightly. */
    private Expression chain(int level) {
        Expression left = unary();
        for (Optional<Operator> next = Operator.of(next());
                next.isPresent() && next.get().level() >= level;
                next = Operator.of(next())) {
            List<Expression> operands = new ArrayList<>(List.of(left));
            while (Operator.of(next()).equals(next)) {
                tokens.remove();
                operands.add(chain(next.get().level() + 1));
            }
            left = built(new Expression.Chain(next.get(), List.copyOf(operands)));
        }
        return left;
    }

    private Expression unary() {
        if (next().length() == 1 && "-+!~".contains(next())) {
            return built(new Expression.Unary(tokens.remove().charAt(0), nested(this::unary)));
        }
        Expression operand = operand();
        while (next().equals("[") || next().equals(".")) {
            operand = built(new Expression.Subscript(
                    operand, tokens.remove().equals(".") ? Expression.of(name()) : closedBy("]")));
        }
        return operand;
    }

    private Expression operand() {
        if (take("(")) {
            return built(new Expression.Group(closedBy(")")));
        }
        if (take("{")) {
            return built(new Expression.Items(list("}")));
        }
        if (take("[")) {
            return nested(this::ad);
        }
        if (take(".")) {
            return new Expression.Name(Side.EITHER, name());
        }
        if (next().startsWith("\"")) {
            String quoted = tokens.remove();
            return Expression.of(quoted.substring(1, quoted.length() - 1).replace("\\\"", "\""));
        }
        if (!next().isEmpty() && (Character.isDigit(next().charAt(0)) || next().startsWith("."))) {
            return new Expression.Literal(number(tokens.remove()));
        }
        String word = next().toLowerCase(Locale.ROOT);
        String name = name();
        if (KEYWORDS.containsKey(word)) {
            return new Expression.Literal(KEYWORDS.get(word));
        }
        if (PREFIXES.containsKey(word) && take(".")) {
            return new Expression.Name(PREFIXES.get(word), name());
        }
        return take("(") ? built(new Expression.Call(name, list(")"))) : new Expression.Name(Side.EITHER, name);
    }

    private static AdValue number(String token) {
        if (token.chars().allMatch(Character::isDigit)) {
            if (token.length() > 1 && token.startsWith("0")) {
                throw new Refusal("HTCondor takes no number with a zero in front, such as " + Words.quote(token));
            }
            return AdValue.of(
                    token.length() > 19
                            ? Long.MAX_VALUE
                            : new BigInteger(token)
                                    .min(BigInteger.valueOf(Long.MAX_VALUE))
                                    .longValue());
        }
        return new AdValue.Real(Double.parseDouble(token));
    }

    private Expression ad() {
        Map<String, Expression> attributes = new LinkedHashMap<>();
        while (!take("]")) {
            String name = name();
            expect("=");
            attributes.put(name, choice());
            if (!take(";") && !next().equals("]")) {
                throw expected("';' or ']'");
            }
        }
        return new Expression.Literal(new AdValue.Nested(new Ad(attributes)));
    }

    private List<Expression> list(String close) {
        List<Expression> items = new ArrayList<>();
        while (!take(close)) {
            if (!items.isEmpty() && !take(",") && !(close.equals(")") && take(";"))) {
                throw expected("',' or '" + close + "'");
            }
            items.add(nested(this::choice));
        }
        return List.copyOf(items);
    }

    private String name() {
        if (next().startsWith("'")) {
            return tokens.remove().replace("'", "");
        }
        if (!Ad.isPlainName(next()) || Operator.of(next()).isPresent()) {
            throw expected("a name or a value");
        }
        return tokens.remove();
    }

    private Expression closedBy(String close) {
        Expression inner = nested(this::choice);
        expect(close);
        return inner;
    }

    private Expression nested(Supplier<Expression> inner) {
        requireDepth(++depth);
        Expression result = inner.get();
        depth--;
        return result;
    }

    /** Operators that take turns nest without any parenthesis. */
    private Expression built(Expression expression) {
        int height = 0;
        for (Expression part : expression.parts()) {
            height = Math.max(height, heights.getOrDefault(part, 0) + 1);
        }
        requireDepth(height);
        heights.put(expression, height);
        return expression;
    }

    private void requireDepth(int reached) {
        if (reached > mostDepth) {
            throw new TooDeep(mostDepth);
        }
    }

    private void expect(String token) {
        if (!take(token)) {
            throw expected("'" + token + "'");
        }
    }

    private Refusal expected(String what) {
        return new Refusal("expected " + what + (next().isEmpty() ? " at the end" : ", not " + Words.quote(next()))
                + (next().equals("=") ? "; a comparison is written ==" : ""));
    }

    private String next() {
        return tokens.isEmpty() ? "" : tokens.getFirst();
    }

    private boolean take(String token) {
        return next().equals(token) && tokens.remove().equals(token);
    }
}
