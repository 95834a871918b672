package org.placewright.app.defaults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Slurmctld;

/** Bytes that are not UTF-8 stop no command, are not changed, and leave names apart. */
class StrayBytesTest {
    @TempDir
    Path folder;

    @Test
    void slurmGetsAScriptByteForByteAndAJobsOddNameStopsNoCapture() throws IOException {
        Outcome.done("export", "cube-16", "--to", "slurm", "-o", folder.resolve("slurm"));
        Path script = Files.writeString(
                folder.resolve("job.sh"), "#!/bin/sh\n#SBATCH -o /dev/null\n# für\ncat größe\n", ISO_8859_1);
        Path other = Files.writeString(
                folder.resolve("other.sh"), "#!/bin/sh\n#SBATCH -o /dev/null -J möller\n", ISO_8859_1);
        try (Slurmctld slurm = new Slurmctld(folder.resolve("slurm"))) {
            slurm.run("sbatch", other.toString());
            CliWorkspace cli = new CliWorkspace(folder.resolve("site.db"));
            Outcome.done("capture", "--from", "slurm", "--slurm-conf", slurm.configuration(), "-o", cli.workspace());
            assertThat(cli.job(1).get("name").asText()).endsWith("ller");

            String id = cli.run("submit", script, "--to", "slurm").out().strip();
            Path stored = folder.resolve("stored.sh");
            slurm.run("scontrol", "write", "batch_script", id, stored.toString());
            assertThat(stored).hasSameBinaryContentAs(script);
        }
    }

    @Test
    void anEditedClusterFileKeepsItsEncodingAndLineEnds() throws IOException {
        for (Charset charset : List.of(ISO_8859_1, UTF_16)) {
            Path file = Files.writeString(folder.resolve("c.yaml"), "# Süd\r\nnodes: n[1-2]\r\n", charset);
            Outcome.done("tag", file, "add", "Köln", "n1");
            assertThat(Files.readString(file, charset)).startsWith("# Süd\r\n").contains("Köln: n1\r\n");
        }
    }

    @Test
    void noByteInACommentStopsAClusterFileOrIsLostByAnEdit() throws IOException {
        String comment = IntStream.range(0, 256)
                .filter(c -> c != '\n' && c != '\r')
                .mapToObj(c -> "# one byte of another program's, " + (char) c + " here\n")
                .collect(Collectors.joining());
        Path file = Files.writeString(folder.resolve("c.yaml"), comment + "nodes: n[1-2]\n", ISO_8859_1);
        Outcome.done("tag", file, "add", "old", "n1");
        assertThat(Files.readString(file, ISO_8859_1)).startsWith(comment).contains("old: n1");
    }

    @Test
    void anAccountingLogKeepsAJobWithAnOddNameAndOneWhoseIdIsUsedAgain() throws IOException {
        String end =
                "01/01/2026 00:00:00;E;7.head;user=ann jobname=a\u2028b qtime=100 start=%d end=900 Resource_List.ncpus=1\n";
        Path log =
                Files.writeString(folder.resolve("log"), end.formatted(100) + end.formatted(500) + end.formatted(500));
        Outcome outcome = Outcome.done("simulate", "cube-16", log, "--json");
        assertThat(outcome.json().get("jobs").asInt()).isEqualTo(2);
        assertThat(outcome.err()).contains(":3: skipped 1 record: it repeats");
    }
}
