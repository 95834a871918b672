package org.placewright.views.overview;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.geometry.HPos;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.placewright.model.explain.WaitCauses;
import org.placewright.model.text.Words;
import org.placewright.views.charts.PlotGrid;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Derived;
import org.placewright.views.common.EvenGrid;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.past.FailingNodesNotice;
import org.placewright.views.past.UseHistory;

/** The Overview page. Every figure is a link to what it counts. */
public final class OverviewView extends ScrollPane {
    private static final String[] USES = {"used", "free", "out-of-use"};

    private final WorkspaceModel model;

    public OverviewView(WorkspaceModel model, ObservableValue<Boolean> showing) {
        this.model = model;
        setId("overview");
        setFitToWidth(true);
        setHbarPolicy(ScrollBarPolicy.NEVER);

        EvenGrid capacities = new EvenGrid(168, 8);
        VBox noticeBox = new VBox(9);
        HBox totalBox = new HBox(24);
        GridPane causeGrid = grid(HPos.LEFT, HPos.LEFT, HPos.RIGHT);
        GridPane queueGrid = grid(HPos.LEFT, HPos.LEFT, HPos.RIGHT, HPos.RIGHT, HPos.RIGHT, HPos.RIGHT);
        queueGrid.addRow(
                0,
                Stream.of("", "Cores used", "", "Running", "Waiting", "Longest wait")
                        .map(title -> Controls.fixed(title, Styles.TEXT_MUTED, "grid-heading"))
                        .toArray(Node[]::new));
        Label allWell = Controls.withId(
                new Label(
                        "Nothing needs attention.",
                        Controls.styled(new FontIcon(Feather.CHECK_CIRCLE), "success-icon")),
                "all-well");
        Label note = Controls.withId(Controls.muted(""), "overview-note");
        Label more = Controls.muted("");
        PlotGrid plots = new PlotGrid(300, 2);

        UseHistory history = new UseHistory(model, showing);
        FailingNodesNotice failing = new FailingNodesNotice(model, showing);
        EvenGrid middle = new EvenGrid(400, 2);
        middle.getChildren()
                .addAll(
                        card(
                                "Needs attention",
                                Controls.shownWhen(
                                        allWell,
                                        Bindings.isEmpty(noticeBox.getChildren())
                                                .and(failing.visibleProperty().not())),
                                noticeBox,
                                failing),
                        new VBox(
                                10,
                                card(
                                        "Jobs",
                                        totalBox,
                                        Controls.shownWhen(
                                                note, note.textProperty().isNotEmpty()),
                                        causeGrid),
                                Controls.growing(card(
                                        "Queues",
                                        queueGrid,
                                        Controls.shownWhen(
                                                more, more.textProperty().isNotEmpty())))));
        VBox page = Controls.styled(
                new VBox(
                        10,
                        capacities,
                        middle,
                        Controls.shownWhen(plots, history.visibleProperty().not()),
                        history),
                "cards");
        page.setVisible(false);
        setContent(page);

        Repeated<OverviewModel.Card> cards = new Repeated<>(capacities, this::capacity);
        Repeated<OverviewModel.Notice> notices = new Repeated<>(noticeBox, this::notice);
        Repeated<OverviewModel.Total> totals = new Repeated<>(totalBox, this::total);
        Repeated<OverviewModel.Share> causes = new Repeated<>(causeGrid, this::cause);
        Repeated<OverviewModel.QueueRow> queues = new Repeated<>(queueGrid, this::queue);
        new Derived<OverviewModel>(
                        model,
                        "Working out the overview",
                        showing,
                        snapshot -> {
                            WaitCauses known = model.causes();
                            boolean withUse = model.showsUsage();
                            return () -> OverviewModel.of(snapshot, known, withUse);
                        },
                        overview -> {
                            cards.show(overview.cards());
                            notices.show(overview.notices());
                            totals.show(overview.jobs());
                            causes.show(overview.causes());
                            queues.show(overview.queues());
                            plots.show(overview.plots());
                            note.setText(overview.note());
                            int others = model.cluster().effectiveQueues().size()
                                    - overview.queues().size();
                            more.setText(
                                    others > 0
                                            ? "The Queues page has " + Words.count(others, "quieter queue")
                                                    + " as well."
                                            : "");
                            page.setVisible(true);
                        })
                .refresh();
    }

