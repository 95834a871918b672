package org.placewright.views.exchange;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;
import org.kordamp.ikonli.feather.Feather;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Refusal;
import org.placewright.model.cluster.Words;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.format.Importer;
import org.placewright.model.picture.Palette;
import org.placewright.model.picture.Picture;
import org.placewright.model.workspace.Imports;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Field;
import org.placewright.views.common.Form;
import org.placewright.views.common.Inputs;
import org.placewright.views.common.Latest;
import org.placewright.views.common.Opener;
import org.placewright.views.common.SaveAs;
import org.placewright.views.common.Sheet;
import org.placewright.views.map.MapPreview;

/** Reads files into a new workspace, showing what they hold before anything is saved. */
public final class ImportSheet {
    private record Preview(Importer.Result result, Picture picture, String summary) {}

    private final Opener opener;
    private final Form form = Form.forSheet();
    private final TextArea list = Controls.withId(new TextArea(), "import-files");
    private final TextArea report = Controls.report("import-report", 11);
    private final MapPreview map = new MapPreview(420, 330);
    private final Label summary = Controls.withId(Controls.muted("The map appears here."), "import-summary");
    private final Field<List<String>> files;
    private final Field<Path> path;
    private final Latest preview;
    private final Sheet sheet;
    private String suggested;

    public ImportSheet(Opener opener) {
        this.opener = opener;
        preview = new Latest(opener.threads());
        list.setPrefRowCount(3);
        files = form.text(
                list,
                "Files, one a line",
                "slurm.conf, topology.conf, gres.conf, ibnetdiscover output, or a folder of them",
                ImportSheet::references,
                Controls.iconButton("browse-files", Feather.FOLDER, "Browse", this::browse));
        path = SaveAs.addTo(form, opener, "cluster");
        suggested = path.text();
        summary.setPrefWidth(420);
        report.setPromptText("What was recognised, and what is wrong with it, appears here.");
        sheet = new Sheet(opener.sheets(), "Import a cluster", "Import", form)
                .width(1060)
                .below(report)
                .beside(new VBox(6, map, summary));
        files.onChange(this::update);
        list.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.TAB && !event.isShiftDown()) {
                path.control().requestFocus();
                event.consume();
            }
        });
    }

    public void show(List<File> dropped) {
        sheet.show(() -> {
            List<String> references = files.get();
            opener.create(
                    () -> files.blaming(() -> Imports.read(references).cluster()),
                    path,
                    Imports.origin(references),
                    sheet);
        });
        add(dropped);
    }

    public boolean isShowing() {
        return sheet.isShowing();
    }

    public void add(List<File> more) {
        if (!more.isEmpty()) {
            list.setText(Stream.concat(
                            list.getText().lines().filter(line -> !line.isBlank()),
                            more.stream().map(File::getPath))
                    .distinct()
                    .collect(Collectors.joining("\n")));
        }
    }

    private static List<String> references(String text) {
        List<String> references = text.lines()
                .filter(line -> !line.isBlank())
                .map(line -> Inputs.path(line).toString())
                .toList();
        if (references.isEmpty()) {
            throw new Refusal("name at least one file, or drop files on the window");
        }
        return references;
    }

    private void browse() {
        add(Objects.requireNonNullElse(
                new FileChooser().showOpenMultipleDialog(list.getScene().getWindow()), List.of()));
    }

    private void update() {
        preview.abandon();
        sheet.attempt(() -> {
            List<String> references = files.get();
            Palette palette = opener.palette();
            summary.setText("Reading\u2026");
            preview.compute(() -> read(references, palette), this::display, refusal -> {
                report.clear();
                map.clear();
                summary.setText("");
                sheet.refuse(refusal);
            });
        });
    }

    private static Preview read(List<String> references, Palette palette) {
        Importer.Result result = Imports.read(references);
        Cluster cluster = result.cluster();
        Fabric fabric = Fabric.of(cluster);
        return new Preview(
                result,
                Picture.of(cluster, fabric, palette),
                cluster.name() + ": " + Words.count(cluster.nodes().size(), "node") + ", "
                        + Words.count(cluster.wiring().switches().size(), "switch") + ", "
                        + Words.count(cluster.queues().size(), "queue") + "; "
                        + fabric.summary());
    }

    private void display(Preview shown) {
        Importer.Result result = shown.result();
        sheet.clearErrors();
        map.show(shown.picture());
        summary.setText(shown.summary());
        report.setText(Stream.of(
                        result.recognised().stream(),
                        result.warnings().stream().map(warning -> "Warning: " + warning),
                        result.notes().stream().map(note -> "Note: " + note))
                .flatMap(lines -> lines)
                .collect(Collectors.joining("\n")));
        if (path.text().equals(suggested)) {
            suggested = opener.suggestPath(result.cluster().name()).toString();
            path.setText(suggested);
        }
    }
}
