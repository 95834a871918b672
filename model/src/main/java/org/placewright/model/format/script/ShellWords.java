package org.placewright.model.format.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.placewright.model.text.Refusal;

/** Splits a line as a shell would, but expands nothing. */
public final class ShellWords {
    private ShellWords() {}

    /** Quotes and backslashes protect, and a hash at the start of a word begins a comment. */
    public static List<String> of(String line) {
        return commands(line, "").stream().flatMap(List::stream).toList();
    }

    /** As {@link #of}, with a new list after each unprotected character among the separators. */
    public static List<List<String>> commands(String line, String separators) {
        return split(line, separators, false);
    }

    /** As sbatch splits one of its directives, in which any unprotected hash begins a comment. */
    static List<String> ofDirective(String line) {
        return split(line, "", true).stream().flatMap(List::stream).toList();
    }

    private static List<List<String>> split(String line, String separators, boolean hashEndsWord) {
        List<List<String>> commands = new ArrayList<>(List.of(new ArrayList<>()));
        StringBuilder word = null;
        char quote = 0;
        for (int at = 0; at <= line.length(); at++) {
            char c = at < line.length() ? line.charAt(at) : ' ';
            boolean separates = quote == 0 && separators.indexOf(c) >= 0;
            if (quote == 0 && (Character.isWhitespace(c) || separates)) {
                if (word != null) {
                    commands.get(commands.size() - 1).add(word.toString());
                }
                word = null;
                if (separates) {
                    commands.add(new ArrayList<>());
                }
            } else if (quote == 0 && c == '#' && (word == null || hashEndsWord)) {
                Optional.ofNullable(word)
                        .ifPresent(last -> commands.get(commands.size() - 1).add(last.toString()));
                break;
            } else {
                word = word == null ? new StringBuilder() : word;
                if (c == '\\' && quote != '\'' && at + 1 < line.length()) {
                    word.append(line.charAt(++at));
                } else if (c == quote || (quote == 0 && (c == '"' || c == '\''))) {
                    quote = c == quote ? 0 : c;
                } else {
                    word.append(c);
                }
            }
        }
        if (quote != 0) {
            throw new Refusal("a quote is never closed");
        }
        return commands.stream().filter(command -> !command.isEmpty()).toList();
    }
}
