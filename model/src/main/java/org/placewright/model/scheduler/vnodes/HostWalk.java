package org.placewright.model.scheduler.vnodes;

import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.pbs.PlaceSpec;
import org.placewright.model.scheduler.pbs.Sharing;
import org.placewright.model.scheduler.pbs.Vnodes;

/**
 * PBS's first fit of a job's chunks on some vnodes. It goes from host to host, and breaks a chunk over the vnodes of one only if it
 * fits on none of them alone. It never takes a choice back, so it can fail where another order would do. It costs the vnodes times the
 * kinds of chunk, and under a {@code node_sort_key} by use also the vnodes for each chunk.
 */
final class HostWalk {
    private final VnodeRequest request;
    private final PlaceSpec place;
    private final Vnodes vnodes;
    private final FreeResources resources;

    /** Those that are up, and that no reservation closes. */
    private final BitSet offered;

    /** Those that hold a chunk already, of a job that scatters. */
    private final BitSet used = new BitSet();

    private Ledger ledger;

    HostWalk(VnodeRequest request, Vnodes vnodes, FreeResources resources, BitSet offered) {
        this.request = request;
        this.vnodes = vnodes;
        this.resources = resources;
        this.offered = offered;
        place = request.place();
        ledger = new Ledger(resources);
    }

    /** The job as it lies on these vnodes, which are in the scheduler's order. */
    Optional<Ledger> on(int[] nodes, VnodeOrder order) {
        boolean packs = place.arrangement() == PlaceSpec.Arrangement.PACK;
        if (!vnodes.hosts().hasVnodes() && (!packs || request.chunkCount() == 1)) {
            return inTurn(nodes, order, false) ? Optional.of(ledger) : Optional.empty();
        }
        int[][] hosts = order.byHost(nodes, vnodes.hosts());
        int[] left = request.chunks().stream().mapToInt(ChunkNeed::count).toArray();
        long missing = request.chunkCount();
        for (int[] host : hosts) {
            long placed = packs ? all(host, order) : some(host, left, hosts.length == 1);
            if (placed > 0 && vnodes.sharing(host[0]).givesHost(place)) {
                IntStream.of(vnodes.hosts().vnodesBeside(host[0])).forEach(ledger::add);
            }
            missing -= placed;
            if (missing == 0) {
                return Optional.of(ledger);
            }
        }
        return Optional.empty();
    }

    /** For the first kind of chunk. */
    boolean hasRoom(int node) {
        ChunkNeed chunk = request.chunks().get(0);
        return isOpen(node, chunk)
                && (ledger.hasRoom(node, chunk)
                        || (chunk.fittingOn(node) == 0
                                && onHost(chunk, 1, vnodes.hosts().vnodesBeside(node), true) > 0));
    }

    /** Places all the chunks on one host, or none. Returns how many. */
    private long all(int[] host, VnodeOrder order) {
        ledger = new Ledger(resources);
        return inTurn(host, order, true) ? request.chunkCount() : 0;
    }

    /** Places as many of the chunks that are left as the host may take, and returns how many. */
    private long some(int[] host, int[] left, boolean isOnlyHost) {
        long placed = 0;
        boolean isScatter = place.arrangement() == PlaceSpec.Arrangement.SCATTER;
        for (int kind = 0; kind < left.length; kind++) {
            while (left[kind] > 0 && !(isScatter && placed > 0)) {
                int more = onHost(
                        request.chunks().get(kind),
                        left[kind],
                        host,
                        isOnlyHost || place.arrangement() != PlaceSpec.Arrangement.VSCATTER);
                if (more == 0) {
                    break;
                }
                left[kind] -= more;
                placed += more;
            }
        }
        return placed;
    }

    /** Each chunk in the order of the request. */
    private boolean inTurn(int[] given, VnodeOrder order, boolean isOneHost) {
        boolean sortsAgain = order.dependsOnUse() && !place.scatters();
        int[] nodes = sortsAgain ? given.clone() : given;
        for (ChunkNeed chunk : request.chunks()) {
            int at = 0;
            for (int left = chunk.count(); left > 0; ) {
                int most = sortsAgain ? 1 : left;
                at = isOneHost ? 0 : firstWithRoom(chunk, nodes, sortsAgain ? 0 : at);
                int placed = isOneHost
                        ? onHost(chunk, most, nodes, true)
                        : at < nodes.length ? take(nodes[at], chunk, most) : 0;
                if (placed == 0) {
                    return false;
                }
                left -= placed;
                if (sortsAgain) {
                    sortAgain(nodes, order);
                }
            }
        }
        return true;
    }

