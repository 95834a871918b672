package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.RecordedDay;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.script.ShellWords;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Refusal;
import org.placewright.model.whatif.SettingKey;
import org.placewright.model.whatif.SettingKeys;
import org.placewright.model.whatif.Variant;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Sample;

class VariantKeysTest {
    @TempDir
    Path folder;

    private Cluster day(String name) {
        return Location.of(RecordedDay.site(Prerequisites.data("recorded/slurm-days/" + name), folder)
                        .toString())
                .load();
    }

    private static Cluster varied(Cluster cluster, String line) {
        return Variant.parse(ShellWords.of(line), cluster, any -> cluster).cluster();
    }

    @Test
    void eachKindOfKeyChangesTheReplay() throws IOException {
        Path day = Prerequisites.data("recorded/slurm-days/tree");
        Path log = Files.write(
                folder.resolve("sacct.txt"),
                Files.readAllLines(day.resolve("sacct.txt")).subList(0, 250));
        List<String> variants = List.of(
                "",
                "priorityweightjobsize=900000",
                "SchedulerType=sched/builtin",
                "bf_max_job_test=3",
                "TopologyPlugin=topology/default",
                "queue:batch:LLN=yes",
                "queue:debug:max-running=1",
                "node:cores>=16&tag:fat:Weight=0",
                "qos:high:MaxJobsPerUser=1",
                "account:phys:GrpTRES=node=50");
        JsonNode trials = Outcome.done(Stream.concat(
                                Stream.of("compare", RecordedDay.site(day, folder), log, "--json"),
                                variants.stream().flatMap(one -> Stream.of("--variant", one)))
                        .toArray())
                .json();
        assertThat(trials.valueStream().map(trial -> trial.get("meanWaitSeconds") + " " + trial.get("meanHops")))
                .hasSize(10)
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(strings = {"tree", "blocks"})
    void everyListedKeyIsFoundByItsWordAndTakesItsOwnValue(String name) {
        Cluster cluster = day(name);
        List<SettingKey> keys = Stream.concat(
                        SettingKeys.general(cluster).stream(),
                        SettingKeys.scopes(cluster).stream()
                                .flatMap(scope -> SettingKeys.within(scope, cluster).stream()))
                .toList();
        assertThat(keys).hasSizeGreaterThan(200).allSatisfy(key -> {
            assertThat(SettingKeys.named(key.word(), cluster)).isEqualTo(key);
            assertThat(key.valueIn(key.set(cluster, key.valueIn(cluster)))).isEqualTo(key.valueIn(cluster));
        });
        assertThat(Outcome.done("compare", folder.resolve("site.yaml"), "--keys")
                        .out())
                .contains("\nPriorityType=priority/multifactor\n", "\nbf_interval=\n", "\nnode:*:Weight=");
    }

    @Test
    void whatFollowsFromASettingOfSlurmsFollowsItAndTheRestStays() {
        Cluster cluster =
                varied(day("tree"), "placement=compact max_switch_wait=900 PriorityDecayHalfLife=1-0 defer=yes");
        assertThat(Stream.<Setting<?>>of(Settings.PLACEMENT, Settings.MAX_SWITCH_WAIT, Settings.FAIR_SHARE)
                        .map(cluster.settings().values()::text))
                .containsExactly("compact", "15m", "1d");
        assertThat(cluster.rules().config().values().text(SlurmConfig.SCHEDULER_PARAMETERS))
                .isEqualTo("bf_continue,bf_window=2880,defer,max_switch_wait=900");
    }

    @Test
    void whatWouldChangeNothingOrIsNoValueIsRefused() {
        Cluster cluster = day("blocks");
        Map.of(
                        "bf_busy_nodes=yes",
                        "not modelled",
                        "PriorityFlags=DEPTH_OBLIVIOUS",
                        "fair share follows another formula",
                        "fair-share=1d",
                        "vary PriorityDecayHalfLife",
                        "PriorityWeightAeg=1",
                        "did you mean 'PriorityWeightAge'",
                        "bf_window=2d",
                        "bf_window: '2d' is not a whole number",
                        "BlockSizes=8,24",
                        "power of two",
                        "qos:hihg:Priority=1",
                        "did you mean 'high'",
                        "node:!*:Weight=2",
                        "has no node",
                        "defer=yes DEFER=no",
                        "twice",
                        "queue:train:LLN=perhaps",
                        "not true or false")
                .forEach((line, message) -> assertThatThrownBy(() -> varied(cluster, line))
                        .as(line)
                        .isInstanceOf(Refusal.class)
                        .hasMessageContaining(message));
        assertThatThrownBy(() -> varied(Sample.CUBE_16.load(), "bf_window=60"))
                .hasMessageContaining("a setting of Slurm's");
    }
}
