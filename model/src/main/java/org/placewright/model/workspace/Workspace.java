package org.placewright.model.workspace;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.TransientStates;
import org.placewright.model.edit.Edit;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.format.Import;
import org.placewright.model.format.clusterfile.ClusterFile;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.exchange.PartialCluster;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.Outputs;
import org.placewright.model.format.io.SafeFiles;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.merge.ImportHistory;
import org.placewright.model.format.merge.UserRenames;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.selection.Renaming;
import org.placewright.model.store.Database;
import org.placewright.model.store.FileChangeStore;
import org.placewright.model.store.JobStore;
import org.placewright.model.store.Revision;
import org.placewright.model.store.RevisionStore;
import org.placewright.model.store.SiteStore;
import org.placewright.model.store.StoredState;
import org.placewright.model.text.Refusal;

/**
 * A cluster with its history, jobs and clock, in one SQLite file. Every change is saved before its method returns.
 * Several processes may share the file: each write first catches up with the others'. One thread uses an instance.
 *
 * <p>A workspace named after a cluster file mirrors it: edits are written back, and changes made to the file become
 * revisions.
 */
public final class Workspace implements AutoCloseable {

    private static final StoredState UNREAD = new StoredState(-1, 0, "");

    private final Path path;
    private final Optional<MirroredFile> file;
    private final Database database;
    private final History history;
    private final String author = System.getProperty("user.name");
    private final Jobs jobs;
    private final RealSite site;
    private StoredState state;
    private Revision head;
    private Cluster cluster;
    private @Nullable Fabric fabric;

    /** Read when it is first needed, since a workspace may hold very many jobs. */
    private @Nullable Simulation simulation;

    private String redoStep = "";
    private String checkedStamp = "";

    private Workspace(Path path, Database database) {
        this.path = path;
        this.database = database;
        file = MirroredFile.of(path);
        history = new History(database);
        state = StoredState.read(database);
        head = history.head();
        cluster = history.clusterAt(head);
        readHead();
        Jobs.Access access = new Jobs.Access() {
            @Override
            public <T> T read(Function<Simulation, T> work) {
                return database.read(() -> {
                    if (simulation == null) {
                        catchUp();
                    }
                    return work.apply(simulation());
                });
            }

            @Override
            public <T> T write(Function<Simulation, T> work) {
                return Workspace.this.write(() -> work.apply(simulation()));
            }
        };
        jobs = new Jobs(access);
        site = new RealSite(access, new SiteStore(database));
    }

    public static Workspace open(Path path) {
        Database database = Database.open(path);
        try {
            Workspace workspace = database.read(() -> new Workspace(path, database));
            workspace.refresh();
            return workspace;
        } catch (RuntimeException failure) {
            database.close();
            throw failure;
        }
    }

    /** Opens the workspace beside a cluster file, making it first if need be. */
    public static Workspace beside(Location.OfFile location) {
        Path beside = location.workspaceBeside();
        return open(SafeFiles.locked(
                location.path(),
                () -> Files.exists(beside)
                        ? beside
                        : create(
                                beside,
                                location.design(),
                                "Open " + location.path().getFileName())));
    }

    /** Makes a workspace where there is no file yet. */
    public static Path create(Path path, Cluster cluster, String origin) {
        return create(path, Outputs.UNFORCED, cluster, List.of(), origin, "");
    }

    /** A workspace that is a copy of a cluster file, and does not mirror it. */
    public static Path copyOf(SourceFile source, Path path, String origin) {
        return create(
                path,
                Outputs.UNFORCED,
                ClusterFile.parse(source).cluster(),
                List.of(),
                origin,
                RevisionStore.digest(source.text()));
    }

    static Path create(
            Path path, Outputs outputs, Cluster cluster, List<PartialCluster> parts, String origin, String fileDigest) {
        return WorkspaceFile.put(path, outputs, temporary -> {
            try (Database database = Database.create(temporary, path)) {
                database.write(() -> {
                    History history = new History(database);
                    history.record(cluster, origin, System.getProperty("user.name"));
                    history.recordImport(parts);
                    new StoredState(StoredState.newVersion(), 0, fileDigest).write(database);
                    return origin;
                });
            }
        });
    }

