package org.placewright.model.scheduler.order;

import java.util.Optional;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Run;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.ResolvedRequest;

/** Slurm without weights: the order of arrival, but a job that is nice goes behind. Real jobs keep the order that Slurm gave them. */
public record BasicOrder() implements JobOrder {
    @Override
    public Optional<Ranks> ranks(ClusterState state) {
        return Optional.of(new Ranks() {
            @Override
            public OfClass ofClass(Job example, ResolvedRequest option) {
                long nice = example.request()
                        .option(JobOption.Nice.class)
                        .map(JobOption.Nice::amount)
                        .orElse(0L);
                return (since, listed) -> (double) (listed > 0 ? -listed : Math.max(0, nice));
            }

            @Override
            public long expires() {
                return Run.FOREVER;
            }
        });
    }
}
