package org.placewright.model.workspace;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.placewright.model.site.ChangeResult;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Origin;
import org.placewright.model.site.ReadBack;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Shell;
import org.placewright.model.site.SiteCommand;
import org.placewright.model.site.plan.JournalEntry;
import org.placewright.model.store.JournalStore;
import org.placewright.model.store.LoggedCommand;
import org.placewright.model.store.SiteStore;

/** The real cluster's store: how that cluster is reached, and the log of what was run there. It loads no other store. */
public final class RealSite {
    private final Stores stores;
    private List<LoggedCommand> log = List.of();
    private long logVersion = -1;

    RealSite(Stores stores) {
        this.stores = stores;
    }

    public Optional<Connection> connection() {
        return stores.readSite(SiteStore::connection);
    }

    /** Those that the cluster listed when the connection was stored, if that is known. */
    List<String> nodes() {
        return stores.readSite(SiteStore::nodes);
    }

    /** The cluster's own name when the connection was stored, if it gave one. */
    Optional<String> clusterName() {
        return stores.readSite(SiteStore::clusterName);
    }

    /** From now on the workspace's cluster is the one that gave this reading. */
    public Connection remember(Connection connection, Reading reading) {
        return stores.writeSite(store -> {
            store.put(connection, reading.cluster().nodes().names(), Origin.nameOf(reading.cluster()));
            return connection;
        });
    }

    /** Earliest first. */
    public List<LoggedCommand> log() {
        return stores.readSite(store -> {
            if (logVersion != stores.state().versions().site()) {
                log = List.copyOf(store.log());
                logVersion = stores.state().versions().site();
            }
            return log;
        });
    }

    /** Earliest first. */
    public List<JournalEntry> journal() {
        return stores.readSite(store -> new JournalStore(store.database()).entries());
    }

    <T> T writeJournal(Function<JournalStore, T> work) {
        return stores.writeSite(store -> work.apply(new JournalStore(store.database())));
    }

    /** How the log is reached from the thread that runs a command. */
    public interface Access {
        long apply(ToLongFunction<RealSite> work);
    }

    /** The command is logged before it runs, so that not even a crash leaves a change unrecorded. */
    public static ChangeResult run(SiteCommand command, Shell shell, Access access) {
        long id = access.apply(site -> site.stores.writeSite(store -> store.add(new LoggedCommand(
                Instant.now(),
                System.getProperty("user.name"),
                command.text() + " (" + shell.connection().fullLabel() + ")",
                "no answer, so the result is unknown"))));
        ChangeResult result = ReadBack.run(command, shell);
        access.apply(site -> site.stores.writeSite(store -> {
            store.setOutcome(id, result.text());
            return id;
        }));
        return result;
    }
}
