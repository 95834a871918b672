package org.placewright.model.workspace;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.Edit;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.format.Import;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.exchange.PartialCluster;
import org.placewright.model.format.io.Outputs;
import org.placewright.model.format.io.SafeFiles;
import org.placewright.model.format.merge.ImportHistory;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.selection.Renaming;
import org.placewright.model.site.Origin;
import org.placewright.model.store.Database;
import org.placewright.model.store.PastStore;
import org.placewright.model.store.Revision;
import org.placewright.model.store.StoredState;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.TimeBase;

/**
 * A cluster with its history, its {@link Jobs} and its {@link RealSite}, in one SQLite file. Every change is saved before its method returns.
 * Several processes may share the file: each write first catches up with the others'. One thread uses an instance.
 *
 * <p>A workspace named after a cluster file mirrors it: edits are written back, and changes made to the file become
 * revisions.
 */
public final class Workspace implements AutoCloseable {

    /** An import that was merged outside the lock. It is used if the design has not changed since, and is otherwise merged again. */
    record PreparedImport(Import result, long designVersion, long revision) {}

    private final Database database;
    private final Optional<MirroredFile> file;
    private final Stores stores;
    private final Jobs jobs;
    private final RealSite site;
    private boolean hasCheckedFile;

    private Workspace(Database database) {
        this.database = database;
        file = MirroredFile.of(database.path());
        stores = new Stores(database);
        jobs = new Jobs(stores);
        site = new RealSite(stores);
    }

