package org.placewright.app.defaults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.placewright.app.support.Prerequisites;

/** Every site's configuration, imported and exported to its own scheduler, has each access list and limit that its text had. */
class SiteLimitsTest {
    private static final Pattern SLURM = Pattern.compile(
            "allow.*|deny.*|alloc.*|max.*|min.*|def(aulttime|mem.*|cpu.*)|qos|root.*|disableroot.*|reqresv|hidden|preemptmode|gracetime|overtimelimit|oversubscribe|shared|exclusive.*|tresbillingweights|state|alternate");
    private static final Pattern PBS = Pattern.compile(
            "acl_.*|max_.*|queued_jobs_threshold.*|resources_(max|min|default|available)\\..*|from_route_only|route_.*|queue_type|managers|operators|flatuid|query_other_jobs|resv_enable|preempt_.*|enabled|started|submit_hosts|disallowed_types");

    /** What Slurm assumes where a line says nothing. */
    private static final Pattern UNSTATED =
            Pattern.compile("(?i)\\w+=(ALL|NO|NONE|UNLIMITED|INFINITE|N/A|)|(minnodes|gracetime)=0");

    @TempDir
    Path folder;

    /** Each folder that holds a slurm.conf or a dump of qmgr, and the outputs that list queues. */
    static Stream<String> sites() throws IOException {
        Path data = Prerequisites.data("");
        try (Stream<Path> files = Files.walk(data)) {
            List<String> folders = files.filter(file -> file.getFileName()
                            .toString()
                            .matches(".*slurm\\.conf|nodes\\.conf|.*partition\\.conf|qmgr-print\\.txt"))
                    .map(file -> data.relativize(file.getParent()).toString())
                    .distinct()
                    .sorted()
                    .toList();
            return Stream.concat(
                    folders.stream(),
                    Stream.of(
                            "slurm/commands/osc-owens-scontrol-partition.txt",
                            "slurm/commands/slurmweb-25.11-nodes.json slurm/commands/slurmweb-25.11-partitions.json",
                            "recorded/slurm/24.11/scontrol-partitions.txt",
                            "recorded/slurm/24.11/scontrol-partitions.json",
                            "recorded/slurm/26.05/scontrol-partitions.txt",
                            "recorded/slurm/26.05/scontrol-partitions.json",
                            "pbs/pbsnodes_a_nbc.txt pbs/qmgr_print_server_nbc.txt",
                            "pbs/qstat_Bf_alcf.json pbs/qstat_Qf_alcf.json",
                            "pbs/pbsnodes_vnodes.json pbs/qstat_Bf_alcf.json pbs/qstat_Qf_alcf.json"));
        }
    }

    @ParameterizedTest
    @MethodSource("sites")
    void aRealSiteKeepsThem(String site) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String name : site.split(" ", -1)) {
            try (Stream<Path> found = Files.walk(Prerequisites.data(name), 1)) {
                found.filter(file -> Files.isRegularFile(file)
                                && (file.endsWith(name)
                                        || file.toString().matches(".*(\\.conf|qmgr-print\\.txt|pbsnodes-av\\.txt)")))
                        .sorted()
                        .forEach(files::add);
            }
        }
        assertKept(files, site.contains("pbs") ? "pbs" : "slurm");
    }

    @Test
    void defaultsThatNoPartitionFollowsLimitTheOneThatAnExportAdds() throws IOException {
        Exports exports = new Exports(folder);
        Path out = exports.of(
                        exports.imported("NodeName=n1\nPartitionName=default MaxTime=60 AllowGroups=a\n"), "slurm")
                .folder();

        assertThat(ReferenceParser.of(List.of(out.resolve("nodes.conf"))).get("partition main"))
                .containsEntry("maxtime", "60")
                .containsEntry("allowgroups", "a");
    }

    @Test
    void aTorqueServerKeepsThem() throws IOException {
        Path script = new Exports(folder).write("server.qmgr", """
            create queue short queue_type=Execution
            set queue short acl_user_enable = True
            set queue short acl_users = ann
            set queue short acl_users += -bob@*.example.org
            set queue short acl_logic_or = True
            set queue short max_user_queuable = 5
            set queue short max_running = 0
            set queue short resources_max.walltime = 00:00:00
            set queue short resources_max.nodes = 4:ppn=8
            set queue short disallowed_types = interactive
            set queue short enabled = True
            set queue short started = False
            set server acl_host_enable = True
            set server acl_hosts = head
            set server acl_hosts += login
            set server managers = root@head
            set server submit_hosts = login
            set server max_job_array_size = 100
            set server resources_available.nodect = 9
            set server next_job_number = 77
            """);

        assertKept(List.of(Prerequisites.data("torque/server_priv_nodes_g0rg0n"), script), "torque");
    }

    private void assertKept(List<Path> files, String target) throws IOException {
        Map<String, Map<String, String>> original = ReferenceParser.of(files);

        Exports exports = new Exports(folder);
        for (String between : List.of("site.yaml", "site.db")) {
            Path out = exports.of(exports.into(between, files.toArray(Path[]::new)), target)
                    .folder();
            Map<String, Map<String, String>> exported =
                    ReferenceParser.of(List.of(out.resolve(target.equals("slurm") ? "nodes.conf" : "cluster.qmgr")));
            // scontrol prints the cluster's mode for every partition.
            boolean neverPreempts = original.values().stream()
                    .allMatch(
                            settings -> settings.containsKey("totalcpus") && "OFF".equals(settings.get("preemptmode")));
            assertThat(exported).isNotEmpty();
            original.forEach((object, settings) -> {
                assertThat(exported).containsKey(object);
                assertThat(limits(object, exported.get(object)))
                        .as("%s through %s", object, between)
                        .containsAll(limits(object, settings).stream()
                                .filter(limit -> !(neverPreempts && limit.equals("preemptmode=off")))
                                .toList());
            });
        }
    }

    private static List<String> limits(String object, Map<String, String> settings) {
        boolean slurm = object.startsWith("partition");
        return settings.entrySet().stream()
                .filter(setting ->
                        (slurm ? SLURM : PBS).matcher(setting.getKey()).matches())
                .filter(setting -> !(slurm
                        && UNSTATED.matcher(setting.getKey() + "=" + setting.getValue())
                                .matches()))
                .map(setting -> setting.getKey() + "="
                        + (slurm && setting.getKey().matches("(max|default)time")
                                ? Long.toString(seconds(setting.getValue()))
                                : setting.getValue().toLowerCase(Locale.ROOT)))
                .toList();
    }

    /** Slurm's times: a lone number is minutes, and after days or in three parts the first is hours. */
    private static long seconds(String time) {
        String[] days = time.split("-", -1);
        String[] parts = days[days.length - 1].split(":", -1);
        long unit = days.length == 2 || parts.length == 3 ? 3600 : 60;
        long seconds = days.length == 2 ? Long.parseLong(days[0]) * 86_400 : 0;
        for (String part : parts) {
            seconds += Long.parseLong(part) * unit;
            unit /= 60;
        }
        return seconds;
    }
}
