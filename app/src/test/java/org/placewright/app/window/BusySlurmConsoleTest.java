package org.placewright.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.ListView;
import javafx.scene.control.TitledPane;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.SlurmSandbox;
import org.placewright.app.support.Sshd;
import org.placewright.model.text.Dates;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.navigation.Panel;
import org.placewright.views.search.Search;

/** An operator's morning on a real Slurm with limits, licences, a reservation, and nodes that are down and draining. Figures are held to Slurm's own. */
class BusySlurmConsoleTest extends WindowTestBase {
    @TempDir
    static Path shared;

    private static SlurmSandbox slurm;
    private static final Map<String, String> JOBS = new HashMap<>();

    @BeforeAll
    static void startSlurm() throws IOException {
        Path site = BusySite.configuredIn(shared.resolve("slurm"));
        slurm = SlurmSandbox.startWithAccounting(site);
        new BusySite(slurm, JOBS).fill();
    }

    @AfterAll
    static void stopSlurm() throws IOException {
        if (slurm != null) {
            slurm.close();
        }
    }

    private void connect() {
        click("welcome-connect");
        type("live-ssh-config", slurm.sshConfig("root").toString());
        await(
                "the hosts",
                () -> stage.getScene().lookup("#live-places") instanceof ListView<?> places
                        && places.getItems().contains(Sshd.HOST));
        clickText("live-places", Sshd.HOST);
        type("live-interval", "1h");
        confirm();
        awaitText("live-state", "Live: Slurm on " + Sshd.HOST);
        settle();
    }

    @Test
    void itSaysWhyItCannotConnectAndTheNextStartReturnsToTheCluster() {
        click("welcome-connect");
        type("live-ssh-config", slurm.sshConfig("root").toString());
        type("live-host", Sshd.STRANGER);
        click("sheet-confirm");
        awaitText("live-host-error", "Host key verification failed");
        assertThat(text("live-host-error")).contains("Cannot reach stranger", "Run ssh to this host once");
        click("sheet-cancel");

        connect();
        assertThat(read(stage::getTitle)).startsWith("sandbox");
        restart();
        awaitText("live-state", "Live: Slurm on " + Sshd.HOST);
        awaitText("figure-nodes", "27");

        click("disconnect");
        restart();
        assertThat(texts("welcome")).contains("sandbox.db");
    }

    @Test
    void eachFigureOfTheOverviewIsSlurmsOwnAndLeadsToWhatItCounts() {
        connect();
        List<Long> nodes = figures(slurm.run("sinfo", "-h", "-o", "%F"));
        List<Long> cores = figures(slurm.run("sinfo", "-h", "-o", "%C"));
        assertCapacity("nodes", nodes, Words::number);
        assertCapacity("cores", cores, Words::number);
        assertCapacity("memory", byNode("Memory", "AllocMem", "(\\d+)"), Sizes::roughMebibytes);
        for (String type : List.of("a100", "h100")) {
            assertCapacity(type + "-gpus", byNode("Gres", "GresUsed", type + ":(\\d+)"), Words::number);
        }

        assertJobs("running", "-t", "R");
        assertJobs("waiting", "-t", "PD");
        List<String> reasons =
                slurm.run("squeue", "-h", "-r", "-t", "PD", "-o", "%r").lines().toList();
        Map.of(
                        "resources",
                        "Resources",
                        "priority",
                        "Priority",
                        "limit",
                        "AssocGrpCpuLimit",
                        "licence",
                        "Licenses",
                        "held",
                        "JobHeldUser",
                        "impossible",
                        "PartitionTimeLimit")
                .forEach((cause, reason) -> assertLeads("waiting-" + cause, Collections.frequency(reasons, reason)));
        for (String queue : List.of("batch", "gpu")) {
            assertJobs("running-in-" + queue, "-t", "R", "-p", queue);
            assertJobs("waiting-in-" + queue, "-t", "PD", "-p", queue);
            List<Long> own = figures(slurm.run("sinfo", "-h", "-p", queue, "-o", "%C"));
            assertThat(text("figure-load-" + queue)).isEqualTo(Math.round(100.0 * own.get(0) / own.get(3)) + "%");
        }
        long submitted = LocalDateTime.parse(slurm.run("squeue", "-h", "-j", JOBS.get("limited"), "-o", "%V")
                        .strip())
                .toEpochSecond(ZoneOffset.UTC);
        assertThat(text("figure-longest-batch")).isEqualTo(Durations.rough((double)
                (read(() -> window.model().orElseThrow().snapshot().clock()) - submitted)));

        assertThat(texts("overview"))
                .contains(
                        "2 nodes are down",
                        "power supply",
                        "cn19 is draining",
                        "bad DIMM",
                        "1 job can never run",
                        "3 nodes idle in batch while 34 jobs wait",
                        "Job " + JOBS.get("wide") + " needs",
                        "Maintenance window 'firmware' starts in");
        click("figure-attention-down");
        assertThat(lines("node-table")).map(line -> line.split("\\|", 2)[0]).containsExactly("cn24", "gpu2");
        show(Panel.OVERVIEW);
        click("figure-nodes-free");
        assertThat(lines("node-table")).hasSize(nodes.get(1).intValue());
        show(Panel.OVERVIEW);
        click("figure-h100-gpus-free");
        assertThat(lines("node-table")).singleElement().asString().startsWith("gpu3|idle|");
    }

