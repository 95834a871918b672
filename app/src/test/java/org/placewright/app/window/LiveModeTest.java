package org.placewright.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Slurmctld;
import org.placewright.model.format.Import;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Scheduler;
import org.placewright.model.text.HostList;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Sample;
import org.placewright.model.workspace.Workspace;
import org.placewright.views.common.Focus;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.navigation.Panel;

class LiveModeTest extends WindowTestBase {
    private boolean runsOn(String nodes) {
        WorkspaceModel model = window.model().orElseThrow();
        return HostList.fold(
                        model.cluster().nodes().names(model.snapshot().usage().busy()))
                .equals(nodes);
    }

    @Test
    void itWatchesARealControllerDrainsANodeGoesStaleAndRecovers() throws IOException {
        Outcome.done("export", "cube-16", "--to", "slurm", "-o", folder.resolve("slurm"));
        try (Slurmctld slurm = new Slurmctld(folder.resolve("slurm"))) {
            open(new Location.OfSample(Sample.CUBE_16));
            click("mode-live");
            type("live-slurm-conf", slurm.configuration().toString());
            type("live-interval", "1s");
            screenshot("live-connect");
            confirm();
            awaitText("live-state", "Live: Slurm on this machine");

            slurm.run("sbatch", "-w", "n101,n601", "-t", "10", "--exclusive", "-o", "/dev/null", "--wrap", "true");
            await("the job on its nodes", () -> runsOn("n[101,601]"));
            slurm.run("sbatch", "-N16", "-t", "10", "--exclusive", "-o", "/dev/null", "--wrap", "true");
            await(
                    "the waiting job's reason",
                    () -> window.model()
                            .orElseThrow()
                            .snapshot()
                            .job(2)
                            .filter(job -> !job.reason().isEmpty())
                            .isPresent());
            assertThat(read(() -> window.model()
                            .orElseThrow()
                            .snapshot()
                            .job(1)
                            .orElseThrow()
                            .run()
                            .orElseThrow()
                            .hops()))
                    .isEqualTo(3);
            robot.interact(() -> window.model().orElseThrow().select(new Focus.OfJob(2)));
            awaitText("job-reason", "(Resources)");
            awaitText("job-explained", "Running jobs hold the resources that it needs");
            screenshot("live-waiting");

            show(Panel.MAP);
            robot.clickOn(onNode("n201"));
            click("drain");
            awaitText("alert", "read-only");
            click("allow-changes");
            click("drain");
            type("health-reason", "fan's \"loud\"");
            awaitText("order-commands", "scontrol update NodeName=n201 State=DRAIN 'Reason=\"fan'\\''s \"loud\"\"'");
            assertThat(text("drain-touches")).matches("(No job runs there|1 job runs there, and may finish: \\d+)\\.");
            screenshot("live-drain");
            confirm();
            assertThat(slurm.sinfo("%N %T %E")).contains("n201 drained fan's \"loud\"");
            await(
                    "the drain on the map",
                    () -> !window.model()
                            .orElseThrow()
                            .cluster()
                            .select("state:drained")
                            .isEmpty());
            assertThat(model().session()
                            .latest()
                            .cluster()
                            .select("state:drained")
                            .isEmpty())
                    .isTrue();

            robot.clickOn("_Live").clickOn("#menu-capture");
            awaitText("capture-report", "node n201: state up -> drained");
            confirm();
            await(
                    "the capture",
                    () -> !model().session()
                            .latest()
                            .cluster()
                            .select("state:drained")
                            .isEmpty());

            slurm.stop();
            awaitText("live-state", "STALE");
            assertThat(text("live-trouble")).contains("Unable to contact slurm controller");
            assertThat(read(() -> runsOn("n[101,601]"))).isTrue();
            show(Panel.EVENTS);
            screenshot("live-stale");
            slurm.start();
            awaitText("live-state", "Live: ");
            slurm.run("scancel", "1", "2");
            await("the jobs to go", () -> runsOn(""));
        }
    }

    @Test
    void aChangeGoesOnlyToTheWorkspacesClusterAsItIsNow() throws IOException {
        CliWorkspace cli = CliWorkspace.of(folder, "cube-16");
        cli.run("export", "--to", "slurm", "-o", folder.resolve("slurm"));
        Connection far = Connection.of(Scheduler.SLURM, "far.invalid", "", "");
        try (Workspace workspace = Workspace.open(cli.workspace())) {
            workspace
                    .site()
                    .remember(
                            far,
                            new Reading(
                                    Import.of(workspace.cluster()),
                                    List.of(),
                                    List.of(),
                                    Instant.EPOCH,
                                    new Reading.Output(List.of(), List.of(), true)));
        }
        try (Slurmctld slurm = new Slurmctld(folder.resolve("slurm"))) {
            open(Location.of(cli.workspace().toString()));
            click("mode-live");
            fillInConnection(slurm);
            confirm();
            startDrain();
            awaitText("order-commands", "came from Slurm on far.invalid");
            click("sheet-cancel");

            click("disconnect");
            click("mode-live");
            assertThat(text("live-host")).isEqualTo("far.invalid");
            fillInConnection(slurm);
            click("live-own");
            confirm();
            startDrain();
            awaitText("order-commands", "NodeName=n201 State=DRAIN Reason=fan");
            slurm.run("scontrol", "update", "NodeName=n201", "State=DRAIN", "Reason=bad DIMM");
            click("sheet-confirm");
            awaitText("order-commands", "Left as it is: n201, drained (bad DIMM)");
            screenshot("live-overtaken");
            assertThat(slurm.sinfo("%N %E")).contains("n201 bad DIMM");
        }
    }

    private void fillInConnection(Slurmctld slurm) {
        type("live-host", "");
        type("live-slurm-conf", slurm.configuration().toString());
    }

    private void startDrain() {
        awaitText("live-state", "Live: Slurm on this machine");
        click("allow-changes");
        robot.interact(() -> model().select(new Focus.Nodes(List.of("n201"))));
        click("drain");
        type("health-reason", "fan");
    }
}
