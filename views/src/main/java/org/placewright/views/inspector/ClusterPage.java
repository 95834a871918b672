package org.placewright.views.inspector;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.control.TitledPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.NodeTypes;
import org.placewright.model.cluster.Note;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.NodeTypeEdits;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.FabricSummary;
import org.placewright.model.format.SchedulerSetting;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.rules.RulesSummary;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.settings.ClusterSettings;
import org.placewright.model.settings.Setting;
import org.placewright.model.text.Words;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Form;
import org.placewright.views.common.SchedulerSettingRows;
import org.placewright.views.common.SettingRows;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.nodes.NodeTypeSheet;

/** The cluster as a whole, shown while nothing is selected. */
final class ClusterPage {
    private static final int MOST_RULES_OF_A_KIND = 40;

    private static final int MOST_TYPES = 20;

    private ClusterPage() {}

    static Form of(Context context) {
        WorkspaceModel model = context.model();
        Cluster cluster = model.cluster();
        ClusterSettings clusterSettings = cluster.settings();
        NodeTable nodes = cluster.nodes();
        Fabric fabric = model.design().fabric();
        Form form = Form.forInspector();
        form.fact("Nodes", Words.number(nodes.size()));
        for (ResourceKind kind : nodes.kinds()) {
            OptionalLong total = nodes.knownTotal(kind, nodes.all());
            if (total.orElse(1) > 0 || kind.equals(ResourceKind.CORES)) {
                form.fact(kind.title(), kind.figure(total));
            }
        }
        form.fact("Fabric", Words.capitalised(fabric.summary())).setId("fabric-summary");
        if (fabric.hasSwitches()) {
            form.fact(
                    "Switches",
                    Words.number(cluster.wiring().switches().size()) + ", with "
                            + Words.count(fabric.linkCount(), "link"));
        }
        Form facts = Form.forInspector();
        form.with(Controls.withId(facts, "fabric-facts"));
        model.threads()
                .compute(
                        () -> FabricSummary.of(cluster.wiring(), fabric),
                        found -> found.forEach(facts::fact),
                        model::report);
        addNodeTypes(context, form);
        addNotes(model, form);
        form.heading("Settings");
        form.text("cluster-name", "Name", clusterSettings.name(), "")
                .edits(model, name -> Edit.ofSettings(old -> old.withName(name)));
        form.text("description", "Description", clusterSettings.description(), "")
                .edits(model, text -> Edit.ofSettings(old -> old.withDescription(text)));
        new SettingRows(
                        model,
                        Setting.Owner.CLUSTER,
                        clusterSettings.values(),
                        how -> Edit.ofSettings(old -> old.withValues(how.apply(old.values()))))
                .addTo(form);
        SchedulerSettingRows.addTo(
                form, model, List.of(clusterSettings.passthrough()), "pbs:flatuid=True", SchedulerSetting::onCluster);
        addRules(cluster.rules(), form);
        return form.with(Controls.styled(
                Controls.muted(
                        "Click or drag on the map to select nodes. Scroll to zoom; drag with the right button to pan."),
                "hint"));
    }

    private static void addNodeTypes(Context context, Form form) {
        WorkspaceModel model = context.model();
        Cluster cluster = model.cluster();
        boolean isEditable = model.snapshot().allowsEdits();
        VBox rows = Controls.withId(new VBox(6), "node-types");
        form.heading("Node types").with(rows);
        model.threads()
                .compute(
                        () -> NodeTypes.of(cluster),
                        types -> types.stream().limit(MOST_TYPES).forEach(entry -> {
                            String name = entry.type().name();
                            HBox title = Controls.row(
                                    Controls.link(name, () -> model.selectNodes(entry.nodes())),
                                    Controls.spacer(),
                                    Controls.fixed(Words.count(entry.nodes().size(), "node"), Styles.TEXT_MUTED));
                            if (isEditable) {
                                title.getChildren()
                                        .add(Controls.iconButton(
                                                "edit-type-" + name,
                                                Feather.EDIT_2,
                                                "Edit " + name,
                                                () -> NodeTypeSheet.edit(context, entry.type())));
                            }
                            if (isEditable && entry.declared()) {
                                title.getChildren()
                                        .add(Controls.iconButton(
                                                "delete-type-" + name,
                                                Feather.X,
                                                "Delete " + name + "; its nodes keep their hardware",
                                                () -> model.apply(NodeTypeEdits.delete(name))));
                            }
                            rows.getChildren()
                                    .add(new VBox(
                                            title, Controls.muted(entry.type().summary())));
                        }),
                        model::report);
        form.buttons(Controls.button("new-type", "New node type\u2026", () -> NodeTypeSheet.create(context)));
    }

    /** The last field is for a new note, and emptying one removes it. */
    private static void addNotes(WorkspaceModel model, Form form) {
        List<Note> notes = Stream.concat(model.cluster().drawing().notes().stream(), Stream.of(Note.of("")))
                .toList();
        form.heading("Notes on the map");
        IntStream.range(0, notes.size())
                .filter(any -> model.snapshot().allowsEdits())
                .forEach(at -> form.text("note-" + at, "", notes.get(at).text(), "Add one, and press Enter")
                        .edits(model, text -> {
                            List<Note> changed = new ArrayList<>(notes);
                            changed.set(at, new Note(text, notes.get(at).place()));
                            return Edit.ofNotes(changed);
                        }));
    }

    private static void addRules(SiteRules rules, Form form) {
        if (rules.isEmpty()) {
            return;
        }
        form.heading("The site's rules");
        form.with(Controls.withId(
                Controls.paragraph("Read: " + String.join(", ", RulesSummary.counts(rules)) + "."), "site-rules"));
        RulesSummary.sections(rules, MOST_RULES_OF_A_KIND).forEach((title, lines) -> {
            TitledPane section = new TitledPane(
                    title, new VBox(4, lines.stream().map(Controls::paragraph).toArray(Label[]::new)));
            section.setExpanded(false);
            section.setAnimated(false);
            form.with(Controls.withId(section, "site-rules-" + title.toLowerCase(Locale.ROOT)));
        });
    }
}