    /** The cluster as the workspace last had it, without a look at its cluster file and without a write. */
    static Cluster lastCluster(Path path) {
        try (Database database = Database.open(path)) {
            History history = new History(database);
            return database.read(() -> history.clusterAt(history.head()));
        }
    }

    /** Whether a workspace is still just as {@link #copyOf} made it from this file. */
    public static boolean isUntouched(Path path, SourceFile source) {
        try (Database database = Database.open(path)) {
            History history = new History(database);
            return database.read(() -> history.head().id() == 1
                    && new JobStore(database).nextId() == 1
                    && StoredState.read(database).clock() == 0
                    && StoredState.read(database).fileDigest().equals(RevisionStore.digest(source.text())));
        } catch (InputError unreadable) {
            return false;
        }
    }

    /** The file that the user knows this workspace by. */
    public Path home() {
        return file.map(MirroredFile::path).orElse(path);
    }

    public Cluster cluster() {
        return cluster;
    }

    public Fabric fabric() {
        fabric = fabric == null ? Fabric.of(cluster) : fabric.updatedFor(cluster);
        return fabric;
    }

    public long clock() {
        return simulation == null ? state.clock() : simulation.clock();
    }

    /** Changes whenever anything else does. */
    public long version() {
        return state.version() + jobs.searches();
    }

    public Jobs jobs() {
        return jobs;
    }

    public RealSite site() {
        return site;
    }

    /** The last so many revisions that were made by a time on the engine's clock, newest first. */
    public List<Revision> revisionsUpTo(long time, int most) {
        return database.read(() -> history.upTo(time, most));
    }

    public Optional<String> undoStep() {
        return Optional.of(head.step()).filter(step -> head.undoTo() != 0);
    }

    public Optional<String> redoStep() {
        return Optional.of(redoStep).filter(step -> head.redoTo() != 0);
    }

    public long revision() {
        return head.id();
    }

    /** Newest first. */
    public List<Revision> history() {
        return database.read(history::all);
    }

    /** What gives things the names that they had at a revision. */
    List<Renaming> renamingsBackTo(long revision) {
        return database.read(() -> history.renamingsBackTo(revision));
    }

    public Cluster clusterAt(long revision) {
        return database.read(() -> history.clusterAt(history.get(revision)));
    }

    /** Takes in what other processes, or an editor of the cluster file, have changed. */
    public void refresh() {
        database.read(this::catchUp);
        String stamp = file.map(MirroredFile::stamp).orElse("");
        if (file.isPresent() && !stamp.equals(checkedStamp)) {
            if (!RevisionStore.digest(file.get().read().text()).equals(state.fileDigest())) {
                change(() -> true);
            }
            checkedStamp = stamp;
        }
    }

    /** Applies an edit as one step, and says whether it changed anything. */
    public boolean apply(Edit edit) {
        return applyPlanned(any -> edit);
    }

    /** As {@link #apply}, for an edit that is planned from the cluster as it is under the lock. */
    boolean applyPlanned(Function<Cluster, Edit> plan) {
        return change(() -> {
            Edit edit = plan.apply(cluster());
            return record(edit.applyTo(cluster()), edit.description(), edit.renamings());
        });
    }

    /** What each family of files said when it was last imported. */
    public ImportHistory imported() {
        return database.read(history::imported);
    }

    /** Brings the cluster up to date with files, as one step. Files that change nothing add no step, but are remembered. */
    public Import importAgain(Imports files) {
        return change(() -> recordImport(files.readInto(cluster, history.imported()), files.origin()));
    }

    /** As {@link #importAgain}, and brings the real cluster's jobs up to date too.  */
    public Import captureAgain(Capture capture) {
        capture.requireSameCluster(site.origin());
        Import merged = change(() -> {
            Simulation running = simulation();
            Import read = recordImport(capture.mergeInto(cluster, history.imported()), capture.origin());
            // The jobs move to the new cluster in the same step, or the engine would start some from the last reading.
            readHead();
            cluster = history.clusterAt(head);
            running.adopt(
                    new SchedulingContext(cluster, fabric()),
                    capture.reading(),
                    new UserRenames(history.renamingsSince(0), cluster));
            return read;
        });
        capture.connection().ifPresent(used -> site.remember(used, capture.reading()));
        return merged;
    }

    private Import recordImport(Import read, String step) {
        record(read.cluster(), step, List.of());
        history.recordImport(read.parts());
        return read;
    }

