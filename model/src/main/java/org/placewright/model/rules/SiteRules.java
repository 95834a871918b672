package org.placewright.model.rules;

import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * What the site's own Slurm has been set to do, as far as it was read. A kind of rule that has no entry was not read, or the
 * site has none.
 *
 * @param readAt the Unix time at which the reservations and the usage were as they are here
 */
public record SiteRules(Map<RuleTable, SortedMap<String, RuleValues>> tables, OptionalLong readAt) {
    public static final SiteRules NONE = new SiteRules(Map.of(), OptionalLong.empty());

    /** The name of the configuration's one entry. */
    public static final String CONFIG_ENTRY = "";

    /** Slurm has no limit on the depth of accounts. This one only ends a circle of parents. */
    private static final int MOST_LEVELS = 64;

    public SiteRules {
        Map<RuleTable, SortedMap<String, RuleValues>> copy = new EnumMap<>(RuleTable.class);
        tables.forEach((table, entries) -> {
            SortedMap<String, RuleValues> own = new TreeMap<>(entries);
            if (table == RuleTable.CONFIG || table.isUsage()) {
                own.values().removeIf(RuleValues::isEmpty);
            }
            if (!own.isEmpty()) {
                copy.put(table, Collections.unmodifiableSortedMap(own));
            }
        });
        tables = Collections.unmodifiableMap(copy);
        if (copy.keySet().stream().noneMatch(table -> table.isUsage() || table == RuleTable.RESERVATIONS)) {
            readAt = OptionalLong.empty();
        }
    }

    public boolean isEmpty() {
        return tables.isEmpty();
    }

    public SortedMap<String, RuleValues> table(RuleTable table) {
        return tables.getOrDefault(table, Collections.emptySortedMap());
    }

    public SlurmConfig config() {
        return new SlurmConfig(entry(RuleTable.CONFIG, CONFIG_ENTRY));
    }

    public List<Licence> licences() {
        return all(
                RuleTable.LICENCES, (name, values) -> new Licence(name, values, entry(RuleTable.LICENCE_USAGE, name)));
    }

    public List<Qos> qos() {
        return all(RuleTable.QOS, Qos::new);
    }

    public List<Association> associations() {
        return all(RuleTable.ASSOCIATIONS, (name, values) -> new Association(Association.Id.parse(name), values));
    }

    public List<SiteReservation> reservations() {
        return all(RuleTable.RESERVATIONS, SiteReservation::new);
    }

    public Usage usage(Association.Id id) {
        return new Usage(entry(RuleTable.USAGE, id.toString()));
    }

    public Optional<Association> association(Association.Id id) {
        return Optional.ofNullable(table(RuleTable.ASSOCIATIONS).get(id.toString()))
                .map(values -> new Association(id, values));
    }

    /** An association with what it inherits from the accounts above it. */
    public Association effective(Association own) {
        Association all = own;
        for (String account : accountsAbove(own)) {
            all = all.inheriting(entry(RuleTable.ASSOCIATIONS, account));
        }
        return all;
    }

    /** From its parent upwards. They end with root unless an account's parent is not known. */
    public List<String> accountsAbove(Association own) {
        return Stream.iterate(
                        own.parent(),
                        Optional::isPresent,
                        above -> above.flatMap(this::association).flatMap(Association::parent))
                .limit(MOST_LEVELS)
                .map(above -> above.orElseThrow().account())
                .toList();
    }

    /** Whether it names users, which makes a file that holds it private. */
    public boolean namesUsers() {
        return Stream.of(RuleTable.ASSOCIATIONS, RuleTable.USAGE)
                        .flatMap(table -> table(table).keySet().stream())
                        .anyMatch(name -> Association.Id.parse(name).isUser())
                || reservations().stream()
                        .flatMap(reservation -> reservation.values().list(SiteReservation.USERS).stream())
                        .anyMatch(user -> !user.equals("root"));
    }

    public SiteRules with(RuleTable table, Map<String, RuleValues> entries) {
        Map<RuleTable, SortedMap<String, RuleValues>> changed = new HashMap<>(tables);
        changed.put(table, entries instanceof SortedMap<String, RuleValues> sorted ? sorted : new TreeMap<>(entries));
        return new SiteRules(changed, readAt);
    }

    public SiteRules without(RuleTable table, String name) {
        Map<String, RuleValues> rest = new TreeMap<>(table(table));
        rest.remove(name);
        return with(table, rest);
    }

    public SiteRules withConfig(RuleValues values) {
        return with(RuleTable.CONFIG, Map.of(CONFIG_ENTRY, values));
    }

    /** For other shares than those from which Slurm worked its fair-share factors out. */
    public SiteRules withoutListedFactors() {
        Map<String, RuleValues> usage = new TreeMap<>(table(RuleTable.USAGE));
        usage.replaceAll((name, values) -> values.without(Usage.FAIR_SHARE));
        return with(RuleTable.USAGE, usage);
    }

    /** Without what holds only for the moment of a reading. */
    public SiteRules withoutUsage() {
        Map<RuleTable, SortedMap<String, RuleValues>> rest = new HashMap<>(tables);
        rest.keySet().removeIf(RuleTable::isUsage);
        return new SiteRules(rest, OptionalLong.empty());
    }

    /** With what a later source states. Its configuration replaces this one if it is whole, since it states the defaults too. */
    public SiteRules overlaidWith(SiteRules later) {
        if (later.isEmpty()) {
            return this;
        }
        SiteRules earlier = later.config().isWhole()
                ? withConfig(RuleValues.NONE.withValueOf(SlurmConfig.VERSION, config().values()))
                : this;
        Map<RuleTable, SortedMap<String, RuleValues>> all = new HashMap<>(earlier.tables);
        later.tables.forEach((table, entries) -> {
            SortedMap<String, RuleValues> both = new TreeMap<>(earlier.table(table));
            entries.forEach((name, values) ->
                    both.merge(name, values, (old, now) -> table == RuleTable.RESERVATIONS ? now : now.orElse(old)));
            all.put(table, both);
        });
        return new SiteRules(all, later.readAt.isPresent() ? later.readAt : readAt);
    }

    private RuleValues entry(RuleTable table, String name) {
        return table(table).getOrDefault(name, RuleValues.NONE);
    }

    private <T> List<T> all(RuleTable table, BiFunction<String, RuleValues, T> make) {
        return table(table).entrySet().stream()
                .map(entry -> make.apply(entry.getKey(), entry.getValue()))
                .toList();
    }
}
