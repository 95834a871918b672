package org.placewright.views.exchange;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.placewright.model.cluster.Refusal;
import org.placewright.model.format.text.SafeFiles;
import org.placewright.model.workspace.Location;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Field;
import org.placewright.views.common.Form;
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
                (path, done, refused) -> context.model()
                        .call(
                                workspace -> {
                                    if (Location.isWorkspace(path)) {
                                        return workspace.copyTo(path);
                                    }
                                    Location.save(workspace.cluster(), path, true, "");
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
                (path, done, refused) -> {
                    String name = path.toString().toLowerCase(Locale.ROOT);
                    if (!name.endsWith(".png") && !name.endsWith(".svg")) {
                        throw new Refusal("the name must end in .png or .svg");
                    }
                    Supplier<byte[]> image = name.endsWith(".png") ? ViewImage.png(map) : ViewImage.svg(map);
                    context.model()
                            .threads()
                            .compute(
                                    () -> {
                                        SafeFiles.write(path, image.get());
                                        return path;
                                    },
                                    done,
                                    refused);
                });
    }

    private interface Saver {
        void save(Path path, Consumer<Path> done, Consumer<Refusal> refused);
    }

    private void show(String title, String explanation, String ending, Saver saver) {
        Form form = Form.forSheet();
        Field<Path> path = SaveAs.file(form, "File", besideWorkspace(context, ending));
        Field<Boolean> replace = form.check("replace", "Replace the file if it exists", false);
        Sheet sheet = new Sheet(context.sheets(), title, "Save", form.with(Controls.muted(explanation))).width(680);
        sheet.show(() -> {
            Path file = path.get();
            boolean mayReplace = replace.get();
            context.model()
                    .threads()
                    .compute(
                            () -> {
                                if (Files.exists(file) && !mayReplace) {
                                    throw new Refusal("that file exists; choose another name, or tick the box below");
                                }
                                return file;
                            },
                            free -> sheet.attempt(() -> saver.save(
                                    free,
                                    written -> {
                                        sheet.close();
                                        context.model().statusProperty().set("Wrote " + written);
                                    },
                                    sheet::refuse)),
                            sheet::refuse);
        });
    }
}
