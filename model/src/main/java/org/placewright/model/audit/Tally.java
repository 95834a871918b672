package org.placewright.model.audit;

import java.util.DoubleSummaryStatistics;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.placewright.model.job.Job;
import org.placewright.model.replay.LoggedJobs;

/** The figures of some runs. A mean is empty where no run has that figure. Leaves and hops count only for the runs on several nodes. */
public final class Tally {
    private static final int FAR_ABOVE = 4;
    private static final long FAR_SECONDS = 3_600;

    private long runs;
    private long withNodes;
    private long multiNode;
    private long overSeveralLeaves;
    private long needlesslySpread;
    private long crowdedOut;
    private long withLimit;
    private long farBelowLimit;
    private double coreSecondsAsked;
    private double coreSecondsUsed;
    private final DoubleSummaryStatistics leaves = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics fewestLeaves = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics hops = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics compactHops = new DoubleSummaryStatistics();

    static boolean isFarBelowLimit(Job run) {
        long limit = LoggedJobs.limitSeconds(run);
        return limit >= FAR_ABOVE * LoggedJobs.runSeconds(run) && limit - LoggedJobs.runSeconds(run) >= FAR_SECONDS;
    }

    void add(Job run, int nodes, boolean testsItsLimit) {
        runs++;
        withNodes += nodes > 0 ? 1 : 0;
        multiNode += nodes > 1 ? 1 : 0;
        long limit = LoggedJobs.limitSeconds(run);
        if (testsItsLimit) {
            withLimit++;
            farBelowLimit += isFarBelowLimit(run) ? 1 : 0;
            coreSecondsAsked += (double) limit * LoggedJobs.cores(run);
            coreSecondsUsed += (double) Math.min(limit, LoggedJobs.runSeconds(run)) * LoggedJobs.cores(run);
        }
    }

    void add(Spread spread) {
        leaves.accept(spread.leaves().size());
        fewestLeaves.accept(spread.fewestLeaves());
        overSeveralLeaves += spread.leaves().size() > 1 ? 1 : 0;
        needlesslySpread += spread.better().isPresent() ? 1 : 0;
        crowdedOut += spread.better().isEmpty() && spread.leaves().size() > spread.fewestLeaves() ? 1 : 0;
        spread.hops().ifPresent(real -> {
            hops.accept(real);
            compactHops.accept(spread.compactHops().orElse(real));
        });
    }

    public long runs() {
        return runs;
    }

    public OptionalLong multiNode() {
        return ifKnown(multiNode);
    }

    public OptionalLong overSeveralLeaves() {
        return ifOnLeaves(overSeveralLeaves);
    }

    /** Those for which nodes with fewer hops were free. */
    public OptionalLong needlesslySpread() {
        return ifOnLeaves(needlesslySpread);
    }

    /** Those on more leaves than on the empty cluster, for which nothing better was free. */
    long crowdedOut() {
        return crowdedOut;
    }

    long withLimit() {
        return withLimit;
    }

    /** Those that used at most a quarter of their time limit, and left an hour or more of it. */
    public long farBelowLimit() {
        return farBelowLimit;
    }

    double coreSecondsUnused() {
        return coreSecondsAsked - coreSecondsUsed;
    }

    /** Of the core time that they asked for. */
    public OptionalDouble shareOfLimitUsed() {
        return withLimit == 0 ? OptionalDouble.empty() : OptionalDouble.of(coreSecondsUsed / coreSecondsAsked);
    }

    public OptionalDouble meanLeaves() {
        return mean(leaves);
    }

    /** On the empty cluster. */
    public OptionalDouble meanFewestLeaves() {
        return mean(fewestLeaves);
    }

    public OptionalDouble meanHops() {
        return mean(hops);
    }

    public OptionalDouble compactMeanHops() {
        return mean(compactHops);
    }

    private OptionalLong ifKnown(long count) {
        return withNodes == 0 ? OptionalLong.empty() : OptionalLong.of(count);
    }

    /** It is not known if each run on several nodes had one that the fabric lacks. */
    private OptionalLong ifOnLeaves(long count) {
        return multiNode > 0 && leaves.getCount() == 0 ? OptionalLong.empty() : ifKnown(count);
    }

    private static OptionalDouble mean(DoubleSummaryStatistics values) {
        return values.getCount() == 0 ? OptionalDouble.empty() : OptionalDouble.of(values.getAverage());
    }
}
