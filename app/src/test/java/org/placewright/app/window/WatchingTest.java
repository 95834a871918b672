package org.placewright.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import javafx.scene.control.Slider;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.VirtualFlow;
import org.junit.jupiter.api.Test;
import org.placewright.app.support.CliWorkspace;
import org.placewright.model.job.Job;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Sample;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Focus;
import org.placewright.views.jobs.SimulationModel;

class WatchingTest extends WindowTestBase {
    private Snapshot shown() {
        return window.model().orElseThrow().snapshot();
    }

    private static Job topRow(TableView<?> table) {
        return (Job) ((VirtualFlow<?>) table.lookup(".virtual-flow"))
                .getFirstVisibleCell()
                .getItem();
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

        click("tab-jobs");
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
        assertThat(read(() -> new Focus.OfJob(((Job) table.getSelectionModel().getSelectedItem()).id())))
                .isEqualTo(picked);
        assertThat(read(() -> table.getSortOrder().size())).isOne();

        robot.interact(() -> window.model().orElseThrow().select(new Focus.Nothing()));
        for (String tab : List.of("queues", "events", "charts", "timeline")) {
            click("tab-" + tab);
            robot.sleep(300);
            screenshot("watch-" + tab);
        }
        Slider scrubber = find("scrubber", Slider.class);
        robot.interact(() -> scrubber.setValue((double) atNoon.clock()));
        awaitText("clock", "Looking back");
        assertThat(read(() -> shown().usage().busy())).isEqualTo(atNoon.usage().busy());
        assertThat(cluster()).isEqualTo(atNoon.cluster());
        screenshot("watch-past");
        click("now");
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
    void variantsAreComparedAndSaved() {
        open(new Location.OfSample(Sample.FAT_TREE));
        robot.clickOn("_Jobs").clickOn("#menu-compare");
        screenshot("compare-ask");
        click("sheet-confirm");
        awaitText("compare-remarks", "fat-tree model");
        robot.sleep(300);
        screenshot("compare-result");
        confirm();
        assertThat(folder.resolve("comparison.csv")).content().contains("first-fit,all,all,600,");
    }
}
