package org.placewright.model.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.InputFormat;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.placewright.model.Fixtures;
import org.placewright.model.RandomEdits;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.clusterfile.ClusterFile;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.workspace.Sample;

class ClusterFileTest {
    private static final JsonSchema SCHEMA = JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012)
            .getSchema(ClusterFile.class.getResourceAsStream("/org/placewright/schema/cluster.schema.json"));

    @Property(tries = 300, seed = "1")
    void anyClusterReadsBackAsItWasWrittenAndFitsTheSchema(@ForAll long seed, @ForAll boolean json) {
        Cluster cluster = RandomEdits.cluster(new Random(seed));
        Path path = Path.of(json ? "c.json" : "c.yaml");
        String text = ClusterFile.text(cluster, path);
        Cluster read = ClusterFile.parse(new SourceFile(path, text)).cluster();
        assertThat(ClusterFile.text(read, path)).isEqualTo(text);
        assertThat(read).as(text).isEqualTo(cluster);
        assertThat(SCHEMA.validate(text, json ? InputFormat.JSON : InputFormat.YAML))
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Sample.class)
    void everySampleFitsTheSchema(Sample sample) {
        assertThat(SCHEMA.validate(sample.source().text(), InputFormat.YAML)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            policy: conservative#                                        1
            switches: {name: s, nodes: {names: n1, ports: 17}}#          1
            policy: backfill#                                            2
            queues: {q: {nodes: n1, placement: slurm}}#                  2
            queues: {q: {nodes: n1, assumedDefault: true}}#              2
            kept: {htcondor-config: {JOB_DEFAULT_REQUESTMEMORY: 512}}#   2
            switches: {name: s, nodes: {names: n1, ports: Eth1/1}}#      2
            """)
    void aFileSaysFormatOneOnlyIfTheFirstReleaseReadsIt(String yaml, int format) {
        assertThat(ClusterFile.text(Fixtures.yaml("nodes: n1\n" + yaml), Path.of("c.yaml")))
                .startsWith("placewright: " + format);
    }

    @Test
    void theSchemaRefusesAMisspeltKey() {
        assertThat(SCHEMA.validate("nodes: [{names: n1, corse: 2}]", InputFormat.YAML))
                .isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            nodes:~  - names: n1~    corse: 4#           test.yaml:3: unknown key 'corse'; did you mean 'cores'?
            nodes:~  - n[1-2]~  - n2#                    test.yaml:3: node 'n2' is already defined on line 2
            nodes:~  - names: n1~    memory: lots#       test.yaml:3: 'lots' is not a size
            name: a~name: b#                             test.yaml:2: the key 'name' already stands on line 1
            name: a~tags:~  x: {nodes: n[1-2]}#          test.yaml:3: bad YAML
            placewright: 3~future: true#                 test.yaml:1: the file has format 3
            name: &a x~description: *a#                  test.yaml:2: YAML aliases are not supported
            tags:~  x:~    rule: a &#                    test.yaml:3: bad selection
            nodes: n1~generator: {shape: torus, size: 4, nodesPerSwitch: 1}# test.yaml:2: this fabric has 4 nodes
            """)
    void badInputNamesTheFileLineAndCause(String yaml, String message) {
        assertThatThrownBy(() -> Fixtures.yaml(yaml.replace('~', '\n')))
                .isInstanceOf(InputError.class)
                .hasMessageStartingWith(message);
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "windows-1252,false"})
    void theEncodingAndLineEndsDoNotMatter(String charset, boolean byteOrderMark, @TempDir Path folder)
            throws IOException {
        String text = "name: café\nnodes: n[1-2]\n";
        Path file = Files.write(
                folder.resolve("c.yaml"),
                ((byteOrderMark ? "\uFEFF" : "") + text.replace("\n", "\r\n")).getBytes(Charset.forName(charset)));
        assertThat(ClusterFile.read(file).cluster()).isEqualTo(Fixtures.yaml(text));
    }
}
