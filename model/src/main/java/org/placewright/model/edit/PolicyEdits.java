package org.placewright.model.edit;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.rules.Association;
import org.placewright.model.rules.Licence;
import org.placewright.model.rules.PolicyKeys;
import org.placewright.model.rules.Qos;
import org.placewright.model.rules.RuleKey;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.RuleValues;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Edits of the site's policy: Slurm's settings for priority and preemption, its QOS, accounts and users, and its licences. */
public final class PolicyEdits {
    private static final Pattern PLAIN_NAME = Pattern.compile("\\w[\\w.@+-]*");
    private static final Pattern PLAIN_VALUE = Pattern.compile("[\\w.,:/=@+-]*");

    /** The words that Slurm takes for a setting that has a fixed choice of them. */
    private static final Map<RuleKey<?>, List<String>> CHOICES = Map.of(
            SlurmConfig.PRIORITY_TYPE, List.of("priority/multifactor", "priority/basic"),
            SlurmConfig.PRIORITY_USAGE_RESET_PERIOD,
                    List.of("none", "now", "daily", "weekly", "monthly", "quarterly", "yearly"),
            SlurmConfig.PREEMPT_TYPE, List.of("preempt/qos", "preempt/partition_prio"),
            SlurmConfig.PREEMPT_MODE, List.of("OFF", "CANCEL", "REQUEUE", "SUSPEND", "GANG", "WITHIN", "PRIORITY"),
            SlurmConfig.ACCOUNTING_STORAGE_ENFORCE,
                    List.of("none", "all", "associations", "limits", "nojobs", "nosteps", "qos", "safe", "wckeys"),
            Qos.PREEMPT_MODE, List.of("cluster", "off", "cancel", "requeue", "suspend", "gang", "within"));

    private PolicyEdits() {}

    /** Sets some keys of an entry, which is made if it is new. An empty text gives a key its default, which for a limit is none. */
    public static Edit set(RuleTable table, String typedName, Map<String, String> texts) {
        String name = spelt(table, typedName);
        return new Edit(
                table == RuleTable.CONFIG
                        ? "Change " + (texts.isEmpty() ? "the policy" : Words.some(texts.keySet(), 3))
                        : "Change " + label(table, name),
                cluster -> {
                    SiteRules rules = cluster.rules();
                    RuleValues before = rules.table(table).get(name);
                    RuleValues values = before == null ? created(table, name, rules) : before;
                    for (Map.Entry<String, String> text : texts.entrySet()) {
                        values = with(values, keyNamed(table, name, text.getKey()), text.getValue());
                    }

                    SortedMap<String, RuleValues> entries = new TreeMap<>(rules.table(table));
                    if (table == RuleTable.ASSOCIATIONS) {
                        entries.putIfAbsent(Association.ROOT, RuleValues.NONE);
                        if (values.is(Association.DEFAULT)) {
                            String user = Association.Id.parse(name).user();
                            entries.replaceAll((other, own) ->
                                    Association.Id.parse(other).user().equals(user)
                                            ? own.without(Association.DEFAULT)
                                            : own);
                        }
                    }
                    entries.put(name, values);
                    SiteRules changed = rules.with(table, entries);
                    check(table, name, values, changed);
                    return cluster.withRules(
                            table == RuleTable.ASSOCIATIONS && !changed.equals(rules)
                                    ? changed.withoutListedFactors()
                                    : changed);
                });
    }

    /** Refused while another rule names the entry. */
    public static Edit delete(RuleTable table, String typedName) {
        String name = spelt(table, typedName);
        return new Edit("Delete " + label(table, name), cluster -> {
            SiteRules rules = cluster.rules();
            if (!rules.table(table).containsKey(name)) {
                throw Names.unknown(table.label(), name, rules.table(table).keySet());
            }
            List<String> users = usersOf(table, name, rules);
            if (!users.isEmpty()) {
                throw new Refusal(label(table, name) + " is still needed by " + Words.some(users, 4));
            }
            return cluster.withRules(rules.without(table, name)
                    .without(
                            table == RuleTable.LICENCES ? RuleTable.LICENCE_USAGE : RuleTable.USAGE,
                            table == RuleTable.QOS ? "" : name));
        });
    }

    /** As in a sentence. */
    public static String label(RuleTable table, String name) {
        if (table != RuleTable.ASSOCIATIONS) {
            return table.label() + " " + name;
        }
        Association.Id id = Association.Id.parse(name);
        return (id.isUser() ? "user " + id.user() + " in " : "") + "account " + id.account()
                + (id.partition().isEmpty() ? "" : ", queue " + id.partition());
    }

    /** Slurm keeps the names of accounts and QOS in lower case. */
    private static String spelt(RuleTable table, String name) {
        int end = table == RuleTable.LICENCES ? 0 : (name + "/").indexOf('/');
        return name.substring(0, end).toLowerCase(Locale.ROOT) + name.substring(end);
    }

