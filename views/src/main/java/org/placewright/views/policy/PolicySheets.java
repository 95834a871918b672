package org.placewright.views.policy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javafx.scene.control.Button;
import javafx.scene.control.TextArea;
import javafx.scene.control.Tooltip;
import org.kordamp.ikonli.feather.Feather;
import org.placewright.model.cluster.Queue;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.PolicyEdits;
import org.placewright.model.edit.QueueEdits;
import org.placewright.model.format.slurmrules.PolicyCommands;
import org.placewright.model.rules.Association;
import org.placewright.model.rules.PolicyKeys;
import org.placewright.model.rules.RuleKey;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.RuleValues;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Field;
import org.placewright.views.common.Form;
import org.placewright.views.common.Sheet;
import org.placewright.views.common.WorkspaceModel;

/** The dialogs that change the policy. */
public final class PolicySheets {
    private static final double LABELS = 200;
    /** Beside these, a form has only the keys that are set, until all are asked for. */
    private static final int USUAL_KEYS = 11;

    private PolicySheets() {}

    /** In Live it says that a change is only tried, and the past has none. */
    public static Button editButton(WorkspaceModel model, String id, Runnable action) {
        Button button = Controls.tool(id, Feather.SLIDERS, "", action);
        button.textProperty()
                .bind(model.snapshotValue().map(snapshot -> snapshot.isReal() ? "Try a change\u2026" : "Change\u2026"));
        return Controls.shownWhen(button, model.snapshotValue().map(snapshot -> !snapshot.isPast()));
    }

    /** A queue's priority and limits. */
    public static void ofQueue(Context context, String name) {
        if (isPast(context)) {
            return;
        }
        Queue queue = context.cluster().requireQueue(name);
        Form form = Form.withLabelsOf(LABELS);
        List<Supplier<UnaryOperator<Queue>>> fields = Settings.of(Setting.Owner.QUEUE).stream()
                .filter(setting -> setting.section() == Setting.Section.LIMITS || setting.equals(Settings.PRIORITY))
                .map(setting -> field(form, queue, setting))
                .toList();
        new TrialSheet(context, "Queue " + name, form).show(() -> {
            List<UnaryOperator<Queue>> changes =
                    fields.stream().map(Supplier::get).toList();
            return QueueEdits.change(name, old -> {
                Queue changed = old;
                for (UnaryOperator<Queue> change : changes) {
                    changed = change.apply(changed);
                }
                return changed;
            });
        });
    }

    /** A field that was left as it is changes nothing, since the design may have another value than the real cluster. */
    private static <T> Supplier<UnaryOperator<Queue>> field(Form form, Queue queue, Setting<T> setting) {
        Field<T> field = form.text(
                "policy-" + setting.row().id(),
                setting.row().caption(),
                queue.settings().text(setting),
                setting.row().prompt(),
                text -> setting.type().parse(text.strip()));
        return () -> {
            T value = field.get();
            return old -> value.equals(queue.get(setting)) ? old : old.with(setting, value);
        };
    }

    /** @param first the key that gets the keyboard, if there is one of this name */
    static void change(Context context, RuleTable table, String name, List<PolicyKeys.Key> keys, String first) {
        if (isPast(context)) {
            return;
        }
        Form form = Form.withLabelsOf(LABELS);
        KeyFields fields = new KeyFields(
                form, keys, context.cluster().rules().table(table).getOrDefault(name, RuleValues.NONE), first);
        TrialSheet sheet = new TrialSheet(
                context,
                table == RuleTable.CONFIG
                        ? "Settings of slurm.conf"
                        : Words.capitalised(PolicyEdits.label(table, name)),
                form);
        Optional.ofNullable(fields.byKey.get(first)).ifPresent(sheet::startingAt);
        sheet.show(() -> PolicyEdits.set(table, name, fields.changed()));
    }

