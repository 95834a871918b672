package org.placewright.app.defaults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.Cases;
import org.placewright.app.support.CliWorkspace;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Workspace;

/** Jobs and reservations follow a rename, and its undo. */
class RenamesTest {
    @TempDir
    Path folder;

    @Test
    void jobsFollowTheirNodeAndQueue() {
        CliWorkspace cli =
                CliWorkspace.of(folder, Cases.copy("rename-hurts-jobs", folder).resolve("c.yaml"));
        cli.submit("--sbatch", "-N1 -w c1 -t 30 --no-requeue");
        cli.submit("--sbatch", "-N1 -p p -t 30 --begin=now+60");
        String before = cli.run("jobs", "--all").out();
        cli.run("node", "rename", "c1", "d1");
        cli.run("queue", "rename", "p", "q");
        String after = cli.run("jobs", "--all").out();
        assertThat(after)
                .isEqualTo(before.replace("c1", "d1").replace(" p ", " q "))
                .contains("running", "queued");
        for (int round = 0; round < 3; round++) {
            cli.run("undo");
            cli.run("undo");
            assertThat(cli.run("jobs", "--all").out()).isEqualTo(before);
            cli.run("redo");
            cli.run("redo");
            assertThat(cli.run("jobs", "--all").out()).isEqualTo(after);
        }
        assertThat(cli.run("node", "remove", "d1", "--dry-run").out()).contains("! job 1 becomes failed");
        cli.run("restore", "1");
        assertThat(cli.run("jobs", "--all").out()).isEqualTo(before);
    }

    @Test
    void constraintsReservationsAndAWorkloadFollowThroughAClusterFile() throws IOException {
        Path file = Files.writeString(folder.resolve("c.yaml"), """
                nodes: c[1-3]
                tags: {fast: c2}
                queues: {p: {rule: "*", default: true}, other: c3}
                """);
        Workspace.beside(new Location.OfFile(file)).close();
        CliWorkspace cli = new CliWorkspace(file);
        cli.run("reserve", "add", "r", "c1", "--for", "1h");
        int tagged = cli.submit("--sbatch", "-C fast -t 1 --begin=now+60");
        int excluding = cli.submit("--sbatch", "-x c[1-2] -t 1 --begin=now+60");
        cli.run("feed", Files.writeString(folder.resolve("log.txt"), """
                JobID|User|Partition|Submit|Start|End|NCPUS|NNodes|Timelimit|State
                1|ann|p|2024-01-01T00:00:00|2024-01-01T00:00:00|2024-01-01T00:00:10|1|1|00:01:00|COMPLETED
                2|ann|other|2024-01-01T00:10:00|2024-01-01T00:10:00|2024-01-01T00:10:10|1|1|00:01:00|COMPLETED
                """));
        cli.run("tag", "rename", "fast", "quick");
        cli.run("queue", "rename", "other", "renamed");
        cli.run("node", "rename", "c1,c2,c3", "c2,c3,c1");
        assertThat(cli.run("reserve", "list").out()).contains("c2").doesNotContain("c1");
        cli.run("advance", "20m");
        assertThat(CliWorkspace.nodes(cli.job(tagged))).isEqualTo("c3");
        assertThat(CliWorkspace.nodes(cli.job(excluding))).isEqualTo("c1");
        assertThat(cli.job(4).get("queue").asText()).isEqualTo("renamed");
    }
}
