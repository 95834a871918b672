package org.placewright.model.scheduler;

import java.util.List;
import org.placewright.model.cluster.Policy;

/** One look at the waiting jobs, in order. It notes on those that it does not start why they wait. */
abstract class Pass {
    interface Starter {
        void start(Waiting entry, Demand demand, Grant grant);
    }

    final Board board;
    final Gates gates;
    final Starter starter;
    final long number;

    private final List<Lane> lanes;
    private final boolean[] heldBack;
    private final boolean[] stuck;
    private int openLanes;

    Pass(Board board, Gates gates, Starter starter, long number) {
        this.board = board;
        this.gates = gates;
        this.starter = starter;
        this.number = number;
        lanes = board.machine().lanes();
        heldBack = new boolean[lanes.size()];
        stuck = new boolean[lanes.size()];
        openLanes = lanes.size();
    }

    final boolean isOpen() {
        return (openLanes > 0 || holdsPromises()) && goesOn();
    }

    final boolean starts(Waiting entry) {
        entry.pass = number;
        return tryToStart(entry);
    }

    /** Whether jobs of at least this size and length can neither start nor hold another back. */
    boolean rulesOut(long cores, long limitSeconds) {
        return false;
    }

    /** When the job that the others may not delay is to start, or 0. */
    long reservedAt() {
        return 0;
    }

    /** Whether a further job could start or need a look. */
    abstract boolean goesOn();

    abstract boolean holdsPromises();

    abstract boolean tryToStart(Waiting entry);

    final boolean isHeldBack(Demand demand) {
        return heldBack[demand.lane().index()];
    }

    /** A job that waits closes the first-come-first-served queues that share nodes with its own. Says whether it claims its turn. */
    final boolean waitsIn(Lane lane) {
        if (lane.policy() == Policy.GREEDY) {
            return false;
        }
        if (!stuck[lane.index()]) {
            stuck[lane.index()] = true;
            for (Lane other : lanes) {
                if (other.policy() == Policy.FCFS
                        && !heldBack[other.index()]
                        && other.nodes().intersects(lane.nodes())) {
                    heldBack[other.index()] = true;
                    openLanes--;
                }
            }
        }
        return true;
    }
}
