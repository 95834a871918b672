package org.placewright.app;

import static java.nio.file.Files.readString;
import static java.nio.file.Files.writeString;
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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.rules.Association;
import org.placewright.model.rules.RuleKey;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.rules.Usage;
import org.placewright.model.text.HostList;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Workspace;

/** The site's rules from saved output: how they are read, stored and merged. */
class SiteRulesTest {
    private static final String NODES = "NodeName=c[01-16] CPUs=16\nPartitionName=batch Nodes=ALL Default=YES\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"24.11", "26.05"})
    void theTextAndTheJsonOfARecordedSiteGiveItsRules(String version) {
        SiteRules text = rules(recorded(
                version,
                "scontrol-config.txt",
                "scontrol-licenses.txt",
                "scontrol-reservations.txt",
                "sacctmgr-qos.txt",
                "sacctmgr-assoc.txt",
                "sacctmgr-dump.cfg",
                "sshare.txt"));
        SiteRules json = rules(recorded(
                version,
                "scontrol-config.txt",
                "scontrol-licenses.json",
                "scontrol-reservations.json",
                "sacctmgr-qos.json",
                "sacctmgr-assoc.json",
                "sshare.json"));

        assertThat(text.config().get(SlurmConfig.VERSION)).contains(version + ".5");
        assertThat(text.config().get(SlurmConfig.PRIORITY_WEIGHT_FAIRSHARE)).contains(10_000L);
        assertThat(text.config().get(SlurmConfig.PRIORITY_CALC_PERIOD)).contains(60L);
        assertThat(text.config().values().list(SlurmConfig.OTHER_KEYS)).isEmpty();
        assertThat(entry(text, RuleTable.QOS, "debug"))
                .isEqualTo("Flags=DenyOnLimit MaxJobsPerUser=1 MaxTRESPerJob=node=2 MaxWall=00:30:00 Priority=50");
        assertThat(entry(text, RuleTable.ASSOCIATIONS, "phys/dan"))
                .isEqualTo("Default=true DefaultQOS=normal GrpTRES=cpu=16 QOS=debug,low,normal");
        assertThat(entry(text, RuleTable.ASSOCIATIONS, "chem")).isEqualTo("Fairshare=60 Parent=root");
        assertThat(entry(text, RuleTable.LICENCES, "solver")).isEqualTo("Total=4");
        assertThat(entry(text, RuleTable.LICENCE_USAGE, "solver")).isEqualTo("Used=4");
        assertThat(text.reservations())
                .extracting(one -> one.name() + " " + HostList.fold(one.nodes()) + " " + (one.end() - one.start()))
                .containsExactly("course c16 36000", "repair c[01-15] 7200");
        assertThat(json.withoutUsage().with(RuleTable.RESERVATIONS, Map.of()))
                .isEqualTo(text.withoutUsage().with(RuleTable.RESERVATIONS, Map.of()));
        Association.Id ann = new Association.Id("chem", "ann", "");
        assertThat(Stream.of(text, json))
                .allSatisfy(read -> assertThat(read.usage(ann).values().get(Usage.RAW_USAGE))
                        .contains(version.equals("24.11") ? 843L : 778L));
    }

    @ParameterizedTest
    @ValueSource(strings = {"--sockets-per-node=8", "-n 7 -C [a*2&b*4]"})
    void whatOnlySlurmsPlacementFollowsGetsAWarningUnderAnother(String options) throws IOException {
        String site = """
                nodes: [{names: 'n[1-4]', cores: 4, tags: a}, {names: 'n[5-8]', cores: 4, tags: b}]
                queues: {own: {rule: '*', placement: compact}, slurms: {rule: '*', placement: slurm}}
                licences: {solver: {Total: 4}}
                """;
        Path file = Files.writeString(folder.resolve("site.yaml"), site);
        assertThat(Outcome.of("explain", file, "--sbatch", "-p own " + options).err())
                .contains("warning: the options: --");
        assertThat(Outcome.of("explain", file, "--sbatch", "-p slurms " + options)
                        .err())
                .isEmpty();
    }

