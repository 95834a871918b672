package org.placewright.app.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;

class RoomNowTest {
    @ParameterizedTest
    @CsvSource({"-N1 -n32, 0", "-N1 -n16, 1", "-N2 -n64, 0", "-N2 -n40, 1", "-n64, 1"})
    void aNodeHasRoomOnlyIfItCanTakeItsPartOfTheJob(String size, int nodes, @TempDir Path folder) throws IOException {
        CliWorkspace site = new CliWorkspace(folder.resolve("site.db"));
        Outcome.done("import", "-o", site.workspace(), Files.writeString(folder.resolve("slurm.conf"), """
                SelectType=select/cons_tres
                SelectTypeParameters=CR_Core
                NodeName=c[1-2] CPUs=32 RealMemory=128000
                PartitionName=cpu Nodes=ALL Default=YES
                """));
        site.submit("--sbatch", "-N1 -n32 -t 60");
        site.submit("--sbatch", "-N1 -n16 -t 60");

        assertThat(site.run("explain", "--sbatch", size + " -t 10").out())
                .containsPattern("have room now +" + nodes + "\\s");
    }
}
