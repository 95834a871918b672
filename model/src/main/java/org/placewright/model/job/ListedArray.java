package org.placewright.model.job;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The waiting tasks of an array that Slurm lists as one job, such as {@code 22_[3-10%2]}. That job has the last of as many of our
 * ids as it has tasks, so that each task has one when they are told apart.
 */
public record ListedArray(String name, List<ListedArray.Range> ranges, int mostRunning) {
    /** So many of one array are told apart. The last stands for all the others. */
    public static final int MOST_TASKS = 10_000;

    private static final Pattern REST = Pattern.compile("(\\d+)_\\[([^%]*)(?:%(\\d{1,9}))?]?");
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9})(?::(\\d{1,9}))?)?");

    public record Range(int first, int last, int step) {}

    public static Optional<ListedArray> restOf(String externalId) {
        return Optional.of(externalId)
                .filter(id -> id.contains("_["))
                .map(REST::matcher)
                .filter(Matcher::matches)
                .map(rest -> new ListedArray(
                        rest.group(1),
                        RANGE.matcher(rest.group(2))
                                .results()
                                .map(range -> new Range(
                                        Integer.parseInt(range.group(1)),
                                        Integer.parseInt(Objects.requireNonNullElse(range.group(2), range.group(1))),
                                        Math.max(1, Integer.parseInt(Objects.requireNonNullElse(range.group(3), "1")))))
                                .toList(),
                        rest.group(3) == null || rest.group(3).equals("0")
                                ? Packing.ANY
                                : Integer.parseInt(rest.group(3))));
    }

    /** How many of our ids a listed job needs. */
    public static int idsFor(Job job) {
        return (int) Math.min(MOST_TASKS, job.tasksInArray());
    }

    /** A job for each task, in their order. Any other job stands for itself. */
    public static List<Job> tasksOf(Job job) {
        Optional<ListedArray> rest =
                restOf(job.externalId()).filter(array -> job.state() == JobState.QUEUED && array.size() > 1);
        if (rest.isEmpty()) {
            return List.of(job);
        }
        int[] indexes = rest.get().ranges.stream()
                .flatMapToInt(range -> IntStream.iterate(range.first, at -> at <= range.last, at -> at + range.step))
                .limit(MOST_TASKS)
                .toArray();
        long first = job.id() - indexes.length + 1;
        return IntStream.range(0, indexes.length)
                .mapToObj(at -> job.asTask(first + at, new Job.ArrayElement(first, indexes[at], rest.get().mostRunning))
                        .with(job.site().withId(rest.get().name + "_" + indexes[at])))
                .toList();
    }

    public long size() {
        return Math.max(
                1,
                ranges.stream()
                        .mapToLong(range -> Math.max(0, ((long) range.last - range.first) / range.step + 1))
                        .sum());
    }
}
