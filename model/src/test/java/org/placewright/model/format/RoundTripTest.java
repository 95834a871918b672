package org.placewright.model.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.model.Fixtures;
import org.placewright.model.RandomEdits;
import org.placewright.model.check.Difference;
import org.placewright.model.check.Differences;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Groups;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.NodeGroup;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.format.exchange.Export;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.wiring.Wiring;
import org.placewright.model.workspace.Imports;
import org.placewright.model.workspace.Sample;

/** An export that is imported again differs only in what its notes own up to. */
class RoundTripTest {
    private static final List<Target> IMPORTABLE =
            List.of(Target.SLURM, Target.PBS, Target.TORQUE, Target.HTCONDOR, Target.CSV);

    /** A difference, and the note that must go with it. NAME in the note stands for the difference's first group. */
    private static final List<List<String>> EXCUSES =
            """
        . (?:switch|link) .* <= has no switches or links|is a tree, not the cabling|has a cycle|puts every node under one|leaf of their own|with no node of their own
        - switch (.+) <= switches with no cable.*NAME
        . (?:switch|link|set) .* <= the placement sets are written as switches
        \\+ switch (.+) <= linked but not defined.*NAME
        ~ (?:switch|tag|queue) .* loses .* <= names of nodes that are not defined
        . set (.+?)(?:: .*)? <= (?:has no placement sets|not blocks|sets that are empty or overlap|sets with no node).*NAME
        \\+ set .* <= each leaf switch is a scheduling group
        ~ set .*: key .* <= has no key|read back with the key
        ~ (tag|queue|set) (?:.+): rule .* <= rules are written as.*NAME
        ~ tag (.+): (?:description|status|replacement) .* <= no description or status for a tag.*NAME
        ~ tag .*: aliases .* <= aliases are written
        \\+ tag (.+?)(?:: .*)? <= aliases are written.*NAME|a flag is a tag
        - tag group (.+) <= has no tag groups.*NAME
        - tag (.+) <= tags on no node.*NAME
        - queue (.+?)(?:: .*)? <= has no queues.*NAME|queues and sets with no node.*NAME
        \\+ queue main.* <= one partition, 'main'
        ~ queue (.+?): .* <= of a queue, only its nodes.*NAME
        ~ queue (.+): (?:description|scarce) .* <= no description or scarce mark.*NAME
        ~ queue .*: (most GPUs|most running jobs(?: for each user)?) .* <= the limit on the NAME is not
        ~ queue .* (?:gains|loses) .* <= a routing queue has
        ~ .*: whole nodes .* <= whole nodes are written for each
        ~ .*: (?:policy|placement|whole nodes|set keys|span sets|only explicit sets) .* <= other scheduling settings are not written
        ~ the cluster: (?:fair share|longest wait for switches) .* <= fair share, the longest wait for switches
        ~ the cluster: policy \\(none\\) -> greedy <= reads back as greedy
        ~ the cluster: placement \\(none\\) -> sets <= reads back as sets
        ~ .*: (slurm|slurm-gres|pbs|torque|htcondor-slots) .* -> \\(none\\) <= settings kept for NAME are left out
        ~ node.*: slurm-gres .* <= gres.conf assumes|slurmd find some GPUs
        ~ .*: (slurm|pbs|torque) .* <= are written in this scheduler's words
        ~ queue (.+?): (?:enabled|started) .* <= are written closed.*NAME
        ~ node.*: htcondor Start .* <= are written closed|START is narrowed|start no job|settings kept for htcondor
        ~ node.*: (?:state up -> drained|reason .* has no cores) <= without cores
        ~ node.*: slurm (?:Sockets|Cores|Threads|Procs|Boards).* <= do not give the number of CPUs|a node type's sockets
        ~ node.*: attribute (.+?) \\S.* -> .* <= (?:no node attributes|read back otherwise|finds these attributes).*NAME|spaces in a text
        ~ node.*: GPUs .* <= no memory size for a GPU|GPU models from the node|finds a GPU's type|GPU type with a comma|GPU type names|qmgr cannot take
        ~ node.*: memory .* -> \\(none\\) <= learns a node's memory
        ~ node.*: cores 0 -> 1 <= without cores
        ~ node.*: state (?:down|no-fabric) -> drained <= read back as drained|dead fabric adapter are drained
        ~ node.*: (?:state|reason) .* <= states and reasons are not part
        ~ node.*: reason .* <= in a reason are replaced|qmgr cannot take|spaces in a text
        ~ node.*: attribute .* <= qmgr cannot take""".lines().map(line -> List.of(line.split(" <= ", 2))).toList();

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "HYPERCUBE_12D")
    void aSampleSurvivesEveryTargetAndEveryPairOfThem(Sample sample) {
        IMPORTABLE.forEach(first -> {
            Cluster once = assertSurvives(sample.load(), first);
            IMPORTABLE.forEach(second -> assertSurvives(once, second));
        });
    }

    @Tag("long")
    @Test
    void theLargestSampleSurvivesEveryTarget() {
        Cluster cluster = Sample.HYPERCUBE_12D.load();
        IMPORTABLE.forEach(target -> assertSurvives(cluster, target));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "slurm/aws-pcluster",
                "slurm/circe-superpod",
                "slurm/epcc-cirrus",
                "slurm/iitk-hpc2010",
                "slurm/nodeset-griz",
                "slurm/nodeset-hotep",
                "slurm/schedmd-block",
                "slurm/schedmd-testcase1",
                "slurm/ubccr-medium",
                "slurm/unsw-abacus",
                "slurm/topology/azure-tree.conf",
                "slurm/topology/schedmd-manpage-example.yaml",
                "slurm/topology/topograph-block.conf",
                "slurm/topology/topograph-oci-tree.conf",
                "slurm/topology/x5-cycle.conf",
                "slurm/commands/exporter-26.05-scontrol-node.txt",
                "slurm/commands/mila-scontrol-node.txt",
                "slurm/commands/osc-owens-scontrol-partition.txt",
                "slurm/commands/rivos-sinfo.json",
                "slurm/commands/spartan-topology-physical.txt",
                "slurm/commands/slurmweb-25.11-nodes.json slurm/commands/slurmweb-25.11-partitions.json",
                "pbs/pbsnodes_a_nbc.txt pbs/qmgr_print_server_nbc.txt",
                "pbs/pbsnodes_vnodes.json",
                "pbs/pbsnodes_vnodes.json pbs/qstat_Bf_alcf.json pbs/qstat_Qf_alcf.json",
                "torque/pbsnodes_a_qtop.txt",
                "torque/pbsnodes_breniac.txt",
                "torque/pbsnodes_message.txt",
                "torque/pbsnodes_thinking.txt",
                "torque/pbsnodes_x_goove.xml",
                "torque/server_priv_nodes_g0rg0n",
                "htcondor/status_long_partitionable.ads",
                "fabric/janus.ibnetdiscover",
                "fabric/nvidia-ndr-2025.ibnetdiscover",
                "fabric/plafrim.ibnetdiscover-p",
                "fabric/manpage-2007.ibnetdiscover",
                "fabric/ibsim-2sw2path4hca.net",
                "recorded/openpbs/nested-sets",
                "recorded/openpbs/overlapping-queues",
                "recorded/openpbs/explicit-sets-only",
                "recorded/opensm/cube4-dor"
            })
    void aRealSiteSurvivesEveryTarget(String files) {
        Cluster site = Imports.of(Stream.of(files.split(" ", -1))
                        .map(file -> Fixtures.data(file).toString())
                        .toList())
                .read()
                .cluster();
        IMPORTABLE.forEach(target -> assertSurvives(site, target));
    }

    @Property(tries = 150, seed = "4")
    void aRandomClusterSurvivesTwoTargetsInTurn(@ForAll long seed) {
        Random random = new Random(seed);
        Cluster cluster = RandomEdits.cluster(random);
        Assume.that(cluster.nodes().size() > 0);
        assertSurvives(assertSurvives(cluster, Fixtures.pick(random, IMPORTABLE)), Fixtures.pick(random, IMPORTABLE));
    }

    private static Cluster assertSurvives(Cluster cluster, Target target) {
        Export export = target.export(cluster);
        Cluster back = Fixtures.readBack(export).cluster();
        assertThat(Differences.between(
                                Differences.withoutSlurmsWays(renamedAsNoted(cluster.design(), export.notes())),
                                Differences.withoutSlurmsWays(back))
                        .stream()
                        .map(Difference::toString)
                        .filter(difference -> !isExcused(difference, export.notes()))
                        .limit(8))
                .as("%s, with the notes %s", target, export.notes())
                .isEmpty();

        return back;
    }

    private static boolean isExcused(String difference, List<String> notes) {
        return EXCUSES.stream().anyMatch(excuse -> {
            Matcher match = Pattern.compile(excuse.get(0), Pattern.DOTALL).matcher(difference);
            if (!match.matches()) {
                return false;
            }
            String name = match.groupCount() == 0 ? "" : match.group(1);
            Pattern note =
                    Pattern.compile(excuse.get(1).replace("NAME", "(?:" + Pattern.quote(name) + "| and [\\d,]+ more)"));
            return notes.stream()
                    .anyMatch(text -> note.matcher(renamed(text, notes)).find()
                            || note.matcher(text).find());
        });
    }

    /** A note that lists its subjects by their old names, with the new ones after it. */
    private static String renamed(String note, List<String> notes) {
        return note
                + Stream.of("tag", "queue", "set", "attribute", "switch")
                        .flatMap(kind -> renames(kind, notes).entrySet().stream())
                        .filter(pair -> note.contains(pair.getKey()))
                        .map(pair -> ", " + pair.getValue())
                        .collect(Collectors.joining());
    }

    private static Map<String, String> renames(String kind, List<String> notes) {
        String start = "some " + kind + " names are not allowed, and are written otherwise: ";
        return notes.stream()
                .filter(note -> note.startsWith(start))
                .flatMap(note -> Pattern.compile("'(.+?)' as (.+?)(?:, (?=')|$)")
                        .matcher(note.substring(start.length()))
                        .results())
                .collect(Collectors.toMap(pair -> pair.group(1), pair -> pair.group(2)));
    }

    private static Cluster renamedAsNoted(Cluster cluster, List<String> notes) {
        Function<String, UnaryOperator<String>> namer = kind -> {
            Map<String, String> renames = renames(kind, notes);
            return name -> renames.getOrDefault(name, name);
        };
        UnaryOperator<String> node = namer.apply("node");
        UnaryOperator<String> owner = namer.apply("switch");
        UnaryOperator<String> attribute = namer.apply("attribute");
        Function<NodeGroup, Members> members =
                group -> new Members.Listed((group.members() instanceof Members.Listed listed
                                ? listed.names()
                                : cluster.nodes().names(cluster.members(group)))
                        .stream().map(node).toList());
        return cluster.withNodes(new NodeTable(cluster.nodes().list().stream()
                        .map(each -> new Node(
                                node.apply(each.name()),
                                new NodeSpec(
                                        each.hardware(),
                                        each.spec().attributes().entrySet().stream()
                                                .collect(Collectors.toMap(
                                                        entry -> attribute.apply(entry.getKey()), Map.Entry::getValue)),
                                        each.spec().condition(),
                                        each.spec().passthrough())))
                        .toList()))
                .withWiring(Wiring.of(
                        cluster.wiring().switches().stream()
                                .map(each -> each.withName(owner.apply(each.name()))
                                        .withAttachments(each.attachments().stream()
                                                .map(cable -> cable.withNode(node.apply(cable.node())))
                                                .toList()))
                                .toList(),
                        cluster.wiring().links().stream()
                                .map(link -> link.renamed(owner))
                                .toList()))
                .withGroups(new Groups(
                        cluster.tags().stream()
                                .map(tag -> tag.withName(namer.apply("tag").apply(tag.name()))
                                        .withMembers(members.apply(tag)))
                                .toList(),
                        cluster.tagGroups(),
                        cluster.queues().stream()
                                .map(queue -> queue.withName(
                                                namer.apply("queue").apply(queue.name()))
                                        .withMembers(members.apply(queue)))
                                .toList(),
                        cluster.sets().stream()
                                .map(set -> new PlacementSet(
                                        namer.apply("set").apply(set.name()), members.apply(set), set.key()))
                                .toList()));
    }
}
