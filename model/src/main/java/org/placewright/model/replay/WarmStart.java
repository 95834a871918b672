package org.placewright.model.replay;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.placewright.model.job.Job;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.job.Share;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.nodes.Allocation;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.PastUsage;
import org.placewright.model.scheduler.state.SiteReservations;
import org.placewright.model.text.TimeBase;

/** The state in which a replay begins: the jobs that ran then, the usage as it was last read, and the site's reservations. */
final class WarmStart {
    private WarmStart() {}

    /** A job whose nodes this cluster lacks, or has no room on, is not among them. It arrives as any other does. */
    static EngineState of(SchedulingContext context, Trace trace, LoggedRequests requests) {
        long time = trace.beginning().map(Trace.Beginning::time).orElse(trace.firstSubmission());
        NodeTable nodes = context.cluster().nodes();
        FreeResources free = new FreeResources(nodes, new BitSet());
        List<Job> running = new ArrayList<>();
        for (int at = 0;
                trace.beginning().isPresent()
                        && at < trace.jobs().size()
                        && trace.jobs().get(at).submitted() <= time;
                at++) {
            Job logged = trace.jobs().get(at);
            List<String> names = trace.beginning().get().nodes().getOrDefault(logged.id(), List.of());
            if (!names.isEmpty() && context.loss(names).isEmpty()) {
                Request request = requests.of(logged);
                List<Share> shares = shares(request, names, nodes);
                Allocation allocation = Allocation.of(shares, nodes);
                long started = logged.started().orElseThrow();
                if (free.covers(allocation)) {
                    free.take(allocation);
                    running.add(Job.queued(at, request, logged.submitted())
                            .running(new Run(
                                    String.join("", request.queues()),
                                    started,
                                    Math.max(time + 1, started + LoggedJobs.limitSeconds(logged)),
                                    shares,
                                    List.of(),
                                    context.allocator().hops(allocation))));
                }
            }
        }
        return SiteReservations.addTo(
                new EngineState(
                        TimeBase.REAL,
                        time,
                        running,
                        List.of(),
                        List.of(),
                        PastUsage.EMPTY.afterReading(time),
                        id -> List.of()),
                context.cluster().rules());
    }

    private static List<Share> shares(Request request, List<String> names, NodeTable nodes) {
        Resources each = request.chunks().get(0).each();
        return nodes.stream(nodes.named(names))
                .map(node -> new Share(
                        node.name(),
                        request.needsWholeNodes()
                                ? each.with(
                                        ResourceKind.CORES,
                                        ResourceKind.CORES.onNode(
                                                node.hardware().cores()))
                                : each))
                .toList();
    }
}
