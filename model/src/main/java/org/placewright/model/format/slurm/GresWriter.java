package org.placewright.model.format.slurm;

import static org.placewright.model.resource.ResourceKind.GPUS;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.check.slurm.KeptGres;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.format.exchange.LegalNames;
import org.placewright.model.format.io.Place;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.resource.Amount;
import org.placewright.model.settings.PassthroughSettings;

/** The generic resources of an export. Imported lines of gres.conf come back while they still describe the node's GPUs. */
final class GresWriter {
    private static final Pattern SHARE = Pattern.compile("(shard|mps)(?::([\\w.-]+))?:(\\d+[kKmM]?)");

    private final Cluster cluster;
    private final LegalNames nodeNames;
    private final LegalNames typeNames;
    private final ExportNotes notes;
    private final Map<NodeSpec, List<String>> nodesBySpec;

    GresWriter(Cluster cluster, LegalNames nodeNames, ExportNotes notes) {
        this.cluster = cluster;
        this.nodeNames = nodeNames;
        this.notes = notes;
        nodesBySpec = cluster.nodes().list().stream()
                .collect(Collectors.groupingBy(
                        Node::spec, LinkedHashMap::new, Collectors.mapping(Node::name, Collectors.toList())));
        List<Amount> gpus = nodesBySpec.keySet().stream()
                .flatMap(spec -> spec.hardware().amounts(GPUS).stream())
                .toList();
        typeNames = new LegalNames(
                gpus.stream().map(Amount::type).distinct().toList(), SlurmWriter.NAME.reserving("no_consume"));
        typeNames.report("GPU type", notes);
        if (gpus.stream().anyMatch(gpu -> gpu.memoryMiB() > 0)) {
            notes.add("Slurm has no memory size for a GPU");
        }
    }

    Optional<String> typesLine() {
        return Optional.of(types())
                .filter(names -> !names.isEmpty())
                .map(names -> ConfLine.setting("GresTypes", names));
    }

    String types() {
        Stream<String> described = Stream.concat(
                        Stream.of(cluster.settings().passthrough()),
                        nodesBySpec.keySet().stream().map(NodeSpec::passthrough))
                .flatMap(passthrough -> passthrough(passthrough).stream())
                .flatMap(line -> line.get("Name").stream())
                .filter(name -> !name.equalsIgnoreCase("gpu"));
        return Stream.concat(nodesBySpec.keySet().stream().flatMap(this::items).map(Gres::name), described)
                .distinct()
                .sorted()
                .collect(Collectors.joining(","));
    }

    Optional<String> setting(NodeSpec spec) {
        String list = items(spec).map(Gres::text).collect(Collectors.joining(","));
        return list.isEmpty() ? Optional.empty() : Optional.of(ConfLine.setting("Gres", list));
    }

    List<String> lines() {
        List<ConfLine> general = passthrough(cluster.settings().passthrough());

        Map<List<String>, List<String>> nodesByLines = new LinkedHashMap<>();
        nodesBySpec.forEach((spec, nodes) -> nodesByLines
                .computeIfAbsent(linesOf(spec, general), key -> new ArrayList<>())
                .addAll(nodes));
        List<String> lines =
                new ArrayList<>(general.stream().map(GresWriter::text).toList());
        nodesByLines.forEach((own, nodes) ->
                own.forEach(line -> lines.add("NodeName=" + SlurmWriter.hosts(nodes, nodeNames) + " " + line)));
        return lines;
    }

    private List<String> linesOf(NodeSpec spec, List<ConfLine> general) {
        boolean generalDetects = general.stream().anyMatch(GresLines::detects);
        boolean generalCoversGpus =
                general.stream().anyMatch(line -> GresLines.gpus(line).isPresent());
        List<ConfLine> passthrough = passthrough(spec.passthrough());
        List<Amount> described = passthrough.stream()
                .flatMap(line -> GresLines.gpus(line).stream())
                .toList();
        boolean covered = described.isEmpty()
                ? generalCoversGpus
                : GresLines.agree(Hardware.UNKNOWN.with(GPUS, described), spec.hardware())
                        || KeptGres.contradictsAsImported(spec);
        List<String> lines = new ArrayList<>(passthrough.stream()
                .flatMap(line -> covered || GresLines.gpus(line).isEmpty()
                        ? Stream.of(text(line))
                        // The node still finds its GPUs by itself, though they are no longer those of the line.
                        : line
                                .get("AutoDetect")
                                .filter(any -> GresLines.detects(line))
                                .map(how -> ConfLine.setting("AutoDetect", how))
                                .stream())
                .toList());
        if (!covered && !generalDetects && passthrough.stream().noneMatch(GresLines::detects)) {
            lines.addAll(new GpuDevices(
                            passthrough.stream()
                                    .filter(line -> GresLines.gpus(line).isPresent())
                                    .toList(),
                            typeNames,
                            notes)
                    .lines(spec.hardware().amounts(GPUS)));
        }
        if (general.isEmpty() && passthrough.isEmpty()) {
            items(spec).flatMap(GresWriter::shares).forEach(line -> {
                lines.add(line);
                notes.add("gres.conf assumes that the shares of a node's GPUs are spread evenly over them");
            });
        }
        return lines;
    }

    private Stream<Gres> items(NodeSpec spec) {
        return Stream.concat(
                spec.hardware().amounts(GPUS).stream()
                        .map(gpu -> new Gres(
                                "gpu:" + (gpu.type().isEmpty() ? "" : typeNames.of(gpu.type()) + ":") + gpu.count(),
                                Optional.of(gpu))),
                Gres.parseList(
                        spec.passthrough().of(PassthroughSettings.Dialect.SLURM).getOrDefault("Gres", ""))
                        .stream());
    }

    /** The line for an item that is a node's shard or mps. */
    private static Stream<String> shares(Gres item) {
        Matcher share = SHARE.matcher(item.text());
        return share.matches()
                ? Stream.of("Name=" + share.group(1) + (share.group(2) == null ? "" : " Type=" + share.group(2))
                        + " Count=" + share.group(3))
                : Stream.empty();
    }

    private static List<ConfLine> passthrough(PassthroughSettings passthrough) {
        return passthrough.of(PassthroughSettings.Dialect.SLURM_GRES).entrySet().stream()
                .filter(line -> !line.getKey().equals(KeptGres.DEFINED))
                .map(line -> ConfLine.parse(line.getValue(), new Place("a kept line of gres.conf", 0)))
                .toList();
    }

    private static String text(ConfLine line) {
        return line.pairs().stream()
                .map(pair -> ConfLine.setting(pair.key(), pair.value()))
                .collect(Collectors.joining(" "));
    }
}
