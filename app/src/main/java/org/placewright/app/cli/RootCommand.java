package org.placewright.app.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.placewright.app.cli.common.BaseCommand;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.workspace.Location;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** With no command, opens the console. */
@Command(
        name = "placewright",
        versionProvider = RootCommand.Version.class,
        description = {
            "A console for the topology, tags and queues of an HPC cluster.",
            "With no command it opens the window."
        },
        footer = {
            "Examples:",
            "  placewright fat-tree",
            "  placewright import slurm.conf topology.conf -o site.yaml",
            "  placewright check site.yaml"
        })
final class RootCommand extends BaseCommand {
    private final Consumer<Optional<Location>> console;

    @Parameters(arity = "0..1", paramLabel = "CLUSTER", description = CLUSTER_HELP)
    @Nullable
    String cluster;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    RootCommand(Consumer<Optional<Location>> console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        String hint = cluster == null || Files.exists(Path.of(cluster)) ? "" : Names.hint(cluster, Cli.commandNames());
        if (!hint.isEmpty()) {
            throw new Refusal("there is no command or file '" + cluster + "'" + hint);
        }
        console.accept(Optional.ofNullable(cluster).map(Location::of));
        return ExitCode.DONE;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "placewright "
                        + Objects.requireNonNullElse(Cli.class.getPackage().getImplementationVersion(), "(unpackaged)")
            };
        }
    }
}
