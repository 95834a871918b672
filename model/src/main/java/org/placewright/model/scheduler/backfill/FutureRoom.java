package org.placewright.model.scheduler.backfill;

import java.util.BitSet;
import java.util.Optional;
import java.util.function.IntPredicate;

/** The room that one job would find, as the {@link Timetable} goes forward through time. */
interface FutureRoom {
    /** No earlier time could hold the job. */
    long firstChance();

    /** Ends the running jobs whose limit is up by then, and returns the next such time. */
    long moveTo(long time);

    /** With 1, a booking comes into the job's way, and with -1 it goes out of it. */
    void block(Timetable.Slot slot, int change);

    /** Whether there is more room than at the last {@link #place}. */
    boolean hasGrown();

    /** By a count that is needed for a place, and not enough for one. */
    boolean mayHold();

    /** The nodes that the job may have and that no booking blocks, busy or not. */
    IntPredicate unblocked();

    Optional<BitSet> place(long time);

    /** Its work so far, in nodes looked at. */
    long steps();
}
