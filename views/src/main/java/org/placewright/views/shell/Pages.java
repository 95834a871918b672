package org.placewright.views.shell;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.ListView;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.inspector.Inspector;
import org.placewright.views.map.ChartCanvas;
import org.placewright.views.map.MapModel;
import org.placewright.views.map.MapView;
import org.placewright.views.map.Tool;
import org.placewright.views.navigation.Page;
import org.placewright.views.navigation.Panel;

/** The chosen page of one window, and the inspector beside it. That is always there beside the map, and elsewhere while something is selected. */
final class Pages extends StackPane {
    final MapModel map;
    final WorkspaceActions actions;
    private final ObjectProperty<Panel> panel;
    private final Map<Page, Panel> lastOf = new EnumMap<>(Page.class);
    private final PanelMaker panels;
    private final Deck<Page> deck;
    private final Inspector inspector;

    Pages(Context context, OperatorActions operator, ObjectProperty<Panel> panel, ObservableValue<Boolean> showing) {
        this.panel = panel;
        WorkspaceModel model = context.model();
        ObservableValue<Boolean> onMap = showing.flatMap(on -> panel.map(now -> on && now == Panel.MAP));
        map = new MapModel(model, context.palette(), onMap);
        actions = new WorkspaceActions(context, map, operator, () -> panel.set(Panel.MAP));
        panels = new PanelMaker(context, map, actions);
        Controls.follow(panel, now -> lastOf.put(now.page(), now));
        Controls.onChange(map.toolProperty(), () -> {
            if (map.toolProperty().get() != Tool.SELECT) {
                panel.set(Panel.MAP);
            }
        });

        deck = new Deck<>(panel.map(now -> Optional.of(now.page())), showing, this::page);
        deck.setMinWidth(420);
        ObservableValue<Boolean> inspects = showing.flatMap(on -> onMap.flatMap(isMap ->
                model.focusValue().map(focus -> on && (isMap || !(focus instanceof Focus.Nothing)))));
        inspector = new Inspector(context, map, inspects);
        inspector.setMinSize(260, 0);
        getChildren()
                .add(new Alerts(
                        new SidePane(
                                deck,
                                inspector,
                                Side.RIGHT,
                                inspects,
                                context.remembered(),
                                "inspector",
                                context.sheets().getScene().getWindow().getWidth() > 1600 ? 380 : 310),
                        model.alertProperty()));
        addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                model.alertProperty().set("");
            }
        });
    }

    /** On the tab that it was left on. */
    void show(Page page) {
        panel.set(lastOf.getOrDefault(page, page.panels().get(0)));
    }

    /** Or its next tab, if it is the page on show. */
    void showOrTurn(Page page) {
        List<Panel> tabs = page.panels();
        if (tabs.contains(panel.get())) {
            panel.set(tabs.get((tabs.indexOf(panel.get()) + 1) % tabs.size()));
        } else {
            show(page);
        }
    }

    /** The keyboard goes to the page's main part. Nothing can take it until it has a skin. */
    void focusPage() {
        applyCss();
        List<Node> stops = Controls.keyboardStops(deck).toList();
        stops.stream()
                .filter(node -> node instanceof MapView || node instanceof ChartCanvas)
                .findFirst()
                .or(() -> stops.stream()
                        .filter(node -> node instanceof TableView || node instanceof ListView)
                        .findFirst())
                .or(() -> stops.stream().findFirst())
                .ifPresent(Node::requestFocus);
    }

    /** Its first control only closes it. */
    void focusInspector() {
        applyCss();
        Controls.keyboardStops(inspector)
                .filter(node -> !"deselect".equals(node.getId()))
                .findFirst()
                .ifPresent(Node::requestFocus);
    }

    private Node page(Page page, ObservableValue<Boolean> showing) {
        List<Panel> own = page.panels();
        if (own.size() == 1) {
            return panels.make(own.get(0), showing);
        }
        HBox tabs = Controls.styled(
                ModeBar.segments("tab-", own, panel, (one, button) -> {
                    button.setText(one.title());
                    button.getStyleClass().setAll("toggle-button", "page-tab");
                }),
                "page-tabs");
        return new VBox(
                tabs,
                Controls.growing(
                        new Deck<>(panel.map(now -> Optional.of(now).filter(own::contains)), showing, panels::make)));
    }
}
