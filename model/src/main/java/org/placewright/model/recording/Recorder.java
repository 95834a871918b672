package org.placewright.model.recording;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.node.Condition;
import org.placewright.model.past.Change;
import org.placewright.model.past.ConfigurationChanges;
import org.placewright.model.past.HistoryCursor;
import org.placewright.model.past.JobIdentity;
import org.placewright.model.past.JobReport;
import org.placewright.model.past.JobStep;
import org.placewright.model.past.LastReading;
import org.placewright.model.past.NodeChanges;
import org.placewright.model.past.Retention;
import org.placewright.model.past.UsePeriod;
import org.placewright.model.site.Connection;
import org.placewright.model.site.JobHistory;
import org.placewright.model.site.Origin;
import org.placewright.model.site.Reading;
import org.placewright.model.site.RuleQueries;
import org.placewright.model.site.UnreadParts;
import org.placewright.model.store.PastConfigurationStore.Configuration;
import org.placewright.model.store.PastStore;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Words;

/**
 * Writes what changed between readings into a workspace's past. One thread uses an instance.
 *
 * <p>A reading is compared with what is stored, and written, in one transaction. So no change is lost or written twice when a recorder is
 * killed, or when several share the workspace.
 */
public final class Recorder {

    public static final Duration DEFAULT_HISTORY = Duration.ofDays(30);

    private static final int JOBS_AT_ONCE = 2_000;

    /** A reading may come so many seconds later than two intervals, and still leave no gap. */
    private static final long GRACE = 5;

    /** The cluster's clock may be so many seconds ahead of this machine's. */
    private static final long MOST_AHEAD = 3600;

    private static final int MOST_THINNINGS = 20;

    /** When a reading was begun and when its answer came, by this machine's clock. */
    public record Timing(Instant asked, Instant answered) {

        public static Timing since(Instant asked) {
            return new Timing(asked, Instant.now());
        }
    }

    /** What the last reading left, as long as nobody else has written. */
    private static final class Known {
        final JobRecorder jobs;
        Map<String, Condition> conditions;
        Optional<Configuration> configuration;
        HostNames names;

        /** The last configuration as it was read, which need not equal its stored form. */
        Optional<Configuration> lastRead = Optional.empty();

        Known(PastStore store) {
            jobs = new JobRecorder(store.jobs());
            conditions = store.nodes().at(Long.MAX_VALUE);
            configuration = store.configurations().latest();
            names = namesOf(configuration);
        }

        /** A log or a listing may give a node's name with or without its domain. */
        List<JobReport> named(List<JobReport> reports) {
            return reports.stream()
                    .map(report -> report.withNodeNames(names::resolve))
                    .toList();
        }
    }

    private final PastStore.Access past;
    private @Nullable Known known;
    private long knownVersion;
    private boolean hasRead;
    private Optional<SourceFile> lastAccounting = Optional.empty();

    public Recorder(PastStore.Access past) {
        this.past = past;
    }

    /** Why a reading seems not to be of the workspace's cluster, if it does. A cluster may have replaced most of its nodes while it was recorded. */
    public Optional<String> mismatch(Origin origin, Connection used, Reading reading) {
        return origin.mismatch(used, reading)
                .filter(cause -> past.read(store -> known(store, store.version()).configuration)
                        .map(last -> new Origin(
                                        origin.connection(),
                                        last.cluster().nodes().names(),
                                        origin.name(),
                                        origin.owners())
                                .mismatch(used, reading)
                                .isPresent())
                        .orElse(true));
    }

    /** Whether a reading has fewer nodes than the last, which an answer that was cut short would have too. */
    public boolean lacksNodes(Reading reading) {
        return past.read(store -> known(store, store.version()).configuration)
                .filter(last -> reading.cluster().nodes().size()
                        < last.cluster().nodes().size())
                .isPresent();
    }

