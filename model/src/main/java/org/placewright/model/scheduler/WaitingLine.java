package org.placewright.model.scheduler;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.placewright.model.job.Job;
import org.placewright.model.scheduler.limit.AccountingLimit;
import org.placewright.model.scheduler.order.JobOrder;
import org.placewright.model.scheduler.order.MultifactorOrder;
import org.placewright.model.scheduler.order.PriorityParts;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.ResolvedRequest;
import org.placewright.model.text.Cancellation;

/** The eligible jobs of an engine in the order of a pass, and what gives each its place. It holds until the engine next changes. */
public final class WaitingLine {
    private final WaitingJobs waiting;
    private final ClusterState state;
    private final WaitReasons reasons;
    private final Optional<MultifactorOrder> multifactor;
    private final Map<String, Double> sharesInForce;
    private final Map<String, Double> nextShares;

    WaitingLine(WaitingJobs waiting, ClusterState state, JobOrder order, WaitReasons reasons) {
        this.waiting = waiting;
        this.state = state;
        this.reasons = reasons;
        multifactor = order instanceof MultifactorOrder own ? Optional.of(own) : Optional.empty();
        sharesInForce = multifactor.map(own -> own.fairSharesInForce(state)).orElse(Map.of());
        nextShares = multifactor.map(own -> own.fairShares(state)).orElse(Map.of());
        waiting.sort();
    }

    public List<Long> ids() {
        return waiting.pending().entries().stream().map(entry -> entry.id).toList();
    }

    /** Why the latest pass did not start each, by id. */
    public Map<Long, Reason> reasons() {
        Map<Long, Reason> all = new HashMap<>();
        for (WaitingJob entry : waiting.pending().entries()) {
            Cancellation.check();
            all.put(entry.id, reasons.of(entry, all.size()));
        }
        return all;
    }

    /** Empty unless the job is in line and the site has Slurm's multifactor priority. */
    public Optional<PriorityParts> priorityOf(Job job) {
        return partsOf(job, sharesInForce);
    }

    /** As it will be once Slurm has worked out the fair shares again. */
    public Optional<PriorityParts> nextPriorityOf(Job job) {
        return partsOf(job, nextShares);
    }

    private Optional<PriorityParts> partsOf(Job job, Map<String, Double> fairShares) {
        return multifactor.flatMap(
                order -> firstOption(job).map(option -> order.partsOf(job, option, state, fairShares)));
    }

    /** The limit of a QOS or an association that keeps the job from starting now. */
    public Optional<AccountingLimit.Binding> limitOn(Job job) {
        return state.accounts()
                .flatMap(use ->
                        firstOption(job).flatMap(option -> new AccountingLimit(use.site()).binding(option, state)));
    }

    private Optional<ResolvedRequest> firstOption(Job job) {
        return waiting.find(job.id())
                .flatMap(entry -> entry.jobClass.options().stream().findFirst());
    }
}
