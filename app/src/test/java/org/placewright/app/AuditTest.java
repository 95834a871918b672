package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.RecordedDay;
import org.placewright.model.text.HostList;

class AuditTest {
    private static final String HEADING =
            "JobID|User|Partition|State|Submit|Start|End|Timelimit|NCPUS|ReqTRES|NodeList\n";

    @TempDir
    Path folder;

    /** Two leaves of three nodes with four cores each. Only n6 has much memory, and the queue left has only the first leaf and n4. */
    private Path site() throws IOException {
        return Files.writeString(folder.resolve("site.yaml"), """
            placewright: 1
            nodes: [{names: 'n[1-5]', cores: 4, memory: 4GB}, {names: n6, cores: 4, memory: 64GB}]
            switches: [{name: a, nodes: 'n[1-3]'}, {name: b, nodes: 'n[4-6]'}, {name: top, children: 'a,b'}]
            queues: {all: {nodes: 'n[1-6]', maxTime: 1d, default: true}, left: {nodes: 'n[1-4]'}}
            """);
    }

    /** Times are minutes. */
    private static String run(int id, String queue, int start, int end, int cores, String nodes) {
        return run(id, "ann", queue, "COMPLETED", start, end, "00:30:00", cores, "", nodes);
    }

    private static String run(
            int id,
            String user,
            String queue,
            String state,
            int start,
            int end,
            String limit,
            int cores,
            String tres,
            String nodes) {
        long origin = 1_700_000_000;
        return Stream.of(
                        id,
                        user,
                        queue,
                        state,
                        origin,
                        origin + 60L * start,
                        origin + 60L * end,
                        limit,
                        cores,
                        tres,
                        nodes)
                .map(String::valueOf)
                .collect(Collectors.joining("|", "", "\n"));
    }

    private JsonNode audit(String... runs) throws IOException {
        return Outcome.done(
                        "audit",
                        site(),
                        Files.writeString(folder.resolve("sacct.txt"), HEADING + String.join("", runs)),
                        "--json")
                .json();
    }

    private static String figures(JsonNode audit) {
        return Stream.of(
                        "jobs",
                        "multiNodeJobs",
                        "jobsOverSeveralLeaves",
                        "jobsSpreadNeedlessly",
                        "meanHops",
                        "compactMeanHops")
                .map(key -> audit.get(key).toString())
                .collect(Collectors.joining(" "));
    }

    private static List<String> codes(JsonNode audit) {
        return audit.get("findings")
                .valueStream()
                .map(finding -> finding.get("code").asText())
                .toList();
    }

    @Test
    void aSpreadIsNeedlessOnlyIfCloserNodesHadRoomThen() throws IOException {
        JsonNode free = audit(run(1, "left", 0, 10, 8, "n[1-2]"), run(2, "left", 10, 20, 8, "n[3-4]"));
        assertThat(figures(free)).isEqualTo("2 2 1 1 1.0 0.0");
        assertThat(codes(free)).containsExactly("needless-spread", "compact-is-closer");
        assertThat(free.at("/worstSpread/0/job").asText() + free.at("/worstSpread/0/free/leaves"))
                .isEqualTo("2[\"a\"]");

        JsonNode busy = audit(run(1, "left", 0, 11, 8, "n[1-2]"), run(2, "left", 10, 20, 8, "n[3-4]"));
        assertThat(figures(busy)).isEqualTo("2 2 1 0 1.0 1.0");
        assertThat(codes(busy)).containsExactly("fragmentation");

        assertThat(figures(audit(run(1, "all", 0, 11, 8, "n[1-2]"), run(2, "all", 10, 20, 8, "n[3-4]"))))
                .as("its queue has the other leaf")
                .isEqualTo("2 2 1 1 1.0 0.0");
        assertThat(figures(audit(run(1, "left", 0, 11, 4, "n[1-2]"), run(2, "left", 10, 20, 4, "n[3-4]"))))
                .as("the nodes are shared")
                .isEqualTo("2 2 1 1 1.0 0.0");
        assertThat(figures(audit(
                        run(1, "ann", "left", "COMPLETED", 0, 11, "00:30:00", 4, "cpu=4,mem=6G", "n[1-2]"),
                        run(2, "ann", "left", "COMPLETED", 10, 20, "00:30:00", 4, "cpu=4,mem=6G", "n[3-4]"))))
                .as("but not their memory")
                .isEqualTo("2 2 1 0 1.0 1.0");
    }

