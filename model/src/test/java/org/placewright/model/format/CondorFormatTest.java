package org.placewright.model.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.placewright.model.Fixtures.imported;
import static org.placewright.model.Fixtures.select;

import org.junit.jupiter.api.Test;
import org.placewright.model.check.Differences;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.Export;
import org.placewright.model.workspace.Sample;

class CondorFormatTest {
    @Test
    void aMachineCountsOnceInTextAndInJson() {
        String slot =
                "Cpus = %d\nFast = true\nLoadAvg = 0.%<d\nMachine = \"a.example.org\"\nParallelSchedulingGroup = \"g1\"\nStart = (KeyboardIdle > 9)\nSubnet = \"10.0.1\"\nTotalCpus = 8.0\nTotalMemory = 4096\n\n";
        String object =
                "{\"Cpus\":%d,\"Fast\":true,\"Machine\":\"a.example.org\",\"ParallelSchedulingGroup\":\"g1\",\"Busy\":\"\\/Expr(LoadAvg > 1)\\/\",\"Start\":\"\\/Expr((KeyboardIdle > 9))\\/\",\"Subnet\":\"10.0.1\",\"TotalCpus\":8.0,\"TotalMemory\":4096}";
        Cluster text = imported(slot.formatted(6) + slot.formatted(1)).cluster();
        assertThat(text.nodes().size()).isEqualTo(1);
        assertThat(select(text, "Fast & set:g1 & Subnet=10.0.1 & cores=8 & memory=4GB"))
                .isEqualTo("a.example.org");
        assertThat(Differences.between(
                        text,
                        imported("[" + object.formatted(6) + "," + object.formatted(1) + "]")
                                .cluster()))
                .isEmpty();
        assertThatThrownBy(() -> imported(slot.formatted(6) + slot.formatted(1).substring(0, 61)))
                .hasMessageContaining("cut short");
    }

    @Test
    void theSubmitFileAsksForWholeNodesInOneGroup() {
        Export export = Target.HTCONDOR.export(Sample.WHOLE_NODE_MPI.load());
        assertThat(export.files()).containsOnlyKeys("net45.conf", "net46.conf", "dedicated.policy", "mpi.sub");
        assertThat(export.files().get("mpi.sub"))
                .contains("machine_count = 8\nrequest_cpus = 8\n", "+WantParallelSchedulingGroups = True");
    }
}
