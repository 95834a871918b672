package org.placewright.model.fabric;

/** Distance in a hypercube: the number of dimensions in which two corners differ. */
public record CubeMetric(Shape.Hypercube cube) implements Metric {
    @Override
    public int hops(int location, int other) {
        return Integer.bitCount(cube.cornerOf()[location] ^ cube.cornerOf()[other]);
    }

    @Override
    public long pairwiseHops(int[] count) {
        long[] upperHalf = new long[cube.dimensions()];
        long all = 0;
        for (int location = 0; location < count.length; location++) {
            if (count[location] > 0) {
                all += count[location];
                for (int bits = cube.cornerOf()[location]; bits != 0; bits &= bits - 1) {
                    upperHalf[Integer.numberOfTrailingZeros(bits)] += count[location];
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
