package org.placewright.views.shell;

import java.util.Optional;
import java.util.function.Predicate;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.MenuBar;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.live.Connecting;
import org.placewright.views.navigation.Panel;
import org.placewright.views.search.SearchField;

/** An open workspace: the menus and the search, the mode's bar, the list of pages, the chosen page and the status bar. */
final class WorkspaceView extends BorderPane {
    private final OperatorActions operator;
    private final Pages pages;
    private final PageList list;
    private final PageWindows ownWindows;

    WorkspaceView(ConsoleWindow window, Context context) {
        WorkspaceModel model = context.model();
        ObjectProperty<Panel> panel = model.navigation().panelProperty();
        operator = new OperatorActions(context);
        pages = new Pages(context, operator, panel, new ReadOnlyBooleanWrapper(true));
        ownWindows = new PageWindows(context, operator);
        Action ownWindow = Action.of(
                "own-window",
                "Open the page in a window of its own",
                "Shortcut+Shift+O",
                () -> ownWindows.show(panel.get()));

        SearchField search = new SearchField(model);
        search.setMinWidth(250);
        search.setMaxWidth(520);
        HBox.setHgrow(search, Priority.ALWAYS);
        MenuBar menus = new Menus(window).forWorkspace(pages, ownWindow, () -> {
            search.requestFocus();
            search.selectAll();
        });
        menus.setMinWidth(USE_PREF_SIZE);
        setTop(new VBox(
                Controls.styled(Controls.row(menus, Controls.spacer(), search), "header"),
                new ModeBar(model, pages.actions)));
        list = new PageList(model, pages, ownWindow);
        setLeft(list);
        setCenter(pages);
        setBottom(new WorkStatus(model));

        model.snapshotValue().addListener((source, before, now) -> {
            if (now.revision() != before.revision()) {
                model.alertProperty().set("");
            }
        });
        // JavaFX would give the keyboard to the search field, which takes Ctrl+Z and other shortcuts for itself.
        sceneProperty().flatMap(Scene::focusOwnerProperty).addListener((source, before, now) -> {
            if (now == null) {
                focusPageIf(context, owner -> owner.isEmpty() || owner.get().equals(search));
            }
        });
        // A page that is left would keep the keyboard where it cannot be seen.
        Controls.onChange(
                panel,
                () -> focusPageIf(
                        context,
                        owner -> Controls.keyboardStops(this).noneMatch(stop -> owner.equals(Optional.of(stop)))));
    }

    private void focusPageIf(Context context, Predicate<Optional<Node>> isAstray) {
        Platform.runLater(() -> {
            if (getScene() != null
                    && !context.sheets().isCovered()
                    && isAstray.test(Optional.ofNullable(getScene().getFocusOwner()))) {
                focusPage();
            }
        });
    }

    Connecting connecting() {
        return operator.connecting;
    }

    /** While the page has nothing to take the keyboard, its entry in the list has it. */
    void focusPage() {
        list.focusChosen();
        pages.focusPage();
    }

    void closeOwnWindows() {
        ownWindows.closeAll();
    }
}
