package org.placewright.model.placement;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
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

    @Test
    void theLargestJobIsTheLargestThatHasARegion() {
        Random random = new Random(1);
        for (int trial = 0; trial < 3000; trial++) {
            int base = 1 + random.nextInt(6);
            int size = base + random.nextInt(4) / 3;
            List<NodeSet> blocks = IntStream.range(0, 1 + random.nextInt(12))
                    .mapToObj(block -> NodeSet.of(IntStream.range(size * block, size * block + size)))
                    .toList();
            BlockRule rule = new BlockRule(
                    blocks,
                    IntStream.range(0, 4)
                            .filter(step -> step == 0 || random.nextBoolean())
                            .mapToObj(step -> base << step)
                            .toList());
            double busy = random.nextDouble() * random.nextDouble();
            NodeSet free =
                    NodeSet.of(IntStream.range(0, size * blocks.size()).filter(node -> random.nextDouble() > busy));
            int largest = Collections.max(rule.sizes());
            NodeSet inWholeGroups = NodeSet.firstN(size * (blocks.size() - blocks.size() % (largest / base)));
            int most = 1 + random.nextInt(2 * size * blocks.size());
            assertThat(rule.largestJob(free, most))
                    .as("%s, %s of %s", rule, most, free)
                    .isEqualTo(IntStream.rangeClosed(1, most)
                            .filter(count -> !rule.regions(
                                            count, count > largest ? free.and(inWholeGroups) : free, NodeSet.EMPTY)
                                    .isEmpty())
                            .max()
                            .orElse(0));
        }
    }
}
