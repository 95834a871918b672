package org.placewright.model.format;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.placewright.model.format.exchange.Export;
import org.placewright.model.workspace.Sample;

class CondorFormatTest {
    @Test
    void theSubmitFileAsksForWholeNodesInOneGroup() {
        Export export = Target.HTCONDOR.export(Sample.WHOLE_NODE_MPI.load());
        assertThat(export.files()).containsOnlyKeys("net45.conf", "net46.conf", "dedicated.policy", "mpi.sub");
        assertThat(export.files().get("mpi.sub"))
                .contains("machine_count = 8\nrequest_cpus = 8\n", "+WantParallelSchedulingGroups = True");
    }
}
