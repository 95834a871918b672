package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.SlurmSandbox;
import org.placewright.app.support.Slurmctld;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.Import;
import org.placewright.model.rules.Association;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.RuleValues;
import org.placewright.model.rules.SiteReservation;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.site.Reading;
import org.placewright.model.site.RuleQueries;
import org.placewright.model.site.Unseen;
import org.placewright.model.workspace.Capture;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Workspace;

/** The rules of a running Slurm, and what it does not show. */
class LiveSiteRulesTest {
    private static final String NODES = """
            NodeName=n[1-4] CPUs=4 RealMemory=8000
            PartitionName=batch Nodes=ALL Default=YES
            """;

    @TempDir
    Path folder;

    @Test
    void aSiteWithAccountingIsReadInFullByRootAndInPartByAUser() throws IOException {
        try (SlurmSandbox slurm =
                SlurmSandbox.startWithAccounting(SlurmSandbox.configured(folder.resolve("slurm"), NODES + """
                AccountingStorageEnforce=limits,qos
                PrivateData=jobs,usage,reservations
                PriorityWeightFairshare=1000
                Licenses=solver:4
                """))) {
            setUp(slurm);
            Reading ofRoot = Reading.take(slurm.shell("root"), RuleQueries.all());
            SiteRules rules = ofRoot.cluster().rules();

            assertThat(ofRoot.output().unseen()).isEqualTo(Unseen.NOTHING);
            assertThat(rules.table(RuleTable.QOS).get("full"))
                    .hasToString(
                            "Flags=DenyOnLimit,OverPartQOS GraceTime=00:01:30 GrpJobs=104 GrpJobsAccrue=105 GrpTRES=cpu=101,mem=1536G LimitFactor=1.5"
                                    + " MaxJobsPerAccount=117 MaxSubmitJobsPerUser=114 MaxWall=1-01:11:00 MinPrioThreshold=123 Preempt=normal PreemptExemptTime=00:05:30");
            assertThat(rules.table(RuleTable.ASSOCIATIONS).get("org/bob/batch"))
                    .hasToString("Default=true MaxTRESPerJob=node=1");
            assertThat(rules.effective(rules.association(Association.Id.parse("org/bob/batch"))
                                    .orElseThrow())
                            .values())
                    .hasToString("Default=true MaxJobs=12 MaxTRESPerJob=cpu=8,node=1 QOS=full,normal");
            assertThat(rules.table(RuleTable.RESERVATIONS).get("part").text(SiteReservation.CORES))
                    .isEqualTo("n3=2");
            assertTheOtherFormsAgree(slurm, rules);

            Path site = Workspace.create(folder.resolve("site.db"), Cluster.empty("site"), "test");
            try (Workspace workspace = Workspace.open(site)) {
                workspace.captureAgain(new Capture(ofRoot, Optional.empty()));
                SiteRules before = workspace.cluster().rules().withoutUsage();

                Reading ofAnn = Reading.take(slurm.shell("ann"), RuleQueries.all());
                assertThat(ofAnn.cluster().rules().table(RuleTable.RESERVATIONS))
                        .containsOnlyKeys("course");
                assertThat(workspace
                                .captureAgain(new Capture(ofAnn, Optional.empty()))
                                .warnings())
                        .filteredOn(warning -> warning.contains("PrivateData"))
                        .singleElement(InstanceOfAssertFactories.STRING)
                        .contains("other users' jobs, the reservations of others and other users' fair-share usage");
                assertThat(workspace.cluster().rules().withoutUsage()).isEqualTo(before);

                slurm.run("scontrol", "delete", "ReservationName=part");
                stopSlurmdbd();
                Import again = workspace.captureAgain(
                        new Capture(Reading.take(slurm.shell("root"), RuleQueries.all()), Optional.empty()));
                assertThat(again.warnings())
                        .anyMatch(warning -> warning.startsWith("could not read the site's QOS and associations"));
                assertThat(workspace.cluster().rules().withoutUsage())
                        .isEqualTo(before.without(RuleTable.RESERVATIONS, "part"));
            }
        }
    }

