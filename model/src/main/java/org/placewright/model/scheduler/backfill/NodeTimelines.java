package org.placewright.model.scheduler.backfill;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.placewright.model.scheduler.nodes.Allocation;
import org.placewright.model.scheduler.nodes.FreeResources;

/** What each node gives and gets back at the steps of a {@link ResourceTimeline}. */
final class NodeTimelines {
    /** At one instant, what is released comes first. */
    private static final Comparator<Change> ORDER =
            Comparator.comparingLong(Change::time).thenComparing(Change::takes);

    /** @param at the node's place in the allocation */
    private record Change(long time, boolean takes, Allocation allocation, int at) {}

    private final Map<Integer, List<Change>> ofNode = new HashMap<>();

    void add(long time, boolean takes, Allocation allocation) {
        for (int at = 0; at < allocation.nodes().length; at++) {
            Change change = new Change(time, takes, allocation, at);
            List<Change> changes = ofNode.computeIfAbsent(allocation.nodes()[at], any -> new ArrayList<>(2));
            int place = Collections.binarySearch(changes, change, ORDER);
            changes.add(place < 0 ? -place - 1 : place, change);
        }
    }

    void remove(long time, boolean takes, Allocation allocation) {
        for (int at = 0; at < allocation.nodes().length; at++) {
            Objects.requireNonNull(ofNode.get(allocation.nodes()[at])).remove(new Change(time, takes, allocation, at));
        }
    }

    /**
     * What stays free throughout a window that only moves forward. It works a node out again only if something has changed there
     * at one of the window's edges.
     */
    final class Window {
        private final FreeResources now;
        private final FreeResources least;
        private final FreeResources moving;
        private final BitSet stale = new BitSet();

        Window(FreeResources now) {
            this.now = now;
            least = new FreeResources(now);
            moving = new FreeResources(now);
        }

        /** For an allocation that begins or ends at a step which one of the edges has passed. */
        void passed(Allocation allocation) {
            for (int node : allocation.nodes()) {
                stale.set(node);
            }
        }

        FreeResources free(long start, long end) {
            for (int node = stale.nextSetBit(0); node >= 0; node = stale.nextSetBit(node + 1)) {
                moving.copy(now, node);
                List<Change> changes = Objects.requireNonNull(ofNode.get(node));
                int at = 0;
                for (; at < changes.size() && changes.get(at).time <= start; at++) {
                    apply(changes.get(at));
                }
                least.copy(moving, node);
                for (; at < changes.size() && changes.get(at).time < end; at++) {
                    apply(changes.get(at));
                    least.lowerTo(moving, node);
                }
            }
            stale.clear();
            return least;
        }

        private void apply(Change change) {
            moving.change(change.allocation, change.at, change.takes ? -1 : 1);
        }
    }
}
