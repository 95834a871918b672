package org.placewright.views.live;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.placewright.model.recording.Recorder;
import org.placewright.model.site.JobHistory;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Shell;
import org.placewright.model.store.PastStore;
import org.placewright.model.text.Refusal;
import org.placewright.model.workspace.Session;
import org.placewright.model.workspace.Workspace;

/** Keeps the readings of Live in the workspace's past, if they are of its own cluster. Only the poller's thread uses it. */
final class LiveRecording {

    private final Session session;
    private final Shell shell;
    private final Duration interval;
    private final Recorder recorder;
    private Optional<Boolean> isOwn;

    /** What came of it: from when the past can be shown, or 0, and what went wrong. */
    record Result(long recordedSince, Optional<String> trouble) {}

    LiveRecording(Session session, ConnectSheet.Answer answer) {
        this.session = session;
        shell = answer.found().shell();
        interval = answer.interval();
        recorder = new Recorder(session.longWork().realPast());
        isOwn = Optional.of(true).filter(any -> answer.isSaidToBeOwn());
    }

    Result read(Reading reading, Recorder.Timing timing) {
        return attempt(() -> {
            isOwn = isOwn.or(() -> Optional.of(
                    recorder.mismatch(session.call(Workspace::origin).join(), shell.connection(), reading)
                            .isEmpty()));
            if (!isOwn.orElseThrow()) {
                return new Result(0, Optional.empty());
            }
            Optional<String> ofHistory =
                    recorder.record(reading, timing, JobHistory.of(shell, reading), interval, Recorder.DEFAULT_HISTORY);
            return new Result(
                    session.longWork().realPast().read(PastStore::wholeSince),
                    ofHistory.map(cause -> "The history of ended jobs was not read: " + cause));
        });
    }

    /** Returns what went wrong. */
    Optional<String> failed(String cause, Recorder.Timing timing) {
        return attempt(() -> {
                    if (isOwn.orElse(false)) {
                        recorder.failed(cause, timing);
                    }
                    return new Result(0, Optional.empty());
                })
                .trouble();
    }

    /** A workspace that cannot be written must not make the live picture stale. */
    private static Result attempt(Supplier<Result> work) {
        try {
            return work.get();
        } catch (CancellationException disconnected) {
            return new Result(0, Optional.empty());
        } catch (CompletionException | Refusal failure) {
            if ((failure instanceof CompletionException ? failure.getCause() : failure) instanceof Refusal refusal) {
                return new Result(0, Optional.of("The reading was not recorded: " + refusal.reason()));
            }
            throw failure;
        }
    }
}
