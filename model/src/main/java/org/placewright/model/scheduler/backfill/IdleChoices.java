package org.placewright.model.scheduler.backfill;

import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.Optional;
import org.placewright.model.node.NodeSet;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.ResolvedRequest;

/** Chooses among idle nodes. A job's booking mostly has the same ones to choose from in one pass as in the last, so choices are remembered. */
public final class IdleChoices {
    private static final int MOST_REMEMBERED = 4_000;

    private record Choice(BitSet avoided, Optional<BitSet> nodes) {}

    private final ClusterState state;
    private final IdentityHashMap<ResolvedRequest, Choice> latest = new IdentityHashMap<>();

    public IdleChoices(ClusterState state) {
        this.state = state;
    }

    /** Callers must not change the sets. */
    Optional<BitSet> of(ResolvedRequest request, long time, BitSet avoided) {
        if (state.dependsOnMoreThanRoom(request, time)) {
            return choose(request, time, avoided);
        }
        Choice choice = latest.get(request);
        if (choice == null || !choice.avoided.equals(avoided)) {
            choice = new Choice(avoided, choose(request, time, avoided));
            if (latest.size() > MOST_REMEMBERED) {
                latest.clear();
            }
            latest.put(request, choice);
        }
        return choice.nodes;
    }

    private Optional<BitSet> choose(ResolvedRequest request, long time, BitSet avoided) {
        return state.allocate(request, state.idle(), time, avoided)
                .map(place -> NodeSet.of(place.nodes()).toBitSet());
    }
}
