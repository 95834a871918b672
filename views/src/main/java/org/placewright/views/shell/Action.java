package org.placewright.views.shell;

import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCombination;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Sheets;

/** Something that the user can do, from a menu, a button or the keyboard. */
record Action(String id, String text, String shortcut, ObservableValue<Boolean> enabled, Runnable run) {
    private static final ObservableValue<Boolean> ALWAYS = new ReadOnlyBooleanWrapper(true);

    static Action of(String id, String text, String shortcut, Runnable run) {
        return new Action(id, text, shortcut, ALWAYS, run);
    }

    /** Beside any earlier condition. */
    Action when(ObservableValue<Boolean> condition) {
        return new Action(id, text, shortcut, enabled.flatMap(on -> condition.map(also -> on && also)), run);
    }

    /** Shortcuts reach a menu even behind a sheet, so the item checks that none is open. */
    MenuItem menuItem(Sheets sheets) {
        MenuItem item = contextItem();
        item.setId("menu-" + id);
        if (!shortcut.isEmpty()) {
            item.setAccelerator(KeyCombination.keyCombination(shortcut));
        }
        item.setOnAction(event -> {
            if (!sheets.isCovered()) {
                run.run();
            }
        });
        return item;
    }

    MenuItem contextItem() {
        MenuItem item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.disableProperty().bind(enabled.map(on -> !on));
        item.setOnAction(event -> run.run());
        return item;
    }

    Button button(Feather icon, String label) {
        Button button = label.isEmpty() ? Controls.iconButton(id, icon, text, run) : Controls.button(id, label, run);
        button.setGraphic(new FontIcon(icon));
        button.disableProperty().bind(enabled.map(on -> !on));
        return Controls.named(
                button,
                text.replace("\u2026", "")
                        + (shortcut.isEmpty()
                                ? ""
                                : " (" + KeyCombination.keyCombination(shortcut).getDisplayText() + ")"));
    }
}
