package org.placewright.model.job;

import org.placewright.model.resource.Resources;
import org.placewright.model.text.Refusal;

/**
 * How a chunk's units are laid over nodes.
 *
 * @param perNode what it needs on each of its nodes, however many units stand there
 * @param mostNodes for a chunk of nodes, a number above its count means "as many as are free, up to this"
 * @param total an amount of at most one kind, to be had from its nodes together and at least one from each
 */
public record Packing(Resources perNode, int mostPerNode, int leastNodes, int mostNodes, Resources total) {
    public static final int ANY = Integer.MAX_VALUE;
    public static final Packing FREE = new Packing(Resources.NONE, ANY, 1, ANY, Resources.NONE);

    public Packing {
        if (total.amounts().size() > 1) {
            throw new Refusal("a job can ask for a total of only one resource");
        }
    }

    public Packing onNodes(int least, int most) {
        return new Packing(perNode, mostPerNode, least, most, total);
    }

    /** How much the total is, or 0. */
    public int totalCount() {
        return total.isEmpty() ? 0 : (int) Math.min(ANY, total.amounts().get(0).count());
    }
}
