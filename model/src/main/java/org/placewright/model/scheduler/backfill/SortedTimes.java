package org.placewright.model.scheduler.backfill;

/** Times that rise, of which several may be equal. */
record SortedTimes(long[] times, int size) {
    int countUpTo(long time) {
        int low = 0;
        for (int high = size; low < high; ) {
            int middle = (low + high) >>> 1;
            low = times[middle] <= time ? middle + 1 : low;
            high = times[middle] <= time ? high : middle;
        }
        return low;
    }
}
