package org.placewright.views.jobs;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.placewright.model.explain.Caveat;
import org.placewright.model.explain.Explanation;
import org.placewright.model.node.NodeSet;
import org.placewright.model.picture.Colouring;
import org.placewright.model.picture.LinkOverlay;
import org.placewright.model.picture.Palette;
import org.placewright.model.picture.Picture;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.map.MapPreview;

/**
 * What would become of the job that is being typed: the verdict, a map of its nodes, the node filters, fixes and
 * warnings.
 */
final class ExplanationView extends VBox {
    private static final double WIDTH = 560;
    private static final int MAX_REASONS = 4;

    private final Context context;
    private final Label verdict = Controls.withId(Controls.fixed(""), "verdict");
    private final Label headline = Controls.withId(Controls.paragraph(""), "verdict-words");
    private final MapPreview map = new MapPreview(330, 210);
    private final VBox filters = Controls.growing(new VBox());
    private final VBox details = Controls.withId(new VBox(4), "explanation");
    private final VBox modules = Controls.withId(new VBox(4), "module-findings");

    ExplanationView(Context context) {
        super(8);
        this.context = context;
        setMinWidth(WIDTH);
        setMaxWidth(WIDTH);
        filters.setPrefWidth(100);
        HBox top = new HBox(8, verdict, Controls.growing(headline));
        getChildren().addAll(top, new HBox(10, map, filters), details, modules);
    }

    void show(Explanation explanation, Snapshot snapshot) {
        verdict.setText(Words.of(explanation.verdict()));
        verdict.getStyleClass()
                .setAll(
                        "label",
                        "badge",
                        switch (explanation.verdict()) {
                            case NOW -> "completed";
                            case LATER -> "queued";
                            case NEVER -> "blocked";
                        });
        headline.setText(explanation.headline(snapshot.clock()));
        Palette palette = context.palette().getValue();
        Colouring colouring = Colouring.of(Colouring.Mode.STATE, snapshot.cluster(), snapshot.usage(), palette);
        Consumer<NodeSet> highlight = nodes -> map.show(new Picture(
                snapshot.cluster(),
                snapshot.design().layout(),
                snapshot.usage(),
                colouring,
                palette,
                nodes,
                List.of(),
                LinkOverlay.NONE,
                List.of()));
        NodeSet own = snapshot.cluster().nodes().named(explanation.nodes());
        highlight.accept(own);
        filters.getChildren().setAll(new NodeFilterView(explanation.filters(), highlight));
        filters.setOnMouseExited(event -> highlight.accept(own));
        details.getChildren().clear();
        addCaveats(details, explanation.caveats());
        section(details, "What would help", explanation.fixes());
        section(details, "Warnings", explanation.warnings());
        section(
                details,
                "Why not the other nodes",
                explanation.reasons().stream()
                        .skip(1)
                        .limit(MAX_REASONS)
                        .map(Reason::message)
                        .toList());
    }

    void clear(String hint) {
        verdict.setText("");
        verdict.getStyleClass().setAll("label");
        headline.setText(hint);
        map.clear();
        Stream.of(filters, details).forEach(box -> box.getChildren().clear());
    }

    void showModules(List<String> lines) {
        modules.getChildren().clear();
        section(modules, "Modules", lines);
    }

    static void addCaveats(VBox box, List<Caveat> caveats) {
        section(
                box,
                "What could change this answer",
                caveats.stream().map(Caveat::toString).toList());
    }

    private static void section(VBox box, String title, List<String> lines) {
        if (!lines.isEmpty()) {
            box.getChildren().add(Controls.heading(title));
            lines.forEach(line -> box.getChildren().add(Controls.paragraph("\u2022 " + line)));
        }
    }
}
