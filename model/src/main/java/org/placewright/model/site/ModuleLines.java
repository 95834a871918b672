package org.placewright.model.site;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.script.ShellWords;
import org.placewright.model.text.Refusal;

/** The {@code module} and {@code ml} commands of a shell script, one module to a step. The script is only read. */
final class ModuleLines {
    private static final Map<String, String> VERBS = Map.ofEntries(
            Map.entry("load", "load"),
            Map.entry("add", "load"),
            Map.entry("try-load", "try-load"),
            Map.entry("try-add", "try-load"),
            Map.entry("unload", "unload"),
            Map.entry("rm", "unload"),
            Map.entry("del", "unload"),
            Map.entry("delete", "unload"),
            Map.entry("remove", "unload"),
            Map.entry("swap", "swap"),
            Map.entry("switch", "swap"),
            Map.entry("sw", "swap"),
            Map.entry("purge", "purge"),
            Map.entry("reset", "purge"),
            Map.entry("use", "use"),
            Map.entry("unuse", "unuse"));
    private static final String LOADS_NOTHING =
            "list|li|av|avail|show|display|help|whatis|spider|keyword|overview|is-loaded|is-avail|savelist|describe|save|s|refresh";
    private static final Pattern MENTION = Pattern.compile("(?:^|[\\s;&|({])(?:module|ml)\\s");
    private static final Pattern ASSIGNMENT =
            Pattern.compile("(?:export\\s+|readonly\\s+)?(\\w+)=([\"']?)([\\w.+@/-]+)\\2(?:\\s+#.*)?");
    private static final Pattern SETTING = Pattern.compile("\\b(\\w++)\\+?=");
    private static final Pattern VARIABLE = Pattern.compile("\\$(?:(\\w+)|\\{(\\w+)})");
    private static final Pattern HERE_DOCUMENT = Pattern.compile("(?<!<)<<-?\\s*[\"'\\\\]?([A-Za-z_]\\w*)");

    /** With no verb, it is some other command, which runs with the modules loaded so far. */
    record Step(String verb, List<String> arguments, Place place) {
        @Override
        public String toString() {
            return ("module " + verb + " " + String.join(" ", arguments)).strip();
        }
    }

    private ModuleLines() {}

    static List<Step> of(SourceFile script, Consumer<String> warnings) {
        List<Step> steps = new ArrayList<>();
        Map<String, String> variables = new HashMap<>();
        List<String> lines = script.lines();
        for (int at = 0; at < lines.size(); at++) {
            Place place = script.place(at + 1);
            StringBuilder joined = new StringBuilder(lines.get(at).strip());
            while (lines.get(at).strip().endsWith("\\") && joined.charAt(0) != '#' && at + 1 < lines.size()) {
                joined.deleteCharAt(joined.length() - 1)
                        .append(' ')
                        .append(lines.get(++at).strip());
            }
            String line = joined.toString();
            if (line.isEmpty() || line.startsWith("#")) {
                continue;
            }
            read(expanded(line, variables), place, steps, warnings);
            assign(lines.get(at), line, variables);
            Matcher document = HERE_DOCUMENT.matcher(line);
            int end = document.find()
                    ? lines.subList(at + 1, lines.size()).stream()
                            .map(String::strip)
                            .toList()
                            .indexOf(document.group(1))
                    : -1;
            at += end + 1;
        }
        return steps;
    }

    /** A variable that is set in any other way than to a plain word, on an unindented line of its own, is no longer known. */
    private static void assign(String asWritten, String line, Map<String, String> variables) {
        Matcher assignment = ASSIGNMENT.matcher(expanded(line, variables));
        SETTING.matcher(line).results().forEach(set -> variables.remove(set.group(1)));
        if (line.matches("(?s)(.*\\W)?(for|read|unset|select|getopts)\\s.*")) {
            variables.keySet().removeAll(List.of(line.split("[^\\w$]+", -1)));
        }
        if (assignment.matches() && asWritten.equals(asWritten.stripLeading())) {
            variables.put(assignment.group(1), assignment.group(3));
        }
    }

    private static String expanded(String line, Map<String, String> variables) {
        return VARIABLE.matcher(line)
                .replaceAll(use -> Matcher.quoteReplacement(
                        variables.getOrDefault(use.group(use.group(1) == null ? 2 : 1), use.group())));
    }

    private static void read(String line, Place place, List<Step> steps, Consumer<String> warnings) {
        List<List<String>> commands = List.of(List.of("other"));
        try {
            commands = MENTION.matcher(line).find()
                    ? ShellWords.commands(line.replaceAll("\\d?(?:&>|>&|>)>?\\s*[^\\s;&|]+", " "), ";&|")
                    : commands;
        } catch (Refusal spansLines) {
            warnings.accept(place + ": a quote goes on past this line, so it is not checked");
        }
        for (List<String> command : commands) {
            List<String> words = command.stream()
                    .dropWhile(word -> word.matches("if|then|else|elif|do|!|\\{"))
                    .toList();
            if (words.isEmpty() || words.get(0).matches("fi|done|}|echo|export|cd|set")) {
                continue;
            }
            if (!words.get(0).matches("module|ml")) {
                steps.add(new Step("", List.of(), place));
            } else if (words.stream().anyMatch(word -> word.matches("(?s).*[$`].*"))) {
                warnings.accept(place + ": this module command needs the shell to expand it, so it is not checked");
            } else {
                add(words, place, steps, warnings);
            }
        }
    }

    private static void add(List<String> words, Place place, List<Step> steps, Consumer<String> warnings) {
        boolean brief = words.get(0).equals("ml");
        List<String> rest = words.stream()
                .skip(1)
                .filter(word -> !word.matches(brief ? "--.*|-[a-zA-Z]" : "-.*"))
                .toList();
        if (rest.isEmpty() || rest.get(0).matches(LOADS_NOTHING)) {
            return;
        }
        String verb = VERBS.get(rest.get(0));
        List<String> names = rest.subList(1, rest.size());
        if (verb == null && (!brief || rest.get(0).matches("restore|r|source|update"))) {
            warnings.accept(place + ": 'module " + rest.get(0) + "' is not run");
        } else if (verb == null) {
            rest.stream()
                    .sorted(Comparator.comparing(name -> !name.startsWith("-")))
                    .forEach(name -> steps.add(new Step(
                            name.startsWith("-") ? "unload" : "load", List.of(name.replaceFirst("^-+", "")), place)));
        } else if (verb.endsWith("load")) {
            names.forEach(name -> steps.add(new Step(verb, List.of(name.replaceFirst("^-+", "")), place)));
        } else {
            steps.add(new Step(
                    verb, names.stream().filter(name -> !name.startsWith("-")).toList(), place));
        }
    }
}
