package org.placewright.model.replay;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.RandomAccess;
import java.util.stream.IntStream;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.job.Request;

/**
 * The {@link LoggedJobs} of a workload in seven numbers each, so that millions fit a small heap. Like jobs share their chunks,
 * and the rest of their request but for its times, so a further field of a request is kept without a change here. Adding and
 * getting a job take constant time.
 */
public final class PackedJobs extends AbstractList<Job> implements RandomAccess {
    private static final int PAGE = 4096;
    private static final long NOT_STARTED = Long.MIN_VALUE;
    private static final List<Chunk> NO_SIZE = LoggedJobs.size(1, 0);

    private enum Column {
        SUBMITTED,
        STARTED,
        LIMIT,
        RUN_TIME,
        LINE,
        /** The id itself if it is a plain number, or else the complement of its index among the texts. */
        EXTERNAL_ID,
        /** The index of the request in the upper half, and that of the chunks in the lower. */
        REQUEST
    }

    private static final int COLUMNS = Column.values().length;

    /** Each distinct value once, by its index. */
    private static final class Pool<T> {
        private final List<T> values = new ArrayList<>();
        private final Map<T, Integer> indexes = new HashMap<>();

        int indexOf(T value) {
            return indexes.computeIfAbsent(value, fresh -> {
                values.add(fresh);
                return values.size() - 1;
            });
        }
    }

    private final List<long[]> pages = new ArrayList<>();
    private final List<String> texts = new ArrayList<>();
    private final Pool<Request> requests = new Pool<>();
    private final Pool<List<Chunk>> chunks = new Pool<>();
    private int size;
    private boolean inOrder = true;

    /** The list itself, if it is packed and in order already. */
    static List<Job> bySubmission(List<Job> jobs) {
        if (jobs instanceof PackedJobs packed && packed.inOrder) {
            return packed;
        }
        long[] times = jobs.stream().mapToLong(Job::submitted).toArray();
        PackedJobs sorted = new PackedJobs();
        IntStream.range(0, times.length)
                .boxed()
                .sorted(Comparator.comparingLong(at -> times[at]))
                .forEach(at -> sorted.add(jobs.get(at)));
        return sorted;
    }

    @Override
    public boolean add(Job job) {
        inOrder &= size == 0 || value(size - 1, Column.SUBMITTED) <= job.submitted();
        if (size % PAGE == 0) {
            pages.add(new long[COLUMNS * PAGE]);
        }
        Request shared = job.request().withChunks(NO_SIZE).timed(OptionalLong.empty(), OptionalLong.empty());
        long[] row = {
            job.submitted(),
            job.started().orElse(NOT_STARTED),
            LoggedJobs.limitSeconds(job),
            LoggedJobs.runSeconds(job),
            job.id(),
            packedId(job.externalId()),
            (long) requests.indexOf(shared) << 32 | chunks.indexOf(job.request().chunks())
        };
        System.arraycopy(row, 0, pages.get(size / PAGE), size % PAGE * COLUMNS, COLUMNS);
        size++;
        return true;
    }

    @Override
    public Job get(int index) {
        long id = value(Objects.checkIndex(index, size), Column.EXTERNAL_ID);
        long indexes = value(index, Column.REQUEST);
        Request request = requests.values
                .get((int) (indexes >> 32))
                .withChunks(chunks.values.get((int) indexes))
                .timed(value(index, Column.LIMIT), value(index, Column.RUN_TIME));
        Job job = LoggedJobs.of(
                value(index, Column.LINE),
                id < 0 ? texts.get((int) ~id) : Long.toString(id),
                request,
                value(index, Column.SUBMITTED));
        long started = value(index, Column.STARTED);
        return started == NOT_STARTED ? job : LoggedJobs.startedAt(job, started);
    }

    @Override
    public int size() {
        return size;
    }

    @SuppressWarnings("EnumOrdinal")
    private long value(int index, Column column) {
        return pages.get(index / PAGE)[index % PAGE * COLUMNS + column.ordinal()];
    }

    private long packedId(String id) {
        if (!id.isEmpty()
                && id.length() < 19
                && id.charAt(0) != '0'
                && id.chars().allMatch(digit -> digit >= '0' && digit <= '9')) {
            return Long.parseLong(id);
        }
        texts.add(id);
        return ~(texts.size() - 1);
    }
}
