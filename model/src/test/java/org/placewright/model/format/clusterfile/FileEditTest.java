package org.placewright.model.format.clusterfile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.placewright.model.resource.ResourceKind.MEMORY;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Queue;
import org.placewright.model.edit.CablingEdits;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.edit.QueueEdits;
import org.placewright.model.edit.SwitchEdits;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.settings.Settings;

/** Each example is a diff: a line with a minus is there only before the edit, and one with a plus only after it. */
class FileEditTest {
    @Test
    void changingOneNodeSplitsOnlyItsEntryAndKeepsTheUnit() {
        check(memory("c2", 32_768), """
                 nodes:
                 # Bought in 2023.
                -- names:  "c[1-4], login1"   # all alike
                +- names:  "c[1,3-4], login1"   # all alike
                   memory: 16G  # ECC
                   state:  up
                +- names:  "c2"
                +  memory: 32G
                +  state:  up
                 - {names: d1, memory: 32768}
                """);
        check(memory("d1", 65_536), """
                -nodes: [{ names: d1, memory: 32768 }]  # one
                +nodes: [{ names: d1, memory: 65536 }]  # one
                """);
    }

    @Test
    void aShortFormGrowsWhenItMust() {
        check(memory("c2", 1024), """
                -nodes: c[1-3]  # all
                +nodes:  # all
                +  - c[1,3]
                +  - names: c2
                +    memory: 1GB
                """);
        check(TagEdits.change("ssd", tag -> tag.withDescription("Fast: yes")), """
                 tags:
                -    ssd: c1  # new
                +    ssd:  # new
                +        nodes: c1
                +        description: 'Fast: yes'
                """);
    }

    @Test
    void aRenamedTagKeepsItsPlaceAndRulesTheirSpelling() {
        check(TagEdits.rename("old", "ancient"), """
                 nodes:
                -  - {names: c1, tags: [old, ecc]}
                +  - {names: c1, tags: [ancient, ecc]}
                 tags:
                   zeta: c1
                   # Before the upgrade.
                -  old: {description: Slow}  # sell
                +  ancient: {description: Slow}  # sell
                 queues:
                -  q: {rule: "ecc&&(! old)"}
                +  q: {rule: "ecc&&(! ancient)"}
                """);
    }

    @Test
    void aRenamedSwitchIsRenamedWhereverItStands() {
        check(SwitchEdits.rename(List.of("leaf1"), List.of("edge")), """
                 nodes: c[1-2]
                 switches:
                   - spine
                -  - name: leaf1  # by the door
                +  - name: edge  # by the door
                     nodes: c1
                   - {name: leaf2, nodes: c2}
                 links:
                -  - {from: spine, to: [leaf1, leaf2], speed: EDR}  # uplinks
                +  - {from: spine, to: [edge, leaf2], speed: EDR}  # uplinks
                 positions:
                -  leaf1: [1, 2]
                +  edge: [1, 2]
                """);
    }

    @Test
    void aDeletedQueueTakesOnlyItsOwnLines() {
        check(QueueEdits.delete("b"), """
                 queues:
                   a: c1

                   # The short ones.
                -  b:  # for tests
                -    # An hour is enough.
                -    maxTime: 1h
                   c: c1
                """);
        check(QueueEdits.delete("b"), """
                 queues:
                   a: c1
                -
                -  b: c1

                 name: x
                """);
    }

    @Test
    void aNewQueueTakesAfterItsNeighbours() {
        Queue queue = Queue.of("long", Members.listed(List.of("c1", "c2")));
        check(
                QueueEdits.create(queue.with(Settings.SCARCE, true).with(Settings.MAX_TIME, OptionalLong.of(259_200))),
                """
                 nodes: c[1-2]
                 queues:
                   short: { nodes: "c[1-2]", maxTime: 12:00:00, default: yes }
                +  long: { nodes: "c[1-2]", scarce: yes, maxTime: 72:00:00 }
                 # The end.
                """);
    }

    @Test
    void aSettingThatIsTakenBackLeavesItsComment() {
        check(QueueEdits.change("q", queue -> queue.with(Settings.ENABLED, true).withDescription("")), """
                 queues:
                   q:
                -    enabled: no  # ask Kim
                -    description: Old  # since May
                +    enabled: yes  # ask Kim
                +    # since May
                     started: true
                """);
    }

    @Test
    void aHostListIsContinuedAsItWasWritten() {
        Edit add = TagEdits.add("t", List.of("c3"));
        for (List<String> lists : List.of(
                List.of("c1, c2, d1", "c1, c2, c3, d1"),
                List.of("[c1, c2]", "[c1, c2, c3]"),
                List.of("d[1,2] c[1-2]", "d[1,2] c[1-3]"))) {
            check(
                    add,
                    " nodes: c[1-3],d[1-2]\n-tags:\n-  t: %s\n+tags:\n+  t: %s\n"
                            .formatted(lists.get(0), lists.get(1)));
        }
        check(add, """
                 nodes: c[1-3],d[1-2]
                 tags:
                   t: >
                     d[1-2],
                -    c[1-2]
                +    c[1-3]
                """);
    }

    @Test
    void aCommentIsNotMadeToSpeakOfOtherNodes() {
        check(TagEdits.add("t", List.of("c2")), """
                 nodes: c[1-2]
                 tags:
                   t:
                   - c1  # has the old disk
                +  - c2
                """);
        check(NodeEdits.add(List.of("c3", "d3"), NodeSpec.UNKNOWN, List.of()), """
                 nodes:
                   - {names: 'c[1-2]'}  # on loan
                +  - {names: c3, cores: 1}
                -  - {names: 'd[1-2]'}
                +  - {names: 'd[1-3]'}
                """);
    }

