package org.placewright.views.apply;

import java.util.Comparator;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.placewright.model.site.Origin;
import org.placewright.model.site.Shell;
import org.placewright.model.site.plan.Applier;
import org.placewright.model.site.plan.JournalEntry;
import org.placewright.model.site.plan.OwnCommands;
import org.placewright.model.site.plan.Plan;
import org.placewright.model.site.plan.Planner;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.SiteChanges;
import org.placewright.model.workspace.Snapshot;
import org.placewright.model.workspace.Workspace;
import org.placewright.views.common.Controls;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.WorkspaceModel;

/** The plan on show, the work that is under way, and the journal. */
final class ApplyModel {
    private static final Origin.Named AS_STORED = new Origin.Named(Optional.empty(), "", "", "");

    /** @param again makes the same review anew; there is none for a plan that was made without a connection */
    record Shown(String headline, Plan plan, Optional<SiteChanges.Review> review, Supplier<SiteChanges.Review> again) {}

    private final WorkspaceModel workspace;
    private final SiteChanges changes;
    private final LatestTask reviewing;
    final ObjectProperty<Optional<Shown>> shown = new SimpleObjectProperty<>(Optional.empty());
    final StringProperty message = new SimpleStringProperty("");
    final BooleanProperty hasFailed = new SimpleBooleanProperty();
    final BooleanProperty isRunning = new SimpleBooleanProperty();

    /** Newest first. */
    final ObservableList<JournalEntry> journal = FXCollections.observableArrayList();

    ApplyModel(WorkspaceModel workspace) {
        this.workspace = workspace;
        reviewing = workspace.task("Planning the change");
        changes = new SiteChanges(
                new SiteChanges.Access() {
                    @Override
                    public <T> T call(Function<Workspace, T> work) {
                        try {
                            return workspace.session().call(work).join();
                        } catch (CompletionException failure) {
                            throw failure.getCause() instanceof Refusal refusal ? refusal : failure;
                        }
                    }
                },
                connection -> new Shell(connection, Shell.DEFAULT_TIMEOUT, false));
        Controls.onChange(workspace.snapshotValue().map(Snapshot::revision), this::forget);
    }

    /** A plan is of one design and one choice of settings. */
    void forget() {
        if (!isRunning.get()) {
            reviewing.cancel();
            shown.set(Optional.empty());
            say("", false);
        }
    }

    void loadJournal(Runnable then) {
        workspace.call(
                open -> open.site().journal(),
                entries -> {
                    journal.setAll(entries.stream()
                            .sorted(Comparator.comparingLong(JournalEntry::id).reversed())
                            .toList());
                    then.run();
                },
                workspace::report);
    }

    void reviewApply(String folder, Planner.Options options) {
        Supplier<SiteChanges.Review> review = () -> changes.reviewApply(AS_STORED, folder, options);
        show(() -> changes.access().call(open -> open.site().connection()).isPresent()
                ? shownOf(review)
                : new Shown(
                        "For the files in " + folder
                                + " on this machine. To apply a plan, connect to the cluster in Live first.",
                        changes.planHere(folder),
                        Optional.empty(),
                        review));
    }

    void reviewRollback(OwnCommands own) {
        show(() -> shownOf(() -> changes.reviewRollback(AS_STORED, own)));
    }

    private static Shown shownOf(Supplier<SiteChanges.Review> reviewer) {
        SiteChanges.Review review = reviewer.get();
        return new Shown(review.headline(), review.plan(), Optional.of(review), reviewer);
    }

    private void show(Supplier<Shown> work) {
        forget();
        reviewing.compute(
                work,
                made -> {
                    shown.set(Optional.of(made));
                    say(
                            made.headline()
                                    + (made.plan().isEmpty()
                                            ? " The site's configuration means the design already, so there is no change."
                                            : ""),
                            false);
                },
                this::refuse);
    }

    /** Only what is on show is run, and only if a new look at the site gives the same. */
    void run(Shown agreed) {
        isRunning.set(true);
        say("Reading the site again\u2026", false);
        workspace
                .threads()
                .compute(
                        () -> {
                            SiteChanges.Review fresh = agreed.again().get();
                            if (!fresh.looksLike(agreed.review().orElseThrow())) {
                                throw new Refusal(
                                        "the site or the design has changed meanwhile, so nothing was changed; review it again");
                            }
                            return changes.run(
                                    fresh,
                                    step -> workspace.threads().ui().execute(() -> {
                                        say(step + "\u2026", false);
                                        loadJournal(() -> {});
                                    }));
                        },
                        result -> finish(result.message(), result.status() != Applier.Status.DONE),
                        refusal -> finish(refusal.reason(), true));
    }

    private void finish(String text, boolean isFailure) {
        isRunning.set(false);
        shown.set(Optional.empty());
        say(Words.sentence(text), isFailure);
        workspace.statusProperty().set(isFailure ? "The change of the site failed; see Review and apply" : text);
        loadJournal(() -> {});
    }

    void leave() {
        workspace
                .threads()
                .compute(
                        changes::leave,
                        entry -> finish("The site is left as it stands after " + entry.label() + ".", false),
                        this::refuse);
    }

    private void refuse(Refusal refusal) {
        say(Words.sentence(refusal.reason()), true);
    }

    private void say(String text, boolean isFailure) {
        message.set(text);
        hasFailed.set(isFailure);
    }
}
