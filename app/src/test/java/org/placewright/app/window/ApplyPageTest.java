package org.placewright.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.SlurmSandbox;
import org.placewright.model.workspace.Location;
import org.placewright.views.navigation.Panel;

class ApplyPageTest extends WindowTestBase {
    @Test
    void aChangeIsReviewedAppliedAndRolledBackAndMaintenanceIsPlanned() throws IOException {
        Path site = SlurmSandbox.configured(
                folder.resolve("site"),
                "NodeName=n[1-8] CPUs=4 RealMemory=8000 Features=ib\nPartitionName=batch Nodes=ALL Default=YES\n");
        try (SlurmSandbox slurm = SlurmSandbox.start(site)) {
            Path file = site.resolve("run/slurm.conf");
            String original = Files.readString(file);
            slurm.run("sbatch", "-N4", "-t", "60", "-o", "/dev/null", "--wrap", "true");
            CliWorkspace cli = new CliWorkspace(folder.resolve("site.db"));
            Outcome.done(slurm.reachedAs("root", "capture", "-o", cli.workspace()));
            cli.run("tag", "add", "ssd", "n[2-3]");
            cli.run("queue", "add", "quick", "n[1-4]", "--max-time", "30m");
            open(Location.of(cli.workspace().toString()));
            show(Panel.APPLY);
            enter("apply-folder", site.resolve("run").toString());
            awaitText("apply-plan", "node n[2-3]: gains the tag ssd");
            assertThat(look("apply-review")).isEmpty();

            Files.writeString(file, original + "# Meanwhile\n");
            click("apply-run");
            confirm();
            awaitText("apply-message", "has changed meanwhile, so nothing was changed");
            Files.writeString(file, original);

            click("apply-review");
            click("apply-run");
            assertThat(text("apply-commands")).endsWith("scontrol reconfigure");
            confirm();
            awaitText("apply-message", "Applied");
            assertThat(slurm.run("sinfo", "-h", "-o", "%R")).contains("quick");
            awaitText("apply-steps", "Read the cluster back: done");

            click("apply-back");
            awaitText("apply-plan", "queue quick: removed");
            press(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.D);
            assertThat(look("apply-rollback-dark")).isEmpty();
            click("apply-run");
            confirm();
            awaitText("apply-message", "Rolled back");
            assertThat(Files.readString(file)).isEqualTo(original);
            assertThat(lines("apply-history")).singleElement().asString().contains("rolled back");

            click("mode-live");
            confirm();
            awaitText("live-state", "Live: ");
            click("allow-changes");
            robot.clickOn("_Live").clickOn("#menu-reserve-real");
            awaitText("order-commands", "It costs 32 idle node-hours");
            assertThat(look("live-maintenance")).isEmpty();
            confirm();
            assertThat(slurm.run("scontrol", "show", "reservations")).contains("MAINT");
        }
    }
}
