package org.placewright.model.tuning;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.rules.RuleKey;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.whatif.Assignment;

/**
 * What a search found. Every figure is a mean over replays of the jobs that it did not see.
 *
 * @param after the same as {@code before}, unless the verdict is {@link Verdict#BETTER}
 * @param gain that of the search's best candidate, also if that was turned down
 * @param worsened the measures that the candidate made worse by more than their limits
 * @param searched the settings that were varied
 */
public record Tuning(
        Goal goal,
        Tuning.Verdict verdict,
        Cluster original,
        Tuning.Figures before,
        Tuning.Figures after,
        Optional<Gain> gain,
        List<Measure> worsened,
        List<Tuning.Change> changes,
        List<Tuning.GroupEffect> groups,
        List<String> searched,
        Tuning.Basis basis,
        List<String> notes) {
    public enum Verdict {
        BETTER,
        NOISE,
        TOO_COSTLY,
        TOO_LITTLE_TIME,
        NOTHING_TO_SEARCH
    }

    /** The jobs are counted once each, however often they were replayed. */
    public record Figures(int jobs, int skipped, double utilisation, Map<Measure, Double> measures) {
        public double of(Measure measure) {
            return measures.getOrDefault(measure, 0.0);
        }
    }

    /** Settings that work only together, and what they gain on top of all the other changes. */
    public record Change(List<Assignment> assignments, Gain effect) {}

    public record GroupEffect(
            JobGroup group,
            int jobs,
            double waitBefore,
            double waitAfter,
            double slowdownBefore,
            double slowdownAfter) {
        /** Whether its mean wait grows by more than a twentieth, and by more than half a minute. */
        public boolean loses() {
            return waitAfter - waitBefore > Math.max(30, 0.05 * waitBefore);
        }
    }

    /** What the result rests on. A job is wide with so many cores or more. */
    public record Basis(
            int searchedJobs, int unseenJobs, long workloadSeconds, int workloads, int replays, int wideCores) {}

    public List<Assignment> assignments() {
        return changes.stream().flatMap(change -> change.assignments.stream()).toList();
    }

    /** The weights that say who is entitled to what, and that have less than half of their former share of a priority. */
    public List<String> weakenedWeights() {
        SlurmConfig now = tuned().rules().config();
        return Stream.of(
                        SlurmConfig.PRIORITY_WEIGHT_FAIRSHARE,
                        SlurmConfig.PRIORITY_WEIGHT_QOS,
                        SlurmConfig.PRIORITY_WEIGHT_PARTITION,
                        SlurmConfig.PRIORITY_WEIGHT_ASSOC)
                .filter(key ->
                        2 * shareOf(key, now) < shareOf(key, original.rules().config()))
                .map(RuleKey::name)
                .toList();
    }

    private static double shareOf(RuleKey<Long> weight, SlurmConfig config) {
        double own = (double) config.get(weight).orElse(0L);
        return own
                / Math.max(
                        1,
                        own
                                + (double) config.get(SlurmConfig.PRIORITY_WEIGHT_AGE)
                                        .orElse(0L)
                                + (double) config.get(SlurmConfig.PRIORITY_WEIGHT_JOB_SIZE)
                                        .orElse(0L));
    }

    public Cluster tuned() {
        return Assignment.applyAll(assignments(), original);
    }
}
