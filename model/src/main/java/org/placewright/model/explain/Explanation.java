package org.placewright.model.explain;

import java.util.List;
import java.util.OptionalLong;
import org.placewright.model.scheduler.admission.NodeFilter;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.text.Durations;
import org.placewright.model.text.HostList;

/**
 * What would become of a job that was submitted now.
 *
 * @param nodes those that it would get now, or at its estimated start
 * @param reasons the deciding one first, and then why each group of nodes is of no use to it
 * @param fixes changes that were tried on the engine and help
 * @param filters one for each chunk
 */
public record Explanation(
        Explanation.Verdict verdict,
        List<String> nodes,
        OptionalLong start,
        List<Reason> reasons,
        List<String> fixes,
        List<String> warnings,
        List<NodeFilter> filters) {
    /** From the best to the worst. */
    public enum Verdict {
        NOW,
        LATER,
        NEVER
    }

    /** The verdict in a sentence. */
    public String headline(long now) {
        return switch (verdict) {
            case NOW -> "It starts now, on " + HostList.brief(nodes) + ".";
            case LATER ->
                "It starts later"
                        + (start.isPresent()
                                ? ", in " + Durations.format(start.getAsLong() - now)
                                        + (nodes.isEmpty()
                                                ? " by its scheduler's estimate"
                                                : " if every job runs to its limit")
                                : "")
                        + ": " + reasons.get(0).message() + ".";
            case NEVER ->
                "It can never run: " + reasons.get(0).message()
                        + (reasons.get(0).message().endsWith("?") ? "" : ".");
        };
    }
}
