package org.placewright.model.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.placewright.model.Fixtures;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.CablingEdits;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.edit.QueueEdits;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.Generators;
import org.placewright.model.node.Hardware;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.HostList;
import org.placewright.model.wiring.FabricSpec;
import org.placewright.model.wiring.Speed;
import org.placewright.model.workspace.Sample;

class ChecksTest {
    private static final String NODES = "nodes: [{names: 'n[1-3]'}, {names: n4, gpus: 1}]\n";

    private static List<Problem> problems(Cluster cluster, Problem.Code code) {
        return Checks.run(cluster, Fabric.of(cluster)).stream()
                .filter(problem -> problem.code() == code)
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            NODE_ON_NO_SWITCH;     n4;     false; switches: {name: s, nodes: 'n[1-3]'}
            NODE_ON_TWO_LEAVES;    n2;     true;  switches: [{name: a, nodes: 'n[1-2]'}, {name: b, nodes: 'n2,n4'}]
            UNDEFINED_NODE;        n9;     true;  queues: {q: 'n[1-4,9]'}
            UNDEFINED_SWITCH;      ``;     true;  switches: {name: s, children: gone}
            SWITCH_CYCLE;          ``;     true;  switches: [{name: a, children: b}, {name: b, children: a}]
            PORT_USED_TWICE;       ``;     false; switches: {name: s, nodes: {names: 'n[1-2]', ports: '1,1'}}
            UNCONNECTED_FABRICS;   ``;     true;  switches: [{name: a, nodes: 'n[1-3]'}, {name: b, nodes: n4}]
            NO_COMMON_SWITCH;      n4;     false; switches: [{name: x, children: 'a,b'}, {name: y, children: 'b,c'}, {name: a, nodes: 'n[1-2]'}, {name: b, nodes: n3}, {name: c, nodes: n4}]
            QUEUE_SPANS_FABRICS;   n4;     false; switches: [{name: a, nodes: 'n[1-3]'}, {name: b, nodes: n4}]~queues: {q: 'n[1-4]'}
            EMPTY_QUEUE;           ``;     true;  queues: {q: {rule: 'cores>1'}}
            IMPOSSIBLE_QUEUE;      ``;     true;  queues: {q: {rule: '*', minNodes: 3, maxNodes: 2}}
            IMPOSSIBLE_QUEUE;      ``;     true;  queues: {q: {rule: '*', minNodes: 5}}
            CONTRADICTORY_LIMITS;  ``;     true;  queues: {q: {rule: '*', defaultTime: 2h, maxTime: 1h}}
            CONTRADICTORY_LIMITS;  ``;     true;  queues: {q: {rule: '*', maxRunning: 2, maxRunningPerUser: 3}}
            NO_DEFAULT_QUEUE;      ``;     true;  queues: {q: n1, r: n2}
            NODE_IN_NO_QUEUE;      n[3-4]; true;  queues: {q: 'n[1-2]'}
            GPUS_IN_NO_QUEUE;      n4;     true;  queues: {q: {rule: '*', maxGpus: 0}}
            BAD_RULE;              ``;     false; tags: {a: {rule: a}}
            UNDEFINED_TAG;         ``;     false; tags: {a: {nodes: n1, replacement: b}}
            UNUSED_TAG;            ``;     true;  tags: {a: {}}
            TAG_ON_EVERY_NODE;     n[1-4]; true;  tags: {a: 'n[1-4]'}
            TAGS_EQUAL;            n1;     true;  tags: {a: n1, b: n1}
            TAGS_DIFFER_BY_CASE;   n[1-2]; true;  tags: {ib: n1, IB: n2}
            TAG_GROUP_BROKEN;      n2;     false; tags: {a: 'n[1-2]', b: 'n[2-4]'}~tagGroups: {g: {tags: [a, b]}}
            TAG_GROUP_BROKEN;      n4;     false; tags: {a: n1, b: 'n[2-3]'}~tagGroups: {g: {tags: [a, b]}}
            DEPRECATED_TAG_IN_USE; n1;     true;  tags: {a: {nodes: n1, status: deprecated, replacement: b}, b: n2}
            """)
    void aFaultIsFoundWithItsNodesAndItsFixMendsIt(Problem.Code code, String nodes, boolean fixable, String yaml) {
        Cluster cluster = Fixtures.yaml(NODES + yaml.replace('~', '\n'));
        assertThat(problems(cluster, code)).singleElement().satisfies(problem -> {
            assertThat(HostList.fold(problem.nodes())).isEqualTo(nodes);
            assertThat(problem.fix().isPresent()).isEqualTo(fixable);
            problem.fix()
                    .ifPresent(fix ->
                            assertThat(problems(fix.applyTo(cluster), code)).isEmpty());
        });
    }

    @ParameterizedTest
    @EnumSource(Sample.class)
    void noSampleHasAnError(Sample sample) {
        Cluster cluster = sample.load();
        assertThat(Checks.run(cluster, Fabric.of(cluster)))
                .noneMatch(problem -> problem.severity() == Problem.Severity.ERROR);
    }

    @Test
    void turningATreeUpsideDownIsADifference() {
        assertThat(Differences.between(
                        Fixtures.yaml("switches: [{name: a, children: b}, b]"),
                        Fixtures.yaml("switches: [a, {name: b, children: a}]")))
                .map(Difference::toString)
                .containsExactly("~ link a - b: parent a -> b");
    }

    @Test
    void aSecondAdapterIsNoMistake() {
        Cluster cluster =
                CablingEdits.addAdapter(List.of("ib01"), "sw-ib2", "ib1").applyTo(Sample.TAGGED_LAB.load());
        assertThat(problems(cluster, Problem.Code.NODE_ON_TWO_LEAVES)).isEmpty();
    }

    @Test
    void differencesAreByMeaningAndNameTheirNodes() {
        Cluster cube = Sample.CUBE_16.load();
        Cluster generated = Generators.cluster(
                "other",
                new FabricSpec.Hypercube(3, 2, FabricSpec.Numbering.GRAY),
                "n[1-8]0[1-2]",
                Hardware.ofCores(4),
                Speed.UNKNOWN);
        assertThat(Differences.between(cube.withSets(List.of()), generated)).isEmpty();
        Cluster edited = Edit.all(
                        "",
                        List.of(
                                CablingEdits.move(List.of("n101"), List.of("s2")),
                                CablingEdits.disconnect(List.of("s2"), List.of("s1")),
                                TagEdits.add("new", List.of("n802")),
                                NodeEdits.change(
                                        "cores",
                                        List.of("n301", "n302"),
                                        spec -> spec.withHardware(Hardware.ofCores(8))),
                                QueueEdits.change("workq", queue -> queue.with(Settings.PRIORITY, 5))))
                .applyTo(cube);
        assertThat(Differences.between(cube, edited))
                .map(Difference::toString)
                .containsExactly(
                        "~ nodes n[301-302]: cores 4 -> 8",
                        "~ switch s1 loses n101",
                        "~ switch s2 gains n101",
                        "- link s1 - s2: 1 cable",
                        "+ tag new: n802",
                        "~ queue workq: priority 1 -> 5");
    }
}
