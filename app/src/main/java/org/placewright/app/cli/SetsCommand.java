package org.placewright.app.cli;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.HostList;
import org.placewright.model.cluster.Words;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.SetEdits;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.format.document.Doc;
import org.placewright.model.placement.SetCompiler;
import org.placewright.model.scheduler.SetTrial;
import org.placewright.model.workspace.Location;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sets",
        description = "Generate, list or delete placement sets.",
        customSynopsis = {
            "placewright sets CLUSTER generate [--budget N] [--dry-run]",
            "       placewright sets CLUSTER list [--json]",
            "       placewright sets CLUSTER delete SET"
        })
final class SetsCommand extends ReportCommand {
    @Parameters(index = "1..2", arity = "1..2", paramLabel = "ACTION", hidden = true)
    List<String> action;

    @Option(
            names = "--budget",
            paramLabel = "N",
            description = "At most so many sets (default: every switch and every nested group).")
    @Nullable
    Integer budget;

    @Option(names = "--dry-run", description = "Measure the hops that these sets would give, and change nothing.")
    boolean dryRun;

    @Override
    public Integer call() {
        if (action.equals(List.of("generate"))) {
            return generate();
        }
        if (action.size() == 2 && action.get(0).equals("delete")) {
            Edit delete = SetEdits.delete(action.get(1));
            Location.of(reference).edit(delete, this::warn);
            print(delete.description());
            return Cli.DONE;
        }
        if (!action.equals(List.of("list"))) {
            throw new CommandLine.ParameterException(
                    spec.commandLine(),
                    "expected 'generate', 'list' or 'delete SET', not " + Words.quote(String.join(" ", action)));
        }
        Cluster cluster = load();
        if (json) {
            printJson(Doc.list(cluster.sets().stream()
                    .map(set -> Doc.mapping()
                            .put("name", set.name())
                            .put("nodes", Doc.texts(cluster.nodes().names(cluster.members(set)))))));
        } else {
            cluster.sets()
                    .forEach(set -> print(
                            set.name() + " " + HostList.fold(cluster.nodes().names(cluster.members(set)))));
        }
        return Cli.DONE;
    }

    private int generate() {
        Cluster cluster = load();
        Fabric fabric = Fabric.of(cluster);
        SetCompiler compiler = new SetCompiler(cluster, fabric);
        SetCompiler.Result compiled = compiler.within(budget == null ? compiler.usualBudget() : budget);
        if (!dryRun) {
            Location.of(reference).edit(SetEdits.replace(compiled), this::warn);
            print("Generated " + compiled.summary() + ".");
            return Cli.DONE;
        }
        print("Would generate " + compiled.summary() + ". Mean hops by shortest paths, on a seeded workload:");
        Map<Integer, Double> compact = SetTrial.ofCompact(cluster, fabric).stream()
                .collect(Collectors.toMap(SetTrial.Size::nodes, SetTrial.Size::meanHops));
        print("nodes up to     sets  compact");
        SetTrial.ofSets(cluster, fabric, compiled.sets())
                .forEach(size -> print(String.format(
                        Locale.ROOT, "%,11d %8.2f %8.2f", size.nodes(), size.meanHops(), compact.get(size.nodes()))));
        return Cli.DONE;
    }
}
