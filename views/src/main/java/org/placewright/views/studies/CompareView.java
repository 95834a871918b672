package org.placewright.views.studies;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextArea;
import javafx.scene.layout.StackPane;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.report.ComparisonReport;
import org.placewright.model.format.script.ShellWords;
import org.placewright.model.replay.Trace;
import org.placewright.model.settings.Settings;
import org.placewright.model.site.Shell;
import org.placewright.model.text.Refusal;
import org.placewright.model.whatif.Assignment;
import org.placewright.model.whatif.Comparison;
import org.placewright.model.whatif.SettingKey;
import org.placewright.model.whatif.SettingKeys;
import org.placewright.model.whatif.Variant;
import org.placewright.model.workspace.Location;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Field;
import org.placewright.views.common.Form;
import org.placewright.views.jobs.WorkloadInput;

/** Asks for a workload and its variants, and replays them side by side. A variant is typed, or put together from the cluster's settings. */
public final class CompareView extends StackPane {
    private static final String WHOLE_CLUSTER = "The cluster";
    private static final String ALL_NODES = "node:*";

    private final Context context;
    private final Form form = Form.withLabelsOf(StudyPane.LABEL_WIDTH);
    private final TextArea lines = Controls.styled(
            Controls.withId(new TextArea("placement=compact\nplacement=first-fit\n"), "variants"), "code", "report");
    private final ComboBox<String> scopes =
            Controls.choice("variant-scope", List.of(WHOLE_CLUSTER), scope -> scope, WHOLE_CLUSTER);
    private final ComboBox<SettingKey> keys =
            Controls.choice("variant-key", List.of(), CompareView::withoutScope, SettingKey.Own.of(Settings.POLICY));
    private final Field<String> value;

    public CompareView(Context context, ObservableValue<Boolean> showing) {
        this.context = context;
        WorkloadInput workload = new WorkloadInput(form, context);
        lines.setPrefRowCount(5);
        lines.setMinHeight(USE_PREF_SIZE);
        form.heading("Variants, one a line");
        Field<String> variants = form.wideText(lines, "Variants");
        form.showOtherErrorsAt(variants);
        form.with(
                Controls.muted(
                        "Besides settings, a line may have add=64 (nodes), lose=switch:leaf3 (a selection), sets=500 (a budget), cluster=FILE and name=TEXT. A name alone is the cluster as it is."));
        form.heading("Vary a setting");
        form.choice(scopes, "Of");
        form.choice(keys, "Setting");
        value = form.text("variant-value", "Value", "", "its default");
        form.buttons(
                Controls.button("variant-new", "As a new variant", () -> add("\n")),
                Controls.button("variant-extend", "Add to the last", () -> add(" ")));
        Controls.onChange(scopes.valueProperty(), this::listKeys);
        Controls.onChange(
                keys.valueProperty(),
                () -> Optional.ofNullable(keys.getValue())
                        .ifPresent(key -> value.setText(key.valueIn(context.cluster()))));
        Runnable update = () -> {
            if (showing.getValue()) {
                listScopes();
            }
        };
        Controls.onChange(context.model().designValue(), update);
        Controls.follow(showing, on -> update.run());
        getChildren()
                .add(new StudyPane<>(
                        context,
                        form,
                        new StudyPane.Study<Comparison>(
                                "compare",
                                "Comparing variants",
                                "A comparison replays one workload under two to ten variants of this cluster, such as other settings, more nodes or a lost switch. List the variants, and press Compare.",
                                () -> {
                                    Cluster cluster = context.cluster();
                                    Supplier<Trace> trace = workload.traceTask();
                                    String title = workload.label() + " on " + cluster.name();
                                    List<String> typed = variants.get()
                                            .lines()
                                            .filter(line -> !line.isBlank())
                                            .toList();
                                    return progress -> Comparison.run(
                                            title,
                                            typed.stream()
                                                    .map(line -> Variant.parse(
                                                            ShellWords.of(line),
                                                            cluster,
                                                            other -> Location.of(other)
                                                                    .load()))
                                                    .toList(),
                                            trace.get(),
                                            progress);
                                },
                                ComparisonReport::of,
                                comparison -> Optional.of(ComparisonReport.csv(comparison)))));
    }

    private void listScopes() {
        Cluster cluster = context.cluster();
        List<String> all = Stream.of(
                        Stream.of(WHOLE_CLUSTER),
                        SettingKeys.scopes(cluster).stream(),
                        Stream.of(ALL_NODES)
                                .filter(scope ->
                                        !SettingKeys.within(scope, cluster).isEmpty()))
                .flatMap(some -> some)
                .toList();
        replace(scopes, all);
        listKeys();
    }

    private void listKeys() {
        String scope = scopes.getValue();
        if (scope != null && scopes.getItems().contains(scope)) {
            replace(
                    keys,
                    scope.equals(WHOLE_CLUSTER)
                            ? SettingKeys.general(context.cluster())
                            : SettingKeys.within(scope, context.cluster()));
        }
    }

    /** What was chosen stays so, if it is still there. */
    private static <T> void replace(ComboBox<T> box, List<T> items) {
        if (!box.getItems().equals(items)) {
            T chosen = box.getValue();
            box.setValue(null);
            box.getItems().setAll(items);
            box.setValue(chosen != null && items.contains(chosen) ? chosen : items.get(0));
        }
    }

    private void add(String separator) {
        form.clearErrors();
        try {
            Assignment one = new Assignment(keys.getValue(), value.get());
            value.showingErrors(() -> one.key().set(context.cluster(), one.value()));
            String word = Shell.quoted(List.of(one.toString()));
            lines.setText((lines.getText().stripTrailing() + separator + word).stripLeading() + "\n");
        } catch (Refusal refusal) {
            form.show(refusal);
        }
    }

    private static String withoutScope(SettingKey key) {
        return key.word().substring(key.word().lastIndexOf(':') + 1);
    }
}
