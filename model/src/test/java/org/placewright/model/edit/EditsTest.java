package org.placewright.model.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.placewright.model.Fixtures.hosts;
import static org.placewright.model.Fixtures.select;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.placewright.model.Fixtures;
import org.placewright.model.RandomEdits;
import org.placewright.model.check.Checks;
import org.placewright.model.check.Problem;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.NodeGroup;
import org.placewright.model.cluster.Queue;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Refusal;
import org.placewright.model.wiring.Port;
import org.placewright.model.wiring.Speed;
import org.placewright.model.workspace.Sample;

class EditsTest {
    private final Cluster lab = QueueEdits.create(
                    Queue.of("safe", new Members.Rule(Selection.parse("Tesla & !K20m & switch:sw-gpu"))))
            .applyTo(Sample.TAGGED_LAB.load());

    private static String rule(NodeGroup group) {
        return ((Members.Rule) group.members()).selection().toString();
    }

    @Test
    void renamingATagCarriesThroughToRulesAndReplacements() {
        Cluster renamed = TagEdits.rename("K20m", "kepler").applyTo(lab);
        assertThat(rule(renamed.requireTag("kf"))).isEqualTo("Fermi | kepler");
        assertThat(rule(renamed.requireQueue("safe"))).isEqualTo("Tesla & !kepler & switch:sw-gpu");
        assertThat(renamed.requireTag("k20").replacement()).isEqualTo("kepler");
    }

    @Test
    void aNodeNamedLikeATagLeavesRulesMeaningTheTag() {
        assertThat(rule(NodeEdits.rename(hosts("ib01"), hosts("Fermi"))
                        .applyTo(lab)
                        .requireTag("kf")))
                .isEqualTo("tag:Fermi | K20m");
    }

    @Test
    void mergingKeepsTheOldNameWorking() {
        Cluster merged = TagEdits.merge("GTX580", "GTX690").applyTo(lab);
        assertThat(merged.requireTag("GTX580").name()).isEqualTo("GTX690");
        assertThat(select(merged, "GTX690")).isEqualTo("gpu[11-16]");
    }

    @Test
    void deletingATagDropsItFromAlternativesAndFreezesOtherRules() {
        Cluster deleted = TagEdits.delete("K20m").applyTo(lab);
        assertThat(rule(deleted.requireTag("kf"))).isEqualTo("Fermi");
        assertThat(deleted.requireQueue("safe").members()).isEqualTo(new Members.Listed(hosts("gpu[01-04]")));
    }

    @Test
    void oneTagOfAGroupTakesTheOthersOff() {
        assertThat(select(TagEdits.add("flat-quad", hosts("phi01")).applyTo(lab), "cache-quad"))
                .isEqualTo("phi[02-06]");
    }

    @Test
    void nodesAreSpreadEvenlyAndInOrder() {
        Cluster cluster = Edit.all(
                        "",
                        List.of(
                                SwitchEdits.add(hosts("s[1-3]"), Map.of()),
                                NodeEdits.add(hosts("cn[0001-2000]"), NodeSpec.UNKNOWN, hosts("s[1-3]"))))
                .applyTo(Cluster.empty("c"));
        assertThat(Stream.of("s1", "s2", "s3").map(name -> select(cluster, "switch:" + name)))
                .containsExactly("cn[0001-0667]", "cn[0668-1334]", "cn[1335-2000]");
    }

    @Test
    void renamedAndDuplicatedNodesKeepTheirPlaceInEverything() {
        Cluster cluster = Edit.all(
                        "",
                        List.of(NodeEdits.rename(hosts("gpu01"), hosts("old")), SwitchEdits.duplicate(hosts("sw-ib2"))))
                .applyTo(lab);
        assertThat(select(cluster, "ecc & queue:gpu & switch:sw-gpu & c12s")).isEqualTo("gpu[02-04],old");
        assertThat(select(cluster, "switch:sw-ib3 & cores16 & queue:ib & switch:core"))
                .isEqualTo("ib[33-48]");
    }

    @Test
    void invalidEditsAreRefusedWithTheCause() {
        Edit cable = CablingEdits.connect(
                hosts("sw-gpu"),
                hosts("sw-phi"),
                new CablingEdits.Bundle(1, Speed.UNKNOWN, List.of(Port.of(7)), List.of()));
        Map.of(
                        "would depend on itself",
                        TagEdits.change("Fermi", tag -> tag.withMembers(new Members.Rule(Selection.parse("kf")))),
                        "follows the rule",
                        TagEdits.add("kf", hosts("ib01")),
                        "merge the two",
                        TagEdits.rename("ecc", "GTX"),
                        "already a node",
                        NodeEdits.add(hosts("ib01"), NodeSpec.UNKNOWN, List.of()),
                        "already a queue",
                        QueueEdits.rename("ib", "gpu"),
                        "already in use",
                        Edit.all("", List.of(cable, cable)),
                        "two different switches",
                        CablingEdits.connect(hosts("core"), hosts("core"), CablingEdits.Bundle.ONE))
                .forEach((cause, edit) -> assertThatThrownBy(() -> edit.applyTo(lab))
                        .isInstanceOf(Refusal.class)
                        .hasMessageContaining(cause));
    }

    @Test
    void switchesAreDerivedFromTagsOrAttributes() {
        Cluster bare = Fixtures.yaml("""
                nodes:
                  - {names: 'a[1-2]', tags: [r01, r01i01], attributes: {rack: 1, slot: 1}}
                  - {names: 'b[1-2]', tags: [r01, r01i02], attributes: {rack: 1, slot: 2}}
                  - {names: 'c[1-2]', tags: [r02, r02i01], attributes: {rack: 2, slot: 1}}
                  - login
                """);
        Cluster byTags = DerivedHierarchy.fromLabels(bare, List.of("r#", "r#i#"))
                .edit(DerivedHierarchy.Output.SWITCHES)
                .applyTo(bare);
        assertThat(byTags.wiring().names()).containsExactly("r01", "r01i01", "r01i02", "r02", "r02i01", "top");
        assertThat(select(byTags, "switch:r01")).isEqualTo("a[1-2],b[1-2]");
        DerivedHierarchy byAttributes = DerivedHierarchy.fromLabels(bare, List.of("rack", "slot"));
        assertThat(byAttributes.groups(1)).containsOnlyKeys("rack1-slot1", "rack1-slot2", "rack2-slot1");
        assertThat(byAttributes.unmatched()).containsExactly("login");
    }

    @Property(tries = 300, seed = "1")
    void noEditLeavesADanglingName(@ForAll long seed) {
        Cluster cluster = RandomEdits.cluster(new Random(seed));
        assertThat(Checks.run(cluster, Fabric.of(cluster)))
                .noneMatch(problem -> Set.of(
                                Problem.Code.UNDEFINED_NODE,
                                Problem.Code.UNDEFINED_SWITCH,
                                Problem.Code.UNDEFINED_TAG,
                                Problem.Code.BAD_RULE)
                        .contains(problem.code()));
    }
}
