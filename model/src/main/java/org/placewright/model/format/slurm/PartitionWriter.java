package org.placewright.model.format.slurm;

import java.util.List;
import java.util.StringJoiner;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Durations;
import org.placewright.model.cluster.Kept;
import org.placewright.model.cluster.Limits;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Queue;
import org.placewright.model.format.exchange.LegalNames;
import org.placewright.model.format.exchange.Notes;

/** The PartitionName lines of an export. */
record PartitionWriter(Cluster cluster, LegalNames nodeNames, Notes notes) {
    List<String> lines() {
        if (cluster.queues().isEmpty()) {
            notes.add("the cluster has no queue, so one partition, 'main', holds every node");
        }
        List<Queue> queues = cluster.queues().isEmpty() ? List.of(Queue.IMPLICIT.withName("main")) : cluster.queues();
        LegalNames names =
                new LegalNames(queues.stream().map(Queue::name).toList(), SlurmWriter.NAME.reserving("default"));
        names.report("queue", notes);
        return queues.stream().map(queue -> line(queue, names.of(queue.name()))).toList();
    }

    private String line(Queue queue, String name) {
        String nodes = queue.members().equals(Members.ALL)
                ? "ALL"
                : SlurmWriter.hosts(cluster.nodes().names(cluster.members(queue)), nodeNames);
        StringJoiner line = new StringJoiner(" ").add("PartitionName=" + name).add(ConfLine.setting("Nodes", nodes));
        if (queue.is(Queue.Flag.DEFAULT)) {
            line.add("Default=YES");
        }
        Limits limits = queue.limits();
        limits.maxSeconds().ifPresent(seconds -> line.add("MaxTime=" + Durations.clock(seconds)));
        limits.defaultSeconds().ifPresent(seconds -> line.add("DefaultTime=" + Durations.clock(seconds)));
        limits.of(Limits.Count.MIN_NODES).ifPresent(count -> line.add("MinNodes=" + count));
        limits.of(Limits.Count.MAX_NODES).ifPresent(count -> line.add("MaxNodes=" + count));
        if (queue.priority() != Queue.NORMAL_PRIORITY) {
            line.add("PriorityTier=" + queue.priority());
        }
        boolean exclusive =
                queue.scheduling().orElse(cluster.profile().scheduling()).wholeNodes();
        boolean keepsSharing =
                queue.kept().of(Kept.Dialect.SLURM).keySet().stream().anyMatch(PartitionWriter::isSharing);
        boolean writesExclusive = queue.scheduling().wholeNodes() || (exclusive && !keepsSharing);
        if (writesExclusive) {
            line.add("OverSubscribe=EXCLUSIVE");
        }
        queue.kept().of(Kept.Dialect.SLURM).forEach((key, value) -> {
            if (!(writesExclusive && isSharing(key))) {
                NodeWriter.kept(key, value, PartitionLines.MODELLED, notes).ifPresent(line::add);
            }
        });
        boolean started = queue.is(Queue.Flag.STARTED);
        return line.add("State="
                        + (queue.is(Queue.Flag.ENABLED) ? (started ? "UP" : "DOWN") : (started ? "DRAIN" : "INACTIVE")))
                .toString();
    }

    private static boolean isSharing(String key) {
        return key.equalsIgnoreCase("OverSubscribe") || key.equalsIgnoreCase("Shared");
    }
}
