package org.placewright.model.replay;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.stream.IntStream;

/** A trace's entries in seven numbers each, less than half the room of as many records, so that millions fit a small heap. */
public final class PackedEntries extends AbstractList<Trace.Entry> implements RandomAccess {
    private static final int WORDS = 7;
    private static final int PAGE = 4096;

    private final List<long[]> pages = new ArrayList<>();

    /** Users, queues, and the ids that are no plain number. */
    private final List<String> texts = new ArrayList<>();

    private final Map<List<String>, Integer> owners = new HashMap<>();
    private int size;
    private boolean inOrder = true;

    /** The list itself, if it is packed and in order already. */
    static List<Trace.Entry> bySubmission(List<Trace.Entry> entries) {
        if (entries instanceof PackedEntries packed && packed.inOrder) {
            return packed;
        }
        long[] times = entries.stream().mapToLong(Trace.Entry::submitted).toArray();
        PackedEntries sorted = new PackedEntries();
        IntStream.range(0, times.length)
                .boxed()
                .sorted(Comparator.comparingLong(at -> times[at]))
                .forEach(at -> sorted.add(entries.get(at)));
        return sorted;
    }

    @Override
    public boolean add(Trace.Entry entry) {
        inOrder &= size == 0 || word(size - 1, 0) <= entry.submitted();
        if (size % PAGE == 0) {
            pages.add(new long[WORDS * PAGE]);
        }
        int owner = owners.computeIfAbsent(List.of(entry.user(), entry.queue()), this::keep);
        long[] words = {
            entry.submitted(),
            entry.estimateSeconds(),
            entry.runSeconds(),
            entry.realWait(),
            isPlainNumber(entry.id()) ? Long.parseLong(entry.id()) : ~keep(List.of(entry.id())),
            (long) entry.line() << 32 | entry.cores(),
            (long) owner << 32 | entry.nodes()
        };
        System.arraycopy(words, 0, pages.get(size / PAGE), size % PAGE * WORDS, WORDS);
        size++;
        return true;
    }

    @Override
    public Trace.Entry get(int index) {
        long id = word(Objects.checkIndex(index, size), 4);
        int owner = (int) (word(index, 6) >> 32);
        return new Trace.Entry(
                id < 0 ? texts.get((int) ~id) : Long.toString(id),
                (int) (word(index, 5) >> 32),
                word(index, 0),
                (int) word(index, 5),
                (int) word(index, 6),
                word(index, 1),
                word(index, 2),
                texts.get(owner),
                texts.get(owner + 1),
                word(index, 3));
    }

    @Override
    public int size() {
        return size;
    }

    private long word(int index, int word) {
        return pages.get(index / PAGE)[index % PAGE * WORDS + word];
    }

    /** Returns where the first of them stands. */
    private int keep(List<String> some) {
        texts.addAll(some);
        return texts.size() - some.size();
    }

    private static boolean isPlainNumber(String id) {
        return !id.isEmpty()
                && id.length() < 19
                && id.charAt(0) != '0'
                && id.chars().allMatch(digit -> digit >= '0' && digit <= '9');
    }
}
