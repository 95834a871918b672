package org.placewright.views.shell;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.placewright.model.text.Words;
import org.placewright.views.common.Controls;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.navigation.Page;

/** The side bar, with an entry for each page. */
final class PageList extends VBox {
    /** There are more pages than digits, so the others go by their first letter. */
    private static final List<Page> NUMBERED = List.of(
            Page.OVERVIEW,
            Page.MAP,
            Page.JOBS,
            Page.NODES,
            Page.TIMELINE,
            Page.QUEUES,
            Page.POLICY,
            Page.CHANGES,
            Page.PROBLEMS);

    PageList(WorkspaceModel model, Pages pages, Action ownWindow) {
        getStyleClass().add("page-list");
        for (Page page : Page.values()) {
            Label count = Controls.fixed("", "page-count");
            ToggleButton entry =
                    Controls.styled(Controls.withId(new ToggleButton(), "page-" + Words.of(page)), "page-entry");
            entry.setGraphic(Controls.row(
                    new FontIcon(iconOf(page)),
                    Controls.fixed(page == Page.APPLY ? "Apply" : page.title()),
                    Controls.spacer(),
                    count));
            entry.setMaxWidth(Double.MAX_VALUE);
            Controls.named(entry, page.title() + " (" + shortcut(page) + ")");
            entry.setOnAction(event -> {
                pages.show(page);
                entry.setSelected(true);
            });
            Controls.follow(model.navigation().panelProperty(), panel -> entry.setSelected(panel.page() == page));
            if (page == Page.PROBLEMS) {
                Controls.follow(model.designValue(), design -> {
                    count.setText(
                            design.problems().isEmpty()
                                    ? ""
                                    : design.problems().size() > 99
                                            ? "99+"
                                            : Words.number(design.problems().size()));
                    count.getStyleClass()
                            .setAll(
                                    "label",
                                    "page-count",
                                    design.problems().stream()
                                            .findFirst()
                                            .map(worst -> Words.of(worst.severity()))
                                            .orElse("none"));
                });
            }
            getChildren().add(entry);
        }
        getChildren()
                .addAll(
                        Controls.growing(new Region()),
                        Controls.styled(ownWindow.button(Feather.EXTERNAL_LINK, "Own window"), Styles.FLAT, "tool"));
    }

    void focusChosen() {
        getChildren().stream()
                .filter(child -> child instanceof ToggleButton entry && entry.isSelected())
                .forEach(Node::requestFocus);
    }

    static String shortcut(Page page) {
        // Alt+A opens the Health menu.
        if (page == Page.APPLY) {
            return "Alt+Y";
        }
        return "Alt+"
                + (NUMBERED.contains(page)
                        ? NUMBERED.indexOf(page) + 1
                        : page.name().substring(0, 1));
    }

    private static Feather iconOf(Page page) {
        return switch (page) {
            case OVERVIEW -> Feather.ACTIVITY;
            case MAP -> Feather.GRID;
            case RACKS -> Feather.COLUMNS;
            case JOBS -> Feather.LIST;
            case NODES -> Feather.SERVER;
            case TIMELINE -> Feather.CLOCK;
            case QUEUES -> Feather.LAYERS;
            case POLICY -> Feather.SLIDERS;
            case CHANGES -> Feather.GIT_COMMIT;
            case STUDIES -> Feather.TRENDING_UP;
            case PROBLEMS -> Feather.ALERT_TRIANGLE;
            case APPLY -> Feather.UPLOAD;
        };
    }
}
