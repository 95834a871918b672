package org.placewright.model.format.clusterfile;

import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.rules.RuleKey;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.RuleType;
import org.placewright.model.rules.RuleValues;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;

/** The site's rules in a cluster file: a section for each kind, with Slurm's own names and spellings. */
final class RulesCodec {
    private static final String READ_AT = "readAt";

    static final List<String> KEYS = Stream.concat(
                    Stream.of(RuleTable.values()).map(RuleTable::key), Stream.of(READ_AT))
            .toList();

    /** The sections whose entries take one line each. */
    static final List<String> ROWS = Stream.of(RuleTable.values())
            .filter(table -> table != RuleTable.CONFIG && table != RuleTable.RESERVATIONS)
            .map(RuleTable::key)
            .toList();

    private RulesCodec() {}

    static void encode(SiteRules rules, Doc.Fields document) {
        rules.tables().forEach((table, entries) -> {
            Doc.Fields section = Doc.mapping();
            entries.forEach((name, values) -> section.put(name, encode(table, values)));
            document.put(table.key(), table == RuleTable.CONFIG ? section.require(SiteRules.CONFIG_ENTRY) : section);
        });
        rules.readAt().ifPresent(time -> document.put(READ_AT, RuleType.INSTANT.format(time)));
    }

    static SiteRules decode(Doc.Fields root) {
        Map<RuleTable, SortedMap<String, RuleValues>> tables = new EnumMap<>(RuleTable.class);
        for (RuleTable table : RuleTable.values()) {
            SortedMap<String, RuleValues> entries = new TreeMap<>();
            root.get(table.key())
                    .ifPresent(section -> (table == RuleTable.CONFIG
                                    ? Map.of(SiteRules.CONFIG_ENTRY, section)
                                    : section.asFields().fields())
                            .forEach((name, entry) -> {
                                RuleValues values = decode(table, entry.asFields());
                                entry.place().check(() -> table.check(name, values));
                                entries.put(name, values);
                            }));
            tables.put(table, entries);
        }
        return new SiteRules(
                tables,
                root.get(READ_AT).flatMap(time -> time.as(RuleType.INSTANT::parse)).stream()
                        .mapToLong(time -> time)
                        .findFirst());
    }

    private static Doc encode(RuleTable table, RuleValues values) {
        Doc.Fields fields = Doc.mapping();
        for (RuleKey<?> key : table.keys()) {
            if (values.has(key)) {
                fields.put(key.name(), encode(key.type().form(), values.text(key)));
            }
        }
        return fields;
    }

    private static Doc encode(RuleType.Form form, String text) {
        return switch (form) {
            case FLAG -> Doc.of(Boolean.parseBoolean(text));
            case NUMBER -> Character.isDigit(text.charAt(0)) ? Doc.of(new BigDecimal(text)) : Doc.of(text);
            case TEXT -> Doc.of(text);
        };
    }

    private static RuleValues decode(RuleTable table, Doc.Fields fields) {
        RuleValues values = RuleValues.NONE;
        for (Map.Entry<String, Doc> field : fields.fields().entrySet()) {
            Doc value = field.getValue();
            RuleKey<?> key = table.keys().stream()
                    .filter(known -> known.name().equals(field.getKey()))
                    .findFirst()
                    .orElseThrow(() -> value.place()
                            .error("unknown key " + Words.quote(field.getKey())
                                    + Names.hint(
                                            field.getKey(),
                                            table.keys().stream()
                                                    .map(RuleKey::name)
                                                    .toList())));
            RuleValues before = values;
            String text = fields.items(key.name()).stream().map(Doc::text).collect(Collectors.joining(","));
            values = value.place().locate(() -> before.withText(key, text));
        }
        return values;
    }
}
