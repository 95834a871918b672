package org.placewright.model.format.slurmplan;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.placewright.model.format.plan.Change;
import org.placewright.model.format.plan.Definitions;
import org.placewright.model.format.plan.Draft;
import org.placewright.model.format.plan.Known;
import org.placewright.model.format.plan.Subject;
import org.placewright.model.format.slurmrules.PolicyCommands;
import org.placewright.model.rules.PolicyKeys;
import org.placewright.model.rules.RuleKey;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.RuleValues;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.text.Refusal;

/** The QOS and associations of Slurm's accounting database, as definitions and as the commands that change them. */
public final class Accounting {
    private static final Map<Subject.Kind, RuleTable> TABLES =
            new EnumMap<>(Map.of(Subject.Kind.QOS, RuleTable.QOS, Subject.Kind.ASSOCIATION, RuleTable.ASSOCIATIONS));

    private Accounting() {}

    public static boolean holds(Change change) {
        return TABLES.containsKey(change.subject().kind());
    }

    public static boolean isRead(SiteRules rules) {
        return TABLES.values().stream().anyMatch(table -> !rules.table(table).isEmpty());
    }

    public static Definitions addTo(Definitions definitions, SiteRules rules) {
        TABLES.forEach((kind, table) -> rules.table(table)
                .forEach((name, values) -> definitions.put(
                        kind.named(name),
                        PolicyKeys.of(table, name).stream()
                                .map(PolicyKeys.Key::rule)
                                .filter(values::has)
                                .collect(Collectors.toMap(RuleKey::name, values::text)))));
        return definitions;
    }

    /** Only what was edited in the design changes, since users and limits come and go at a site every day. Nothing is deleted. */
    public static Draft plan(SiteRules design, SiteRules site, Known known) {
        List<Definitions> read = known.imports().stream()
                .map(part -> part.cluster().rules())
                .filter(Accounting::isRead)
                .map(rules -> addTo(new Definitions(), rules))
                .toList();
        List<Change> edited =
                known.edited(addTo(new Definitions(), site).changesTo(addTo(new Definitions(), design)), read).stream()
                        .filter(change -> !design.table(tableOf(change)).isEmpty())
                        .toList();
        Set<Subject> removed =
                edited.stream().filter(Change::removes).map(Change::subject).collect(Collectors.toSet());
        List<Change> changes = edited.stream()
                .filter(change -> !removed.contains(change.subject()))
                .toList();
        List<String> unwritable =
                PolicyCommands.between(site, changed(site, changes)).notes();
        if (!unwritable.isEmpty()) {
            throw new Refusal(unwritable.get(0) + "; change it in the design");
        }
        List<String> notes = commands(
                        site, edited.stream().filter(Change::removes).toList())
                .stream()
                .map(command ->
                        "A deletion loses past usage and cannot be taken back, so it is left to you: " + command)
                .toList();
        return new Draft(changes, List.of(), known.overwriting(changes, read), List.of(), notes);
    }

    /** Those that the site still needs to have these changes, each as a line for a shell. */
    public static List<String> commands(SiteRules site, List<Change> changes) {
        return PolicyCommands.between(site, changed(site, changes)).commands();
    }

    /** The rules with those of the changes that are of a QOS or an association. */
    public static SiteRules changed(SiteRules site, List<Change> changes) {
        SiteRules rules = site;
        for (Map.Entry<Subject.Kind, RuleTable> table : TABLES.entrySet()) {
            Map<String, RuleValues> entries = new TreeMap<>(site.table(table.getValue()));
            for (Change change :
                    changes.stream().filter(one -> one.is(table.getKey())).toList()) {
                String name = change.subject().name();
                if (change.removes()) {
                    entries.remove(name);
                } else if (change.adds()) {
                    entries.putIfAbsent(name, RuleValues.NONE);
                } else {
                    entries.computeIfPresent(
                            name,
                            (same, values) -> values.withText(
                                    table.getValue().keyNamed(change.key()).orElseThrow(), change.after()));
                }
            }
            rules = rules.with(table.getValue(), entries);
        }
        return rules;
    }

    private static RuleTable tableOf(Change change) {
        return Objects.requireNonNull(TABLES.get(change.subject().kind()));
    }
}