    @Test
    void eachRunOfAPreemptedJobCountsAndStrangeNodesAreNamed() throws IOException {
        JsonNode audit = audit(
                run(1, "ann", "all", "PREEMPTED", 0, 1, "1-00:00:00", 8, "", "n[3-4]"),
                run(1, "all", 5, 30, 8, "n1.example.org,n2"),
                run(2, "all", 0, 30, 8, "n5,x9"),
                run(3, "all", 40, 40, 4, "None assigned"));
        assertThat(figures(audit)).isEqualTo("3 3 1 1 1.0 0.0");
        assertThat(audit.get("jobsFarBelowLimit").asInt()).isZero();
        assertThat(audit.get("findings").get(2).toString()).contains("nodes-not-in-fabric", "x9");
    }

    @Test
    void longLimitsAreTracedToUsersAndToTheQueueAndNamesStayText() throws IOException {
        JsonNode audit = audit(IntStream.range(0, 12)
                .mapToObj(id ->
                        run(id + 1, "<b>eve", "all", "COMPLETED", 20 * id, 20 * id + 20, "1-00:00:00", 4, "", "n1"))
                .toArray(String[]::new));
        assertThat(codes(audit)).containsExactly("long-time-limits", "queue-time-as-limit");
        assertThat(audit.get("findings").toString()).contains("<b>eve (1,136 core hours)", "default time of about 30m");
        Outcome.done("audit", site(), folder.resolve("sacct.txt"), "-o", folder.resolve("audit.html"));
        assertThat(Files.getPosixFilePermissions(folder.resolve("audit.html")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(folder.resolve("audit.html"))
                .content()
                .contains("&lt;b&gt;eve")
                .doesNotContain("<b>", "<script", "src=", "href=");
    }

    @Test
    void aLogWithoutNodesHasNoFiguresForThem() {
        assertThat(figures(Outcome.done("audit", "cube-16", "cube-16", "--json").json()))
                .isEqualTo("600 null null null null null");
    }

    @Test
    void aMonthOfTorqueHasTheRunsThatItsEndRecordsShow() throws IOException {
        Path log = Prerequisites.data("torque/vsc-thinking-2016-06.torque.gz");
        Map<String, Set<String>> enclosures = new TreeMap<>();
        try (InputStream in = new GZIPInputStream(Files.newInputStream(log))) {
            Pattern.compile("[=+]((r\\d+(?:i\\d+)?)n\\d+)/")
                    .matcher(new String(in.readAllBytes(), StandardCharsets.ISO_8859_1))
                    .results()
                    .forEach(node -> enclosures
                            .computeIfAbsent(node.group(2), any -> new TreeSet<>())
                            .add(node.group(1)));
        }
        Path topology = Files.writeString(
                folder.resolve("topology.conf"),
                enclosures.entrySet().stream()
                                .map(one -> "SwitchName=" + one.getKey() + " Nodes=" + String.join(",", one.getValue())
                                        + "\n")
                                .collect(Collectors.joining())
                        + "SwitchName=top Switches=" + String.join(",", enclosures.keySet()) + "\n");
        Outcome.done("import", topology, "-o", folder.resolve("vsc.yaml"));
        JsonNode audit =
                Outcome.done("audit", folder.resolve("vsc.yaml"), log, "--json").json();
        assertThat(figures(audit)).startsWith("9257 1584 533 ");
        assertThat(audit.at("/findings/0/advice").asText()).contains("placement sets");
    }

    @Test
    void aDayOfSlurmHasTheFiguresOfAPlainCount() throws IOException {
        Path day = Prerequisites.data("recorded/slurm-days/tree");
        // Sixteen nodes are on a leaf, and four leaves in the first pod. The g nodes have the ninth leaf.
        List<int[]> leaves = Files.readAllLines(day.resolve("sacct.txt")).stream()
                .skip(1)
                .map(line -> HostList.expand(line.substring(line.lastIndexOf('|') + 1)).stream()
                        .mapToInt(node -> node.startsWith("g") ? 8 : (Integer.parseInt(node.substring(1)) - 1) / 16)
                        .toArray())
                .filter(own -> own.length > 1)
                .toList();
        double hops = leaves.stream()
                .mapToDouble(own -> IntStream.of(own)
                                .flatMap(one -> IntStream.of(own)
                                        .map(other -> one == other ? 0 : (one < 4) == (other < 4) ? 2 : 4))
                                .sum()
                        / (own.length * (own.length - 1.0)))
                .average()
                .orElseThrow();
        JsonNode audit = Outcome.done("audit", RecordedDay.site(day, folder), day.resolve("sacct.txt"), "--json")
                .json();
        assertThat(figures(audit))
                .startsWith("1100 " + leaves.size() + " "
                        + leaves.stream()
                                .filter(own -> IntStream.of(own).distinct().count() > 1)
                                .count() + " ");
        assertThat(audit.get("meanHops").asDouble()).isCloseTo(hops, within(1e-6));
        assertThat(audit.get("compactMeanHops").asDouble()).isLessThan(0.8 * hops);
        assertThat(Stream.of("bySize", "byQueue", "byUser")
                        .map(key -> audit.get(key)
                                .valueStream()
                                .mapToInt(group -> group.get("multiNodeJobs").asInt())
                                .sum()))
                .containsOnly(leaves.size());
    }

    @Test
    void theNodesOfARunThatHadNotEndedOrThatHadAStrangeNodeWereNotFree() throws IOException {
        String spread = run(2, "left", 10, 20, 8, "n[3-4]");
        assertThat(figures(audit("1|ann|left|RUNNING|1700000000|1700000000|Unknown|00:30:00|8||n[1-2]\n", spread)))
                .isEqualTo("1 1 1 0 2.0 2.0");
        assertThat(figures(audit(run(1, "left", 0, 30, 12, "n[1-2],x9"), spread)))
                .isEqualTo("2 2 1 0 2.0 2.0");

        String record =
                "03/01/2026 10:00:00;%s;%d.srv;user=ann queue=left ctime=1772350000 start=%d exec_host=%s/0-3+%s/0-3 Resource_List.walltime=01:00:00%s\n";
        Path log = Files.writeString(
                folder.resolve("20260301"),
                record.formatted("S", 1, 1772350000, "n1", "n2", "")
                        + record.formatted("S", 2, 1772350100, "n3", "n4", "")
                        + record.formatted("E", 2, 1772350100, "n3", "n4", " end=1772350200"));
        JsonNode ofTorque = Outcome.done("audit", site(), log, "--json").json();
        assertThat(figures(ofTorque)).isEqualTo("1 1 1 0 2.0 2.0");
        assertThat(ofTorque.get("skipped").asInt()).isOne();
    }

    @Test
    void theLeavesOfNodesThatTheClusterLacksAreNotKnownButADomainMakesNoDifference() throws IOException {
        assertThat(figures(audit(run(1, "all", 0, 10, 8, "x[1-2]")))).isEqualTo("1 1 null null null null");

        Path withDomain = Files.writeString(
                folder.resolve("domain.yaml"),
                "placewright: 1\nnodes: [{names: 'x[1-2].example.org', cores: 4}]\nswitches: [{name: a, nodes: 'x[1-2].example.org'}]\n");
        assertThat(figures(Outcome.done("audit", withDomain, folder.resolve("sacct.txt"), "--json")
                        .json()))
                .isEqualTo("1 1 0 0 0.0 0.0");
    }
}