    /** Loads none of the stores yet. */
    public static Workspace open(Path path) {
        Database database = Database.open(path);
        try {
            return new Workspace(database);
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
        return WorkspaceFile.create(path, Outputs.UNFORCED, cluster, List.of(), origin, "");
    }

    /** The file that the user knows this workspace by. */
    public Path home() {
        return file.map(MirroredFile::path).orElse(database.path());
    }

    public Cluster cluster() {
        return current().cluster();
    }

    public Fabric fabric() {
        return design(History::fabric);
    }

    public long clock() {
        return stores.state().clock();
    }

    public TimeBase timeBase() {
        return stores.state().timeBase();
    }

    /** The change counters, as of the last transaction. */
    public StoredState.Versions versions() {
        return stores.state().versions();
    }

    public Jobs jobs() {
        checkFileOnce();
        return jobs;
    }

    public RealSite site() {
        return site;
    }

    /** The real cluster's past, which loads no other store. */
    public PastStore.Access past() {
        return stores.past();
    }

    /** All that tells the workspace's real cluster from another. */
    public Origin origin() {
        List<String> listed = site.nodes();
        return new Origin(
                site.connection(),
                listed.isEmpty() ? cluster().nodes().names() : listed,
                site.clusterName().or(() -> listed.isEmpty() ? Origin.nameOf(cluster()) : Optional.empty()),
                stores.readSimulation(simulation -> simulation.store().realOwners(Simulation.FINISHED_IN_VIEW)));
    }

    /** The last so many revisions that were made by a time on the engine's clock, newest first. */
    public List<Revision> revisionsUpTo(long time, int most) {
        return design(history -> history.upTo(time, most));
    }

    public Optional<String> undoStep() {
        return current().undoStep();
    }

    public Optional<String> redoStep() {
        return current().redoStep();
    }

    public long revision() {
        return current().revision().id();
    }

    /** Newest first. */
    public List<Revision> history() {
        return design(History::all);
    }

    /** What gives things the names that they had at a revision. */
    List<Renaming> renamingsBackTo(long revision) {
        return design(history -> history.renamingsBackTo(revision));
    }

    public Cluster clusterAt(long revision) {
        return design(history -> history.clusterAt(history.get(revision)));
    }

    /** Takes in what other processes, or an editor of the cluster file, have changed. */
    public void refresh() {
        stores.read(stores::state);
        file.ifPresent(mirror -> mirror.takeInChanges(stores, database));
        hasCheckedFile = true;
    }

    /** Runs several reads that all see one state of the file. */
    <T> T reading(Supplier<T> reads) {
        checkFileOnce();
        return stores.read(reads);
    }

    /** Applies an edit as one step, and says whether it changed anything. */
    public boolean apply(Edit edit) {
        return applyPlanned(any -> edit);
    }

    /** As {@link #apply}, for an edit that is planned from the cluster as it is under the lock. */
    boolean applyPlanned(Function<Cluster, Edit> plan) {
        return change(history -> {
            Cluster cluster = history.current().cluster();
            Edit edit = plan.apply(cluster);
            return history.recordIfChanged(edit.applyTo(cluster), edit.description(), edit.renamings());
        });
    }

    /** What each family of files said when it was last imported. */
    public ImportHistory imported() {
        return design(History::imported);
    }

    /** Brings the cluster up to date with files, as one step. Files that change nothing add no step, but are remembered. */
    public Import importAgain(Imports files) {
        return importAgain(files, Optional.empty());
    }

    Import importAgain(Imports files, Optional<PreparedImport> prepared) {
        return change(history -> recordImport(history, files::readInto, prepared, files.origin()));
    }

    /** As {@link #importAgain}, and brings the real cluster's jobs up to date too. */
    public Import captureAgain(Capture capture) {
        return captureAgain(capture, Optional.empty());
    }

    Import captureAgain(Capture capture, Optional<PreparedImport> prepared) {
        capture.requireSameCluster(origin());
        Import merged = change(history -> {
            Import read = recordImport(history, capture::mergeInto, prepared, capture.origin());
            // The jobs move to the new cluster in the same step, or the engine would start some from the last reading.
            return stores.readSimulation(simulation -> {
                simulation.mergeRealJobs(capture.reading(), history.renamingsSince(0), history::moveToHead);
                return read;
            });
        });
        capture.connection().ifPresent(used -> site.remember(used, capture.reading()));
        return merged;
    }

    private Import recordImport(
            History history,
            BiFunction<Cluster, ImportHistory, Import> merge,
            Optional<PreparedImport> prepared,
            String step) {
        Import read = prepared.filter(
                        earlier -> earlier.designVersion() == versions().design() && earlier.revision() == revision())
                .map(PreparedImport::result)
                .orElseGet(() -> merge.apply(history.current().cluster(), history.imported()));
        history.recordReading(read.cluster(), step);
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

    /** Deletes one of the user's reservations. One of the site's leaves the design as an edit, until the next capture. */
    public Reservation unreserve(String name) {
        Optional<Reservation> ofSite = jobs().reservations().stream()
                .filter(one -> one.site().isPresent() && one.name().equals(name))
                .findFirst();
        ofSite.ifPresent(one -> apply(new Edit(
                "Delete " + one.label(),
                cluster -> cluster.withRules(cluster.rules().without(RuleTable.RESERVATIONS, name)))));
        return ofSite.orElseGet(() -> jobs.unreserve(name));
    }

    /** Returns the step that was taken back. */
    public String undo() {
        return change(History::undo);
    }

    public String redo() {
        return change(History::redo);
    }

    public boolean restore(long revision) {
        return change(
                history -> history.recordIfChanged(
                        history.clusterAt(history.get(revision)),
                        "Restore revision " + revision,
                        history.renamingsBackTo(revision)),
                history -> history.get(revision));
    }

    public Path copyTo(Path target, Outputs outputs) {
        if (Outputs.isSame(target, database.path())) {
            throw new Refusal("this is the open workspace itself");
        }
        return WorkspaceFile.put(target, outputs, database::copyTo);
    }

    @Override
    public void close() {
        database.close();
    }

    private History.Current current() {
        return design(History::current);
    }

    private <T> T design(Function<History, T> read) {
        checkFileOnce();
        return stores.readDesign(read);
    }

    /** The real cluster's store does not depend on the cluster file, so the file is first looked at when another store is used. */
    private void checkFileOnce() {
        if (!hasCheckedFile) {
            refresh();
        }
    }

    private <T> T change(Function<History, T> work) {
        return change(work, History::head);
    }

    /** @param model afterwards, the revision whose text a mirrored file gets back if it has ever had one */
    private <T> T change(Function<History, T> work, Function<History, Revision> model) {
        checkFileOnce();
        return file.isPresent()
                ? file.get().change(stores, database, work, model)
                : stores.writeDesign(history -> {
                    T result = work.apply(history);
                    stores.carryJobsToHead();
                    return result;
                });
    }
}
