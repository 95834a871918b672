package org.placewright.model.explain;

import java.util.List;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.scheduler.Engine;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.admission.Admission;
import org.placewright.model.scheduler.admission.NodeFilter;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.UnsatisfiableRequest;
import org.placewright.model.text.Words;

/** How many nodes are left for a job after each of its conditions, down to those that have room for it now. */
record Funnel(SchedulingContext context, EngineState state, FreeResources present) {
    static Funnel of(SchedulingContext context, EngineState state) {
        return new Funnel(
                context,
                state,
                new Engine(
                                context,
                                state.withJobs(state.jobs().stream()
                                        .filter(job -> job.state().holdsNodes())
                                        .toList()),
                                any -> {})
                        .free());
    }

    /** One for each chunk, in the queue that it runs in, or else its first. A name that is not known leaves none. */
    List<NodeFilter> filtersOf(Job job) {
        Request request = job.request();
        try {
            return context
                    .admission()
                    .suitable(
                            job.run().map(run -> request.inQueue(run.queue())).orElse(request),
                            request.option(JobOption.InReservation.class)
                                    .flatMap(option -> state.reservations().stream()
                                            .filter(one -> one.name().equals(option.name()))
                                            .findFirst()))
                    .stream()
                    .map(this::untilNow)
                    .toList();
        } catch (UnsatisfiableRequest unknown) {
            return List.of();
        }
    }

    private NodeFilter untilNow(Admission.Suitable suitable) {
        NodeTable nodes = context.cluster().nodes();
        NodeFilter filter = suitable.filter();
        for (Health health : List.of(Health.DOWN, Health.DRAINED)) {
            NodeSet well = filter.left().filter(node -> nodes.get(node).health() != health);
            filter = well.equals(filter.left())
                    ? filter
                    : filter.then(
                            "not " + Words.of(health),
                            well,
                            Reason.Code.UNAVAILABLE,
                            Words.of(health) + (health == Health.DRAINED ? " (offline)" : ""));
        }
        NodeSet connected = filter.left()
                .filter(node ->
                        !context.cutOff().get(node) || suitable.fitsAlone().test(node));
        filter = connected.equals(filter.left())
                ? filter
                : filter.then("on the fabric", connected, Reason.Code.UNAVAILABLE, "cut off from the fabric");
        return filter.then(
                suitable.wholeNodes() ? "idle now" : "have room now",
                filter.left().filter(node -> suitable.room().cpus(node, present) > 0),
                Reason.Code.BUSY,
                "busy");
    }
}
