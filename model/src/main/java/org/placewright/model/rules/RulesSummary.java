package org.placewright.model.rules;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.text.Words;

/** The site's rules as text, for the command line and the console. */
public final class RulesSummary {
    private RulesSummary() {}

    /** What was read, as {@code 4 QOS}. */
    public static List<String> counts(SiteRules rules) {
        List<String> parts = new ArrayList<>();
        SlurmConfig config = rules.config();
        if (!config.values().isEmpty()) {
            parts.add((config.isWhole() ? "the configuration of Slurm" : "a part of the configuration of Slurm")
                    + config.get(SlurmConfig.VERSION)
                            .map(version -> " " + version)
                            .orElse(""));
        }
        for (RuleTable table :
                List.of(RuleTable.LICENCES, RuleTable.QOS, RuleTable.ASSOCIATIONS, RuleTable.RESERVATIONS)) {
            int size = rules.table(table).size();
            if (size > 0) {
                parts.add(table == RuleTable.QOS ? Words.number(size) + " QOS" : Words.count(size, table.label()));
            }
        }
        if (!rules.table(RuleTable.USAGE).isEmpty()) {
            parts.add("fair-share usage");
        }
        return parts;
    }

    /** For each kind that has entries, a title and a line for each. Values at Slurm's defaults are left out. */
    public static Map<String, List<String>> sections(SiteRules rules, int mostEach) {
        Map<String, List<String>> sections = new LinkedHashMap<>();
        sections.put("Settings", pairs(RuleTable.CONFIG, rules.config().values().without(SlurmConfig.WHOLE)));
        sections.put("Licences", lines(rules, RuleTable.LICENCES, Optional.of(RuleTable.LICENCE_USAGE), mostEach));
        sections.put("QOS", lines(rules, RuleTable.QOS, Optional.empty(), mostEach));
        sections.put("Associations", lines(rules, RuleTable.ASSOCIATIONS, Optional.of(RuleTable.USAGE), mostEach));
        sections.put("Reservations", lines(rules, RuleTable.RESERVATIONS, Optional.empty(), mostEach));
        sections.values().removeIf(List::isEmpty);
        return sections;
    }

    private static List<String> lines(SiteRules rules, RuleTable table, Optional<RuleTable> usage, int most) {
        int more = rules.table(table).size() - most;
        return Stream.concat(
                        rules.table(table).entrySet().stream().limit(most).map(entry -> {
                            List<String> pairs = new ArrayList<>(pairs(table, entry.getValue()));
                            usage.ifPresent(used -> pairs.addAll(
                                    pairs(used, rules.table(used).getOrDefault(entry.getKey(), RuleValues.NONE))));
                            return entry.getKey() + (pairs.isEmpty() ? "" : ": " + String.join(" ", pairs));
                        }),
                        more > 0 ? Stream.of("and " + Words.number(more) + " more") : Stream.empty())
                .toList();
    }

    private static List<String> pairs(RuleTable table, RuleValues values) {
        return table.keys().stream()
                .filter(values::has)
                .map(key -> key + "=" + values.text(key))
                .toList();
    }
}
