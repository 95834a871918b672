package org.placewright.model.site;

import org.placewright.model.cluster.Refusal;
import org.placewright.model.cluster.Words;

/**
 * Where a real scheduler's commands are run. An empty host is this machine. Logging in is left to the user's own ssh and
 * its configuration.
 *
 * @param sshConfig a file in place of the usual one, or empty
 * @param slurmConf Slurm's configuration on that host, or empty for the usual one
 */
public record Connection(Scheduler scheduler, String host, String sshConfig, String slurmConf) {
    public Connection {
        if (!host.matches("|\\w[\\w.@:%\\[\\]/+-]*")) {
            throw new Refusal(Words.quote(host) + " is not a host, a user@host, or a name from your ssh configuration");
        }
    }

    public String label() {
        return scheduler.label() + (host.isEmpty() ? " on this machine" : " on " + host);
    }
}
