package org.placewright.views.exchange;

import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.placewright.model.format.Import;
import org.placewright.model.format.io.Outputs;
import org.placewright.model.text.Refusal;
import org.placewright.model.workspace.Location;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Field;
import org.placewright.views.common.Form;
import org.placewright.views.common.ReplaceOption;
import org.placewright.views.common.SaveAs;
import org.placewright.views.common.Sheet;
import org.placewright.views.map.MapModel;
import org.placewright.views.map.ViewImage;

/** The dialogs that write one file: a copy of the cluster, or a picture of the view. */
public record FileSheets(Context context) {
    /** A path near the workspace, named after the cluster. */
    static Path besideWorkspace(Context context, String ending) {
        return context.model()
                .session()
                .home()
                .toAbsolutePath()
                .resolveSibling(context.cluster().name().replaceAll("[^\\p{L}\\p{N}._-]+", "-") + ending);
    }

    public void saveCopy() {
        show(
                "Save a copy",
                "A .yaml or .json file holds the cluster, and belongs in git. A .db file also holds the jobs and the history.",
                "-copy.yaml",
                (path, outputs, done, refused) -> context.model()
                        .call(
                                workspace -> {
                                    if (Outputs.isSame(path, workspace.home())) {
                                        throw new Refusal("this is the open cluster itself");
                                    }
                                    if (Location.isWorkspace(path)) {
                                        return workspace.copyTo(path, outputs);
                                    }
                                    Location.save(Import.of(workspace.cluster()), path, outputs, "");
                                    return path;
                                },
                                done,
                                refused));
    }

    public void exportView(MapModel map) {
        show(
                "Export the view",
                "The map as it is on screen, with its legend. End the name in .png or .svg.",
                ".png",
                (path, outputs, done, refused) -> {
                    String name = path.toString().toLowerCase(Locale.ROOT);
                    if (!name.endsWith(".png") && !name.endsWith(".svg")) {
                        throw new Refusal("the name must end in .png or .svg");
                    }
                    Supplier<byte[]> image = name.endsWith(".png") ? ViewImage.png(map) : ViewImage.svg(map);
                    context.model()
                            .threads()
                            .compute(
                                    () -> {
                                        outputs.create(path, image.get());
                                        return path;
                                    },
                                    done,
                                    refused);
                });
    }

    private interface Saver {
        void save(Path path, Outputs outputs, Consumer<Path> done, Consumer<Refusal> refused);
    }

    private void show(String title, String explanation, String ending, Saver saver) {
        Form form = Form.forSheet();
        Field<Path> path = SaveAs.file(form, "File", besideWorkspace(context, ending));
        ReplaceOption replacing = new ReplaceOption(form, "Replace the file if it exists");
        Sheet sheet = new Sheet(context.sheets(), title, "Save", form.with(Controls.muted(explanation))).width(680);
        sheet.show(() -> saver.save(
                path.get(),
                replacing.outputs(),
                written -> {
                    sheet.close();
                    context.model().statusProperty().set(replacing.status("Wrote " + written));
                },
                sheet::refuse));
    }
}
