package org.placewright.model.recording;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.placewright.model.past.HistoryCursor;
import org.placewright.model.past.JobReport;
import org.placewright.model.site.JobHistory;
import org.placewright.model.text.Cancellation;
import org.placewright.model.text.Refusal;

/**
 * Reads the scheduler's history of ended jobs in periods: first up to the present, and then further back. A period grows while its
 * answers are small, and shrinks when one is large or fails. The work after one reading is limited, and the rest waits for the next.
 */
final class HistoryReader {

    private static final long USUAL_INTERVAL = 300;
    private static final long PAUSE_AFTER_FAILURE = 600;

    /** A record may reach the accounting late, and the cluster's clock may differ from ours. */
    private static final long OVERLAP = 600;

    private static final long SHORTEST_PERIOD = 900;
    private static final long LONGEST_PERIOD = 7 * 86_400;
    private static final int MANY_JOBS = 20_000;
    private static final Duration LONG_ENOUGH = Duration.ofSeconds(10);

    private final JobHistory history;
    private final long now;
    private long from;
    private long until;
    private long period;
    private long notBefore;
    private int jobsRead;
    private Duration waited = Duration.ZERO;
    private Optional<String> trouble = Optional.empty();

    HistoryReader(JobHistory history, HistoryCursor cursor, long now) {
        this.history = history;
        this.now = now;
        from = cursor.until() == 0 ? now : cursor.from();
        until = cursor.until() == 0 ? now : cursor.until();
        period = cursor.periodSeconds();
        notBefore = cursor.notBefore();
    }

    HistoryCursor cursor() {
        return new HistoryCursor(from, until, period, notBefore);
    }

    Optional<String> trouble() {
        return trouble;
    }

    /** The jobs that have ended since it last asked. It asks every few minutes, and at once if a job is gone or may have been missed. */
    List<JobReport> latest(List<String> gone, boolean mayHaveMissed) {
        List<JobReport> reports = new ArrayList<>();
        boolean isDue = !gone.isEmpty() || (history.takesPeriods() && (mayHaveMissed || now - until >= USUAL_INTERVAL));
        while (isDue && mayAsk()) {
            boolean isLast = until + period >= now || !history.takesPeriods();
            long end = isLast ? now : until + period;
            Optional<List<JobReport>> answer = ask(until - OVERLAP, isLast ? end + OVERLAP : end, gone);
            answer.ifPresent(reports::addAll);
            until = answer.isPresent() ? end : until;
            isDue = !isLast;
        }
        return reports;
    }

    /** The jobs of the period before those that have been read, back to a time. Empty if there is none, or it must wait. */
    Optional<List<JobReport>> earlier(long earliest) {
        if (from <= earliest || !history.takesPeriods() || !mayAsk()) {
            return Optional.empty();
        }
        long start = Math.max(earliest, from - period);
        Optional<List<JobReport>> answer = ask(start, from, List.of());
        from = answer.isPresent() ? start : from;
        return answer;
    }

    private boolean mayAsk() {
        return now >= notBefore && jobsRead < MANY_JOBS && waited.compareTo(LONG_ENOUGH) < 0;
    }

    private Optional<List<JobReport>> ask(long start, long end, List<String> gone) {
        Instant asked = Instant.now();
        try {
            List<JobReport> reports = history.ended(start, end, gone);
            jobsRead += reports.size();
            if (reports.size() > MANY_JOBS) {
                period = Math.max(SHORTEST_PERIOD, period / 2);
            } else if (reports.size() < MANY_JOBS / 4 && end - start >= period) {
                period = Math.min(LONGEST_PERIOD, 2 * period);
            }
            return Optional.of(reports);
        } catch (Refusal failure) {
            Cancellation.check();
            trouble = Optional.of(failure.reason());
            period = Math.max(SHORTEST_PERIOD, period / 2);
            notBefore = now + PAUSE_AFTER_FAILURE;
            return Optional.empty();
        } finally {
            waited = waited.plus(Duration.between(asked, Instant.now()));
        }
    }
}
