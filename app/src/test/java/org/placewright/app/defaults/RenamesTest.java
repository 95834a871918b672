package org.placewright.app.defaults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.Cases;
import org.placewright.app.support.Desk;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Workspace;

/** Jobs and reservations follow a rename, and its undo. */
class RenamesTest {
    @TempDir
    Path folder;

    @Test
    void jobsFollowTheirNodeAndQueue() {
        Desk desk = Desk.of(folder, Cases.copy("rename-hurts-jobs", folder).resolve("c.yaml"));
        desk.submit("--sbatch", "-N1 -w c1 -t 30 --no-requeue");
        desk.submit("--sbatch", "-N1 -p p -t 30 --begin=now+60");
        String before = desk.run("jobs", "--all").out();
        desk.run("node", "rename", "c1", "d1");
        desk.run("queue", "rename", "p", "q");
        String after = desk.run("jobs", "--all").out();
        assertThat(after)
                .isEqualTo(before.replace("c1", "d1").replace(" p ", " q "))
                .contains("running", "queued");
        for (int round = 0; round < 3; round++) {
            desk.run("undo");
            desk.run("undo");
            assertThat(desk.run("jobs", "--all").out()).isEqualTo(before);
            desk.run("redo");
            desk.run("redo");
            assertThat(desk.run("jobs", "--all").out()).isEqualTo(after);
        }
        assertThat(desk.run("node", "remove", "d1", "--dry-run").out()).contains("! job 1 becomes failed");
        desk.run("restore", "1");
        assertThat(desk.run("jobs", "--all").out()).isEqualTo(before);
    }

    @Test
    void constraintsReservationsAndAWorkloadFollowThroughAClusterFile() throws IOException {
        Path file = Files.writeString(folder.resolve("c.yaml"), """
                nodes: c[1-3]
                tags: {fast: c2}
                queues: {p: {rule: "*", default: true}, other: c3}
                """);
        Workspace.beside(new Location.OfFile(file)).close();
        Desk desk = new Desk(file);
        desk.run("reserve", "add", "r", "c1", "--for", "1h");
        int tagged = desk.submit("--sbatch", "-C fast -t 1 --begin=now+60");
        int excluding = desk.submit("--sbatch", "-x c[1-2] -t 1 --begin=now+60");
        desk.run("feed", Files.writeString(folder.resolve("log.txt"), """
                JobID|User|Partition|Submit|Start|End|NCPUS|NNodes|Timelimit|State
                1|ann|p|2024-01-01T00:00:00|2024-01-01T00:00:00|2024-01-01T00:00:10|1|1|00:01:00|COMPLETED
                2|ann|other|2024-01-01T00:10:00|2024-01-01T00:10:00|2024-01-01T00:10:10|1|1|00:01:00|COMPLETED
                """));
        desk.run("tag", "rename", "fast", "quick");
        desk.run("queue", "rename", "other", "renamed");
        desk.run("node", "rename", "c1,c2,c3", "c2,c3,c1");
        assertThat(desk.run("reserve", "list").out()).contains("c2").doesNotContain("c1");
        desk.run("advance", "20m");
        assertThat(Desk.nodes(desk.job(tagged))).isEqualTo("c3");
        assertThat(Desk.nodes(desk.job(excluding))).isEqualTo("c1");
        assertThat(desk.job(4).get("queue").asText()).isEqualTo("renamed");
    }
}
