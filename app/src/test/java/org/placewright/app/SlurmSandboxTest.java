package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.SlurmSandbox;
import org.placewright.model.site.Reading;

/** The recent Slurm that other tests rely on. */
class SlurmSandboxTest {
    @TempDir
    Path folder;

    @Test
    void aUserWithAnAccountIsCapturedAndNothingIsLeftRunning() throws IOException {
        List<ProcessHandle> before = ProcessHandle.current().descendants().toList();
        List<ProcessHandle> started;
        try (SlurmSandbox slurm =
                SlurmSandbox.startWithAccounting(SlurmSandbox.configured(folder.resolve("slurm"), """
                AccountingStorageEnforce=associations
                NodeName=n[1-4] CPUs=4 RealMemory=8000
                PartitionName=batch Nodes=ALL Default=YES
                """))) {
            slurm.run("sacctmgr", "-i", "add", "account", "physics");
            slurm.run("sacctmgr", "-i", "add", "user", "ann", "account=physics");
            slurm.runAs("ann", "sbatch", "--wrap", "true");
            CliWorkspace site = new CliWorkspace(folder.resolve("site.db"));

            Outcome.done(slurm.reachedAs("bob", "capture", "-o", site.workspace()));

            assertThat(site.job(1).get("user").asText()).isEqualTo("ann");
            assertThat(Reading.take(slurm.shell("root")).jobs()).hasSize(1);
            assertThat(slurm.attemptAs("bob", "sbatch", "--wrap", "true").err()).contains("Invalid account");
            started = ProcessHandle.current()
                    .children()
                    .filter(process -> !before.contains(process))
                    .flatMap(ProcessHandle::children)
                    .filter(process -> process.info().command().orElse("").matches(".*/sbin/(slurm|maria).*"))
                    .toList();
        }
        assertThat(started).hasSize(3).noneMatch(ProcessHandle::isAlive);
    }

    @Test
    void aConfigurationThatStopsTheControllerGivesItsLog() throws IOException {
        assertThat(SlurmSandbox.refusalOf(SlurmSandbox.configured(folder, "NodeName=n1\nNodeName=n1\n")))
                .hasValueSatisfying(log -> assertThat(log).contains("Duplicate"));
    }
}
