package org.placewright.views.exchange;

import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextArea;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.placewright.model.check.Problem;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.ExportOptions;
import org.placewright.model.format.Target;
import org.placewright.model.format.exchange.Export;
import org.placewright.model.format.exchange.FileChange;
import org.placewright.model.format.io.Outputs;
import org.placewright.model.format.markdown.JobSyntax;
import org.placewright.model.format.slurm.TopologyKind;
import org.placewright.model.rules.SlurmVersion;
import org.placewright.model.site.Scheduler;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Session;
import org.placewright.model.workspace.Workspace;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Field;
import org.placewright.views.common.Form;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.ReplaceOption;
import org.placewright.views.common.SaveAs;
import org.placewright.views.common.Sheet;

/** Shows the files of an export, how they differ from those in the folder, and what they leave out, before they are written. */
public final class ExportSheet {
    private static final int MAX_CHARACTERS_SHOWN = 8_000;

    private record Preview(
            Export export, List<FileChange> changes, List<String> objections, Optional<String> leftovers) {}

    private final Context context;
    private final Form form = Form.forSheet();
    private final Field<Target> target =
            form.choice("export-target", "As", List.of(Target.values()), Target::title, Target.SLURM);
    private final Field<Optional<SlurmVersion>> version = form.choice(
            "export-version",
            "For Slurm",
            List.of(Optional.empty(), Optional.of(SlurmVersion.WITH_YAML)),
            chosen -> chosen.map(least -> least + " or later (topology.yaml)").orElse("Any version (topology.conf)"),
            Optional.empty());
    private final Field<Optional<TopologyKind>> topology = form.choice(
            "export-topology",
            "Topology",
            List.of(
                    Optional.empty(),
                    Optional.of(TopologyKind.TREE),
                    Optional.of(TopologyKind.SETS),
                    Optional.of(TopologyKind.BLOCK)),
            chosen -> chosen.map(kind -> switch (kind) {
                        case TREE -> "The fabric, as a tree";
                        case SETS -> "The placement sets, as nested switches";
                        case BLOCK -> "Blocks (Slurm " + SlurmVersion.WITH_BLOCKS + " or later)";
                    })
                    .orElse("As the cluster has it"),
            Optional.empty());
    private final Field<Optional<JobSyntax>> scheduler = form.choice(
            "export-scheduler",
            "Scripts for",
            Stream.concat(
                            Stream.of(Optional.<JobSyntax>empty()),
                            Stream.of(JobSyntax.values()).map(Optional::of))
                    .toList(),
            chosen -> chosen.map(syntax -> Scheduler.valueOf(syntax.name()).label())
                    .orElse("The cluster's own scheduler"),
            Optional.empty());
    private final Field<Boolean> onlyChanges =
            form.check("export-changes", "Only the changes since the last import from PBS", false);
    private final Field<Path> folder;
    private final ReplaceOption replacing;

    private final ListView<FileChange> files =
            Controls.styled(Controls.withId(new ListView<>(), "export-files"), Styles.DENSE);
    private final TextArea text = Controls.styled(Controls.report("export-text", 10), "code");
    private final CheckBox asDiff =
            Controls.withId(new CheckBox("Show the difference from the file that is there"), "export-diff");
    private final TextArea notes = Controls.report("export-notes", 4);
    private final LatestTask preview;
    private final Sheet sheet;
    private Map<String, String> contents = Map.of();

    public ExportSheet(Context context) {
        this.context = context;
        preview = new LatestTask(context.model().threads());
        folder = SaveAs.folder(form, "Into the folder", usualFolder(Target.SLURM));
        target.onChange(() -> {
            if (Stream.of(Target.values())
                    .anyMatch(other -> usualFolder(other).toString().equals(folder.text()))) {
                folder.setText(usualFolder(target.get()).toString());
            }
        });

        replacing = new ReplaceOption(form, "Replace files that Placewright did not write, or that were changed since");
        Stream.of(version, topology).forEach(field -> form.showWhen(field, () -> target.get() == Target.SLURM));
        form.showWhen(scheduler, () -> target.get() == Target.GUIDE);
        form.showWhen(onlyChanges, () -> target.get() == Target.PBS);
        files.setPrefSize(250, 230);
        files.setMinWidth(250);
        files.setFixedCellSize(26);
        files.setAccessibleText("Files");
        files.setCellFactory(view -> new FileCell());
        text.setWrapText(false);
        asDiff.setSelected(true);
        Stream.of(files.getSelectionModel().selectedItemProperty(), asDiff.selectedProperty())
                .forEach(source -> Controls.onChange(source, this::showFile));
        sheet = new Sheet(context.sheets(), "Export", "Write", form)
                .width(1000)
                .below(
                        Controls.heading("What to know before you use it"),
                        notes,
                        new HBox(8, files, Controls.growing(new VBox(6, Controls.growing(text), asDiff))));
        form.onChange(this::update);
    }

