package org.placewright.model.format.slurm;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Queue;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.format.exchange.LegalNames;
import org.placewright.model.format.io.Place;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Durations;

/** The PartitionName lines of an export. */
record PartitionWriter(Cluster cluster, LegalNames nodeNames, PassthroughWriter passthrough, ExportNotes notes) {
    /** An export notes every other setting as left out. */
    static final List<Setting<?>> WRITTEN = List.of(
            Settings.DEFAULT,
            Settings.ENABLED,
            Settings.STARTED,
            Settings.PRIORITY,
            Settings.MAX_TIME,
            Settings.DEFAULT_TIME,
            Settings.MIN_NODES,
            Settings.MAX_NODES,
            Settings.WHOLE_NODES);

    List<String> lines() {
        List<Queue> queues = cluster.queues();
        LegalNames names =
                new LegalNames(queues.stream().map(Queue::name).toList(), SlurmWriter.NAME.reserving("default"));
        names.report("queue", notes);
        return Stream.concat(defaults().stream(), queues.stream().map(queue -> line(queue, names)))
                .toList();
    }

    private Optional<String> defaults() {
        return Optional.ofNullable(cluster.settings()
                        .passthrough()
                        .of(PassthroughSettings.Dialect.SLURM_CONTROLLER)
                        .get(PartitionLines.UNUSED_DEFAULTS))
                .map(text -> ConfLine.parse(text, new Place("the kept defaults of partitions", 0)).pairs().stream()
                        .flatMap(pair ->
                                passthrough
                                        .write(pair.key(), pair.value(), Set.of("partitionname", "nodes", "default"))
                                        .stream())
                        .collect(Collectors.joining(" ", PartitionLines.UNUSED_DEFAULTS + " ", "")));
    }

    private String line(Queue queue, LegalNames names) {
        String nodes = queue.members().equals(Members.ALL)
                ? "ALL"
                : SlurmWriter.hosts(cluster.nodes().names(cluster.members(queue)), nodeNames);
        StringJoiner line = new StringJoiner(" ")
                .add("PartitionName=" + names.of(queue.name()))
                .add(ConfLine.setting("Nodes", nodes));
        if (queue.is(Settings.DEFAULT)) {
            line.add("Default=YES");
        }

        queue.get(Settings.MAX_TIME).ifPresent(seconds -> line.add("MaxTime=" + Durations.withColons(seconds)));
        queue.get(Settings.DEFAULT_TIME).ifPresent(seconds -> line.add("DefaultTime=" + Durations.withColons(seconds)));
        queue.get(Settings.MIN_NODES).ifPresent(count -> line.add("MinNodes=" + count));
        queue.get(Settings.MAX_NODES).ifPresent(count -> line.add("MaxNodes=" + count));
        if (!queue.get(Settings.PRIORITY).equals(Settings.PRIORITY.defaultValue())) {
            line.add("PriorityTier=" + queue.get(Settings.PRIORITY));
        }
        boolean exclusive = queue.inheriting(cluster.settings()).get(Settings.WHOLE_NODES);
        boolean keepsSharing = queue.passthrough().of(PassthroughSettings.Dialect.SLURM).keySet().stream()
                .anyMatch(PartitionWriter::isSharing);
        boolean writesExclusive = queue.get(Settings.WHOLE_NODES) || (exclusive && !keepsSharing);
        if (writesExclusive) {
            line.add("OverSubscribe=EXCLUSIVE");
        }
        passthrough.of(queue).forEach((key, value) -> {
            if (!(writesExclusive && isSharing(key))) {
                passthrough
                        .write(
                                key,
                                key.equalsIgnoreCase("Alternate") ? names.of(value) : value,
                                PartitionLines.MODELLED)
                        .ifPresent(line::add);
            }
        });
        return line.add("State=" + SlurmDefinitions.stateOf(queue)).toString();
    }

    private static boolean isSharing(String key) {
        return key.equalsIgnoreCase("OverSubscribe") || key.equalsIgnoreCase("Shared");
    }
}
