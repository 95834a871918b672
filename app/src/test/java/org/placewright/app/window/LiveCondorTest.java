package org.placewright.app.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.placewright.app.support.CondorPool.DOMAIN;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.CondorPool;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Processes;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Shell;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Sample;
import org.placewright.model.workspace.Snapshot;
import org.placewright.model.workspace.Workspace;
import org.placewright.views.common.Focus;

/**
 * Everything that needs HTCondor's daemons, on one pool that is configured by an export. Each test changes only its own machines.
 * cn03 has static slots and evicts at any stop, cn04 has HTCondor's default retirement time of 0, and cn05 has GPUs of two types.
 */
class LiveCondorTest {
    private static final String DESIGN = """
            placewright: 1
            name: lab
            nodes:
              - {names: 'cn[01-04].example.org', cores: 4, memory: 4GB, attributes: {rack: 1}}
              - {names: cn05.example.org, cores: 4, memory: 4GB, gpus: 3}
            switches:
              - {name: leaf1, nodes: 'cn[01-02].example.org'}
              - {name: leaf2, nodes: 'cn[03-05].example.org'}
              - name: spine
            links:
              - {from: 'leaf[1-2]', to: spine}
            tags:
              ecc: cn[01-02,04].example.org
            """;
    private static final Map<String, String> OWN_CONFIGURATION = Map.of(
            "cn03", "use FEATURE : StaticSlots\nMAXJOBRETIREMENTTIME = -1",
            "cn04", "MAXJOBRETIREMENTTIME = 0",
            "cn05", "MACHINE_RESOURCE_INVENTORY_GPUs = $(LIBEXEC)/condor_gpu_discovery -simulate:2,2,3,1 -properties");

    @TempDir
    static Path shared;

    private static CondorPool pool;
    private static Path design;

    @TempDir
    Path own;

    @BeforeAll
    static void startPool() throws IOException, InterruptedException {
        pool = new CondorPool(shared);
        pool.start("sub2", "SCHEDD", "");
        design = Files.writeString(shared.resolve("lab.yaml"), DESIGN);
        for (String configuration : exported(design, shared.resolve("export"))) {
            for (String machine : machines(configuration)) {
                String host = machine.replace(DOMAIN, "");
                pool.start(host, "STARTD", configuration + OWN_CONFIGURATION.getOrDefault(host, "") + "\n");
            }
        }
        pool.awaitSlots(8, "State == \"Unclaimed\"");
        pool.submit("alice", "head", 1, on("cn01"), "request_cpus = 1 + 2", "request_memory = 1000");
        pool.submit("alice", "head", 1, on("cn04"));
        pool.submit("alice", "head", 1, "hold = true", "request_gpus = 2", "batch_name = a\tb \"c\" d\\e");
        pool.submit("bob", "sub2", 2, on("cn03"), "accounting_group = physics", "priority = -5");
        pool.submit(
                "bob",
                "sub2",
                1,
                "request_gpus = 1",
                "require_gpus = DeviceName == \"TITAN RTX\"",
                "max_job_retirement_time = 60");
        pool.awaitSlots(5, "Activity == \"Busy\"");
    }

    @AfterAll
    static void stopPool() throws IOException {
        if (pool != null) {
            pool.close();
        }
    }

