package org.placewright.model.format.slurmrules;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.rules.Association;
import org.placewright.model.rules.Licence;
import org.placewright.model.rules.Limits;
import org.placewright.model.rules.PolicyKeys;
import org.placewright.model.rules.Qos;
import org.placewright.model.rules.RuleKey;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.RuleType;
import org.placewright.model.rules.RuleValues;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.rules.Tres;
import org.placewright.model.text.Words;

/**
 * The lines of {@code slurm.conf} and the commands of {@code sacctmgr} that take a site from one policy to another. From no
 * policy at all, they state the whole of it.
 *
 * @param notes what could not be written
 */
public record PolicyCommands(List<String> settings, List<String> commands, List<String> notes) {
    static final String SACCTMGR = "sacctmgr -i ";
    private static final Pattern PLAIN_NAME = Pattern.compile("\\w[\\w.@+-]*(/\\w[\\w.@+-]*){0,2}");
    private static final Pattern PLAIN_VALUE = Pattern.compile("[\\w.,:/=@+-]*");

    public static PolicyCommands between(SiteRules before, SiteRules after) {
        Writer writer = new Writer(before, after);
        writer.settings();
        writer.licences();
        writer.accounting();
        return new PolicyCommands(writer.settings, writer.commands, writer.notes);
    }

    /** The value of the line {@code Licenses}. */
    public static String ownLicences(SiteRules rules) {
        return rules.licences().stream()
                .filter(Writer::isOwn)
                .map(one -> one.name() + ":" + one.values().get(Licence.TOTAL).orElse(0L))
                .collect(Collectors.joining(","));
    }

    public boolean isEmpty() {
        return settings.isEmpty() && commands.isEmpty();
    }

    /** Both parts, each under a comment. */
    public String text() {
        return Stream.of(
                        settings.isEmpty()
                                ? Stream.<String>empty()
                                : Stream.concat(
                                        Stream.of("# In slurm.conf, and then: scontrol reconfigure"),
                                        settings.stream()),
                        commands.isEmpty()
                                ? Stream.<String>empty()
                                : Stream.concat(
                                        Stream.of("# As an administrator of the accounting database"),
                                        commands.stream()),
                        notes.stream().map(note -> "# " + Words.sentence(note)))
                .flatMap(lines -> lines)
                .collect(Collectors.joining("\n"));
    }

    private static final class Writer {
        private final SiteRules before;
        private final SiteRules after;
        private final String cluster;
        private final List<String> settings = new ArrayList<>();
        private final List<String> commands = new ArrayList<>();
        private final List<String> notes = new ArrayList<>();

        Writer(SiteRules before, SiteRules after) {
            this.before = before;
            this.after = after;
            cluster = after.config()
                    .get(SlurmConfig.CLUSTER_NAME)
                    .filter(PLAIN_NAME.asMatchPredicate())
                    .map(name -> " cluster=" + name)
                    .orElse("");
        }

        void settings() {
            RuleValues now = after.config().values();
            for (RuleKey<?> key : changed(
                    RuleTable.CONFIG, SiteRules.CONFIG_ENTRY, before.config().values(), now)) {
                String text = key.type().equals(RuleType.FLAG)
                        ? (now.text(key).equals("true") ? "YES" : "NO")
                        : now.text(key);
                settings.add(
                        now.has(key) || key.type().form() != RuleType.Form.TEXT
                                ? key + "=" + text
                                : "# Take out the line for " + key + ".");
            }
        }

        void licences() {
            String line = ownLicences(after);
            if (!line.equals(ownLicences(before))) {
                settings.add(line.isEmpty() ? "# Take out the line for Licenses." : "Licenses=" + line);
            }
            for (Licence licence : after.licences()) {
                if (!isOwn(licence)
                        && !licence.values()
                                .equals(before.table(RuleTable.LICENCES).get(licence.name()))) {
                    notes.add(
                            "licence " + Words.quote(licence.name()) + " is not one of slurm.conf, and is not written");
                }
            }
        }

        private static boolean isOwn(Licence licence) {
            return !licence.values().is(Licence.REMOTE)
                    && !licence.values().has(Licence.NODES)
                    && PLAIN_NAME.matcher(licence.name()).matches();
        }

