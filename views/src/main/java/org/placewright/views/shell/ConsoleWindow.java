package org.placewright.views.shell;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import javafx.animation.PauseTransition;
import javafx.application.Application;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DragEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.StackPane;
import javafx.scene.paint.Color;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import org.jspecify.annotations.Nullable;
import org.placewright.model.format.Import;
import org.placewright.model.picture.Palette;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Session;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Field;
import org.placewright.views.common.Form;
import org.placewright.views.common.Opener;
import org.placewright.views.common.SaveAs;
import org.placewright.views.common.Sheet;
import org.placewright.views.common.Sheets;
import org.placewright.views.common.Threads;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.exchange.ImportSheet;
import org.placewright.views.fabric.NewClusterSheet;
import org.placewright.views.live.ConnectSheet;
import org.placewright.views.live.Connecting;
import org.placewright.views.navigation.Panel;

/** The console's main window. It shows the welcome screen or a workspace, and the sheets over either. */
public final class ConsoleWindow implements Opener {
    private static final String PRODUCT = "Placewright";
    private static final Color DARK_BACKGROUND = Color.web("#0d1117");

    private final Stage stage;
    private final ConsolePreferences settings;
    private final Sessions sessions;
    private final Threads threads = Threads.ofWindow();
    private final StackPane screen = new StackPane();
    private final Sheets sheets = new Sheets(screen);
    private final Sheets errorSheets = new Sheets(sheets);
    private final ObjectProperty<Palette> palette = new SimpleObjectProperty<>(Palette.LIGHT);
    private final StringProperty welcomeAlert = new SimpleStringProperty("");
    private final Set<Session> closing = new HashSet<>();
    private @Nullable WorkspaceModel model;
    private @Nullable WorkspaceView view;
    private @Nullable ImportSheet importSheet;

    /** Each workspace gets a palette property of its own, so that a closed one is not kept alive by its listeners. */
    private ObjectProperty<Palette> workspacePalette = new SimpleObjectProperty<>(Palette.LIGHT);

