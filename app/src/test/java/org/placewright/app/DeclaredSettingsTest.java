package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.placewright.app.support.Outcome;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.Target;
import org.placewright.model.format.exchange.Export;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.SettingType;
import org.placewright.model.settings.SettingValues;
import org.placewright.model.settings.Settings;
import org.placewright.model.workspace.Location;

/** What every declared setting gets with no code of its own. A new setting is tested here by being declared. */
class DeclaredSettingsTest {
    private static final String PLAIN = "name: site # ours\nnodes: n[1-4]\nqueues:\n  work:\n    nodes: n[1-4] # all\n";

    @TempDir
    Path folder;

    static Stream<Arguments> settings() {
        return Stream.of(Setting.Owner.values())
                .flatMap(owner -> Settings.of(owner).stream().map(setting -> Arguments.of(owner, setting)));
    }

    /** Some value that is not the default, as the file and the command line spell it. */
    private static String sample(Setting<?> setting) {
        SettingType<?> type = setting.type();
        if (type instanceof SettingType.Flag flag) {
            return Boolean.toString(!flag.defaultValue());
        }
        if (type instanceof SettingType.Choice<?> choice) {
            // Slurm's own policy and placement are what an export to it means anyway.
            return choice.words().stream()
                    .filter(word -> !word.matches("backfill|slurm"))
                    .reduce((one, last) -> last)
                    .orElseThrow();
        }
        if (type instanceof SettingType.Bounded range) {
            return Integer.toString(range.defaultValue() == range.most() ? range.least() : range.most());
        }
        return type instanceof SettingType.Count ? "3" : "7m";
    }

    private Path changed(Setting.Owner owner, Setting<?> setting) throws IOException {
        Path file = Files.writeString(folder.resolve("site.yaml"), PLAIN);
        String option = switch (sample(setting)) {
            case "true" -> setting.flag();
            case "false" -> "--no-" + setting.word();
            default -> setting.flag() + "=" + sample(setting);
        };
        if (owner == Setting.Owner.QUEUE) {
            Outcome.done("queue", file, "set", "work", option);
        } else {
            Outcome.done("cluster", file, "set", option);
        }
        return file;
    }

    private static SettingValues values(Setting.Owner owner, Cluster cluster) {
        return owner == Setting.Owner.QUEUE
                ? cluster.requireQueue("work").settings()
                : cluster.settings().values();
    }

    private static Cluster load(Path path) {
        return Location.of(path.toString()).load();
    }

    @ParameterizedTest
    @MethodSource("settings")
    void itsOptionWritesItsKeyAndADiffNamesIt(Setting.Owner owner, Setting<?> setting) throws IOException {
        Path file = changed(owner, setting);
        SettingValues expected = SettingValues.DEFAULTS.withTyped(setting, sample(setting));

        assertThat(Files.readString(file)).contains(setting.key() + ": ", "# ours", "# all");
        assertThat(values(owner, load(file))).isEqualTo(expected).isNotEqualTo(SettingValues.DEFAULTS);
        if (!setting.equals(Settings.ASSUMED_DEFAULT)) {
            assertThat(Outcome.of("diff", Files.writeString(folder.resolve("plain.yaml"), PLAIN), file)
                            .out())
                    .containsPattern(setting.label() + " \\S+ -> " + expected.text(setting));
        }
    }

    @ParameterizedTest
    @MethodSource("settings")
    void aSecondImportBringsItAndAThirdTakesItAway(Setting.Owner owner, Setting<?> setting) throws IOException {
        Path file = Files.writeString(folder.resolve("site.yaml"), PLAIN);
        Path workspace = folder.resolve("site.db");
        Outcome.done("import", file, "-o", workspace);

        Outcome.done("import", "--into", workspace, changed(owner, setting));
        assertThat(values(owner, load(workspace)).stated()).containsExactly(setting);

        Outcome.done("import", "--into", workspace, Files.writeString(file, PLAIN));
        assertThat(values(owner, load(workspace)).stated()).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("settings")
    void anExportWritesItOrSaysThatItIsLeftOut(Setting.Owner owner, Setting<?> setting) throws IOException {
        Cluster plain = load(Files.writeString(folder.resolve("plain.yaml"), PLAIN));
        Cluster changed = load(changed(owner, setting));

        for (Target target : List.of(Target.SLURM, Target.PBS, Target.TORQUE, Target.HTCONDOR, Target.CSV)) {
            Export export = target.export(changed);
            if (!(owner == Setting.Owner.QUEUE && export.notes().contains("HTCondor has no queues: work"))) {
                assertThat(export).as(target.title()).isNotEqualTo(target.export(plain));
            }
        }
    }

    @Test
    void aQueueHasTheClustersValueUnlessItStatesItsOwn() throws IOException {
        Cluster cluster = load(Files.writeString(
                folder.resolve("site.yaml"), PLAIN + "    policy: fcfs\npolicy: greedy\nplaceWait: 5m\n"));

        assertThat(cluster.requireQueue("work").inheriting(cluster.settings()).settings())
                .hasToString("[policy=fcfs, placeWait=5m]");
    }

    @Test
    void eachChoiceCompletesWithItsOwnWords() {
        assertThat(Outcome.done("completion").out())
                .contains("local __policy_option_args=(\"fcfs\"", "local __placement_option_args=(\"compact\"");
    }
}
