package org.placewright.model.explain;

import java.util.List;
import java.util.OptionalLong;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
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
 * @param caveats what could change the verdict, and is not modelled or not known
 * @param filters one for each chunk; none for a job that has its nodes already, or that names what the cluster lacks
 */
public record Explanation(
        Explanation.Verdict verdict,
        List<String> nodes,
        OptionalLong start,
        List<Reason> reasons,
        List<String> fixes,
        List<String> warnings,
        List<Caveat> caveats,
        List<NodeFilter> filters) {
    /** From the best to the worst. */
    public enum Verdict {
        NOW,
        LATER,
        NEVER;

        /** For a job that has just had a pass. */
        static Verdict of(Job job) {
            return job.state() == JobState.RUNNING ? NOW : job.state() == JobState.BLOCKED ? NEVER : LATER;
        }
    }

    /** The verdict in a sentence. */
    public String headline(long now) {
        return switch (verdict) {
            case NOW ->
                (filters.isEmpty() ? "It has started already, on " : "It starts now, on ") + HostList.brief(nodes)
                        + ".";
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