    @Test
    void anOldSiteWithoutAccountingSaysSoOnceAndItsLaterReservationIsKeptFree() throws IOException {
        CliWorkspace design = CliWorkspace.of(folder, "cube-16");
        design.run("export", "--to", "slurm", "-o", folder.resolve("slurm"));
        try (Slurmctld slurm = new Slurmctld(folder.resolve("slurm"))) {
            CliWorkspace site = new CliWorkspace(folder.resolve("captured.db"));
            Outcome first = Outcome.done(
                    "capture", "--from", "slurm", "--slurm-conf", slurm.configuration(), "-o", site.workspace());
            assertThat(first.err().lines())
                    .containsExactly(
                            "note: this Slurm has no accounting, so there are no QOS, associations or fair-share usage to read");

            slurm.run(
                    "scontrol",
                    "create",
                    "reservation",
                    "ReservationName=power",
                    "StartTime=now+2hours",
                    "Duration=60",
                    "Nodes=ALL",
                    "Users=" + System.getProperty("user.name"),
                    "Flags=MAINT");
            assertThat(Outcome.done("capture", "--into", site.workspace()).out())
                    .contains("+ reservation power");
            assertThat(site.verdict("--sbatch", "-N1 -t 60")).startsWith("now");
            assertThat(site.verdict("--sbatch", "-N1 -t 180")).isEqualTo("later");

            Outcome.done("capture", "--into", site.workspace());
            assertThat(site.run("history").out().lines()).hasSize(3);
        }
    }

    private static void setUp(SlurmSandbox slurm) {
        """
        add qos full GraceTime=90 Preempt=normal PreemptExemptTime=00:05:30 Flags=DenyOnLimit,OverPartQOS LimitFactor=1.5 \
        GrpTRES=cpu=101,mem=1536G GrpJobs=104 GrpJobsAccrue=105 MaxWall=1511 MaxSubmitJobsPerUser=114 MaxJobsPerAccount=117 MinPrioThres=123
        add account chem Fairshare=60
        add account org Parent=chem Fairshare=parent MaxJobs=12 MaxTRESPerJob=cpu=8 GrpWall=207 QOS+=full
        add user ann Account=chem
        add user bob Account=org Partition=batch MaxTRESPerJob=node=1""".lines().forEach(line -> slurm.run("sacctmgr", ("-i " + line).split(" ", -1)));
        Stream.of("course Nodes=n4 Users=ann Licenses=solver:1", "part Nodes=n3 CoreCnt=2 Users=bob Flags=WEEKLY")
                .forEach(line -> slurm.run(
                        "scontrol",
                        ("create reservation StartTime=now Duration=600 ReservationName=" + line).split(" ", -1)));
    }

    private void assertTheOtherFormsAgree(SlurmSandbox slurm, SiteRules live) throws IOException {
        Path saved = Files.createDirectory(folder.resolve("saved"));
        Files.writeString(saved.resolve("qos.json"), slurm.run("sacctmgr", "--json", "show", "qos"));
        Files.writeString(saved.resolve("assoc.json"), slurm.run("sacctmgr", "--json", "show", "assoc"));
        Files.writeString(saved.resolve("reservations.json"), slurm.run("scontrol", "--json", "show", "reservations"));
        Files.writeString(saved.resolve("licences.txt"), slurm.run("scontrol", "--oneliner", "show", "licenses"));
        assertThat(Location.of(Outcome.imported(folder, saved).toString())
                        .load()
                        .rules()
                        .withoutUsage())
                .isEqualTo(live.withoutUsage().withConfig(RuleValues.NONE));

        Path aligned = Files.writeString(folder.resolve("aligned.txt"), slurm.run("sacctmgr", "show", "qos"));
        assertThat(Outcome.of("import", aligned, "-o", folder.resolve("aligned.yaml"))
                        .err())
                .contains("run the command again with -P");
    }

    private static void stopSlurmdbd() {
        List<ProcessHandle> daemons = ProcessHandle.current()
                .descendants()
                .filter(process -> process.info().command().orElse("").endsWith("/sbin/slurmdbd"))
                .toList();
        assertThat(daemons).singleElement().matches(ProcessHandle::destroyForcibly);
    }
}
