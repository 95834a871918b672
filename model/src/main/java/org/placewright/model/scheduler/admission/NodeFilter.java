package org.placewright.model.scheduler.admission;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Selector;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.rules.SiteReservation;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.scheduler.state.UnsatisfiableRequest;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;

/** How many nodes each of a request's requirements leaves, one after another. */
public record NodeFilter(List<NodeFilter.Step> steps) {
    /**
     * One requirement, and the nodes that are left after it.
     *
     * @param lack what is wrong with the nodes that it takes away
     */
    public record Step(String label, NodeSet left, Reason.Code code, String lack) {}

    /** From the queue's nodes to those that could hold a unit of the chunk, were they idle and up. */
    public static NodeFilter of(
            Cluster cluster,
            Request request,
            Chunk chunk,
            ResolvedQueue queue,
            Optional<Reservation> reservation,
            FreeResources empty) {
        NodeFilter filter = ofConditions(cluster, request, chunk.constraint(), queue, reservation);
        return filter.then(
                "have " + chunk.smallestShare(),
                empty.holdingAUnit(filter.left(), chunk),
                Reason.Code.TOO_SMALL,
                "too small for " + chunk.smallestShare());
    }

    /** From the queue's nodes to those that meet the request's conditions and one more, whatever their size. */
    static NodeFilter ofConditions(
            Cluster cluster,
            Request request,
            Selection further,
            ResolvedQueue queue,
            Optional<Reservation> reservation) {
        NodeTable nodes = cluster.nodes();
        NodeFilter filter = new NodeFilter(List.of(new Step("all nodes", nodes.all(), Reason.Code.NOT_IN_QUEUE, "")));
        if (!cluster.queues().isEmpty()) {
            filter = filter.then(
                    "queue " + queue.definition().name(),
                    queue.nodes(),
                    Reason.Code.NOT_IN_QUEUE,
                    "not in " + queue.definition().label());
        }
        if (reservation.isPresent()
                && reservation
                        .get()
                        .site()
                        .filter(SiteReservation::allowsAnyNodes)
                        .isEmpty()) {
            filter = filter.then(
                    reservation.get().label(),
                    nodes.named(reservation.get().nodes()),
                    Reason.Code.WINDOW,
                    "not in " + reservation.get().label());
        }
        Stream<Selection> among = request.option(JobOption.AllOnOneOf.class).stream()
                .map(option -> Selection.anyOf(option.alternatives()));
        for (Selection condition : Selection.allOf(Stream.concat(Stream.of(request.constraint(), further), among))
                .conjuncts()) {
            String words = plain(condition);
            filter = filter.then(
                    words,
                    select(cluster, condition),
                    Reason.Code.CONSTRAINT,
                    condition instanceof Selection.Not not
                            ? "excluded as " + plain(not.operand())
                            : "without " + words);
        }
        if (request.option(JobOption.Cpu.class).isPresent()) {
            filter = filter.then(
                    "allow " + request.option(JobOption.Cpu.class).orElseThrow(),
                    nodes.where(node -> !new Attribute.Flag(false)
                            .equals(node.spec().attributes().get(JobOption.Cpu.ATTRIBUTE))),
                    Reason.Code.CONSTRAINT,
                    "closed to changes of the processors' settings");
        }
        return filter;
    }

    public static NodeSet select(Cluster cluster, Selection condition) {
        try {
            return Selector.strict(cluster).select(condition);
        } catch (Refusal unknown) {
            throw new UnsatisfiableRequest(Reason.Code.UNKNOWN_NAME, unknown.reason());
        }
    }

    /** As the job's author wrote it, without the prefixes that say what kind of name each is. */
    public static String plain(Selection condition) {
        return condition
                .mapTerms(term -> term instanceof Selection.Named named
                                && Set.of(Selection.Space.TAG, Selection.Space.NODE)
                                        .contains(named.space())
                        ? new Selection.Named(Selection.Space.ANY, named.name())
                        : term)
                .toString();
    }

    public NodeFilter then(String label, NodeSet meeting, Reason.Code code, String lack) {
        return new NodeFilter(Stream.concat(steps.stream(), Stream.of(new Step(label, left().and(meeting), code, lack)))
                .toList());
    }

    public NodeSet left() {
        return steps.get(steps.size() - 1).left();
    }

    /** The first step that one of these nodes does not pass. */
    Optional<Step> dropping(NodeSet nodes) {
        return steps.stream().filter(step -> !step.left().containsAll(nodes)).findFirst();
    }

    /** For each step that takes nodes away, which and why. The last step comes first, being the nearest miss. */
    public List<Reason> losses(NodeTable nodes) {
        List<Reason> reasons = new ArrayList<>();
        for (int i = steps.size() - 1; i > 0; i--) {
            List<String> lost =
                    nodes.names(steps.get(i - 1).left().minus(steps.get(i).left()));
            if (!lost.isEmpty()) {
                reasons.add(new Reason(
                        steps.get(i).code(),
                        HostList.brief(lost)
                                + (lost.size() == 1 ? " is " : " are ")
                                + steps.get(i).lack(),
                        lost));
            }
        }
        return reasons;
    }
}
