package org.placewright.model.rules;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.placewright.model.text.NaturalOrder;

/** Carries a new name of a node or a queue through to the rules that name it. */
public final class RuleRenaming {
    private RuleRenaming() {}

    /** Each node maps to its new name, or to none if it is deleted. */
    public static SiteRules ofNodes(SiteRules rules, Function<String, List<String>> map) {
        SiteRules renamed = changed(rules, RuleTable.LICENCES, values -> withHosts(values, Licence.NODES, map));
        return changed(
                renamed,
                RuleTable.RESERVATIONS,
                values -> withHosts(values, SiteReservation.NODES, map)
                        .with(
                                SiteReservation.CORES,
                                values.get(SiteReservation.CORES).map(cores -> {
                                    Map<String, Long> counts = new HashMap<>();
                                    cores.counts()
                                            .forEach((node, count) ->
                                                    map.apply(node).forEach(name -> counts.put(name, count)));
                                    return new NodeCores(counts);
                                })));
    }

    /** The rules of a deleted queue keep its name: without one they would hold for every queue. */
    public static SiteRules ofQueues(SiteRules rules, UnaryOperator<String> name) {
        SiteRules renamed = changed(
                rules,
                RuleTable.RESERVATIONS,
                values -> values.with(
                                SiteReservation.PARTITION_NAME,
                                values.get(SiteReservation.PARTITION_NAME).map(name))
                        .withText(
                                SiteReservation.ALLOWED_PARTITIONS,
                                values.list(SiteReservation.ALLOWED_PARTITIONS).stream()
                                        .map(one -> one.startsWith("-")
                                                ? "-" + name.apply(one.substring(1))
                                                : name.apply(one))
                                        .collect(Collectors.joining(","))));
        for (RuleTable table : List.of(RuleTable.ASSOCIATIONS, RuleTable.USAGE)) {
            Map<String, RuleValues> entries = new HashMap<>();
            rules.table(table).forEach((text, values) -> {
                Association.Id id = Association.Id.parse(text);
                entries.put(
                        id.partition().isEmpty()
                                ? text
                                : new Association.Id(id.account(), id.user(), name.apply(id.partition())).toString(),
                        values);
            });
            renamed = entries.equals(rules.table(table)) ? renamed : renamed.with(table, entries);
        }
        return renamed;
    }

    private static RuleValues withHosts(
            RuleValues values, RuleKey<List<String>> key, Function<String, List<String>> map) {
        return values.with(
                key,
                Optional.of(NaturalOrder.sortedDistinct(values.list(key).stream()
                        .flatMap(node -> map.apply(node).stream())
                        .toList())));
    }

    /** What does not change stays the same instance. */
    private static SiteRules changed(SiteRules rules, RuleTable table, UnaryOperator<RuleValues> change) {
        Map<String, RuleValues> entries = new HashMap<>(rules.table(table));
        entries.replaceAll((name, values) -> change.apply(values));
        return entries.equals(rules.table(table)) ? rules : rules.with(table, entries);
    }
}
