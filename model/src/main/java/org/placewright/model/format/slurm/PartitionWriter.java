package org.placewright.model.format.slurm;

import java.util.List;
import java.util.Set;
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
                new LegalNames(queues.stream().map(Queue::name).toList(), SlurmWriter.NOT_IN_A_NAME, Set.of("default"));
        names.report("queue").ifPresent(notes::add);
        queues.forEach(this::noteWhatIsLost);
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
        limits.maxNodes().ifPresent(count -> line.add("MaxNodes=" + count));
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

    private void noteWhatIsLost(Queue queue) {
        if (!queue.description().isEmpty() || queue.is(Queue.Flag.SCARCE)) {
            notes.add("Slurm has no description or scarce mark for a partition", queue.name());
        }
        if (queue.limits().maxGpus().isPresent()) {
            notes.add("a limit on GPUs needs a QOS with MaxTRESPerJob=gres/gpu, and is not written", queue.name());
        }
        if (queue.scheduling().policy().isPresent()
                || queue.scheduling().placement().isPresent()) {
            notes.add("a partition has no policy or placement of its own", queue.name());
        }
        if (queue.members() instanceof Members.Rule && !queue.members().equals(Members.ALL)) {
            notes.add("rules are written as the nodes that they select now", queue.label());
        }
        if (queue.members() instanceof Members.Listed listed
                && listed.names().size() > cluster.members(queue).size()) {
            notes.add("names of nodes that are not defined are left out", queue.label());
        }
    }
}