    @Test
    void aSlurmConfGivesWhatItsControllerPrints() {
        SiteRules written = rules(Prerequisites.data("recorded/slurm/site/nodes.conf"));
        SiteRules printed = rules(recorded("24.11", "scontrol-config.txt"));

        assertThat(RuleTable.CONFIG.keys())
                .filteredOn(key ->
                        !written.config().get(key).equals(printed.config().get(key)))
                .extracting(RuleKey::name)
                .containsExactly("ClusterName", "Version", "AccountingStorageType", "TopologyPlugin");
        assertThat(written.licences()).isEqualTo(printed.licences()).hasSize(1);
    }

    @Test
    void realSitesFilesAreRead() {
        SiteRules gcm = rules(
                Prerequisites.data("slurm/policy/gcm-show-config.txt"),
                Prerequisites.data("slurm/policy/gcm-show-qos.txt"));
        SiteRules web = rules(Stream.of("qos", "associations", "reservations")
                .map(kind -> Prerequisites.data("slurm/policy/slurmweb-" + kind + ".json"))
                .toArray());

        assertThat(gcm.config().isWhole()).isTrue();
        assertThat(gcm.config().values().list(SlurmConfig.OTHER_KEYS)).isEmpty();
        assertThat(gcm.qos()).hasSize(5);
        assertThat(List.of(
                        web.qos().size(),
                        web.associations().size(),
                        web.reservations().size()))
                .containsExactly(2, 18, 2);
    }

    @Test
    void noSecretOrPathIsStored() throws IOException {
        Path cluster = Outcome.imported(folder, file("slurm.conf", NODES + """
                ClusterName=site
                SlurmctldHost=head
                AccountingStoragePass=hunter2
                JobCompPass=hunter2
                AuthAltParameters=jwt_key=/hunter2
                ResumeProgram=/opt/hunter2/resume
                SomeLaterToken=hunter2
                MaxArraySize=many
                """));

        assertThat(readString(cluster))
                .doesNotContain("hunter2", "head")
                .contains("ResumeProgram: true", "OtherKeys: MaxArraySize,SomeLaterToken");
    }

    @Test
    void columnsMayBeAnySubsetInAnyOrderWithOrWithoutTheLastBar() throws IOException {
        List<List<String>> table = readString(recorded("24.11", "sacctmgr-qos.txt")[0])
                .lines()
                .map(line -> List.of(line.split("\\|", -1)))
                .toList();
        Path some = file(
                "some.txt",
                table.stream()
                        .map(row -> row.get(18) + "|" + row.get(0) + "|" + row.get(1) + "|\r\n")
                        .collect(Collectors.joining()));

        assertThat(entry(rules(some), RuleTable.QOS, "high")).isEqualTo("MaxWall=04:00:00 Priority=100");
    }

    @Test
    void outputThatWouldBeMisreadIsRefusedWithItsLine() throws IOException {
        String associations = readString(recorded("24.11", "sacctmgr-assoc.txt")[0]);
        String reservations = readString(recorded("24.11", "scontrol-reservations.txt")[0]);

        assertThat(refusal(associations.substring(0, associations.length() - 30)))
                .contains("input.txt:9:", "cut short");
        assertThat(refusal(associations.replace("cpu=16", "cpu=lots"))).contains("input.txt:9:", "GrpTRES", "cpu=lots");
        assertThat(refusal(associations.replace("sandbox|phys", "other|phys")))
                .contains("several clusters (other, sandbox)");
        assertThat(refusal(reservations.substring(0, reservations.indexOf("TRES=cpu=240"))))
                .contains("input.txt:7:", "cut short");
    }

    @Test
    void ofSeveralClustersInOneDatabaseTheConfigurationPicksItsOwn() throws IOException {
        Path both = file(
                "both.txt",
                readString(recorded("24.11", "sacctmgr-assoc.txt")[0]).replace("sandbox|phys", "other|phys"));

        assertThat(rules(both, file("slurm.conf", "ClusterName=Sandbox\n" + NODES))
                        .table(RuleTable.ASSOCIATIONS))
                .containsOnlyKeys("root", "root/root", "chem", "chem/ann", "chem/bob");
    }