    @Nested
    class InTheConsole extends WindowTestBase {
        @Test
        void aJobOutlivesADrainAndTheFreeFiguresAreTheSlotsOwn() {
            CliWorkspace site = connected("head");
            open(Location.of(site.workspace().toString()));
            click("mode-live");
            type("live-interval", "1s");
            confirm();
            awaitText("live-state", "Live: HTCondor on this machine");
            await("the slots' free figures", () -> shownAsFree().equals(freeInSlots()));
            assertThat(freeInSlots())
                    .containsEntry("cn01" + DOMAIN, List.of(1L, 3072L, 0L))
                    .containsEntry("cn05" + DOMAIN, List.of(3L, 3968L, 2L));

            String before = run("1.0");
            click("allow-changes");
            robot.interact(() -> window.model().orElseThrow().select(new Focus.Nodes(List.of("cn01" + DOMAIN))));
            click("drain");
            type("health-reason", "bad fan");
            awaitText("order-commands", "condor_drain -reason 'bad fan' cn01.example.org");
            confirm();

            assertStillRuns("cn01", "1.0", before);
            await(
                    "the drain on the map",
                    () -> window.model()
                            .orElseThrow()
                            .cluster()
                            .select("state:drained")
                            .contains(0));
            screenshot("live-condor");

            Outcome again = site.run("live", "drain", "cn0[1-2].example.org", "--reason", "firmware", "--yes");
            assertThat(again.err()).contains("Left as it is: cn01.example.org", "done");
            assertThat(pool.slots("Draining && PartitionableSlot", "Machine", "DrainReason"))
                    .containsExactlyInAnyOrder("cn01.example.org bad fan", "cn02.example.org firmware");

            site.run("live", "resume", "cn0[1-2].example.org", "--yes");
            assertThat(pool.slots("Draining", "Name")).isEmpty();
            assertThat(run("1.0")).isEqualTo(before);
        }

        private Map<String, List<Long>> shownAsFree() {
            Snapshot shown = window.model().orElseThrow().snapshot();
            Map<String, List<Long>> free = new TreeMap<>();
            for (int node = 0; node < shown.cluster().nodes().size(); node++) {
                int index = node;
                free.put(
                        shown.cluster().nodes().get(node).name(),
                        ResourceKind.DECLARED.stream()
                                .map(kind -> shown.cluster()
                                                .nodes()
                                                .get(index)
                                                .hardware()
                                                .amount(kind)
                                        - shown.usage().amount(kind, index))
                                .toList());
            }
            return free;
        }
    }

    @Test
    void aPoolThatAnExportConfiguredRunsAsDesigned() {
        assertThat(connected("head").run("live", "status").out()).contains("It runs as designed");
    }

    @Test
    void aHostWithoutAScheddSeesEveryScheddsJobs() {
        Map<String, JsonNode> jobs = capturedJobs(connected("cn01"));

        assertThat(jobs).containsKeys("1.0@head.example.org", "3.0@head.example.org", "1.0@sub2.example.org");
        assertThat(values(jobs.get("1.0@head.example.org"), "user", "cores", "memoryMiB", "gpus"))
                .isEqualTo("alice 3 1024 0");
        assertThat(values(jobs.get("1.0@sub2.example.org"), "user", "account", "priority", "memoryMiB"))
                .isEqualTo("bob physics -5 1024");
        assertThat(values(jobs.get("3.0@head.example.org"), "state", "gpus", "name"))
                .isEqualTo("held 2 a\tb \"c\" d\\e");
        assertThat(connected("cn01").attempt("live", "cancel", "1.0", "--yes").err())
                .contains("several schedds have a job 1.0", "1.0@sub2.example.org");
    }

    @Test
    void aCancelGoesToTheJobsOwnSchedd() {
        Outcome cancel = connected("head").run("live", "cancel", "1.1", "--yes");

        assertThat(cancel.out()).contains("condor_rm -name sub2.example.org 1.1");
        assertThat(pool.run(
                                "condor_q",
                                "-global",
                                "-allusers",
                                "-constraint",
                                "ClusterId == 1 && JobStatus == 2",
                                "-af",
                                "Owner",
                                "ProcId")
                        .lines())
                .containsExactlyInAnyOrder("alice 0", "bob 0");
    }

