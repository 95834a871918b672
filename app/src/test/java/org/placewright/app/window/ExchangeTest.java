package org.placewright.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Sample;

class ExchangeTest extends WindowTestBase {
    @Test
    void pasteImportAgainAndSeeWhatAnExportChanges() throws IOException {
        paste(
                "[root@head ~]# pbsnodes -av\nn1\n  Mom = n1\n  state = free\n  resources_available.ncpus = 4\n\nn2\n  Mom = n2\n  state = free\n  resources_available.ncpus = 4\n");
        awaitText("import-report", "pasted text 1: PBS");
        confirm();
        enter("select", "n1");
        enter("add-tag", "mine");
        press(KeyCode.CONTROL, KeyCode.E);
        choose("export-target", 1);
        awaitText("export-text", "create node n2");
        confirm();

        press(KeyCode.CONTROL, KeyCode.I);
        type(
                "import-files",
                Files.writeString(folder.resolve("racks.csv"), "Host;Rack\nn1;7\n")
                        .toString());
        awaitText("import-report", "~ node n1: attribute rack (none) -> 7");
        screenshot("import-again");
        confirm();
        assertThat(cluster().select("mine & rack=7 & cores=4").size()).isEqualTo(1);

        press(KeyCode.CONTROL, KeyCode.E);
        choose("export-target", 1);
        awaitText("export-text", "+set node n1 resources_available.rack = 7");
        assertThat(text("sheet-confirm")).isEqualTo("Replace 2 files");
        screenshot("export-diff");
        click("export-changes");
        awaitText("export-text", "Changes to the server");
        assertThat(text("export-text"))
                .contains("resources_available.mine = True")
                .doesNotContain("create node");
    }

    @Test
    void anExportReplacesTheSitesOwnFileOnlyWhenTheBoxIsTicked() throws IOException {
        Path own = Files.writeString(
                Files.createDirectory(folder.resolve("etc")).resolve("topology.conf"), "SwitchName=mine\n");
        open(new Location.OfSample(Sample.FAT_TREE));
        press(KeyCode.CONTROL, KeyCode.E);
        type("path", own.getParent().toString());
        awaitText("export-notes", "topology.conf: the file was not written by Placewright");
        click("sheet-confirm");
        awaitText("path-error", "tick the box");
        assertThat(own).hasContent("SwitchName=mine");
        click("replace");
        confirm();
        assertThat(own).content().contains("written by Placewright");
    }

    private void paste(String text) {
        robot.interact(() -> Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text)));
        press(KeyCode.CONTROL, KeyCode.V);
    }
}
