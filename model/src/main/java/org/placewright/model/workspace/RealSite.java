package org.placewright.model.workspace;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Shell;
import org.placewright.model.site.SiteCommand;
import org.placewright.model.store.LoggedCommand;
import org.placewright.model.store.SiteStore;
import org.placewright.model.text.Refusal;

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

    /** From now on the workspace's cluster is the one that gave this reading. */
    public Connection remember(Connection connection, Reading reading) {
        return stores.writeSite(store -> {
            store.put(connection, reading.cluster().nodes().names());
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

    /** How the log is reached from the thread that runs a command. */
    public interface Access {
        long apply(ToLongFunction<RealSite> work);
    }

    /** The command is logged before it runs, so that not even a crash leaves a change unrecorded. Returns what it printed. */
    public static String run(SiteCommand command, Shell shell, Access access) {
        long id = access.apply(site -> site.stores.writeSite(store -> store.add(new LoggedCommand(
                Instant.now(),
                System.getProperty("user.name"),
                command.text() + " (" + shell.connection().fullLabel() + ")",
                "no answer"))));
        Consumer<String> conclude = outcome -> access.apply(site -> site.stores.writeSite(store -> {
            store.setOutcome(id, outcome);
            return id;
        }));
        try {
            String output = command.runOn(shell);
            conclude.accept(output.isEmpty() ? "done" : "done, " + output.replace('\n', ' '));
            return output;
        } catch (Refusal refusal) {
            conclude.accept(refusal.reason());
            throw refusal;
        }
    }
}
