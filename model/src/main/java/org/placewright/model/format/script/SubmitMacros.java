package org.placewright.model.format.script;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.format.io.Place;
import org.placewright.model.text.Words;

/** The commands and macros that a submit file has set so far. A value is expanded only when a job is queued, with that job's variables. */
final class SubmitMacros {
    /** Marks a part of a value that only the real submission will settle, such as a variable of its environment. */
    static final String UNKNOWN = "\0";

    private static final int MAX_EXPANDED = 1 << 16;
    private static final int MAX_DEPTH = 64;
    private static final Pattern OPENING = Pattern.compile(
            "\\$(\\$?)(|ENV|INT|REAL|STRING|EVAL|CHOICE|SUBSTR|RANDOM_CHOICE|RANDOM_INTEGER|DIRNAME|BASENAME|F[a-z]*+)\\(");
    private static final Pattern SET_BY_THE_POOL = Pattern.compile(
            "cluster(id)?|node|arch|opsys.*|submit_(time|file)|year|month|day|spool|jobid|islinux|iswindows");

    private final Map<String, Directive> settings = new LinkedHashMap<>();
    private final Set<String> variablesRead = new HashSet<>();
    private final Set<String> undefined = new LinkedHashSet<>();
    private Map<String, String> variables = Map.of();
    private boolean varied;
    private int steps;

    /** In lower case, and with a plus for an attribute of the job. */
    static String key(String name) {
        return name.toLowerCase(Locale.ROOT)
                .replaceFirst("^my\\.", "+")
                .replaceFirst("^request(?=cpus$|memory$|gpus$|disk$)", "request_");
    }

    static boolean isKnown(Directive directive) {
        return !directive.value().contains(UNKNOWN);
    }

    /** A macro's own name in its value stands for what it was before. */
    void set(Directive directive) {
        String key = key(directive.name());
        Matcher itself = Pattern.compile("(?i)(?<!\\$)\\$\\("
                        + Pattern.quote(directive.name().replaceFirst("^\\+", "MY.")) + "(?::([^()]*+))?\\)")
                .matcher(directive.value());
        StringBuilder value = new StringBuilder();
        while (itself.find()) {
            itself.appendReplacement(
                    value, Matcher.quoteReplacement(raw(key).orElse(Objects.requireNonNullElse(itself.group(1), ""))));
            requireRoom(value, directive.place());
        }
        settings.put(
                key, new Directive(directive.name(), itself.appendTail(value).toString(), directive.place()));
    }

    Set<String> keys() {
        return Collections.unmodifiableSet(settings.keySet());
    }

    /** As it was written. */
    Optional<Directive> setAt(String key) {
        return Optional.ofNullable(settings.get(key));
    }

    boolean isDefined(String name) {
        return raw(key(name)).isPresent();
    }

    /** Those of the next job, in lower case. */
    void setVariables(Map<String, String> values) {
        variables = values;
    }

    /** The job's values for the variables that any expansion has used. Jobs with the same get the same commands. */
    Map<String, String> variablesThatMatter() {
        Map<String, String> values = new HashMap<>(variables);
        values.keySet().retainAll(variablesRead);
        return values;
    }

    /** The first of these commands that has a value. */
    Optional<Directive> get(String... keys) {
        return Stream.of(keys)
                .flatMap(key -> setAt(key).stream())
                .map(set -> new Directive(set.name(), expanded(set.value(), set.place()), set.place()))
                .filter(directive -> !directive.value().isEmpty())
                .findFirst();
    }

    /** Whether the last expansion used a variable of the job. */
    boolean varied() {
        return varied;
    }

    /** The macros of the last expansion that have no value. */
    Set<String> undefined() {
        return Collections.unmodifiableSet(undefined);
    }

    String expanded(String text, Place place) {
        varied = false;
        steps = 0;
        undefined.clear();
        return expanded(text, place, 0).strip();
    }

    private String expanded(String text, Place place, int depth) {
        if (depth > MAX_DEPTH || ++steps > MAX_EXPANDED) {
            throw place.error("its macros use each other without end, or nest deeper than the limit of " + MAX_DEPTH);
        }
        StringBuilder out = new StringBuilder();
        Matcher opening = OPENING.matcher(text);
        int done = 0;
        while (opening.find(done)) {
            int close = closing(text, opening.end());
            if (close < 0) {
                break;
            }
            out.append(text, done, opening.start());
            // With two dollar signs, the value is put in only when the job is matched.
            out.append(
                    opening.group(1).isEmpty()
                            ? value(opening.group(2), text.substring(opening.end(), close), place, depth + 1)
                            : text.substring(opening.start(), close + 1));
            requireRoom(out, place);
            done = close + 1;
        }
        requireRoom(out.append(text, done, text.length()), place);
        return out.toString();
    }

    private static void requireRoom(StringBuilder value, Place place) {
        if (value.length() > MAX_EXPANDED) {
            throw place.error("this value is longer than the limit of " + Words.number(MAX_EXPANDED) + " characters");
        }
    }

    private static int closing(String text, int from) {
        for (int at = from, open = 1; at < text.length(); at++) {
            open += text.charAt(at) == '(' ? 1 : text.charAt(at) == ')' ? -1 : 0;
            if (open == 0) {
                return at;
            }
        }
        return -1;
    }

    private String value(String function, String inside, Place place, int depth) {
        String unknown = UNKNOWN + "$" + function + "(" + inside + ")";
        if (function.isEmpty()) {
            String[] nameAndDefault = inside.split(":", 2);
            String name = expanded(nameAndDefault[0], place, depth);
            if (name.equalsIgnoreCase("DOLLAR")) {
                return "$";
            }
            Optional<String> text =
                    raw(key(name)).or(() -> Stream.of(nameAndDefault).skip(1).findFirst());
            if (text.isEmpty()
                    && (name.contains(UNKNOWN)
                            || SET_BY_THE_POOL.matcher(key(name)).matches())) {
                return unknown;
            }
            if (text.isEmpty() && !settings.containsKey(key(name)) && !variables.containsKey(key(name))) {
                undefined.add(name);
            }
            return expanded(text.orElse(""), place, depth);
        }
        List<String> arguments = Stream.of(expanded(inside, place, depth).split(",", -1))
                .map(String::strip)
                .toList();
        // An argument may be a macro's name.
        UnaryOperator<String> resolved = argument ->
                raw(key(argument)).map(text -> expanded(text, place, depth)).orElse(argument);
        return MacroFunctions.call(function, arguments, resolved)
                .filter(result -> !result.contains(UNKNOWN))
                .orElse(unknown);
    }

    private Optional<String> raw(String key) {
        if (variables.containsKey(key)) {
            varied = true;
            variablesRead.add(key);
        }
        return Optional.ofNullable(variables.get(key))
                .or(() -> setAt(key).map(Directive::value))
                .filter(text -> !text.isEmpty());
    }
}
