package org.placewright.model.node;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.BitSetUtil;
import org.roaringbitmap.RoaringBitmap;

/** An immutable set of nodes, by their index in one {@link NodeTable}. */
public final class NodeSet {
    public static final NodeSet EMPTY = new NodeSet(new RoaringBitmap());

    private final RoaringBitmap bits;

    private NodeSet(RoaringBitmap bits) {
        this.bits = bits;
    }

    public static NodeSet of(int... nodes) {
        return new NodeSet(RoaringBitmap.bitmapOf(nodes));
    }

    public static NodeSet of(IntStream nodes) {
        return of(nodes.toArray());
    }

    public static NodeSet of(BitSet nodes) {
        return new NodeSet(BitSetUtil.bitmapOf(nodes));
    }

    public static NodeSet firstN(int count) {
        return new NodeSet(RoaringBitmap.bitmapOfRange(0, count));
    }

    public static NodeSet union(Stream<NodeSet> sets) {
        RoaringBitmap union = new RoaringBitmap();
        sets.forEach(set -> union.or(set.bits));
        return new NodeSet(union);
    }

    public NodeSet and(NodeSet other) {
        return new NodeSet(RoaringBitmap.and(bits, other.bits));
    }

    public NodeSet or(NodeSet other) {
        return new NodeSet(RoaringBitmap.or(bits, other.bits));
    }

    public NodeSet minus(NodeSet other) {
        return new NodeSet(RoaringBitmap.andNot(bits, other.bits));
    }

    public NodeSet filter(IntPredicate keep) {
        return of(stream().filter(keep));
    }

    public boolean contains(int node) {
        return bits.contains(node);
    }

    public boolean containsAll(NodeSet other) {
        return shared(other) == other.size();
    }

    public int shared(NodeSet other) {
        return RoaringBitmap.andCardinality(bits, other.bits);
    }

    long countIn(int from, int to) {
        return bits.rangeCardinality(from, to);
    }

    public boolean intersects(NodeSet other) {
        return RoaringBitmap.intersects(bits, other.bits);
    }

    public int size() {
        return bits.getCardinality();
    }

    public boolean isEmpty() {
        return bits.isEmpty();
    }

    public int first() {
        return bits.first();
    }

    public int[] toArray() {
        return bits.toArray();
    }

    public IntStream stream() {
        return Arrays.stream(toArray());
    }

    public BitSet toBitSet() {
        return BitSetUtil.bitsetOf(bits);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NodeSet set && bits.equals(set.bits);
    }

    /** Not the bitmap's own hash, which differs between two encodings of one set. */
    @Override
    public int hashCode() {
        return isEmpty() ? 0 : 31 * (31 * size() + first()) + bits.last();
    }

    @Override
    public String toString() {
        return bits.toString();
    }
}
