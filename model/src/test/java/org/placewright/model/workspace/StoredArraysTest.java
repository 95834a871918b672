package org.placewright.model.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.model.Fixtures;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.script.JobScripts;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobFilter;
import org.placewright.model.job.Submission;
import org.placewright.model.job.WaitCause;

class StoredArraysTest {
    @TempDir
    Path folder;

    @Test
    void waitingTasksShareARowAndAreReadAsTheEngineHasThem() throws SQLException {
        Cluster cluster = Fixtures.imported("NodeName=n[1-8] CPUs=4\nPartitionName=all Nodes=ALL Default=YES\n")
                .cluster();
        Path file = Workspace.create(folder.resolve("site.db"), cluster, "test");
        try (Workspace workspace = Workspace.open(file)) {
            Jobs jobs = workspace.jobs();
            jobs.submit(new JobScripts(cluster, "ann")
                    .read(Optional.empty(), Submission.Syntax.SLURM, "--array=10-6007:3 -N1 --exclusive -t 60"));
            List<Job> running = jobs.search(JobFilter.parse("state:running"));
            assertThat(running).hasSize(cluster.nodes().size());
            assertThat(rows(file)).isLessThanOrEqualTo(running.size() + 2);

            List<Runnable> steps = List.of(
                    () -> jobs.act(JobAction.HOLD, "1500"),
                    () -> jobs.act(JobAction.CANCEL, "1_5110"),
                    () -> jobs.advance(3 * 3600),
                    () -> jobs.act(JobAction.RELEASE, "1500"),
                    () -> jobs.act(JobAction.HOLD, "1"),
                    () -> jobs.act(JobAction.RELEASE, "1"));
            for (Runnable step : steps) {
                step.run();
                try (Workspace again = Workspace.open(file)) {
                    assertThat(again.jobs().unfinished()).isEqualTo(jobs.unfinished());
                    assertThat(again.jobs().all().stream()
                                    .map(job -> job.element().orElseThrow().index()))
                            .isEqualTo(IntStream.range(0, 2000)
                                    .mapToObj(at -> 10 + 3 * at)
                                    .toList());
                }
            }
            assertThat(rows(file)).isLessThan(5 * running.size() + 10);
            assertThat(jobs.search(JobFilter.parse("1900"))).singleElement().satisfies(job -> {
                assertThat(job.cause()).contains(WaitCause.PRIORITY);
                assertThat(job.reason()).isEqualTo("earlier jobs go first");
            });
            assertThat(jobs.submit(running.get(0).request()).id()).isEqualTo(2001);
        }
    }

    private static long rows(Path file) throws SQLException {
        try (java.sql.Connection database = DriverManager.getConnection("jdbc:sqlite:" + file);
                ResultSet count = database.createStatement().executeQuery("SELECT count(*) FROM job")) {
            return count.getLong(1);
        }
    }
}
