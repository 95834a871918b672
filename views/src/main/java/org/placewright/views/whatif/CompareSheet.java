package org.placewright.views.whatif;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.TextArea;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.script.ShellWords;
import org.placewright.model.replay.Progress;
import org.placewright.model.replay.Trace;
import org.placewright.model.whatif.Comparison;
import org.placewright.model.whatif.Variant;
import org.placewright.model.workspace.Location;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Field;
import org.placewright.views.common.Form;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.Sheet;
import org.placewright.views.jobs.WorkloadInput;

/** Asks for a workload and its variants, and replays them. Closing the sheet cancels the replay. */
public final class CompareSheet {
    private CompareSheet() {}

    public static void show(Context context) {
        Cluster cluster = context.cluster();
        Form form = Form.forSheet();
        WorkloadInput workload = new WorkloadInput(form, cluster);
        TextArea lines = Controls.styled(
                Controls.withId(new TextArea("placement=compact\nplacement=first-fit\n"), "variants"),
                "code",
                "report");
        lines.setPrefRowCount(5);
        Field<String> variants = form.text(lines, "Variants", "one a line", text -> text);
        form.showOtherErrorsAt(variants);
        form.with(
                Controls.muted(
                        "One a line, of: policy=fcfs, placement=isolated, place-wait=10m, sets=500 (a budget), add=64 (nodes), "
                                + "lose=switch:leaf3 (a selection), cluster=FILE (for other queues), name=TEXT. A name alone is the cluster as it is."));
        ProgressBar bar = Controls.withId(new ProgressBar(0), "compare-progress");
        bar.setMaxWidth(Double.MAX_VALUE);

        AtomicInteger percent = new AtomicInteger();
        Progress progress = share -> {
            if (percent.getAndSet((int) (100 * share)) != (int) (100 * share)) {
                context.model().threads().ui().execute(() -> bar.setProgress(share));
            }
        };
        Sheet sheet = new Sheet(context.sheets(), "Compare variants on a workload", "Compare", form)
                .width(720)
                .below(bar);
        LatestTask comparing = sheet.work(context.model().threads());
        sheet.show(() -> {
            Supplier<Trace> trace = workload.traceTask();
            String title = workload.label() + " on " + cluster.name();
            List<String> typed =
                    variants.get().lines().filter(line -> !line.isBlank()).toList();
            comparing.compute(
                    () -> Comparison.run(
                            title,
                            typed.stream()
                                    .map(line -> Variant.parse(
                                            ShellWords.of(line),
                                            cluster,
                                            other -> Location.of(other).load()))
                                    .toList(),
                            trace.get(),
                            progress),
                    comparison -> ResultSheet.show(context, comparison),
                    sheet::refuse);
        });
    }
}
