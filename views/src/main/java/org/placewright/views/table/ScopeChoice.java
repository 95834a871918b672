package org.placewright.views.table;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.scene.control.ComboBox;
import org.placewright.views.common.Controls;
import org.placewright.views.common.FittingCell;

/** The choice of what a table lists. Beside the usual entries it has the one that a figure has led to, and it stands out unless it is on the first. */
public final class ScopeChoice {
    private ScopeChoice() {}

    public static <S> ComboBox<S> of(String id, List<S> usual, ObjectProperty<S> scope, Function<S, String> label) {
        ComboBox<S> box = Controls.styled(
                Controls.named(Controls.choice(id, usual, label, usual.get(0)), "What the table lists"), "scope");
        Controls.follow(scope, now -> {
            S listed = usual.stream()
                    .filter(one -> label.apply(one).equals(label.apply(now)))
                    .findFirst()
                    .orElse(now);
            if (!box.getItems().contains(listed)) {
                box.getItems().add(listed);
            }
            box.setValue(listed);
            box.setPrefWidth(Math.max(130, FittingCell.widthOf(label.apply(now), true) + 28));
            box.pseudoClassStateChanged(Styles.STATE_ACCENT, !listed.equals(usual.get(0)));
        });
        box.setOnShowing(event -> box.getItems().removeIf(one -> !usual.contains(one) && !one.equals(box.getValue())));
        box.valueProperty().addListener((source, before, chosen) -> {
            if (chosen != null) {
                scope.set(chosen);
            }
        });
        return box;
    }
}
