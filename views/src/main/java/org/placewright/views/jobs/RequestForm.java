package org.placewright.views.jobs;

import java.util.List;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Request;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Durations;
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
    private final List<Field<Resources>> needs;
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
        needs = cluster.nodes().kinds().stream().map(kind -> need(form, kind)).toList();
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
        limit = form.text("job-limit", "Time limit", "1h", "the queue's", Durations::parseLimit);
        name = form.text("job-name", "Name", "", "optional");
        Stream.<Field<?>>concat(needs.stream(), Stream.of(count, unit, whole, constraint, queue, limit, name))
                .forEach(field -> form.showWhen(field, shown));
    }

    Field<?> firstField() {
        return count;
    }

    Request request(String user) {
        Resources each = needs.stream().map(Field::get).reduce(Resources.NONE, Resources::plus);
        return Request.of(Chunk.of(count.get(), unit.get(), each))
                .named(name.get(), user)
                .inQueues(cluster.queues().isEmpty() ? List.of() : List.of(queue.get()))
                .requiring(constraint.get())
                .with(Request.Flag.WHOLE_NODES, whole.get())
                .timed(limit.get(), OptionalLong.empty());
    }

    /** The row for how much each node or task needs of a kind. */
    private static Field<Resources> need(Form form, ResourceKind kind) {
        String id = "job-" + kind.key();
        String label = kind.title() + " each";
        int least = kind.unstatedAmount();
        return switch (kind.form()) {
            case COUNT ->
                form.text(
                        id,
                        label,
                        Integer.toString(least),
                        "",
                        text -> kind.of(Words.integer(text, least, kind.mostCount())));
            case SIZE -> form.text(id, label, "", "any, or as 16GB", text -> Resources.of(Inputs.amounts(kind, text)));
            case DEVICES ->
                form.text(id, label, "", "none, or as 2 or " + kind.sampleType() + ":2", text -> oneType(kind, text));
        };
    }

    private static Resources oneType(ResourceKind kind, String text) {
        List<Amount> devices = kind.parse(text);
        if (devices.size() > 1 || devices.stream().anyMatch(amount -> amount.memoryMiB() > 0)) {
            throw new Refusal("ask for one kind of " + kind.noun() + ", as " + kind.sampleType()
                    + ":2; for its memory, use " + kind.memoryProperty() + ">=32GB below");
        }
        return Resources.of(devices);
    }
}
