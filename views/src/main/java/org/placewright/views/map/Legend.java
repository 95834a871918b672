package org.placewright.views.map;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.FlowPane;
import org.placewright.model.layout.Rect;
import org.placewright.model.node.Health;
import org.placewright.model.picture.Colouring;
import org.placewright.model.picture.NodePainter;
import org.placewright.model.text.Words;
import org.placewright.views.common.Controls;
import org.placewright.views.common.WorkspaceModel;

/** What the colours mean. Clicking an entry selects its nodes. */
public final class Legend extends FlowPane {
    private static final double SWATCH = 13;

    private List<Colouring.Entry> shown = List.of();
    private String note = "";

    public Legend(MapModel map) {
        super(4, 0);
        setId("legend");
        getStyleClass().add("legend");
        Controls.follow(map.pictureValue(), picture -> {
            List<Colouring.Entry> before = shown;
            shown = picture.colouring().legend();
            // While jobs come and go only the words change, which is much cheaper than new buttons.
            if (!keys(shown).equals(keys(before))
                    || !picture.overlay().note().equals(note)
                    || getChildren().isEmpty()) {
                note = picture.overlay().note();
                getChildren()
                        .setAll(IntStream.range(0, shown.size())
                                .mapToObj(at -> button(at, map.workspace()))
                                .toList());
                if (!note.isEmpty()) {
                    Label line =
                            Controls.withId(Controls.paragraph(note, Styles.TEXT_MUTED, "legend-note"), "legend-note");
                    line.prefWidthProperty().bind(widthProperty().subtract(16));
                    getChildren().add(0, line);
                }
                if (shown.isEmpty()) {
                    getChildren().add(Controls.styled(Controls.muted("No nodes"), "hint"));
                }
            }
            IntStream.range(0, shown.size())
                    .forEach(at -> relabel((Button) getChildren().get(at + (note.isEmpty() ? 0 : 1)), shown.get(at)));
        });
    }

    private static List<Map.Entry<Integer, Health>> keys(List<Colouring.Entry> legend) {
        return legend.stream()
                .map(entry -> Map.entry(entry.colour(), entry.mark()))
                .toList();
    }

    private static void relabel(Button button, Colouring.Entry entry) {
        String label = entry.label().length() > 34 ? entry.label().substring(0, 33) + "\u2026" : entry.label();
        button.setText(label + " (" + Words.number(entry.nodes().size()) + ")");
        button.getTooltip().setText(entry.label());
    }

    private Button button(int at, WorkspaceModel workspace) {
        Colouring.Entry entry = shown.get(at);
        RasterView swatch = new RasterView();
        Rect area = new Rect(0, 0, SWATCH, SWATCH);
        swatch.paintOnClear(SWATCH, SWATCH, surface -> {
            surface.fill(area, 2, entry.colour());
            NodePainter.mark(surface, entry.mark(), area, entry.colour());
        });
        Button button = Controls.styled(
                Controls.button(
                        "legend-entry",
                        "",
                        () -> workspace.selectNodes(shown.get(at).nodes())),
                Styles.FLAT);
        button.setGraphic(swatch);
        button.setTooltip(new Tooltip());
        return button;
    }
}
