package org.placewright.app.cli.common;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Origin;
import org.placewright.model.site.Scheduler;
import org.placewright.model.site.Shell;
import org.placewright.model.text.Durations;
import picocli.CommandLine.Option;

/** How a real scheduler is reached. */
public final class SiteOptions {
    @Option(
            names = "--ssh",
            paramLabel = "HOST",
            description = "Run its commands there, through your ssh and its configuration.")
    String host = "";

    @Option(names = "--ssh-config", paramLabel = "FILE", description = "In place of your usual ssh configuration.")
    String sshConfig = "";

    @Option(
            names = "--slurm-conf",
            paramLabel = "FILE",
            description = "Slurm's configuration on that host, if it is not the usual one.")
    String slurmConf = "";

    @Option(names = "--timeout", paramLabel = "TIME", description = "How long to wait for an answer (default 60s).")
    String timeout = "";

    public Origin.Named named(@Nullable Scheduler scheduler) {
        return new Origin.Named(Optional.ofNullable(scheduler), host, sshConfig, slurmConf);
    }

    public Shell shell(Connection connection) {
        return new Shell(
                connection,
                Duration.ofSeconds(Durations.parseLimit(timeout).orElse(Shell.DEFAULT_TIMEOUT.toSeconds())),
                BaseCommand.hasTerminal());
    }
}