    /** The state that the PBS server had at the last import. */
    public Cluster lastFromPbs() {
        return imported()
                .of(FormatFamily.PBS)
                .map(PartialCluster::cluster)
                .orElseThrow(() -> new Refusal(
                        "nothing was imported from PBS into this workspace, so the server's state is not known"));
    }

    /** Returns the step that was taken back. */
    public String undo() {
        return change(() -> history.undo(author));
    }

    public String redo() {
        return change(() -> history.redo(author));
    }

    public boolean restore(long revision) {
        return change(
                () -> record(
                        history.clusterAt(history.get(revision)),
                        "Restore revision " + revision,
                        history.renamingsBackTo(revision)),
                () -> history.get(revision));
    }

    public Path copyTo(Path target, Outputs outputs) {
        if (Outputs.isSame(target, path)) {
            throw new Refusal("this is the open workspace itself");
        }
        return WorkspaceFile.put(target, outputs, database::copyTo);
    }

    @Override
    public void close() {
        database.close();
    }

    private boolean record(Cluster edited, String description, List<Renaming> renamings) {
        boolean changed = !edited.equals(cluster());
        if (changed) {
            history.record(edited, description, author);
            history.recordRenamings(renamings);
        }
        return changed;
    }

    /** A write that may add a revision. The file is written before the commit: if a crash loses that, the file brings the edit back. */
    private <T> T change(Supplier<T> work) {
        return change(work, () -> head);
    }

    /** @param model afterwards, the revision whose text the file gets back if it has ever had one */
    private <T> T change(Supplier<T> work, Supplier<Revision> model) {
        if (file.isEmpty()) {
            return write(() -> followingHead(work));
        }
        MirroredFile mirror = file.get();
        return mirror.editing(() -> write(() -> {
            SourceFile source = mirror.read();
            if (!RevisionStore.digest(source.text()).equals(state.fileDigest())) {
                followingHead(() -> record(
                        TransientStates.carriedOver(
                                cluster, ClusterFile.parse(source).cluster()),
                        "Change " + source.path().getFileName() + " outside the console",
                        List.of()));
            }
            Cluster before = cluster().design();
            long contents = head.contents();
            T result = followingHead(work);
            Cluster after = cluster().design();
            SourceFile agreed = source;
            if (!after.equals(before)) {
                FileChangeStore changes = new FileChangeStore(database);
                agreed = mirror.rewrite(
                        new ClusterFile(source, before),
                        after,
                        changes.textOf(model.get().contents(), source.text()));
                changes.add(contents, source.text(), agreed.text());
            }
            state = new StoredState(state.version(), state.clock(), RevisionStore.digest(agreed.text()));
            return result;
        }));
    }

    private <T> T followingHead(Supplier<T> work) {
        T result = work.get();
        if (history.head().id() != head.id()) {
            Simulation running = simulation();
            List<Renaming> renamings = history.renamingsSince(head.id());
            readHead();
            cluster = history.clusterAt(head);
            running.moveTo(new SchedulingContext(cluster, fabric()), renamings);
        }
        return result;
    }

    private Simulation simulation() {
        simulation = simulation != null
                ? simulation
                : new Simulation(database, new SchedulingContext(cluster, fabric()), state.clock());
        return simulation;
    }

    private <T> T write(Supplier<T> work) {
        try {
            return database.write(() -> {
                catchUp();
                T result = work.get();
                simulation().save();
                state = new StoredState(state.version() + 1, clock(), state.fileDigest());
                state.write(database);
                return result;
            });
        } catch (RuntimeException
                | OutOfMemoryError failure) { // Memory may be ahead of the file now, so it is read again.
            simulation = null;
            state = UNREAD;
            try {
                database.read(this::catchUp);
            } catch (RuntimeException unreadable) {
                failure.addSuppressed(unreadable);
            }
            throw failure;
        }
    }

    private boolean catchUp() {
        StoredState stored = StoredState.read(database);
        if (stored.version() == state.version()) {
            return false;
        }
        Revision known = head;
        readHead();
        simulation = null;
        if (!head.equals(known)) {
            history.forget();
            cluster = history.clusterAt(head);
        }
        state = stored;
        return true;
    }

    private void readHead() {
        head = history.head();
        redoStep = head.redoTo() == 0 ? "" : history.get(head.redoTo()).step();
    }
}
