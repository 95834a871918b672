package org.placewright.model.recording;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.placewright.model.site.JobHistory;
import org.placewright.model.site.Origin;
import org.placewright.model.site.Poller;
import org.placewright.model.site.Reading;
import org.placewright.model.site.RuleQueries;
import org.placewright.model.site.Shell;
import org.placewright.model.site.UnreadParts;
import org.placewright.model.store.PastStore;
import org.placewright.model.text.Cancellation;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Workspace;

/** Reads a workspace's real cluster without a window, and records each reading. */
public final class Recording {

    private final Workspace workspace;
    private final Shell shell;
    private final Duration interval;
    private final Duration back;
    private final Consumer<String> messages;
    private final Recorder recorder;
    private final RuleQueries rules;
    private Instant asked = Instant.EPOCH;
    private boolean isKnownToBeOwn;
    private boolean isFailing;

    /** What went wrong at the last reading, so that it is said only once. */
    private Set<String> troubles = Set.of();

    public Recording(Workspace workspace, Shell shell, Duration interval, Duration back, Consumer<String> messages) {
        this.workspace = workspace;
        this.shell = shell;
        this.interval = interval;
        this.back = back;
        this.messages = messages;
        recorder = new Recorder(workspace.past());
        rules = RuleQueries.allAfter(Instant.ofEpochSecond(
                workspace.past().read(PastStore::lastReading).accountingReadAt()));
    }

    /** Returns a line about what was read. A reading that fails is noted as a gap, and refused. */
    public String once() {
        Reading reading;
        try {
            reading = read();
        } catch (Refusal failure) {
            recorder.failed(failure.reason(), Recorder.Timing.since(asked));
            throw failure;
        }
        requireOwn(reading);
        record(reading);
        return "Recorded " + shell.connection().label() + ": "
                + Words.count(reading.cluster().nodes().size(), "node") + ", "
                + Words.count(reading.jobs().size(), "job");
    }

    /** Goes on through every failure, except that the cluster turns out not to be the workspace's. */
    public void untilStopped() throws InterruptedException {
        CompletableFuture<Refusal> end = new CompletableFuture<>();
        messages.accept(
                "recording " + shell.connection().fullLabel() + " every " + Durations.format(interval.toSeconds()));
        Poller.Listener listener = new Poller.Listener() {
            @Override
            public void read(Reading reading) {
                try {
                    requireOwn(reading);
                } catch (Refusal other) {
                    end.complete(other);
                    Thread.currentThread().interrupt();
                    return;
                }
                record(reading);
            }

            @Override
            public void failed(String cause, Duration untilNextTry) {
                isFailing = true;
                try {
                    recorder.failed(cause, Recorder.Timing.since(asked));
                    tell(Stream.of(cause + "; trying again"));
                } catch (Refusal unwritable) {
                    tell(Stream.of(unwritable.reason() + "; trying again"));
                }
            }
        };
        try (Poller poller = Poller.start(this::readWhenDue, interval, listener)) {
            poller.awaitEnd();
        }
        throw end.getNow(new Refusal("recording stopped after a failure of Placewright itself"));
    }

    /** While a console or another recorder reads as often, the scheduler is not asked twice. */
    private Reading readWhenDue() {
        for (Duration wait = untilDue(); !wait.isZero(); wait = untilDue()) {
            LockSupport.parkNanos(wait.toNanos());
            Cancellation.check();
        }
        return read();
    }

    private Duration untilDue() {
        Duration age = Duration.ofMillis(System.currentTimeMillis()
                - workspace.past().read(PastStore::lastReading).answeredMillis());
        return age.isNegative() || age.compareTo(interval) >= 0 ? Duration.ZERO : interval.minus(age);
    }

    /** The poller believes a loss of nodes only the second time, but it knows no reading from before its first. */
    private Reading read() {
        asked = Instant.now();
        Reading reading = Reading.take(shell, rules);
        return !isKnownToBeOwn && recorder.lacksNodes(reading) ? Reading.take(shell, rules) : reading;
    }

    private void requireOwn(Reading reading) {
        if (!isKnownToBeOwn) {
            Origin origin = workspace.origin();
            recorder.mismatch(origin, shell.connection(), reading).ifPresent(cause -> {
                throw new Refusal("nothing was recorded: " + cause);
            });
            if (origin.connection().isEmpty()) {
                workspace.site().remember(shell.connection(), reading);
            }
            isKnownToBeOwn = true;
        }
    }

    private void record(Reading reading) {
        Optional<String> ofHistory =
                recorder.record(reading, Recorder.Timing.since(asked), JobHistory.of(shell, reading), interval, back);
        if (isFailing) {
            isFailing = false;
            messages.accept("recording again");
        }
        tell(Stream.of(
                        reading.output().unseen().warnings().stream(),
                        reading.output().schedds().warnings().stream(),
                        UnreadParts.warnings(reading).stream(),
                        ofHistory.map(cause -> "the history of ended jobs was not read: " + cause).stream())
                .flatMap(some -> some));
    }

    private void tell(Stream<String> now) {
        List<String> all = now.toList();
        all.stream()
                .filter(trouble -> !troubles.contains(trouble))
                .forEach(trouble -> messages.accept("warning: " + trouble));
        troubles = Set.copyOf(all);
    }
}
