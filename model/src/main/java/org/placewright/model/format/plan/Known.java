package org.placewright.model.format.plan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.exchange.PartialCluster;

/**
 * What a workspace knows that the site has had. It tells the user's edits from what somebody else has changed at the site.
 *
 * @param imports what each family of the scheduler's files or output said when it was last read
 * @param applied the changes that have been applied from the workspace, whether or not they still stand
 */
public record Known(List<PartialCluster> imports, List<Change> applied) {
    public static final Known NOTHING = new Known(List.of(), List.of());

    public Known from(Predicate<FormatFamily> families) {
        return new Known(
                imports.stream().filter(part -> families.test(part.family())).toList(), applied);
    }

    /** Those settings, each with a value, that an apply has written. */
    public Set<Change> written() {
        return applied.stream()
                .map(change -> valued(change.subject(), change.key(), change.after()))
                .collect(Collectors.toSet());
    }

    /** How {@link #written} holds a setting with its value. */
    public static Change valued(Subject subject, String key, String value) {
        return new Change(subject, key.toLowerCase(Locale.ROOT), "", value);
    }

    /**
     * Of the differences between the site and the design, those that come from the design: it is not as it was read, or the site
     * has what an earlier apply gave it. With nothing read, that is all that the design sets, and nothing that it lacks.
     */
    public List<Change> edited(List<Change> differences, List<Definitions> read) {
        Set<Change> written = written();
        List<Definitions> earlier = read.isEmpty() ? List.of(new Definitions()) : read;
        Predicate<Change> isEdited = change -> written.contains(valued(change.subject(), change.key(), change.before()))
                || earlier.stream().noneMatch(one -> one.valueFor(change).equals(change.after()));
        List<Change> edited = new ArrayList<>();
        differences.stream()
                .collect(Collectors.groupingBy(Change::subject, LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(own -> {
                    Change first = own.get(0);
                    if (!first.adds() && !first.removes()) {
                        own.stream().filter(isEdited).forEach(edited::add);
                    } else if (first.removes()
                            ? isEdited.test(first)
                            : own.stream().anyMatch(isEdited)) {
                        edited.addAll(own);
                    }
                });
        return edited;
    }

    /** The changes that would replace a value which the workspace has neither read nor written. None if it has read nothing. */
    public List<Change> overwriting(List<Change> changes, List<Definitions> read) {
        Set<Change> seen = new HashSet<>(written());
        applied.forEach(change -> seen.add(valued(change.subject(), change.key(), change.before())));
        return changes.stream()
                .filter(change -> !read.isEmpty()
                        && !seen.contains(valued(change.subject(), change.key(), change.before()))
                        && read.stream()
                                .noneMatch(earlier -> earlier.valueFor(change).equals(change.before())))
                .toList();
    }
}