    /** As sinfo has them: allocated, idle, other and total. */
    private static List<Long> figures(String slashed) {
        return Stream.of(slashed.strip().split("/", -1)).map(Long::valueOf).toList();
    }

    private static List<Long> byNode(String total, String used, String amount) {
        long[] sums = new long[4];
        for (String line : slurm.run(
                        "sinfo", "-h", "-N", "-O", "NodeHost:20,StateLong:20," + total + ":60," + used + ":60")
                .lines()
                .toList()) {
            String[] cells = line.strip().split(" +", -1);
            long[] own = Stream.of(cells[2], cells[3])
                    .mapToLong(cell -> Pattern.compile(amount)
                            .matcher(cell)
                            .results()
                            .mapToLong(found -> Long.parseLong(found.group(1)))
                            .sum())
                    .toArray();
            sums[0] += own[1];
            sums[cells[1].matches("(down|drain).*") ? 2 : 1] += own[0] - own[1];
            sums[3] += own[0];
        }
        return LongStream.of(sums).boxed().toList();
    }

    private void assertCapacity(String id, List<Long> slurms, LongFunction<String> text) {
        assertThat(Stream.of("-used", "-free", "-out-of-use").map(part -> text("figure-" + id + part)))
                .containsExactly(
                        text.apply(slurms.get(0)) + " used",
                        text.apply(slurms.get(1)) + " free",
                        text.apply(slurms.get(2)) + " out of use");
        assertThat(text("figure-" + id)).endsWith(": " + text.apply(slurms.get(3)));
    }

    private void assertJobs(String figure, String... options) {
        assertLeads(
                figure,
                slurm.run(
                                "squeue",
                                Stream.concat(Stream.of("-h", "-r"), Stream.of(options))
                                        .toArray(String[]::new))
                        .lines()
                        .count());
    }

    private void assertLeads(String figure, long jobs) {
        assertThat(text("figure-" + figure)).as(figure).isEqualTo(Long.toString(jobs));
        click("figure-" + figure);
        assertThat(text("jobs-count")).as(figure).isEqualTo(Words.count(jobs, "job"));
        show(Panel.OVERVIEW);
    }

    @Test
    void aWaitingJobTellsItsStory() {
        connect();
        assertThat(storyOf("wide"))
                .contains(
                        "(Resources)",
                        "It needs 336 cores",
                        "on 21 nodes",
                        "Of the 22 nodes that it could use, 3 have room now",
                        "should start at " + startOf("wide"));

        assertThat(storyOf("behind"))
                .contains(
                        "(Priority)",
                        "1 JOB AHEAD OF IT",
                        JOBS.get("wide") + " wide, of bob",
                        "mostly for QOS",
                        "Ask for at most 5h, and it should start now");
        List<Long> parts = Stream.of(slurm.run("sprio", "-h", "-j", JOBS.get("behind"), "-o", "%Y %F %J")
                        .strip()
                        .split(" +", -1))
                .map(Long::valueOf)
                .toList();
        assertThat(texts("job-line")).contains("ITS PRIORITY: " + Words.number(parts.get(0)));
        assertThat(List.of(text("priority-fair-share"), text("priority-size")))
                .containsExactly(Words.number(parts.get(1)), Words.number(parts.get(2)));
        click("copy-reply");
        assertThat(clipboard())
                .startsWith("Your job " + JOBS.get("behind") + " (behind) is waiting in queue batch")
                .contains("1 job is ahead of it", "Ask for at most 5h")
                .doesNotContain("bob");

        assertThat(storyOf("limited"))
                .contains(
                        "(AssocGrpCpuLimit)",
                        "Account chem uses 64 of its 64 cores, and the job needs 8 more",
                        "should start at " + endOf("vasp"));
        assertThat(storyOf("licensed"))
                .contains(
                        "(Licenses)",
                        "It needs 2 solver licences, and 4 of the 4 are in use",
                        "should start at " + endOf("fluent"));
        assertThat(storyOf("endless")).contains("(PartitionTimeLimit)", "it will never start", "Ask for at most");
    }

