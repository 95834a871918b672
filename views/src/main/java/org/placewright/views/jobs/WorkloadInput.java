package org.placewright.views.jobs;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.workload.SacctFormat;
import org.placewright.model.format.workload.Workloads;
import org.placewright.model.replay.GeneratedWorkload;
import org.placewright.model.replay.Trace;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Sample;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Field;
import org.placewright.views.common.Form;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.SaveAs;
import org.placewright.views.common.Sheet;

/** The rows that choose a workload: a generated one, a file, or that of the sample which the cluster is named after. */
public final class WorkloadInput {
    private enum Source {
        THE_SAMPLES,
        GENERATED,
        A_FILE
    }

    private final Context context;
    private final Optional<Sample> sample;
    private final Field<Source> source;
    private final Field<Path> path;
    private final Field<SacctFormat> columns;
    private final Field<Integer> jobs;
    private final Field<Double> load;
    private final Field<Integer> seed;

    public WorkloadInput(Form form, Context context) {
        this.context = context;
        sample = Sample.named(context.cluster().name());
        List<Source> sources = Stream.of(Source.values())
                .filter(one -> one != Source.THE_SAMPLES || sample.isPresent())
                .toList();
        source = form.choice(
                "workload-source",
                "Workload",
                sources,
                one -> switch (one) {
                    case THE_SAMPLES -> "The sample's";
                    case GENERATED -> "Generated from a seed";
                    case A_FILE -> "A file: SWF, sacct or a PBS log";
                },
                sources.get(0));
        path = SaveAs.anyFile(form, "File");
        columns = form.text(
                "workload-format", "Columns", "", "sacct's --format, if it has no heading", SacctFormat::parse);
        jobs = form.text(
                "workload-jobs",
                "Jobs",
                Integer.toString(GeneratedWorkload.DEFAULT.jobs()),
                "",
                text -> Words.integer(text, 1, GeneratedWorkload.MAX_JOBS));
        load = form.text(
                "workload-load",
                "Load",
                Double.toString(GeneratedWorkload.DEFAULT.load()),
                "the share of the cores kept busy",
                Words::positive);
        seed = form.text("workload-seed", "Seed", "1", "", text -> Words.integer(text, 0, Integer.MAX_VALUE));
        Stream.of(path, columns).forEach(field -> form.showWhen(field, () -> source.get() == Source.A_FILE));
        Stream.of(jobs, load, seed).forEach(field -> form.showWhen(field, () -> source.get() == Source.GENERATED));
    }

    public String label() {
        return source.get() == Source.A_FILE
                ? String.valueOf(path.get().getFileName())
                : source.get() == Source.GENERATED ? "A generated workload" : "The sample's workload";
    }

    /** Reads the fields now; the slow part is left to whoever asks. */
    public Supplier<Trace> traceTask() {
        if (source.get() == Source.A_FILE) {
            Path file = path.get();
            SacctFormat format = columns.get();
            return () -> path.showingErrors(() -> Workloads.read(file, format));
        }
        if (source.get() == Source.THE_SAMPLES) {
            return sample.orElseThrow()::workload;
        }
        GeneratedWorkload workload =
                load.showingErrors(() -> new GeneratedWorkload(jobs.get(), load.get(), seed.get()));
        Cluster cluster = context.cluster();
        return () -> workload.on(cluster);
    }

    public static void showFeedSheet(Context context, SimulationModel simulation) {
        Form form = Form.forSheet();
        WorkloadInput input = new WorkloadInput(form, context);
        form.with(
                Controls.muted(
                        "Its first job arrives now, and the others as the clock moves. It replaces any jobs that were still to come."));
        Sheet sheet = new Sheet(context.sheets(), "Feed the simulation", "Feed", form).width(640);
        LatestTask feeding = sheet.work(context.model().threads());
        sheet.show(() -> simulation.feed(input.traceTask(), feeding, sheet::close, sheet::refuse));
    }
}
