package org.placewright.app.past;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.Main;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Processes;
import org.placewright.app.support.Readings;
import org.placewright.app.support.SlurmSandbox;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.recording.Recorder;
import org.placewright.model.site.JobHistory;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Shell;
import org.placewright.model.workspace.Workspace;

/** {@code record} as a process of its own, on a real Slurm 24.11 with accounting. */
class RecordSlurmTest {

    @TempDir
    Path folder;

    private SlurmSandbox slurm;
    private CliWorkspace cli;
    private final List<Process> recorders = new ArrayList<>();

    @BeforeEach
    void startSlurm() throws IOException {
        slurm = SlurmSandbox.startWithAccounting(SlurmSandbox.configured(folder.resolve("slurm"), """
                SelectType=select/cons_tres
                SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
                NodeName=n[1-4] CPUs=2 RealMemory=1000
                PartitionName=batch Nodes=ALL Default=YES MaxTime=120 DefMemPerCPU=100
                """));
        cli = slurm.workspace("root", folder.resolve("site.db"));
    }

    @AfterEach
    void stop() throws IOException {
        recorders.forEach(Processes::stop);
        if (slurm != null) {
            slurm.close();
        }
    }

    @Test
    void eachEventIsRecordedOnceThroughASilentControllerAndAKill() throws IOException {
        String design = cli.run("history").out();
        Files.setPosixFilePermissions(cli.workspace(), PosixFilePermissions.fromString("rw-r--r--"));
        String first = submit("-w n1 -J first");
        Process recorder = startRecorder();
        await("job-started " + first);

        String held = submit("-H -w n2 -J held");
        await("job-held " + held);
        slurm.run("scontrol", "release", held);
        slurm.run("scontrol", "update", "NodeName=n3", "State=DRAIN", "Reason=bad DIMM");
        slurm.run("scontrol", "update", "PartitionName=batch", "MaxTime=60");
        await("job-started " + held, "node-drained n3", "queue-changed");

        String controller =
                Files.readString(folder.resolve("slurm/run/slurmctld.pid")).strip();
        signal("-STOP", controller);
        await("reading-failed");
        signal("-CONT", controller);
        await("reading-resumed");

        Processes.stop(recorder);
        slurm.run("scancel", first);
        String unseen = submit("-w n4 --no-requeue -J unseen");
        awaitState(unseen, "RUNNING");
        slurm.run("scontrol", "update", "NodeName=n4", "State=DOWN", "Reason=power");
        slurm.run("scontrol", "update", "NodeName=n3", "State=RESUME");
        awaitState(unseen, "NODE_FAIL");
        // Two at once, as a console and a service would be.
        startRecorder();
        startRecorder();
        await("job-cancelled " + first, "job-failed " + unseen, "node-resumed n3", "node-down n4");
        slurm.run("scancel", held);
        await("job-cancelled " + held);
        recorders.forEach(Processes::stop);
        cli.run("record", "--once");

        assertThat(events())
                .filteredOn(event -> !event.startsWith("reading-"))
                .containsExactlyInAnyOrder(
                        "recording-started",
                        "node-drained n3",
                        "queue-changed",
                        "node-resumed n3",
                        "node-down n4",
                        "job-submitted " + first,
                        "job-started " + first,
                        "job-cancelled " + first,
                        "job-submitted " + held,
                        "job-held " + held,
                        "job-released " + held,
                        "job-started " + held,
                        "job-cancelled " + held,
                        "job-submitted " + unseen,
                        "job-started " + unseen,
                        "job-failed " + unseen);
        assertThat(events())
                .filteredOn(event -> event.startsWith("reading-"))
                .containsSequence("reading-failed", "reading-resumed");
        assertThat(cli.run("changes").out())
                .contains(
                        "n3 was drained by root: bad DIMM",
                        "queue batch: ",
                        "2h -> 1h",
                        "(unseen) of root ended in a node failure on n4",
                        "did not answer");
        assertThat(cli.run("changes", "--nodes", "n4", "--kind", "job-failed", "--json")
                        .json())
                .singleElement()
                .satisfies(failure -> assertThat(failure.get("time").asText()).isEqualTo(endInAccounting(unseen)));
        assertThat(cli.run("history").out()).isEqualTo(design);
        assertThat(cli.run("jobs", "--all", "--json").json()).isEmpty();
        assertThat(Files.getPosixFilePermissions(cli.workspace()))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));

        followARequeuedJobAndAnArray();
        readOlderJobsFromTheAccounting();
    }

    private void followARequeuedJobAndAnArray() {
        String moved = submit("-w n1 --requeue -J moved");
        String array = submit("-w n2 --array=1-4 -J tasks");
        awaitState(moved, "RUNNING");
        awaitState(array + "_2", "RUNNING");
        cli.run("record", "--once");
        slurm.run("scontrol", "update", "NodeName=n1", "State=DOWN", "Reason=fan");
        slurm.run("scancel", array);
        awaitState(moved, "PENDING");
        Processes.await(() -> "the ends in " + events(), () -> {
            cli.run("record", "--once");
            return events().containsAll(List.of(
                    "job-failed " + moved,
                    "job-cancelled " + array + "_1",
                    "job-cancelled " + array + "_2",
                    "job-cancelled " + array + "_[3-4]"));
        });

        assertThat(events())
                .filteredOn(event -> event.matches("job\\S+ (" + moved + "|" + array + "_.*)"))
                .containsExactlyInAnyOrder(
                        "job-submitted " + moved,
                        "job-started " + moved,
                        "job-failed " + moved,
                        "job-submitted " + array + "_[3-4]",
                        "job-started " + array + "_1",
                        "job-started " + array + "_2",
                        "job-cancelled " + array + "_1",
                        "job-cancelled " + array + "_2",
                        "job-cancelled " + array + "_[3-4]");
    }

    /** A new workspace's first reading lists no job, and seems to come three days later. */
    private void readOlderJobsFromTheAccounting() throws IOException {
        cli = slurm.workspace(
                "root", Files.createDirectory(folder.resolve("later")).resolve("site.db"));
        String ran = submit("-w n2 -J a|b");
        String waited = submit("-H");
        awaitState(ran, "RUNNING");
        slurm.run("scancel", ran, waited);
        Processes.await(
                () -> "the accounting",
                () -> Stream.of(ran, waited).allMatch(id -> endInAccounting(id).matches("\\d+")));
        Shell shell = slurm.shell("root");
        Reading reading = Reading.take(shell);

        try (Workspace workspace = Workspace.open(cli.workspace())) {
            Reading forgotten = new Reading(
                    reading.imported(),
                    List.of(),
                    reading.nodes(),
                    reading.time().plus(Duration.ofDays(3)),
                    reading.output());
            assertThat(new Recorder(workspace.past())
                            .record(
                                    forgotten,
                                    new Recorder.Timing(forgotten.time(), forgotten.time()),
                                    JobHistory.of(shell, reading),
                                    Readings.INTERVAL,
                                    Recorder.DEFAULT_HISTORY))
                    .isEmpty();
        }

        assertThat(events())
                .filteredOn(event -> event.endsWith(" " + ran) || event.endsWith(" " + waited))
                .containsExactlyInAnyOrder(
                        "job-submitted " + ran,
                        "job-started " + ran,
                        "job-cancelled " + ran,
                        "job-submitted " + waited,
                        "job-cancelled " + waited);
        assertThat(cli.run("changes").out()).contains("(a|b) of root was cancelled on n2");
    }

    private Process startRecorder() throws IOException {
        Process process = new ProcessBuilder(Processes.java(
                        Processes.SHORT_LIVED,
                        Main.class,
                        "record",
                        cli.workspace(),
                        "--from",
                        "slurm",
                        "--every",
                        "1s",
                        "--timeout",
                        "6s"))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        folder.resolve("record.log").toFile()))
                .start();
        recorders.add(process);
        return process;
    }

    private String submit(String options) {
        return slurm.run("sbatch", (options + " --parsable -t 30 -o /dev/null --wrap true").split(" ", -1))
                .strip();
    }

    private void awaitState(String job, String state) {
        Processes.await(
                () -> job + " to be " + state,
                () -> slurm.run("squeue", "-h", "-t", "all", "-j", job, "-o", "%T")
                        .strip()
                        .equals(state));
    }

    private String endInAccounting(String job) {
        String end = slurm.run("sacct", "-nXP", "-j", job, "-o", "End").strip();
        return end.contains("T") ? Long.toString(LocalDateTime.parse(end).toEpochSecond(ZoneOffset.UTC)) : end;
    }

    private static void signal(String signal, String process) {
        assertThat(Processes.output(Map.of(), "sh", "-c", "kill \"$0\" \"$1\"", signal, process))
                .isEmpty();
    }

    private List<String> events() {
        return Events.of(cli);
    }

    private void await(String... wanted) {
        Processes.await(
                () -> List.of(wanted) + " in " + events() + "\n"
                        + SourceFile.read(folder.resolve("record.log")).text(),
                () -> {
                    LockSupport.parkNanos(200_000_000);
                    return events().containsAll(List.of(wanted));
                });
    }
}
