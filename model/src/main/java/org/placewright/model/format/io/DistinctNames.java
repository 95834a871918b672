package org.placewright.model.format.io;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.placewright.model.text.FoldedNames;
import org.placewright.model.text.HostList;

/**
 * Refuses lists that hold too many different names between them. Names are looked at only when the lists' sizes add up to too
 * many, and then only a fingerprint of each is held.
 */
final class DistinctNames {
    private static final int MOST_WAITING = 1 << 16;
    private static final int SLOT_BITS = Integer.numberOfTrailingZeros(HostList.MAX_NAMES) + 1;

    private record Listed(Place place, FoldedNames names) {}

    private final LongConsumer checkSize;
    private final List<Listed> waiting = new ArrayList<>();
    private long atMost;
    private long[] fingerprints = new long[0];
    private int size;

    DistinctNames(LongConsumer checkSize) {
        this.checkSize = checkSize;
    }

    void add(Place place, FoldedNames names) {
        waiting.add(new Listed(place, names));
        atMost += names.size();
        if (waiting.size() == MOST_WAITING) {
            count();
        }
    }

    void finish() {
        if (atMost > HostList.MAX_NAMES) {
            count();
        }
    }

    private void count() {
        fingerprints = fingerprints.length == 0 ? new long[1 << SLOT_BITS] : fingerprints;
        waiting.forEach(list -> list.place().check(() -> list.names().forEach(this::count)));
        waiting.clear();
        atMost = size;
    }

    private void count(String name) {
        long fingerprint = 1;
        for (int i = 0; i < name.length(); i++) {
            fingerprint = (Long.rotateLeft(fingerprint, 29) ^ name.charAt(i)) * 0x9E3779B97F4A7C15L;
        }
        // An empty slot is 0.
        fingerprint |= 1;
        int slot = (int) (fingerprint >>> (Long.SIZE - SLOT_BITS));
        while (fingerprints[slot] != 0 && fingerprints[slot] != fingerprint) {
            slot = (slot + 1) % fingerprints.length;
        }
        if (fingerprints[slot] == 0) {
            fingerprints[slot] = fingerprint;
            checkSize.accept(++size);
        }
    }
}
