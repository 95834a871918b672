package org.placewright.model.scheduler.backfill;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BookedNodesTest {
    @Test
    void hasTheNodesOfTheBookingsThatAreLeft() {
        Random random = new Random(1);
        int most = 40;
        BookedNodes booked = new BookedNodes(200, most);
        List<BitSet> bookings = new ArrayList<>();
        for (int step = 0; step < 5000; step++) {
            int before = union(bookings).cardinality();
            if (random.nextInt(most) >= bookings.size()) {
                BitSet nodes = new BitSet();
                random.ints(1 + random.nextInt(random.nextBoolean() ? 3 : 300), 0, 200)
                        .forEach(nodes::set);
                bookings.add(nodes);
                booked.add(BookedNodes.Words.of(nodes));
            } else {
                int freed = booked.remove(BookedNodes.Words.of(bookings.remove(random.nextInt(bookings.size()))));
                assertThat(freed).isEqualTo(before - union(bookings).cardinality());
            }
            assertThat(booked.toBitSet()).isEqualTo(union(bookings));
        }
    }

    private static BitSet union(List<BitSet> sets) {
        BitSet all = new BitSet();
        sets.forEach(all::or);
        return all;
    }
}
