package org.placewright.model.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.rules.Association;
import org.placewright.model.rules.RuleKey;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.RuleValues;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.text.NaturalOrder;

/**
 * How the rules of two sites differ. What was read for only one of them is no difference, so a cluster equals its own export.
 * Usage never counts.
 */
final class RuleDifferences {
    /** Where one of these has no value, that is not known to be the other's. */
    private static final Set<RuleKey<?>> UNKNOWN_IF_ABSENT = Set.of(
            SlurmConfig.VERSION,
            SlurmConfig.WHOLE,
            SlurmConfig.OTHER_KEYS,
            SlurmConfig.CLUSTER_NAME,
            SlurmConfig.PRIORITY_TYPE,
            SlurmConfig.SELECT_TYPE,
            SlurmConfig.SELECT_TYPE_PARAMETERS,
            SlurmConfig.TOPOLOGY_PLUGIN,
            Association.PARENT);

    private RuleDifferences() {}

    static List<Difference> between(SiteRules before, SiteRules after) {
        List<Difference> found = new ArrayList<>();
        for (RuleTable table : RuleTable.values()) {
            if (!table.isUsage() && isRead(table, before) && isRead(table, after)) {
                boolean isWhole = table != RuleTable.CONFIG
                        || (before.config().isWhole() && after.config().isWhole());
                compare(table, before.table(table), after.table(table), isWhole, found);
            }
        }
        return found;
    }

    /** Slurm with accounting always has a QOS and an association, but may well have no licence or reservation. */
    private static boolean isRead(RuleTable table, SiteRules rules) {
        return !rules.table(table).isEmpty()
                || (table == RuleTable.LICENCES && rules.config().isWhole())
                || (table == RuleTable.RESERVATIONS
                        && rules.config().get(SlurmConfig.VERSION).isPresent());
    }

    private static void compare(
            RuleTable table,
            Map<String, RuleValues> before,
            Map<String, RuleValues> after,
            boolean isWhole,
            List<Difference> found) {
        for (String name : NaturalOrder.sortedDistinct(
                Stream.concat(before.keySet().stream(), after.keySet().stream()).toList())) {
            String label = name.isEmpty() ? "Slurm's configuration" : table.label() + " " + name;
            RuleValues was = before.get(name);
            RuleValues now = after.get(name);
            if (was == null || now == null) {
                found.add(difference(was == null ? Difference.Change.ADDED : Difference.Change.REMOVED, name, label));
            } else if (!was.equals(now)) {
                List<RuleKey<?>> keys = table.keys().stream()
                        .filter(key -> (was.has(key) && now.has(key)) || (isWhole && !UNKNOWN_IF_ABSENT.contains(key)))
                        .toList();
                PropertyText.changes(texts(keys, was), texts(keys, now))
                        .forEach(change ->
                                found.add(difference(Difference.Change.CHANGED, name, label + ": " + change)));
            }
        }
    }

    private static Map<String, String> texts(List<RuleKey<?>> keys, RuleValues values) {
        return keys.stream().collect(Collectors.toMap(RuleKey::name, values::text));
    }

    private static Difference difference(Difference.Change change, String name, String message) {
        return new Difference(Difference.Area.CLUSTER, change, name, message, List.of());
    }
}