    @Test
    void aFileWithRulesHasTheNewFormatAndIsPrivateOnceItNamesUsers() throws IOException {
        Path cluster = file("cluster.yaml", "placewright: 1\nnodes: c[01-16]\n");
        Files.setPosixFilePermissions(cluster, PosixFilePermissions.fromString("rw-r--r--"));

        Outcome.done("import", recorded("24.11", "sacctmgr-qos.txt")[0], "--into", cluster);
        assertThat(readString(cluster)).startsWith("placewright: 2");
        assertThat(mode(cluster)).isEqualTo("rw-r--r--");

        Outcome.done("import", recorded("24.11", "sacctmgr-dump.cfg")[0], "--into", cluster);
        Outcome.done("import", cluster, "-o", folder.resolve("copy.json"));
        assertThat(List.of(mode(cluster), mode(folder.resolve("copy.json")))).containsOnly("rw-------");
        assertThat(Location.of(folder.resolve("copy.json").toString()).load())
                .isEqualTo(Location.of(cluster.toString()).load());
    }

    @Test
    void aLaterImportChangesOnlyItsValuesInTheFile() throws IOException {
        Path qos = file("qos.txt", readString(recorded("24.11", "sacctmgr-qos.txt")[0]));
        Path cluster = folder.resolve("site.yaml");
        Outcome.done("import", file("nodes.conf", NODES), qos, "-o", cluster);
        String commented = readString(cluster).replace("  high:", "  # For deadlines.\n  high:");
        writeString(cluster, commented);

        Outcome outcome = Outcome.done(
                "import", writeString(qos, readString(qos).replace("high|100", "high|200")), "--into", cluster);

        assertThat(outcome.out()).contains("~ QOS high: Priority 100 -> 200");
        assertThat(readString(cluster)).isEqualTo(commented.replace("Priority: 100", "Priority: 200"));
    }

    @Test
    void anImportKeepsTheUsersEditsAndWhatItDoesNotListAndCanBeUndone() throws IOException {
        Path dump = file("dump.cfg", readString(recorded("26.05", "sacctmgr-dump.cfg")[0]));
        Path cluster = Outcome.imported(folder, file("nodes.conf", NODES));
        Workspace.beside(new Location.OfFile(cluster)).close();
        CliWorkspace site = new CliWorkspace(new Location.OfFile(cluster).workspaceBeside());
        Outcome.done("import", dump, recorded("26.05", "scontrol-licenses.txt")[0], "--into", cluster);
        String edited =
                readString(cluster).replace("Fairshare: 40", "Fairshare: 45").replace("Fairshare: 60", "Fairshare: 65");
        writeString(cluster, edited);

        writeString(
                dump,
                readString(dump)
                        .replace("Fairshare=60", "Fairshare=70")
                        .replace(":GrpTRES=cpu=16", "")
                        .replaceAll("User - 'bob'.*\n", ""));
        Outcome outcome = Outcome.done("import", dump, "--into", cluster);

        assertThat(outcome.out().lines().filter(line -> line.matches("[-+~!] .*")))
                .hasSize(4);
        assertThat(outcome.out())
                .contains(
                        "~ association chem: Fairshare 65 -> 70",
                        "- association chem/bob",
                        "phys/dan: GrpTRES cpu=16 -> (none)",
                        "! conflict");
        assertThat(readString(cluster)).contains("Fairshare: 45", "solver: {Total: 4}");
        site.run("undo");
        assertThat(readString(cluster)).isEqualTo(edited);
    }

    @Test
    void usageAloneAddsNoStepToTheHistory() throws IOException {
        Path shares = file("sshare.txt", readString(recorded("24.11", "sshare.txt")[0]));
        CliWorkspace site = new CliWorkspace(folder.resolve("site.db"));
        Outcome.done("import", file("nodes.conf", NODES), shares, "-o", site.workspace());

        try (Workspace other = Workspace.open(site.workspace())) {
            assertThat(entry(other.cluster().rules(), RuleTable.USAGE, "chem/ann"))
                    .isEqualTo("FairShare=0.6 RawUsage=843");
            Outcome outcome = Outcome.done(
                    "import",
                    writeString(shares, readString(shares).replace("|843|", "|0|")),
                    "--into",
                    site.workspace());
            other.refresh();

            assertThat(outcome.out()).contains("usage is brought up to date", "No differences");
            assertThat(entry(other.cluster().rules(), RuleTable.USAGE, "chem/ann"))
                    .isEqualTo("FairShare=0.6 RawUsage=0");
            assertThat(other.history()).hasSize(1);
        }
    }

