package org.placewright.model.workspace;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.placewright.model.job.Job;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Origin;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Shell;
import org.placewright.model.site.SiteCommand;
import org.placewright.model.store.SiteStore;
import org.placewright.model.text.Refusal;

/** A workspace's way to the real cluster, and its log of what was run there. */
public final class RealSite {
    private final Jobs.Access access;
    private final SiteStore store;

    RealSite(Jobs.Access access, SiteStore store) {
        this.access = access;
        this.store = store;
    }

    public Optional<Connection> connection() {
        return access.read(any -> store.connection());
    }

    /** Gives the connection for some flags, and the orders for a reading. */
    public Origin origin() {
        return access.read(simulation -> {
            List<String> listed = store.nodes();
            return new Origin(
                    store.connection(),
                    listed.isEmpty() ? simulation.context().cluster().nodes().names() : listed,
                    simulation.jobsInView().stream()
                            .filter(job -> !job.externalId().isEmpty())
                            .collect(Collectors.toMap(
                                    Job::externalId, job -> job.request().user(), (earlier, later) -> later)));
        });
    }

    /** From now on the workspace's cluster is the one that gave this reading. */
    public Connection remember(Connection connection, Reading reading) {
        return access.write(any -> {
            store.put(connection, reading.cluster().nodes().names());
            return connection;
        });
    }

    public List<Notice> log() {
        return access.read(any -> store.runs()).stream()
                .map(run -> new Notice(
                        run.time(), run.author() + " ran " + run.command().replace("\n", "; ") + ": " + run.outcome()))
                .toList();
    }

    /** How the log is reached from the thread that runs an order. */
    public interface Door {
        long pass(ToLongFunction<RealSite> work);
    }

    /** The order is logged before it runs, so that not even a crash leaves a change unrecorded. Returns what it printed. */
    public static String run(SiteCommand order, Shell shell, Door door) {
        long id = door.pass(site -> site.access.write(any -> site.store.add(new SiteStore.Run(
                Instant.now().getEpochSecond(),
                System.getProperty("user.name"),
                order.text() + " (" + shell.connection().fullLabel() + ")",
                "no answer"))));
        Consumer<String> conclude = outcome -> door.pass(site -> site.access.write(any -> {
            site.store.setOutcome(id, outcome);
            return id;
        }));
        try {
            String output = order.runOn(shell);
            conclude.accept(output.isEmpty() ? "done" : "done, " + output.replace('\n', ' '));
            return output;
        } catch (Refusal refusal) {
            conclude.accept(refusal.reason());
            throw refusal;
        }
    }
}
