package org.placewright.model.scheduler;

import java.util.List;
import org.placewright.model.cluster.Policy;

/** One look at the waiting jobs, in order. It takes those that it starts off the list, and notes on the others why they wait. */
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

    final void run(List<Waiting> waiting) {
        int kept = 0;
        int next = 0;
        while (next < waiting.size() && (openLanes > 0 || holdsPromises()) && goesOn()) {
            Waiting entry = waiting.get(next++);
            entry.pass = number;
            if (!tryToStart(entry)) {
                waiting.set(kept++, entry);
            }
        }
        waiting.subList(kept, next).clear();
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
