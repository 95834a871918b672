package org.placewright.model.fabric;

/** Distance in a hypercube: the number of dimensions in which two corners differ. */
public record CubeMetric(Shape.Hypercube cube) implements Metric {
    @Override
    public int hops(int spot, int other) {
        return Integer.bitCount(cube.cornerOf()[spot] ^ cube.cornerOf()[other]);
    }

    @Override
    public long pairwiseHops(int[] count) {
        long[] upperHalf = new long[cube.dimensions()];
        long all = 0;
        for (int spot = 0; spot < count.length; spot++) {
            if (count[spot] > 0) {
                all += count[spot];
                for (int bits = cube.cornerOf()[spot]; bits != 0; bits &= bits - 1) {
                    upperHalf[Integer.numberOfTrailingZeros(bits)] += count[spot];
                }
            }
        }
        long hops = 0;
        for (long upper : upperHalf) {
            hops += upper * (all - upper);
        }
        return hops;
    }
}
