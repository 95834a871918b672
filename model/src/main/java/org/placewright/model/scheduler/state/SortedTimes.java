package org.placewright.model.scheduler.state;

/** A search in times that rise, of which several may be equal. */
public final class SortedTimes {
    private SortedTimes() {}

    /** Among the first so many. */
    public static int countUpTo(long[] times, int size, long time) {
        int low = 0;
        for (int high = size; low < high; ) {
            int middle = (low + high) >>> 1;
            low = times[middle] <= time ? middle + 1 : low;
            high = times[middle] <= time ? high : middle;
        }
        return low;
    }
}
