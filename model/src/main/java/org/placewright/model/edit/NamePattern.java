package org.placewright.model.edit;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.text.Refusal;

/** A pattern of names such as {@code r{rack}i{enclosure}n{node}}. A field stands for a run of digits or of letters, and is a group of the regular expression. */
record NamePattern(List<String> fields, Pattern regex) {
    private static final Pattern FIELD = Pattern.compile("\\{([A-Za-z][A-Za-z0-9_-]*)}");

    static NamePattern parse(String pattern) {
        List<String> fields =
                FIELD.matcher(pattern).results().map(field -> field.group(1)).toList();
        if (fields.size() > 8) {
            throw new Refusal("a pattern needs from two to eight fields, as in r{rack}i{enclosure}n{node}");
        }
        return new NamePattern(
                fields,
                Pattern.compile(Stream.of(FIELD.split(pattern.strip(), -1))
                        .map(Pattern::quote)
                        .collect(Collectors.joining("([0-9]++|[A-Za-z]+?)"))));
    }
}
