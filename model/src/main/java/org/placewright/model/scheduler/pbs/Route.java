package org.placewright.model.scheduler.pbs;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Refusal;

/**
 * A job's way from the queue that it names to the one that runs it. Each routing queue hands it to the first destination that takes it,
 * whether or not that queue's nodes could ever run it.
 *
 * @param queues those that it passes. The last one routes only if the job must wait there, because its destinations are full.
 */
public record Route(List<PbsQueue> queues) {
    private static final int MOST_HOPS = 10;
    private static final int MOST_NAMED = 4;

    /** Why a job does not reach a queue that runs jobs. */
    public static final class Refused extends Refusal {
        private final boolean isClosed;

        Refused(String message, boolean isClosed) {
            super(message);
            this.isClosed = isClosed;
        }

        /** Whether it is for a queue that is not enabled. */
        public boolean isClosed() {
            return isClosed;
        }
    }

    public PbsQueue last() {
        return queues.get(queues.size() - 1);
    }

    /**
     * Refuses a job that no queue takes.
     *
     * @param arriving whether the queue that it names must be enabled
     * @param isFull whether a destination has no room for it now
     */
    public static Route of(PbsSite site, Request request, String named, boolean arriving, Predicate<PbsQueue> isFull) {
        List<PbsQueue> queues = new ArrayList<>(List.of(site.queue(named)));
        // The queue of a reservation has rules of its own, and the named one only stands in for it.
        if (!request.is(Request.Flag.ACCEPTED)
                && request.option(JobOption.InReservation.class).isEmpty()) {
            require(site, request, queues.get(0), arriving, Optional.empty());
        }
        for (PbsQueue at = queues.get(0); at.routes(); at = queues.get(queues.size() - 1)) {
            if (queues.size() > MOST_HOPS) {
                throw new Refused(
                        "the routing queues hand it round in a circle, from "
                                + at.attributes().owner() + " on",
                        false);
            }
            Optional<PbsQueue> next = next(site, request, at, isFull);
            if (next.isEmpty()) {
                break;
            }
            queues.add(next.get());
        }
        return new Route(queues);
    }

    private static Optional<PbsQueue> next(PbsSite site, Request request, PbsQueue router, Predicate<PbsQueue> isFull) {
        List<String> refusals = new ArrayList<>();
        boolean mayHaveRoomLater = false;
        for (String destination : router.definition().destinations()) {
            try {
                String name = site.cluster()
                        .requireQueue(destination.replaceFirst("@.*", ""))
                        .name();
                require(site, request, site.queue(name), true, Optional.of(router));
                if (!isFull.test(site.queue(name))) {
                    return Optional.of(site.queue(name));
                }
                mayHaveRoomLater = true;
            } catch (Refusal refusal) {
                refusals.add(refusal.reason());
            }
        }
        if (mayHaveRoomLater) {
            return Optional.empty();
        }
        throw new Refused(
                Stream.concat(
                                Stream.of("no destination of "
                                        + router.attributes().owner() + " takes it"),
                                refusals.stream().distinct().limit(MOST_NAMED))
                        .collect(Collectors.joining("; ")),
                false);
    }

    private static void require(
            PbsSite site, Request request, PbsQueue queue, boolean arriving, Optional<PbsQueue> router) {
        if (arriving && !queue.definition().is(Settings.ENABLED)) {
            throw new Refused(queue.attributes().owner() + " is not enabled, and accepts no new jobs", true);
        }
        Optional<String> refusal = new QueueRules(site, queue, request)
                .refusal(router)
                .or(() -> LimitUse.ofQueued(site)
                        .excessOnArrival(request, queue.definition().name())
                        .map(LimitUse.Excess::ofQueuedJobs));
        if (refusal.isPresent()) {
            throw new Refused(refusal.get(), false);
        }
    }
}
