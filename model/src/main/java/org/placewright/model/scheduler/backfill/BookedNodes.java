package org.placewright.model.scheduler.backfill;

import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * The nodes of the bookings that are in one job's way, as those come and go. It counts each node's bookings in binary, with one
 * word for the same digit of 64 nodes, so a booking costs a few steps for each word in which it has a node.
 */
final class BookedNodes {
    /** A set of nodes as those of its words that are not 0, and their places. */
    record Words(int[] places, long[] bits) {
        static Words of(BitSet nodes) {
            long[] all = nodes.toLongArray();
            int[] places =
                    IntStream.range(0, all.length).filter(at -> all[at] != 0).toArray();
            return new Words(
                    places, IntStream.of(places).mapToLong(at -> all[at]).toArray());
        }
    }

    private final int digits;
    private final long[] counts;
    private final long[] booked;

    BookedNodes(int nodes, int mostBookings) {
        digits = Integer.SIZE - Integer.numberOfLeadingZeros(mostBookings);
        booked = new long[(nodes + Long.SIZE - 1) / Long.SIZE];
        counts = new long[booked.length * digits];
    }

    void add(Words nodes) {
        for (int at = 0; at < nodes.places.length; at++) {
            long carry = nodes.bits[at];
            booked[nodes.places[at]] |= carry;
            for (int digit = nodes.places[at] * digits; carry != 0; digit++) {
                counts[digit] ^= carry;
                carry &= ~counts[digit];
            }
        }
    }

    /** Returns how many of these nodes are no longer booked at all. */
    int remove(Words nodes) {
        int freed = 0;
        for (int at = 0; at < nodes.places.length; at++) {
            int word = nodes.places[at];
            long borrow = nodes.bits[at];
            long left = 0;
            for (int digit = word * digits; digit < (word + 1) * digits; digit++) {
                counts[digit] ^= borrow;
                borrow &= counts[digit];
                left |= counts[digit];
            }
            freed += Long.bitCount(booked[word] & ~left);
            booked[word] = left;
        }
        return freed;
    }

    BitSet toBitSet() {
        return BitSet.valueOf(booked);
    }
}
