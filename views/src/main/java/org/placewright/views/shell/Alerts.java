package org.placewright.views.shell;

import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import org.controlsfx.control.NotificationPane;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.placewright.views.common.Controls;

/** Shows a refusal or a warning that has no field to stand beside, over the lower edge of a window's content. */
final class Alerts extends NotificationPane {
    Alerts(Node content, StringProperty message) {
        super(content);
        setFocusTraversable(false);
        setShowFromTop(false);
        setCloseButtonVisible(false);
        Label text = new Label() {
            /** The bar asks for its height without a width. */
            @Override
            protected double computePrefHeight(double width) {
                return super.computePrefHeight(getPrefWidth());
            }
        };
        text.setId("alert");
        text.setWrapText(true);
        text.textProperty().bind(message);
        text.prefWidthProperty().bind(widthProperty().subtract(110));
        Button dismiss = Controls.iconButton("alert-dismiss", Feather.X, "Dismiss (Escape)", () -> message.set(""));
        dismiss.visibleProperty().bind(message.isNotEmpty());
        setGraphic(Controls.styled(
                Controls.row(Controls.styled(new FontIcon(Feather.ALERT_CIRCLE), "error-icon"), text, dismiss),
                "alert"));
        Controls.follow(message, now -> {
            if (now.isEmpty()) {
                hide();
            } else {
                show();
            }
        });
    }

    /** For what stays for as long as its cause does, and so must cover nothing. */
    static Node banner(String id, ObservableValue<String> message) {
        Label label = Controls.withId(Controls.paragraph(""), id);
        label.textProperty().bind(message);
        return Controls.shownWhen(
                Controls.styled(Controls.row(new FontIcon(Feather.ALERT_CIRCLE), label), "banner"),
                label.textProperty().isNotEmpty());
    }
}
