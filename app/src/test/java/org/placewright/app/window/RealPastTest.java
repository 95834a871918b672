package org.placewright.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Slider;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;
import org.junit.jupiter.api.Test;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Processes;
import org.placewright.app.support.Readings;
import org.placewright.app.support.Slurmctld;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.past.JobStep;
import org.placewright.model.recording.Recorder;
import org.placewright.model.site.Reading;
import org.placewright.model.text.TimeBase;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Workspace;
import org.placewright.views.common.Focus;
import org.placewright.views.navigation.Panel;

class RealPastTest extends WindowTestBase {

    private static final long HOUR = 3600;
    private static final boolean IS_LONG = Boolean.getBoolean("placewright.long");

    /** Ten hours with a gap, in which n301 goes down three times and fails a job each time. */
    private static void recordANight(Workspace workspace, long start) {
        Cluster cluster = workspace.cluster();
        Recorder recorder = new Recorder(workspace.past());
        for (int reading = 0; reading < 60; reading++) {
            long time = start + 600L * reading;
            int round = reading / 7;
            List<Job> jobs = IntStream.rangeClosed(1, 2 + reading % 7)
                    .mapToObj(leaf -> Readings.job(
                            round + "0" + leaf,
                            "ann",
                            JobState.RUNNING,
                            start + 4200L * round,
                            start + 4200L * round + 600L * Math.max(0, leaf - 2),
                            0,
                            "n" + leaf + "02"))
                    .collect(Collectors.toCollection(ArrayList::new));
            jobs.add(Readings.job("70_[1-9]", "cat", JobState.QUEUED, start, 0, 0, ""));
            boolean isDown = reading % 20 == 5;
            if (reading < 30 || reading > 40) {
                Reading seen = Readings.of(
                        isDown ? Readings.with(cluster, "n301", new Condition(Health.DOWN, "kernel panic")) : cluster,
                        time,
                        jobs);
                recorder.record(
                        seen,
                        new Recorder.Timing(seen.time(), seen.time()),
                        Optional.empty(),
                        Duration.ofMinutes(10),
                        Duration.ZERO);
            }
            if (isDown) {
                recorder.takeLogged(List.of(Readings.logged(
                        "8" + reading,
                        "bob",
                        JobStep.Kind.NODE_FAILED,
                        time - 900,
                        time - 800,
                        time - 10,
                        List.of("n301"))));
            }
        }
    }

    @Test
    void liveKeepsThePastAndEveryViewOfItCanBeRead() throws IOException {
        CliWorkspace cli = CliWorkspace.of(folder, "cube-16");
        cli.run("export", "--to", "slurm", "-o", folder.resolve("slurm"));
        long start = Instant.now().getEpochSecond() - 12 * HOUR;
        try (Workspace workspace = Workspace.open(cli.workspace())) {
            recordANight(workspace, start);
        }
        List<String> faults = new ArrayList<>();
        try (Slurmctld slurm = new Slurmctld(folder.resolve("slurm"))) {
            open(Location.of(cli.workspace().toString()));
            click("mode-live");
            type("live-slurm-conf", slurm.configuration().toString());
            type("live-interval", "2s");
            confirm();
            awaitText("failing-nodes", "1 real node keeps failing: n301");
            Node charts = find("use-history", Node.class);
            robot.interact(() -> scrollIntoView(charts));
            faults.addAll(lookAt("past-overview"));
            click("failing-nodes");
            assertThat(lines("failing")).singleElement().asString().startsWith("n301|out of use 3 times");
            clickText("failing", "n301");
            await(
                    "the node's past",
                    () -> stage.getScene().lookup("#node-past") instanceof VBox box
                            && !box.getChildren().isEmpty());
            assertThat(texts("node-past"))
                    .contains("down (kernel panic)", "for 10m", "job 845 (work) of bob ended in a node failure");
            faults.addAll(lookAt("past-node"));
            select(new Focus.Nothing());

            show(Panel.REAL_CLUSTER);
            slurm.run("scontrol", "update", "NodeName=n201", "State=DRAIN", "Reason=new PSU");
            Processes.await(
                    () -> "the drain in " + lines("recorded"),
                    () -> lines("recorded")
                            .get(0)
                            .endsWith("n201 was drained by root: new PSU"
                                    .replace("root", System.getProperty("user.name"))));
            assertThat(text("recorded-summary")).contains("3 failures of nodes, 1 drain", "3 failed");
            faults.addAll(lookAt("past-changes"));

            show(Panel.MAP);
            Slider slider = find("past-slider", Slider.class);
            robot.interact(() -> slider.setValue((double) (start + 600 * 25 + 60)));
            awaitText("live-state", "Looking back at " + TimeBase.REAL.format(start + 600 * 25 + 60));
            assertThat(cluster().nodes().names(cluster().select("state:down"))).containsExactly("n301");
            assertThat(read(() -> window.model().orElseThrow().runningJobs())).hasSize(6);
            faults.addAll(lookAt("past-map"));
            select(new Focus.Nodes(List.of("n102")));
            assertThat(texts("inspector")).doesNotContain("Drain");
            for (Job job : read(() -> window.model()
                            .orElseThrow()
                            .snapshot()
                            .engineState()
                            .jobs())
                    .subList(0, 2)) {
                select(new Focus.OfJob(job.id()));
                assertThat(texts("inspector")).contains(job.label()).doesNotContain("Cancel");
            }
            for (Panel panel : IS_LONG ? List.of(Panel.values()) : List.of(Panel.OVERVIEW)) {
                robot.interact(() -> window.model().orElseThrow().navigation().show(panel));
                settle();
            }
            robot.interact(() -> slider.setValue((double) (start + 600 * 35)));
            awaitText("live-state", "No reading at");
            show(Panel.JOBS);
            faults.addAll(look("past-gap"));
            click("past-now");
            awaitText("live-state", "Live: ");
            assertThat(cluster().nodes().names(cluster().select("state:drained")))
                    .containsExactly("n201");
            click("disconnect");
        }
        assertThat(faults).isEmpty();

        restart();
        open(Location.of(cli.workspace().toString()));
        show(Panel.REAL_CLUSTER);
        assertThat(texts("recorded-period")).contains("Since I left");
        assertThat(lines("recorded")).noneMatch(line -> line.contains("n301"));
        click("recorded-keep");
        type("keep-jobs", "forever");
        confirm();
        assertThat(cli.run("record", "--no-reading").out()).contains("Jobs are kept forever");
    }

    /** The dark theme adds only a picture to look at. */
    private List<String> lookAt(String name) {
        if (!IS_LONG) {
            return look(name + "-light");
        }
        List<String> faults = new ArrayList<>();
        for (String theme : List.of("light", "dark")) {
            faults.addAll(look(name + "-" + theme));
            press(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.D);
        }
        return faults;
    }
}