    private String storyOf(String job) {
        enter("select", JOBS.get(job));
        awaitText("inspector-title", job);
        return texts("inspector");
    }

    /** To the hour, since a forecast waits for the scheduler's next pass. */
    private static String endOf(String job) {
        return hourOf(job, "%e");
    }

    private static String startOf(String job) {
        return hourOf(job, "%S");
    }

    private static String hourOf(String job, String field) {
        LocalDateTime time = LocalDateTime.parse(
                slurm.run("squeue", "-h", "-j", JOBS.get(job), "-o", field).strip());
        return Dates.local(time.toInstant(ZoneOffset.UTC)).substring(0, time.getMinute() > 56 ? 8 : 13);
    }

    @Test
    void aChangeOfPolicyIsTriedOnTheRealQueueAndKeptOnlyInTheDesign() {
        connect();
        show(Panel.ACCOUNTS);
        assertThat(lines("policy-accounts"))
                .anyMatch(line -> line.startsWith("chem|") && line.endsWith("|1|64|1||GrpTRES=cpu=64"));
        clickText("policy-accounts", "chem");
        robot.doubleClickOn();
        type("policy-GrpTRES", "cpu=128");
        awaitText("policy-effect", "1 job starts now");
        assertThat(lines("policy-moves"))
                .singleElement()
                .asString()
                .startsWith(JOBS.get("limited") + "|ann|starts now");
        assertThat(look("policy-trial")).isEmpty();
        confirm();
        assertThat(slurm.run("sacctmgr", "-nP", "show", "assoc", "account=chem", "format=GrpTRES"))
                .contains("cpu=64");
        click("policy-commands");
        assertThat(text("policy-all-changes").lines().filter(line -> !line.startsWith("#")))
                .containsExactly("sacctmgr -i modify account where name=chem cluster=sandbox set GrpTRES=cpu=128");
        click("sheet-cancel");

        show(Panel.QOS);
        clickText("policy-qos", "normal");
        click("policy-edit");
        type("policy-Priority", "100");
        awaitText("policy-effect", "1 job moves down");
        assertThat(lines("policy-moves"))
                .last()
                .asString()
                .startsWith(JOBS.get("wide") + "|bob|moves down|from place 1 to 34");
    }

    @Test
    void severalRealJobsAreCancelledTogether() {
        new BusySite(slurm, JOBS).submit("cat spare1 -H -t 5", "cat spare2 -H -t 5");
        connect();
        enter("select", JOBS.get("spare1") + "," + JOBS.get("spare2"));
        click("allow-changes");
        click("cancel-job");
        awaitText("order-commands", "scancel " + JOBS.get("spare1") + "\nscancel " + JOBS.get("spare2"));
        confirm();
        assertThat(slurm.run("squeue", "-h", "-o", "%j"))
                .doesNotContain("spare")
                .contains("held");
    }

    @Test
    void everyPageCanBeReadAndNoneLooksEditable() {
        connect();
        List<String> faults = new ArrayList<>();
        for (String theme : List.of("light", "dark")) {
            for (List<Integer> size : List.of(List.of(1366, 768), List.of(1920, 1080))) {
                // The others add only pictures to look at.
                if (Boolean.getBoolean("placewright.long") || (theme.equals("light") && size.get(0) == 1366)) {
                    resize(size.get(0), size.get(1));
                    faults.addAll(lookAtEveryPage("live-" + theme + "-" + size.get(0) + "-"));
                }
            }
            press(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.D);
        }
        assertThat(faults).isEmpty();

        show(Panel.MAP);
        for (Focus focus : List.of(new Focus.Nothing(), new Focus.OfQueue("gpu"), new Focus.Nodes(List.of("cn19")))) {
            select(focus);
            Node inspector = find("inspector", Node.class);
            assertThat(read(() -> Controls.keyboardStops(inspector)
                            .filter(node -> !(node instanceof Hyperlink || node instanceof TitledPane))
                            .map(Node::getId)
                            .toList()))
                    .isSubsetOf("deselect", "drain", "resume");
        }
    }

    private List<String> lookAtEveryPage(String prefix) {
        List<String> faults = new ArrayList<>();
        for (Panel panel : Panel.values()) {
            robot.interact(() -> window.model().orElseThrow().navigation().show(panel));
            select(
                    panel == Panel.JOBS
                            ? new Search(read(() -> window.model().orElseThrow().snapshot())).find(JOBS.get("behind"))
                            : panel == Panel.NODES ? new Focus.Nodes(List.of("cn19")) : new Focus.Nothing());
            faults.addAll(look(prefix + Words.of(panel)));
        }
        return faults;
    }
}
