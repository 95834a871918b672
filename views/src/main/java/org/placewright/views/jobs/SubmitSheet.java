package org.placewright.views.jobs;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Gpu;
import org.placewright.model.cluster.Hardware;
import org.placewright.model.cluster.Limits;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Refusal;
import org.placewright.model.cluster.Selection;
import org.placewright.model.cluster.Selector;
import org.placewright.model.cluster.Words;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Request;
import org.placewright.model.job.Resources;
import org.placewright.views.common.Context;
import org.placewright.views.common.Field;
import org.placewright.views.common.Focus;
import org.placewright.views.common.Form;
import org.placewright.views.common.Inputs;
import org.placewright.views.common.Sheet;

/** The form for a simulated job. It starts from the selected tag or queue. */
public final class SubmitSheet {
    private SubmitSheet() {}

    public static void show(Context context, SimulationModel simulation) {
        Cluster cluster = context.cluster();
        Focus focus = context.model().focus();
        List<String> queues =
                cluster.effectiveQueues().stream().map(Queue::name).toList();
        Form form = Form.forSheet();
        Field<Integer> count = form.text("job-count", "How many", "2", "", text -> Words.integer(text, 1, 100_000_000));
        Field<Chunk.Unit> unit = form.choice(
                "job-unit",
                "Of what",
                List.of(Chunk.Unit.values()),
                kind -> kind == Chunk.Unit.NODE ? "Nodes" : "Tasks, on as few nodes as can be",
                Chunk.Unit.NODE);
        Field<Boolean> whole = form.check("job-whole", "Whole nodes, shared with no other job", true);
        Field<Integer> cores =
                form.text("job-cores", "Cores each", "1", "", text -> Words.integer(text, 1, Hardware.MAX_CORES));
        Field<Long> memory = form.text("job-memory", "Memory each", "", "any, or as 16GB", Inputs::memory);
        Field<List<Gpu>> gpus = form.text("job-gpus", "GPUs each", "", "none, or as 2 or v100:2", SubmitSheet::oneKind);
        Field<Selection> constraint = form.text(
                "job-constraint",
                "On nodes with",
                startingConstraint(cluster, focus),
                "any, or as ecc & !GTX",
                text -> constraint(cluster, text));
        Field<String> queue = form.choice(
                "job-queue",
                "Queue",
                queues,
                name -> name,
                focus instanceof Focus.OfQueue picked
                        ? picked.name()
                        : cluster.defaultQueue().map(Queue::name).orElse(queues.get(0)));
        Field<OptionalLong> limit = form.text("job-limit", "Time limit", "1h", "the queue's", Limits::parseTime);
        Field<OptionalLong> run = form.text("job-run", "Really runs for", "", "its whole limit", Limits::parseTime);
        Field<String> name = form.text("job-name", "Name", "", "optional");
        form.blame(queue);
        Sheet sheet = new Sheet(context.sheets(), "Submit a simulated job", "Submit", form);
        sheet.show(() -> {
            Optional<Gpu> gpu = gpus.get().stream().findFirst();
            Resources each = new Resources(
                    cores.get(),
                    memory.get(),
                    gpu.map(Gpu::count).orElse(0),
                    gpu.map(Gpu::type).orElse(""));
            simulation.submit(
                    new Request(
                            name.get(),
                            System.getProperty("user.name"),
                            cluster.queues().isEmpty() ? "" : queue.get(),
                            new Chunk(count.get(), unit.get(), each),
                            whole.get(),
                            constraint.get(),
                            limit.get(),
                            run.get()),
                    sheet::close,
                    sheet::refuse);
        });
    }

    private static String startingConstraint(Cluster cluster, Focus focus) {
        return focus instanceof Focus.OfTag tag ? cluster.tagTerm(tag.name()).toString() : "";
    }

    private static Selection constraint(Cluster cluster, String text) {
        Selection selection = text.isBlank() ? new Selection.All() : Selection.parse(text);
        Selector.strict(cluster).select(selection);
        return selection;
    }

    private static List<Gpu> oneKind(String text) {
        List<Gpu> gpus = Gpu.parseList(text);
        if (gpus.size() > 1 || gpus.stream().anyMatch(gpu -> gpu.memoryMiB() > 0)) {
            throw new Refusal("ask for one kind of GPU, as v100:2; for its memory, use gpu-memory>=32GB below");
        }
        return gpus;
    }
}
