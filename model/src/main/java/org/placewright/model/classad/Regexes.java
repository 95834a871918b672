package org.placewright.model.classad;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Searches texts with a user's regular expression. RE2 never backtracks, so a text costs its length times the expression's. */
public final class Regexes {
    private static final int MAX_LENGTH = 100_000;
    private static final java.util.regex.Pattern COUNTED_REPEAT =
            java.util.regex.Pattern.compile("(\\)|\\\\E)?\\{(?:\\d+,)?(\\d+),?}");

    private Regexes() {}

    /** Empty for a sound expression that RE2 cannot run, such as one with a lookahead or a back reference. */
    public static Optional<List<String>> matching(String expression, List<String> names) {
        if (expandedLength(expression) > MAX_LENGTH) {
            throw new Refusal("the regular expression " + Words.quote(expression) + " is longer than the limit of "
                    + Words.number(MAX_LENGTH) + " characters when multiplied by its counts of repeats");
        }
        try {
            Pattern pattern = Pattern.compile(expression);
            return Optional.of(
                    names.stream().filter(name -> pattern.matcher(name).find()).toList());
        } catch (PatternSyntaxException unsupported) {
            checkPerlSyntax(expression);
            return Optional.empty();
        } catch (StackOverflowError tooDeep) {
            throw new Refusal("the regular expression " + Words.quote(expression) + " is too intricate", tooDeep);
        }
    }

    /** As ClassAd's {@code regexp}, for any of some texts. */
    static AdValue finds(String expression, String options, List<String> texts) {
        String letters = options.toLowerCase(Locale.ROOT);
        String flags = letters.replaceAll("[^ims]", "");
        try {
            return matching(flags.isEmpty() ? expression : "(?" + flags + ")" + expression, texts)
                    .filter(any -> !letters.contains("x") && !letters.contains("f"))
                    .map(found -> AdValue.of(!found.isEmpty()))
                    .orElseGet(() -> new AdValue.Unknown("regexp(" + AdValue.of(expression) + ")"));
        } catch (Refusal malformed) {
            return AdValues.ERROR;
        }
    }

    /** An upper bound. RE2/J writes counted repeats out, without a limit of its own, and those of groups may nest. */
    private static double expandedLength(String expression) {
        double ofGroups = 1;
        double ofCharacters = 1;
        for (MatchResult repeat : COUNTED_REPEAT.matcher(expression).results().toList()) {
            double count = Math.max(1, Double.parseDouble(repeat.group(2)));
            if (repeat.group(1) == null) {
                ofCharacters = Math.max(ofCharacters, count);
            } else {
                ofGroups *= count;
            }
        }
        return expression.length() * ofGroups * ofCharacters;
    }

    private static void checkPerlSyntax(String expression) {
        try {
            var unused = java.util.regex.Pattern.compile(expression);
        } catch (java.util.regex.PatternSyntaxException e) {
            throw new Refusal(Words.quote(expression) + " is not a regular expression", e);
        }
    }
}
