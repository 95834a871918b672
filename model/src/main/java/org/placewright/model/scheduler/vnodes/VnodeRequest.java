package org.placewright.model.scheduler.vnodes;

import java.util.List;
import java.util.stream.Stream;
import org.placewright.model.node.NodeSet;
import org.placewright.model.scheduler.pbs.PlaceSpec;

/**
 * What PBS's scheduler looks for.
 *
 * @param totals the job's amounts as a whole, of the resources with the flag q. A default can make them larger than those of its chunks.
 * @param byBuckets whether it is placed by {@link Buckets}
 */
public record VnodeRequest(List<ChunkNeed> chunks, PlaceSpec place, List<ChunkNeed.Wanted> totals, boolean byBuckets) {
    public long chunkCount() {
        return chunks.stream().mapToLong(ChunkNeed::count).sum();
    }

    /** PBS's coarse test of a set: its sums, its number of vnodes, and each condition met by some vnode. */
    boolean isHeldByTotalsOf(NodeSet set) {
        if (place.scatters() && set.size() < chunkCount()) {
            return false;
        }
        int[] nodes = set.toArray();
        return chunks.stream().flatMap(chunk -> chunk.conditions().stream()).allMatch(set::intersects)
                && Stream.concat(totals.stream(), chunks.stream().flatMap(chunk -> chunk.amounts().stream()))
                        .allMatch(wanted -> wanted.isMetBy(nodes, wanted.stock()::ownTotal));
    }
}
