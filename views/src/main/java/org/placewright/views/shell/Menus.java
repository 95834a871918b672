package org.placewright.views.shell;

import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleGroup;
import org.placewright.model.picture.Colouring;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Sample;
import org.placewright.views.common.Controls;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.map.MapModel;
import org.placewright.views.map.Tool;
import org.placewright.views.navigation.Page;
import org.placewright.views.navigation.Panel;

/** The menu bar, in which every action has its entry. */
record Menus(ConsoleWindow window) {
    MenuBar forWelcome() {
        return new MenuBar(file(List.of()), menu("_View", theme()), help());
    }

    MenuBar forWorkspace(Pages pages, Action ownWindow, Runnable find) {
        WorkspaceActions actions = pages.actions;
        MapModel map = pages.map;
        BiFunction<Panel, String, MenuItem> show = (panel, shortcut) -> item(Action.of(
                "show-" + Words.of(panel),
                panel == Panel.COMBINE_TAGS
                        ? panel.title()
                        : "Show " + panel.title().toLowerCase(Locale.ROOT),
                shortcut,
                () -> {
                    map.workspace().navigation().show(panel);
                    pages.focusPage();
                }));
        MenuItem undo = item(actions.undo);
        MenuItem redo = item(actions.redo);
        undo.textProperty()
                .bind(map.workspace()
                        .snapshotValue()
                        .map(snapshot -> "Undo"
                                + snapshot.undoStep().map(Menus::shortened).orElse("")));
        redo.textProperty()
                .bind(map.workspace()
                        .snapshotValue()
                        .map(snapshot -> "Redo"
                                + snapshot.redoStep().map(Menus::shortened).orElse("")));
        Menu tools = menu(
                "Tool",
                Stream.of(Tool.values())
                        .map(tool -> item(Action.of(
                                "tool-" + Words.of(tool),
                                Controls.title(tool),
                                shortcut(tool),
                                () -> map.toolProperty().set(tool))))
                        .toArray(MenuItem[]::new));
        return new MenuBar(
                file(List.of(
                        item(actions.export),
                        item(actions.exportView),
                        item(actions.saveCopy),
                        line(),
                        item(Action.of("close", "Close", "Shortcut+W", window::showWelcome)))),
                menu(
                        "_Edit",
                        undo,
                        redo,
                        show.apply(Panel.HISTORY, "Shortcut+H"),
                        line(),
                        item(Action.of("find", "Find a job, user, node or tag", "Shortcut+F", find)),
                        item(actions.selectSwitches),
                        item(actions.selectAll),
                        item(actions.selectNothing),
                        item(actions.copyNames),
                        line(),
                        item(actions.rename),
                        item(actions.duplicate),
                        item(actions.delete)),
                menu(
                        "Fa_bric",
                        item(actions.addSwitches),
                        item(actions.newNodeType),
                        item(actions.addNodes),
                        item(actions.cable),
                        item(actions.moveNodes),
                        line(),
                        item(actions.derive),
                        item(actions.layOut),
                        item(actions.routing),
                        line(),
                        item(actions.generateSets),
                        item(actions.newSet),
                        item(actions.nestSet),
                        line(),
                        item(actions.deriveBlocks),
                        item(actions.putInBlock),
                        item(actions.topology),
                        line(),
                        item(actions.addRacks),
                        item(actions.deriveRacks),
                        item(actions.putInRack),
                        line(),
                        tools),
                menu(
                        "_Tags",
                        item(actions.tagSelection),
                        item(actions.newTag),
                        item(actions.mergeTag),
                        item(actions.newGroup),
                        line(),
                        show.apply(Panel.COMBINE_TAGS, "")),
                menu("_Queues", item(actions.newQueue), show.apply(Panel.QUEUE_OVERLAP, "")),
                menu(
                        "_Jobs",
                        Stream.of(
                                        Stream.of(item(actions.submit)),
                                        actions.onJob.stream().map(this::item),
                                        Stream.of(
                                                line(),
                                                item(actions.runOrPause),
                                                item(actions.step),
                                                item(actions.operator.feed),
                                                item(actions.operator.stopFeeding),
                                                line(),
                                                item(actions.operator.compare)))
                                .flatMap(items -> items)
                                .toArray(MenuItem[]::new)),
                menu(
                        "He_alth",
                        Stream.concat(
                                        actions.health.stream().map(this::item),
                                        Stream.of(line(), item(actions.reserve), show.apply(Panel.HEALTH, "")))
                                .toArray(MenuItem[]::new)),
                menu(
                        "_Live",
                        item(actions.operator.connect),
                        item(actions.operator.refresh),
                        item(actions.operator.capture),
                        item(actions.operator.disconnect),
                        line(),
                        item(actions.operator.allowChanges),
                        item(actions.operator.applyTags),
                        item(actions.operator.submit),
                        item(actions.operator.requeue),
                        item(actions.operator.maintenance),
                        item(actions.operator.unreserve),
                        line(),
                        show.apply(Panel.DIFFERENCES, "")),
                menu(
                        "_View",
                        Stream.concat(
                                        Stream.of(Page.values())
                                                .map(page -> item(Action.of(
                                                        "page-" + Words.of(page),
                                                        page.title(),
                                                        PageList.shortcut(page),
                                                        () -> {
                                                            pages.showOrTurn(page);
                                                            pages.focusPage();
                                                        }))),
                                        Stream.of(
                                                item(Action.of(
                                                        "inspector",
                                                        "Go to the inspector",
                                                        "Alt+0",
                                                        pages::focusInspector)),
                                                item(ownWindow),
                                                show.apply(Panel.PROBLEMS, "Shortcut+P"),
                                                line(),
                                                item(actions.zoomIn),
                                                item(actions.zoomOut),
                                                item(actions.fit),
                                                item(actions.zoomToSelection),
                                                line(),
                                                choices(
                                                        "Colour by",
                                                        Colouring.Mode.values(),
                                                        Colouring.Mode::title,
                                                        map.colourModeProperty()),
                                                choices(
                                                        "Mode",
                                                        WorkspaceModel.Mode.values(),
                                                        Controls::title,
                                                        actions.operator.mode),
                                                theme()))
                                .toArray(MenuItem[]::new)),
                help());
    }

