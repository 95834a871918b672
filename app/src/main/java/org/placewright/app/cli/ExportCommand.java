package org.placewright.app.cli;

import java.nio.file.Path;
import java.util.List;
import org.placewright.model.format.Target;
import org.placewright.model.format.exchange.Export;
import org.placewright.model.workspace.Location;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        description = "Write a scheduler's configuration, the users' tag table, or the map.",
        footer = {"Example:", "  placewright export site.yaml --to slurm -o out"})
final class ExportCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "CLUSTER", description = CLUSTER_HELP)
    String reference;

    @Option(names = "--to", required = true, paramLabel = "TARGET", description = "slurm, markdown or svg.")
    Target target;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "DIR",
            description = "The folder to write to. Files of the same names are replaced.")
    Path folder;

    @Override
    public Integer call() {
        Export export = target.export(Location.of(reference).load());
        List<Path> written = export.writeTo(folder);
        export.notes().forEach(this::note);
        written.forEach(file -> print(file.toString()));
        return Cli.DONE;
    }
}