    /** @param account that which a new account or user goes into */
    static void add(Context context, RuleTable table, boolean isUser, String account) {
        Form form = Form.withLabelsOf(LABELS);
        Field<String> name = form.text("policy-name", "Name", "", "");
        Optional<Field<String>> within = table == RuleTable.ASSOCIATIONS
                ? Optional.of(form.text("policy-within", "In the account", account, ""))
                : Optional.empty();
        KeyFields fields = new KeyFields(
                form,
                PolicyKeys.of(table, "new").stream()
                        .filter(key -> !key.rule().equals(Association.PARENT))
                        .toList(),
                RuleValues.NONE,
                "");
        new TrialSheet(context, "New " + (isUser ? "user" : within.isPresent() ? "account" : table.label()), form)
                .show(() -> {
                    Map<String, String> texts = fields.changed();
                    String full = isUser ? within.orElseThrow().get() + "/" + name.get() : name.get();
                    within.filter(any -> !isUser)
                            .ifPresent(parent -> texts.put(Association.PARENT.name(), parent.get()));
                    if (name.get().isEmpty()
                            || name.get().contains("/")
                            || context.cluster().rules().table(table).keySet().stream()
                                    .anyMatch(full::equalsIgnoreCase)) {
                        throw new Refusal("give a name that is not in use, without a slash");
                    }
                    return PolicyEdits.set(table, full, texts);
                });
    }

    static void delete(Context context, RuleTable table, String name) {
        Edit edit = PolicyEdits.delete(table, name);
        try {
            edit.applyTo(context.cluster());
            new TrialSheet(context, edit.description(), Form.forSheet().with(Controls.muted("Undo brings it back.")))
                    .show(() -> edit);
        } catch (Refusal refusal) {
            context.model().report(refusal);
        }
    }

    /** What takes the site from its last import or capture to the design's policy. */
    static void commands(Context context) {
        WorkspaceModel model = context.model();
        model.call(
                workspace -> PolicyCommands.between(
                                workspace.imported().rules(),
                                workspace.cluster().rules())
                        .text(),
                text -> {
                    TextArea commands = Controls.styled(Controls.report("policy-all-changes", 14), "code");
                    commands.setText(
                            text.isEmpty() ? "# The design's policy is as it was last imported or captured." : text);
                    Sheet sheet = new Sheet(
                                    context.sheets(),
                                    "The design's changes of policy",
                                    "Copy",
                                    Form.forSheet()
                                            .with(commands)
                                            .with(
                                                    Controls.muted(
                                                            "The Apply page makes these changes, and File > Export writes the whole policy.")))
                            .width(900);
                    sheet.show(() -> {
                        Controls.copy(commands.getText() + "\n");
                        sheet.close();
                    });
                },
                model::report);
    }

    private static boolean isPast(Context context) {
        return context.model().snapshot().isPast();
    }

    /** A field for each key of one entry. */
    private static final class KeyFields {
        private final Map<String, Field<String>> byKey = new LinkedHashMap<>();
        private final Map<String, String> initial = new HashMap<>();

        KeyFields(Form form, List<PolicyKeys.Key> keys, RuleValues values, String wanted) {
            List<Field<String>> rare = new ArrayList<>();
            for (PolicyKeys.Key key : keys) {
                RuleKey<?> rule = key.rule();
                Field<String> field =
                        form.text("policy-" + rule.name(), rule.name(), values.text(rule), key.help(), text -> {
                            PolicyEdits.with(values, rule, text);
                            return text.strip();
                        });
                field.control().setTooltip(new Tooltip(key.help()));
                if (byKey.size() >= USUAL_KEYS
                        && !values.has(rule)
                        && !rule.name().equals(wanted)) {
                    rare.add(field);
                }
                byKey.put(rule.name(), field);
                initial.put(rule.name(), values.text(rule));
            }
            if (!rare.isEmpty()) {
                Field<Boolean> all =
                        form.check("policy-all", "Show " + Words.count(rare.size(), "more setting"), false);
                rare.forEach(field -> form.showWhen(field, all::get));
            }
        }

        /** The texts that the user has changed, by their keys. */
        Map<String, String> changed() {
            Map<String, String> texts = new LinkedHashMap<>();
            byKey.forEach((key, field) -> {
                if (!field.text().strip().equals(initial.get(key))) {
                    texts.put(key, field.get());
                }
            });
            return texts;
        }
    }
}