    /** The one that was last written to. Each target has its own, since some have files of the same name. */
    private Path usualFolder(Target chosen) {
        return context.remembered()
                .get(folderKey(chosen))
                .map(Path::of)
                .orElseGet(() -> FileSheets.besideWorkspace(context, "-" + Words.of(chosen)));
    }

    private String folderKey(Target chosen) {
        return "export-" + Words.of(chosen) + "-"
                + Integer.toHexString(context.model()
                        .session()
                        .home()
                        .toAbsolutePath()
                        .toString()
                        .hashCode());
    }

    public void show() {
        update();
        sheet.cancelOnClose(preview);
        sheet.show(() -> {
            Supplier<Export> export = exportTask();
            Path into = folder.get();
            Outputs outputs = replacing.outputs();
            preview.cancel();
            context.model()
                    .threads()
                    .compute(
                            () -> {
                                Export made = target.showingErrors(export);
                                return folder.showingErrors(() -> made.writeTo(into, outputs));
                            },
                            written -> {
                                sheet.close();
                                context.remembered()
                                        .put(
                                                folderKey(target.get()),
                                                into.toAbsolutePath().toString());
                                context.model()
                                        .statusProperty()
                                        .set(replacing.status(
                                                "Wrote " + Words.count(written.size(), "file") + " to " + into));
                            },
                            sheet::refuse);
        });
    }

    /** Reads the form now; the work is for another thread. */
    private Supplier<Export> exportTask() {
        Target chosen = target.get();
        Cluster cluster = context.cluster();
        Session session = context.model().session();
        Optional<SlurmVersion> slurm = version.get().filter(any -> chosen == Target.SLURM);
        Optional<TopologyKind> kind = topology.get().filter(any -> chosen == Target.SLURM);
        Optional<JobSyntax> syntax = scheduler.get().filter(any -> chosen == Target.GUIDE);
        boolean changes = chosen == Target.PBS && onlyChanges.get();
        return () -> chosen.export(
                cluster,
                new ExportOptions(
                        slurm,
                        kind,
                        changes
                                ? Optional.of(
                                        session.call(Workspace::lastFromPbs).join())
                                : Optional.empty(),
                        syntax));
    }

    private void update() {
        sheet.clearErrors();
        sheet.attempt(() -> {
            Supplier<Export> exportTask = exportTask();
            Path into = folder.get();
            preview.compute(
                    () -> {
                        Export export = exportTask.get();
                        return new Preview(
                                export,
                                FileChange.of(export, into),
                                FileChange.objections(export, into),
                                FileChange.leftovers(export, into));
                    },
                    this::display,
                    refusal -> {
                        files.getItems().clear();
                        notes.clear();

                        sheet.refuse(refusal);
                    });
        });
    }

    private void display(Preview shown) {
        contents = shown.export().files();

        files.getItems().setAll(shown.changes());
        List<FileChange> replaced = shown.changes().stream()
                .filter(change -> change.kind() == FileChange.Kind.CHANGED)
                .toList();
        files.getSelectionModel()
                .select(shown.changes().stream()
                        .filter(change -> change.kind() != FileChange.Kind.UNCHANGED)
                        .findFirst()
                        .orElse(shown.changes().get(0)));
        showFile();
        String remarks = Stream.of(
                        context.model().design().problems().stream()
                                .filter(problem -> problem.severity() == Problem.Severity.ERROR)
                                .map(problem -> "error: " + problem.message()),
                        shown.objections().stream(),
                        shown.leftovers().stream(),
                        shown.export().notes().stream())
                .flatMap(all -> all)
                .map(note -> "\u2022 " + Words.sentence(note))
                .collect(Collectors.joining("\n"));
        notes.setText(remarks.isEmpty() ? "Nothing." : remarks);
        sheet.setConfirmText(replaced.isEmpty() ? "Write" : "Replace " + Words.count(replaced.size(), "file"));
    }

    private void showFile() {
        FileChange change = files.getSelectionModel().getSelectedItem();
        asDiff.setDisable(change == null || change.kind() != FileChange.Kind.CHANGED);
        String shown = change == null
                ? ""
                : asDiff.isSelected() && !asDiff.isDisable()
                        ? String.join("\n", change.diff())
                        : contents.getOrDefault(change.name(), "");
        text.setText(
                shown.length() <= MAX_CHARACTERS_SHOWN
                        ? shown
                        : shown.substring(0, MAX_CHARACTERS_SHOWN) + "\n\u2026 the file goes on");
    }

    private static final class FileCell extends ListCell<FileChange> {
        FileCell() {
            setPrefWidth(0);
        }

        @Override
        protected void updateItem(@Nullable FileChange change, boolean empty) {
            super.updateItem(change, empty);
            setGraphic(
                    change == null || empty
                            ? null
                            : Controls.row(
                                    new Label(change.name()),
                                    Controls.spacer(),
                                    Controls.fixed(
                                            Words.of(change.kind()),
                                            change.kind() == FileChange.Kind.CHANGED
                                                    ? Styles.WARNING
                                                    : Styles.TEXT_MUTED)));
        }
    }
}