    @Test
    void aClusterEqualsItsExportWhichHasThePolicyInFilesOfItsOwn() throws IOException {
        Path cluster = folder.resolve("site.yaml");
        Outcome.done(Stream.concat(
                        Stream.of("import", Prerequisites.data("recorded/slurm/site"), "-o", cluster),
                        Stream.of(recorded(
                                "24.11", "sacctmgr-dump.cfg", "sacctmgr-qos.txt", "scontrol-reservations.txt")))
                .toArray());

        Outcome export = Outcome.done("export", cluster, "--to", "slurm", "-o", folder.resolve("out"));

        assertThat(export.err()).contains("only the policy is written");
        assertThat(readString(folder.resolve("out/nodes.conf"))).doesNotContain("PriorityWeight", "Licenses");
        assertThat(Outcome.of("diff", cluster, folder.resolve("out")).out())
                .doesNotContain("QOS", "association", "reservation", "licence", "configuration");
    }

    @Test
    void describeCountsTheRulesAndListsThem() {
        rules(recorded("24.11", "scontrol-config.txt", "sacctmgr-qos.txt"));
        Path cluster = folder.resolve("rules.yaml");

        assertThat(Outcome.done("describe", cluster).out())
                .contains("the configuration of Slurm 24.11.5, 1 licence, 4 QOS");
        assertThat(Outcome.done("describe", cluster, "--rules").out())
                .contains("  high: Priority=100 Preempt=low MaxWall=04:00:00");
        assertThat(Outcome.done("describe", cluster, "--json")
                        .json()
                        .get("rules")
                        .toString())
                .isEqualTo(
                        "{\"clusterName\":\"sandbox\",\"slurmVersion\":\"24.11.5\",\"licences\":1,\"qos\":4,\"associations\":null,\"reservations\":null}");
        assertThat(Outcome.done("describe", cluster, "--rules", "--json")
                        .json()
                        .at("/qos/high/Priority")
                        .asInt())
                .isEqualTo(100);
    }

    @Test
    void outputOfAClusterWithAnotherNameIsRefusedThoughItsNodesAreTheSame() throws IOException {
        Path[] saved = recorded("24.11", "scontrol-nodes.txt", "scontrol-config.txt");
        Path site = folder.resolve("site.db");
        Outcome.done("capture", saved[0], saved[1], "-o", site);

        Outcome outcome = Outcome.of(
                "capture",
                saved[0],
                file("config.txt", readString(saved[1]).replace("= sandbox", "= twin")),
                "--into",
                site);

        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.err()).contains("its ClusterName is 'twin' and the workspace's is 'sandbox'");
    }

    private static Path[] recorded(String version, String... names) {
        return Stream.of(names)
                .map(name -> Prerequisites.data("recorded/slurm/" + version + "/" + name))
                .toArray(Path[]::new);
    }

    private SiteRules rules(Path[] files) {
        return rules((Object[]) files);
    }

    /** As they are after a way through the cluster file. */
    private SiteRules rules(Object... files) {
        Path cluster = folder.resolve("rules.yaml");
        Outcome.done(Stream.concat(Stream.of("import", "--force", "-o", cluster), Stream.of(files))
                .toArray());
        return Location.of(cluster.toString()).load().rules();
    }

    private static String entry(SiteRules rules, RuleTable table, String name) {
        return String.valueOf(rules.table(table).get(name));
    }

    private String refusal(String text) throws IOException {
        Outcome outcome = Outcome.of("import", file("input.txt", text), "-o", folder.resolve("refused.yaml"));
        assertThat(outcome.exit()).isEqualTo(2);
        return outcome.err();
    }

    private Path file(String name, String text) throws IOException {
        return writeString(folder.resolve(name), text);
    }

    private static String mode(Path file) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
    }
}
