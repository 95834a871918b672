package org.placewright.model.site.plan;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.placewright.model.format.plan.Change;
import org.placewright.model.format.plan.ChangeText;
import org.placewright.model.format.plan.FileEdit;
import org.placewright.model.site.Reading;
import org.placewright.model.site.RuleQueries;
import org.placewright.model.site.Shell;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * Takes a site to a change, or back. Every step looks at what the site has and does only what is missing, so the same steps finish a
 * change that was cut off anywhere, and take it back from anywhere.
 */
public final class Applier {
    private static final Duration TIME_TO_SHOW = Duration.ofSeconds(3);
    private static final Duration PAUSE = Duration.ofMillis(700);

    public enum Status {
        DONE,
        /** It failed, and everything is as it was before. */
        PUT_BACK,
        /** It failed half-way. The journal knows, and another run can go on. */
        UNFINISHED
    }

    public record Result(Status status, String message) {}

    private final Shell shell;
    private final SiteFolder folder;
    private final Configurer configurer;
    private final Journal journal;
    private final Consumer<String> progress;

    /** Whether the scheduler or the nodes may have seen other files than those that are in the folder. */
    private boolean mayBeStale;

    private boolean mayBeCutShort;
    private boolean mayHaveStopped;
    private boolean hasReloaded;
    private boolean hasRestarted;
    private boolean hasReserved;

    /** Whether ssh has lost the answer of one of the site's own commands, which then goes on by itself. */
    private boolean mayStillRun;

    /** If nothing was written, somebody else's edit of a file leaves nothing to put back. */
    private boolean isPuttingBack;

    public Applier(Shell shell, SiteFolder folder, Journal journal, Consumer<String> progress, boolean wasInterrupted) {
        this.shell = shell;
        this.folder = folder;
        this.journal = journal;
        this.progress = progress;
        configurer = Configurer.of(shell.connection().scheduler());
        mayBeStale = wasInterrupted;
        mayBeCutShort = wasInterrupted;
    }

    /** Refused unless the plan may be carried out, and the files on which it rests are as they were read. */
    public static void requireReady(Plan plan, SiteFolder folder) {
        if (!plan.obstacles().isEmpty()) {
            throw new Refusal("nothing was changed. " + String.join(" ", plan.obstacles()));
        }
        SiteFolder now = folder.again();
        plan.read().forEach((name, bytes) -> {
            if (!now.read(name).equals(Optional.of(bytes))) {
                throw new Refusal("nothing was changed, since " + name
                        + " has changed since it was read; look at the plan again");
            }
        });
    }

    /** The journal's state is APPLYING already. */
    public Result apply(SiteChange change) {
        return attempt(change, JournalEntry.State.APPLIED)
                .map(cause -> putBack(change, cause, JournalEntry.State.UNDOING, JournalEntry.State.FAILED))
                .orElse(new Result(
                        Status.DONE,
                        "Applied, and " + shell.connection().scheduler().label() + " shows the change."));
    }

    /**
     * The journal's state is UNDOING already, and the change is the reversed one.
     *
     * @param mayGoBack whether the site was whole and running, so that a failure should leave it as it was
     */
    public Result rollBack(SiteChange change, boolean mayGoBack) {
        mayHaveStopped = !mayGoBack;
        // Git or Ansible may have put an old file back already, which the scheduler has yet to read.
        boolean isBegun = change.files().stream()
                .anyMatch(edit -> folder.read(edit.name()).equals(edit.after()));
        mayBeStale |= isBegun;
        return attempt(change, JournalEntry.State.ROLLED_BACK)
                .map(cause -> mayGoBack && !isBegun
                        ? putBack(change, cause, JournalEntry.State.APPLYING, JournalEntry.State.APPLIED)
                        : unfinished(cause))
                .orElse(new Result(
                        Status.DONE,
                        "Rolled back, and " + shell.connection().scheduler().label() + " shows that."));
    }

