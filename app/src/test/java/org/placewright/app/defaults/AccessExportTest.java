package org.placewright.app.defaults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.app.support.Cases;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.Processes;

/** Who may use a queue is written back, put in the target's words, or the queue is closed. */
class AccessExportTest {
    private static final String PBS = """
        create node n1
        set node n1 resources_available.ncpus = 4
        create queue q queue_type=Execution
        set queue q enabled = True
        set queue q started = True
        """;
    private static final String TORQUE = PBS.replace("resources_available.ncpus", "np");
    private static final String SLURM = "NodeName=n1 CPUs=4\nPartitionName=q Nodes=ALL ";

    @TempDir
    Path folder;

    private Exports exports;

    @BeforeEach
    void start() {
        exports = new Exports(folder);
    }

    @Test
    void aServersListsAreWrittenBackAndCloseWhatCannotHaveThem() throws IOException {
        Path site =
                exports.imported(Cases.copy("export-drops-access-lists", folder).resolve("server.qmgr"));

        assertThat(exports.of(site, "pbs").file("cluster.qmgr"))
                .containsSubsequence("set server acl_users = ann\n", "set server acl_user_enable = True\n")
                .contains("set server max_run = \"[u:PBS_GENERIC=10]\"\n");
        assertThat(exports.of(site, "torque").file("cluster.qmgr"))
                .contains(
                        "set server acl_users = ann\n",
                        "set server acl_user_enable = True\n",
                        "set server max_user_run = 10\n",
                        "set queue secure acl_groups = clinic\n",
                        "set queue secure enabled = True\n");
        Exports.Written slurm = exports.of(site, "slurm");
        assertThat(slurm.line("PartitionName=secure")).endsWith("AllowGroups=clinic State=INACTIVE");
        assertThat(List.of(slurm.notes(), slurm.file("nodes.conf")))
                .allMatch(text -> text.contains("cannot express the server's acl_users"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        queue q acl_group_enable=True, acl_groups="a,+b"     | AllowGroups=a,b State=UP
        queue q acl_group_enable=False, acl_groups=a         | Nodes=ALL State=UP
        queue q acl_group_enable=True                        | Nodes=ALL State=INACTIVE
        queue q acl_group_enable=True, acl_groups="-a,+"     | Nodes=ALL State=INACTIVE
        queue q acl_group_enable=True, acl_groups=all        | Nodes=ALL State=INACTIVE
        queue q acl_user_enable=True, acl_users=ann          | Nodes=ALL State=INACTIVE
        queue q acl_user_enable=True, acl_users=root         | RootOnly=YES State=UP
        queue q acl_host_enable=True, acl_hosts=login1       | AllocNodes=login1 State=UP
        queue q acl_host_enable=True, acl_hosts=*.example    | Nodes=ALL State=INACTIVE
        queue q from_route_only=True                         | Nodes=ALL State=INACTIVE
        server acl_host_enable=True, acl_hosts=login1        | AllocNodes=login1 State=UP
        server acl_host_enable=True, acl_hosts=*             | Nodes=ALL State=UP
        server resources_max.walltime=02:00:00, resources_max.nodect=3 | MaxTime=02:00:00 MaxNodes=3 State=UP
        queue q resources_max.pmem=2gb                       | MaxMemPerCPU=2048 State=UP
        """)
    void fromPbsAndTorqueToSlurm(String statement, String end) throws IOException {
        for (String server : List.of(PBS, TORQUE)) {
            assertThat(exports.of(exports.imported(server + "set " + statement + "\n"), "slurm")
                            .line("PartitionName=q"))
                    .endsWith(end);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        AllowGroups=a,b       | True  | acl_groups = "a,b"
        AllowGroups=ALL       | True  | started = True
        AllocNodes=login[1-2] | True  | acl_hosts = "login1,login2"
        RootOnly=YES          | True  | acl_users = root
        MaxMemPerCPU=2000     | True  | resources_max.pmem = 2000mb
        AllowAccounts=chem    | False | started = False
        DenyAccounts=chem     | False | started = False
        AllowQOS=high         | False | started = False
        DenyQos=low           | False | started = False
        ReqResv=YES           | False | started = False
        """)
    void fromSlurmToPbsAndTorque(String setting, String enabled, String written) throws IOException {
        Path site = exports.imported(SLURM + setting + "\n");

        for (String target : List.of("pbs", "torque")) {
            String script = exports.of(site, target).file("cluster.qmgr");
            assertThat(script).contains("set queue q " + written + "\n", "set queue q enabled = " + enabled + "\n");
            assertThat(script.contains("_enable = True")).isEqualTo(written.startsWith("acl_"));
            assertThat(script.contains("cannot express " + setting.split("=", -1)[0]))
                    .isEqualTo(enabled.equals("False"));
        }
    }

    @Test
    void aGroupsOwnNodesCannotBeSelectedFromAnotherQueueOfPbs() throws IOException {
        Path site = exports.imported(
                "NodeName=n[1-2]\nPartitionName=own Nodes=n1 AllowGroups=a\nPartitionName=rest Nodes=n2\n");

        assertThat(exports.of(site, "pbs").file("cluster.qmgr"))
                .contains("set node n1 queue = own\n")
                .doesNotContain("n2 queue");
    }

    @Test
    void aRouteDoesNotBecomeAWayAroundItsDestination() throws IOException {
        String route = """
            set queue q acl_user_enable=True, acl_users="ann,-bob@*.example", from_route_only=True, max_group_run=3
            create queue r queue_type=Route, route_destinations=q, enabled=True, started=True
            """;

        for (List<String> way : List.of(
                List.of(PBS, "torque", "max_group_run = 3"),
                List.of(TORQUE, "pbs", "max_run = \"[g:PBS_GENERIC=3]\""))) {
            Path site = exports.imported(way.get(0) + route);
            assertThat(exports.of(site, "slurm").line("PartitionName=r")).endsWith("State=INACTIVE");
            assertThat(exports.of(site, way.get(1)).file("cluster.qmgr"))
                    .contains(
                            "create queue r queue_type=Route",
                            "r route_destinations = q",
                            "q from_route_only = True",
                            "q acl_users = \"ann,-bob@*.example\"",
                            way.get(2))
                    .doesNotContain("enabled = False");
        }
    }

    @Test
    void changesLeaveInForceWhatTheServerHasTightenedSince() throws IOException {
        Path site = exports.imported(PBS + "set server acl_user_enable=True, acl_users=\"ann,bob\"\n");
        Path now = exports.write("now.qmgr", PBS + """
            set server acl_user_enable=True, acl_users=ann, acl_host_enable=True, max_array_size=5
            set queue q acl_group_enable=True, acl_groups=a, from_route_only=True
            """);

        assertThat(exports.of(site, "pbs", "--since", now).file("changes.qmgr").lines())
                .isNotEmpty()
                .allMatch(line -> line.isEmpty() || line.startsWith("#"));
    }

    @Test
    void aNodeWithNoCoresIsGivenNoWork() throws IOException {
        Path site = exports.imported(PBS + "create node head\nset node head resources_available.ncpus = 0\n");

        assertThat(exports.of(site, "slurm").line("NodeName=head")).contains("State=DRAIN");
        assertThat(exports.of(site, "torque").file("cluster.qmgr")).contains("set node head state = offline");
    }

    @Test
    void aMachinesOwnPolicyStaysInForce() throws IOException {
        Path site = exports.imported(Path.of("src/test/htcondor/recorded/condor_status-policy.txt.gz"));
        List<String> own = List.of(
                "START = (Owner == \"ann\")",
                "RANK = (Owner == \"ann\") * 10",
                "PREEMPT = (LoadAvg > 9)",
                "KILL = True",
                "SUSPEND = True",
                "DedicatedScheduler = \"DedicatedScheduler@own\"");

        for (String setting : own) {
            String[] pair = setting.split(" = ", 2);
            assertThat(condorValue(setting, exports.of(site, "htcondor").file("machines.conf"), pair[0]))
                    .isEqualTo(pair[1]);
        }
        assertThat(exports.of(site, "slurm").line("PartitionName=main")).endsWith("State=INACTIVE");
        assertThat(exports.of(site, "pbs").file("cluster.qmgr")).contains("set node m1.example.org state = offline");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        queue q acl_user_enable=True, acl_users="ann,bob@*" | (Own) && stringListMember(TARGET.Owner, "ann,bob")
        server acl_user_enable=True, acl_users=ann          | (Own) && stringListMember(TARGET.Owner, "ann")
        queue q acl_group_enable=True, acl_groups=a         | False
        queue q acl_groups=a                                | Own
        """)
    void htcondorAdmitsNoMoreThanAMachinesQueuesDid(String statement, String start) throws IOException {
        Path site = exports.imported(PBS + "set " + statement + "\n");

        assertThat(condorValue("START = Own", exports.of(site, "htcondor").file("machines.conf"), "START"))
                .isEqualTo(start);
    }

    /** As the real program reads the export after the site's own file. */
    private String condorValue(String own, String exported, String name) throws IOException {
        Path configuration = exports.write("condor_config", own + "\n" + exported);
        return Processes.output(
                        Map.of(
                                "CONDOR_CONFIG",
                                configuration.toString(),
                                "_CONDOR_NO_DNS",
                                "True",
                                "_CONDOR_DEFAULT_DOMAIN_NAME",
                                "localhost",
                                "_CONDOR_NETWORK_INTERFACE",
                                "127.0.0.1"),
                        Prerequisites.program("condor_config_val"),
                        name)
                .strip();
    }
}