    @Test
    void aMachineThatWouldEvictIsStoppedPeacefullyAndStaysInTheDesign() {
        CliWorkspace site = connected("head");
        capturedJobs(site);

        String before = run("2.0");

        Outcome drain = site.run("live", "drain", "cn04.example.org", "--reason", "it's \"loud\" $HOME", "--yes");
        assertThat(drain.err()).contains("condor_drain would evict the jobs", "done");
        assertStillRuns("cn04", "2.0", before);
        capturedJobs(site);
        assertThat(values(site.run("health", "--json").json().get("nodes").get(0), "state", "reason", "draining"))
                .isEqualTo("drained it's \"loud\" $HOME true");

        site.run("live", "cancel", "2.0", "--yes");
        pool.awaitSlots(0, "Machine == \"cn04.example.org\"");
        capturedJobs(site);
        assertThat(site.run("nodes", "--where", "state:down & ecc & cores=4 & memory=4GB & rack=1")
                        .out())
                .contains("cn04.example.org");
        assertThat(site.run("live", "status").out()).contains("It runs as designed");

        site.run("live", "resume", "cn04.example.org", "--yes");
        pool.awaitSlots(1, "Machine == \"cn04.example.org\" && State == \"Unclaimed\"");
    }

    @Test
    void aDrainThatWouldEvictAJobIsRefused() {
        Outcome drain =
                connected("head").attempt("live", "drain", "cn0[2,3,5].example.org", "--reason", "fan", "--yes");

        assertThat(drain.exit()).isNotZero();
        assertThat(drain.err())
                .contains("nothing was changed", "cannot drain cn[03,05].example.org", "max_job_retirement_time");
        assertThat(pool.slots(
                        "Requirements =?= false && stringListMember(Machine, \"cn02.example.org,cn03.example.org,cn05.example.org\")",
                        "Name"))
                .isEmpty();
    }

    @Test
    void aScheddThatDoesNotAnswerKeepsItsJobs() {
        pool.start("sub3", "SCHEDD", "MASTER_BACKOFF_CONSTANT = 3600\n");
        Processes.await(
                () -> "the third schedd",
                () -> pool.run("condor_status", "-schedd", "-af", "Name").contains("sub3"));
        pool.submit("bob", "sub3", 1, "hold = true");
        CliWorkspace site = connected("head");
        Processes.await(() -> "its job", () -> capturedJobs(site).containsKey("1.0@sub3.example.org"));

        pool.kill("sub3", "SchedLog");
        Outcome capture = Outcome.done("capture", "--into", site.workspace());
        pool.runWith(
                "MyType = \"Query\"\nTargetType = \"Scheduler\"\nName = \"sub3.example.org\"\nRequirements = Name == \"sub3.example.org\"\n",
                "condor_advertise",
                "INVALIDATE_SCHEDD_ADS");

        assertThat(capture.err()).contains("the schedd on sub3.example.org did not answer");
        assertThat(site.run("jobs", "--json").json().findValuesAsText("externalId"))
                .contains("1.0@sub3.example.org", "1.0", "3.0");
    }

    /** It waits in vain for the machine that has refused. */
    @Tag("long")
    @Test
    void aPartialFailureSaysWhichMachinesChanged() {
        pool.start(
                "cn06", "STARTD", "STARTD.ALLOW_ADMINISTRATOR = nobody@*\nSEC_ENABLE_REMOTE_ADMINISTRATION = false\n");
        pool.start("cn07", "STARTD", "");
        pool.awaitSlots(2, "regexp(\"cn0[67]\", Machine)");

        Outcome drain = connected("head").attempt("live", "drain", "cn0[6-7].example.org", "--reason", "fan", "--yes");
        Stream.of("cn06", "cn07").forEach(host -> pool.run("condor_off", "-master", "-name", host + DOMAIN));
        pool.awaitSlots(0, "regexp(\"cn0[67]\", Machine)");
        Processes.await(
                () -> "their masters to end",
                () -> !pool.run("condor_status", "-master", "-af", "Name").matches("(?s).*cn0[67].*"));

        assertThat(drain.exit()).isNotZero();
        assertThat(drain.err()).contains("failed in part", "Drained: cn07.example.org; not drained: cn06.example.org");
    }

