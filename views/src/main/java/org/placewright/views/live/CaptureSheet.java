package org.placewright.views.live;

import javafx.scene.control.TextArea;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.Import;
import org.placewright.model.site.Shell;
import org.placewright.model.workspace.Capture;
import org.placewright.model.workspace.Session;
import org.placewright.model.workspace.Workspace;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Effects;
import org.placewright.views.common.Form;
import org.placewright.views.common.ImportReport;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.Sheet;
import org.placewright.views.common.WorkspaceModel;

/** Merges the last reading of the real cluster into the design, showing first what changes. */
public record CaptureSheet(Context context, LiveModel live) {
    public void show() {
        live.viewValue()
                .getValue()
                .ifPresent(seen -> show(new Capture(seen.reading(), seen.shell().map(Shell::connection))));
    }

    private void show(Capture capture) {
        WorkspaceModel model = context.model();
        TextArea report = Controls.report("capture-report", 16);
        report.setPromptText("Comparing\u2026");
        Form form = Form.forSheet();
        form.with(
                Controls.muted(
                        "The design takes what has changed on the cluster, and the workspace takes its jobs. Your edits stay."));
        Sheet sheet = new Sheet(context.sheets(), "Capture the cluster into the design", "Capture", form)
                .width(820)
                .below(report);
        sheet.work(model.threads()).compute(() -> preview(capture, model.session()), report::setText, refusal -> {
            report.setPromptText("");
            sheet.refuse(refusal);
        });
        LatestTask capturing = sheet.work(model.threads());
        sheet.show(() -> capturing.compute(
                () -> model.session().longWork().captureAgain(capture),
                read -> {
                    sheet.close();
                    model.statusProperty().set(ImportReport.status(capture.origin(), read));
                },
                sheet::refuse));
    }

    private static String preview(Capture capture, Session session) {
        Cluster design = session.latest().cluster();
        Import read = capture.readInto(
                design,
                session.call(Workspace::imported).join(),
                session.call(Workspace::origin).join());
        return ImportReport.of(read, Effects.between(design, read.cluster()));
    }
}