    @Test
    void aMergedTagLeavesItsCommentAndARuleGrowsRoundItsText() {
        check(TagEdits.merge("a", "b"), """
                 nodes: c[1-2]
                 tags:
                -  a: c1  # from 2019
                -  b: {nodes: c2}
                +  # from 2019
                +  b: {nodes: 'c[1-2]', aliases: [a]}
                """);
        check(QueueEdits.removeNodes("q", List.of("c1")), """
                 nodes: c[1-2]
                 queues:
                -  q: {rule: cores == 1}
                +  q: {rule: cores == 1 & !node:c1}
                """);
    }

    @Test
    void aLostCableSplitsItsRow() {
        check(CablingEdits.disconnect(List.of("leaf1"), List.of("spine1")), """
                 switches: leaf[1-3],spine[1-2]
                 links:
                -  - {from: 'leaf[1-3]', to: 'spine[1-2]', count: 4, speed: EDR}  # uplinks
                +  - {from: 'leaf[2-3]', to: 'spine[1-2]', count: 4, speed: EDR}  # uplinks
                +  - {from: 'leaf1', to: 'spine2', count: 4, speed: EDR}
                """);
    }

    @Test
    void aGeneratorThatIsWrittenOutLeavesItsComments() {
        check(SwitchEdits.add(List.of("spare"), Map.of()), """
                 nodes: c[1-2]
                 # The fabric.
                -generator:
                -  shape: single-switch  # for now
                -  nodesPerSwitch: 2
                +switches:
                +  # for now
                +  - name: s1
                +    nodes:
                +      - {names: 'c[1-2]', ports: 1-2}
                +  - name: spare
                 name: x
                """);
    }

    @Test
    void jsonKeepsItsLayout() {
        check(TagEdits.add("ssd", List.of("c1")), """
                 {
                 \t"nodes" : [ {"names":"c[1-2]"} ],
                -\t"name" : "x"
                +\t"name" : "x",
                +\t"tags" : {
                +\t\t"ssd" : "c1"
                +\t}
                 }
                """);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--- # one\n# two\n",
                "{} # one\n# two\n",
                "  nodes: c1 # one\n  tags: # two\n",
                "? nodes # one\n: c1\n? tags\n: # two\n  ? ssd\n  : c9\n",
                "nodes: [names: c1] # one\ntags: {? ssd} # two",
                "nodes: &a !!seq # one\n- &b\n  names: !!str c1 # two\n",
                "nodes: c1 # one\ndescription: |+ # two\n  text\n\n",
                "{ nodes: c1 # one\n, tags: { a: c1\n  , b: c1 # two\n  }\n}\n",
                "%YAML 1.1\n# one\n---\nnodes:\n  -\n    # two\n    c1\n...\n---\n"
            })
    void anOddLayoutLosesNoComment(String text) {
        SourceFile source = new SourceFile(Path.of("c.yaml"), text);
        for (Edit edit : List.of(
                NodeEdits.add(List.of("c2", "d1"), NodeSpec.UNKNOWN, List.of()),
                memory("c2", 1024),
                TagEdits.add("ssd", List.of("c2")),
                TagEdits.change("ssd", tag -> tag.withDescription("Fast")),
                QueueEdits.create(Queue.of("q", Members.ALL)))) {
            ClusterFile file = ClusterFile.parse(source);
            Cluster edited = edit.applyTo(file.cluster());
            source = file.edited(edited).source();
            assertThat(ClusterFile.parse(source).cluster()).isEqualTo(edited);
            assertThat(source.text()).containsOnlyOnce("# one").containsOnlyOnce("# two");
        }
    }

    @Test
    void aBlockOfTextAtTheEndOfAFileWithoutALastNewlineKeepsItsValue() {
        String block = "nodes: c1\ndescription: |\n  text";
        assertThat(edited(block, TagEdits.add("t", List.of("c1"))))
                .isEqualTo("nodes: c1\ndescription: text\ntags:\n  t: c1");
        assertThat(edited(block + "\ntags: {t: c1}", TagEdits.delete("t"))).isEqualTo(block + "\n");
        assertThat(edited("tags: {t: c1}\n" + block, TagEdits.delete("t"))).isEqualTo(block);
    }

    @Test
    void aPassingStateReachesNoFile() {
        ClusterFile file = ClusterFile.parse(new SourceFile(Path.of("c.yaml"), "nodes: c[1-2]\n"));
        NodeTable nodes = file.cluster().nodes();
        Cluster failed = file.cluster()
                .withNodes(nodes.changed(nodes.all(), spec -> spec.withTransient(new Condition(Health.DOWN, "test"))));
        assertThat(file.edited(failed)).isEqualTo(file);
        assertThat(ClusterFile.text(failed, Path.of("c.yaml"))).doesNotContain("down");
    }

    private static Edit memory(String node, long mebibytes) {
        return NodeEdits.change(
                "memory",
                List.of(node),
                spec -> spec.withHardware(spec.hardware().with(MEMORY, mebibytes)));
    }

    private static void check(Edit edit, String diff) {
        assertThat(edited(side(diff, "+"), edit)).isEqualTo(side(diff, "-"));
    }

    private static String edited(String text, Edit edit) {
        ClusterFile file = ClusterFile.parse(new SourceFile(Path.of("c.yaml"), text));
        return file.edited(edit.applyTo(file.cluster())).source().text();
    }

    private static String side(String diff, String otherSide) {
        return diff.lines()
                .filter(line -> !line.startsWith(otherSide))
                .map(line -> line.substring(Math.min(1, line.length())) + "\n")
                .collect(Collectors.joining());
    }
}
