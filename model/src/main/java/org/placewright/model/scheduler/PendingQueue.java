package org.placewright.model.scheduler;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.placewright.model.scheduler.backfill.Backfill;

/**
 * The eligible jobs, in the order of a pass. They stand in short segments, each of which knows its smallest and its
 * shortest job, so that a pass can skip a segment in one step and a removal moves only that segment.
 */
final class PendingQueue {
    private static final int SEGMENT_SIZE = 32;

    private static final class Segment {
        final List<WaitingJob> entries;
        long fewestCores;
        long shortestLimit;
        long skippedIn = -1;
        Backfill.Wait decision = Backfill.Wait.BEHIND;

        Segment(List<WaitingJob> entries) {
            this.entries = new ArrayList<>(entries);
            summarise();
        }

        void summarise() {
            fewestCores = Long.MAX_VALUE;
            shortestLimit = Long.MAX_VALUE;
            entries.forEach(this::count);
        }

        void count(WaitingJob entry) {
            fewestCores = Math.min(fewestCores, entry.jobClass.cores);
            shortestLimit = Math.min(shortestLimit, entry.jobClass.shortestLimit);
        }
    }

    private final List<Segment> segments = new ArrayList<>();

    void add(WaitingJob entry) {
        int index = segments.size() - 1;
        while (index > 0 && entry.goesBefore(segments.get(index).entries.get(0))) {
            index--;
        }
        if (index < 0) {
            segments.add(new Segment(List.of(entry)));
            return;
        }
        Segment segment = segments.get(index);
        int at = segment.entries.size();
        while (at > 0 && entry.goesBefore(segment.entries.get(at - 1))) {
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
        for (Segment segment : segments) {
            if (segment.entries.removeIf(test)) {
                segment.summarise();
            }
        }
        segments.removeIf(segment -> segment.entries.isEmpty());
    }

    void sort(Comparator<WaitingJob> order) {
        List<WaitingJob> all = entries();
        all.sort(order);
        segments.clear();
        for (int from = 0; from < all.size(); from += SEGMENT_SIZE) {
            segments.add(new Segment(all.subList(from, Math.min(all.size(), from + SEGMENT_SIZE))));
        }
    }

    /** A new list. Those that the last pass skipped are told what it found. */
    List<WaitingJob> entries() {
        List<WaitingJob> all = new ArrayList<>();
        for (Segment segment : segments) {
            for (WaitingJob entry : segment.entries) {
                if (entry.pass < segment.skippedIn) {
                    entry.pass = segment.skippedIn;
                    entry.decision = segment.decision;
                }
                all.add(entry);
            }
        }
        return all;
    }

    /** Hands the jobs to a test in order, and takes off those that pass it. It skips what the backfill rules out. */
    void startWhere(Predicate<WaitingJob> starts, Backfill backfill, long pass) {
        for (int index = 0; index < segments.size() && backfill.goesOn(); index++) {
            Segment segment = segments.get(index);
            Optional<Backfill.Wait> ofAll = backfill.waitOfAll(segment.fewestCores, segment.shortestLimit);
            if (ofAll.isPresent()) {
                segment.skippedIn = pass;
                segment.decision = ofAll.get();
            } else if (segment.entries.removeIf(entry -> backfill.goesOn() && starts.test(entry))) {
                segment.summarise();
                if (segment.entries.isEmpty()) {
                    segments.remove(index--);
                }
            }
        }
    }
}
