package org.placewright.model.whatif;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** A setting, and the value that it is to have. */
public record Assignment(SettingKey key, String value) {
    /** A selection of nodes may hold colons and equals signs of its own. */
    private static final Pattern WORD =
            Pattern.compile("((?i:node):.+?:[\\w.-]+(?==[^:]*$)|[^=]*)=(.*)", Pattern.DOTALL);

    /** What stands before the = of a word such as {@code queue:gpu:max-time=4h}, and what after it. */
    static Map.Entry<String, String> split(String word) {
        Matcher pair = WORD.matcher(word);
        if (!pair.matches()) {
            throw new Refusal(Words.quote(word) + " is not of the form KEY=VALUE, such as placement=compact");
        }
        return Map.entry(pair.group(1).strip(), pair.group(2));
    }

    public static Cluster applyAll(List<Assignment> assignments, Cluster cluster) {
        Cluster changed = cluster;
        for (Assignment one : assignments) {
            try {
                changed = one.key.set(changed, one.value);
            } catch (Refusal refusal) {
                throw new Refusal(one.key.word() + ": " + refusal.reason(), refusal);
            }
        }
        return changed;
    }

    @Override
    public String toString() {
        return key.word() + "=" + value;
    }
}
