package org.placewright.model.scheduler.order;

import java.util.Optional;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Run;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.ResolvedRequest;

/** By a job's own priority, and then by arrival. HTCondor compares these only among one user's jobs, but its users' priorities are not known. */
public record CondorOrder() implements JobOrder {
    @Override
    public Optional<Ranks> ranks(ClusterState state) {
        return Optional.of(new Ranks() {
            @Override
            public OfClass ofClass(Job example, ResolvedRequest option) {
                long own = example.request()
                        .option(JobOption.Ads.class)
                        .map(job -> job.ads().get(0).value("JobPrio").whole().orElse(0))
                        .orElse(0L);
                return (since, listed) -> (double) -(listed != 0 ? listed : own);
            }

            @Override
            public long expires() {
                return Run.FOREVER;
            }
        });
    }
}
