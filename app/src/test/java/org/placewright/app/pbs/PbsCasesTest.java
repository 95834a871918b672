package org.placewright.app.pbs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.app.support.Cases;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;

/** Small sites and requests on which users of PBS were given the wrong verdict. */
class PbsCasesTest {
    @TempDir
    Path folder;

    private CliWorkspace imported(Path inputs) {
        Outcome.done(
                "import", inputs.resolve("pbsnodes.txt"), inputs.resolve("qmgr.txt"), "-o", folder.resolve("site.db"));
        return new CliWorkspace(folder.resolve("site.db"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pbs-limits-ignored       | -l select=2:ncpus=32                  | never | at most ncpus=40 (resources_max)
            pbs-limits-ignored       | -l select=1:mem=100gb                 | never | at most mem=64gb (resources_max)
            pbs-limits-ignored       | -l walltime=00:01:00                  | never | at least walltime=00:05:00 (resources_min)
            pbs-limits-ignored       | -q gpu -l select=1:ncpus=1:ngpus=0    | never | at least ngpus=1 (resources_min)
            pbs-limits-ignored       | -q inner -l select=1                  | never | from_route_only
            pbs-limits-ignored       | -l walltime=72:00:00                  | never | the server allows a job at most walltime=48:00:00
            pbs-limits-ignored       | -l walltime=01:00:00                  | now   | "nodes":["c1"]
            pbs-vnodes-of-one-host   | -l select=1:ncpus=16                  | now   | "nodes":["a[0]","a[1]"]
            pbs-vnodes-of-one-host   | -l select=2:ncpus=8 -l place=pack     | now   | "nodes":["a[0]","a[1]"]
            pbs-vnodes-of-one-host   | -l select=2:ncpus=8 -l place=scatter  | never | room for only 1 such host, not 2
            pbs-vnodes-of-one-host   | -l select=2:ncpus=8 -l place=scatter  | never | use place=vscatter, and it starts now
            pbs-vnodes-of-one-host   | -l select=1:ncpus=20                  | never | ask for at most ncpus=16 in a chunk, and it starts now
            pbs-first-directive-wins | job.sh                                | now   | job.sh:3: select is ignored here, since PBS keeps the value on line 2
            valid-qsub-refused       | wd.sh                                 | now   | wd.sh:3: wd has no value
            valid-qsub-refused       | -l nodes=2:ppn=4#excl                 | now   | 2 nodes of 4 cores, exclusive
            valid-qsub-refused       | -l nodes=2:ncpus=4                    | now   | "nodes":["n1","n2"]
            """)
    void theVerdictIsThatOfPbs(String name, String request, String verdict, String words) {
        Path inputs = Cases.copy(name, folder);
        JsonNode answer =
                imported(inputs).explain(request.endsWith(".sh") ? inputs.resolve(request) : "--qsub=" + request);
        assertThat(answer.get("verdict").asText()).isEqualTo(verdict);
        assertThat(answer.toString()).contains(words);
    }

    @Test
    void aNodeThatForcesExclusiveUseRunsOneJobAtATime() {
        CliWorkspace site = imported(Cases.copy("pbs-node-sharing", folder));
        site.submit("--qsub=-l select=1,walltime=1:00:00");
        JsonNode answer = site.explain("--qsub=-l select=1,walltime=1:00:00");
        assertThat(answer.get("verdict").asText()).isEqualTo("later");
        assertThat(answer.get("waitSeconds").asLong()).isEqualTo(3600);
    }

    @Test
    void theCommandLineGoesBeforeTheScript() {
        Path inputs = Cases.copy("pbs-first-directive-wins", folder);
        assertThat(imported(inputs).verdict(inputs.resolve("job.sh"), "--qsub=-l select=1:ncpus=64"))
                .isEqualTo("never");
    }

    @Test
    void aScriptWithDosLineEndsNeverRuns() throws IOException {
        CliWorkspace site = imported(Cases.copy("valid-qsub-refused", folder));
        assertThat(site.explain(Files.writeString(folder.resolve("dos.sh"), "#!/bin/sh\r\n#PBS -l ncpus=1\r\ntrue\r\n"))
                        .toString())
                .contains("never", "dos2unix");
    }
}
