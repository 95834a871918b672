package org.placewright.model.site;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * Where a real scheduler's commands are run. An empty host is this machine. Logging in is left to the user's own ssh and
 * its configuration.
 *
 * @param sshConfig a file in place of the usual one, or empty
 * @param slurmConf Slurm's configuration on that host, or empty for the usual one
 * @param variables on this machine, the environment variables that select the server
 */
public record Connection(
        Scheduler scheduler, String host, String sshConfig, String slurmConf, Map<String, String> variables) {
    public Connection {
        if (!host.matches("|\\w[\\w.@:%\\[\\]/+-]*")) {
            throw new Refusal(Words.quote(host) + " is not a host, a user@host, or a name from your ssh configuration");
        }
        variables = Map.copyOf(variables);
    }

    /** What these settings mean here and now, in a form that means the same in another folder and environment. */
    public static Connection of(Scheduler scheduler, String host, String sshConfig, String slurmConf) {
        String conf = scheduler.readsSlurmConf() ? slurmConf : "";
        if (!host.isEmpty()) {
            return new Connection(
                    scheduler, host, sshConfig.equals("none") ? sshConfig : absolute(sshConfig), conf, Map.of());
        }
        Map<String, String> variables = new TreeMap<>();
        System.getenv().forEach((name, value) -> {
            if (scheduler.adapter().selectsServer(name) && !value.isEmpty()) {
                boolean isPath = name.matches(".*_(CONFIG|FILE)") && Files.exists(Path.of(value));
                variables.put(name, isPath ? absolute(value) : value);
            }
        });
        String inherited = variables.remove("SLURM_CONF");
        return new Connection(
                scheduler, "", "", absolute(conf.isEmpty() && inherited != null ? inherited : conf), variables);
    }

    /** A link to the file itself stays, since includes are found beside the link. */
    private static String absolute(String file) {
        if (file.isEmpty() || Path.of(file).isAbsolute()) {
            return file;
        }
        Path path = Path.of(file).toAbsolutePath();
        try {
            return path.resolveSibling(".")
                    .toRealPath()
                    .resolve(path.getFileName())
                    .toString();
        } catch (IOException noSuchFolder) {
            return path.toString();
        }
    }

    /** Whether the two reach the same server by the same settings. Their users may differ. */
    public boolean isSameRouteAs(Connection other) {
        return scheduler == other.scheduler
                && hostName().equals(other.hostName())
                && isSameFile(sshConfig, other.sshConfig)
                && (host.isEmpty() ? isSameFile(slurmConf, other.slurmConf) : slurmConf.equals(other.slurmConf))
                && variables.equals(other.variables);
    }

    private static boolean isSameFile(String one, String other) {
        try {
            return one.equals(other) || Files.isSameFile(Path.of(one), Path.of(other));
        } catch (IOException absent) {
            return false;
        }
    }

    /** The host without its user. */
    String hostName() {
        return host.replaceFirst(".*@", "");
    }

    public String label() {
        return scheduler.label() + (host.isEmpty() ? " on this machine" : " on " + host);
    }

    /** The label, with all else that decides which cluster answers. */
    public String fullLabel() {
        String settings = Stream.concat(
                        Stream.of(sshConfig, slurmConf).filter(file -> !file.isEmpty()),
                        variables.entrySet().stream()
                                .map(variable -> variable.getKey() + "=" + variable.getValue())
                                .sorted())
                .collect(Collectors.joining(" and "));
        return label() + (settings.isEmpty() ? "" : " with " + settings);
    }
}
