package org.placewright.model.format.script;

import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.placewright.model.cluster.Refusal;
import org.placewright.model.cluster.Words;

/** Searches names with a user's regular expression, and gives up on one that backtracks without end. */
final class BoundedSearch {
    private static final int MAX_STEPS = 1_000_000;

    private final String expression;
    private final Pattern pattern;
    private int steps;

    BoundedSearch(String expression) {
        this.expression = expression;
        try {
            pattern = Pattern.compile(expression);
        } catch (PatternSyntaxException e) {
            throw new Refusal(Words.quote(expression) + " is not a regular expression", e);
        }
    }

    boolean finds(String name) {
        steps = 0;
        try {
            return pattern.matcher(new Counted(name)).find();
        } catch (StackOverflowError tooDeep) {
            // Java's matcher recurses, and has no limit of its own.
            throw new Refusal("the regular expression " + Words.quote(expression) + " is too intricate", tooDeep);
        }
    }

    private final class Counted implements CharSequence {
        private final String text;

        Counted(String text) {
            this.text = text;
        }

        @Override
        public char charAt(int index) {
            if (++steps > MAX_STEPS) {
                throw new Refusal("the regular expression " + Words.quote(expression) + " takes more than the limit of "
                        + Words.number(MAX_STEPS) + " steps for one name");
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
