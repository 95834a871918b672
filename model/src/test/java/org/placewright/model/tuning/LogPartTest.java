package org.placewright.model.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.model.job.Job;
import org.placewright.model.replay.LoggedJobs;
import org.placewright.model.replay.SkippedLines;
import org.placewright.model.replay.Trace;

class LogPartTest {
    private static Set<Long> replayed(LogPart part) {
        return IntStream.range(0, 30)
                .mapToObj(part::workload)
                .flatMap(workload -> workload.jobs().stream())
                .map(Job::id)
                .collect(Collectors.toSet());
    }

    @ParameterizedTest
    @ValueSource(ints = {7, 900, 20_000})
    void noJobIsInBothPartsAndWorkloadsHaveTheLogsLoad(int gap) {
        Trace log = new Trace(
                IntStream.range(0, 600)
                        .mapToObj(job -> LoggedJobs.of(
                                job + 1L, "j" + job, LoggedJobs.by("ann", "").timed(60, 60), (long) job * gap))
                        .toList(),
                new SkippedLines("log"));
        LogPart.Split split = LogPart.split(log, 1);
        assertThat(replayed(split.unseen()))
                .hasSizeBetween(180, 220)
                .doesNotContainAnyElementsOf(replayed(split.searched()));
        assertThat(split.searched().size() + split.unseen().size()).isEqualTo(600);
        Trace workload = split.unseen().workload(3);
        assertThat((double) (workload.lastSubmission() - workload.firstSubmission())
                        / workload.jobs().size())
                .isBetween(0.9 * gap, 1.1 * gap);
    }
}
