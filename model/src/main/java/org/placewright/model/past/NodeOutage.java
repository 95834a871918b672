package org.placewright.model.past;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.placewright.model.node.Condition;
import org.placewright.model.text.Durations;
import org.placewright.model.text.TimeBase;

/**
 * A time in which a real node was out of use.
 *
 * @param until empty if it still was at the last reading
 * @param conditions those that it went through
 */
public record NodeOutage(String node, long from, OptionalLong until, List<Condition> conditions) {

    /** The states must be by node, and then by time. */
    public static List<NodeOutage> of(List<RecordedState> states) {
        List<NodeOutage> outages = new ArrayList<>();
        for (int first = 0; first < states.size(); first++) {
            RecordedState start = states.get(first);
            int end = first;
            while (end < states.size()
                    && states.get(end).node().equals(start.node())
                    && RecordedState.isOut(states.get(end).condition())) {
                end++;
            }
            if (end > first) {
                boolean isOver = end < states.size() && states.get(end).node().equals(start.node());
                outages.add(new NodeOutage(
                        start.node(),
                        start.time(),
                        isOver ? OptionalLong.of(states.get(end).time()) : OptionalLong.empty(),
                        states.subList(first, end).stream()
                                .map(RecordedState::condition)
                                .toList()));
                first = end - 1;
            }
        }
        return outages;
    }

    /** As "drained (bad DIMM), then down (Not responding)". */
    public String cause() {
        return conditions.stream().map(Condition::toString).distinct().collect(Collectors.joining(", then "));
    }

    /** As "2026-03-02 10:15, for 2h". */
    public String period() {
        return until.isPresent()
                ? TimeBase.REAL.brief(from) + ", for " + Durations.rough((double) (until.getAsLong() - from))
                : "Since " + TimeBase.REAL.brief(from);
    }

    /** Whether it began as a reboot, as power saving, or with HTCondor's defragmentation. */
    boolean isRoutine() {
        Condition first = conditions.get(0);
        return first.reason().matches("(?s)Defrag .*|Reboot ASAP.*|[Rr]eboot (issued|requested).*")
                || !Collections.disjoint(
                        first.flags(),
                        EnumSet.of(
                                Condition.Flag.REBOOT_REQUESTED,
                                Condition.Flag.REBOOTING,
                                Condition.Flag.POWERING_DOWN));
    }
}
