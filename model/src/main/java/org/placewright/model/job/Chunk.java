package org.placewright.model.job;

import org.placewright.model.cluster.Refusal;
import org.placewright.model.cluster.Words;

/** So many equal units, each of which lies within one node. */
public record Chunk(int count, Unit unit, Resources each) {
    public enum Unit {
        /** Every unit is on a node of its own. */
        NODE,
        /** A node takes as many units as fit. */
        TASK
    }

    public Chunk {
        if (count < 1) {
            throw new Refusal("a job needs at least one " + Words.of(unit));
        }
    }

    public static Chunk nodes(int count) {
        return new Chunk(count, Unit.NODE, Resources.ONE_CORE);
    }

    public static Chunk cores(int count) {
        return new Chunk(count, Unit.TASK, Resources.ONE_CORE);
    }

    @Override
    public String toString() {
        return Words.count(count, Words.of(unit)) + (each.equals(Resources.ONE_CORE) ? "" : " of " + each);
    }
}
