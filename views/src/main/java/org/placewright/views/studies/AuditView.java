package org.placewright.views.studies;

import java.nio.file.Path;
import java.util.Optional;
import javafx.scene.layout.StackPane;
import org.placewright.model.audit.Auditor;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.report.AuditReport;
import org.placewright.model.format.report.Report;
import org.placewright.model.format.workload.SacctFormat;
import org.placewright.model.format.workload.Workloads;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Field;
import org.placewright.views.common.Form;
import org.placewright.views.common.SaveAs;

/** Asks for a log, and shows how its jobs were really placed. */
public final class AuditView extends StackPane {
    public AuditView(Context context) {
        Form form = Form.withLabelsOf(StudyPane.LABEL_WIDTH);
        Field<Path> path = SaveAs.anyFile(form, "Log");
        Field<SacctFormat> columns =
                form.text("audit-format", "Columns", "", "sacct's --format, if it has no heading", SacctFormat::parse);
        form.with(Controls.muted(
                "The output of sacct with the columns Start and NodeList, or an accounting log of PBS or Torque."));
        getChildren()
                .add(new StudyPane<>(
                        context,
                        form,
                        new StudyPane.Study<Report>(
                                "audit",
                                "Auditing the log",
                                "An audit shows how the jobs of a log were really placed on this fabric: which were spread more than they had to be, what compact placement "
                                        + "would have given, and whose time limits lie far above their run times. Choose a log, and press Audit.",
                                () -> {
                                    Cluster cluster = context.cluster().design();
                                    Path file = path.get();
                                    SacctFormat format = columns.get();
                                    return progress -> AuditReport.of(
                                            "Audit of " + cluster.name() + ", from " + file.getFileName(),
                                            Auditor.audit(cluster, Workloads.runs(file, format), progress),
                                            Integer.MAX_VALUE);
                                },
                                report -> report,
                                any -> Optional.empty())));
    }
}