    @Test
    void everyExportStartsADaemonThatPublishesWhatWasWritten() throws IOException {
        String elsewhere = "COLLECTOR_HOST = head2.example.org:17300\n";
        pool.startManager("head2", "COLLECTOR", elsewhere);
        Map<String, String> configurations = new TreeMap<>();
        for (Sample sample : EnumSet.complementOf(EnumSet.of(Sample.HYPERCUBE_12D))) {
            configurations.put(
                    sample.id(), exported(sample.id(), own.resolve(sample.id())).get(0));
        }
        configurations.put(
                "awkward", exported(awkwardSite(), own.resolve("awkward")).get(0));
        configurations.forEach((host, configuration) -> pool.start(host, "STARTD", configuration + elsewhere));

        configurations.forEach((host, configuration) -> {
            String[] query = {"condor_status", "-pool", "head2.example.org:17300", "-long", host + DOMAIN};
            Processes.await(
                    () -> host + " to start: " + pool.file("/var/" + host + DOMAIN + "/log/StartLog"),
                    () -> pool.run(query).contains("\"Unclaimed\""));
            String ad = pool.run(query);
            assertThat(ad).contains("\nStart = true\n", "\nCpus = " + setting(configuration, "NUM_CPUS") + "\n");
            assertThat(ad.lines().map(line -> line.split(" ", 2)[0]).collect(Collectors.toSet()))
                    .containsAll(
                            Words.list(setting(configuration, "STARTD_ATTRS").replace("$(STARTD_ATTRS),", "")));
            assertThat(pool.file("/var/" + host + DOMAIN + "/log/StartLog"))
                    .doesNotContain("CONFIGURATION PROBLEM", " ERROR ");
        });
        assertThat(pool.run(
                                "condor_status",
                                "-pool",
                                "head2.example.org:17300",
                                "awkward" + DOMAIN,
                                "-af:n",
                                "note",
                                "twice",
                                "Owner",
                                "ecc && ECC_2")
                        .lines()
                        .map(String::strip))
                .containsExactly("$(LOG) \"x\" # é_", "$_(x)", "undefined", "true");
    }

    @Test
    void checkFindsWhatKeepsADaemonFromStarting() throws IOException {
        String sound = exported(
                        Files.writeString(own.resolve("one.yaml"), "nodes: [{names: n1, cores: 2, memory: 1GB}]"),
                        own.resolve("one"))
                .get(0);
        List<String> edits = new ArrayList<>(Files.readAllLines(Path.of("src/test/htcondor/edits.txt")));
        edits.removeIf(line -> line.startsWith("#"));
        Collections.shuffle(edits, new Random(Long.getLong("placewright.seed", 16)));
        SoftAssertions softly = new SoftAssertions();
        for (int at = 0; at < (Boolean.getBoolean("placewright.long") ? edits.size() : 20); at++) {
            String configuration = sound + edits.get(at).replace("⏎", "\n") + "\n";
            Path cluster = Outcome.imported(
                    Files.createDirectory(own.resolve("edit" + at)),
                    Files.writeString(own.resolve("edit" + at + ".conf"), configuration));

            softly.assertThat(Outcome.of("check", cluster).exit() == 0)
                    .as(edits.get(at))
                    .isEqualTo(pool.startsDaemon("edit" + at, configuration));
        }
        softly.assertAll();
    }

