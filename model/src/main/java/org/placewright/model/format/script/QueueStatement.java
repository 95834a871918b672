package org.placewright.model.format.script;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.classad.Expression;
import org.placewright.model.format.io.Place;
import org.placewright.model.text.Words;

/**
 * A submit file's queue statement: so many jobs for each item.
 *
 * @param items by their position before any slice. It is empty if they are in files that are not here, or are a command's output.
 */
record QueueStatement(int count, List<String> variables, Optional<SortedMap<Integer, String>> items) {
    private static final Pattern KEYWORD = Pattern.compile(
            "(?i)(?<![^\\s(])(in|from|matching(?:\\s++(?:files|dirs|any)(?![^\\s(\\[]))?)(?![^\\s(\\[])\\s*+(?:\\[(-?\\d{1,9})?:?(-?\\d{1,9})?:?(\\d{1,9})?]\\s*+)?");
    private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_][\\w.]*+");
    private static final String SEPARATORS = "[,\\s]++";

    /**
     * From what follows the word queue, with its macros expanded.
     *
     * @param following the file's next lines, of which it takes those of a list that is left open
     */
    static QueueStatement of(String arguments, Iterator<String> following, Place place) {
        Matcher keyword = KEYWORD.matcher(arguments);
        if (!keyword.find()) {
            return new QueueStatement(count(arguments, place), List.of(), Optional.of(new TreeMap<>(Map.of(0, ""))));
        }
        List<String> words = words(arguments.substring(0, keyword.start()));
        int first = words.size();
        while (first > 0 && VARIABLE.matcher(words.get(first - 1)).matches()) {
            first--;
        }
        String kind = keyword.group(1).toLowerCase(Locale.ROOT);
        return new QueueStatement(
                count(String.join(" ", words.subList(0, first)), place),
                first == words.size() ? List.of("Item") : words.subList(first, words.size()),
                items(kind, arguments.substring(keyword.end()).strip(), following, place)
                        .map(all -> sliced(all, keyword, place)));
    }

    private static int count(String text, Place place) {
        OptionalLong count = text.isBlank()
                ? OptionalLong.of(1)
                : Expression.parseOrUnknown(text).constant().whole();
        if (count.orElse(-1) < 0) {
            throw place.error("queue takes a number, or items after in, from or matching, not " + Words.quote(text));
        }
        return (int) Math.min(Integer.MAX_VALUE, count.getAsLong());
    }

    private static Optional<List<String>> items(String kind, String list, Iterator<String> following, Place place) {
        if (list.contains(SubmitMacros.UNKNOWN)) {
            return Optional.empty();
        }
        if (kind.equals("from") && !list.startsWith("(")) {
            // In a file, HTCondor takes even a blank line or a comment for an item.
            return NamedFiles.read(list, place)
                    .map(file -> file.text().lines().map(String::strip).toList());
        }
        List<String> lines = list.startsWith("(") ? enclosed(list.substring(1), following, place) : List.of(list);
        if (kind.equals("from")) {
            return Optional.of(lines);
        }
        List<String> words =
                lines.stream().flatMap(line -> words(line).stream()).toList();
        return kind.equals("in") ? Optional.of(words) : matching(words, kind, place);
    }

    private static List<String> enclosed(String first, Iterator<String> following, Place place) {
        List<String> lines =
                new ArrayList<>(List.of(first.replaceFirst("\\)$", "").strip()));
        for (boolean isOpen = !first.endsWith(")"); isOpen; ) {
            if (!following.hasNext()) {
                throw place.error("no line that begins with ')' ends the items of this queue statement");
            }
            String line = following.next().strip();
            isOpen = !line.startsWith(")");
            lines.add(isOpen && !line.startsWith("#") ? line : "");
        }
        lines.removeIf(String::isEmpty);
        return lines;
    }

    private static List<String> words(String text) {
        return Stream.of(text.split(SEPARATORS, -1))
                .filter(word -> !word.isEmpty())
                .toList();
    }

    /** Only the last part of a pattern may have wildcards. */
    private static Optional<List<String>> matching(List<String> patterns, String kind, Place place) {
        Set<String> found = new LinkedHashSet<>();
        for (String pattern : patterns) {
            String folder = pattern.substring(0, pattern.lastIndexOf('/') + 1);
            String glob = pattern.substring(folder.length());
            SortedSet<String> names = new TreeSet<>();
            try (DirectoryStream<Path> matches =
                    Files.newDirectoryStream(NamedFiles.folderOf(place).resolve(folder), glob)) {
                for (Path match : matches) {
                    String name = match.getFileName().toString();
                    if ((glob.startsWith(".") || !name.startsWith("."))
                            && !kind.endsWith(Files.isDirectory(match) ? "files" : "dirs")) {
                        names.add(folder + name);
                    }
                }
            } catch (IOException | IllegalArgumentException notHere) {
                return Optional.empty();
            }
            found.addAll(names);
        }
        return Optional.of(List.copyOf(found)).filter(all -> !all.isEmpty());
    }

    /** As Python slices a list. */
    private static SortedMap<Integer, String> sliced(List<String> all, MatchResult slice, Place place) {
        int from = bound(slice.group(2), 0, all.size());
        int to = bound(slice.group(3), all.size(), all.size());
        int step = bound(slice.group(4), 1, 0);
        if (step == 0) {
            throw place.error("the step of a slice cannot be 0");
        }
        SortedMap<Integer, String> chosen = new TreeMap<>();
        IntStream.range(Math.max(0, from), Math.min(all.size(), to))
                .filter(at -> (at - from) % step == 0)
                .forEach(at -> chosen.put(at, all.get(at)));
        return chosen;
    }

    private static int bound(@Nullable String given, int otherwise, int size) {
        return given == null ? otherwise : Integer.parseInt(given) + (given.startsWith("-") ? size : 0);
    }

    /** The last variable gets the rest of the item. */
    Map<String, String> valuesOf(String item) {
        List<String> fields = List.of(item.split(
                item.contains("\u001f") ? "\\s*+\u001f\\s*+" : "[, \\t][ \\t]*+", Math.max(1, variables.size())));
        Map<String, String> values = new HashMap<>();
        for (int at = 0; at < variables.size(); at++) {
            values.put(
                    variables.get(at).toLowerCase(Locale.ROOT),
                    item.equals(SubmitMacros.UNKNOWN) ? item : at < fields.size() ? fields.get(at) : "");
        }
        return values;
    }
}
