package org.placewright.app.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.SlurmSandbox;
import org.placewright.app.support.Terminal;

/** A site whose squeue is a script around the real one. */
class WrappedSqueueTest {
    @TempDir
    Path folder;

    @Test
    void aWrapperThatRefusesTheLongFormatStillGivesTheJobsAndAWarning() throws IOException, InterruptedException {
        try (SlurmSandbox slurm = SlurmSandbox.start(SlurmSandbox.configured(
                folder.resolve("slurm"), "NodeName=c[1-2] CPUs=8\nPartitionName=p Nodes=ALL Default=YES\n"))) {
            slurm.runAs("ann", "sbatch", "--hold", "-J", "two words", "-N2", "--wrap=true");
            StringBuilder script = new StringBuilder();
            slurm.environment("ann").forEach((name, value) -> script.append("export %s='%s'\n".formatted(name, value)));
            Outcome outcome = Terminal.in(Files.createDirectory(folder.resolve("work")), folder)
                    .done("program=$(command -v placewright)\n" + script + """
                    mkdir wrapper
                    cat >wrapper/squeue <<END
                    #!/bin/sh
                    case "\\$*" in *--Format*) echo "not here" >&2; exit 1;; esac
                    exec $(command -v squeue) "\\$@"
                    END
                    chmod +x wrapper/squeue
                    PATH=$PWD/wrapper:$PATH $program capture --from slurm -o w.db
                    $program jobs w.db
                    """);

            assertThat(outcome.out()).contains("1 job", "two words", "ann");
            assertThat(outcome.err()).contains("could not read the site's jobs in full");
        }
    }
}
