package org.placewright.views.map;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import org.placewright.model.cluster.Words;
import org.placewright.model.layout.Rect;
import org.placewright.model.picture.Colouring;
import org.placewright.model.picture.NodePainter;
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
            if (!picture.colouring().legend().equals(shown)
                    || !picture.marks().note().equals(note)
                    || getChildren().isEmpty()) {
                note = picture.marks().note();
                shown = picture.colouring().legend();
                getChildren()
                        .setAll(shown.stream()
                                .map(entry -> button(entry, map.workspace()))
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
        });
    }

    private static Button button(Colouring.Entry entry, WorkspaceModel workspace) {
        RasterView swatch = new RasterView();
        Rect area = new Rect(0, 0, SWATCH, SWATCH);
        swatch.paintOnClear(SWATCH, SWATCH, surface -> {
            surface.fill(area, 2, entry.colour());
            NodePainter.mark(surface, entry.mark(), area, entry.colour());
        });
        String label = entry.label().length() > 34 ? entry.label().substring(0, 33) + "\u2026" : entry.label();
        Button button = Controls.styled(
                Controls.button(
                        "legend-entry",
                        label + " (" + Words.number(entry.nodes().size()) + ")",
                        () -> workspace.selectNodes(entry.nodes())),
                Styles.FLAT);
        button.setGraphic(swatch);
        return Controls.named(button, entry.label());
    }
}
