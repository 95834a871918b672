package org.placewright.model.selection;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Recursive descent over {@code |}, {@code &} and {@code !}, each binding tighter than the last. */
final class SelectionParser {
    private static final String WORD_ENDS = "!&|()<>=\"'";

    private final String text;
    private int at;
    private int depth;

    SelectionParser(String text) {
        this.text = text;
    }

    /** Quotes a name where it would not read back as one word. */
    static String quoteIfNeeded(String name) {
        boolean plain = !name.isEmpty()
                && !name.equals("*")
                && name.chars()
                        .noneMatch(c -> c == ':' || c == '\\' || WORD_ENDS.indexOf(c) >= 0 || Character.isWhitespace(c))
                && name.lastIndexOf('[') <= name.lastIndexOf(']')
                && !name.endsWith(",");
        return plain ? name : '"' + name.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    Selection parse() {
        if (text.isBlank()) {
            throw new Refusal("the selection is empty; * selects every node");
        }
        Selection selection = disjunction();
        if (peek() >= 0) {
            throw refusal(
                    peek() == ')'
                            ? "this ')' has no '('"
                            : "expected & or | before " + Words.quote(text.substring(at)));
        }
        return selection;
    }

    private Selection disjunction() {
        return joined(Selection.Connective.OR, "|", this::conjunction);
    }

    private Selection conjunction() {
        return joined(Selection.Connective.AND, "&", this::factor);
    }

    private Selection joined(Selection.Connective connective, String symbol, Supplier<Selection> operand) {
        List<Selection> operands = new ArrayList<>();
        do {
            operands.add(operand.get());
        } while (take(symbol + symbol) || take(symbol));
        return operands.size() == 1 ? operands.get(0) : new Selection.Joined(connective, operands);
    }

    private Selection factor() {
        if (++depth > Selection.MAX_DEPTH) {
            throw refusal("it nests deeper than the limit of " + Selection.MAX_DEPTH);
        }
        Selection result;
        if (take("!")) {
            result = new Selection.Not(factor());
        } else if (take("(")) {
            result = disjunction();
            if (!take(")")) {
                throw refusal("expected ')'");
            }
        } else {
            result = term();
        }
        depth--;
        return result;
    }

    private Selection term() {
        for (Selection.Space space : Selection.Space.values()) {
            if (space != Selection.Space.ANY && take(Words.of(space) + ":")) {
                return new Selection.Named(space, word());
            }
        }
        boolean quoted = peek() == '"' || peek() == '\'';
        String name = word();
        for (Selection.Operator operator : Selection.Operator.values()) {
            if ((operator == Selection.Operator.EQUAL && take("==")) || take(operator.symbol())) {
                return new Selection.Comparison(name, operator, word());
            }
        }
        return name.equals("*") && !quoted ? new Selection.All() : new Selection.Named(Selection.Space.ANY, name);
    }

    private String word() {
        int first = peek();
        if (first == '"' || first == '\'') {
            return quoted((char) first);
        }
        StringBuilder word = new StringBuilder();
        boolean inBracket = false;
        while (at < text.length() && WORD_ENDS.indexOf(text.charAt(at)) < 0) {
            char c = text.charAt(at);
            if (!Character.isWhitespace(c)) {
                word.append(c);
                inBracket = c == '[' || (inBracket && c != ']');
            } else if (!inBracket && word.charAt(word.length() - 1) != ',') {
                break;
            }
            at++;
        }
        if (word.isEmpty()) {
            throw refusal(first < 0 ? "expected a name at the end" : "expected a name, not '" + (char) first + "'");
        }
        return word.toString();
    }

    private String quoted(char quote) {
        StringBuilder word = new StringBuilder();
        for (at++; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == quote) {
                at++;
                return word.toString();
            }
            word.append(c == '\\' && at + 1 < text.length() ? text.charAt(++at) : c);
        }
        throw refusal("a quote is never closed");
    }

    private int peek() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        return at < text.length() ? text.charAt(at) : -1;
    }

    private boolean take(String symbol) {
        if (peek() < 0 || !text.startsWith(symbol, at)) {
            return false;
        }
        at += symbol.length();
        return true;
    }

    private Refusal refusal(String cause) {
        return new Refusal("bad selection " + Words.quote(text) + " at character " + (at + 1) + ": " + cause);
    }
}
