package org.placewright.app.reference;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/**
 * Replays an SWF trace on a number of cores, first come first served or with EASY backfilling. It uses nothing of Placewright, so
 * that the two can check each other. There is one pass after all the events of an instant, which costs the waiting and running jobs.
 */
final class ReferenceSimulator {
    record Job(long id, long submit, int cores, long run, long estimate) {}

    record Started(Job job, long start) {
        long end() {
            return start + job.run();
        }

        long waited() {
            return start - job.submit();
        }

        double boundedSlowdown() {
            return Math.max(1, (double) (waited() + job.run()) / Math.max(job.run(), 10));
        }
    }

    private final PriorityQueue<Started> running = new PriorityQueue<>(Comparator.comparingLong(Started::end));
    private final Deque<Job> waiting = new ArrayDeque<>();
    private final List<Started> started = new ArrayList<>();
    private int free;
    private long now;

    private ReferenceSimulator(int cores) {
        free = cores;
    }

    static List<Started> replay(Path trace, int cores, boolean backfills) throws IOException {
        return new ReferenceSimulator(cores).run(new ArrayDeque<>(read(trace, cores)), backfills);
    }

    private static List<Job> read(Path trace, int cores) throws IOException {
        try (InputStream file = Files.newInputStream(trace);
                BufferedReader lines = new BufferedReader(new InputStreamReader(
                        trace.toString().endsWith(".gz") ? new GZIPInputStream(file) : file,
                        StandardCharsets.ISO_8859_1))) {
            return lines.lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty() && !line.startsWith(";"))
                    .map(ReferenceSimulator::parse)
                    .filter(job -> job.cores() > 0 && job.cores() <= cores && job.run() > 0)
                    .sorted(Comparator.comparingLong(Job::submit))
                    .toList();
        }
    }

    /** What was requested counts, else what was used. A run is cut off at its estimate. */
    private static Job parse(String line) {
        long[] field = Stream.of(line.split("\\s+", -1))
                .mapToLong(word -> (long) Double.parseDouble(word))
                .toArray();
        long run = field[3];
        long allocatedCores = field[4];
        long requestedCores = field[7];
        long requestedTime = field[8];
        long estimate = requestedTime > 0 ? requestedTime : run;
        return new Job(
                field[0],
                field[1],
                (int) (requestedCores > 0 ? requestedCores : allocatedCores),
                Math.min(run, estimate),
                estimate);
    }

    private List<Started> run(Deque<Job> arriving, boolean backfills) {
        while (!arriving.isEmpty() || !running.isEmpty()) {
            now = Math.min(
                    arriving.isEmpty() ? Long.MAX_VALUE : arriving.peek().submit(),
                    running.isEmpty() ? Long.MAX_VALUE : running.peek().end());
            while (!running.isEmpty() && running.peek().end() == now) {
                free += running.remove().job().cores();
            }
            while (!arriving.isEmpty() && arriving.peek().submit() == now) {
                waiting.add(arriving.remove());
            }
            while (!waiting.isEmpty() && waiting.peek().cores() <= free) {
                start(waiting.remove());
            }
            if (backfills && !waiting.isEmpty() && free > 0) {
                backfill(waiting.peek());
            }
        }
        return started;
    }

    /** A later job may start if it ends by the time that the first can start, or fits in the cores that the first will leave over. */
    private void backfill(Job first) {
        Map<Long, Integer> releases = new TreeMap<>();
        running.forEach(one ->
                releases.merge(one.start() + one.job().estimate(), one.job().cores(), Integer::sum));
        long shadowTime = now;
        int leftOver = free - first.cores();
        for (Map.Entry<Long, Integer> release : releases.entrySet()) {
            if (leftOver >= 0) {
                break;
            }
            shadowTime = release.getKey();
            leftOver += release.getValue();
        }
        for (Iterator<Job> line = waiting.iterator(); line.hasNext() && free > 0; ) {
            Job job = line.next();
            boolean endsInTime = now + job.estimate() <= shadowTime;
            if (job.cores() <= free && (endsInTime || job.cores() <= leftOver)) {
                leftOver -= endsInTime ? 0 : job.cores();
                line.remove();
                start(job);
            }
        }
    }

    private void start(Job job) {
        Started one = new Started(job, now);
        free -= job.cores();
        running.add(one);
        started.add(one);
    }
}