    /** With nothing to open, it returns to the cluster that it was last connected to, or else shows the welcome screen. */
    public ConsoleWindow(Stage stage, ConsolePreferences settings, Optional<Location> first) {
        this.stage = stage;
        this.settings = settings;
        sessions = new Sessions(settings.workspaces());
        Scene scene = WindowFrame.install(stage, Controls.styled(errorSheets, "window-root"), settings, "window", 0.88);
        // What the user has arranged must outlast a session that ends without a word.
        PauseTransition saving = new PauseTransition(javafx.util.Duration.seconds(2));
        saving.setOnFinished(event -> threads.background().execute(settings::save));
        settings.onChange(saving::playFromStart);
        stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, event -> {
            saving.stop();
            settings.onChange(() -> {});
            closeWorkspace();
        });
        applyTheme();
        scene.setOnDragOver(event -> {
            if (event.getDragboard().hasFiles() || ImportSheet.isContent(event.getDragboard())) {
                event.acceptTransferModes(TransferMode.COPY);
            }
        });
        scene.setOnDragDropped(this::filesDropped);
        stage.setTitle(PRODUCT);
        first.ifPresentOrElse(
                this::open,
                () -> recent().stream()
                        .findFirst()
                        .filter(last -> Connecting.isRemembered(settings, last))
                        .ifPresentOrElse(this::open, this::showWelcome));
    }

    /** For the failures that nothing else catches, on any thread. */
    public Thread.UncaughtExceptionHandler newErrorHandler() {
        return new UncaughtErrorHandler(errorSheets, settings.log(), threads);
    }

    /** The open workspace's view model, if one is open. */
    public Optional<WorkspaceModel> model() {
        return Optional.ofNullable(model);
    }

    @Override
    public Sheets sheets() {
        return sheets;
    }

    @Override
    public Threads threads() {
        return threads;
    }

    @Override
    public Palette palette() {
        return palette.get();
    }

    @Override
    public Path suggestPath(String clusterName) {
        return sessions.unusedPath(clusterName);
    }

    @Override
    public void create(Supplier<Import> contents, Field<Path> path, String origin, Sheet sheet) {
        Path target = path.get();
        threads.compute(
                () -> {
                    Import made = contents.get();
                    return path.showingErrors(() -> sessions.create(made, target, origin));
                },
                opened -> finish(sheet, opened),
                sheet::refuse);
    }

    public void open(Location location) {
        open(() -> location);
    }

    void open(Path path) {
        open(() -> Location.of(path.toString()));
    }

    /** Shows a message that has no field to stand beside. */
    private void alert(String message) {
        model().map(WorkspaceModel::alertProperty).orElse(welcomeAlert).set(message);
    }

    /** Lets every workspace finish what it was sent. Blocks, so it belongs after the window has closed. */
    public void shutDown() throws InterruptedException {
        settings.save();
        for (Session session : closing) {
            session.awaitClosed(Duration.ofMinutes(2));
        }
    }

    void showWelcome() {
        closeWorkspace();
        stage.setTitle(PRODUCT);
        WelcomeView welcome = new WelcomeView(this, recent(), welcomeAlert);
        replaceScreen(welcome);
        welcome.applyCss();
        welcome.lookup("#welcome-connect").requestFocus();
    }

    List<Path> recent() {
        return settings.recent();
    }

    /** A cluster gets a workspace of its own, and the same one the next time. */
    void showConnect() {
        new ConnectSheet(sheets, threads, Optional.empty(), false)
                .show(
                        (answer, sheet) -> {
                            String key = "workspace."
                                    + answer.found().shell().connection().fullLabel();
                            threads.compute(
                                    () -> sessions.forCluster(answer.found(), settings.get(key)),
                                    opened -> {
                                        settings.put(
                                                key,
                                                opened.session()
                                                        .home()
                                                        .toAbsolutePath()
                                                        .toString());
                                        if (sheet.isShowing()) {
                                            sheet.close();
                                            show(
                                                    opened,
                                                    (connecting, shown) ->
                                                            connecting.watch(answer, () -> {}, shown::report));
                                        } else {
                                            opened.session().close();
                                        }
                                    },
                                    sheet::refuse);
                        },
                        (files, sheet) -> sheet.close());
    }

    void showWizard() {
        new NewClusterSheet(this).show();
    }

    ImportSheet showImport() {
        model().filter(open -> !open.snapshot().allowsEdits())
                .ifPresent(open -> open.modeProperty().set(WorkspaceModel.Mode.DESIGN));
        ImportSheet shown = new ImportSheet(this, model());
        importSheet = shown;
        shown.show();
        return shown;
    }

    void paste() {
        showImport().add(Clipboard.getSystemClipboard());
    }

    void showOpen() {
        Form form = Form.forSheet();
        Field<Path> path = SaveAs.existingFile(form, "File");
        Sheet sheet = new Sheet(sheets, "Open a cluster file or a workspace", "Open", form).width(680);
        sheet.show(() -> {
            String reference = path.get().toString();
            threads.compute(
                    () -> sessions.open(Location.of(reference)), opened -> finish(sheet, opened), sheet::refuse);
        });
    }

    void toggleTheme() {
        settings.setDark(!settings.isDark());
        applyTheme();
    }

    void quit() {
        stage.close();
    }

    private void open(Supplier<Location> location) {
        Label notice = Controls.styled(new Label("Opening\u2026"), "hover-card");
        screen.getChildren().add(notice);
        screen.setMouseTransparent(true);
        Runnable restore = () -> {
            screen.getChildren().remove(notice);
            screen.setMouseTransparent(false);
        };
        threads.compute(
                () -> sessions.open(location.get()),
                opened -> {
                    restore.run();
                    show(opened);
                },
                refusal -> {
                    restore.run();
                    if (model == null) {
                        showWelcome();
                    }
                    alert(refusal.reason());
                });
    }

    /** If the user has cancelled meanwhile, the workspace is closed again. */
    private void finish(Sheet sheet, Sessions.Opened opened) {
        if (sheet.isShowing()) {
            sheet.close();
            show(opened);
        } else {
            opened.session().close();
        }
    }

    private void show(Sessions.Opened opened) {
        show(opened, (connecting, shown) -> connecting.resume());
    }

    private void show(Sessions.Opened opened, BiConsumer<Connecting, WorkspaceModel> connect) {
        closeWorkspace();
        welcomeAlert.set("");
        WorkspaceModel shown = new WorkspaceModel(opened.session(), threads);
        model = shown;
        workspacePalette = new SimpleObjectProperty<>(palette());
        settings.addRecent(opened.session().home());
        if (Connecting.isRemembered(settings, opened.session().home())) {
            shown.navigation().show(Panel.OVERVIEW);
        }
        WorkspaceView content = new WorkspaceView(this, new Context(shown, sheets, workspacePalette, settings));
        view = content;
        replaceScreen(content);
        content.focusPage();
        connect.accept(content.connecting(), shown);
        stage.titleProperty()
                .bind(shown.designValue().map(design -> design.cluster().name() + " \u2013 " + PRODUCT));
        shown.alertProperty().set(opened.warning());
        threads.background().execute(settings::save);
    }

    /** JavaFX keeps a removed menu bar's shortcuts, so they are cleared by hand. */
    private void replaceScreen(Parent content) {
        screen.getChildren().clear();
        stage.getScene().getAccelerators().clear();
        screen.getChildren().add(content);
    }

    private void closeWorkspace() {
        stage.titleProperty().unbind();
        model().ifPresent(open -> {
            open.close();
            closing.removeIf(Session::isClosed);
            closing.add(open.session());
        });
        Optional.ofNullable(view).ifPresent(WorkspaceView::closeOwnWindows);
        model = null;
        view = null;
    }

    private void applyTheme() {
        Application.setUserAgentStylesheet(
                (settings.isDark() ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet());
        palette.set(settings.isDark() ? Palette.DARK : Palette.LIGHT);
        workspacePalette.set(palette());
        stage.getScene().setFill(settings.isDark() ? DARK_BACKGROUND : Color.WHITE);
    }

    private void filesDropped(DragEvent event) {
        List<File> files =
                event.getDragboard().hasFiles() ? event.getDragboard().getFiles() : List.of();
        if (importSheet != null && importSheet.isShowing()) {
            importSheet.add(event.getDragboard());
        } else if (!sheets.isOpen() && files.size() == 1) {
            Path only = files.get(0).toPath();
            threads.compute(
                    () -> Location.holdsACluster(only),
                    ours -> {
                        if (ours) {
                            open(only);
                        } else {
                            showImport().add(files);
                        }
                    },
                    refusal -> alert(refusal.reason()));
        } else if (!sheets.isOpen()) {
            showImport().add(event.getDragboard());
        }
        event.setDropCompleted(true);
    }
}
