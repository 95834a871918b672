package org.placewright.model.format.htcondor;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells whether a text is a ClassAd expression, without building it. Operands and operators must take turns, and a stack holds
 * what is open, so it takes linear time at any depth.
 */
final class ExpressionSyntax {
    /** In a configuration a backslash escapes only a quote, and not one that ends the line. */
    private static final Pattern TOKEN = Pattern.compile(
            "\\s*+(?:(?<binary>=\\?=|=!=|[=!<>]=|&&|\\|\\||\\?\\s*+:|>>>?|<<|[*/%<>&|^]|(?i:is|isnt)\\b)"
                    + "|(?<literal>\"(?:\\\\\"(?!$)|[^\"])*+\"|(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?)"
                    + "|(?<name>[A-Za-z_]\\w*+|'[^']*+')|(?<sign>\\S))");

    private static final Pattern COMMENT = Pattern.compile("\\s*+(?://.*+|/\\*.*?(?:\\*/|\\z))");

    private enum Open {
        GROUP(')'),
        CALL(')'),
        LIST('}'),
        RECORD(']'),
        SUBSCRIPT(']'),
        CHOICE(':');

        private final char closer;

        Open(char closer) {
            this.closer = closer;
        }
    }

    private enum Last {
        OPERATOR,
        /** After it, a call, a list or a record may end at once. */
        OPENING,
        NAME,
        OPERAND
    }

    private final Deque<Open> open = new ArrayDeque<>();
    private Last last = Last.OPERATOR;

    private ExpressionSyntax() {}

    static boolean isSound(String text) {
        ExpressionSyntax syntax = new ExpressionSyntax();
        Matcher token = TOKEN.matcher(text.strip());
        Matcher comment = COMMENT.matcher(text.strip());
        int end = token.regionEnd();
        for (int at = 0; at < end; ) {
            if (comment.region(at, end).lookingAt()) {
                at = comment.end();
            } else if (token.region(at, end).lookingAt() && syntax.take(token)) {
                at = token.end();
            } else {
                return false;
            }
        }
        return syntax.open.isEmpty() && syntax.followsOperand();
    }

    private boolean followsOperand() {
        return last == Last.NAME || last == Last.OPERAND;
    }

    private boolean take(Matcher token) {
        if (token.start("sign") >= 0) {
            char sign = token.group("sign").charAt(0);
            return followsOperand() ? afterOperand(sign) : beforeOperand(sign);
        }
        if (token.start("binary") >= 0) {
            return followsOperand() && moveTo(Last.OPERATOR);
        }
        return !followsOperand() && moveTo(token.start("name") >= 0 ? Last.NAME : Last.OPERAND);
    }

    private boolean beforeOperand(char sign) {
        return switch (sign) {
            case '+', '-', '!', '~', '.' -> moveTo(Last.OPERATOR);
            case '(' -> begin(Open.GROUP, Last.OPERATOR);
            case '{' -> begin(Open.LIST, Last.OPENING);
            case '[' -> begin(Open.RECORD, Last.OPENING);
            default -> last == Last.OPENING && close(sign);
        };
    }

    private boolean afterOperand(char sign) {
        return switch (sign) {
            case '+', '-', '.' -> moveTo(Last.OPERATOR);
            case '(' -> last == Last.NAME && begin(Open.CALL, Last.OPENING);
            case '[' -> begin(Open.SUBSCRIPT, Last.OPERATOR);
            case '?' -> begin(Open.CHOICE, Last.OPERATOR);
            case ',' -> (open.peek() == Open.CALL || open.peek() == Open.LIST) && moveTo(Last.OPERATOR);
            case '=' -> open.peek() == Open.RECORD && moveTo(Last.OPERATOR);
            case ';' ->
                open.peek() == Open.RECORD ? moveTo(Last.OPENING) : open.peek() == Open.CALL && moveTo(Last.OPERATOR);
            default -> close(sign);
        };
    }

    private boolean begin(Open part, Last next) {
        open.push(part);
        return moveTo(next);
    }

    private boolean close(char sign) {
        return !open.isEmpty() && open.pop().closer == sign && moveTo(sign == ':' ? Last.OPERATOR : Last.OPERAND);
    }

    private boolean moveTo(Last next) {
        last = next;
        return true;
    }
}
