package org.placewright.app.defaults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.placewright.app.support.Outcome.done;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.Cases;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.Terminal;
import org.placewright.model.workspace.Workspace;

/** Importing or capturing again keeps the user's work. */
class ReadingAgainTest {
    private static final long CAPTURED = 1_798_445_700;

    @TempDir
    Path folder;

    @Test
    void anUnchangedFileRevertsNoEditAndAConflictCanBeUndone() throws IOException {
        Path conf = Cases.copy("reimport-reverts-edits", folder).resolve("slurm.conf");
        done("import", conf, "-o", workspace());
        done("queue", workspace(), "set", "p", "--max-time", "2d");
        done("queue", workspace(), "remove", "p", "c4");
        done("tag", workspace(), "set", "ib", "--rule", "c[1-3]");
        String history = done("history", workspace()).out();
        assertThat(done("import", conf, "--into", workspace())).isEqualTo(new Outcome(0, "No differences.\n", ""));
        assertThat(done("history", workspace()).out()).isEqualTo(history);

        Files.writeString(conf, Files.readString(conf).replace("1:00:00", "4:00:00"));
        String conflict = "! conflict: queue p: longest time: yours was 2d, the site's is 4h";
        assertThat(done("import", conf, "--into", workspace()).out()).contains(conflict, "Made 1 change.");
        done("undo", workspace());
        assertThat(done("import", conf, "--into", workspace(), "--dry-run").out())
                .contains(conflict, "Would make 1 change.");
        assertThat(Outcome.of("import", conf, "-o", workspace()).err()).contains("--into");
    }

    @Test
    void aMissingIncludeRemovesNothing() throws IOException {
        Path files = Cases.copy("reimport-missing-include", folder);
        done("import", files.resolve("old/slurm.conf"), "-o", workspace());
        done("node", workspace(), "set", "g1", "--attribute", "rack=7");
        done("tag", workspace(), "add", "mine", "g1");
        done("queue", workspace(), "set", "gpu", "--max-time", "2d");
        Outcome partial = done("import", files.resolve("new/slurm.conf"), "--into", workspace());
        assertThat(partial.out()).isEqualTo("No differences.\n");
        assertThat(partial.err()).contains("'gpu.conf' was not found, so nothing is removed");
        assertThat(done("import", files.resolve("old/slurm.conf"), "--into", workspace())
                        .out())
                .isEqualTo("No differences.\n");
        assertThat(nodes("rack=7 & mine")).isEqualTo("g1");

        done("import", files.resolve("new/slurm.conf"), "--into", workspace());
        Files.writeString(files.resolve("new/gpu.conf"), "NodeName=g1 CPUs=8 RealMemory=1000\n");
        done("import", files.resolve("new/slurm.conf"), "--into", workspace());
        assertThat(nodes("*")).isEqualTo("c[1-2],g1");
    }

    @Test
    void aSkippedFileOfAFolderRemovesNothing() throws IOException {
        Path files = Cases.copy("reimport-missing-include", folder).resolve("old");
        Files.writeString(files.resolve("slurm.conf"), "NodeName=c[1-2] CPUs=8\n");
        done("import", files, "-o", workspace());
        Files.write(files.resolve("gpu.conf"), new byte[] {1, 0, 0, 2});
        Files.writeString(files.resolve("slurm.conf"), "NodeName=c1 CPUs=8\n");
        done("import", files, "--into", workspace());
        assertThat(nodes("queue:gpu | cores=8")).isEqualTo("c1,g[1-2]");
    }

    @Test
    void aCaptureIntoAWorkspaceKeepsItsTagsHistoryAndLog() throws IOException, InterruptedException {
        Outcome outcome = Terminal.inCase("recapture-erases-log", folder).run("""
set -e
placewright capture --from slurm -o w.db
placewright tag w.db add mine c1
placewright live w.db drain c1 --reason fan --yes || echo "the stand-in shows no change"
placewright capture --from slurm -o w.db || true
sed -i 's/CPUTot=8/CPUTot=16/' nodes.txt
placewright capture --into w.db
echo "mine: $(placewright nodes w.db --where 'mine & cores=16')"
placewright live w.db log
sed -i 's/=c/=other/' nodes.txt partitions.txt
placewright capture --into w.db || true
placewright undo w.db
""");
        assertThat(outcome.exit()).as(outcome.err()).isZero();
        assertThat(outcome.err()).contains("use --into", "seems to be another cluster");
        assertThat(outcome.out())
                .contains("cores 8 -> 16", "mine: c1", " ran scontrol update", "Capture Slurm")
                .doesNotContain("other1");
    }

