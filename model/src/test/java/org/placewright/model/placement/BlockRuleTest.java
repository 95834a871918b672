package org.placewright.model.placement;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.placewright.model.node.NodeSet;
import org.placewright.model.text.Words;

/** Against what {@code sbatch --test-only} of Slurm 24.11 and 26.05 both said of 32 nodes in 8 blocks. */
class BlockRuleTest {
    @Test
    void aJobHasARegionExactlyWhereSlurmFindsRoom() throws IOException {
        List<NodeSet> blocks = IntStream.range(0, 8)
                .mapToObj(block -> NodeSet.of(IntStream.range(4 * block, 4 * block + 4)))
                .toList();
        List<String> rows = Files.readAllLines(Path.of("src/test/resources/block-fits.tsv"));

        assertThat(rows.subList(1, rows.size())).hasSize(300).allSatisfy(row -> {
            String[] cells = row.split("\t", -1);
            BlockRule rule = new BlockRule(blocks, Words.integers(cells[0], 1, 32));
            int count = Integer.parseInt(cells[1]);
            NodeSet excluded =
                    NodeSet.of(Words.list(cells[2]).stream().mapToInt(name -> Integer.parseInt(name.substring(1)) - 1));

            List<NodeSet> regions = rule.regions(count, NodeSet.firstN(32).minus(excluded), NodeSet.EMPTY);

            assertThat(!regions.isEmpty()).isEqualTo(cells[3].equals("fits"));
            assertThat(regions)
                    .allMatch(region -> rule.allows(NodeSet.of(region.stream().limit(count))));
        });
    }
}
