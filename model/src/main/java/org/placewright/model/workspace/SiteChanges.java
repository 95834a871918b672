package org.placewright.model.workspace;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.plan.Known;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Origin;
import org.placewright.model.site.Reading;
import org.placewright.model.site.RuleQueries;
import org.placewright.model.site.Scheduler;
import org.placewright.model.site.Shell;
import org.placewright.model.site.plan.Applier;
import org.placewright.model.site.plan.Journal;
import org.placewright.model.site.plan.JournalEntry;
import org.placewright.model.site.plan.OwnCommands;
import org.placewright.model.site.plan.Plan;
import org.placewright.model.site.plan.Planner;
import org.placewright.model.site.plan.Running;
import org.placewright.model.site.plan.SiteChange;
import org.placewright.model.site.plan.SiteFolder;
import org.placewright.model.store.JournalStore;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Plans, applies and rolls back changes of the site's configuration, for the command line and the console alike. The slow work is done on the caller's thread. */
public record SiteChanges(SiteChanges.Access access, Function<Connection, Shell> shells) {
    /** How the workspace is reached from the calling thread. */
    public interface Access {
        <T> T call(Function<Workspace, T> work);

        static Access to(Workspace workspace) {
            return new Access() {
                @Override
                public <T> T call(Function<Workspace, T> work) {
                    return work.apply(workspace);
                }
            };
        }
    }

    public enum Action {
        APPLY,
        FINISH,
        ROLL_BACK
    }

    /**
     * A plan that is ready to be agreed to.
     *
     * @param entry the apply that it finishes or takes back
     * @param journal the state of each apply when the plan was made
     */
    public record Review(
            Action action,
            Plan plan,
            Planner planner,
            Optional<JournalEntry> entry,
            List<JournalEntry.State> journal,
            long revision) {
        public boolean mayRun() {
            return !plan.isEmpty() && plan.obstacles().isEmpty();
        }

        /** Whether whoever has agreed to the one has agreed to the other. Jobs come and go meanwhile. */
        public boolean looksLike(Review other) {
            return action == other.action
                    && plan.change().equals(other.plan.change())
                    && plan.read().equals(other.plan.read())
                    && plan.steps().equals(other.plan.steps());
        }

        public String headline() {
            String place = planner.connection().fullLabel() + ", with its files in "
                    + planner.folder().label();
            return entry.map(own -> Words.capitalised(own.label()) + ", is "
                            + own.state().text()
                            + own.steps().stream()
                                    .reduce((earlier, later) -> later)
                                    .filter(any -> own.state().isUnfinished())
                                    .map(last -> " (its last step was " + last.text() + ")")
                                    .orElse("")
                            + ". This " + (action == Action.FINISH ? "finishes it" : "takes it back") + " on " + place
                            + ".")
                    .orElse("For " + place + ".");
        }
    }

    public static Known known(Workspace workspace) {
        return new Known(
                workspace.imported().parts(),
                workspace.site().journal().stream()
                        .flatMap(entry -> entry.change().changes().stream())
                        .toList());
    }

    /** Reads the real cluster. It is refused if that is not the one that the workspace came from. */
    public static Running running(Shell shell, Origin origin, Cluster design) {
        Reading reading = Reading.take(shell, RuleQueries.all());
        origin.mismatch(shell.connection(), reading).ifPresent(cause -> {
            throw new OtherCluster(cause);
        });
        Snapshot live = new LiveView().show(Design.of(design), 0, reading, List.of());
        return new Running(reading, live.cluster(), live.engineState());
    }

    private static final class OtherCluster extends Refusal {
        OtherCluster(String cause) {
            super(cause);
        }
    }

    /** The plan that makes the site mean the design, or the one that finishes an apply that was cut off. */
    public Review reviewApply(Origin.Named named, String folder, Planner.Options options) {
        List<JournalEntry> journal = idleJournal();
        Optional<JournalEntry> open =
                journal.stream().filter(entry -> entry.state().isUnfinished()).findFirst();
        if (open.isPresent()) {
            if (open.get().state() == JournalEntry.State.UNDOING) {
                throw new Refusal(open.get().label() + ", is "
                        + open.get().state().text() + "; finish that with 'placewright rollback'");
            }
            return reviewEntry(Action.FINISH, open.get(), named, options.own(), journal);
        }
        record Stored(Cluster design, long revision, Known known, Origin origin) {}
        Stored stored = access.call(workspace ->
                new Stored(workspace.cluster().design(), workspace.revision(), known(workspace), workspace.origin()));
        Shell shell = shells.apply(stored.origin().toChange(named));
        Planner planner = new Planner(
                shell.connection(),
                new SiteFolder(shell, folder),
                Optional.of(running(shell, stored.origin(), stored.design())));
        return new Review(
                Action.APPLY,
                planner.checkingRights(planner.towards(stored.design(), stored.known(), options)),
                planner,
                Optional.empty(),
                states(journal),
                stored.revision());
    }

    /** For a workspace without a connection: the plan for files on this machine, without asking any scheduler. */
    public Plan planHere(String path) {
        Cluster design = access.call(workspace -> workspace.cluster().design());
        Known known = access.call(SiteChanges::known);
        SiteFolder folder = new SiteFolder(shells.apply(Connection.of(Scheduler.SLURM, "", "", "")), path);
        return new Planner(
                        Connection.of(Planner.schedulerOf(folder, design, known, Optional.empty()), "", "", ""),
                        folder,
                        Optional.empty())
                .towards(design, known, Planner.Options.NONE);
    }

    /** The plan that takes back the last apply that still stands, or one that was cut off. */
    public Review reviewRollback(Origin.Named named, OwnCommands own) {
        List<JournalEntry> journal = idleJournal();
        return reviewEntry(Action.ROLL_BACK, lastStanding(journal), named, own, journal);
    }

