package org.placewright.model.format.slurm;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.placewright.model.check.slurm.KeptTopologies;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.exchange.FormatReader;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.exchange.PartialCluster;
import org.placewright.model.format.io.InputSizeGuard;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;

/** Reads what a running Slurm prints of its nodes, partitions and topology, by turning it into configuration lines. */
public final class SlurmOutputReader implements FormatReader {
    @Override
    public FormatFamily family() {
        return FormatFamily.SLURM_OUTPUT;
    }

    @Override
    public Optional<String> recognise(SourceFile file) {
        return SlurmJson.isOne(file)
                ? Optional.of("Slurm's JSON")
                : Scontrol.isOne(file)
                        ? Optional.of("scontrol output")
                        : Optional.of("sinfo's table").filter(kind -> SinfoTable.isOne(file));
    }

    @Override
    public List<PartialCluster> read(List<SourceFile> files, ImportBuilder builder) {
        NodeLines nodes = new NodeLines(builder);
        NodeLines withoutCpus = new NodeLines(builder);
        PartitionLines partitions = new PartitionLines(builder);
        TopologyLines topology = new TopologyLines(builder);
        Map<String, List<String>> listedIn = new LinkedHashMap<>();
        Map<String, ConfLine> configured = new LinkedHashMap<>();

        List<ConfLine> records = records(files, builder);
        InputSizeGuard.take(count -> {
            records.forEach(new ConfSizeCheck(count)::add);
            // Without records of nodes, the partitions' members are the nodes.
            records.stream()
                    .filter(record -> record.kind().equals("partitionname"))
                    .forEach(record -> count.nodes(record.place(), record.folded("Nodes")));
        });
        ScontrolRecordConverter converter = new ScontrolRecordConverter(records);
        // One of sinfo's groups may lack the CPUs of a node that another has.
        for (ConfLine record : records.stream()
                .sorted(Comparator.comparing(any -> any.get("CPUTot").isEmpty()))
                .toList()) {
            if (record.kind().equals("nodename")) {
                List<String> names = record.hosts("NodeName");
                Words.list(record.get("Partitions").orElse(""))
                        .forEach(name -> listedIn.computeIfAbsent(
                                        record.place().locate(() -> Names.checked("queue", name)),
                                        key -> new ArrayList<>())
                                .addAll(names));
                // sinfo prints a node once for each of its partitions.
                List<String> unseen = names.stream()
                        .filter(name -> !nodes.specs().containsKey(name)
                                && !withoutCpus.specs().containsKey(name))
                        .toList();
                if (!unseen.isEmpty()) {
                    NodeLines lines = record.get("CPUTot").isPresent() ? nodes : withoutCpus;
                    lines.add(converter.node(record, HostList.fold(unseen)));
                    lines.observe(unseen, NodeState.condition(record));
                    if (record.get("CfgTRES").isEmpty()) {
                        builder.otherClusters().forEach(known -> lines.keepReserves(unseen, known.nodes()));
                    }
                }
            } else if (record.kind().equals("partitionname")) {
                ConfLine line = converter.partition(record);
                line.hosts("Nodes").forEach(name -> builder.mention(name, NodeSpec.UNKNOWN));
                if (configured.putIfAbsent(line.subject(), line) == null) {
                    partitions.add(line);
                }
            } else {
                topology.add(record);
            }
        }
        nodes.finish();
        withoutCpus.finishAsMentions();
        if (!nodes.specs().isEmpty()) {
            // A table that gives only the least of some nodes' CPUs still lists them.
            withoutCpus.specs().forEach(builder::define);
            nodes.specs().putAll(withoutCpus.specs());
            new UnlistedNodes(builder, nodes, records).define();
        }
        List<String> uncounted = withoutCpus.specs().keySet().stream()
                .filter(name ->
                        builder.otherClusters().noneMatch(other -> other.nodes().has(name)))
                .toList();
        if (!uncounted.isEmpty()) {
            builder.warn("sinfo's output does not give the CPUs of " + HostList.brief(uncounted)
                    + ", so each counts as 1; import the output of scontrol show nodes, or slurm.conf, with it");
        }
        partitions.finish(nodes);
        listedIn.forEach(builder::suggestQueue);
        LikeliestDefault.mark(
                builder,
                records.stream()
                        .filter(record -> record.get("Default").isPresent())
                        .map(ConfLine::subject)
                        .collect(Collectors.toSet()));
        configured.forEach((name, line) -> {
            Set<String> unlisted = new HashSet<>(listedIn.getOrDefault(name, List.of()));
            line.hosts("Nodes").forEach(unlisted::remove);
            if (!unlisted.isEmpty()) {
                builder.warn(
                        line.place(),
                        HostList.brief(unlisted) + " claim to be in partition " + Words.quote(name)
                                + ", whose own list lacks them and counts");
            }
        });
        topology.finish();
        String shown = records.stream()
                .flatMap(record -> Words.list(record.get("Topology").orElse("")).stream())
                .map(path -> path.replaceFirst(":.*", ""))
                .filter(name -> !name.equals("(null)"))
                .distinct()
                .sorted()
                .collect(Collectors.joining(","));
        if (!shown.isEmpty()) {
            builder.addPassthrough(PassthroughSettings.Dialect.SLURM_TOPOLOGY, Map.of(KeptTopologies.SHOWN, shown));
        }
        if (!converter.leftOut().isEmpty()) {
            builder.note("scontrol printed keys that are not known, so an export cannot write them: "
                    + String.join(", ", converter.leftOut()));
        }
        builder.offer(() -> SlurmNodeListing.of(records));
        return builder.finish(family(), files);
    }

    /** The form that says most comes first, since the first record of a node or partition counts. */
    private static List<ConfLine> records(List<SourceFile> files, ImportBuilder builder) {
        Map<OutputScopes.Form, List<SourceFile>> byForm =
                files.stream().collect(Collectors.groupingBy(SlurmOutputReader::form));
        List<ConfLine> all = new ArrayList<>();
        for (SourceFile file : byForm.getOrDefault(OutputScopes.Form.TEXT, List.of())) {
            List<ConfLine> records = Scontrol.records(file);

            all.addAll(OutputScopes.add(records, OutputScopes.Form.TEXT, builder));
        }
        for (SourceFile file : byForm.getOrDefault(OutputScopes.Form.JSON, List.of())) {
            all.addAll(OutputScopes.add(SlurmJson.records(file, builder), OutputScopes.Form.JSON, builder));
        }
        all.addAll(OutputScopes.add(
                SinfoTable.records(byForm.getOrDefault(OutputScopes.Form.TABLE, List.of())),
                OutputScopes.Form.TABLE,
                builder));
        return all;
    }

    private static OutputScopes.Form form(SourceFile file) {
        return SlurmJson.isOne(file)
                ? OutputScopes.Form.JSON
                : Scontrol.isOne(file) ? OutputScopes.Form.TEXT : OutputScopes.Form.TABLE;
    }
}
