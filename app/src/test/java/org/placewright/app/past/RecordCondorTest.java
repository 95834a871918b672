package org.placewright.app.past;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.CondorPool;
import org.placewright.app.support.Processes;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Shell;
import org.placewright.model.workspace.Workspace;

class RecordCondorTest {

    @TempDir
    Path folder;

    @Test
    void theHistoryTellsHowJobsEndedAndUseIsNoChangeOfTheConfiguration() throws IOException, InterruptedException {
        try (CondorPool pool = new CondorPool(folder)) {
            pool.start("cn01", "STARTD", "NUM_CPUS = 4\n");
            pool.awaitSlots(1, "PartitionableSlot");
            Shell shell = new Shell(pool.connection("head"), Shell.DEFAULT_TIMEOUT, false);
            Reading first = Reading.take(shell);
            CliWorkspace cli = CliWorkspace.of(folder, "cube-16");
            try (Workspace workspace = Workspace.open(cli.workspace())) {
                workspace.site().remember(shell.connection(), first);
            }
            cli.run("record", "--once");
            pool.submit("alice", "head", 1);
            pool.submit("bob", "head", 1, "arguments = never");
            pool.awaitSlots(1, "JobId == \"1.0\"");
            cli.run("record", "--once");
            pool.run("condor_rm", "1.0");
            Processes.await(
                    () -> "an empty queue",
                    () -> pool.run("condor_q", "-allusers", "-af", "ClusterId").isBlank());

            assertThat(cli.run("record", "--once").err()).isEmpty();

            assertThat(Events.of(cli))
                    .containsExactlyInAnyOrder(
                            "recording-started",
                            "job-submitted 1.0",
                            "job-started 1.0",
                            "job-cancelled 1.0",
                            "job-submitted 2.0",
                            "job-started 2.0",
                            "job-failed 2.0");
            assertThat(cli.run("changes", "--user", "bob").out())
                    .contains("job 2.0 (sleep) of bob failed on cn01.example.org: exit code 1");
        }
    }
}