    private static RuleValues created(RuleTable table, String name, SiteRules rules) {
        if (table == RuleTable.CONFIG) {
            return RuleValues.NONE;
        }
        for (String part : table == RuleTable.ASSOCIATIONS ? name.split("/", 3) : new String[] {name}) {
            if (!PLAIN_NAME.matcher(part).matches()) {
                throw new Refusal(Words.quote(part) + " is not a name of letters, digits and . _ @ + -");
            }
        }
        if (table != RuleTable.ASSOCIATIONS || name.equals(Association.ROOT)) {
            return RuleValues.NONE;
        }
        Association.Id id = Association.Id.parse(name);
        return id.isUser()
                ? RuleValues.NONE.with(
                        Association.DEFAULT,
                        Optional.of(rules.associations().stream()
                                .noneMatch(other -> other.id().user().equals(id.user()))))
                : RuleValues.NONE.with(Association.PARENT, Optional.of(Association.ROOT));
    }

    private static RuleKey<?> keyNamed(RuleTable table, String name, String typed) {
        List<RuleKey<?>> keys = PolicyKeys.of(table, name).stream()
                .<RuleKey<?>>map(PolicyKeys.Key::rule)
                .toList();
        return keys.stream()
                .filter(key -> key.name().equalsIgnoreCase(typed))
                .findFirst()
                .orElseThrow(() -> Names.unknown(
                        "setting", typed, keys.stream().map(RuleKey::name).toList()));
    }

    /** Refuses a text that is no value of the key. */
    public static RuleValues with(RuleValues values, RuleKey<?> key, String text) {
        RuleValues changed = values.withText(key, text);
        String written = changed.text(key);
        if (!PLAIN_VALUE.matcher(written).matches()) {
            throw new Refusal(Words.quote(text) + " is not a value of " + key);
        }
        List<String> choices = CHOICES.get(key);
        if (choices != null && !choices.containsAll(Words.list(written))) {
            throw new Refusal(key + " takes " + String.join(", ", choices) + ", and not " + Words.quote(text));
        }
        return changed;
    }

    private static void check(RuleTable table, String name, RuleValues values, SiteRules rules) {
        Set<String> qos = rules.table(RuleTable.QOS).keySet();
        qosNamedIn(values)
                .filter(one -> !qos.isEmpty() && !qos.contains(one) && !one.equals("normal"))
                .findFirst()
                .ifPresent(unknown -> {
                    throw Names.unknown("QOS", unknown, qos);
                });
        if (table == RuleTable.LICENCES && values.get(Licence.TOTAL).isEmpty()) {
            throw new Refusal("a licence needs a Total");
        }
        if (table == RuleTable.CONFIG) {
            checkPreemption(values);
        }
        if (table == RuleTable.ASSOCIATIONS) {
            Association own = new Association(Association.Id.parse(name), values);
            own.parent().filter(parent -> rules.association(parent).isEmpty()).ifPresent(parent -> {
                throw Names.unknown(
                        "account",
                        parent.account(),
                        rules.table(table).keySet().stream()
                                .filter(other -> !other.contains("/"))
                                .toList());
            });
            if (rules.accountsAbove(own).contains(name)) {
                throw new Refusal("account " + name + " would lie within itself");
            }
        }
    }

    /** slurmctld does not start on these. */
    private static void checkPreemption(RuleValues config) {
        List<String> modes = config.list(SlurmConfig.PREEMPT_MODE);
        if (config.has(SlurmConfig.PREEMPT_TYPE)
                ? modes.equals(List.of("OFF"))
                : !Set.of("OFF", "GANG").containsAll(modes)) {
            throw new Refusal("PreemptType and PreemptMode go together: set both, or neither");
        }
        if (modes.contains("SUSPEND") && !modes.contains("GANG")) {
            throw new Refusal("PreemptMode SUSPEND needs GANG as well");
        }
    }

    private static Stream<String> qosNamedIn(RuleValues values) {
        return Stream.of(
                        values.list(Association.QOS).stream(),
                        values.get(Association.DEFAULT_QOS).stream(),
                        values.list(Qos.PREEMPT).stream())
                .flatMap(names -> names);
    }

    private static List<String> usersOf(RuleTable table, String name, SiteRules rules) {
        return Stream.of(RuleTable.ASSOCIATIONS, RuleTable.QOS)
                .flatMap(other -> rules.table(other).entrySet().stream()
                        .filter(entry -> table == RuleTable.QOS
                                ? qosNamedIn(entry.getValue()).anyMatch(name::equals)
                                : table == other
                                        && new Association(Association.Id.parse(entry.getKey()), entry.getValue())
                                                .parent()
                                                .map(Object::toString)
                                                .equals(Optional.of(name)))
                        .map(entry -> label(other, entry.getKey())))
                .toList();
    }
}
