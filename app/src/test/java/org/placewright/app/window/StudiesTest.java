package org.placewright.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.RecordedDay;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Settings;
import org.placewright.model.workspace.Location;
import org.placewright.views.navigation.Panel;

class StudiesTest extends WindowTestBase {
    private final List<String> faults = new ArrayList<>();

    @Test
    void aLogIsAuditedAndVariantsFromTheFormAreCompared() {
        Path day = Prerequisites.data("recorded/slurm-days/tree");
        open(Location.of(RecordedDay.site(day, folder).toString()));
        show(Panel.AUDIT);
        faults.addAll(look("studies-empty"));
        click("audit-run");
        awaitText("path-error", "Give a file name");
        type("path", day.resolve("sacct.txt").toString());
        click("audit-run");
        assertThat(texts("audit-result")).contains("438 had several nodes", "differ in Weight");
        assertThat(read(() -> robot.lookup(".series-key")
                        .match(WindowTestBase::isShown)
                        .queryAll()))
                .hasSizeGreaterThanOrEqualTo(4);
        lookInBothThemes("studies-audit");
        click("audit-save");
        confirm();
        assertThat(folder.resolve("audit.html")).content().contains("438 had several nodes");

        robot.clickOn("_Jobs").clickOn("#menu-compare");
        type("workload-jobs", "200");
        type("variants", "name=now");
        pick("variant-scope", "account:phys");
        pick("variant-key", "GrpTRES");
        assertThat(text("variant-value")).isEqualTo("node=72");
        type("variant-value", "node=many");
        click("variant-new");
        awaitText("variant-value-error", "many");
        type("variant-value", "node=128");
        click("variant-new");
        pick("variant-scope", "The cluster");
        pick("variant-key", "bf_window");
        type("variant-value", "60");
        click("variant-extend");
        assertThat(text("variants")).isEqualTo("name=now\naccount:phys:GrpTRES=node=128 bf_window=60\n");
        pick("workload-source", "A file: SWF, sacct or a PBS log");
        type("path", day.resolve("sacct.txt").toString());
        click("compare-run");
        assertThat(texts("compare-result"))
                .contains("sacct.txt on sandbox", "account:phys:GrpTRES=node=128, bf_window=60");
        lookInBothThemes("studies-compare");
        click("compare-save");
        confirm();
        assertThat(folder.resolve("compare.csv")).content().contains("now,all,all,1100,");
        assertThat(faults).isEmpty();
    }

    @Test
    void aSearchIsStoppedAndAnothersResultIsTakenIntoTheDesign() {
        Path site = folder.resolve("site.yaml");
        Outcome.done("generate", "fat-tree", "--fanout", "4,8", "--cores", 1, "-o", site);
        Outcome.done("cluster", site, "set", "--placement", "first-fit");
        open(Location.of(site.toString()));
        show(Panel.TUNE);
        type("workload-jobs", "120");
        pick("tune-goal", "Mean hops");
        type("tune-pinned", "polcy");
        click("tune-run");
        awaitText("tune-pinned-error", "did you mean 'policy'");
        type("tune-pinned", "policy,place-wait");
        robot.clickOn("#tune-run");
        robot.clickOn(find("tune-stop", Button.class));
        assertThat(texts("tune-result")).contains("press Tune");

        type("tune-time", "4s");
        click("tune-run");
        assertThat(texts("tune-result")).contains("The new settings change the mean hops by -");
        lookInBothThemes("studies-tune");
        click("tune-copy");
        assertThat(clipboard()).contains("--placement compact");
        click("tune-take");
        assertThat(cluster().settings().get(Settings.PLACEMENT)).contains(Placement.COMPACT);
        assertThat(faults).isEmpty();
    }

    private void pick(String id, String text) {
        ComboBox<?> box = find(id, ComboBox.class);
        pick(box, text);
    }

    private <T> void pick(ComboBox<T> box, String text) {
        robot.interact(() -> box.setValue(box.getItems().stream()
                .filter(item -> box.getConverter().toString(item).equals(text))
                .findFirst()
                .orElseThrow()));
    }

    private void lookInBothThemes(String name) {
        for (String theme : List.of("light-", "dark-")) {
            faults.addAll(look(theme + name));
            press(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.D);
        }
    }
}
