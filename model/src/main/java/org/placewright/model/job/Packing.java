package org.placewright.model.job;

/**
 * How a chunk's units are laid over nodes.
 *
 * @param perNode what it needs on each of its nodes, however many units stand there
 * @param mostNodes for a chunk of nodes, a number above its count means "as many as are free, up to this"
 * @param gpus a total to be had from its nodes together, at least one from each
 */
public record Packing(Resources perNode, int mostPerNode, int leastNodes, int mostNodes, int gpus) {
    public static final int ANY = Integer.MAX_VALUE;
    public static final Packing FREE = new Packing(Resources.NONE, ANY, 1, ANY, 0);

    public Packing onNodes(int least, int most) {
        return new Packing(perNode, mostPerNode, least, most, gpus);
    }
}