    /** By insertion, since only the vnodes of the last chunk are out of order. */
    private void sortAgain(int[] nodes, VnodeOrder order) {
        for (int at = 1; at < nodes.length; at++) {
            for (int back = at; back > 0 && order.compare(nodes[back], nodes[back - 1], ledger) < 0; back--) {
                int moved = nodes[back];
                nodes[back] = nodes[back - 1];
                nodes[back - 1] = moved;
            }
        }
    }

    private int firstWithRoom(ChunkNeed chunk, int[] nodes, int from) {
        int at = from;
        while (at < nodes.length && !(isOpen(nodes[at], chunk) && ledger.hasRoom(nodes[at], chunk))) {
            at++;
        }
        return at;
    }

    /** Places up to so many chunks, and returns how many. A vnode with room keeps one from being broken even if the job may not have it. */
    private int onHost(ChunkNeed chunk, int most, int[] host, boolean mayBreak) {
        int at = firstWithRoom(chunk, host, 0);
        if (at < host.length) {
            return take(host[at], chunk, most);
        }
        if (!mayBreak || host.length == 1) {
            return 0;
        }
        int open = 0;
        for (int node : host) {
            if (chunk.nodes().get(node) && ledger.hasRoom(node, chunk)) {
                return 0;
            }
            open += isOpen(node, chunk) ? 1 : 0;
        }
        return open > 1
                        && broken(
                                chunk,
                                IntStream.of(host)
                                        .filter(node -> isOpen(node, chunk))
                                        .toArray())
                ? 1
                : 0;
    }

    /** Each resource comes from the first vnodes that have any of it, whichever give the others. */
    private boolean broken(ChunkNeed chunk, int[] open) {
        for (ChunkNeed.Wanted wanted : chunk.amounts()) {
            BitSet counted = new BitSet();
            boolean isThere = wanted.isMetBy(open, node -> {
                int holder = wanted.stock().holderOf(node);
                long left = counted.get(holder) ? 0 : Math.max(0, ledger.left(node, wanted.stock()));
                counted.set(holder);
                return left;
            });
            if (!isThere) {
                return false;
            }
        }
        for (ChunkNeed.Wanted wanted : chunk.amounts()) {
            long missing = wanted.amount();
            for (int at = 0; missing > 0; at++) {
                long part = Math.min(missing, ledger.left(open[at], wanted.stock()));
                if (part > 0) {
                    ledger.take(open[at], wanted.stock(), part);
                    used.set(open[at], place.scatters());
                    missing -= part;
                }
            }
        }
        return true;
    }

    /** As many as the vnode has room for, up to so many. Returns how many. */
    private int take(int node, ChunkNeed chunk, int most) {
        int count = place.scatters() ? 1 : (int) Math.min(most, ledger.room(node, chunk));
        ledger.take(node, chunk, count);
        used.set(node, place.scatters());
        return count;
    }

    private boolean isOpen(int node, ChunkNeed chunk) {
        return chunk.nodes().get(node)
                && offered.get(node)
                && !used.get(node)
                && (resources.isIdle(node) || canShare(node))
                && resources.jobsOn(node) < vnodes.mostJobs(node)
                && !(vnodes.hosts().hasVnodes() && isOnABusyHost(node));
    }

    /** PBS offers nothing more of a vnode whose cores are all taken. */
    private boolean canShare(int node) {
        return resources.freeCores(node) > 0 && !vnodes.sharing(node).isExclusive(place);
    }

    private boolean isOnABusyHost(int node) {
        for (int other : vnodes.hosts().vnodesBeside(node)) {
            Sharing sharing = vnodes.sharing(other);
            if (!resources.isIdle(other) && sharing.givesHost(place) && sharing.isExclusive(place)) {
                return true;
            }
        }
        return false;
    }
}