    /**
     * Its tags are named after every knob, listed or only to be found in the programs, after every attribute of a slot and of a job,
     * and after ClassAd's reserved words.
     */
    private Path awkwardSite() throws IOException {
        String names = Stream.of(
                        pool.run("condor_config_val", "-dump"),
                        pool.run(
                                        "sh",
                                        "-c",
                                        "grep -aohE '[A-Z]+(_[A-Z0-9]+)+' /usr/sbin/condor_startd /usr/lib/libcondor_utils*.so")
                                .replace("\n", " =\n"),
                        pool.run("condor_status", "-long"),
                        pool.run("condor_q", "-allusers", "-long"),
                        "true =\nerror =\nis =\nisnt =\nparent =\nmy =\ntarget =\nundefined =\nuse =\nif =\nECC =\n256g =\nm7.large =")
                .flatMap(String::lines)
                .filter(line -> line.matches("[\\w.]+ =.*") && !line.matches("(rack|YOU_MUST_CHANGE\\w+) .*"))
                .map(line -> "'" + line.split(" ", 2)[0] + "'")
                .distinct()
                .collect(Collectors.joining(", "));
        return Files.writeString(own.resolve("awkward.yaml"), """
                name: 'ends with \\'
                nodes:
                  - names: n1
                    cores: 2
                    memory: 1GB
                    attributes: {note: '$(LOG) "x" # é\\', twice: '$$(x)', empty: '', huge: 123456789012345678901234567890, tiny: 0.000000001, below: -3}
                    tags: [%s]
                """.formatted(names));
    }

    private static String setting(String configuration, String knob) {
        return configuration
                .lines()
                .filter(line -> line.startsWith(knob + " = "))
                .findFirst()
                .orElseThrow()
                .substring(knob.length() + 3);
    }

    /** An evicted job would have left its slot as soon as that began to retire. */
    private static void assertStillRuns(String host, String job, String before) {
        pool.awaitSlots(
                1,
                "Machine == \"" + host + DOMAIN
                        + "\" && State == \"Claimed\" && Activity == \"Retiring\" && RetirementTimeRemaining > 1000000000");
        assertThat(run(job)).startsWith("2 ").isEqualTo(before);
    }

    /** The status of one of head's jobs, how often it has been given a slot, and when last. */
    private static String run(String job) {
        return pool.run("condor_q", "-allusers", job, "-af", "JobStatus", "NumShadowStarts", "JobCurrentStartDate")
                .strip();
    }

    private static Map<String, List<Long>> freeInSlots() {
        Map<String, List<Long>> free = new TreeMap<>();
        String ifFree = "State == \"Unclaimed\" ? (%s ?: 0) : 0";
        for (String slot : pool.slots(
                "true", "Machine", ifFree.formatted("Cpus"), ifFree.formatted("Memory"), ifFree.formatted("GPUs"))) {
            List<String> words = List.of(slot.split(" ", -1));
            List<Long> before = free.getOrDefault(words.get(0), List.of(0L, 0L, 0L));
            free.put(
                    words.get(0),
                    IntStream.range(0, 3)
                            .mapToObj(at -> before.get(at) + Long.parseLong(words.get(at + 1)))
                            .toList());
        }
        return free;
    }

    private CliWorkspace connected(String host) {
        try {
            CliWorkspace site = CliWorkspace.of(Files.createTempDirectory(own, host), design);
            Connection connection = pool.connection(host);
            try (Workspace workspace = Workspace.open(site.workspace())) {
                workspace
                        .site()
                        .remember(connection, Reading.take(new Shell(connection, Shell.DEFAULT_TIMEOUT, false)));
            }
            return site;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Map<String, JsonNode> capturedJobs(CliWorkspace site) {
        Outcome.done("capture", "--into", site.workspace());
        return site.run("jobs", "--json")
                .json()
                .valueStream()
                .collect(Collectors.toMap(job -> job.get("externalId").asText(), job -> job));
    }

    private static String values(JsonNode job, String... keys) {
        return Stream.of(keys).map(key -> job.get(key).asText()).collect(Collectors.joining(" "));
    }

    private static String on(String host) {
        return "requirements = Machine == \"" + host + DOMAIN + "\"";
    }

    private static List<String> exported(Object cluster, Path folder) throws IOException {
        Outcome.done("export", cluster, "--to", "htcondor", "-o", folder);
        List<String> configurations = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.conf")) {
            for (Path file : files) {
                configurations.add(Files.readString(file));
            }
        }
        return configurations;
    }

    private static List<String> machines(String configuration) {
        return HostList.expand(setting(configuration, "PLACEWRIGHT_MACHINES"));
    }
}
