package org.placewright.app.cli;

import java.util.List;
import org.placewright.model.format.Importer;
import org.placewright.model.workspace.Imports;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Read a cluster from its scheduler's and fabric's files, merged by node name.",
        footer = {
            "Examples:",
            "  placewright import slurm.conf topology.conf gres.conf -o site.yaml",
            "  placewright import fat-tree -o trial.db"
        })
final class ImportCommand extends BaseCommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "slurm.conf, topology.conf, gres.conf, ibnetdiscover output, a folder of them, or a cluster.")
    List<String> files;

    @Mixin
    Output output;

    @Override
    public Integer call() {
        output.check();
        Importer.Result result = Imports.read(files);
        result.warnings().forEach(this::warn);
        result.notes().forEach(this::note);
        print(output.save(result.cluster(), Imports.origin(files)));
        return Cli.DONE;
    }
}
