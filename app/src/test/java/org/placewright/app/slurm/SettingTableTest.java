package org.placewright.app.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.SlurmSandbox;
import org.placewright.model.rules.RuleKey;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.SlurmSettingTable;
import org.placewright.model.rules.SlurmSettingTable.Scope;

/** Every setting is modelled, harmless, or a caveat on the verdicts that it could change. */
class SettingTableTest {
    private static final String SITE = """
      SelectType=select/cons_tres
      DefMemPerCPU=100
      NodeName=n[1-2] CPUs=2 RealMemory=1000
      PartitionName=p Nodes=n[1-2] Default=YES
      """;

    @TempDir
    Path folder;

    static void assertKnowsAll(String config) {
        assertThat(config.lines()
                        .takeWhile(line -> !line.matches("[\\w ]+ Configuration.*"))
                        .filter(line -> line.matches("\\w\\S* += .*"))
                        .map(line -> line.split("[\\[ ]", 2)[0]))
                .hasSizeGreaterThan(150)
                .allMatch(key -> SlurmSettingTable.of(Scope.CONTROLLER, key).isPresent());
    }

    @Test
    void itHasEveryKeyThatARealSlurmPrintsAndItsDefaultsNeedNoCaveat() throws IOException {
        try (SlurmSandbox slurm = SlurmSandbox.start(SlurmSandbox.configured(folder.resolve("slurm"), SITE))) {
            assertKnowsAll(slurm.run("scontrol", "show", "config"));
            assertThat(slurm.workspace("root", folder.resolve("site.db"))
                            .explain("--sbatch=-N2")
                            .get("caveats"))
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"CONFIG,CONTROLLER", "QOS,QOS", "ASSOCIATIONS,ASSOCIATION"})
    void itHasEveryKeyThatIsStored(RuleTable table, Scope scope) {
        assertThat(table.keys().stream()
                        .map(RuleKey::name)
                        .filter(key -> SlurmSettingTable.of(scope, key).isEmpty()))
                .isSubsetOf("Version", "Whole", "OtherKeys");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      JobSubmitPlugins=lua                              | -N1        | JobSubmitPlugins    | JobSubmitPlugins
      JobSubmitPlugins=lua                              | -N3        | JobSubmitPlugins    | JobSubmitPlugins
      SomethingNew=1                                    | -N1        | SomethingNew        | SomethingNew
      SchedulerParameters=bf_continue,bf_new            | -N1        | SchedulerParameters | SchedulerParameters
      SchedulerParameters=bf_continue,bf_window=60      | -N1        | ''                  | ''
      SchedulerParameters=bf_busy_nodes                 | -N1        | ''                  | SchedulerParameters
      SlurmctldDebug=debug                              | -N1        | ''                  | ''
      PartitionName=q Nodes=n1 AllowGroups=staff        | -p q       | AllowGroups         | AllowGroups
      PartitionName=q Nodes=n1 AllowGroups=staff        | -p p       | ''                  | ''
      PartitionName=q Nodes=n1 AllowGroups=staff        | -p q -N2   | ''                  | ''
      PartitionName=q Nodes=n1 OverSubscribe=FORCE:2    | -p q       | ''                  | OverSubscribe
      AccountingStorageEnforce=associations             | -N1        | AccountingStorageEnforce | AccountingStorageEnforce
      TopologyPlugin=topology/tree                      | -N2        | TopologyPlugin      | TopologyPlugin
      """)
    void aCaveatIsOnlyOnTheVerdictsThatItCouldChange(String line, String options, String whenIdle, String whenBusy)
            throws IOException {
        CliWorkspace site = CliWorkspace.of(
                folder, Outcome.imported(folder, Files.writeString(folder.resolve("slurm.conf"), SITE + line + "\n")));
        assertThat(String.join(
                        ",", site.explain("--sbatch=" + options).get("caveats").findValuesAsText("setting")))
                .isEqualTo(whenIdle);

        site.submit("--sbatch=-N2 --exclusive --array=1-2 -t 60");
        assertThat(String.join(
                        ",", site.explain("--sbatch=" + options).get("caveats").findValuesAsText("setting")))
                .isEqualTo(whenBusy);
    }
}
