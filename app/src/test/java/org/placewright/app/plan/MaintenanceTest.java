package org.placewright.app.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Processes;
import org.placewright.app.support.SlurmSandbox;

class MaintenanceTest {
    @TempDir
    Path folder;

    @Test
    void aWindowShowsItsCostFirstAndJobsAreHeldReleasedAndRequeued() throws IOException {
        try (SlurmSandbox slurm = SlurmSandbox.start(SlurmSandbox.configured(
                folder.resolve("site"), "NodeName=n[1-4] CPUs=4\nPartitionName=batch Nodes=ALL Default=YES\n"))) {
            Stream.of("60", "180")
                    .forEach(minutes -> slurm.run(
                            "sbatch", "-N4", "--exclusive", "-t", minutes, "-o", "/dev/null", "--wrap", "true"));
            Supplier<String> jobs = () -> slurm.run("squeue", "-h", "-S", "i", "-o", "%i %T %r");
            Processes.await(jobs, () -> jobs.get().contains("1 RUNNING"));
            CliWorkspace cli = slurm.workspace("root", folder.resolve("site.db"));

            // Job 2 would run from the first hour to the fourth. It must now wait for the sixth, and four nodes idle
            // for the second.
            Outcome preview = cli.run("live", "reserve", "n[1-4]", "--in", "2h", "--for", "4h", "--name", "power");
            assertThat(preview.err())
                    .containsPattern("16 in the window, and (4|3.9|4.1) while")
                    .containsPattern("1 waiting job starts later: 2 by (5|4h 59)");
            assertThat(slurm.run("scontrol", "show", "reservations")).doesNotContain("power");
            cli.run("live", "reserve", "n[1-4]", "--in", "2h", "--for", "4h", "--name", "power", "--yes");
            assertThat(slurm.run("scontrol", "show", "reservations"))
                    .contains("ReservationName=power", "Duration=04:00:00", "Nodes=n[1-4]", "MAINT");
            assertThat(cli.run("live", "reserve", "n1", "--in", "10m", "--for", "10m")
                            .err())
                    .contains("may still run when it begins, and are not ended: 1");
            assertThat(cli.attempt("live", "reserve", "n1", "--for", "1h", "--name", "a b", "--yes")
                            .exit())
                    .isEqualTo(2);
            cli.run("live", "unreserve", "power", "--yes");
            assertThat(slurm.run("scontrol", "show", "reservations")).doesNotContain("power");

            slurm.run("sbatch", "--array=1-5%2", "-N4", "--exclusive", "-o", "/dev/null", "--wrap", "true");
            Stream.of("2", "3").forEach(id -> cli.run("live", "hold", id, "--yes"));
            assertThat(jobs.get()).contains("2 PENDING JobHeld", "%2] PENDING JobHeld");
            assertThat(cli.attempt("live", "hold", "1", "--yes").err())
                    .contains("no job '1' that waits without a hold");
            Stream.of("2", "3").forEach(id -> cli.run("live", "release", id, "--yes"));
            assertThat(jobs.get()).doesNotContain("Held");
            cli.run("live", "requeue", "1", "--yes");
            assertThat(slurm.run("scontrol", "show", "job", "1")).contains("Restarts=1");
        }
    }
}
