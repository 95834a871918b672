package org.placewright.model.format.script;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.format.io.Place;

/** Counts the items of a submit file's queue statement. */
final class QueueItems {
    private static final Pattern FORM =
            Pattern.compile("(?is).*?\\b(in|from|matching(?:\\s+(files|dirs))?)\\b\\s*(?:\\((.*)\\)|([^\\[(].*))");

    private QueueItems() {}

    /** None for a slice, a command's output, or files that are not here. */
    static OptionalLong count(String items, Place place) {
        Matcher form = FORM.matcher(items);
        if (!form.matches() || items.matches("(?s).*?\\b(?i:in|from|matching|files|dirs)\\s*\\[[-\\d]*:.*")) {
            return OptionalLong.empty();
        }
        String keyword = form.group(1).toLowerCase(Locale.ROOT);
        if (keyword.equals("from") && form.group(3) == null) {
            // In a file, HTCondor takes even a blank line or a comment for an item.
            return NamedFiles.read(form.group(4).strip(), place).stream()
                    .mapToLong(file -> file.text().lines().count())
                    .findFirst();
        }
        List<String> lines = (form.group(3) == null ? form.group(4) : form.group(3))
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .toList();
        if (keyword.equals("from")) {
            return OptionalLong.of(lines.size());
        }
        List<String> words = lines.stream()
                .flatMap(line -> Stream.of(line.split("[,\\s]+", -1)))
                .filter(word -> !word.isEmpty())
                .toList();
        return keyword.equals("in") ? OptionalLong.of(words.size()) : matching(words, keyword, place);
    }

    /** Only the last part of a pattern may have wildcards. */
    private static OptionalLong matching(List<String> patterns, String keyword, Place place) {
        Set<Path> found = new HashSet<>();
        for (String pattern : patterns) {
            int slash = pattern.lastIndexOf('/') + 1;
            String glob = pattern.substring(slash);
            try (DirectoryStream<Path> matches =
                    Files.newDirectoryStream(NamedFiles.folderOf(place).resolve(pattern.substring(0, slash)), glob)) {
                for (Path match : matches) {
                    if ((glob.startsWith(".") || !match.getFileName().toString().startsWith("."))
                            && !keyword.endsWith(Files.isDirectory(match) ? "files" : "dirs")) {
                        found.add(match);
                    }
                }
            } catch (IOException | IllegalArgumentException notHere) {
                return OptionalLong.empty();
            }
        }
        return found.isEmpty() ? OptionalLong.empty() : OptionalLong.of(found.size());
    }
}