    private Repeated.Part<OverviewModel.Card> capacity() {
        FigureLink total = Controls.styled(new FigureLink(), "card-title");
        total.setWrapText(true);
        Label headline = Controls.fixed("", "big-figure");
        ShareBar bar = new ShareBar(USES);
        List<FigureLink> parts = Stream.of(USES)
                .map(use -> {
                    FigureLink link = new FigureLink();
                    link.setGraphic(Controls.styled(new Region(), "swatch", "key", use));
                    return link;
                })
                .toList();
        VBox figures =
                new VBox(new HBox(6, new VBox(parts.get(0), parts.get(1)), Controls.spacer(), headline), parts.get(2));
        return new Repeated.Part<>(List.of(Controls.styled(new VBox(6, total, bar, figures), "card")), card -> {
            total.show(card.total());
            headline.setText(card.headline());
            bar.show(card.shares());
            IntStream.range(0, parts.size())
                    .forEach(at -> parts.get(at).show(card.parts().get(at)));
        });
    }

    private Repeated.Part<OverviewModel.Notice> notice() {
        FontIcon icon = new FontIcon();
        FigureLink headline = Controls.styled(new FigureLink(), "notice-headline");
        headline.setWrapText(true);
        Label detail = Controls.muted("");
        return new Repeated.Part<>(
                List.of(new HBox(
                        9,
                        icon,
                        new VBox(
                                headline,
                                Controls.shownWhen(detail, detail.textProperty().isNotEmpty())))),
                notice -> {
                    if (!notice.icon().equals(icon.getIconCode())) {
                        icon.setIconCode(notice.icon());
                        icon.getStyleClass().setAll("ikonli-font-icon", "notice-icon", notice.style() + "-icon");
                    }
                    headline.show(notice.headline());
                    detail.setText(notice.detail());
                });
    }

    private Repeated.Part<OverviewModel.Total> total() {
        FigureLink count = Controls.styled(new FigureLink(), "big-figure");
        Label label = Controls.fixed("", Styles.TEXT_MUTED);
        HBox both = new HBox(6, count, label);
        both.setAlignment(Pos.BASELINE_LEFT);
        return new Repeated.Part<>(List.of(both), total -> {
            count.show(total.count());
            count.setAccessibleText(total.count().text() + " " + total.label());
            label.setText(total.label());
        });
    }

    private Repeated.Part<OverviewModel.Share> cause() {
        FigureLink label = new FigureLink();
        FigureLink count = new FigureLink();
        count.setFocusTraversable(false);
        ShareBar bar = new ShareBar("waiting");
        return new Repeated.Part<>(List.of(label, bar, count), cause -> {
            label.show(cause.label());
            count.show(cause.count());
            bar.show(cause.share());
        });
    }

    private Repeated.Part<OverviewModel.QueueRow> queue() {
        List<FigureLink> links = Stream.generate(FigureLink::new).limit(5).toList();
        links.get(0).setWrapText(true);
        ShareBar bar = new ShareBar("used");
        List<Node> cells = new ArrayList<>(links);
        cells.add(1, bar);
        return new Repeated.Part<>(cells, queue -> {
            List<OverviewModel.Figure> figures =
                    List.of(queue.name(), queue.load(), queue.running(), queue.waiting(), queue.longest());
            IntStream.range(0, links.size()).forEach(at -> links.get(at).show(figures.get(at)));
            bar.show(queue.share());
        });
    }

    private static VBox card(String title, Node... contents) {
        VBox card = Controls.styled(new VBox(8, Controls.styled(new Label(title), "card-title")), "card");
        card.getChildren().addAll(contents);
        return card;
    }

    /** The second column, which has the bars, takes the room that is over. */
    private static GridPane grid(HPos... alignments) {
        GridPane grid = new GridPane(12, 1);
        for (HPos alignment : alignments) {
            ColumnConstraints column = new ColumnConstraints();
            column.setHalignment(alignment);
            column.setHgrow(grid.getColumnConstraints().size() == 1 ? Priority.ALWAYS : Priority.NEVER);
            grid.getColumnConstraints().add(column);
        }
        return grid;
    }

    private final class FigureLink extends Hyperlink {
        FigureLink() {
            getStyleClass().add("figure-link");
            setMnemonicParsing(false);
            setMinHeight(USE_PREF_SIZE);
            minWidthProperty().bind(wrapTextProperty().map(wraps -> wraps ? 40 : USE_PREF_SIZE));
        }

        void show(OverviewModel.Figure figure) {
            setId(figure.id());
            setText(figure.text());
            setVisible(!figure.text().isEmpty());
            setOnAction(event -> {
                setVisited(false);
                figure.open().accept(model);
            });
        }
    }
}