    /**
     * Returns why the scheduler's history could not be read, if it could not.
     *
     * @param interval how soon the next reading is to come
     * @param back how far back the history is read, a part after each reading
     */
    public Optional<String> record(
            Reading reading, Timing timing, Optional<JobHistory> history, Duration interval, Duration back) {
        // A job with a time in the future makes its reading as late, which would have the whole past thinned.
        long now = Math.min(reading.time().getEpochSecond(), timing.answered().getEpochSecond() + MOST_AHEAD);
        List<JobReport> listed = reading.jobs().stream()
                .filter(job -> reading.output().wouldList(job.externalId()))
                .map(job -> JobReport.of(job, JobStep.Source.LISTED))
                .toList();
        Map<UsePeriod.Measure, Double> use = UseFigures.of(reading);
        Optional<HistoryReader> reader =
                history.map(own -> new HistoryReader(own, past.read(PastStore::historyCursor), now));
        List<JobReport> logged = reader.map(own -> own.latest(
                        past.read(store -> known(store, store.version()).jobs.goneFrom(reading, listed)).stream()
                                .filter(id -> !JobIdentity.isRestOfArray(id))
                                .toList(),
                        !hasRead
                                || past.read(PastStore::lastReading)
                                        .leavesGapUntil(timing.asked().getEpochSecond())))
                .orElse(List.of());
        boolean isTaken = write((store, own) -> {
            LastReading last = store.lastReading();
            if (isOvertaken(last, timing)) {
                return false;
            }
            long time = Math.max(now, last.time());
            boolean followsGap =
                    !last.exists() || last.leavesGapUntil(timing.asked().getEpochSecond());
            if (followsGap) {
                store.add(resumption(last, time, reading));
            }
            takeConfiguration(store, own, reading, time);
            NodeChanges nodes =
                    NodeChanges.between(own.conditions, reading.cluster().nodes(), last.time(), time);
            nodes.states().forEach(store.nodes()::add);
            nodes.states()
                    .forEach(state -> own.conditions.compute(
                            state.node(),
                            (node, was) -> state.condition().equals(Condition.UP) ? null : state.condition()));
            nodes.changes().forEach(store::add);
            own.jobs.takeReading(
                    store.jobs(), own.named(listed), own.named(logged), own.jobs.goneFrom(reading, listed), time);
            store.use().add(time, use, followsGap);
            store.put(next(last, time, timing, interval));
            reader.ifPresent(done -> store.put(done.cursor()));
            return true;
        });
        hasRead = true;
        if (isTaken) {
            lastAccounting = UnreadParts.accountingOf(reading);
            reader.ifPresent(own -> readBack(own, now, back));
            thin(now);
        }
        return reader.flatMap(HistoryReader::trouble);
    }

    /** Notes the first of a row of readings that failed. */
    public void failed(String cause, Timing timing) {
        Predicate<LastReading> isNews = last -> last.exists() && !last.isFailing() && !isOvertaken(last, timing);
        if (isNews.test(past.read(PastStore::lastReading))) {
            write((store, own) -> {
                LastReading last = store.lastReading();
                if (isNews.test(last)) {
                    store.add(Change.of(
                            Math.max(last.time(), timing.answered().getEpochSecond()),
                            false,
                            Change.Kind.READING_FAILED,
                            List.of(),
                            "the cluster could not be read: " + cause));
                    store.put(last.failing());
                }
                return last;
            });
        }
    }

    /** Takes in ended jobs from a log or a history, and returns how many told something new. */
    public int takeLogged(List<JobReport> reports) {
        int news = 0;
        for (int from = 0; from < reports.size(); from += JOBS_AT_ONCE) {
            List<JobReport> some = reports.subList(from, Math.min(reports.size(), from + JOBS_AT_ONCE));
            news += write((store, own) -> own.jobs.takeLog(
                    store.jobs(), own.named(some), store.lastReading().time()));
        }
        return news;
    }

    /** Another recorder's answer came after this one asked, so this one's may be the older. A time in the future is that of a wrong clock. */
    private static boolean isOvertaken(LastReading last, Timing timing) {
        return last.answeredMillis() > timing.asked().toEpochMilli()
                && last.answeredMillis() <= Math.max(timing.answered().toEpochMilli(), System.currentTimeMillis());
    }

