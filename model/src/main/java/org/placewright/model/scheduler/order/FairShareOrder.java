package org.placewright.model.scheduler.order;

import java.util.Optional;
import org.placewright.model.job.Job;
import org.placewright.model.job.Run;
import org.placewright.model.scheduler.state.ClusterState;

/** The user with the fewest recent core-seconds goes first. */
public record FairShareOrder(long halfLifeSeconds) implements JobOrder {
    @Override
    public Optional<Ranks> ranks(ClusterState state) {
        return Optional.of((job, option) -> {
            String user = job.request().user();
            // A job counts from its first second, so that one which has just started already puts its user behind.
            double usage = state.ledger().usage(user, state.now(), halfLifeSeconds)
                    + (double) state.running().coreSeconds(user, state.now() + 1);
            return (since, listed) -> usage;
        });
    }

    @Override
    public void ended(Job job, ClusterState state) {
        Run run = job.run().orElseThrow();
        state.ledger()
                .charge(
                        job.request().user(),
                        (state.now() - run.started()) * run.cores(),
                        state.now(),
                        halfLifeSeconds);
    }
}
