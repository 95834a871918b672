package org.placewright.views.shell;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import org.placewright.views.common.Controls;

/** Shows one of several parts. Each is built when it is first shown, and then only hidden, so that it comes back at once and as it was left. */
final class Deck<K> extends StackPane {
    private final Map<K, Node> built = new HashMap<>();

    /** @param maker is also given whether its part can be seen */
    Deck(
            ObservableValue<Optional<K>> chosen,
            ObservableValue<Boolean> showing,
            BiFunction<K, ObservableValue<Boolean>, Node> maker) {
        setMinSize(0, 0);
        Runnable update = () -> chosen.getValue()
                .filter(key -> showing.getValue() && !built.containsKey(key))
                .ifPresent(key -> {
                    ObservableValue<Boolean> isChosen = chosen.map(now -> now.equals(Optional.of(key)));
                    Node part = Controls.shownWhen(
                            maker.apply(key, showing.flatMap(on -> isChosen.map(own -> on && own))), isChosen);
                    built.put(key, part);
                    getChildren().add(part);
                });
        Controls.onChange(chosen, update);
        Controls.follow(showing, on -> update.run());
    }
}
