package org.placewright.model.scheduler.backfill;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.placewright.model.scheduler.nodes.Allocation;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.scheduler.state.ResolvedRequest;
import org.placewright.model.settings.Policy;

/**
 * Protects the start of the first job that waits, unless its queue is greedy. Behind that job, a first-come-first-served queue
 * starts nothing, and any other starts what fits beside its {@link BackfillShadow}. At most linear in the waiting jobs.
 */
public final class EasyBackfill implements Backfill {
    private final ClusterState state;
    private final StrictOrder order;
    private final Set<Policy> policies;

    /** What the first waiting job asks of each of its queues. */
    private List<ResolvedRequest> first = List.of();

    private @Nullable BackfillShadow shadow;

    private EasyBackfill(ClusterState state, List<ResolvedQueue> queues, Set<Policy> policies) {
        this.state = state;
        this.policies = policies;
        order = new StrictOrder(queues);
    }

    public static Factory of(List<ResolvedQueue> queues) {
        Set<Policy> policies =
                EnumSet.copyOf(queues.stream().map(ResolvedQueue::policy).toList());
        return (state, promises, freedEarly) -> new EasyBackfill(state, queues, policies);
    }

    @Override
    public boolean goesOn() {
        return order.anyQueueIsOpen() && (first.isEmpty() || state.free().freeCores() > 0);
    }

    @Override
    public Optional<Wait> waitOfAll(long cores, long limitSeconds) {
        boolean keepsNobodyWaiting =
                !policies.contains(Policy.FCFS) && !(first.isEmpty() && policies.contains(Policy.EASY));
        return keepsNobodyWaiting
                        && (cores > state.free().freeCores()
                                || (shadow != null && shadow.rulesOut(cores, state.now() + limitSeconds)))
                ? Optional.of(new Wait(Cause.PROTECTED_START, shadow == null ? 0 : shadow.time(), true))
                : Optional.empty();
    }

    @Override
    public Decision decide(long id, List<ResolvedRequest> options) {
        Cause cause = Cause.BEHIND;
        for (int i = 0; i < options.size(); i++) {
            ResolvedRequest option = options.get(i);
            if (order.isClosed(option.queue())) {
                continue;
            }
            boolean hasCores = option.requirements().cores() <= state.free().freeCores();
            Optional<Allocation> allocation = !hasCores
                    ? Optional.empty()
                    : first.isEmpty() ? state.allocateNow(option) : shadow().backfill(option);
            if (allocation.isPresent()) {
                return new Start(option, allocation.get());
            }
            cause = cause == Cause.PROTECTED_START || (hasCores && !first.isEmpty())
                    ? Cause.PROTECTED_START
                    : Cause.RESOURCES;
        }
        return new Wait(cause, cause == Cause.PROTECTED_START ? shadow().time() : 0, !claimsItsTurn(options));
    }

    /** Returns whether that changes anything for the jobs behind it. */
    private boolean claimsItsTurn(List<ResolvedRequest> options) {
        // A job in a reservation waits for nodes that nobody else may have anyway.
        boolean isNews = !options.isEmpty()
                && options.get(0).reservation().isEmpty()
                && order.noteWaitingJobIn(options.get(0).queue());
        first = isNews && first.isEmpty() ? options : first;
        return isNews;
    }

    private BackfillShadow shadow() {
        if (shadow == null) {
            shadow = new BackfillShadow(first.get(0), state);
            for (ResolvedRequest option : first.subList(1, first.size())) {
                BackfillShadow other = new BackfillShadow(option, state);
                shadow = other.time() < shadow.time() ? other : shadow;
            }
        }
        return shadow;
    }
}
