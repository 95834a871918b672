package org.placewright.views.shell;

import java.nio.file.Path;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Sample;
import org.placewright.views.common.Controls;

/** The first screen: connect, import, draw, open, the samples, and what was open lately. */
final class WelcomeView extends BorderPane {
    WelcomeView(ConsoleWindow window, List<Path> recent, ObservableValue<String> alert) {
        setId("welcome");
        setTop(new VBox(
                Controls.styled(Controls.row(new Menus(window).forWelcome()), "header"),
                Alerts.banner("alert", alert)));
        Button connect = Controls.styled(
                card(
                        "welcome-connect",
                        "Connect",
                        "Watch a running Slurm, PBS, Torque or HTCondor, on this machine or through ssh. It only reads, and installs nothing there.",
                        window::showConnect,
                        Feather.RADIO),
                "primary");
        connect.setPrefWidth(3 * 290 + 2 * 12);
        connect.setMinHeight(66);
        connect.setPrefHeight(66);
        ((Region) connect.getGraphic().lookup("VBox")).setPrefWidth(3 * 290 - 50);
        HBox start = new HBox(
                12,
                card(
                        "welcome-import",
                        "Import",
                        "Your scheduler's files, a fabric scan or CSV. Or drop or paste them here.",
                        window::showImport,
                        Feather.DOWNLOAD),
                card(
                        "welcome-new",
                        "Draw",
                        "Generate a fat tree, hypercube, torus or dragonfly, or draw your own.",
                        window::showWizard,
                        Feather.EDIT_3),
                card(
                        "welcome-open",
                        "Open",
                        "A cluster file or a workspace that you made earlier.",
                        window::showOpen,
                        Feather.FOLDER));
        FlowPane samples = new FlowPane(12, 12);
        for (Sample sample : Sample.values()) {
            samples.getChildren()
                    .add(card(
                            "sample-" + sample.id(),
                            sample.id(),
                            sample.summary(),
                            () -> window.open(new Location.OfSample(sample)),
                            Feather.GRID));
        }
        VBox page = Controls.styled(
                new VBox(
                        12,
                        Controls.styled(new Label("Placewright"), "product-name"),
                        Controls.muted(
                                "See how your cluster is doing and why jobs wait, try a change before you make it, and keep its fabric, tags and queues in order."),
                        connect,
                        start),
                "welcome-page");
        if (!recent.isEmpty()) {
            VBox links = new VBox();
            recent.forEach(path -> links.getChildren().add(Controls.link(path.toString(), () -> window.open(path))));
            page.getChildren().addAll(Controls.heading("Recent"), links);
        }
        page.getChildren().addAll(Controls.heading("Samples"), samples);
        page.setMaxSize(3 * 290 + 2 * 12 + 50, USE_PREF_SIZE);
        ScrollPane scroll = new ScrollPane(new StackPane(page));
        scroll.setFitToWidth(true);
        scroll.setFitToHeight(true);
        setCenter(scroll);
    }

    private static Button card(String id, String title, String text, Runnable action, Feather icon) {
        Button card = Controls.styled(Controls.button(id, "", action), "start-card");
        VBox words = new VBox(3, Controls.styled(new Label(title), "card-title"), Controls.muted(text));
        words.setPrefWidth(228);
        words.setMaxHeight(USE_PREF_SIZE);
        card.setGraphic(new HBox(10, new FontIcon(icon), words));
        card.setAccessibleText(title + ". " + text);
        card.setPrefSize(290, 84);
        card.setMinHeight(84);
        return card;
    }
}
