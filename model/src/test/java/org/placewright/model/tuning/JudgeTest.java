package org.placewright.model.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.replay.LoggedJobs;
import org.placewright.model.replay.Progress;
import org.placewright.model.replay.SkippedLines;
import org.placewright.model.replay.Trace;
import org.placewright.model.settings.Settings;
import org.placewright.model.whatif.Assignment;
import org.placewright.model.whatif.SettingKey;
import org.placewright.model.workspace.Sample;

class JudgeTest {
    /** The small jobs never leave the cluster empty, so the wide ones start only if nodes are kept for them. */
    @Test
    void aLargeGainThatStarvesTheWideJobsIsTurnedDown() {
        SettingKey policy = SettingKey.Own.of(Settings.POLICY);
        Cluster cluster = policy.set(Sample.CUBE_16.load(), "easy");
        Trace log = new Trace(
                IntStream.range(0, 480)
                        .mapToObj(job -> {
                            boolean isWide = job % 40 == 20;
                            long run = isWide ? 4000 : 900;
                            return LoggedJobs.of(
                                    job + 1L,
                                    "j" + job,
                                    LoggedJobs.by("ann", "")
                                            .withChunks(LoggedJobs.size(isWide ? 64 : 4, 0))
                                            .timed(run, run),
                                    200L * job);
                        })
                        .toList(),
                new SkippedLines("log"));
        try (Replayer replayer = new Replayer(cluster, log, 64, new Budget.Replays(1), Progress.NONE)) {
            Judge.Judgement found = new Judge(
                            Goal.SLOWDOWN, LogPart.split(log, 1).unseen(), replayer)
                    .judge(List.of(List.of(new Assignment(policy, "greedy"))));
            assertThat(found.gain().orElseThrow().mean()).isGreaterThan(0.1);
            assertThat(found.verdict()).isEqualTo(Tuning.Verdict.TOO_COSTLY);
            assertThat(found.worsened()).contains(Measure.WIDE_WAIT, Measure.LONGEST_WIDE_WAIT);
            assertThat(found.changes()).isEmpty();
        }
    }
}