    private static JournalEntry lastStanding(List<JournalEntry> journal) {
        return journal.stream()
                .filter(entry -> entry.state() == JournalEntry.State.APPLIED
                        || entry.state().isUnfinished())
                .reduce((earlier, later) -> later)
                .orElseThrow(() -> new Refusal("no apply of this workspace stands, so there is nothing to take back"));
    }

    /** Gives up an apply that was cut off, for a site that has been mended by hand. It changes only the journal. */
    public JournalEntry leave() {
        return access.call(workspace -> workspace.site().writeJournal(store -> {
            JournalEntry entry = requireIdle(store.entries()).stream()
                    .filter(one -> one.state().isUnfinished())
                    .findFirst()
                    .orElseThrow(() -> new Refusal("no apply of this workspace is unfinished"));
            store.setState(entry.id(), JournalEntry.State.LEFT);
            return entry;
        }));
    }

    private Review reviewEntry(
            Action action, JournalEntry entry, Origin.Named named, OwnCommands commands, List<JournalEntry> journal) {
        Origin own = access.call(Workspace::origin);
        // It goes where the apply went, unless the user names the host to which the workspace has been connected since.
        Origin origin = new Origin(
                own.connection()
                        .filter(any -> !named.host().isEmpty())
                        .or(() -> Optional.of(entry.change().connection())),
                own.nodes(),
                own.name(),
                own.owners());
        Shell shell = shells.apply(origin.toChange(named));
        Optional<Running> running;
        try {
            running = Optional.of(running(shell, origin, access.call(Workspace::cluster)));
        } catch (Refusal silent) {
            // The old files may be just what a scheduler that is down needs.
            if (silent instanceof OtherCluster || action == Action.FINISH) {
                throw new Refusal(entry.label() + ", is " + entry.state().text() + ", but " + silent.reason(), silent);
            }
            running = Optional.empty();
        }
        Planner planner = new Planner(
                shell.connection(), new SiteFolder(shell, entry.change().folder()), running);
        Plan plan = planner.completing(
                (action == Action.FINISH ? entry.change() : entry.change().reversed()).with(commands),
                entry.state().isUnfinished());
        return new Review(
                action, planner.checkingRights(plan), planner, Optional.of(entry), states(journal), entry.revision());
    }

    private List<JournalEntry> idleJournal() {
        return requireIdle(access.call(workspace -> workspace.site().journal()));
    }

    private static List<JournalEntry> requireIdle(List<JournalEntry> journal) {
        journal.stream().filter(JournalEntry::isUnderWay).findFirst().ifPresent(entry -> {
            throw new Refusal(entry.label() + ", is still under way; wait until it has ended");
        });
        return journal;
    }

    private static List<JournalEntry.State> states(List<JournalEntry> journal) {
        return journal.stream().map(JournalEntry::state).toList();
    }

    /** A refusal means that nothing was changed. The listener is told of each step before it runs. */
    public Applier.Result run(Review review, Consumer<String> progress) {
        Planner planner = review.planner();
        SiteChange change = review.plan().change();
        Applier.requireReady(review.plan(), planner.folder());
        long id = access.call(workspace -> workspace.site().writeJournal(store -> claim(store, review)));
        boolean wasInterrupted =
                review.entry().filter(entry -> entry.state().isUnfinished()).isPresent();
        try {
            if (review.action() == Action.APPLY) {
                access.call(workspace -> workspace
                        .site()
                        .connection()
                        .orElseGet(() -> workspace
                                .site()
                                .remember(
                                        planner.connection(),
                                        planner.running().orElseThrow().reading())));
            }
            Applier applier = new Applier(
                    shells.apply(planner.connection()), planner.folder(), journalOf(id), progress, wasInterrupted);
            return review.action() == Action.ROLL_BACK
                    ? applier.rollBack(
                            change, !wasInterrupted && planner.running().isPresent())
                    : applier.apply(change);
        } catch (Refusal unrecorded) {
            return new Applier.Result(
                    Applier.Status.UNFINISHED,
                    "the journal cannot be written, so the change stops here: " + unrecorded.reason()
                            + ". Mend that, and then run 'placewright rollback', which says where things stand.");
        } finally {
            release(id);
        }
    }

    private static long claim(JournalStore store, Review review) {
        if (!states(requireIdle(store.entries())).equals(review.journal())) {
            throw new Refusal(
                    "nothing was changed, since another apply or rollback has run meanwhile; look at the plan again");
        }
        if (review.entry().isEmpty()) {
            return store.add(review.plan().change(), review.revision());
        }
        long id = review.entry().get().id();
        store.setState(id, review.action() == Action.FINISH ? JournalEntry.State.APPLYING : JournalEntry.State.UNDOING);
        store.setOwner(id, JournalEntry.thisProcess());
        return id;
    }

    private void release(long id) {
        try {
            write(store -> store.setOwner(id, ""));
        } catch (Refusal unwritable) {
            // The owner counts only while this process lives, and the result matters more.
        }
    }

    private void write(Consumer<JournalStore> work) {
        access.call(workspace -> workspace.site().writeJournal(store -> {
            work.accept(store);
            return store;
        }));
    }

    private Journal journalOf(long id) {
        return new Journal() {
            @Override
            public void setState(JournalEntry.State state) {
                write(store -> store.setState(id, state));
            }

            @Override
            public long begin(String title) {
                return access.call(workspace -> workspace.site().writeJournal(store -> store.addStep(id, title)));
            }

            @Override
            public void end(long step, String outcome) {
                write(store -> store.setOutcome(step, outcome));
            }
        };
    }
}