    static ContextMenu forMap(WorkspaceActions actions) {
        return new ContextMenu(
                actions.tagSelection.contextItem(),
                actions.newQueue.contextItem(),
                actions.newSet.contextItem(),
                actions.putInBlock.contextItem(),
                actions.putInRack.contextItem(),
                actions.moveNodes.contextItem(),
                actions.copyNames.contextItem(),
                line(),
                actions.addNodes.contextItem(),
                actions.cable.contextItem(),
                line(),
                healthMenu(actions),
                line(),
                actions.rename.contextItem(),
                actions.duplicate.contextItem(),
                actions.delete.contextItem(),
                line(),
                actions.zoomToSelection.contextItem(),
                actions.fit.contextItem());
    }

    static ContextMenu forRacks(WorkspaceActions actions) {
        return new ContextMenu(
                actions.putInRack.contextItem(),
                actions.putInBlock.contextItem(),
                actions.tagSelection.contextItem(),
                actions.copyNames.contextItem(),
                line(),
                healthMenu(actions),
                line(),
                actions.rename.contextItem(),
                actions.zoomToSelection.contextItem());
    }

    private static Menu healthMenu(WorkspaceActions actions) {
        return new Menu(
                "Health", null, actions.health.stream().map(Action::contextItem).toArray(MenuItem[]::new));
    }

    /** Those that can be done to the selected nodes now. */
    static List<MenuItem> forNodes(WorkspaceActions actions) {
        return Stream.concat(
                        actions.health.stream(),
                        Stream.of(actions.tagSelection, actions.newQueue, actions.copyNames, actions.zoomToSelection))
                .filter(action -> action.enabled().getValue())
                .map(action -> Controls.menuItem(action.text(), action.run()))
                .toList();
    }

    static String shortcut(Tool tool) {
        return "Shortcut+" + (List.of(Tool.values()).indexOf(tool) + 1);
    }

    private Menu file(List<MenuItem> forWorkspace) {
        Menu samples = menu(
                "Open a sample",
                Stream.of(Sample.values())
                        .map(sample -> item(Action.of(
                                "sample-" + sample.id(),
                                sample.id(),
                                "",
                                () -> window.open(new Location.OfSample(sample)))))
                        .toArray(MenuItem[]::new));
        Menu recent = menu(
                "Open again",
                window.recent().stream()
                        .map(path -> item(Action.of("recent", path.toString(), "", () -> window.open(path))))
                        .toArray(MenuItem[]::new));
        recent.setDisable(recent.getItems().isEmpty());
        Menu file = menu(
                "_File",
                item(Action.of("connect-new", "Connect to a cluster\u2026", "Shortcut+Shift+C", window::showConnect)),
                item(Action.of("new", "New\u2026", "Shortcut+N", window::showWizard)),
                item(Action.of("import", "Import\u2026", "Shortcut+I", window::showImport)),
                item(Action.of("paste", "Import from the clipboard\u2026", "Shortcut+V", window::paste)),
                item(Action.of("open", "Open\u2026", "Shortcut+O", window::showOpen)),
                recent,
                samples,
                line());
        file.getItems().addAll(forWorkspace);
        file.getItems().add(item(Action.of("quit", "Quit", "Shortcut+Q", window::quit)));
        return file;
    }

    private MenuItem theme() {
        return item(Action.of("theme", "Light or dark theme", "Shortcut+Shift+D", window::toggleTheme));
    }

    private Menu help() {
        return menu(
                "_Help",
                item(Action.of("help", "Mouse, keyboard and selections", "F1", () -> HelpSheet.show(window.sheets()))));
    }

    private <E extends Enum<E>> Menu choices(
            String title, E[] values, Function<E, String> name, ObjectProperty<E> chosen) {
        Menu menu = new Menu(title);
        ToggleGroup group = new ToggleGroup();
        for (E value : values) {
            RadioMenuItem item = new RadioMenuItem(name.apply(value));
            item.setToggleGroup(group);
            item.setOnAction(event -> {
                if (!window.sheets().isCovered()) {
                    chosen.set(value);
                }
                group.selectToggle(group.getToggles().get(List.of(values).indexOf(chosen.get())));
            });
            Controls.follow(chosen, now -> item.setSelected(now == value));
            menu.getItems().add(item);
        }
        return menu;
    }

    private static String shortened(String step) {
        return ": " + (step.length() > 50 ? step.substring(0, 49) + "\u2026" : step);
    }

    private static Menu menu(String title, MenuItem... items) {
        return new Menu(title, null, items);
    }

    private static MenuItem line() {
        return new SeparatorMenuItem();
    }

    private MenuItem item(Action action) {
        return action.menuItem(window.sheets());
    }
}
