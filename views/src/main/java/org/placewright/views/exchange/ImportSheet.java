package org.placewright.views.exchange;

import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.format.Import;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.racksdb.RacksDbReader;
import org.placewright.model.picture.Palette;
import org.placewright.model.picture.Picture;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Imports;
import org.placewright.model.workspace.Session;
import org.placewright.model.workspace.Workspace;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Effects;
import org.placewright.views.common.Field;
import org.placewright.views.common.Form;
import org.placewright.views.common.ImportReport;
import org.placewright.views.common.Inputs;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.Opener;
import org.placewright.views.common.SaveAs;
import org.placewright.views.common.Sheet;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.map.MapPreview;

/** Reads files and pasted text into a new workspace or the open one, showing what they hold before anything is saved. */
public final class ImportSheet {
    private record Preview(Import read, Picture picture, String summary, List<String> changes) {}

    private final Opener opener;
    private final Optional<WorkspaceModel> open;
    private final Form form = Form.forSheet();
    private final TextArea list = Controls.withId(new TextArea(), "import-files");
    private final TextArea report = Controls.report("import-report", 14);
    private final MapPreview map = new MapPreview(420, 330);
    private final Label summary = Controls.withId(Controls.muted("The map appears here."), "import-summary");
    private final Map<String, SourceFile> pasted = new HashMap<>();
    private final TextField infrastructure = Controls.withId(new TextField(), "import-infrastructure");
    private final Field<Imports> files;
    private final Field<Boolean> intoOpen;
    private final Field<Path> path;
    private final LatestTask preview;
    private final Sheet sheet;
    private String suggested;
    private boolean isAskedFor;

