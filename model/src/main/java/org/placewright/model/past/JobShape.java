package org.placewright.model.past;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.placewright.model.job.Share;
import org.placewright.model.resource.KnownAmounts;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;

/**
 * How large a real job is, and where it runs.
 *
 * @param label the id as it is listed, where that says which tasks of an array wait; else empty
 * @param limitSeconds 0 for none
 * @param nodeCount 0 if it is not known
 * @param shares none while it waits. A share is empty if only the job's totals are known.
 */
public record JobShape(
        String label, String queue, long limitSeconds, int nodeCount, KnownAmounts totals, List<Share> shares) {

    /** For a source that gives only totals. An amount of 0 cores or memory is not known. */
    public static JobShape of(
            String listedId, String queue, long limitSeconds, int nodeCount, Resources totals, List<String> nodes) {
        Set<ResourceKind> known = ResourceKind.DECLARED.stream()
                .filter(kind -> totals.amount(kind) > 0)
                .collect(Collectors.toSet());
        return new JobShape(
                labelOf(listedId),
                queue,
                limitSeconds,
                nodes.isEmpty() ? nodeCount : nodes.size(),
                new KnownAmounts(totals, known),
                nodes.stream().map(node -> new Share(node, Resources.NONE)).toList());
    }

    static String labelOf(String listedId) {
        return listedId.contains("_[") ? listedId : "";
    }

    public List<String> nodes() {
        return shares.stream().map(Share::node).toList();
    }

    public JobShape withShares(List<Share> value) {
        return new JobShape(label, queue, limitSeconds, nodeCount, totals, value);
    }

    /** With another's label, queue and time limit, which can be changed while a job waits or runs. */
    JobShape withTermsOf(JobShape other) {
        return new JobShape(other.label, other.queue, other.limitSeconds, nodeCount, totals, shares);
    }

    boolean hasTermsOf(JobShape other) {
        return label.equals(other.label) && queue.equals(other.queue) && limitSeconds == other.limitSeconds;
    }
}
