package org.placewright.app.defaults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.Processes;
import org.placewright.app.support.Terminal;

/** What we start ends with us and leaves nothing, and what the user started goes on. */
@EnabledOnOs(OS.LINUX)
class ChildProcessesTest {
    @TempDir
    Path folder;

    @Test
    void aSessionThatTheUserOpensDuringAReadingOutlastsIt() throws Exception {
        Prerequisites.program("sshd");
        Terminal terminal = Terminal.inCase("ssh-master-ends-users-session", folder);
        Outcome outcome = terminal.done("""
                ssh-keygen -q -t ed25519 -N '' -f host; ssh-keygen -q -t ed25519 -N '' -f user
                await() { echo "for i in \\$(seq 600); do [ -e '$PWD/$1' ] && break; sleep 0.1; done"; }
                printf '#!/bin/sh\\n%s\\n' "touch '$PWD/reading'; $(await joined); cat '$PWD/squeue.txt'" >bin/squeue
                (eval "$(await reading)"; ssh -F ssh_config far "touch '$PWD/joined'; $(await read); echo still here") &
                placewright capture --from slurm --ssh far --ssh-config ssh_config --timeout 30s -o w.db
                touch read; wait $!
                """);

        assertThat(outcome.out()).startsWith("Wrote w.db").endsWith("still here\n");
    }

    /** Job control keeps the shell from making a background command ignore INT. */
    @ParameterizedTest
    @CsvSource({"TERM,143", "INT,130", "HUP,129"})
    void aStopEndsTheSchedulersCommandsAndLeavesNoListing(String signal, int exit) throws Exception {
        Terminal terminal = Terminal.inCase("stop-leaves-job-listing", folder);
        Outcome outcome = terminal.run("""
                set -m
                sed -i.old 's/^touch started.*/trap "" TERM; sleep 600 \\& echo $$ $! >pids; touch started; wait/' bin/qstat
                mkdir tmp; export PLACEWRIGHT_JAVA_OPTIONS=-Djava.io.tmpdir=tmp
                env --default-signal placewright capture --from pbs -o w.db & pid=$!
                until [ -e started ]; do sleep 0.1; done
                ls tmp; kill -%s $pid; wait $pid
                """.formatted(signal));

        assertThat(outcome.exit()).as(outcome.err()).isEqualTo(exit);
        assertThat(outcome.out()).as("the temporary files while it ran").isEmpty();
        assertThat(terminal.folder().resolve("w.db")).doesNotExist();
        awaitEnd(terminal);
    }

    @Test
    void aStopEndsAModuleCommandAndRemovesItsHome() throws Exception {
        Terminal terminal = Terminal.in(folder, folder);
        Outcome outcome = terminal.run("""
                printf '#!/bin/sh\\n%s\\n' "touch cache; sleep 600 & echo \\$\\$ \\$! >'$PWD/pids'; touch '$PWD/started'; wait" >lmod
                chmod +x lmod; echo module load x >job.sh
                mkdir tmp; export LMOD_CMD=$PWD/lmod PLACEWRIGHT_JAVA_OPTIONS=-Djava.io.tmpdir=$PWD/tmp
                placewright modules check --system lmod --modulepath . job.sh & pid=$!
                until [ -e started ]; do sleep 0.1; done
                kill $pid; wait $pid
                """);

        assertThat(outcome.out()).isEmpty();
        assertThat(folder.resolve("tmp")).isEmptyDirectory();
        awaitEnd(terminal);
    }

    /** One that has ended but is not yet reaped has no command. */
    private static void awaitEnd(Terminal terminal) throws IOException {
        for (String pid : terminal.lines("pids").get(0).split(" ", -1)) {
            Processes.await(
                    () -> "process " + pid + " to end",
                    () -> ProcessHandle.of(Long.parseLong(pid))
                            .flatMap(process -> process.info().command())
                            .isEmpty());
        }
    }
}
