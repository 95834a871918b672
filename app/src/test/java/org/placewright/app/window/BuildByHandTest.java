package org.placewright.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.placewright.app.support.Outcome;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Groups;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Tag;
import org.placewright.model.format.Import;
import org.placewright.model.format.io.Outputs;
import org.placewright.model.text.HostList;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Sample;
import org.placewright.model.workspace.Workspace;

class BuildByHandTest extends WindowTestBase {
    @Test
    void cube16IsDrawnFromAnEmptyWorkspace() {
        click("welcome-new");
        choose("new-shape", 5);
        confirm();
        click("tool-switch");
        int[][] corners = {{90, 150}, {500, 150}, {500, 380}, {90, 380}, {280, 270}, {690, 270}, {690, 40}, {280, 40}};
        for (int[] corner : corners) {
            robot.clickOn(onMap(corner[0], corner[1]));
            settle();
        }
        click("tool-cable");
        for (String pair : "12 23 34 41 56 67 78 85 18 27 36 45".split(" ", -1)) {
            drag(onSwitch("s" + pair.charAt(0)), onSwitch("s" + pair.charAt(1)));
        }
        click("add-nodes-action");
        type("node-names", "n[1-8]0[1-2]");
        type("cores", "4");
        type("node-switches", "s[1-8]");
        confirm();
        click("new-queue");
        type("queue-name", "workq");
        confirm();
        screenshot("drawn-cube");

        Path withoutSets = folder.resolve("sample.yaml");
        Location.save(Import.of(Sample.CUBE_16.load().withSets(List.of())), withoutSets, Outputs.UNFORCED, "");
        assertThat(Outcome.of("diff", withoutSets, folder.resolve("cluster.db")))
                .isEqualTo(new Outcome(0, "", ""));
        assertThat(cluster().positions()).hasSize(8);

        click("tool-select");
        drag(onSwitch("s1"), onMap(60, 60));
        assertThat(onSwitch("s1").distance(onMap(60, 60))).isLessThan(5);
        press(KeyCode.CONTROL, KeyCode.L);
        assertThat(cluster().positions()).isEmpty();
    }

    @Test
    void taggedLabsTagsAndQueuesAreBuiltOnItsBareNodes() {
        Cluster sample = Sample.TAGGED_LAB.load();
        Path workspace = Workspace.create(folder.resolve("lab.db"), sample.withGroups(Groups.NONE), "Bare nodes");
        open(new Location.OfWorkspace(workspace));
        for (String queue : List.of("gpu", "ib", "phi")) {
            enter("select", queue + "*");
            click("new-queue");
            type("queue-name", queue);
            confirm();
        }
        click("tool-paint");
        type("paint-tag", "c12s");
        drag(onNode("gpu01"), onNode("gpu04"));
        enter("description", sample.requireTag("c12s").description());
        choose("status", 1);
        choose("status", 2);
        // Those that others name come first.
        sample.tags().stream()
                .filter(tag -> !tag.name().equals("c12s"))
                .sorted(Comparator.comparing(tag -> !tag.name().equals("K20m")))
                .forEach(this::create);
        press(KeyCode.CONTROL, KeyCode.G);
        type("group-name", "memory-mode");
        type("group-tags", "cache-quad, cache-a2a, flat-quad");
        type("group-scope", "queue:phi");
        confirm();
        assertThat(Outcome.of("diff", "tagged-lab", workspace)).isEqualTo(new Outcome(0, "", ""));
    }

    private void create(Tag tag) {
        press(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.T);
        write(tag.name());
        if (tag.members() instanceof Members.Rule) {
            choose("tag-members-kind", 1);
        }
        type(
                "tag-members",
                tag.members() instanceof Members.Rule rule
                        ? rule.selection().toString()
                        : HostList.fold(((Members.Listed) tag.members()).names()));
        robot.push(KeyCode.TAB);
        write(tag.description());
        choose("tag-status", List.of(Tag.Status.values()).indexOf(tag.status()));
        if (!tag.replacement().isEmpty()) {
            type("tag-replacement", tag.replacement());
        }
        if (!tag.aliases().isEmpty()) {
            type("tag-aliases", String.join(",", tag.aliases()));
        }
        confirm();
    }
}
