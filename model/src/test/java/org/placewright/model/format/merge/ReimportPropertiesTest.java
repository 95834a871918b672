package org.placewright.model.format.merge;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.placewright.model.Fixtures;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.edit.QueueEdits;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.format.Importer;
import org.placewright.model.format.Target;
import org.placewright.model.format.clusterfile.ClusterFile;
import org.placewright.model.format.clusterfile.DesignedStates;
import org.placewright.model.format.document.YamlWriter;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.exchange.ImportMessages;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.node.Attribute;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Refusal;

class ReimportPropertiesTest {
    private enum Form {
        SLURM,
        PBS,
        TORQUE,
        HTCONDOR,
        CSV,
        CLUSTER_FILE;

        List<SourceFile> of(Cluster site) {
            return this == CLUSTER_FILE
                    ? ImportedCluster.files("site.yaml", ClusterFile.text(site, Path.of("site.yaml")))
                    : Target.valueOf(name()).export(site).files().entrySet().stream()
                            .map(file -> new SourceFile(Path.of(file.getKey()), file.getValue()))
                            .filter(file ->
                                    file.text().lines().anyMatch(line -> !line.isBlank() && !line.startsWith("#")))
                            .toList();
        }
    }

    private static final Cluster SITE = Fixtures.yaml("""
        name: site
        nodes:
          - {names: 'c[1-8]', cores: 8, memory: 16GB, attributes: {rack: 1}}
          - {names: 'g[1-4]', cores: 16, memory: 64GB, gpus: [{type: a100, count: 2}], attributes: {rack: 2}}
        switches:
          - {name: s1, nodes: 'c[1-4]'}
          - {name: s2, nodes: 'c[5-8]'}
          - {name: s3, nodes: 'g[1-4]'}
          - {name: top}
        links: [{from: s1, to: top}, {from: s2, to: top}, {from: s3, to: top}]
        tags: {ib: 'c[1-8]', fast: 'c[1-2],g1', big: {rule: cores>=16}}
        queues:
          all: {rule: '*', default: true, maxTime: 1d}
          gpu: {nodes: 'g[1-4]', priority: 5, maxNodes: 2}
        sets: {left: 'c[1-4]', right: 'c[5-8]'}
        """);

    private static final List<String> RECORDED = List.of(
            "slurm/24.11/scontrol-nodes.txt slurm/24.11/scontrol-partitions.txt slurm/24.11/scontrol-topology.txt",
            "slurm/26.05/scontrol-nodes.json slurm/26.05/scontrol-partitions.json",
            "slurm/24.11/sinfo.json slurm/site/topology.conf",
            "slurm/site/nodes.conf slurm/site/topology.conf slurm/26.05/scontrol-nodes.txt",
            "slurm/blocks/nodes.conf slurm/blocks/topology.conf",
            "openpbs/nested-sets/pbsnodes-av.txt openpbs/nested-sets/qmgr-print.txt",
            "openpbs/overlapping-queues/pbsnodes-av.txt openpbs/overlapping-queues/qmgr-print.txt",
            "htcondor/gpus/condor_status-long.txt",
            "htcondor/drained/condor_status-long.txt",
            "opensm/cube4-dor/ibnetdiscover.txt opensm/cube4-dor/iblinkinfo.txt",
            "omnipath/opareport-links.txt",
            "omnipath/opaextractsellinks.txt slurm/site/nodes.conf");

    @Property(tries = 100, seed = "14", shrinking = ShrinkingMode.OFF)
    void anUnchangedSourceChangesNothingWhateverWasEdited(@ForAll long seed) {
        Random random = new Random(seed);
        List<SourceFile> files = random.nextInt(3) == 0 ? recorded(random) : written(forms(random), site(random));
        ImportedCluster edited = ImportedCluster.of(files).editedAtRandom(random, 12);
        List<SourceFile> some =
                files.stream().filter(file -> random.nextBoolean()).toList();
        ImportedCluster again = edited.importing(files);
        assertSame(again, edited.cluster());
        if (isImportable(some)) {
            again = again.importing(some);
            assertSame(again, edited.cluster());
            assertSame(again.importing(files), edited.cluster());
        }
    }

    @Property(tries = 40, seed = "15", shrinking = ShrinkingMode.OFF)
    void soItIsWhereTheFilesOfTheLastImportAreNotKnown(@ForAll long seed) {
        Random random = new Random(seed);
        List<Form> forms = forms(random);
        Assume.that(!forms.contains(Form.CLUSTER_FILE));
        List<SourceFile> files = written(forms, site(random));
        ImportedCluster edited =
                ImportedCluster.of(files).editedAtRandom(random, 12).withoutManifests();
        assertSame(edited.importing(files), edited.cluster());
    }

    @Property(tries = 90, seed = "16", shrinking = ShrinkingMode.OFF)
    void aChangeAtTheSiteAloneGivesWhatAFreshImportGives(@ForAll long seed) {
        Step step = Step.of(new Random(seed));
        assertSame(
                ImportedCluster.of(step.before()).importing(step.after()),
                ImportedCluster.of(step.after()).cluster());
    }

