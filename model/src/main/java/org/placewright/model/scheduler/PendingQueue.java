package org.placewright.model.scheduler;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.placewright.model.scheduler.backfill.Backfill;

/**
 * The eligible jobs, in the order of a pass. They stand in short segments, each of which knows its smallest and its
 * shortest job, so that a pass can skip a segment in one step and a removal moves only that segment.
 */
final class PendingQueue implements Iterable<WaitingJob> {
    private static final int SEGMENT_SIZE = 32;

    private static final class Segment {
        final List<WaitingJob> entries;
        long fewestCores;
        long shortestLimit;
        long queues;
        long skippedIn = -1;
        Backfill.Wait decision = Backfill.Wait.BEHIND;

        Segment(List<WaitingJob> entries) {
            this.entries = new ArrayList<>(entries);
            summarise();
        }

        void summarise() {
            fewestCores = Long.MAX_VALUE;
            shortestLimit = Long.MAX_VALUE;
            queues = 0;
            entries.forEach(this::count);
        }

        void inform(WaitingJob entry) {
            if (entry.pass < skippedIn) {
                entry.pass = skippedIn;
                entry.decision = decision;
            }
        }

        void count(WaitingJob entry) {
            fewestCores = Math.min(fewestCores, entry.jobClass.cores);
            shortestLimit = Math.min(shortestLimit, entry.jobClass.shortestLimit);
            queues |= entry.jobClass.queues;
        }
    }

    private final List<Segment> segments = new ArrayList<>();

    private int size;

    int size() {
        return size;
    }

    void add(WaitingJob entry) {
        size++;
        if (segments.isEmpty()) {
            segments.add(new Segment(List.of(entry)));
            return;
        }
        int index = indexOf(entry);
        Segment segment = segments.get(index);
        int at = segment.entries.size();
        while (at > 0 && WaitingJob.ORDER.compare(entry, segment.entries.get(at - 1)) < 0) {
            at--;
        }
        segment.entries.add(at, entry);
        segment.count(entry);
        if (segment.entries.size() == 2 * SEGMENT_SIZE) {
            List<WaitingJob> back = segment.entries.subList(SEGMENT_SIZE, 2 * SEGMENT_SIZE);
            segments.add(index + 1, new Segment(back));
            back.clear();
            segment.summarise();
        }
    }

    void removeIf(Predicate<WaitingJob> test) {
        segments.forEach(segment -> removeFrom(segment, test));
        segments.removeIf(segment -> segment.entries.isEmpty());
    }

    /** It looks no further than the last of so many jobs that have started. */
    void removeStarted(int count) {
        for (int index = 0, left = size - count; size > left; index++) {
            removeFrom(segments.get(index), entry -> entry.hasStarted);
            if (segments.get(index).entries.isEmpty()) {
                segments.remove(index--);
            }
        }
    }

    private void removeFrom(Segment segment, Predicate<WaitingJob> test) {
        int before = segment.entries.size();
        if (segment.entries.removeIf(test)) {
            segment.summarise();
            size -= before - segment.entries.size();
        }
    }

    void sort(ToDoubleFunction<WaitingJob> rank) {
        List<WaitingJob> all = entries();
        all.forEach(entry -> entry.rank = rank.applyAsDouble(entry));
        all.sort(WaitingJob.ORDER);
        segments.clear();
        for (int from = 0; from < all.size(); from += SEGMENT_SIZE) {
            segments.add(new Segment(all.subList(from, Math.min(all.size(), from + SEGMENT_SIZE))));
        }
    }

    @Override
    public Iterator<WaitingJob> iterator() {
        return new Iterator<>() {
            private int segment;
            private int at;

            @Override
            public boolean hasNext() {
                return segment < segments.size();
            }

            @Override
            public WaitingJob next() {
                List<WaitingJob> entries = segments.get(segment).entries;
                WaitingJob entry = entries.get(at++);
                if (at == entries.size()) {
                    segment++;
                    at = 0;
                }
                return entry;
            }
        };
    }

    /** A new list. Those that the last pass skipped are told what it found. */
    List<WaitingJob> entries() {
        List<WaitingJob> all = new ArrayList<>();
        for (Segment segment : segments) {
            for (WaitingJob entry : segment.entries) {
                segment.inform(entry);
                all.add(entry);
            }
        }
        return all;
    }

    /** Tells one job what the last pass found for it, if that skipped it. */
    WaitingJob refreshed(WaitingJob entry) {
        segments.get(indexOf(entry)).inform(entry);
        return entry;
    }

    /** Hands the jobs to a test in order, and takes off those that pass it. It skips what the backfill rules out. */
    void startWhere(Predicate<WaitingJob> starts, Backfill backfill, long pass) {
        for (int index = 0; index < segments.size() && backfill.goesOn(); index++) {
            Segment segment = segments.get(index);
            Optional<Backfill.Wait> ofAll =
                    backfill.waitOfAll(segment.fewestCores, segment.shortestLimit, segment.queues);
            if (ofAll.isPresent()) {
                segment.skippedIn = pass;
                segment.decision = ofAll.get();
            } else {
                removeFrom(segment, entry -> backfill.goesOn() && starts.test(entry));
                if (segment.entries.isEmpty()) {
                    segments.remove(index--);
                }
            }
        }
    }

    /** The segment in which a job belongs. */
    private int indexOf(WaitingJob entry) {
        int index = segments.size() - 1;
        for (int low = 0; low < index; ) {
            int middle = (low + index + 1) / 2;
            boolean isBefore =
                    WaitingJob.ORDER.compare(entry, segments.get(middle).entries.get(0)) < 0;
            low = isBefore ? low : middle;
            index = isBefore ? middle - 1 : index;
        }
        return index;
    }
}
