package org.placewright.app.cli.edit;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.edit.BlockEdits;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.format.document.Doc;
import org.placewright.model.status.BlockStatus;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Location;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "blocks",
        description = "List or edit Slurm's blocks, and show what the block rule leaves of the idle nodes.",
        customSynopsis = {
            "placewright blocks CLUSTER list [--json]",
            "       placewright blocks CLUSTER derive units|racks|domains|names [--pattern PATTERN]",
            "       placewright blocks CLUSTER add BLOCK SELECTION",
            "       placewright blocks CLUSTER sizes [SIZE,SIZE...]",
            "       placewright blocks CLUSTER use tree|block|flat|default [--queue QUEUE]"
        },
        footer = {
            "Examples:",
            "  placewright blocks gpu-pods list",
            "  placewright blocks site.yaml derive racks",
            "  placewright blocks site.yaml use flat --queue debug"
        })
public final class BlocksCommand extends EditCommand {
    @Option(names = "--json", description = "List as one JSON value.")
    boolean json;

    @Option(names = "--pattern", description = "Of the node names, as r{block}n{node}. Guessed if not given.")
    String pattern = "";

    @Option(
            names = "--queue",
            description = "Only this queue, which needs Slurm 25.05. 'default' gives it the cluster's topology again.")
    @Nullable
    String queue;

    @Override
    List<Verb> verbs() {
        return List.of(
                new Verb(
                        "derive SOURCE",
                        Set.of("--pattern"),
                        cluster -> BlockEdits.derive(Words.constant(BlockEdits.Source.class, operand(0)), pattern)),
                new Verb("add BLOCK SELECTION", cluster -> BlockEdits.put(operand(0), selected(cluster, 1))),
                new Verb("sizes [SIZES]", cluster -> BlockEdits.setSizes(String.join("", operands))),
                new Verb(
                        "use TOPOLOGY",
                        Set.of("--queue"),
                        cluster -> queue == null
                                ? BlockEdits.useByDefault(kind())
                                : BlockEdits.useIn(
                                        queue, operand(0).equals("default") ? Optional.empty() : Optional.of(kind()))));
    }

    private BlockEdits.Kind kind() {
        return Words.constant(BlockEdits.Kind.class, operand(0));
    }

    @Override
    List<Task> tasks() {
        return List.of(new Task(
                "list",
                Set.of("--json"),
                any -> list(Location.of(reference)
                        .read((cluster, state) -> BlockStatus.of(cluster, Fabric.of(cluster), state)))));
    }

    private void list(Optional<BlockStatus> found) {
        if (json) {
            printJson(found.map(BlocksCommand::toJson)
                    .orElseGet(() -> Doc.mapping().put("blocks", Doc.texts(List.of()))));
            return;
        }
        found.ifPresentOrElse(
                status -> {
                    IntFunction<String> figure = value -> Words.orUnknown(status.ifKnown(value), Words::number);
                    printTable(Stream.concat(
                                    Stream.of(List.of(
                                            "Block",
                                            "Nodes",
                                            "Free",
                                            "Out of use",
                                            "Largest job",
                                            "Largest segment",
                                            "One repair")),
                                    status.blocks().stream()
                                            .map(block -> List.of(
                                                    block.name(),
                                                    Words.number(block.nodes().size()),
                                                    figure.apply(block.free()),
                                                    Words.number(block.outOfUse()),
                                                    figure.apply(block.largestJob()),
                                                    figure.apply(block.largestSegment()),
                                                    block.repair()
                                                            .map(Object::toString)
                                                            .orElse(""))))
                            .toList());
                    print(status.summary());
                },
                () -> print("The cluster has no blocks."));
    }

    private static Doc.Fields toJson(BlockStatus status) {
        Doc.Fields segments = Doc.mapping();
        status.inSegments().forEach((size, nodes) -> segments.put(size.toString(), Doc.of(status.ifKnown(nodes))));
        return Doc.mapping()
                .put("sizes", Doc.list(status.sizes().stream().map(size -> Doc.of(size.longValue()))))
                .put("inForce", Doc.of(status.isInForce()))
                .put("free", Doc.of(status.ifKnown(status.free())))
                .put("largestJob", Doc.of(status.ifKnown(status.largestJob())))
                .put("largestJobBySegment", segments)
                .put(
                        "blocks",
                        Doc.list(status.blocks().stream()
                                .map(block -> Doc.mapping()
                                        .put("name", block.name())
                                        .put("nodes", block.nodes().size())
                                        .put("free", Doc.of(status.ifKnown(block.free())))
                                        .put("outOfUse", block.outOfUse())
                                        .put("largestJob", Doc.of(status.ifKnown(block.largestJob())))
                                        .put("largestSegment", Doc.of(status.ifKnown(block.largestSegment())))
                                        .put(
                                                "repair",
                                                block.repair()
                                                        .map(repair -> Doc.of(repair.node()))
                                                        .orElse(Doc.none())))));
    }
}