    @Test
    void realJobsKeepTheirIdsAndTheUsersOwnStay() throws IOException {
        Path nodes = saved("scontrol-nodes.txt", CAPTURED, text -> text);
        Path partitions = saved("scontrol-partitions.txt", CAPTURED, text -> text);
        done(
                "capture",
                nodes,
                partitions,
                saved("squeue-as-captured.txt", CAPTURED, text -> text.replaceAll("(?m)^.*PENDING.*\n", "")),
                "-o",
                workspace());
        Map<String, JsonNode> before = jobs();
        String stays = submit("c12");
        String displaced = submit("c13");
        done("reserve", workspace(), "add", "mine", "c14", "--for", "1d");
        done("cancel", workspace(), before.get("13").get("id").asText());
        done("node", workspace(), "rename", "c05", "x5");

        Path later = saved(
                "squeue-as-captured.txt",
                CAPTURED + 60,
                text -> text.replaceAll("(?m)^11\\|.*\n", "")
                        .replace("20|RUNNING", "90|RUNNING")
                        .replace("c08|c08", "c13|c13"));
        done("capture", nodes, partitions, later, "--into", workspace());
        Map<String, JsonNode> after = jobs();
        assertThat(after.get("1")).isEqualTo(before.get("1"));
        assertThat(after.get("13").get("id")).isEqualTo(before.get("13").get("id"));
        assertThat(after.get("13").get("nodes").toString()).isEqualTo("[\"x5\"]");
        assertThat(Stream.of("11", "13", "15", "90", "#" + stays, "#" + displaced)
                        .map(id -> after.get(id).get("state").asText()))
                .containsExactly("completed", "running", "held", "running", "running", "queued");
        assertThat(done("reserve", workspace(), "list").out()).contains("mine");

        done("advance", workspace(), "5m");
        long clock = clock();
        Map<String, JsonNode> advanced = jobs();
        done("capture", nodes, "--into", workspace());
        assertThat(clock()).isEqualTo(clock).isGreaterThan(CAPTURED + 300);
        assertThat(jobs().get("1").get("state")).isEqualTo(advanced.get("1").get("state"));
    }

    @Test
    void aFirstCaptureTakesTheUsersJobsAndReservationsAlongToItsTime() throws IOException {
        done("import", Prerequisites.data("recorded/slurm/site/nodes.conf"), "-o", workspace());
        String own = submit("c12");
        done("reserve", workspace(), "add", "mine", "c14", "--for", "1d");
        done("capture", saved("scontrol-nodes.txt", CAPTURED, text -> text), "--into", workspace());
        assertThat(clock()).isEqualTo(CAPTURED);
        assertThat(jobs().get("#" + own).get("state").asText()).isEqualTo("running");
        assertThat(done("reserve", workspace(), "list").out()).contains("mine");
        done("advance", workspace(), "61m");
        assertThat(jobs().get("#" + own).get("state").asText()).isEqualTo("completed");
    }

    private Path saved(String name, long time, UnaryOperator<String> change) throws IOException {
        Path file = Files.writeString(
                folder.resolve(name),
                change.apply(Files.readString(Prerequisites.data("recorded/slurm/24.11/" + name))));
        return Files.setLastModifiedTime(file, FileTime.from(Instant.ofEpochSecond(time)));
    }

    private String submit(String node) throws IOException {
        Path script =
                Files.writeString(folder.resolve("job.sh"), "#!/bin/sh\n#SBATCH --exclusive -t 60 -w " + node + "\n");
        return done("submit", workspace(), script).out().strip();
    }

    /** By the scheduler's id, or else by ours after a hash. */
    private Map<String, JsonNode> jobs() {
        Map<String, JsonNode> jobs = new HashMap<>();
        done("jobs", workspace(), "--all", "--json")
                .json()
                .forEach(job -> assertThat(jobs.put(
                                job.get("externalId").isNull()
                                        ? "#" + job.get("id")
                                        : job.get("externalId").asText(),
                                job))
                        .isNull());
        return jobs;
    }

    private long clock() {
        try (Workspace workspace = Workspace.open(workspace())) {
            return workspace.clock();
        }
    }

    private String nodes(String selection) {
        return done("nodes", workspace(), "--where", selection).out().strip();
    }

    private Path workspace() {
        return folder.resolve("w.db");
    }
}
