package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Processes;
import org.placewright.app.support.SlurmSandbox;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.PolicyEdits;
import org.placewright.model.format.slurmrules.PolicyCommands;
import org.placewright.model.rules.PolicyKeys;
import org.placewright.model.rules.RuleKey;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.RuleType;
import org.placewright.model.site.Reading;
import org.placewright.model.site.RuleQueries;

/** Edits of the policy on the command line, and their commands on a real Slurm. */
class PolicyTest {
    private static final String NODES = """
            NodeName=n[1-4] CPUs=8 RealMemory=16000
            PartitionName=batch Nodes=ALL Default=YES MaxTime=600
            SelectType=select/cons_tres
            PriorityType=priority/multifactor
            PriorityWeightQOS=1000
            AccountingStorageEnforce=associations,limits,qos
            """;

    @TempDir
    Path folder;

    private CliWorkspace site() throws IOException {
        CliWorkspace cli = CliWorkspace.of(
                folder, Outcome.imported(folder, Files.writeString(folder.resolve("slurm.conf"), NODES)));
        policy(
                cli,
                "qos normal",
                "qos high Priority=10",
                "account chem QOS=normal,high",
                "account chem/ann",
                "account chem/bob");
        return cli;
    }

    private static void policy(CliWorkspace cli, String... edits) {
        Stream.of(edits).forEach(edit -> cli.run("policy", (Object[]) edit.split(" ", -1)));
    }

    @Test
    void anEditShowsWhoMovesAndWhoIsBlocked() throws IOException {
        CliWorkspace cli = site();
        Stream.of("ann -N4 --exclusive", "ann -N2", "bob -N2 --qos=high")
                .map(job -> job.split(" ", 2))
                .forEach(job -> cli.submit("--user", job[0], "--sbatch", job[1] + " -t 60"));

        assertThat(cli.run("policy", "set", "PriorityWeightQOS=0", "--dry-run").out())
                .contains(
                        "job 2 of ann: moves up, from place 2 to 1",
                        "job 3 of bob: moves down",
                        "1 job moves up, 1 job moves down");
        assertThat(cli.run("policy", "account", "chem/ann", "MaxJobs=1", "--dry-run")
                        .out())
                .contains("job 2 of ann: blocked", "MaxJobs=1")
                .doesNotContain("job 3");
        assertThat(cli.run("policy", "qos", "high", "MaxWall=30", "--dry-run").out())
                .contains("job 3 of bob: blocked, it can never run");
        assertThat(cli.run("policy", "show").out()).contains("PriorityWeightQOS=1000", "qos high Priority=10\n");

        policy(cli, "account chem GrpTRES=cpu=32");
        assertThat(cli.run("explain", "--job", "2", "--reply").out())
                .startsWith("Your job 2 ")
                .contains("Account chem uses 32 of its 32 cores", "should start")
                .doesNotContain("bob");
    }

    @Test
    void anEditThatSlurmWouldNotTakeIsRefused() throws IOException {
        CliWorkspace cli = site();
        policy(cli, "account lab Parent=chem");
        Map.of(
                        "set PriorityWeightAgee=1",
                        "PriorityWeightAge",
                        "set PriorityWeightAge=soon",
                        "not a whole number",
                        "set PreemptType=preempt/qos",
                        "set both",
                        "account chem Parent=lab",
                        "within itself",
                        "account physics/cat",
                        "physics",
                        "account chem QOS=hihg",
                        "high",
                        "qos a;b",
                        "not a name",
                        "delete qos high",
                        "still needed by account chem",
                        "delete account chem",
                        "user ann",
                        "licence solver",
                        "needs a Total")
                .forEach((edit, words) -> {
                    Outcome refused = cli.attempt("policy", (Object[]) edit.split(" ", -1));
                    assertThat(refused.exit()).as(edit).isEqualTo(2);
                    assertThat(refused.err()).contains(words);
                });
    }

