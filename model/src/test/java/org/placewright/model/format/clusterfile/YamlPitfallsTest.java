package org.placewright.model.format.clusterfile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.node.Attribute;

/** What YAML makes of a value is what its author meant, or else an error. */
class YamlPitfallsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "! login",
                "!login",
                "! a & b",
                "!a & b",
                "!a | b",
                "!(a|b)",
                "!",
                "!!login",
                "!c[1-2]",
                "!queue:a",
                "! 'a'"
            })
    void aRuleThatBeginsWithNotIsNeverReadWithoutIt(String rule) {
        for (String queue : List.of(
                "\n    rule: %s\n    default: true", " {rule: %s}", " {rule: %s, default: true}", "\n    rule: %s")) {
            assertThatThrownBy(() -> read("queues:\n  q:" + queue.formatted(rule) + "\n"))
                    .hasMessageMatching("c.yaml:[23]: put a value that begins with ! in quotes.*");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '^', quoteCharacter = '`', textBlock = """
            name: a/description: &more text^        c.yaml:2: put a value that begins with & in quotes
            tags:/  x:/    rule: & a^               c.yaml:3: put a value that begins with & in quotes
            queues:/  q:/    rule: */name: a^       c.yaml:3: put a value that begins with * in quotes
            queues: {q: {rule: *}}^                 c.yaml:1: put a value that begins with * in quotes
            tags:/  x: !not [a, b]^                 c.yaml:2: put a value that begins with ! in quotes
            tags:/  <<: {a: n1}^                    c.yaml:2: YAML merge keys are not supported
            tags:/  [a, b]: n1^                     c.yaml:2: a key is a single value
            tags: {ssd: c1,c2}^                     c.yaml:1: 'c2' has no value; inside { }, put a value with a comma in quotes
            nodes: {names: a, attributes: {r:1}}^   c.yaml:1: 'r:1' needs a space after its colon
            tags:/  a: n1/  'a': n2^                c.yaml:3: the key 'a' already stands on line 2
            name: a/---/name: b^                    c.yaml:3: a second document starts here
            name: a/description: b\007c^             c.yaml:2: bad YAML: the character U+0007 is not allowed
            tags:/  x:/    rule: a | #b^            c.yaml:3: bad selection
            switches:/  - {name: a, names: b}^      c.yaml:2: give either a name or names
            switches: a/outages:/- {switch: a}/- {switch: a, state: drained}^ c.yaml:4: switch a already has another outage on line 3
            """)
    void whatYamlWouldDropIsAnError(String yaml, String message) {
        assertThatThrownBy(() -> read(yaml.replace('/', '\n')))
                .isInstanceOf(InputError.class)
                .hasMessageStartingWith(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"no", "on", "Yes", "010", "0x1F", "1e3", "1_000", "+5", "1:30", "2024-01-02", "~", "null", ".inf"
            })
    void aWordThatYamlGivesATypeKeepsItsSpelling(String word) {
        Cluster cluster = read("""
                nodes:
                  - names: [%1$s]
                    tags: [%1$s]
                    attributes:
                      %1$s: %1$s
                """.formatted(word));
        assertThat(cluster.nodes().names()).containsExactly(word);
        assertThat(cluster.tagSpellings()).containsExactly(word);
        assertThat(cluster.nodes().get(0).spec().attributes()).isEqualTo(Map.of(word, new Attribute.Text(word)));
    }

    @Test
    void aStandardTagAndAnUnusedAnchorDoNoHarm() {
        assertThat(read("nodes: &all\n- {names: a, attributes: {rack: !!str 7}}\n"))
                .isEqualTo(read("nodes: [{names: a, attributes: {rack: '7'}}]"));
    }

    private static Cluster read(String yaml) {
        return ClusterFile.parse(new SourceFile(Path.of("c.yaml"), yaml)).cluster();
    }
}
