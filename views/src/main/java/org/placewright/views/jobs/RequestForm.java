package org.placewright.views.jobs;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Request;
import org.placewright.model.job.Resources;
import org.placewright.model.node.Gpu;
import org.placewright.model.node.Hardware;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.Limits;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.views.common.Field;
import org.placewright.views.common.Focus;
import org.placewright.views.common.Form;
import org.placewright.views.common.Inputs;

/** The rows in which a job is described without a script. They start from the selected tag or queue. */
final class RequestForm {
    private final Cluster cluster;
    private final Field<Integer> count;
    private final Field<Chunk.Unit> unit;
    private final Field<Boolean> whole;
    private final Field<Integer> cores;
    private final Field<Long> memory;
    private final Field<List<Gpu>> gpus;
    private final Field<Selection> constraint;
    private final Field<String> queue;
    private final Field<OptionalLong> limit;
    private final Field<String> name;

    RequestForm(Form form, Cluster cluster, Focus focus, BooleanSupplier shown) {
        this.cluster = cluster;
        List<String> queues =
                cluster.effectiveQueues().stream().map(Queue::name).toList();
        count = form.text("job-count", "How many", "2", "", text -> Words.integer(text, 1, 100_000_000));
        unit = form.choice(
                "job-unit",
                "Of what",
                List.of(Chunk.Unit.values()),
                kind -> kind == Chunk.Unit.NODE ? "Nodes" : "Tasks, on as few nodes as can be",
                Chunk.Unit.NODE);
        whole = form.check("job-whole", "Whole nodes, shared with no other job", true);
        cores = form.text("job-cores", "Cores each", "1", "", text -> Words.integer(text, 1, Hardware.MAX_CORES));
        memory = form.text("job-memory", "Memory each", "", "any, or as 16GB", Inputs::memory);
        gpus = form.text("job-gpus", "GPUs each", "", "none, or as 2 or v100:2", RequestForm::oneKind);
        constraint = form.text(
                "job-constraint",
                "On nodes with",
                focus instanceof Focus.OfTag tag ? cluster.tagTerm(tag.name()).toString() : "",
                "any, or as ecc & !GTX",
                text -> text.isBlank() ? new Selection.All() : Selection.parse(text));
        queue = form.choice(
                "job-queue",
                "Queue",
                queues,
                word -> word,
                focus instanceof Focus.OfQueue picked
                        ? picked.name()
                        : cluster.defaultQueue().map(Queue::name).orElse(queues.get(0)));
        limit = form.text("job-limit", "Time limit", "1h", "the queue's", Limits::parseTime);
        name = form.text("job-name", "Name", "", "optional");
        Stream.of(count, unit, whole, cores, memory, gpus, constraint, queue, limit, name)
                .forEach(field -> form.showWhen(field, shown));
    }

    Field<?> firstField() {
        return count;
    }

    Request request(String user) {
        Optional<Gpu> gpu = gpus.get().stream().findFirst();
        Resources each = new Resources(
                cores.get(),
                memory.get(),
                gpu.map(Gpu::count).orElse(0),
                gpu.map(Gpu::type).orElse(""));
        return Request.of(Chunk.of(count.get(), unit.get(), each))
                .named(name.get(), user)
                .inQueues(cluster.queues().isEmpty() ? List.of() : List.of(queue.get()))
                .requiring(constraint.get())
                .with(Request.Flag.WHOLE_NODES, whole.get())
                .timed(limit.get(), OptionalLong.empty());
    }

    private static List<Gpu> oneKind(String text) {
        List<Gpu> gpus = Gpu.parseList(text);
        if (gpus.size() > 1 || gpus.stream().anyMatch(gpu -> gpu.memoryMiB() > 0)) {
            throw new Refusal("ask for one kind of GPU, as v100:2; for its memory, use gpu-memory>=32GB below");
        }
        return gpus;
    }
}