    @Property(tries = 50, seed = "17", shrinking = ShrinkingMode.OFF)
    void independentChangesBothSurvive(@ForAll long seed) {
        Random random = new Random(seed);
        Step step = Step.of(random);
        ImportedCluster old = ImportedCluster.of(step.before());
        ImportedCluster fresh = ImportedCluster.of(step.after());
        List<String> nodes = old.cluster().nodes().names().stream()
                .filter(name -> fresh.cluster().nodes().has(name) && random.nextBoolean())
                .toList();
        Assume.that(!nodes.isEmpty());
        List<Edit> edits = new ArrayList<>(List.of(
                TagEdits.add("mine", nodes),
                NodeEdits.change("a shelf", nodes, spec -> spec.withAttribute("shelf", Attribute.parse("3"))),
                NodeEdits.rename(nodes.subList(0, 1), List.of("renamed"))));
        old.cluster().queues().stream()
                .map(Queue::name)
                .filter(name -> GroupKind.QUEUE.find(fresh.cluster(), name).isPresent())
                .findFirst()
                .ifPresent(name -> edits.addAll(List.of(
                        QueueEdits.change(name, queue -> queue.with(Settings.PLACE_WAIT, OptionalLong.of(77))),
                        QueueEdits.rename(name, "ours"))));
        Edit all = Edit.all("", edits);
        assertSame(old.edited(all).importing(step.after()), fresh.edited(all).cluster());
    }

    @Property(tries = 60, seed = "18", shrinking = ShrinkingMode.OFF)
    void aMergeOfAnyTwoChangesIsSettledAndCanBeSaved(@ForAll long seed) {
        Random random = new Random(seed);
        List<Form> forms = forms(random);
        Cluster site = site(random);
        ImportedCluster edited = ImportedCluster.of(written(forms, site)).editedAtRandom(random, 12);
        List<SourceFile> after = written(forms, changed(site, random));
        ImportedCluster merged = edited.importing(after);
        assertSame(merged.importing(after), merged.cluster());
        Cluster design = merged.cluster().design();
        assertThat(Fixtures.yaml(ClusterFile.text(design, Path.of("test.yaml"))))
                .isEqualTo(design);
    }

    /** A site's files before and after a change. None has gone or fallen silent, since that would leave the earlier word standing. */
    private record Step(List<SourceFile> before, List<SourceFile> after) {
        static Step of(Random random) {
            List<Form> forms = forms(random);
            Cluster site = site(random);
            Step step = new Step(written(forms, site), written(forms, changed(site, random)));
            Assume.that(topics(step.after).containsAll(topics(step.before)));
            return step;
        }

        private static Set<List<String>> topics(List<SourceFile> files) {
            return ImportedCluster.of(files).memory().parts().stream()
                    .flatMap(part -> part.manifest().files().stream()
                            .flatMap(file -> file.scopes().stream()
                                    .flatMap(scope -> Stream.concat(
                                            Stream.of(scope.subject().name()),
                                            scope.settings().stream()
                                                    .filter(any ->
                                                            part.family() == FormatFamily.CSV || scope.isOfTheCluster())
                                                    .map(FieldKey::toString)))
                                    .map(topic -> List.of(file.path(), topic))))
                    .collect(Collectors.toSet());
        }
    }

    private static void assertSame(ImportedCluster merged, Cluster expected) {
        Cluster named =
                merged.cluster().withSettings(merged.cluster().settings().withName(expected.name()));
        assertThat(text(named)).isEqualTo(text(expected));
        assertThat(merged.conflicts()).isEmpty();
    }

    private static String text(Cluster cluster) {
        return YamlWriter.plain(DesignedStates.encode(cluster));
    }

    private static Cluster site(Random random) {
        return new ImportedCluster(SITE, ImportHistory.NONE, List.of())
                .editedAtRandom(random, 15)
                .cluster();
    }

    private static Cluster changed(Cluster site, Random random) {
        return new ImportedCluster(site, ImportHistory.NONE, List.of())
                .editedAtRandom(random, 6)
                .cluster();
    }

    /** One form, or a scheduler's files with a table. */
    private static List<Form> forms(Random random) {
        Form form = Fixtures.pick(random, List.of(Form.values()));
        return form != Form.CSV && random.nextInt(4) == 0 ? List.of(form, Form.CSV) : List.of(form);
    }

    private static List<SourceFile> written(List<Form> forms, Cluster site) {
        List<SourceFile> files;
        try {
            files = forms.stream().flatMap(form -> form.of(site).stream()).toList();
        } catch (Refusal cannotBeExported) {
            files = List.of();
        }
        Assume.that(isImportable(files));
        return files;
    }

    private static List<SourceFile> recorded(Random random) {
        return Stream.of(Fixtures.pick(random, RECORDED).split(" ", -1))
                .map(name -> SourceFile.read(Fixtures.data("recorded/" + name)))
                .toList();
    }

    private static boolean isImportable(List<SourceFile> files) {
        try {
            return !files.isEmpty()
                    && !Importer.read(files, new ImportMessages()).parts().isEmpty();
        } catch (Refusal saysNothing) {
            return false;
        }
    }
}
