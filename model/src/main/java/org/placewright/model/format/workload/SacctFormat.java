package org.placewright.model.format.workload;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.format.script.ShellWords;
import org.placewright.model.text.Refusal;

/**
 * The columns that sacct was asked for, which output without a heading needs.
 *
 * @param columns in lower case; empty if they are not known
 */
public record SacctFormat(List<String> columns, Optional<String> delimiter) {
    public static final SacctFormat UNKNOWN = new SacctFormat(List.of(), Optional.empty());

    /** The columns that are read or may hold any text, and those that come before one of them and start alike. */
    private static final List<String> NAMES = List.of(
            ("account admincomment alloccpus allocnodes alloctres cluster comment constraints container cputime cputimeraw "
                            + "elapsed elapsedraw eligible end exitcode extra jobid jobidraw jobname ncpus nnodes nodelist ntasks partition "
                            + "reason reqcpufreq reqcpus reqmem reqnodes reqtres start state stderr stdin stdout submit submitline suspended "
                            + "systemcomment timelimit timelimitraw uid user wckey workdir")
                    .split(" ", -1));

    private static final Pattern SHORT_FORMAT = Pattern.compile("-[abcDlLnpPTvX]*o(.*)");
    private static final Pattern LONG_FORMAT = Pattern.compile("--(?:fo|for|form|forma|format|fields)(?:=(.*))?");

    /** As sacct's {@code --format} takes it, or as a heading of {@code sacct -P} gives it. */
    public static SacctFormat parse(String format) {
        List<String> columns = Stream.of(
                        format.replaceFirst("^\\s*(?:--format[= ]|-o )", "").split("[,|\\s'\"]+", -1))
                .filter(word -> !word.isEmpty())
                .map(word -> column(word.replaceFirst("%.*", "")))
                .toList();
        if (columns.contains("all")) {
            throw new Refusal(
                    "the columns of ALL differ between Slurm's versions; name them as 'sacct --helpformat' lists them");
        }
        return new SacctFormat(columns, Optional.empty());
    }

    /** sacct takes any beginning of a name for the first that has it. */
    static String column(String typed) {
        String name = typed.toLowerCase(Locale.ROOT);
        return name.equals("all")
                ? name
                : NAMES.stream()
                        .filter(whole -> whole.startsWith(name))
                        .findFirst()
                        .orElse(name);
    }

    /** The format that {@code SACCT_FORMAT} is set to in a command, if it is. */
    static Optional<SacctFormat> variableIn(String command) {
        return words(command).stream()
                .flatMap(List::stream)
                .filter(word -> word.startsWith("SACCT_FORMAT="))
                .findFirst()
                .map(word -> typed(word.substring(word.indexOf('=') + 1)));
    }

    /** What a command says of its output. It is empty unless the command runs sacct. */
    static Optional<SacctFormat> of(String command) {
        for (List<String> words : words(command)) {
            for (int at = 0; at < words.size(); at++) {
                if (words.get(at).equals("sacct") || words.get(at).endsWith("/sacct")) {
                    return Optional.of(ofOptions(words.subList(at + 1, words.size())));
                }
                if (words.get(at).startsWith("sacct ")) {
                    return of(words.get(at));
                }
            }
        }
        return Optional.empty();
    }

    /** With what this one lacks from another. */
    SacctFormat or(SacctFormat other) {
        return new SacctFormat(columns.isEmpty() ? other.columns : columns, delimiter.or(other::delimiter));
    }

    private static SacctFormat ofOptions(List<String> words) {
        List<String> formats = new ArrayList<>();
        Optional<String> delimiter = Optional.empty();
        for (int at = 0; at < words.size(); at++) {
            String word = words.get(at);
            String next = at + 1 < words.size() ? words.get(at + 1) : "";
            Matcher format = (word.startsWith("--") ? LONG_FORMAT : SHORT_FORMAT).matcher(word);
            if (format.matches()) {
                formats.add(format.group(1) == null || format.group(1).isEmpty() ? next : format.group(1));
            } else if (word.startsWith("--del")) {
                delimiter = Optional.of(word.contains("=") ? word.substring(word.indexOf('=') + 1) : next)
                        .filter(text -> !text.isEmpty() && !text.startsWith("$"));
            }
        }
        return new SacctFormat(typed(String.join(",", formats)).columns, delimiter);
    }

    /** A variable of the shell's, and ALL, stand for columns that are not known. */
    private static SacctFormat typed(String format) {
        return format.matches("(?is).*([$`]|\\ball\\b).*") ? UNKNOWN : parse(format);
    }

    private static List<List<String>> words(String command) {
        try {
            return ShellWords.commands(command, ";|&");
        } catch (Refusal unclosedQuote) {
            return List.of();
        }
    }
}
