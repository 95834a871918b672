package org.placewright.model.site.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.format.plan.Change;
import org.placewright.model.format.plan.Subject;
import org.placewright.model.format.slurm.SlurmDefinitions;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.SiteReservation;
import org.placewright.model.settings.Settings;
import org.placewright.model.site.Reading;
import org.placewright.model.text.Words;

/**
 * Keeps a partition closed that was closed with scontrol. A reconfigure gives it the state of the files, unless
 * {@code ReconfigFlags} says otherwise.
 *
 * @param files as they will be
 */
record ClosedQueues(Cluster files, List<Change> changes) implements PassingStates {
    private static final Pattern RESERVATION = Pattern.compile("placewright-(DOWN|DRAIN|INACTIVE)-(.+)");

    /** Other queues may share the nodes, and must not wait long for an apply that was killed. */
    private static final String MINUTES_RESERVED = "15";

    /** Those that a reconfigure could open, on the new files or on the old ones that are put back. */
    List<Queue> atRisk(Cluster site) {
        return site.queues().stream()
                .filter(queue ->
                        !site.members(queue).isEmpty() && !(queue.is(Settings.ENABLED) && queue.is(Settings.STARTED)))
                .filter(queue -> files.queue(queue.name())
                        .filter(own -> !presentState(own).equals(SlurmDefinitions.stateOf(queue)))
                        .isPresent())
                .toList();
    }

    /** What the files give it before the change. */
    private String presentState(Queue queue) {
        return changes.stream()
                .filter(change -> change.subject().equals(Subject.Kind.QUEUE.named(queue.name()))
                        && change.key().equals("State"))
                .map(Change::before)
                .findFirst()
                .orElse(SlurmDefinitions.stateOf(queue));
    }

    private List<String> comingNodes(Queue queue) {
        return files.queue(queue.name())
                .map(own -> files.nodes().names(files.members(own)))
                .orElse(List.of());
    }

    @Override
    public List<Command> reserving(Reading site) {
        Cluster cluster = site.cluster();
        return atRisk(cluster).stream()
                .filter(queue -> !cluster.rules().table(RuleTable.RESERVATIONS).containsKey(reservationFor(queue)))
                .map(queue -> PassingStates.reservation(
                        reservationFor(queue),
                        cluster.nodes()
                                .names(cluster.members(queue).or(cluster.nodes().named(comingNodes(queue)))),
                        MINUTES_RESERVED))
                .toList();
    }

    /** A node that Slurm does not have yet cannot be reserved. */
    List<String> obstacles(Cluster site) {
        return atRisk(site).stream()
                .filter(queue -> !comingNodes(queue).stream().allMatch(site.nodes()::has))
                .map(
                        queue -> "The queue " + Words.quote(queue.name())
                                + " was closed with scontrol, and the reconfigure would start its jobs on the new nodes. Open it, or close it in the files, first.")
                .toList();
    }

    private static String reservationFor(Queue queue) {
        return "placewright-" + SlurmDefinitions.stateOf(queue) + "-" + queue.name();
    }

    @Override
    public List<Command> restoring(Reading site) {
        List<Command> commands = new ArrayList<>();
        for (SiteReservation reservation : site.cluster().rules().reservations()) {
            Matcher own = RESERVATION.matcher(reservation.name());
            if (own.matches()) {
                site.cluster()
                        .queue(own.group(2))
                        .filter(queue -> !SlurmDefinitions.stateOf(queue).equals(own.group(1)))
                        .ifPresent(queue -> commands.add(Command.of(
                                Command.Turn.AFTER_FILES,
                                "scontrol",
                                "update",
                                "PartitionName=" + queue.name(),
                                "State=" + own.group(1))));
                commands.add(PassingStates.deletion(reservation.name()));
            }
        }
        return commands;
    }

    Optional<String> effect(Cluster site) {
        return Optional.of(atRisk(site).stream().map(Queue::name).toList())
                .filter(names -> !names.isEmpty())
                .map(names -> "A reconfigure can open what was closed with scontrol: " + Words.some(names, 8)
                        + ". An apply keeps all jobs off those nodes meanwhile, and closes it again.");
    }
}