    private Result putBack(SiteChange change, String cause, JournalEntry.State meanwhile, JournalEntry.State end) {
        journal.setState(meanwhile);
        isPuttingBack = true;
        mayHaveStopped = true;
        progress.accept("That failed, so everything is put back.");
        boolean staysOpen = mayStillRun;
        return attempt(change.reversed(), staysOpen ? meanwhile : end)
                .map(again -> unfinished(cause + ". Putting it back failed too: " + again))
                .orElse(
                        staysOpen
                                ? new Result(
                                        Status.UNFINISHED,
                                        cause + ". The files are back, but that command may still be running on "
                                                + shell.connection().host()
                                                + ". Once it has ended, run 'placewright rollback --yes'.")
                                : new Result(Status.PUT_BACK, cause + ". Everything is as it was before."));
    }

    private static Result unfinished(String cause) {
        return new Result(
                Status.UNFINISHED,
                cause
                        + ". The change is unfinished. Mend that, and then run 'placewright rollback', which says where things stand.");
    }

    /** The cause, if it fails. */
    private Optional<String> attempt(SiteChange change, JournalEntry.State end) {
        try {
            reach(change);
        } catch (Refusal failure) {
            return Optional.of(failure.reason().replaceFirst("\\.$", ""));
        }
        journal.setState(end);
        return Optional.empty();
    }

    private void reach(SiteChange change) {
        boolean hasCommands = change.changes().stream().anyMatch(configurer::isCommanded);
        if (change.changes().stream().anyMatch(one -> one.adds() && configurer.isCommanded(one))) {
            configurer.commands(read(change).cluster(), change.changes()).stream()
                    .filter(command -> command.turn() == Command.Turn.BEFORE_FILES)
                    .forEach(this::run);
        }
        List<PassingStates> states = change.files().isEmpty()
                ? List.of()
                : configurer.passingStates(change.changes(), folder.with(change.files()));
        if (!states.isEmpty() && (mayBeStale || !isPuttingBack)) {
            reserve(states);
        }
        write(change.files());
        if (mayBeStale && !change.files().isEmpty()) {
            runOwn(change.own().copy());
            if (!states.isEmpty() && !change.own().copy().isEmpty()) {
                // A copy to many nodes takes long enough for one of them to be drained.
                reserve(states);
            }
            reload(change);
        }
        if (hasCommands) {
            configurer.commands(read(change).cluster(), change.changes()).forEach(this::run);
        }
        // Only a scheduler that shows the change has surely done with its restart.
        Reading site = answered("Read the cluster back", () -> patiently(() -> readBack(change)));
        states.forEach(some -> some.restoring(site).forEach(this::run));
    }

    private void reserve(List<PassingStates> states) {
        Reading site;
        try {
            site = Reading.take(shell);
        } catch (Refusal silent) {
            // A controller that has stopped needs the old files first.
            if (mayHaveStopped) {
                return;
            }
            throw silent;
        }
        List<Command> commands =
                states.stream().flatMap(some -> some.reserving(site).stream()).toList();
        hasReserved |= !commands.isEmpty();
        commands.forEach(this::run);
    }

    /** A controller may have stopped on files that it rejected, and is then started on those that are put back. */
    private void reload(SiteChange change) {
        if (change.needsRestart()) {
            restart(change);
            return;
        }
        try {
            run(configurer.reload(folder));
            hasReloaded = true;
        } catch (Refusal failed) {
            if (!mayHaveStopped) {
                throw failed;
            }
            if (!hasReloaded && runsAsTheFilesSay(change)) {
                progress.accept("The scheduler never took the other files, and runs as it did.");
            } else if (change.own().restart().isEmpty()) {
                throw new Refusal(
                        failed.reason() + ". The files are in place, so start the scheduler if it has stopped", failed);
            } else {
                restart(change);
            }
        }
    }

    private boolean runsAsTheFilesSay(SiteChange change) {
        try {
            return configurer
                    .untaken(
                            change.changes().stream()
                                    .filter(one -> !configurer.isCommanded(one))
                                    .toList(),
                            Reading.take(shell).cluster())
                    .isEmpty();
        } catch (Refusal silent) {
            return false;
        }
    }

