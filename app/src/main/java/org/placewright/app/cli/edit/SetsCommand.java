package org.placewright.app.cli.edit;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import javafx.concurrent.Task;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.SetEdits;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.format.document.Doc;
import org.placewright.model.placement.SetCompiler;
import org.placewright.model.replay.PlacementSetTrial;
import org.placewright.model.text.HostList;
import org.placewright.model.workspace.Location;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "sets",
        description = "Generate, list or edit placement sets.",
        customSynopsis = {
            "placewright sets CLUSTER generate [--budget N] [--dry-run]",
            "       placewright sets CLUSTER list [--json]",
            "       placewright sets CLUSTER add|remove SET SELECTION",
            "       placewright sets CLUSTER nest SET INNER,INNER...",
            "       placewright sets CLUSTER set SET [--nodes SELECTION | --rule SELECTION] [--key KEY]",
            "       placewright sets CLUSTER rename SET NEW-NAME",
            "       placewright sets CLUSTER delete SET"
        },
        footer = {
            "Examples:",
            "  placewright sets site.yaml generate --budget 500",
            "  placewright sets site.yaml nest row1 'rack[1-4]'"
        })
public final class SetsCommand extends EditCommand {
    @Option(
            names = "--budget",
            paramLabel = "N",
            description = "At most so many sets (default: every switch and every nested group).")
    @Nullable
    Integer budget;

    @Option(names = "--json", description = "List as one JSON value.")
    boolean json;

    @Mixin
    MembersOptions members;

    @Option(names = "--key", description = "The kind of group: switch, block, or a PBS resource.")
    @Nullable
    String key;

    @Override
    List<Verb> verbs() {
        return List.of(
                new Verb("add SET SELECTION", cluster -> SetEdits.addNodes(operand(0), selected(cluster, 1))),
                new Verb("remove SET SELECTION", cluster -> SetEdits.removeNodes(operand(0), selected(cluster, 1))),
                new Verb("nest SET INNER,INNER...", cluster -> SetEdits.nest(operand(0), HostList.expand(operand(1)))),
                new Verb("set SET", Set.of("--nodes", "--rule", "--key"), this::set),
                new Verb("rename SET NEW-NAME", cluster -> SetEdits.rename(operand(0), operand(1))),
                new Verb("delete SET", cluster -> SetEdits.delete(operand(0))));
    }

    @Override
    List<Task> tasks() {
        return List.of(
                new Task("generate", Set.of("--budget"), this::generate),
                new Task("list", Set.of("--json"), this::list));
    }

    private Edit set(Cluster cluster) {
        UnaryOperator<PlacementSet> change = old ->
                old.withMembers(members.in(cluster, old.members())).withKey(Objects.requireNonNullElse(key, old.key()));
        return cluster.set(operand(0)).isEmpty() && members.areGiven()
                ? SetEdits.create(change.apply(PlacementSet.of(operand(0), Members.NONE)))
                : SetEdits.change(operand(0), change);
    }

    private void list(Cluster cluster) {
        if (json) {
            printJson(Doc.list(cluster.sets().stream()
                    .map(set -> Doc.mapping()
                            .put("name", set.name())
                            .put("key", set.key())
                            .put("nodes", Doc.texts(cluster.nodes().names(cluster.members(set)))))));
        } else {
            cluster.sets()
                    .forEach(set -> print(
                            set.name() + " " + HostList.fold(cluster.nodes().names(cluster.members(set)))));
        }
    }

    private void generate(Cluster cluster) {
        Fabric fabric = Fabric.of(cluster);
        SetCompiler compiler = new SetCompiler(cluster, fabric);
        SetCompiler.Result compiled = compiler.within(budget == null ? compiler.defaultBudget() : budget);
        if (!dryRun) {
            Location.of(reference).edit(any -> SetEdits.replace(compiled));
            print("Generated " + compiled.summary() + ".");
            return;
        }
        print("Would generate " + compiled.summary() + ". Mean hops by shortest paths, on a seeded workload:");
        Map<Integer, Double> compact = PlacementSetTrial.ofCompact(cluster, fabric).stream()
                .collect(Collectors.toMap(PlacementSetTrial.Size::nodes, PlacementSetTrial.Size::meanHops));
        print("nodes up to     sets  compact");
        PlacementSetTrial.ofSets(cluster, fabric, compiled.sets())
                .forEach(size -> print(String.format(
                        Locale.ROOT, "%,11d %8.2f %8.2f", size.nodes(), size.meanHops(), compact.get(size.nodes()))));
    }
}
