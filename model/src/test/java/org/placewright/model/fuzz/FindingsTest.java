package org.placewright.model.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.placewright.model.Fixtures;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.clusterfile.ClusterFile;
import org.placewright.model.format.htcondor.CondorJobs;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.Words;

/** Inputs that break a careless parser, each cut down to its cause. */
class FindingsTest {
    private static final int MANY = 20_000;

    @Test
    void aNumberMayEndInAnyKindOfSpace() {
        assertThat(Words.positive("1.5\u2028")).isEqualTo(1.5);
    }

    @Test
    void aVeryLongKeptKeyReadsBackFromJson() {
        Cluster cluster =
                Fixtures.imported("NodeName=a " + "K".repeat(60_000) + "=1").cluster();
        Path saved = Path.of("saved.json");

        assertThat(ClusterFile.parse(new SourceFile(saved, ClusterFile.text(cluster, saved)))
                        .cluster())
                .isEqualTo(cluster);
    }

    @Test
    void halfARangeIsNoNameOfAPort() {
        assertThatThrownBy(() -> Fixtures.imported("name,switch,port\nn1,s1,9-\n"))
                .hasMessageContaining("'9-' is not a port");
    }

    @Test
    void blankLinesAreSearchedOnce() {
        SourceFile blank = new SourceFile(Path.of("ads"), "\n".repeat(200_000));

        assertThat(CondorJobs.isListing(blank)).isFalse();
    }

    /** Java's regular expressions recurse for each repeat of a group. */
    @Test
    void aLineOfManyWordsDoesNotFillTheStack() {
        assertThat(Stream.of(
                        "n1" + " \tib".repeat(MANY / 10) + " np=8\n",
                        "Switch 8 \"s1\"\n[1] \"n1\"[1]" + " w=4".repeat(MANY) + "\n\nCa 1 \"n1\"\n",
                        "1 " + "a ".repeat(MANY) + "\n0x3;1;FI;n1 hfi1_0;0x1;4;SW;s1\n"))
                .allSatisfy(text -> assertThat(
                                Fixtures.imported(text).cluster().nodes().names())
                        .containsExactly("n1"));
        assertThatThrownBy(() -> Fixtures.imported("name,switch,port\nn1,s1," + "1/".repeat(MANY) + "7\n"))
                .hasMessageContaining("is not a port");
    }
}
