package org.placewright.model.scheduler.backfill;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.placewright.model.scheduler.nodes.Allocation;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.scheduler.state.ResolvedRequest;
import org.placewright.model.settings.Policy;

/**
 * Protects the start of the first job that waits, unless its queue is greedy, and that of a later one whose queue shares no node
 * with those of the protected jobs. Behind such a job, a first-come-first-served queue starts nothing, and any other starts what
 * fits beside its {@link BackfillShadow}. At most linear in the waiting jobs.
 */
public final class EasyBackfill implements Backfill {
    /** A job whose start is protected. */
    private final class First {
        /** What it asks of each of its queues. */
        final List<ResolvedRequest> options;

        /** The queues that share nodes with those, by index. */
        final BitSet overlapping = new BitSet();

        @Nullable
        BackfillShadow shadow;

        First(List<ResolvedRequest> options) {
            this.options = options;
            options.forEach(option -> overlapping.or(overlaps.get(option.queue().index())));
        }

        BackfillShadow shadow() {
            if (shadow == null) {
                shadow = new BackfillShadow(options.get(0), state);
                for (ResolvedRequest option : options.subList(1, options.size())) {
                    BackfillShadow other = new BackfillShadow(option, state);
                    shadow = other.time() < shadow.time() ? other : shadow;
                }
            }
            return shadow;
        }
    }

    private final ClusterState state;
    private final List<ResolvedQueue> queues;
    private final List<BitSet> overlaps;
    private final StrictOrder order;
    private final List<First> firsts = new ArrayList<>(1);

    /** The mask of the queues in which a job that cannot start would change something for the jobs behind it. */
    private long claimable;

    private EasyBackfill(ClusterState state, List<ResolvedQueue> queues, List<BitSet> overlaps) {
        this.state = state;
        this.queues = queues;
        this.overlaps = overlaps;
        order = new StrictOrder(queues);
        claimable = claimable();
    }

    public static Factory of(List<ResolvedQueue> queues) {
        List<BitSet> overlaps = queues.stream()
                .map(queue -> {
                    BitSet others = new BitSet();
                    queues.stream()
                            .filter(other ->
                                    other.equals(queue) || other.nodes().intersects(queue.nodes()))
                            .forEach(other -> others.set(other.index()));
                    return others;
                })
                .toList();
        return (state, promises, freedEarly) -> new EasyBackfill(state, queues, overlaps);
    }

    @Override
    public boolean goesOn() {
        return order.anyQueueIsOpen() && (firsts.isEmpty() || state.free().freeCores() > 0);
    }

    @Override
    public Optional<Wait> waitOfAll(long cores, long limitSeconds, long ofQueues) {
        BackfillShadow shadow = firsts.isEmpty() ? null : firsts.get(0).shadow;
        return (claimable & ofQueues) == 0
                        && (cores > state.free().freeCores()
                                || (shadow != null && shadow.rulesOut(cores, state.now() + limitSeconds)))
                ? Optional.of(new Wait(Cause.PROTECTED_START, shadow == null ? 0 : shadow.time(), true))
                : Optional.empty();
    }

    @Override
    public Decision decide(long id, List<ResolvedRequest> options) {
        Cause cause = Cause.BEHIND;
        long protectedStart = 0;
        for (int i = 0; i < options.size(); i++) {
            ResolvedRequest option = options.get(i);
            if (order.isClosed(option.queue())) {
                continue;
            }
            if (option.requirements().cores() > state.free().freeCores()) {
                cause = cause == Cause.PROTECTED_START ? cause : Cause.RESOURCES;
                continue;
            }
            List<BackfillShadow> shadows = new ArrayList<>(firsts.size());
            for (First first : firsts) {
                if (first.overlapping.get(option.queue().index())) {
                    shadows.add(first.shadow());
                }
            }
            Optional<Allocation> allocation = BackfillShadow.backfill(option, shadows, state);
            if (allocation.isPresent()) {
                return new Start(option, allocation.get());
            }
            cause = cause == Cause.PROTECTED_START || !shadows.isEmpty() ? Cause.PROTECTED_START : Cause.RESOURCES;
            protectedStart = shadows.isEmpty() ? protectedStart : shadows.get(0).time();
        }
        return new Wait(cause, protectedStart, !claimsItsTurn(options));
    }

    /** Returns whether that changes anything for the jobs behind it. */
    private boolean claimsItsTurn(List<ResolvedRequest> options) {
        // A job in a reservation waits for nodes that nobody else may have anyway.
        boolean isNews = !options.isEmpty()
                && options.get(0).reservation().isEmpty()
                && order.noteWaitingJobIn(options.get(0).queue());
        if (isNews && !isBehindAFirst(options.get(0).queue())) {
            firsts.add(new First(options));
            claimable = claimable();
        }
        return isNews;
    }

    private boolean isBehindAFirst(ResolvedQueue queue) {
        for (First first : firsts) {
            if (first.overlapping.get(queue.index())) {
                return true;
            }
        }
        return false;
    }

    private long claimable() {
        long mask = 0;
        for (ResolvedQueue queue : queues) {
            if (queue.policy() == Policy.FCFS) {
                return -1;
            }
            mask |= queue.policy() == Policy.EASY && !isBehindAFirst(queue) ? queue.bit() : 0;
        }
        return mask;
    }
}
