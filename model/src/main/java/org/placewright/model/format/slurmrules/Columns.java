package org.placewright.model.format.slurmrules;

import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.io.InputError;
import org.placewright.model.rules.Association;
import org.placewright.model.rules.Limits;
import org.placewright.model.rules.Qos;
import org.placewright.model.rules.RuleKey;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.RuleValues;
import org.placewright.model.text.Refusal;

/** What the columns of sacctmgr and sshare mean for one kind of rule. */
final class Columns {
    /** They name the entry, or say nothing that bears on scheduling. */
    private static final Set<String> NO_RULE = Set.of("""
            name id description descr cluster account user partition parentid parid lineage lft rgt comment org organization
            admin adminlevel defaultaccount defaultwckey defwckey wckeys coordinator coordaccounts coordinators classification flags
            rawusage normusage normshares effectvusage levelfs tresrunmins grptresraw grpcpuraw cpurunmins fairsharefactor""".split("\\s+", -1));

    /** Older versions, and those who ask for it, have a column for one resource of a limit. */
    private static final Pattern ONE_RESOURCE =
            Pattern.compile("(grp|max|min)(cpus?|nodes?|mem(?:ory)?)(mins|runmins)?(perjob|pu|peruser|pa|peraccount)?");

    private final RuleTable table;
    private final Map<String, RuleKey<?>> keys = new HashMap<>();

    Columns(RuleTable table) {
        this.table = table;
        table.keys().forEach(key -> keys.put(key.name().toLowerCase(Locale.ROOT), key));
        keys.remove("otherkeys");
        if (table == RuleTable.QOS) {
            // A QOS takes the short names of an association's limits for its limits on each user.
            keys.putAll(Map.of("maxjobs", Qos.MAX_JOBS_PER_USER, "maxsubmitjobs", Qos.MAX_SUBMIT_JOBS_PER_USER));
        } else if (table == RuleTable.ASSOCIATIONS) {
            keys.put("maxtresrunminsperuser", Association.MAX_TRES_RUN_MINS);
        }
    }

    boolean isRule(String column) {
        return keys.containsKey(column) || ONE_RESOURCE.matcher(column).matches();
    }

    boolean isKnown(String column) {
        return isRule(column) || NO_RULE.contains(column);
    }

    /** What a row with these columns decides. */
    Set<FieldKey> covered(Collection<String> columns) {
        return columns.stream()
                .map(keys::get)
                .filter(Objects::nonNull)
                .map(key -> FieldKey.OfRule.of(table, key))
                .collect(Collectors.toSet());
    }

    Set<FieldKey> coveredByAll() {
        return covered(keys.keySet());
    }

    /** The earlier values, with what the row states. */
    RuleValues read(Row row, RuleValues earlier) {
        RuleValues values = earlier;
        for (Map.Entry<String, String> cell : row.cells().entrySet()) {
            try {
                values = cell.getValue().isBlank()
                        ? values
                        : with(values, cell.getKey(), cell.getValue().strip());
            } catch (Refusal refusal) {
                throw new InputError(
                        row.place(),
                        Objects.toString(keys.get(cell.getKey()), cell.getKey()) + ": " + refusal.reason(),
                        refusal);
            }
        }
        return values;
    }

    private RuleValues with(RuleValues values, String column, String text) {
        RuleKey<?> key = keys.get(column);
        if (key != null) {
            return values.withText(key, text);
        }
        Matcher one = ONE_RESOURCE.matcher(column);
        RuleKey<?> limit = one.matches()
                ? keys.get(Row.column(one.group(1) + "tres" + Objects.toString(one.group(3), "")
                        + Objects.toString(one.group(4), "")))
                : null;
        if (limit != null) {
            String resource = one.group(2).substring(0, one.group(2).startsWith("node") ? 4 : 3);
            return values.withText(limit, values.text(limit) + "," + resource + "=" + text);
        }
        return NO_RULE.contains(column)
                ? values
                : values.withText(Limits.OTHER_KEYS, values.text(Limits.OTHER_KEYS) + "," + column);
    }
}
