package org.placewright.views.exchange;

import atlantafx.base.theme.Styles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextArea;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Words;
import org.placewright.model.format.Target;
import org.placewright.model.format.exchange.Export;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Field;
import org.placewright.views.common.Form;
import org.placewright.views.common.Latest;
import org.placewright.views.common.SaveAs;
import org.placewright.views.common.Sheet;

/** Shows the files of an export, and what they leave out, before they are written. */
public final class ExportSheet {
    private static final int MOST_CHARACTERS_SHOWN = 20_000;

    private record Preview(Export export, List<String> replaced) {}

    private final Context context;
    private final Form form = Form.forSheet();
    private final Field<Target> target =
            form.choice("export-target", "As", List.of(Target.values()), Target::title, Target.SLURM);
    private final Field<Path> folder;
    private final TabPane files = Controls.styled(Controls.withId(new TabPane(), "export-files"), Styles.DENSE);
    private final TextArea notes = Controls.report("export-notes", 4);
    private final Latest preview;
    private final Sheet sheet;

    public ExportSheet(Context context) {
        this.context = context;
        preview = new Latest(context.model().threads());
        folder = SaveAs.folder(form, "Into the folder", FileSheets.besideWorkspace(context, "-export"));
        files.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        files.setPrefHeight(280);
        sheet = new Sheet(context.sheets(), "Export", "Write", form)
                .width(900)
                .below(files, Controls.heading("What it leaves out or changes"), notes);
        form.onChange(this::update);
    }

    public void show() {
        update();
        sheet.show(() -> {
            Target chosen = target.get();
            Path into = folder.get();
            Cluster cluster = context.cluster();
            preview.abandon();
            context.model()
                    .threads()
                    .compute(
                            () -> {
                                Export export = target.blaming(() -> chosen.export(cluster));
                                return folder.blaming(() -> export.writeTo(into));
                            },
                            written -> {
                                sheet.close();
                                context.model()
                                        .statusProperty()
                                        .set("Wrote " + Words.count(written.size(), "file") + " to " + into);
                            },
                            sheet::refuse);
        });
    }

    private void update() {
        sheet.clearErrors();
        sheet.attempt(() -> {
            Target chosen = target.get();
            Path into = folder.get();
            Cluster cluster = context.cluster();
            preview.compute(
                    () -> {
                        Export export = chosen.export(cluster);
                        return new Preview(
                                export,
                                export.files().keySet().stream()
                                        .filter(name -> Files.exists(into.resolve(name)))
                                        .toList());
                    },
                    this::display,
                    sheet::refuse);
        });
    }

    private void display(Preview shown) {
        files.getTabs()
                .setAll(shown.export().files().entrySet().stream()
                        .map(file -> {
                            String text = file.getValue();
                            TextArea area = Controls.styled(Controls.report("export-text", 10), "code");
                            area.setWrapText(false);
                            area.setText(
                                    text.length() <= MOST_CHARACTERS_SHOWN
                                            ? text
                                            : text.substring(0, MOST_CHARACTERS_SHOWN) + "\n\u2026 the file goes on");
                            return new Tab(
                                    file.getKey()
                                            + (shown.replaced().contains(file.getKey()) ? " (replaces a file)" : ""),
                                    area);
                        })
                        .toList());
        notes.setText(
                shown.export().notes().isEmpty()
                        ? "Nothing."
                        : shown.export().notes().stream()
                                .map(note -> "\u2022 " + Words.sentence(note))
                                .collect(Collectors.joining("\n")));
        sheet.setConfirmText(
                shown.replaced().isEmpty()
                        ? "Write"
                        : "Replace " + Words.count(shown.replaced().size(), "file"));
    }
}
