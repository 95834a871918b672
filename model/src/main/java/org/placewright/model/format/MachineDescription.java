package org.placewright.model.format;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.ImportMessages;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Memory;
import org.placewright.model.node.NodeType;
import org.placewright.model.node.Processors;
import org.placewright.model.text.Words;

/** Makes a node type of what {@code slurmd -C}, {@code lscpu} or {@code pbsnodes} prints of one machine. */
public final class MachineDescription {
    private static final Pattern OF_LSCPU = Pattern.compile("(?m)^\\s*Thread\\(s\\) per core:");
    private static final Pattern OF_OTHERS =
            Pattern.compile("(?m)^\\s*(NodeName=|resources_available\\.ncpus\\s*=|np\\s*=)");

    private MachineDescription() {}

    /** What the text does not say stays as in the earlier type. */
    public static NodeType read(SourceFile text, NodeType earlier) {
        if (text.shows(OF_LSCPU)) {
            return new NodeType(
                    earlier.name(),
                    ofLscpu(text),
                    earlier.memory(),
                    earlier.gpus(),
                    earlier.adapters(),
                    earlier.weight());
        }
        if (!text.shows(OF_OTHERS)) {
            throw text.place(0).error("this is not what slurmd -C, pbsnodes or an English lscpu prints");
        }
        Cluster read = Importer.readUnchecked(
                        List.of(text.withText(text.text().replaceAll("(?m)^\\s*(UpTime=|Found gpu).*$", ""))),
                        new ImportMessages(),
                        listing -> {})
                .cluster();
        List<NodeType> types = read.nodes().list().stream()
                .map(node -> NodeType.of(earlier.name(), node.spec()))
                .sorted(Comparator.comparingLong(type -> type.memory().forJobsMiB()))
                .toList();
        if (types.isEmpty() || !types.stream().allMatch(types.get(0)::describes)) {
            throw text.place(0)
                    .error("it describes " + (types.isEmpty() ? "no node" : "nodes of different kinds")
                            + "; give the output for one node");
        }
        NodeType found = types.get(0);
        // What a machine reports changes with its kernel, so it gets the margin of an installed amount.
        long reported = found.memory().forJobsMiB() + found.memory().reservedMiB();
        return new NodeType(
                earlier.name(),
                found.processors(),
                reported == 0
                        ? earlier.memory()
                        : new Memory(reported, earlier.memory().reservedMiB(), 0),
                found.gpus().isEmpty() ? earlier.gpus() : found.gpus(),
                earlier.adapters(),
                earlier.weight());
    }

    /** On Arm machines it may count clusters in place of sockets. */
    private static Processors ofLscpu(SourceFile text) {
        int threads = figure(text, "Thread(s) per core").orElse(1);
        return figure(text, "Core(s) per socket")
                .flatMap(cores -> figure(text, "Socket(s)")
                        .map(sockets -> text.place(0).locate(() -> Processors.of(sockets, cores, threads))))
                .or(() -> figure(text, "CPU(s)").map(Processors::withoutLayout))
                .orElseThrow(() -> text.place(0).error("it lacks the lines with the numbers of sockets and cores"));
    }

    private static Optional<Integer> figure(SourceFile text, String label) {
        Matcher line = text.inHead(Pattern.compile("(?m)^\\s*" + Pattern.quote(label) + ":\\s*(\\d+)\\s*$"));
        return line.find()
                ? Optional.of(text.place(0).locate(() -> Words.integer(line.group(1), 1, Hardware.MAX_CORES)))
                : Optional.empty();
    }
}
