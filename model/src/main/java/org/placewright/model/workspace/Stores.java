package org.placewright.model.workspace;

import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.placewright.model.format.io.PrivateFiles;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.store.Database;
import org.placewright.model.store.PastStore;
import org.placewright.model.store.SiteStore;
import org.placewright.model.store.StoredState;

/**
 * The stores of a workspace file, and the transactions on them. Each store is loaded when it is first used, and dropped
 * when another process has raised its change counter.
 */
final class Stores {

    private final Database database;
    private StoredState state;
    private @Nullable History history;
    private @Nullable Simulation simulation;
    private boolean inTransaction;

    Stores(Database database) {
        this.database = database;
        state = StoredState.read(database);
    }

    /** As of the last transaction. */
    StoredState state() {
        return state;
    }

    /** Catches up with other processes, and runs reads that see one state. Inside a transaction it only runs them. */
    <T> T read(Supplier<T> work) {
        return inTransaction ? work.get() : database.read(() -> caughtUp(work));
    }

    /** Once the design is loaded this does not catch up, so that successive calls see the same cluster. */
    <T> T readDesign(Function<History, T> work) {
        return history().isLoaded() && !inTransaction
                ? database.read(() -> work.apply(history()))
                : read(() -> work.apply(history()));
    }

    <T> T readSimulation(Function<Simulation, T> work) {
        return read(() -> work.apply(simulation()));
    }

    <T> T readSite(Function<SiteStore, T> work) {
        return read(() -> work.apply(new SiteStore(database)));
    }

    /** Work that adds a revision must call {@link #carryJobsToHead}. The simulation's counter moves only if a job is affected. */
    <T> T writeDesign(Function<History, T> work) {
        return writeWithSimulation(true, () -> {
            history().current();
            return work.apply(history());
        });
    }

    <T> T writeSimulation(Function<Simulation, T> work) {
        return writeWithSimulation(false, () -> work.apply(simulation()));
    }

    <T> T writeSite(Function<SiteStore, T> work) {
        return write(() -> {
            T result = work.apply(new SiteStore(database));
            state = state.withVersions(state.versions().raised(false, false, true));
            return result;
        });
    }

    /** Makes the newest revision the current one, and applies it to the jobs. Only inside {@link #writeDesign}. */
    void carryJobsToHead() {
        long known = history().current().revision().id();
        if (history().head().id() != known) {
            simulation().followEdit(history().renamingsSince(known), history()::moveToHead);
        }
    }

    /** Only inside {@link #writeDesign}. */
    void setFileDigest(String digest) {
        state = state.withFileDigest(digest);
    }

    private History history() {
        history = history != null ? history : new History(database);
        return history;
    }

    private Simulation simulation() {
        simulation = simulation != null
                ? simulation
                : new Simulation(
                        database, this::context, () -> history().current().cluster(), state.timeBase(), state.clock());
        return simulation;
    }

    private SchedulingContext context() {
        return new SchedulingContext(history().current().cluster(), history().fabric());
    }

    private <T> T writeWithSimulation(boolean ofDesign, Supplier<T> work) {
        try {
            return write(() -> {
                T result = work.get();
                boolean jobsChanged = false;
                if (simulation != null) {
                    jobsChanged = simulation.save();
                    state = state.withClock(simulation.timeBase(), simulation.clock());
                }
                state = state.withVersions(state.versions().raised(ofDesign, jobsChanged || !ofDesign, false));
                return result;
            });
        } catch (RuntimeException | OutOfMemoryError failure) {
            // Memory may be ahead of the file now.
            simulation = null;
            try {
                history().forgetIfBehind();
            } catch (RuntimeException unreadable) {
                history = null;
                failure.addSuppressed(unreadable);
            }
            throw failure;
        }
    }

    private <T> T write(Supplier<T> work) {
        StoredState[] committed = {state};
        try {
            return database.write(() -> caughtUp(() -> {
                committed[0] = state;
                T result = work.get();
                state.write(database);
                return result;
            }));
        } catch (RuntimeException | OutOfMemoryError failure) {
            state = committed[0];
            throw failure;
        }
    }

    private <T> T caughtUp(Supplier<T> work) {
        StoredState stored = StoredState.read(database);
        if (stored.versions().simulation() != state.versions().simulation()) {
            simulation = null;
        }
        if (stored.versions().design() != state.versions().design()) {
            if (history != null) {
                history.forgetIfBehind();
            }
            if (simulation != null) {
                simulation.dropEngine();
            }
        }
        state = stored;
        inTransaction = true;
        try {
            return work.get();
        } finally {
            inTransaction = false;
        }
    }

    /** The past has a change counter of its own, and is never held in memory. */
    PastStore.Access past() {
        return new PastStore.Access() {
            @Override
            public <T> T read(Function<PastStore, T> work) {
                return database.read(() -> work.apply(new PastStore(database)));
            }

            @Override
            public <T> T write(Function<PastStore, T> work) {
                return database.write(() -> {
                    PrivateFiles.restrict(database.path());
                    PastStore store = new PastStore(database);
                    store.raiseVersion();
                    return work.apply(store);
                });
            }
        };
    }
}
