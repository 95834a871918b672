package org.placewright.model.store;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.job.Job;

/**
 * What one row of the table of jobs stands for: a job, or tasks of an array that differ only in their ids and indexes. Those have
 * not started, since no two run alike.
 */
record LikeTasks(Job first, int count, int indexStep) {
    /** The jobs must come in the order of their ids. */
    static List<LikeTasks> of(Collection<Job> jobs) {
        List<LikeTasks> rows = new ArrayList<>();
        for (Job job : jobs) {
            Optional<LikeTasks> longer = rows.isEmpty()
                    ? Optional.empty()
                    : rows.get(rows.size() - 1).followedBy(job);
            if (longer.isPresent()) {
                rows.set(rows.size() - 1, longer.get());
            } else {
                rows.add(new LikeTasks(job, 1, 0));
            }
        }
        return rows;
    }

    private Optional<LikeTasks> followedBy(Job next) {
        if (first.element().isEmpty()
                || next.element().isEmpty()
                || !first.state().isWaiting()) {
            return Optional.empty();
        }
        int step = count > 1
                ? indexStep
                : next.element().get().index() - first.element().get().index();
        return Optional.of(new LikeTasks(first, count + 1, step))
                .filter(longer -> longer.task(count).equals(next));
    }

    long lastId() {
        return first.id() + count - 1;
    }

    Stream<Job> jobs() {
        return count == 1 ? Stream.of(first) : IntStream.range(0, count).mapToObj(this::task);
    }

    private Job task(int at) {
        Job.ArrayElement place = first.element().orElseThrow();
        return first.asTask(
                first.id() + at,
                new Job.ArrayElement(place.array(), place.index() + at * indexStep, place.mostRunning()));
    }
}
