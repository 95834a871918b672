package org.placewright.model.site.plan;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.plan.Change;
import org.placewright.model.format.plan.ChangeText;
import org.placewright.model.format.plan.Definitions;
import org.placewright.model.format.plan.Subject;
import org.placewright.model.format.slurm.SlurmDefinitions;
import org.placewright.model.format.slurmplan.Accounting;
import org.placewright.model.format.slurmplan.SlurmFilePlanner;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.rules.SlurmTime;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** Judges whether a running Slurm shows a change. It rounds times, works some settings out by itself, and does not show others at all. */
record SlurmReadBack(Definitions shown, Cluster running) {
    /** A reconfigure keeps a node's state, and the others are not read from a controller. */
    private static final Pattern NEVER_SHOWN = Pattern.compile("(?i)Reason|DownNodes|SuspendExc.*|Topology");

    /** Slurm shows a value for these even where none is set. */
    private static final Pattern FILLED_IN = Pattern.compile(
            "(?i)Boards|Sockets|SocketsPerBoard|CoresPerSocket|ThreadsPerCore|Port|PreemptMode|DisableRootJobs|PriorityType|SelectTypeParameters|TopologyPlugin");

    /** Each with the value that Slurm has. */
    List<Change> untaken(List<Change> changes) {
        Set<Subject> removed =
                changes.stream().filter(Change::removes).map(Change::subject).collect(Collectors.toSet());
        return changes.stream()
                .filter(change -> (change.removes() || !removed.contains(change.subject()))
                        && isShown(change)
                        && !isTaken(change, shown.valueFor(change)))
                .map(change -> change.from(shown.valueFor(change)))
                .toList();
    }

    private boolean isShown(Change change) {
        String plugin = running.rules().config().values().text(SlurmConfig.TOPOLOGY_PLUGIN);
        return switch (change.subject().kind()) {
            case NODE ->
                !NEVER_SHOWN.matcher(change.key()).matches() && !change.key().equalsIgnoreCase("State");
            case QUEUE, CONTROLLER -> !NEVER_SHOWN.matcher(change.key()).matches();
            case SWITCH ->
                plugin.endsWith("tree") || !running.wiring().switches().isEmpty();
            case BLOCK -> plugin.endsWith("block") || !running.sets().isEmpty();
            case QOS, ASSOCIATION -> true;
            default -> false;
        };
    }

    private boolean isTaken(Change change, String value) {
        if (value.equals(change.after())) {
            return true;
        }
        return switch (change.key()) {
            case SlurmDefinitions.FEATURES ->
                hasMoved(Words.list(change.before()), Words.list(change.after()), Words.list(value));
            case SlurmDefinitions.SWITCHES ->
                hasMoved(HostList.expand(change.before()), HostList.expand(change.after()), HostList.expand(value));
            case SlurmDefinitions.NODES ->
                hasMoved(
                        HostList.expand(change.before()),
                        HostList.expand(change.after()).stream()
                                .filter(running.nodes()::has)
                                .toList(),
                        HostList.expand(value));
            case "MaxTime", "DefaultTime" -> minutes(value) == minutes(change.after());
            default ->
                !Accounting.holds(change)
                        && (!SlurmFilePlanner.isModelled(change) || change.key().equals("Gres"))
                        && isTakenInAnotherSpelling(change, value);
        };
    }

    /** A node may have further features from a plugin, so only those that come or go count. */
    private static boolean hasMoved(List<String> before, List<String> after, List<String> shown) {
        Set<String> present = Set.copyOf(shown);
        return present.containsAll(ChangeText.without(after, before))
                && ChangeText.without(before, after).stream().noneMatch(present::contains);
    }

    private static long minutes(String time) {
        return time.isEmpty() ? -1 : (SlurmTime.seconds(time).orElse(-60) + 59) / 60;
    }

    private static boolean isTakenInAnotherSpelling(Change change, String value) {
        if (value.equalsIgnoreCase(change.after())) {
            return true;
        }
        if (!value.isEmpty()) {
            return !value.equalsIgnoreCase(change.before())
                    || (change.after().isEmpty()
                            && FILLED_IN.matcher(change.key()).matches());
        }
        return !change.is(Subject.Kind.CONTROLLER) && !SlurmDefinitions.isShown(change.key(), change.after());
    }
}
