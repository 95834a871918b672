package org.placewright.views.table;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.placewright.model.format.io.Outputs;
import org.placewright.views.common.Context;
import org.placewright.views.common.Field;
import org.placewright.views.common.Form;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.ReplaceOption;
import org.placewright.views.common.SaveAs;
import org.placewright.views.common.Sheet;
import org.placewright.views.common.WorkspaceModel;

/** The dialog that saves a table's rows as CSV. The file names users, so only its owner may read it. */
final class TableExport {
    private TableExport() {}

    static void show(Context context, String name, TableLines<?> lines) {
        WorkspaceModel model = context.model();
        Form form = Form.forSheet();
        Field<Path> path = SaveAs.file(form, "File", Path.of(name + ".csv").toAbsolutePath());
        ReplaceOption replacing = new ReplaceOption(form, "Replace the file if it exists");
        Sheet sheet = new Sheet(context.sheets(), "Save " + lines.countText() + " as CSV", "Save", form).width(680);
        LatestTask making = sheet.work(model.threads());
        sheet.show(() -> {
            Path file = path.get();
            Outputs outputs = replacing.outputs();
            // Only the making of the text can be cancelled.
            making.compute(
                    lines::csv,
                    text -> model.threads()
                            .compute(
                                    () -> {
                                        outputs.createPrivately(file, text.getBytes(StandardCharsets.UTF_8));
                                        return file;
                                    },
                                    written -> {
                                        sheet.close();
                                        model.statusProperty().set(replacing.status("Wrote " + written));
                                    },
                                    sheet::refuse),
                    sheet::refuse);
        });
    }
}
