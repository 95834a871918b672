package org.placewright.model.format.merge;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.placewright.model.check.Difference;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.rules.RuleKey;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.RuleValues;
import org.placewright.model.rules.SiteRules;

/**
 * Merges the site's rules, key by key. Reservations and usage are not the user's to keep: what the files list of them
 * replaces what was there. The cost is linear in the entries.
 */
final class RulesMerge {
    private final StatedSettings.Of stated;
    private final Conflicts conflicts;

    private RulesMerge(StatedSettings.Of stated, Conflicts conflicts) {
        this.stated = stated;
        this.conflicts = conflicts;
    }

    static SiteRules of(Versions<SiteRules> rules, StatedSettings.Of stated, Conflicts conflicts) {
        RulesMerge merge = new RulesMerge(stated, conflicts);
        Map<RuleTable, SortedMap<String, RuleValues>> tables = new EnumMap<>(RuleTable.class);
        for (RuleTable table : RuleTable.values()) {
            tables.put(table, merge.table(table, rules.map(one -> one.table(table))));
        }
        boolean isNewReading = rules.site().readAt().isPresent()
                && !rules.site().readAt().equals(rules.base().readAt());
        return new SiteRules(
                tables, (isNewReading || rules.mine().readAt().isEmpty() ? rules.site() : rules.mine()).readAt());
    }

    /** What a family of files says in all: its new files decide what they cover, and the rest keeps its earlier value. */
    static SiteRules updated(SiteRules earlier, SiteRules fresh, Coverage.Covered covered) {
        Map<RuleTable, SortedMap<String, RuleValues>> tables = new EnumMap<>(RuleTable.class);
        for (RuleTable table : RuleTable.values()) {
            tables.put(table, updated(table, earlier.table(table), fresh.table(table), covered));
        }
        return new SiteRules(tables, (fresh.readAt().isPresent() ? fresh : earlier).readAt());
    }

    private static SortedMap<String, RuleValues> updated(
            RuleTable table, Map<String, RuleValues> earlier, Map<String, RuleValues> fresh, Coverage.Covered covered) {
        SortedMap<String, RuleValues> entries =
                new TreeMap<>(covered.has(FieldKey.OfRule.entriesOf(table)) ? Map.of() : earlier);
        List<RuleKey<?>> decided = decided(table, covered);
        for (String name : table == RuleTable.CONFIG ? Set.of(SiteRules.CONFIG_ENTRY) : fresh.keySet()) {
            RuleValues rest = earlier.getOrDefault(name, RuleValues.NONE);
            for (RuleKey<?> key : decided) {
                rest = rest.without(key);
            }
            entries.put(name, fresh.getOrDefault(name, RuleValues.NONE).orElse(rest));
        }
        return entries;
    }

    private static List<RuleKey<?>> decided(RuleTable table, Coverage.Covered covered) {
        return table.keys().stream()
                .filter(key -> covered.has(FieldKey.OfRule.of(table, key)))
                .toList();
    }

    private SortedMap<String, RuleValues> table(RuleTable table, Versions<SortedMap<String, RuleValues>> versions) {
        if ((table.isUsage() || table == RuleTable.RESERVATIONS)
                && !decided(table, stated.now()).isEmpty()) {
            return updated(table, versions.mine(), versions.site(), stated.now());
        }
        if (versions.site().equals(versions.base())) {
            return versions.mine();
        }
        SortedMap<String, RuleValues> merged = new TreeMap<>();
        Stream.concat(versions.mine().keySet().stream(), versions.site().keySet().stream())
                .distinct()
                .forEach(name -> entry(table, name, versions.map(entries -> Optional.ofNullable(entries.get(name))))
                        .ifPresent(values -> merged.put(name, values)));
        return merged;
    }

    private Optional<RuleValues> entry(RuleTable table, String name, Versions<Optional<RuleValues>> found) {
        if (found.site().equals(found.mine())
                || (found.base().isPresent() && found.site().equals(found.base()))) {
            return found.mine();
        }
        if (table != RuleTable.CONFIG && found.mine().isEmpty()) {
            return found.site();
        }
        String label = name.isEmpty() ? table.label() : table.label() + " " + name;
        if (table != RuleTable.CONFIG && found.site().isEmpty()) {
            boolean isDropped = found.base().isPresent()
                    || (found.lastImport().isPresent() && stated.now().has(FieldKey.OfRule.entriesOf(table)));
            if (isDropped && !found.mine().equals(found.base()) && !found.mine().equals(found.lastImport())) {
                conflicts.add(new Conflict(
                        Difference.Area.CLUSTER,
                        List.of(),
                        label,
                        found.mine().orElseThrow().toString(),
                        ""));
            }
            return isDropped ? Optional.empty() : found.mine();
        }
        Field.Merged<RuleValues> merged = Field.merge(
                table.keys().stream()
                        .<Field<RuleValues, ?>>map(key -> field(table, label, key))
                        .toList(),
                found.map(values -> values.orElse(RuleValues.NONE)),
                RuleValues.NONE,
                stated);
        // What was not there before is new, and replaces nothing of the user's.
        conflicts.add(Difference.Area.CLUSTER, List.of(), found.mine().isPresent() ? merged.clashes() : List.of());
        return Optional.of(merged.value());
    }

    private static <T> Field<RuleValues, Optional<T>> field(RuleTable table, String label, RuleKey<T> key) {
        return new Field<>(
                FieldKey.OfRule.of(table, key),
                label + " " + key.name(),
                values -> values.get(key),
                (values, value) -> values.with(key, value),
                value -> value.map(key.type()::format).orElse(""));
    }
}
