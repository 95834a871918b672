package org.placewright.model.format.exchange;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.placewright.model.resource.KnownAmounts;

/**
 * What a real scheduler lists of a node beyond its health, and a change must respect.
 *
 * @param activeFeatures Slurm's, where it lists them
 * @param inUse what the scheduler has handed out on it, to whomever
 */
public record SiteNode(
        String name, Set<SiteNode.State> states, Optional<List<String>> activeFeatures, KnownAmounts inUse) {
    /** A node may be in several at once. */
    public enum State {
        /** Slurm's DRAIN and FAIL, and PBS's offline. */
        DRAINED,
        /** Slurm's DOWN, which a resume ends. */
        SET_DOWN,
        RESERVED,
        /** Its jobs have all its cores, however few they asked for. */
        EXCLUSIVE,
        /** Slurm's backfill scheduler keeps it for a waiting job. */
        PLANNED,
        /** A job has ended on it, and Slurm starts no other until that is cleared up. */
        COMPLETING,
        /** Jobs run on it, listed or not. */
        BUSY,
        /** Only its state is listed, and nothing of its hardware or tags. */
        UNDESCRIBED,
        /** Its HTCondor daemon takes no more jobs, and ends when its present ones have. */
        STOPPING,
        /** It takes no jobs now, but will again without a resume. */
        RESUMES_BY_ITSELF,
        /** Its HTCondor configuration lets any job finish once it drains. */
        RETIRES_IN_DRAIN,
        /** HTCondor's drain would evict one of its present jobs. */
        EVICTS_IN_DRAIN,
        /** One of its jobs has given up its time to finish, so that any way of draining it evicts that job. */
        RUNS_EVICTABLE_JOB,
        /** Its HTCondor daemon has another name than the machine. */
        HAS_NAMED_DAEMON,
        HAS_SEVERAL_DAEMONS
    }

    public SiteNode with(State state) {
        Set<State> more = EnumSet.of(state);
        more.addAll(states);
        return new SiteNode(name, more, activeFeatures, inUse);
    }
}
