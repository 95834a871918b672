package org.placewright.model.format.script;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.placewright.model.format.io.Place;
import org.placewright.model.text.Words;

/**
 * The options of qsub that hold, of all that a job is given. The command line goes before the script, and that before the server's
 * {@code default_qsub_arguments}. Within one of them the last counts, except that PBS keeps a script's first value for a resource.
 */
final class QsubOptions {
    private static final String WITH_A_VALUE = "aAbcCdDeFijJkKlLmMNopPqrRStTuvwW";
    private static final String WITHOUT = "EfGhInVXxz";
    private static final Pattern NEXT_SETTING = Pattern.compile(",(?=[A-Za-z][\\w.-]*=)");

    private static final Pattern NEXT_RESOURCE = Pattern.compile(",(?=[A-Za-z][\\w.-]*(=|,|$))");

    final Map<Character, Directive> options = new HashMap<>();
    final Map<String, Directive> resources = new LinkedHashMap<>();
    final Map<String, Directive> attributes = new LinkedHashMap<>();

    private final boolean isTorque;
    private final List<String> warnings;

    QsubOptions(List<JobScripts.Line> lines, boolean isTorque, List<String> warnings) {
        this.isTorque = isTorque;
        this.warnings = warnings;
        lines.forEach(this::parse);
    }

    private void parse(JobScripts.Line line) {

        Deque<String> words = new ArrayDeque<>(line.words());
        Place place = line.place();
        // On the command line, the script's name or a double dash ends the options.
        while (!words.isEmpty() && (place.line() > 0 || words.getFirst().matches("(?s)-[^-].*"))) {
            String word = words.remove();
            if (!word.matches("(?s)-[A-Za-z].*")) {
                throw place.error("expected an option, not " + Words.quote(word));
            }
            char letter = word.charAt(1);
            String rest = word.substring(2);
            if (WITHOUT.indexOf(letter) >= 0) {
                options.put(letter, new Directive("-" + letter, "", place));
                Optional.of(rest).filter(more -> !more.isEmpty()).ifPresent(more -> words.addFirst("-" + more));
            } else if (WITH_A_VALUE.indexOf(letter) < 0) {
                throw place.error("qsub has no option -" + letter);
            } else if (rest.isEmpty() && words.isEmpty()) {
                throw place.error("-" + letter + " needs a value");
            } else {
                StringBuilder value = new StringBuilder(rest.isEmpty() ? words.remove() : rest);
                while (value.toString().endsWith(",")
                        && !words.isEmpty()
                        && !words.getFirst().startsWith("-")) {
                    value.append(words.remove());
                }
                add(letter, value.toString(), place);
            }
        }
    }

    private void add(char letter, String value, Place place) {
        if (letter != 'l' && letter != 'W') {
            options.put(letter, new Directive("-" + letter, value, place));
            return;
        }
        // PBS also takes a resource without a value.
        for (String setting : (letter == 'l' && !isTorque && !value.contains("preempt_targets")
                        ? NEXT_RESOURCE
                        : NEXT_SETTING)
                .split(value, -1)) {
            if (letter == 'l' && !isTorque && setting.matches("[A-Za-z][\\w-]*")) {
                addResource(new Directive(setting, "", place));
                continue;
            }
            String[] pair = setting.split("=", 2);
            if (pair.length < 2 || pair[1].isEmpty() || !pair[0].matches("[A-Za-z][\\w.-]*")) {
                throw place.error("-" + letter + " takes name=value, not " + Words.quote(setting));
            }
            if (letter == 'W') {
                attributes.put(pair[0], new Directive(pair[0], pair[1], place));
            } else {
                addResource(new Directive(pair[0], pair[1], place));
            }
        }
    }

    private void addResource(Directive resource) {
        Directive earlier = resources.get(resource.name());
        if (isTorque
                || earlier == null
                || earlier.place().line() == 0
                || resource.place().line() == 0) {
            resources.put(resource.name(), resource);
        } else if (!earlier.value().equals(resource.value())) {
            warnings.add(resource.warning("is ignored here, since PBS keeps the value on line "
                    + earlier.place().line()));
        }
    }
}