    @Test
    void anExportReadsBackWithItsPolicy() throws IOException {
        CliWorkspace cli = site();
        policy(
                cli,
                "licence solver Total=4",
                "set PriorityFavorSmall=yes PriorityMaxAge=3-0",
                "qos high GraceTime=90 MaxTRESPerUser=cpu=8,mem=4G",
                "account lab Parent=chem MaxWall=1-0",
                "account lab/ann/batch Fairshare=parent");
        cli.run("export", "--to", "slurm", "-o", folder.resolve("out"));

        assertThat(Files.getPosixFilePermissions(folder.resolve("out/policy.sh")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(folder.resolve("out/policy.conf"))
                .content()
                .contains("PriorityWeightQOS=1000", "PriorityFavorSmall=YES", "Licenses=solver:4");
        Outcome.done("import", folder.resolve("out"), "-o", folder.resolve("again.yaml"));
        assertThat(Outcome.done("policy", folder.resolve("again.yaml"), "show").out())
                .isEqualTo(cli.run("policy", "show").out());
    }

    @Test
    void slurmTakesTheCommandsThatSetAndClearEveryKey() throws IOException {
        try (SlurmSandbox slurm =
                SlurmSandbox.startWithAccounting(SlurmSandbox.configured(folder.resolve("slurm"), NODES))) {
            Cluster start = read(slurm);
            Cluster filled = Edit.all(
                            "",
                            List.of(
                                    PolicyEdits.set(RuleTable.QOS, "high", everyKey(RuleTable.QOS, "high")),
                                    PolicyEdits.set(RuleTable.ASSOCIATIONS, "science", Map.of()),
                                    PolicyEdits.set(
                                            RuleTable.ASSOCIATIONS, "chem", everyKey(RuleTable.ASSOCIATIONS, "chem")),
                                    PolicyEdits.set(RuleTable.ASSOCIATIONS, "chem/ann/batch", Map.of("MaxJobs", "2")),
                                    PolicyEdits.set(
                                            RuleTable.ASSOCIATIONS,
                                            "science/ann",
                                            Map.of("Default", "yes", "Fairshare", "parent")),
                                    PolicyEdits.set(
                                            RuleTable.ASSOCIATIONS, "science/bob/batch", Map.of("MaxJobs", "4")),
                                    PolicyEdits.set(
                                            RuleTable.ASSOCIATIONS,
                                            "science/bob",
                                            Map.of("GrpJobs", "3", "Default", "yes"))))
                    .applyTo(start);
            Cluster real = applied(slurm, start, filled);

            Cluster cleared = Edit.all(
                            "",
                            List.of(
                                    PolicyEdits.set(RuleTable.QOS, "high", noKey(RuleTable.QOS, "high")),
                                    PolicyEdits.delete(RuleTable.ASSOCIATIONS, "chem/ann/batch"),
                                    PolicyEdits.set(
                                            RuleTable.ASSOCIATIONS, "chem", noKey(RuleTable.ASSOCIATIONS, "chem")),
                                    PolicyEdits.set(RuleTable.ASSOCIATIONS, "chem", Map.of("Parent", "root"))))
                    .applyTo(real);
            applied(slurm, real, cleared);
        }
    }

    private static Cluster read(SlurmSandbox slurm) {
        return Reading.take(slurm.shell("root"), RuleQueries.all()).cluster();
    }

    private static Cluster applied(SlurmSandbox slurm, Cluster before, Cluster wanted) {
        String said = Processes.output(
                slurm.environment("root"),
                "sh",
                "-xc",
                PolicyCommands.between(before.rules(), wanted.rules()).text());
        Cluster real = read(slurm);
        assertThat(PolicyCommands.between(real.rules(), wanted.rules()).text())
                .as(said)
                .isEmpty();
        return real;
    }

    private static Map<String, String> noKey(RuleTable table, String name) {
        return PolicyKeys.of(table, name).stream()
                .collect(Collectors.toMap(key -> key.rule().name(), key -> ""));
    }

    private static Map<String, String> everyKey(RuleTable table, String name) {
        Map<String, String> own = Map.of(
                "Parent",
                "science",
                "QOS",
                "high,normal",
                "DefaultQOS",
                "high",
                "Preempt",
                "normal",
                "PreemptMode",
                "requeue",
                "Flags",
                "DenyOnLimit,OverPartQOS");
        return PolicyKeys.of(table, name).stream()
                .map(PolicyKeys.Key::rule)
                .collect(Collectors.toMap(
                        RuleKey::name,
                        key -> own.getOrDefault(key.name(), key.type().equals(RuleType.TRES) ? "cpu=7,mem=2G" : "7")));
    }
}