        /** A QOS must exist before anything names it, and an account before what lies within it. */
        void accounting() {
            List<String> qos = writable(after, RuleTable.QOS);
            qos.stream()
                    .filter(name -> !before.table(RuleTable.QOS).containsKey(name) && !name.equals("normal"))
                    .forEach(name -> run("add qos " + name));
            qos.forEach(name -> modify("qos where name=" + name, assignments(RuleTable.QOS, name)));

            for (Association one : fromTheTop(after)) {
                String name = one.id().toString();
                Association.Id id = one.id();
                RuleValues was = before.table(RuleTable.ASSOCIATIONS).get(name);
                if (was == null && !id.toString().matches("root(/root)?")) {
                    run(
                            id.isUser()
                                    ? "add user " + id.user() + " account=" + id.account()
                                            + (id.partition().isEmpty() ? "" : " partition=" + id.partition()) + cluster
                                    : "add account " + name
                                            + one.parent()
                                                    .filter(parent -> PLAIN_NAME
                                                            .matcher(parent.account())
                                                            .matches())
                                                    .map(parent -> " parent=" + parent)
                                                    .orElse("")
                                            + cluster);
                }
                modify(where(id), assignments(RuleTable.ASSOCIATIONS, name));
            }
            fromTheTop(after).stream()
                    .filter(one -> one.values().is(Association.DEFAULT)
                            && before.association(one.id())
                                    .filter(was -> was.values().is(Association.DEFAULT))
                                    .isEmpty())
                    .forEach(one -> run("modify user where name=" + one.id().user() + cluster + " set DefaultAccount="
                            + one.id().account()));

            // A kind of rule that is absent altogether may only not have been read.
            List<Association> gone = new ArrayList<>(fromTheTop(before));
            gone.removeIf(one -> after.association(one.id()).isPresent()
                    || after.table(RuleTable.ASSOCIATIONS).isEmpty());
            Collections.reverse(gone);
            gone.forEach(one -> run("delete " + where(one.id())));
            writable(before, RuleTable.QOS).stream()
                    .filter(name -> !qos.isEmpty() && !qos.contains(name))
                    .forEach(name -> run("delete qos where name=" + name));
        }

        /** Without a partition, sacctmgr would take the user's associations in every partition too. */
        private String where(Association.Id id) {
            return (id.isUser()
                            ? "user where name=" + id.user() + " account=" + id.account() + " partition="
                                    + (id.partition().isEmpty() ? "'\"\"'" : id.partition())
                            : "account where name=" + id.account())
                    + cluster;
        }

        private List<Association> fromTheTop(SiteRules rules) {
            return writable(rules, RuleTable.ASSOCIATIONS).stream()
                    .flatMap(name -> rules.association(Association.Id.parse(name)).stream())
                    .map(one -> Map.entry(rules.accountsAbove(one).size(), one))
                    .sorted(Map.Entry.comparingByKey())
                    .map(Map.Entry::getValue)
                    .toList();
        }

        private List<String> writable(SiteRules rules, RuleTable table) {
            Map<Boolean, List<String>> names = rules.table(table).keySet().stream()
                    .collect(Collectors.partitioningBy(PLAIN_NAME.asMatchPredicate()));
            names.getOrDefault(false, List.of()).stream()
                    .map(name -> table.label() + " " + Words.quote(name)
                            + " is not written, since sacctmgr could misread its name")
                    .filter(note -> !notes.contains(note))
                    .forEach(notes::add);
            return names.getOrDefault(true, List.of());
        }

        private List<String> assignments(RuleTable table, String name) {
            RuleValues was = before.table(table).getOrDefault(name, RuleValues.NONE);
            RuleValues now = after.table(table).getOrDefault(name, RuleValues.NONE);
            boolean isNew = !before.table(table).containsKey(name);
            return changed(table, name, was, now).stream()
                    .filter(key -> !key.equals(Association.DEFAULT)
                            && !(key.equals(Association.PARENT) && (isNew || !now.has(key))))
                    .map(key -> (key.equals(Limits.MIN_PRIO_THRESHOLD) ? "MinPrioThres" : key.name()) + "="
                            + value(key, was, now, name))
                    .toList();
        }

        /** To sacctmgr, -1 clears a limit, and a resource that is left out keeps its own. */
        private String value(RuleKey<?> key, RuleValues was, RuleValues now, String name) {
            if (was.get(key).orElse(null) instanceof Tres old) {
                Tres kept = now.get(key).orElse(null) instanceof Tres own ? own : Tres.NONE;
                return Stream.concat(
                                Words.list(kept.toString()).stream(),
                                old.amounts().keySet().stream()
                                        .filter(tres -> !kept.amounts().containsKey(tres)
                                                && PLAIN_VALUE.matcher(tres).matches())
                                        .map(tres -> tres + "=-1"))
                        .collect(Collectors.joining(","));
            }
            if (key.equals(Qos.GRACE_TIME)) {
                return Long.toString(now.get(Qos.GRACE_TIME).orElseThrow());
            }
            if (key.equals(Association.QOS) && !now.has(key)) {
                return after.association(Association.Id.parse(name))
                        .map(own -> after.effective(own).values().text(key))
                        .filter(text ->
                                !text.isEmpty() && PLAIN_VALUE.matcher(text).matches())
                        .orElse("normal");
            }
            return !now.text(key).isEmpty() ? now.text(key) : key.equals(Qos.PREEMPT) ? "" : "-1";
        }

        private List<RuleKey<?>> changed(RuleTable table, String name, RuleValues was, RuleValues now) {
            List<RuleKey<?>> keys = new ArrayList<>();
            for (PolicyKeys.Key key : PolicyKeys.of(table, name)) {
                String text = now.text(key.rule());
                if (!PLAIN_VALUE.matcher(text).matches()) {
                    notes.add(key.rule() + "=" + Words.quote(text) + " is not written, since Slurm could misread it");
                } else if (!text.equals(was.text(key.rule()))) {
                    keys.add(key.rule());
                }
            }
            return keys;
        }

        private void modify(String what, List<String> assignments) {
            if (!assignments.isEmpty()) {
                run("modify " + what + " set " + String.join(" ", assignments));
            }
        }

        private void run(String words) {
            commands.add(SACCTMGR + words);
        }
    }
}
