package org.placewright.model.tuning;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.placewright.model.job.Job;
import org.placewright.model.replay.LoggedJobs;
import org.placewright.model.replay.PackedJobs;
import org.placewright.model.replay.Trace;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * Some stretches of a log, all of one length. A workload is made by drawing stretches at random and putting them end to end (a block
 * bootstrap), which keeps the log's load and its bursts. Making one costs its jobs.
 */
final class LogPart {
    static final int LEAST_JOBS = 50;

    private static final long DAY = 86_400;
    private static final int STRETCHES = 48;
    private static final int LEAST_DAYS = 16;
    private static final int JOBS_OF_A_WORKLOAD = 2_000;

    /** A workload is so many times as long as a typical run, so that the queue has time to build up from an idle cluster. */
    private static final int RUNS_OF_A_WORKLOAD = 10;

    /** The search sees two thirds of a log, and is judged on the rest. */
    record Split(LogPart searched, LogPart unseen) {}

    /** The jobs from one index of the log to another, which arrived from this time on. */
    private record Stretch(long start, int from, int to) {
        int size() {
            return to - from;
        }
    }

    private final Trace log;
    private final List<Stretch> stretches;
    private final long length;
    private final int drawn;
    private final long seed;

    private LogPart(Trace log, List<Stretch> stretches, long length, int drawn, long seed) {
        this.log = log;
        this.stretches = stretches;
        this.length = length;
        this.drawn = drawn;
        this.seed = seed;
    }

    /** Of each three stretches that follow each other, one stays unseen. In a long log they are whole days. */
    static Split split(Trace log, long seed) {
        List<Job> jobs = log.jobs();
        if (jobs.size() < LEAST_JOBS) {
            throw new Refusal(
                    "the log has " + Words.count(jobs.size(), "job") + ", and tuning needs at least " + LEAST_JOBS);
        }
        long start = wholeFrom(log);
        long span = log.lastSubmission() - start + 1;
        if (span < STRETCHES) {
            throw new Refusal("the log's jobs all arrive within a minute, so it cannot be split by time");
        }
        long length = span >= LEAST_DAYS * DAY ? DAY : (span + STRETCHES - 1) / STRETCHES;
        long[] times = jobs.stream().mapToLong(Job::submitted).toArray();
        List<Stretch> all = new ArrayList<>();
        int from = (int) LongStream.of(times).filter(time -> time < start).count();
        for (long at = start; from < times.length; at += length) {
            int to = from;
            while (to < times.length && times[to] < at + length) {
                to++;
            }
            all.add(new Stretch(at, from, to));
            from = to;
        }
        long wanted = Math.max(span * JOBS_OF_A_WORKLOAD / jobs.size(), (long) (RUNS_OF_A_WORKLOAD * typicalRun(jobs)));
        int drawn = (int) Math.min(all.size(), Math.max(2, (wanted + length - 1) / length));
        Random random = new Random(seed);
        List<Stretch> searched = new ArrayList<>();
        List<Stretch> unseen = new ArrayList<>();
        int unseenJobs = 0;
        for (int at = 0; at < all.size(); at += 3) {
            // The one that leaves the unseen jobs nearest to a third, so that a log of a few bursts is shared too.
            List<Stretch> three = new ArrayList<>(all.subList(at, Math.min(all.size(), at + 3)));
            int lacking = (three.get(three.size() - 1).to - all.get(0).from) / 3 - unseenJobs;
            Collections.shuffle(three, random);
            Stretch kept = Collections.min(
                    three,
                    Comparator.comparingInt(
                            stretch -> 4 * Math.abs(stretch.size() - lacking) / Math.max(1, jobs.size() / all.size())));
            three.remove(kept);
            unseenJobs += kept.size();
            unseen.add(kept);
            searched.addAll(three);
        }
        Split split = new Split(
                new LogPart(log, searched, length, drawn, random.nextLong()),
                new LogPart(log, unseen, length, drawn, random.nextLong()));
        if (Math.min(split.searched.size(), split.unseen.size()) < LEAST_JOBS / 10) {
            throw new Refusal(
                    "nearly all of the log's jobs arrive at one time, so it cannot be split into some to search on and some to judge by");
        }
        return split;
    }

    /** A log that was cut by its jobs' ends has only some of those that arrived before the first end. */
    private static long wholeFrom(Trace log) {
        long firstEnd = log.jobs().stream()
                .flatMapToLong(job -> job.started().stream().map(start -> start + LoggedJobs.runSeconds(job)))
                .min()
                .orElse(0);
        boolean hasThinHead = firstEnd - log.firstSubmission() > (log.lastSubmission() - firstEnd) / 10
                && log.jobs().get(log.jobs().size() / 2).submitted() >= firstEnd;
        return hasThinHead ? firstEnd : log.firstSubmission();
    }

    /** The mean run, where each job counts by the core time that it takes. */
    private static double typicalRun(List<Job> jobs) {
        ToDoubleFunction<Job> work = job -> (double) LoggedJobs.cores(job) * (double) LoggedJobs.runSeconds(job);
        return jobs.stream()
                        .mapToDouble(job -> work.applyAsDouble(job) * (double) LoggedJobs.runSeconds(job))
                        .sum()
                / jobs.stream().mapToDouble(work).sum();
    }

    Stream<Job> jobs() {
        return stretches.stream().flatMap(stretch -> log.jobs().subList(stretch.from, stretch.to).stream());
    }

    int size() {
        return stretches.stream().mapToInt(Stretch::size).sum();
    }

    long workloadSeconds() {
        return drawn * length;
    }

    /** The same number gives the same workload. Its jobs keep their ids, and have no real start. */
    Trace workload(int number) {
        SplittableRandom random = new SplittableRandom(seed + number);
        List<Job> jobs = new PackedJobs();
        for (int place = 0; place < drawn; place++) {
            Stretch stretch = stretches.get(random.nextInt(stretches.size()));
            long shift = log.firstSubmission() + place * length - stretch.start;
            log.jobs()
                    .subList(stretch.from, stretch.to)
                    .forEach(job -> jobs.add(
                            LoggedJobs.of(job.id(), job.externalId(), job.request(), job.submitted() + shift)));
        }
        return new Trace(jobs, log.skips().withoutLines(), log.details(), Optional.empty());
    }
}
