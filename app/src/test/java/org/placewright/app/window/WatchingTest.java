package org.placewright.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Slider;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.placewright.app.support.CliWorkspace;
import org.placewright.model.job.Job;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Sample;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Focus;
import org.placewright.views.jobs.SimulationModel;
import org.placewright.views.navigation.Panel;
import org.placewright.views.table.Line;

class WatchingTest extends WindowTestBase {
    private Snapshot shown() {
        return window.model().orElseThrow().snapshot();
    }

    private static Job topRow(TableView<?> table) {
        return jobOf(((VirtualFlow<?>) table.lookup(".virtual-flow"))
                .getFirstVisibleCell()
                .getItem());
    }

    private static Job jobOf(Object line) {
        return (Job) ((Line<?>) line).rows().get(0);
    }

    @Test
    void aFedSimulationKeepsTheUsersPlaceAndCanBeScrubbedBack() {
        open(new Location.OfSample(Sample.GPU_QUEUES));
        CliWorkspace cli = new CliWorkspace(model().session().home());
        click("mode-simulation");
        click("feed");
        confirm();
        click("run");
        cli.run("advance", "12h");
        await("the command line's jobs", () -> shown().clock() >= 12 * 3600);
        Snapshot atNoon = read(this::shown);

        show(Panel.JOBS);
        TableView<?> table = find("jobs", TableView.class);
        robot.interact(() -> {
            table.getColumns().get(0).setSortType(TableColumn.SortType.DESCENDING);
            sortByFirstColumn(table);
            table.scrollTo(10);
            table.getSelectionModel().select(11);
        });
        settle();
        long top = read(() -> topRow(table).id());
        Focus picked = model().focus();
        cli.run("advance", "1s");
        cli.run("drain", "cn001");
        cli.run("tag", "add", "late", "cn002");
        cli.run("advance", "6h");
        await(
                "the command line's writes",
                () -> shown().cluster().tag("late").isPresent() && shown().clock() > 18 * 3600);
        settle();
        assertThat(read(() -> topRow(table).id())).isEqualTo(top);
        assertThat(read(() -> new Focus.OfJob(
                        jobOf(table.getSelectionModel().getSelectedItem()).id())))
                .isEqualTo(picked);
        assertThat(read(() -> table.getSortOrder().size())).isOne();

        robot.interact(() -> window.model().orElseThrow().select(new Focus.Nothing()));
        for (Panel panel : List.of(Panel.OVERVIEW, Panel.QUEUES, Panel.EVENTS, Panel.CHARTS, Panel.TIMELINE)) {
            show(panel);
            assertThat(look("watch-" + Words.of(panel))).isEmpty();
        }

        Slider scrubber = find("scrubber", Slider.class);
        robot.interact(() -> scrubber.setValue((double) atNoon.clock()));
        awaitText("clock", "Looking back");
        assertThat(read(() -> shown().usage().busy())).isEqualTo(atNoon.usage().busy());
        assertThat(cluster()).isEqualTo(atNoon.cluster());
        screenshot("watch-past");
        click("now");
        show(Panel.MAP);
        choose("speed", SimulationModel.SPEEDS.size() - 1);
        click("run");
        await(
                "the workload's end",
                () -> shown().jobs().size() == 600 && shown().usage().busy().isEmpty());
    }

    private static <R> void sortByFirstColumn(TableView<R> table) {
        table.getSortOrder().add(table.getColumns().get(0));
    }

    @Test
    void jobsAreGroupedFilteredCopiedSavedAndHeldTogether() throws IOException {
        CliWorkspace cli = CliWorkspace.of(folder, "cube-16");
        cli.submit("--user", "ann", "--sbatch", "-N16 --exclusive -t 60 -J =cmd");
        cli.submit("--user", "bob", "--sbatch", "-n2 -t 60 --array=1-60");
        cli.submit("--user", "ann", "--sbatch", "-n8 -t 60");
        open(Location.of(cli.workspace().toString()));
        click("figure-waiting");
        assertThat(text("jobs-count")).isEqualTo("61 jobs");
        assertThat(lines("jobs"))
                .hasSize(2)
                .last()
                .asString()
                .startsWith("2_* (60)|")
                .contains("|120|");

        clickText("jobs", "2_* (60)");
        click("hold-job");
        assertThat(lines("jobs").get(1)).contains("|held|");
        robot.interact(find("jobs", Node.class)::requestFocus);
        press(KeyCode.RIGHT);
        resize(1920, 1080);
        VirtualFlow<?> flow = (VirtualFlow<?>) read(() -> stage.getScene().lookup("#jobs .virtual-flow"));
        assertThat(read(() -> flow.getLastVisibleCell().getIndex()
                        - flow.getFirstVisibleCell().getIndex()))
                .as("rows on show")
                .isGreaterThanOrEqualTo(25);

        choose("job-scope", 0);
        choose("jobs-group", 2);
        assertThat(lines("jobs")).map(line -> line.split("\\|", 2)[0]).containsExactly("bob (60)", "ann (2)");
        choose("jobs-group", 0);
        click("filter-cores");
        robot.interact(
                () -> robot.lookup("#filter-text").queryAs(TextField.class).setText(">= 8"));
        robot.clickOn("#filter-done");
        assertThat(lines("jobs")).hasSize(2);

        select(new Focus.Nothing());
        click("jobs-copy");
        assertThat(clipboard().lines()).hasSize(3).last().asString().startsWith("1\t'=cmd\tann\trunning");
        click("jobs-csv");
        type("path", folder.resolve("jobs.csv").toString());
        confirm();
        assertThat(Files.readAllLines(folder.resolve("jobs.csv")))
                .hasSize(3)
                .last()
                .asString()
                .startsWith("1,'=cmd,ann,running,,workq,64,");
    }
}