    private static LastReading next(LastReading last, long time, Timing timing, Duration interval) {
        long asked = timing.asked().getEpochSecond();
        long took = timing.answered().getEpochSecond() - asked;
        return new LastReading(
                time,
                timing.answered().toEpochMilli(),
                Math.max(
                        last.nextDue(), timing.answered().getEpochSecond() + 2 * (interval.toSeconds() + took) + GRACE),
                false,
                asked - last.accountingReadAt() >= RuleQueries.ACCOUNTING_INTERVAL.toSeconds()
                        ? asked
                        : last.accountingReadAt());
    }

    private static Change resumption(LastReading last, long time, Reading reading) {
        return last.exists()
                ? Change.of(
                        time,
                        true,
                        Change.Kind.READING_RESUMED,
                        List.of(),
                        "the cluster was read again, after " + Durations.rough((double) (time - last.time()))
                                + " without a reading")
                : Change.of(
                        time,
                        true,
                        Change.Kind.RECORDING_STARTED,
                        List.of(),
                        "recording started, with "
                                + Words.count(reading.cluster().nodes().size(), "node"));
    }

    private void takeConfiguration(PastStore store, Known own, Reading reading, long time) {
        Configuration read = new Configuration(
                ConfigurationChanges.configurationOf(reading.cluster()),
                UnreadParts.sourcesOf(reading, lastAccounting));
        if (own.lastRead.equals(Optional.of(read))) {
            return;
        }
        own.lastRead = Optional.of(read);
        Optional<Configuration> before = own.configuration;
        if (store.configurations()
                .add(time, before.map(earlier -> completed(read, earlier)).orElse(read))) {
            own.configuration = store.configurations().latest();
            own.names = namesOf(own.configuration);
            before.ifPresent(earlier ->
                    changes(earlier, own.configuration.orElseThrow(), time).forEach(store::add));
        }
    }

    private static List<Change> changes(Configuration before, Configuration after, long time) {
        String caveat = UnreadParts.firstAnswer(before.sources(), after.sources())
                .map(source -> " (perhaps long before, since " + source + " had never answered)")
                .orElse("");
        return ConfigurationChanges.between(before.cluster(), after.cluster(), time).stream()
                .map(change -> Change.of(time, false, change.kind(), change.nodes(), change.message() + caveat))
                .toList();
    }

    private static Configuration completed(Configuration read, Configuration earlier) {
        // The site has gone over to another scheduler, so the old one's commands will never answer again.
        if (Collections.disjoint(read.sources(), earlier.sources())) {
            return read;
        }
        Set<String> missing = earlier.sources().stream()
                .filter(source -> !read.sources().contains(source))
                .collect(Collectors.toSet());
        return new Configuration(
                UnreadParts.completed(read.cluster(), earlier.cluster(), missing),
                Stream.concat(read.sources().stream(), missing.stream()).collect(Collectors.toSet()));
    }

    private static HostNames namesOf(Optional<Configuration> configuration) {
        return new HostNames(
                configuration.map(own -> own.cluster().nodes().names()).orElse(List.of()));
    }

    private void readBack(HistoryReader reader, long now, Duration back) {
        long earliest = Math.max(
                now - back.toSeconds(),
                Retention.limit(past.read(PastStore::retention).jobs(), now));
        HistoryCursor before = reader.cursor();
        for (Optional<List<JobReport>> some = reader.earlier(earliest);
                some.isPresent();
                some = reader.earlier(earliest)) {
            takeLogged(some.get());
        }
        if (!reader.cursor().equals(before)) {
            write((store, own) -> {
                store.put(reader.cursor());
                return before;
            });
        }
    }

    /** Only so much after each reading, so that a shorter rule does not hold the readings up. */
    private void thin(long now) {
        boolean hasMore = past.read(store -> store.isThinningDue(now));
        for (int step = 0; step < MOST_THINNINGS && hasMore; step++) {
            hasMore = write((store, own) -> store.thin(now));
        }
    }

    private Known known(PastStore store, long version) {
        if (known == null || version != knownVersion) {
            known = new Known(store);
        }
        knownVersion = store.version();
        return known;
    }

    private <T> T write(BiFunction<PastStore, Known, T> work) {
        try {
            return past.write(store -> work.apply(store, known(store, store.version() - 1)));
        } catch (RuntimeException | OutOfMemoryError failure) {
            // Memory may be ahead of the file now.
            known = null;
            throw failure;
        }
    }
}
