package org.placewright.app.past;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.past.JobIdentity;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Scheduler;
import org.placewright.model.site.Shell;
import org.placewright.model.workspace.Workspace;

/** Stand-ins print what OpenPBS 23.06 printed. */
class RecordPbsTest {

    @TempDir
    Path folder;

    @Test
    void aFailedQmgrIsNoChangeAndOnlyTheJobsThatAreGoneAreAskedFor() throws IOException {
        Path recorded = Prerequisites.data("recorded/openpbs/nested-sets");
        program("pbsnodes", "cat " + recorded.resolve("pbsnodes-av-busy.txt"));
        program("qmgr", "case $2 in *server) cat " + recorded.resolve("qmgr-print.txt") + ";; esac");
        program("pbs_rstat", "");
        program("qstat", "cat " + recorded.resolve("qstat-f.txt"));
        Connection connection = new Connection(Scheduler.PBS, "", "", "", Map.of("PATH", folder + ":/usr/bin:/bin"));
        Reading first = Reading.take(new Shell(connection, Shell.DEFAULT_TIMEOUT, false));
        CliWorkspace cli = CliWorkspace.of(folder, "cube-16");
        try (Workspace workspace = Workspace.open(cli.workspace())) {
            workspace.site().remember(connection, first);
        }
        cli.run("record", "--once");
        List<String> events = Events.of(cli);
        assertThat(events)
                .filteredOn(event -> event.startsWith("job-submitted"))
                .hasSameSizeAs(first.jobs());

        program("qmgr", "exit 1");
        assertThat(cli.run("record", "--once").err()).contains("changes of the configuration may be missed");
        assertThat(Events.of(cli)).isEqualTo(events);

        program("pbsnodes", "cat " + recorded.resolve("pbsnodes-av.txt"));
        program("qstat", "[ $1 != -x ] || { echo $* >" + folder.resolve("asked") + "; echo no history >&2; exit 1; }");
        assertThat(cli.run("record", "--once").err()).contains("the history of ended jobs was not read", "no history");
        List<String> ids = first.jobs().stream()
                .map(job -> JobIdentity.idOf(job.externalId()))
                .toList();
        assertThat(Files.readString(folder.resolve("asked")).strip().split(" ", -1))
                .startsWith("-x", "-f")
                .hasSize(2 + ids.size())
                .containsAll(ids);
        assertThat(Events.of(cli, "--kind", "job-ended")).hasSameSizeAs(ids);

        program("pbsnodes", "echo cannot connect to server >&2; exit 1");
        assertThat(Stream.of(1, 2)
                        .map(attempt -> cli.attempt("record", "--once").exit()))
                .containsOnly(2);
        assertThat(Events.of(cli, "--kind", "reading")).containsExactly("reading-failed");
    }

    private void program(String name, String script) throws IOException {
        assertThat(Files.writeString(folder.resolve(name), "#!/bin/sh\n" + script + "\n")
                        .toFile()
                        .setExecutable(true))
                .isTrue();
    }
}
