package org.placewright.model.past;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeTable;
import org.placewright.model.text.HostList;

/** How the nodes' states differ from those of the last reading. Nodes that changed alike make one change. */
public record NodeChanges(List<RecordedState> states, List<Change> changes) {

    private record Alike(Change.Kind kind, long time, boolean isExact, Condition condition) {}

    /**
     * Compares a reading with the states that are stored.
     *
     * @param before the nodes that were not simply up
     * @param lastReading 0 if this is the first
     */
    public static NodeChanges between(Map<String, Condition> before, NodeTable nodes, long lastReading, long now) {
        List<RecordedState> states = new ArrayList<>();
        Map<Alike, List<String>> alike = new LinkedHashMap<>();
        for (Node node : nodes.list()) {
            Condition was = before.getOrDefault(node.name(), Condition.UP);
            Condition is = afterResume(was, node.spec().condition());
            if (!is.equals(was)) {
                Optional<Long> set = is.since()
                        .filter(any -> !is.since().equals(was.since()))
                        .map(Instant::getEpochSecond)
                        .filter(time -> time >= lastReading && time <= now);
                states.add(new RecordedState(node.name(), set.orElse(now), is));
                kindOf(was, is)
                        .ifPresent(kind -> alike.computeIfAbsent(
                                        new Alike(kind, set.orElse(now), set.isPresent(), is), any -> new ArrayList<>())
                                .add(node.name()));
            }
        }
        before.keySet().stream()
                .filter(name -> !nodes.has(name))
                .forEach(name -> states.add(new RecordedState(name, now, Condition.UP)));
        return new NodeChanges(
                states,
                alike.entrySet().stream()
                        .map(same -> change(same.getKey(), same.getValue()))
                        .toList());
    }

    /** Slurm shows a node as not responding from its resume until it next answers, which is no new failure. */
    private static Condition afterResume(Condition was, Condition is) {
        boolean isResumed = RecordedState.isOut(was)
                ? !RecordedState.isOnlySilent(was)
                : was.flags().contains(Condition.Flag.NOT_RESPONDING);
        return isResumed && RecordedState.isOnlySilent(is) ? Condition.UP.withFlags(is.flags()) : is;
    }

    private static Optional<Change.Kind> kindOf(Condition was, Condition is) {
        if (!RecordedState.isOut(is)) {
            return Optional.of(Change.Kind.NODE_RESUMED)
                    .filter(any -> RecordedState.isOut(was) && is.health().takesJobs());
        }
        if (RecordedState.isOut(was) && kindOf(was) == kindOf(is)) {
            return Optional.of(Change.Kind.NODE_REASON_CHANGED)
                    .filter(any -> !was.reason().equals(is.reason()));
        }
        return Optional.of(kindOf(is));
    }

    private static Change.Kind kindOf(Condition out) {
        return out.health() == Health.DRAINED
                ? Change.Kind.NODE_DRAINED
                : RecordedState.isOnlySilent(out) ? Change.Kind.NODE_NOT_RESPONDING : Change.Kind.NODE_DOWN;
    }

    private static Change change(Alike same, List<String> nodes) {
        Condition condition = same.condition();
        String by = condition.by().map(user -> " by " + user).orElse("");
        String what = switch (same.kind()) {
            case NODE_DRAINED -> (nodes.size() == 1 ? " was" : " were") + " drained" + by;
            case NODE_DOWN -> " went down";
            case NODE_NOT_RESPONDING -> " stopped responding";
            case NODE_RESUMED -> " came back into use";
            default -> condition.reason().isEmpty() ? " lost the reason" : " got a new reason";
        };
        boolean hasReason = !condition.reason().isEmpty() && same.kind() != Change.Kind.NODE_RESUMED;
        return Change.of(
                same.time(),
                same.isExact(),
                same.kind(),
                nodes,
                HostList.brief(nodes) + what + (hasReason ? ": " + condition.reason() : ""));
    }
}
