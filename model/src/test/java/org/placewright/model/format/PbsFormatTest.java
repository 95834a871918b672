package org.placewright.model.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.placewright.model.Fixtures.imported;
import static org.placewright.model.Fixtures.select;
import static org.placewright.model.Fixtures.spec;
import static org.placewright.model.Fixtures.yaml;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.model.Fixtures;
import org.placewright.model.RandomEdits;
import org.placewright.model.check.Difference;
import org.placewright.model.check.Differences;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.format.exchange.Export;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Policy;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.SettingValues;
import org.placewright.model.settings.Settings;

class PbsFormatTest {
    /** The forms that OpenPBS 23.06 printed or accepted. */
    private static final String KNOWN_FORM =
            "create resource \\S+ type=\\w+(, flag=\\w+)?|create queue \\S+ queue_type=\\w+|create node \\S+( Mom=\\S+)?"
                    + "|set (queue \\S+|node \\S+|server|sched) [\\w.-]+ \\+?= (\\S+|\"[^\"]*\"|'[^']*')";

    private static final String NODES = recorded("openpbs/pools/pbsnodes-av.txt");
    private static final String SERVER = """
        create queue fast queue_type=execution, enabled = true, started=T
        s q fast default_chunk.pool = red ; set queue fast resources_max.walltime = 02:00:00 # two hours
        create queue slow
        set queue slow default_chunk.pool = blue
        set queue slow acl_users = ann
        set queue slow acl_users += bob
        set server default_queue = fast
        set server node_group_enable = True
        set server node_group_key = rack
        """;

    @Test
    void queuesFindTheirNodesThroughWhateverResourceTheyAskFor() {
        Cluster cluster = imported(SERVER, NODES).cluster();
        assertThat(List.of(
                        select(cluster, "queue:fast"),
                        select(cluster, "queue:slow"),
                        select(cluster, "ssd"),
                        select(cluster, "set:r2")))
                .containsExactly("a1", "a[1-2]", "a1", "a2");
        assertThat(spec(cluster, "a2").attributes())
                .containsOnly(
                        entry("arch", new Attribute.Text("linux")),
                        entry("pool", new Attribute.Several(List.of("spare"))));
        assertThat(spec(cluster, "a2").condition())
                .extracting(Condition::health, Condition::reason)
                .containsExactly(Health.DRAINED, "bad DIMM; see #12");
        assertThat(cluster.requireQueue("fast").get(Settings.MAX_TIME)).hasValue(7200);
        assertThat(cluster.requireQueue("slow").is(Settings.ENABLED)).isFalse();
        assertThat(cluster.settings().values())
                .isEqualTo(SettingValues.DEFAULTS
                        .with(Settings.POLICY, Optional.of(Policy.GREEDY))
                        .with(Settings.PLACEMENT, Optional.of(Placement.SETS)));
        assertThat(Differences.between(cluster, imported(NODES, SERVER).cluster()))
                .isEmpty();
        assertThat(Target.PBS.export(cluster).files().get("cluster.qmgr"))
                .contains("set queue slow acl_users = \"ann,bob\"", "set queue slow default_chunk.pool = blue");
    }

    @Test
    void aQueueThatOwnsNodesSharesThemWithNoOther() {
        Cluster cluster = imported(
                        "c q vip\nc q work\nc n a1,a2,b1\nset node a1,a2 queue = vip\nset node @default resources_available.ncpus = 4\n")
                .cluster();
        assertThat(List.of(select(cluster, "queue:vip"), select(cluster, "queue:work & cores=4")))
                .containsExactly("a[1-2]", "b1");
        assertThat(Target.PBS.export(cluster).files().get("cluster.qmgr"))
                .contains("set node a1 queue = vip")
                .doesNotContain("Qlist");
    }

    @Test
    void notQuiteJsonImportsWithWarnings() {
        // OpenPBS 23.06 prints max_run twice. Users have reported the other faults of other releases.
        Import result = imported(
                recorded("openpbs/pools/pbsnodes-av.json")
                        .replace("\"007\"", "007")
                        .replace("0.5", ".5")
                        .replace("fan,", "fan\\,")
                        .replace("19\\\"", "19\""),
                recorded("openpbs/pools/qstat-Qf.json"));

        NodeSpec node = spec(result.cluster(), "a2");
        assertThat(node.attributes())
                .contains(
                        entry("rack", new Attribute.Text("007")),
                        entry("weight", Attribute.parse("0.5")),
                        entry("label", new Attribute.Text("19\" rack")));
        assertThat(node.condition().reason()).isEqualTo("fan, PSU");
        assertThat(result.cluster().requireQueue("small").settings().only(Setting.Section.LIMITS))
                .hasToString("[maxRunning=20, maxRunningPerUser=4]");
        assertThat(String.join("\n", result.warnings()))
                .contains(": 007", ": .5", ": '\\,'", ": max_run is given again");
        assertThat(Target.PBS.export(result.cluster()).files().get("cluster.qmgr"))
                .contains("[u:PBS_GENERIC=4]", "[o:PBS_ALL=20]");
    }

    @Test
    void qstatsFoldedLinesAreJoinedAndRoutesFollowed() {
        Cluster cluster =
                imported(recorded("openpbs/pools/qstat-Qf.txt"), NODES).cluster();

        assertThat(cluster.requireQueue("small").settings().only(Setting.Section.LIMITS))
                .hasToString("[maxRunning=20, maxRunningPerUser=4]");
        assertThat(select(cluster, "queue:in")).isEqualTo("a1");
    }

