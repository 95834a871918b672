package org.placewright.model.site;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.job.Job;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * What a workspace knows of the cluster that it came from. It alone hands out {@link SiteCommands}, so no change goes elsewhere.
 *
 * @param connection none for a workspace that was made from files
 * @param nodes those that the cluster listed when the connection was stored, or else the design's
 * @param name Slurm's {@code ClusterName}, from the same source
 * @param owners the user of each job that came from the cluster, by the scheduler's id
 */
public record Origin(
        Optional<Connection> connection, List<String> nodes, Optional<String> name, Map<String, String> owners) {
    private static final String TO_CONNECT =
            "if that is the right cluster, say so with 'placewright live WORKSPACE connect', or in the console when you connect";

    /** What a user has named of a connection. Empty is not named. */
    public record Named(Optional<Scheduler> scheduler, String host, String sshConfig, String slurmConf) {
        /** With nothing taken from a workspace but, where it is not named, the scheduler. */
        public Connection alone(Optional<Connection> stored) {
            return Connection.of(
                    scheduler
                            .or(() -> stored.map(Connection::scheduler))
                            .orElseThrow(() -> new Refusal("give --from SCHEDULER")),
                    host,
                    sshConfig,
                    slurmConf);
        }

        private Connection over(Connection stored) {
            Connection named = Connection.of(
                    scheduler.orElse(stored.scheduler()),
                    host.isEmpty() ? stored.host() : host,
                    sshConfig.isEmpty() ? stored.sshConfig() : sshConfig,
                    slurmConf.isEmpty() ? stored.slurmConf() : slurmConf);
            // What is stored counts, and not the environment of today.
            return new Connection(
                    named.scheduler(),
                    named.host(),
                    named.sshConfig(),
                    slurmConf.isEmpty() ? stored.slurmConf() : named.slurmConf(),
                    stored.variables());
        }
    }

    public static Origin of(Cluster design) {
        return new Origin(Optional.empty(), design.nodes().names(), nameOf(design), Map.of());
    }

    public static Optional<String> nameOf(Cluster cluster) {
        return cluster.rules().config().get(SlurmConfig.CLUSTER_NAME);
    }

    /** Clusters often share their nodes' names, but seldom their own. */
    public Optional<String> otherName(Reading reading) {
        return nameOf(reading.cluster())
                .flatMap(real -> name.filter(own -> !own.equals(real))
                        .map(own -> "its ClusterName is " + Words.quote(real) + " and the workspace's is "
                                + Words.quote(own)));
    }

    /** The stored connection, unless another is named. */
    public Connection toRead(Named named) {
        return connection
                .flatMap(stored -> Optional.of(named.over(stored)).filter(stored::isSameRouteAs))
                .orElseGet(() -> named.alone(connection));
    }

    /** As {@link #toRead}, but another than the stored one is refused before it is asked anything. */
    public Connection toChange(Named named) {
        Connection chosen = toRead(named);
        refuse(otherRoute(chosen));
        return chosen;
    }

    /** Refused unless the cluster that gave this reading is the workspace's. */
    public SiteCommands commands(Connection used, Reading reading) {
        refuse(mismatch(used, reading));
        return new SiteCommands(used.scheduler(), reading);
    }

    /** Why the cluster that gave this reading seems not to be the workspace's, if it does. */
    public Optional<String> mismatch(Connection used, Reading reading) {
        return otherRoute(used)
                .or(() -> otherName(reading)
                        .map(cause ->
                                used.fullLabel() + " seems to be another cluster, since " + cause + "; " + TO_CONNECT))
                .or(() -> otherNodes(used, reading))
                .or(() -> otherJobs(used, reading));
    }

    private static void refuse(Optional<String> mismatch) {
        mismatch.ifPresent(cause -> {
            throw new Refusal("nothing was changed: " + cause);
        });
    }

    private Optional<String> otherRoute(Connection used) {
        return connection
                .filter(stored -> !stored.isSameRouteAs(used))
                .map(stored -> "this workspace came from " + stored.fullLabel() + ", not from " + used.fullLabel()
                        + "; " + TO_CONNECT);
    }

    /** A design may be a part of its cluster, or plan a larger one. That is believed only where the cluster was named. */
    private Optional<String> otherNodes(Connection used, Reading reading) {
        List<String> real = reading.cluster().nodes().names();
        long shared = real.stream().filter(new HostNames(nodes)::knows).count();
        boolean isNamed = !used.host().isEmpty() || !used.slurmConf().isEmpty();
        int of = isNamed ? Math.min(nodes.size(), real.size()) : Math.max(nodes.size(), real.size());
        return 2 * shared > of
                ? Optional.empty()
                : Optional.of(used.fullLabel() + " seems to be another cluster, since it has "
                        + Words.count(real.size(), "node") + " and " + Words.number(shared) + " of the workspace's "
                        + Words.number(nodes.size()) + "; " + TO_CONNECT);
    }

    /** Clusters often share their nodes' names, and "this machine" is another one once the workspace is copied. */
    private Optional<String> otherJobs(Connection used, Reading reading) {
        return reading.jobs().stream()
                .filter(job -> (connection.isEmpty() || used.host().isEmpty()) && hasOtherOwner(job))
                .findFirst()
                .map(job ->
                        used.fullLabel() + " seems to be another cluster, since its job " + job.externalId() + " is "
                                + job.request().user() + "'s and the workspace's is " + owners.get(job.externalId())
                                + "'s; capture the cluster that you want to change");
    }

    /** A table cuts long names short, and some listings add a domain. */
    private boolean hasOtherOwner(Job job) {
        String known = owners.getOrDefault(job.externalId(), "");
        return !known.startsWith(job.request().user()) && !job.request().user().startsWith(known);
    }
}
