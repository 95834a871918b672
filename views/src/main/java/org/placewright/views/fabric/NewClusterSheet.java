package org.placewright.views.fabric;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.Generators;
import org.placewright.model.format.Import;
import org.placewright.model.node.Hardware;
import org.placewright.model.picture.Palette;
import org.placewright.model.picture.Picture;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.FabricSpec;
import org.placewright.model.wiring.Speed;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Field;
import org.placewright.views.common.Form;
import org.placewright.views.common.Inputs;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.Opener;
import org.placewright.views.common.SaveAs;
import org.placewright.views.common.Sheet;
import org.placewright.views.map.MapPreview;

/** The New wizard: a shape and its numbers, with the map that they give beside them. */
public final class NewClusterSheet {
    private enum Start {
        FAT_TREE,
        HYPERCUBE,
        TORUS,
        DRAGONFLY,
        SINGLE_SWITCH,
        EMPTY
    }

    private record Preview(Picture picture, String summary) {}

    private final Form form = Form.forSheet();
    private final Field<Start> shape = form.choice("new-shape", "Fabric", Start.FAT_TREE);
    private final Field<Integer> perSwitch = number(
            "new-nodes",
            "Nodes a switch",
            16,
            Start.FAT_TREE,
            Start.HYPERCUBE,
            Start.TORUS,
            Start.DRAGONFLY,
            Start.SINGLE_SWITCH);
    private final Field<List<Integer>> levels = only(
            form.text(
                    "new-levels",
                    "Leaves, and pods",
                    "8",
                    "8 leaves, or 8,4 for four pods of them",
                    text -> Words.integers(text, 1, 4096)),
            Start.FAT_TREE);
    private final Field<Double> blocking = only(
            form.text("new-blocking", "Blocking factor", "2", "2 is one uplink for two nodes", Words::positive),
            Start.FAT_TREE);
    private final Field<Integer> dimensions = number("new-dimensions", "Dimensions", 4, Start.HYPERCUBE);
    private final Field<FabricSpec.Numbering> numbering =
            only(form.choice("new-numbering", "Numbering", FabricSpec.Numbering.BINARY), Start.HYPERCUBE);
    private final Field<List<Integer>> size =
            only(form.text("new-size", "Size", "4,4", "as 8,8,4", text -> Words.integers(text, 2, 4096)), Start.TORUS);
    private final Field<Integer> groups = number("new-groups", "Groups", 6, Start.DRAGONFLY);
    private final Field<Integer> groupSize = number("new-group-size", "Switches a group", 4, Start.DRAGONFLY);
    private final Form details = Form.forSheet();
    private final Field<String> names = details.text("new-names", "Node names", "", "n001 and so on, or a host list");
    private final Supplier<Hardware> hardware = Inputs.hardware(details, Hardware.ofCores(32));
    private final Field<Speed> speed =
            details.text("new-speed", "Link speed", "", "unknown, or as 100G or EDR", Speed::parse);
    private final MapPreview map = new MapPreview(500, 360);
    private final Label summary = Controls.withId(Controls.muted(""), "new-summary");
    private final Opener opener;
    private final LatestTask preview;
    private final Sheet sheet;
    private final Field<String> name;
    private final Field<Path> path;

    public NewClusterSheet(Opener opener) {
        this.opener = opener;
        preview = new LatestTask(opener.threads());
        form.with(details);
        name = form.text("new-name", "Cluster name", "cluster", "", text -> Names.checked("cluster", text.strip()));
        path = SaveAs.addTo(form, opener, name.text());
        name.onChange(() -> path.setText(opener.suggestPath(name.text()).toString()));
        summary.setPrefWidth(500);
        sheet = new Sheet(opener.sheets(), "New cluster", "Create", form)
                .width(980)
                .beside(new VBox(6, map, summary));
        Stream.of(form, details).forEach(part -> part.onChange(this::update));
    }

    public void show() {
        update();
        sheet.cancelOnClose(preview);
        sheet.show(() -> {
            Supplier<Cluster> cluster = cluster();
            opener.create(() -> Import.of(cluster.get()), path, "New cluster", sheet);
        });
    }

    private void update() {
        details.setVisible(shape.get() != Start.EMPTY);
        details.setManaged(details.isVisible());
        details.clearErrors();
        sheet.clearErrors();
        preview.cancel();
        sheet.attempt(() -> {
            Supplier<Cluster> cluster = cluster();
            Palette palette = opener.palette();
            preview.compute(
                    () -> describe(cluster.get(), palette),
                    shown -> {
                        map.show(shown.picture());
                        summary.setText(shown.summary());
                    },
                    sheet::refuse);
        });
    }

    private static Preview describe(Cluster cluster, Palette palette) {
        Fabric fabric = Fabric.of(cluster);
        return new Preview(
                Picture.of(cluster, fabric, palette),
                cluster.nodes().size() == 0
                        ? "An empty map, to draw on."
                        : Words.capitalised(fabric.summary()) + ": "
                                + Words.count(cluster.nodes().size(), "node") + ", "
                                + Words.count(cluster.wiring().switches().size(), "switch") + ", "
                                + Words.count(fabric.linkCount(), "link"));
    }

    /** Reads the fields now; the supplier does the generating, off the JavaFX thread. */
    private Supplier<Cluster> cluster() {
        String title = name.get();
        if (shape.get() == Start.EMPTY) {
            return () -> Cluster.empty(title);
        }
        FabricSpec fabricSpec = fabricSpec();
        perSwitch.showingErrors(fabricSpec::nodeCount);
        String hostList = names.get();
        Hardware each = hardware.get();
        Speed cables = speed.get();
        return () -> names.showingErrors(() -> Generators.cluster(title, fabricSpec, hostList, each, cables));
    }

    private FabricSpec fabricSpec() {
        int nodes = perSwitch.get();
        return switch (shape.get()) {
            case FAT_TREE -> {
                List<Integer> fanout =
                        Stream.concat(Stream.of(nodes), levels.get().stream()).toList();
                levels.showingErrors(() -> new FabricSpec.FatTree(fanout, 1));
                yield blocking.showingErrors(() -> new FabricSpec.FatTree(fanout, blocking.get()));
            }
            case HYPERCUBE ->
                dimensions.showingErrors(() -> new FabricSpec.Hypercube(dimensions.get(), nodes, numbering.get()));
            case TORUS -> size.showingErrors(() -> new FabricSpec.Torus(size.get(), nodes));
            case DRAGONFLY -> {
                groups.showingErrors(() -> new FabricSpec.Dragonfly(groups.get(), 2, nodes));
                yield groupSize.showingErrors(() -> new FabricSpec.Dragonfly(groups.get(), groupSize.get(), nodes));
            }
            case SINGLE_SWITCH, EMPTY -> new FabricSpec.SingleSwitch(nodes);
        };
    }

    private Field<Integer> number(String id, String label, int initial, Start... shapes) {
        return only(form.text(id, label, Integer.toString(initial), "", text -> Words.integer(text, 1, 4096)), shapes);
    }

    private <T> Field<T> only(Field<T> field, Start... shapes) {
        form.showWhen(field, () -> List.of(shapes).contains(shape.get()));
        return field;
    }
}
