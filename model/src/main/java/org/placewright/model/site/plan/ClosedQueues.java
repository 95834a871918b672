package org.placewright.model.site.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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
 * Keeps a partition closed that was closed with scontrol. Every reconfigure gives it the state of the files.
 *
 * @param files as they will be
 * @param changes a state that these set is meant to change
 */
record ClosedQueues(Cluster files, List<Change> changes) implements PassingStates {
    private static final Pattern RESERVATION = Pattern.compile("placewright-(DOWN|DRAIN|INACTIVE)-(.+)");

    /** Those that a reconfigure would open. */
    List<Queue> atRisk(Cluster site) {
        return site.queues().stream()
                .filter(queue -> !site.members(queue).isEmpty() && !isMeant(queue.name()))
                .filter(queue -> files.queue(queue.name())
                        .filter(own -> Stream.of(Settings.ENABLED, Settings.STARTED)
                                .anyMatch(open -> own.is(open) && !queue.is(open)))
                        .isPresent())
                .toList();
    }

    private boolean isMeant(String queue) {
        return changes.stream()
                .anyMatch(change -> change.subject().equals(Subject.Kind.QUEUE.named(queue))
                        && change.key().equals("State"));
    }

    @Override
    public List<Command> reserving(Reading site) {
        Cluster cluster = site.cluster();
        return atRisk(cluster).stream()
                .filter(queue -> !cluster.rules().table(RuleTable.RESERVATIONS).containsKey(reservationFor(queue)))
                .map(queue -> PassingStates.reservation(
                        reservationFor(queue), cluster.nodes().names(cluster.members(queue))))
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
                .map(names -> "A reconfigure opens what was closed with scontrol: " + Words.some(names, 8)
                        + ". An apply keeps jobs off those nodes meanwhile, and closes it again.");
    }
}
