package org.placewright.model.format.script;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.io.PbsValues;
import org.placewright.model.format.io.Place;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.job.Submission;
import org.placewright.model.text.Words;

/** What the options of PBS's or Torque's qsub ask for. */
final class Qsub {
    private static final String WITH_A_VALUE = "aAbcCdDeFjJklLmMNopPqrRStTuvwW";
    private static final String WITHOUT = "fGhInVXxz";
    private static final Pattern NEXT_SETTING = Pattern.compile(",(?=[A-Za-z][\\w.-]*=)");

    private final Cluster cluster;
    private final List<String> warnings;
    private final Map<Character, Directive> options = new HashMap<>();
    private final Map<String, Directive> resources = new LinkedHashMap<>();
    private final Map<String, Directive> attributes = new LinkedHashMap<>();

    Qsub(Cluster cluster, List<String> warnings) {
        this.cluster = cluster;
        this.warnings = warnings;
    }

    Submission submission(List<JobScripts.Line> lines, String scriptName, String user) {
        lines.forEach(this::parse);
        Stream.of('a', 'p', 'L')
                .map(options::get)
                .filter(Objects::nonNull)
                .forEach(directive -> warnings.add(directive.notModelled()));
        List<String> queues = Optional.ofNullable(options.get('q'))
                .map(directive -> directive.value().replaceFirst("@.*", ""))
                .filter(name -> !name.isEmpty())
                .stream()
                .toList();
        boolean interactive = options.containsKey('I');
        Optional<Directive> access = Optional.ofNullable(resources.remove("naccesspolicy"))
                .or(() -> Optional.ofNullable(attributes.get("x"))
                        .filter(directive -> directive.value().matches("(?i)naccesspolicy:.*")));
        Optional<Directive> reservation = Optional.ofNullable(resources.remove("advres"));
        OptionalLong limit = Optional.ofNullable(resources.remove("walltime")).stream()
                .mapToLong(directive -> directive.as(PbsValues::seconds))
                .filter(seconds -> seconds > 0)
                .findFirst();
        Request sized = new QsubResources(
                        cluster,
                        queues.stream().findFirst().map(cluster::queue).orElseGet(cluster::defaultQueue),
                        resources,
                        warnings)
                .request();
        Request request = sized.named(
                        Optional.ofNullable(options.get('N'))
                                .map(Directive::value)
                                .orElse(scriptName),
                        user)
                .inQueues(queues)
                .timed(limit, OptionalLong.empty())
                .with(
                        Request.Flag.WHOLE_NODES,
                        sized.is(Request.Flag.WHOLE_NODES)
                                || options.containsKey('n')
                                || access.filter(directive -> directive.value().matches("(?i).*singlejob"))
                                        .isPresent())
                .with(Request.Flag.HELD, options.containsKey('h'))
                .with(Request.Flag.INTERACTIVE, interactive)
                .with(
                        Request.Flag.REQUEUE,
                        !interactive
                                && Optional.ofNullable(options.get('r'))
                                        .map(directive -> directive.as(PbsValues::flag))
                                        .orElse(true));
        request = reservation
                .map(directive -> new JobOption.InReservation(directive.value()))
                .map(request::with)
                .orElse(request);
        request = Optional.ofNullable(attributes.get("depend"))
                .flatMap(directive -> ArraysAndDependencies.dependencies(directive, warnings))
                .map(request::with)
                .orElse(request);
        Optional.ofNullable(attributes.get("x"))
                .filter(directive -> !access.equals(Optional.of(directive)))
                .ifPresent(directive -> warnings.add(directive.notModelled()));
        ArraysAndDependencies.Array array = Stream.of('J', 't')
                .map(options::get)
                .filter(Objects::nonNull)
                .findFirst()
                .map(directive -> directive.as(ArraysAndDependencies::array))
                .orElse(ArraysAndDependencies.Array.NONE);
        int mostRunning = Optional.ofNullable(attributes.get("max_run_subjobs"))
                .map(directive -> directive.count(1))
                .orElse(array.mostRunning());
        return new Submission(request, Submission.Syntax.PBS, array.indexes(), mostRunning, List.copyOf(warnings));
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
        for (String setting : NEXT_SETTING.split(value, -1)) {
            String[] pair = setting.split("=", 2);
            if (pair.length < 2 || pair[1].isEmpty() || !pair[0].matches("[A-Za-z][\\w.-]*")) {
                throw place.error("-" + letter + " takes name=value, not " + Words.quote(setting));
            }
            (letter == 'l' ? resources : attributes).put(pair[0], new Directive(pair[0], pair[1], place));
        }
    }
}