    @Test
    void forbiddenNamesAreMappedWithoutCollisions() {
        Export export = Target.PBS.export(yaml("""
            nodes: [{names: 'n[1-3]', reason: "say \\"hi\\"; it's\\ndelete queue x & $(id)"}]
            tags: {m7.large: n1, m7_large: n2, 256g: n3, mem: n1, ECC: n1, ecc: n2}
            queues: {twenty-character-one: n1, twenty-character-two: n2}
            """));
        assertThat(String.join("\n", export.notes()))
                .contains(
                        "'m7.large' as m7_large_2",
                        "'256g' as r_256g",
                        "'mem' as r_mem",
                        "'ecc' as ecc_2",
                        "'twenty-character-one' as twenty-characte",
                        "'twenty-character-two' as twenty-charac_2");
        assertThat(statements(export))
                .allMatch(line -> line.matches(KNOWN_FORM))
                .noneMatch(line -> line.startsWith("delete"));
        assertThat(Fixtures.readBack(export).cluster().tags()).hasSize(6);
    }

    @Property(tries = 60, seed = "7")
    void theChangesTakeAServerToTheNewStateInKnownForms(@ForAll long seed) {
        Random random = new Random(seed);
        Export whole = Target.PBS.export(RandomEdits.cluster(random));
        Cluster running = Fixtures.readBack(whole).cluster();
        Cluster edited = running;
        for (int i = 0; i < 6; i++) {
            edited = RandomEdits.attempt(RandomEdits.next(random, edited), edited);
        }
        Export changes =
                Target.PBS.export(edited, new ExportOptions(Optional.empty(), Optional.empty(), Optional.of(running)));
        assertThat(Stream.concat(statements(whole).stream(), statements(changes).stream()))
                .allMatch(line -> line.matches(KNOWN_FORM));
        assertThat(statements(changes).stream().filter(line -> line.startsWith("create")))
                .noneMatch(statements(whole)::contains);
        Cluster reached = imported(whole.files().get("cluster.qmgr")
                        + changes.files().get("changes.qmgr").replaceAll("(?m)^# (unset|delete)", "$1"))
                .cluster();
        assertThat(Differences.between(
                        Fixtures.readBack(Target.PBS.export(edited)).cluster(), reached))
                .allMatch(difference -> difference.area() == Difference.Area.TAG
                        && difference.nodes().isEmpty());
    }

    @Test
    void anUnchangedImportNeedsNoStatement() {
        Cluster cluster = imported(SERVER, NODES).cluster();
        ExportOptions since = new ExportOptions(Optional.empty(), Optional.empty(), Optional.of(cluster));
        assertThat(statements(Target.PBS.export(cluster, since))).isEmpty();
        assertThat(statements(
                        Target.PBS.export(TagEdits.add("ecc", List.of("a2")).applyTo(cluster), since)))
                .containsExactly(
                        "create resource ecc type=boolean, flag=h", "set node a2 resources_available.ecc = True");
    }

    @Test
    void torqueTiesQueuesByPropertyAndMatchesShortNames() {
        Cluster cluster = imported(
                        "# lab\nt[1-4] np=8 ecc\nn01 np=8 gpus=2 ecc kf\nhead:ts np=2\n",
                        "create queue big\nset queue big resources_default.neednodes = bigmem\nset queue big enabled = True\n",
                        recorded("torque/busy/pbsnodes-x.xml")
                                .replace("<name>t2<", "<name>t2.lab.example<")
                                .replace("bad fan", "fan &amp; PSU"))
                .cluster();

        assertThat(cluster.nodes().names()).containsExactly("head", "n01", "t1", "t2", "t3", "t4");
        assertThat(select(cluster, "queue:big & ecc & memory>23GB & gpus=2")).isEqualTo("t2");
        assertThat(spec(cluster, "t1").condition().reason()).isEqualTo("fan & PSU");
        assertThat(Target.TORQUE.export(cluster).files().get("nodes")).contains("n01 np=8 gpus=2 ecc kf\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        <!DOCTYPE Data [<!ENTITY x SYSTEM 'file:///absent'>]><Data><Node><name>&x;</name></Node></Data> | :1: XML with a document type
        <Data><Node><name>a</name><np>8                                       | :1: bad or cut XML
        create queue a~set queue a default_chunk.x = "open                    | :2: a quote is never closed
        create queue a~set queue a resv_enable =                              | :2: resv_enable has no value
        create queue a~sit queue a enabled = True                             | :2: this is not a statement
        a~ Mom = a~ state = free~ resources_available.mem = 1.5gb~            | :4: resources_available.mem: '1.5gb' is not a size
        a~ state = free~ np = 8~ ntype = cluster~~b~ state = free~            | :6: the record of 'b' has no ntype
        {"pbs_version":"1", "nodes":{"a":{"state":"free"                      | :1: bad syntax
        a np=8~b np=eight                                                     | :2: np: 'eight' is not a whole number
        """)
    void badInputIsRefusedAtItsLine(String text, String message) {
        assertThatThrownBy(() -> imported(text.replace('~', '\n')))
                .isInstanceOf(InputError.class)
                .hasMessageContaining("file0.conf" + message);
    }

    private static String recorded(String file) {
        return SourceFile.read(Path.of("../app/src/test/recorded", file)).text();
    }

    private static List<String> statements(Export export) {
        return export.files()
                .values()
                .iterator()
                .next()
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .toList();
    }
}
