package org.placewright.views.shell;

import java.util.EnumMap;
import java.util.Map;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Scene;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.BorderPane;
import javafx.stage.Stage;
import org.placewright.model.text.Words;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Sheets;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.navigation.Page;
import org.placewright.views.navigation.Panel;

/** Pages in windows of their own, as for a second screen. They share the workspace and its selection, and close with it. */
final class PageWindows {
    private final Context main;
    private final OperatorActions operator;
    /** A window that the user closes is kept for the next time, since its views listen to the workspace. */
    private final Map<Page, Stage> stages = new EnumMap<>(Page.class);

    PageWindows(Context main, OperatorActions operator) {
        this.main = main;
        this.operator = operator;
    }

    void show(Panel panel) {
        Stage stage = stages.computeIfAbsent(panel.page(), page -> create(panel));
        stage.show();
        stage.toFront();
    }

    void closeAll() {
        stages.values().forEach(Stage::close);
    }

    private Stage create(Panel first) {
        WorkspaceModel model = main.model();
        Stage stage = new Stage();
        BorderPane content = new BorderPane();
        Sheets sheets = Controls.styled(new Sheets(content), "window-root");
        Scene scene = WindowFrame.install(stage, sheets, main.remembered(), "window." + Words.of(first.page()), 0.6);
        scene.fillProperty().bind(main.sheets().getScene().fillProperty());
        ObjectProperty<Panel> panel = new SimpleObjectProperty<>(first);
        Pages pages = new Pages(
                new Context(model, sheets, main.palette(), main.remembered()),
                operator,
                panel,
                stage.showingProperty());
        content.setTop(new ModeBar(model, pages.actions));
        content.setCenter(pages);
        stage.titleProperty()
                .bind(model.designValue()
                        .flatMap(design -> panel.map(now -> Controls.title(now.page()) + " of "
                                + design.cluster().name() + " \u2013 Placewright")));
        stage.setOnShowing(event -> panel.set(panel.get().page() == first.page() ? panel.get() : first));
        stage.setOnShown(event -> pages.focusPage());
        scene.getAccelerators()
                .putAll(Map.of(
                        KeyCombination.keyCombination("Shortcut+W"),
                        stage::close,
                        KeyCombination.keyCombination("Alt+0"),
                        pages::focusInspector));
        return stage;
    }
}
