package org.placewright.model.scheduler;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/**
 * The jobs that may start, in the order of a pass. They stand in short stretches, each of which knows its smallest and its
 * shortest job, so that a pass can go by a stretch in one step and a removal moves only that stretch.
 */
final class WaitingLine {
    private static final int STRETCH = 32;

    private static final class Stretch {
        final List<Waiting> entries;
        long fewestCores;
        long shortestLimit;
        long passedOverIn = -1;
        long reservedAt;

        Stretch(List<Waiting> entries) {
            this.entries = new ArrayList<>(entries);
            summarise();
        }

        void summarise() {
            fewestCores = Long.MAX_VALUE;
            shortestLimit = Long.MAX_VALUE;
            entries.forEach(this::count);
        }

        void count(Waiting entry) {
            fewestCores = Math.min(fewestCores, entry.cores);
            shortestLimit = Math.min(shortestLimit, entry.shortestLimit);
        }
    }

    private final List<Stretch> stretches = new ArrayList<>();

    void add(Waiting entry) {
        int index = stretches.size() - 1;
        while (index > 0 && entry.goesBefore(stretches.get(index).entries.get(0))) {
            index--;
        }
        if (index < 0) {
            stretches.add(new Stretch(List.of(entry)));
            return;
        }
        Stretch stretch = stretches.get(index);
        int at = stretch.entries.size();
        while (at > 0 && entry.goesBefore(stretch.entries.get(at - 1))) {
            at--;
        }
        stretch.entries.add(at, entry);
        stretch.count(entry);
        if (stretch.entries.size() == 2 * STRETCH) {
            List<Waiting> back = stretch.entries.subList(STRETCH, 2 * STRETCH);
            stretches.add(index + 1, new Stretch(back));
            back.clear();
            stretch.summarise();
        }
    }

    void removeIf(Predicate<Waiting> test) {
        for (Stretch stretch : stretches) {
            if (stretch.entries.removeIf(test)) {
                stretch.summarise();
            }
        }
        stretches.removeIf(stretch -> stretch.entries.isEmpty());
    }

    void sort(Comparator<Waiting> order) {
        List<Waiting> all = entries();
        all.sort(order);
        stretches.clear();
        for (int from = 0; from < all.size(); from += STRETCH) {
            stretches.add(new Stretch(all.subList(from, Math.min(all.size(), from + STRETCH))));
        }
    }

    /** A new list. Those that the last pass went by are told what it found. */
    List<Waiting> entries() {
        List<Waiting> all = new ArrayList<>();
        for (Stretch stretch : stretches) {
            for (Waiting entry : stretch.entries) {
                if (entry.pass < stretch.passedOverIn) {
                    entry.pass = stretch.passedOverIn;
                    entry.cause = Waiting.Cause.RESERVED;
                    entry.reservedAt = stretch.reservedAt;
                }
                all.add(entry);
            }
        }
        return all;
    }

    /** Takes off those that the pass starts. */
    void offerTo(Pass pass) {
        for (int index = 0; index < stretches.size() && pass.isOpen(); index++) {
            Stretch stretch = stretches.get(index);
            if (pass.rulesOut(stretch.fewestCores, stretch.shortestLimit)) {
                stretch.passedOverIn = pass.number;
                stretch.reservedAt = pass.reservedAt();
            } else if (stretch.entries.removeIf(entry -> pass.isOpen() && pass.starts(entry))) {
                stretch.summarise();
                if (stretch.entries.isEmpty()) {
                    stretches.remove(index--);
                }
            }
        }
    }
}
