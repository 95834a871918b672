package org.placewright.model.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.model.Fixtures;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Refusal;

class SelectionTest {
    private final Cluster cluster = Fixtures.yaml("""
            nodes:
              - {names: 'n[1-4]', cores: 8, memory: 32GB, attributes: {disk: 1TB, rack: '007', weight: 2}}
              - {names: 'n[5-6]', cores: 16, gpus: 'v100:2:32GB', attributes: {disk: 900GB, weight: 10}}
              - {names: fast, state: down}
            switches:
              - {name: top, children: 's[1-2]'}
              - {name: s1, nodes: 'n[1-3]'}
              - {name: s2, nodes: 'n[4-6],fast'}
            tags:
              a: n[1-2]
              b: {nodes: 'n[2-3]', aliases: [old]}
              fast: n6
              CPU_GEN:SKX: n4
            queues:
              big: {rule: 'cores>=16'}
            """);

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "a | b & n3;n[1-3]",
                "(a | b) & n3;n3",
                "!a & b;n3",
                "!(a | b) & n*;n[4-6]",
                "n[1,5], n6;n[1,5-6]",
                "old;n[2-3]",
                "queue:big;n[5-6]",
                "switch:s1;n[1-3]",
                "switch:top & state:down;fast",
                "tag:fast;n6",
                "node:fast;fast",
                "tag:\"CPU_GEN:SKX\";n4",
                "memory>=32G;n[1-4]",
                "disk<1TB;n[5-6]",
                "weight>9;n[5-6]",
                "rack=007;n[1-4]",
                "gpu-type=v100 & gpu-memory>16GB;n[5-6]"
            })
    void selects(String selection, String nodes) {
        assertThat(Fixtures.select(cluster, selection)).isEqualTo(nodes);
        assertThat(Selection.parse(Selection.parse(selection).toString())).isEqualTo(Selection.parse(selection));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            quoteCharacter = '`',
            value = {
                "fast#both a tag and a node",
                "fsat#did you mean 'fast'",
                "n[5-9]#no nodes n[7-9]",
                "big#did you mean queue:big",
                "a &#expected a name",
                "(a#expected ')'",
                "a b#expected & or |",
                "state:broken#not one of",
                "corse>1#did you mean 'cores'",
                "switch:s3#no switch"
            })
    void refuses(String selection, String cause) {
        assertThatThrownBy(() -> cluster.select(selection))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(cause);
    }

    @Test
    void deepNestingIsRefusedBeforeTheStackOverflows() {
        assertThatThrownBy(() -> Selection.parse("(".repeat(50_000))).hasMessageContaining("deeper than");
    }
}
