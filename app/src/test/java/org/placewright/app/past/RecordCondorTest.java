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
            pool.start("submit2", "SCHEDD", "");
            pool.awaitSlots(1, "PartitionableSlot");
            Shell shell = new Shell(pool.connection("head"), Shell.DEFAULT_TIMEOUT, false);
            Reading first = Reading.take(shell);
            CliWorkspace cli = CliWorkspace.of(folder, "cube-16");
            try (Workspace workspace = Workspace.open(cli.workspace())) {
                workspace.site().remember(shell.connection(), first);
            }
            pool.submit("bob", "head", 1, "arguments = never");
            awaitNoJob(pool);
            pool.submit("alice", "submit2", 1);
            pool.awaitSlots(1, "JobId == \"1.0\" && regexp(\"alice\", RemoteUser)");
            cli.run("record", "--once");
            pool.run("condor_rm", "-name", "submit2" + CondorPool.DOMAIN, "1.0");
            awaitNoJob(pool);

            assertThat(cli.run("record", "--once").err()).isEmpty();

            assertThat(Events.of(cli))
                    .map(event -> event.replace(CondorPool.DOMAIN, ""))
                    .containsExactlyInAnyOrder(
                            "recording-started",
                            "job-submitted 1.0",
                            "job-started 1.0",
                            "job-failed 1.0",
                            "job-submitted 1.0@submit2",
                            "job-started 1.0@submit2",
                            "job-cancelled 1.0@submit2");
            assertThat(cli.run("changes", "--user", "bob").out())
                    .contains("job 1.0 (sleep) of bob failed on cn01.example.org: exit code 1");
        }
    }

    private static void awaitNoJob(CondorPool pool) {
        Processes.await(
                () -> "empty queues",
                () -> !pool.run("condor_q", "-global", "-allusers", "-af", "GlobalJobId")
                        .contains("#"));
    }
}
