package org.placewright.app.cli.edit;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.app.cli.common.HardwareOptions;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.NodeTypes;
import org.placewright.model.edit.NodeTypeEdits;
import org.placewright.model.format.MachineDescription;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.node.Doubt;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Memory;
import org.placewright.model.node.NodeType;
import org.placewright.model.node.Processors;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "node-type",
        description = "List or edit the kinds of machine. A change of a type reaches its nodes.",
        customSynopsis = {
            "placewright node-type CLUSTER list",
            "       placewright node-type CLUSTER add|set TYPE [OPTIONS]",
            "       placewright node-type CLUSTER rename TYPE NEW-NAME",
            "       placewright node-type CLUSTER delete TYPE           its nodes keep their hardware"
        },
        footer = {
            "Examples:",
            "  placewright node-type site.yaml add compute --sockets 2 --cores-per-socket 32 --installed-memory 256GB",
            "  ssh cn01 slurmd -C | placewright node-type site.yaml add compute --from /dev/stdin"
        })
public final class NodeTypeCommand extends EditCommand {
    @Option(names = "--from", paramLabel = "FILE", description = "The output of slurmd -C, lscpu or pbsnodes.")
    @Nullable
    Path from;

    @Option(names = "--sockets", paramLabel = "N")
    @Nullable
    Integer sockets;

    @Option(names = "--cores-per-socket", paramLabel = "N")
    @Nullable
    Integer coresPerSocket;

    @Option(names = "--threads-per-core", paramLabel = "N")
    @Nullable
    Integer threadsPerCore;

    @Option(
            names = "--installed-memory",
            paramLabel = "SIZE",
            description = "Without --memory, jobs get this less a margin.")
    @Nullable
    String installed;

    @Option(names = "--reserved-memory", paramLabel = "SIZE", description = "What is kept back for the system.")
    @Nullable
    String reserved;

    @Mixin
    HardwareOptions hardware;

    @Option(names = "--adapters", paramLabel = "N", description = "Its ports to the fabric.")
    @Nullable
    String adapters;

    @Option(names = "--weight", paramLabel = "N", description = "Slurm gives out the nodes of the lowest weight first.")
    @Nullable
    String weight;

    /** A pipe can be read only once, and an edit is worked out twice. */
    private @Nullable SourceFile description;

    private final Set<Doubt> doubted = new HashSet<>();

    @Override
    public Integer call() {
        description = from == null ? null : SourceFile.read(from);
        return super.call();
    }

    @Override
    List<Verb> verbs() {
        return List.of(
                new Verb(
                        "add TYPE",
                        allOptions(),
                        cluster -> NodeTypeEdits.create(configured(NodeType.named(operand(0))))),
                new Verb("set TYPE", allOptions(), cluster -> NodeTypeEdits.change(operand(0), this::configured)),
                new Verb("rename TYPE NEW-NAME", cluster -> NodeTypeEdits.rename(operand(0), operand(1))),
                new Verb("delete TYPE", cluster -> NodeTypeEdits.delete(operand(0))));
    }

    @Override
    List<Task> tasks() {
        return List.of(new Task("list", Set.of(), this::list));
    }

    private void list(Cluster cluster) {
        printTable(Stream.concat(
                        Stream.of(List.of("type", "hardware", "nodes")),
                        NodeTypes.of(cluster).stream()
                                .map(entry -> List.of(
                                        entry.type().name(),
                                        entry.type().summary(),
                                        HostList.brief(cluster.nodes().names(entry.nodes())))))
                .toList());
    }

    private NodeType configured(NodeType before) {
        NodeType old = description == null ? before : MachineDescription.read(description, before);
        // A new installed amount makes the earlier figure for jobs stale.
        Hardware stated = hardware.applyTo(new Hardware(
                old.processors().cpus(), installed == null ? old.memory().statedMiB() : 0, old.gpus()));
        NodeType type = new NodeType(
                old.name(),
                processors(old.processors(), stated.cores()),
                new Memory(
                        installed == null ? old.memory().installedMiB() : Sizes.parseMebibytes(installed),
                        reserved == null ? old.memory().reservedMiB() : Sizes.parseMebibytes(reserved),
                        stated.memoryMiB()),
                stated.amounts(ResourceKind.GPUS),
                adapters == null ? old.adapters() : Words.integer(adapters, 0, NodeType.MAX_ADAPTERS),
                weight == null ? old.weight() : Words.integer(weight, 0, NodeType.MAX_WEIGHT));
        Doubt.about(type).stream().filter(doubted::add).forEach(doubt -> warn(doubt.question()));
        return type;
    }

    private Processors processors(Processors old, int cores) {
        if (sockets == null && coresPerSocket == null && threadsPerCore == null) {
            return cores == old.cpus() ? old : Processors.withoutLayout(cores);
        }
        if (cores != old.cpus() || (coresPerSocket == null && !old.hasLayout())) {
            throw new Refusal("with sockets or threads, give --cores-per-socket in place of --cores");
        }
        return Processors.of(
                Objects.requireNonNullElse(sockets, Math.max(1, old.sockets())),
                Objects.requireNonNullElse(coresPerSocket, old.coresPerSocket()),
                Objects.requireNonNullElse(threadsPerCore, old.threadsPerCore()));
    }
}