    private void restart(SiteChange change) {
        runOwn(change.own().restart());
        hasRestarted = true;
    }

    private void runOwn(String line) {
        if (!line.isEmpty()) {
            run(new Command(line, folder.inside(line), Command.Turn.SITES_OWN));
        }
    }

    static String writing(List<FileEdit> edits) {
        return "Write "
                + edits.stream()
                        .map(edit -> edit.name() + (edit.after().isEmpty() ? " (remove it)" : ""))
                        .collect(Collectors.joining(", "));
    }

    private void write(List<FileEdit> edits) {
        SiteFolder now = folder.again();
        List<FileEdit> missing = new ArrayList<>();
        for (FileEdit edit : edits) {
            Optional<String> present = now.read(edit.name());
            if (present.equals(edit.after())) {
                continue;
            }
            if (present.equals(edit.before()) || (mayBeCutShort && Planner.isCutShort(present, edit))) {
                missing.add(new FileEdit(edit.name(), present, edit.after()));
            } else if (mayBeStale || !isPuttingBack) {
                throw new Refusal("somebody else has changed " + edit.name() + ", so it is left as it is");
            }
        }
        if (!missing.isEmpty()) {
            mayBeCutShort = true;
            step(writing(missing), () -> now.write(missing));
            mayBeStale = true;
        }
    }

    private void run(Command command) {
        try {
            step(command.text(), () -> {
                Shell.Answer answer = answerTo(command);
                if (!answer.succeeded()) {
                    List<String> said = (answer.err() + "\n" + answer.out())
                            .lines()
                            .map(String::strip)
                            .filter(line -> !line.isEmpty())
                            .toList();
                    throw new Refusal(Words.quote(command.text()) + " failed"
                            + (said.isEmpty() ? "" : ": " + ChangeText.printable(Words.some(said, 4))));
                }
            });
        } catch (Refusal failure) {
            if (command.turn() != Command.Turn.TIDYING) {
                throw failure;
            }
            progress.accept(failure.reason() + ". That does no harm.");
        }
    }

    private Shell.Answer answerTo(Command command) {
        try {
            return shell.attempt(List.of(new Shell.Step(command.words(), "", true)))
                    .get(0);
        } catch (Refusal lost) {
            mayStillRun |= command.turn() == Command.Turn.SITES_OWN
                    && !shell.connection().host().isEmpty();
            throw new Refusal(Words.quote(command.text()) + " gave no answer: " + lost.reason(), lost);
        }
    }

    private Reading read(SiteChange change) {
        return change.changes().stream().anyMatch(configurer::isCommanded)
                ? Reading.take(shell, RuleQueries.all())
                : Reading.take(shell);
    }

    private Reading readBack(SiteChange change) {
        Reading site = read(change);
        List<Change> untaken = configurer.untaken(change.changes(), site.cluster());
        if (!untaken.isEmpty()) {
            throw new Refusal(
                    shell.connection().scheduler().label() + " does not show this: " + Planner.brief(untaken));
        }
        if (hasReserved && site.output().unanswered().contains(RuleQueries.RESERVATIONS)) {
            throw new Refusal("Slurm does not list the reservations that this has made");
        }
        return site;
    }

    private <T> T patiently(Supplier<T> question) {
        // A command that restarts a controller may return long before that has read its state.
        Instant limit = Instant.now().plus(hasRestarted ? shell.timeout() : TIME_TO_SHOW);
        while (true) {
            try {
                return question.get();
            } catch (Refusal notYet) {
                if (Instant.now().isAfter(limit) || Thread.currentThread().isInterrupted()) {
                    throw notYet;
                }
                LockSupport.parkNanos(PAUSE.toNanos());
            }
        }
    }

    private void step(String title, Runnable work) {
        answered(title, () -> {
            work.run();
            return true;
        });
    }

    private <T> T answered(String title, Supplier<T> work) {
        long id = journal.begin(title);
        progress.accept(title);
        T result;
        try {
            result = work.get();
        } catch (Refusal failure) {
            journal.end(id, failure.reason());
            throw failure;
        }
        journal.end(id, "done");
        return result;
    }
}
