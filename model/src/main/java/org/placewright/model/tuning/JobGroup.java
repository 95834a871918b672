package org.placewright.model.tuning;

import java.util.Comparator;
import java.util.stream.Stream;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.replay.LoggedJobs;
import org.placewright.model.text.NaturalOrder;

/** The jobs of one user or account, or those with more than half of so many cores and at most so many. */
public record JobGroup(JobGroup.Kind kind, String name) {
    static final Comparator<JobGroup> ORDER =
            Comparator.comparing(JobGroup::kind).thenComparing(JobGroup::name, NaturalOrder.NAMES);

    public enum Kind {
        USER,
        ACCOUNT,
        SIZE
    }

    /** A log may have no users or no accounts. */
    static Stream<JobGroup> of(Job logged) {
        return Stream.of(
                        new JobGroup(Kind.USER, logged.request().user()),
                        new JobGroup(
                                Kind.ACCOUNT,
                                logged.request()
                                        .option(JobOption.Account.class)
                                        .map(JobOption.Account::name)
                                        .orElse("")),
                        new JobGroup(Kind.SIZE, Integer.toString(LoggedJobs.sizeClass(LoggedJobs.cores(logged)))))
                .filter(group -> !group.name.isEmpty());
    }
}