    public ImportSheet(Opener opener, Optional<WorkspaceModel> open) {
        this.opener = opener;
        this.open = open;
        preview = new LatestTask(opener.threads());
        list.setPrefRowCount(3);
        files = form.text(
                list,
                "Files, one a line",
                "Slurm, PBS, Torque or HTCondor files or output, a fabric scan, CSV, or a folder of them. Or paste the text itself.",
                this::imports,
                new VBox(
                        Controls.iconButton("browse-files", Feather.FOLDER, "Browse", this::browse),
                        Controls.iconButton(
                                "paste-text",
                                Feather.CLIPBOARD,
                                "Paste a file's text",
                                () -> add(Clipboard.getSystemClipboard()))));
        Field<String> chosen = form.text(infrastructure, "Infrastructure", "of a RacksDB with several", String::strip);
        form.showWhen(chosen, () -> isAskedFor || !chosen.get().isEmpty());
        chosen.onChange(this::update);
        intoOpen = form.choice(
                "import-into",
                "Into",
                open.isPresent() ? List.of(true, false) : List.of(false),
                update -> update ? open.orElseThrow().cluster().name() + ", keeping your edits" : "A new workspace",
                open.isPresent());
        path = SaveAs.addTo(form, opener, "cluster");
        form.showWhen(intoOpen, open::isPresent);
        form.showWhen(path, () -> !intoOpen.get());
        suggested = path.text();
        summary.setPrefWidth(420);
        report.setPromptText("What was recognised, and what is wrong with it, appears here.");
        sheet = new Sheet(opener.sheets(), "Import a cluster", "Import", form)
                .width(1060)
                .below(report)
                .beside(new VBox(6, map, summary));
        files.onChange(this::update);
        intoOpen.onChange(this::update);
        list.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.TAB && !event.isShiftDown()) {
                (open.isPresent() ? intoOpen : path).control().requestFocus();
                event.consume();
            } else if (event.getCode() == KeyCode.V
                    && event.isShortcutDown()
                    && isContent(Clipboard.getSystemClipboard())) {
                add(Clipboard.getSystemClipboard());
                event.consume();
            }
        });
    }

    /** Whether a clipboard holds a file's text, and not a path or a word. */
    public static boolean isContent(Clipboard clipboard) {
        return clipboard.hasString()
                && clipboard.getString().lines().anyMatch(line -> !line.strip().matches("[/~.].*|[^\\s=,;<{]*"));
    }

    public void show() {
        sheet.cancelOnClose(preview);
        LatestTask importing = sheet.work(opener.threads());
        sheet.show(() -> {
            Imports imports = files.get();
            if (intoOpen.get()) {
                WorkspaceModel model = open.orElseThrow();
                importing.compute(
                        () -> model.session().longWork().importAgain(imports),
                        read -> {
                            sheet.close();
                            model.statusProperty().set(ImportReport.status(imports.origin(), read));
                        },
                        sheet::refuse);
            } else {
                importing.compute(
                        () -> files.showingErrors(imports::read),
                        read -> sheet.attempt(() -> opener.create(() -> read, path, imports.origin(), sheet)),
                        sheet::refuse);
            }
        });
    }

    public boolean isShowing() {
        return sheet.isShowing();
    }

    /** Takes the files or the text that was dropped or pasted. */
    public void add(Clipboard given) {
        if (given.hasFiles()) {
            add(given.getFiles());
        } else if (given.hasString()) {
            String name = "pasted text " + (pasted.size() + 1);
            pasted.put(name, new SourceFile(Path.of(name), given.getString()));
            addLines(Stream.of(name));
        }
    }

    public void add(List<File> more) {
        addLines(more.stream().map(File::getPath));
    }

    private void addLines(Stream<String> more) {
        list.setText(Stream.concat(list.getText().lines().filter(line -> !line.isBlank()), more)
                .distinct()
                .collect(Collectors.joining("\n")));
    }

    private Imports imports(String text) {
        List<String> lines =
                text.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
        if (lines.isEmpty()) {
            throw new Refusal("name at least one file, drop files on the window, or paste a file's text");
        }
        return new Imports(
                lines.stream()
                        .filter(line -> !pasted.containsKey(line))
                        .map(line -> Inputs.path(line).toString())
                        .toList(),
                lines.stream().map(pasted::get).filter(Objects::nonNull).toList(),
                infrastructure.getText().strip());
    }

    private void browse() {
        add(Objects.requireNonNullElse(
                SaveAs.chooser("Files to import")
                        .showOpenMultipleDialog(list.getScene().getWindow()),
                List.of()));
    }

    private void update() {
        preview.cancel();
        sheet.setConfirmText(intoOpen.get() ? "Update" : "Import");
        sheet.attempt(() -> {
            Imports imports = files.get();
            Palette palette = opener.palette();
            Optional<Session> session = open.filter(model -> intoOpen.get()).map(WorkspaceModel::session);
            summary.setText("Reading\u2026");
            preview.compute(() -> read(imports, session, palette), this::display, refusal -> {
                report.clear();
                map.clear();
                summary.setText("");
                isAskedFor |= refusal.reason().contains(RacksDbReader.SEVERAL);
                form.updateRows();
                sheet.refuse(refusal);
            });
        });
    }

    private static Preview read(Imports imports, Optional<Session> session, Palette palette) {
        Optional<Cluster> before = session.map(open -> open.latest().cluster());
        Import read = session.map(open -> imports.readInto(
                        before.orElseThrow(), open.call(Workspace::imported).join()))
                .orElseGet(imports::read);
        Cluster cluster = read.cluster();
        Fabric fabric = Fabric.of(cluster);
        return new Preview(
                read,
                Picture.of(cluster, fabric, palette),
                cluster.name() + ": " + Words.count(cluster.nodes().size(), "node") + ", "
                        + Words.count(cluster.wiring().switches().size(), "switch") + ", "
                        + Words.count(cluster.queues().size(), "queue") + ", "
                        + Words.count(cluster.tags().size(), "tag") + ", "
                        + Words.count(cluster.sets().size(), "placement set")
                        + (fabric.hasSwitches() ? "; " + fabric.summary() : ""),
                before.map(old -> Effects.between(old, cluster)).orElse(List.of()));
    }

    private void display(Preview shown) {
        Import read = shown.read();
        sheet.clearErrors();
        map.show(shown.picture());
        summary.setText(shown.summary());
        report.setText(ImportReport.of(read, shown.changes()));
        if (path.text().equals(suggested)) {
            suggested = opener.suggestPath(read.cluster().name()).toString();
            path.setText(suggested);
        }
    }
}
