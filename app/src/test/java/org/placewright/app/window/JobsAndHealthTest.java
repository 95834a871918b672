package org.placewright.app.window;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Sample;
import org.placewright.views.navigation.Panel;

class JobsAndHealthTest extends WindowTestBase {
    private List<JobState> states() {
        return window.model().orElseThrow().snapshot().jobs().stream()
                .map(Job::state)
                .toList();
    }

    @Test
    void theFormChecksAScriptsModulesOnceAskedTo() throws IOException {
        Prerequisites.program("modulecmd");
        CliWorkspace cli = CliWorkspace.of(folder, "fat-tree");
        cli.run(
                "cluster",
                "set",
                "--module-path",
                Prerequisites.CHECKOUT.resolve("sample-clusters/fat-tree/modulefiles"));
        open(new Location.OfWorkspace(cli.workspace()));
        press(KeyCode.CONTROL, KeyCode.J);
        choose("job-source", 1);
        String script = Files.readString(CliWorkspace.script("fat-tree", "mkl.sh"));
        TextArea input = find("job-script", TextArea.class);
        robot.interact(() -> input.setText(script));
        awaitText("verdict", "now");
        click("job-modules");
        await(
                "the finding",
                () -> stage.getScene()
                        .lookup("#module-findings")
                        .lookupAll(".label")
                        .toString()
                        .contains("libmkl_core.so"));
        screenshot("submit-modules");
        click("sheet-cancel");
    }

    @Test
    void theFormAnswersAsTheUserTypesAndAFailureEndsTheJob() {
        open(new Location.OfSample(Sample.TAGGED_LAB));
        press(KeyCode.CONTROL, KeyCode.J);
        choose("job-source", 1);
        type("job-script", "qsub -q gpu -l nodes=4:ecc:GTX");
        awaitText("verdict", "never");
        screenshot("submit-never");
        type("job-script", "qsub -q gpu -r n -l nodes=4:Tesla:kf,walltime=1:00:00");
        awaitText("verdict-words", "gpu[01-04]");
        screenshot("submit-now");
        confirm();
        await("the job", () -> states().equals(List.of(JobState.RUNNING)));
        screenshot("job-running");

        enter("select", "gpu[01-02]");
        robot.clickOn("He_alth").clickOn("#menu-fail");
        type("health-reason", "power supply");
        settle();
        screenshot("fail");
        confirm();
        await("its end", () -> states().equals(List.of(JobState.FAILED)));
        show(Panel.JOBS);
        type("job-search", "state:running");
        awaitText("jobs-count", "0");
        type("job-search", "power supply");
        awaitText("jobs-count", "1");
        show(Panel.HEALTH);
        screenshot("health");
    }
}
