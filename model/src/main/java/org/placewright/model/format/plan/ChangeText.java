package org.placewright.model.format.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** Says in sentences what changes, with one sentence for subjects that change alike. */
public final class ChangeText {
    private static final Pattern HOSTS = Pattern.compile("(?i)Nodes|Switches");
    private static final Pattern LIST = Pattern.compile("(?i)Features|properties");

    private record Statement(Subject.Kind kind, String text) {}

    private ChangeText() {}

    public static List<String> of(List<Change> changes) {
        Map<Statement, List<String>> names = new LinkedHashMap<>();
        changes.stream()
                .collect(Collectors.groupingBy(Change::subject, LinkedHashMap::new, Collectors.toList()))
                .forEach((subject, own) -> texts(own)
                        .forEach(text -> names.computeIfAbsent(
                                        new Statement(subject.kind(), text), any -> new ArrayList<>())
                                .add(subject.name())));
        return names.entrySet().stream()
                .map(alike -> printable((alike.getKey().kind().label() + " "
                                        + HostList.brief(alike.getValue().stream()
                                                .filter(name -> !name.isEmpty())
                                                .toList()))
                                .strip()
                        + ": " + alike.getKey().text()))
                .toList();
    }

    /** With a full stop, unless it ends in a question. */
    public static String ended(String text) {
        return text.endsWith("?") ? text : text + ".";
    }

    /** On one line, whatever a site's file holds. */
    public static String printable(String text) {
        return text.replaceAll("\\p{Cntrl}+", " ");
    }

    private static Stream<String> texts(List<Change> own) {
        if (own.get(0).removes()) {
            return Stream.of("removed");
        }
        if (own.get(0).adds()) {
            return Stream.of(own.stream()
                    .skip(1)
                    .map(change -> " " + change.key() + "=" + change.after())
                    .collect(Collectors.joining("", own.size() > 1 ? "added, with" : "added", "")));
        }
        return own.stream().map(ChangeText::text);
    }

    private static String text(Change change) {
        if (HOSTS.matcher(change.key()).matches() && !change.is(Subject.Kind.NODE_SET)) {
            return gainsAndLosses(
                    "", HostList.expand(change.before()), HostList.expand(change.after()), HostList::brief);
        }
        if (LIST.matcher(change.key()).matches()) {
            return gainsAndLosses(
                    "the tag ",
                    Words.list(change.before()),
                    Words.list(change.after()),
                    tags -> String.join(", ", tags));
        }
        if (change.after().isEmpty()) {
            return change.key() + " is no longer set (it was " + change.before() + ")";
        }
        return change.key() + " becomes " + change.after()
                + (change.before().isEmpty() ? "" : " (it was " + change.before() + ")");
    }

    private static String gainsAndLosses(
            String noun, List<String> before, List<String> after, Function<List<String>, String> text) {
        List<String> gained = without(after, before);
        List<String> lost = without(before, after);
        return Stream.of(
                        gained.isEmpty() ? "" : "gains " + noun + text.apply(gained),
                        lost.isEmpty() ? "" : "loses " + noun + text.apply(lost))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(", and "));
    }

    public static List<String> without(List<String> all, Collection<String> some) {
        Set<String> leftOut = new HashSet<>(some);
        return all.stream().filter(name -> !leftOut.contains(name)).toList();
    }
}
