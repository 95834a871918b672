package org.placewright.views.map;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import javafx.scene.input.KeyEvent;
import org.placewright.model.layout.Box;
import org.placewright.model.layout.Rect;
import org.placewright.model.text.NaturalOrder;
import org.placewright.views.common.Focus;

/** What the keyboard does on the map: all that the mouse can, but from switch to switch. */
record MapKeys(MapModel map) {
    private static final double PAN_PIXELS = 80;
    private static final double ZOOM = 1.5;

    /** Says whether the key meant anything. */
    boolean press(KeyEvent event) {
        switch (event.getCode()) {
            case LEFT -> arrow(event, -1, 0);
            case RIGHT -> arrow(event, 1, 0);
            case UP -> arrow(event, 0, -1);
            case DOWN -> arrow(event, 0, 1);
            case PAGE_UP -> map.zoom(ZOOM);
            case PAGE_DOWN -> map.zoom(1 / ZOOM);
            case HOME -> map.fit();
            case ENTER -> map.workspace().selectNodes(map.workspace().highlighted());
            default -> {
                return false;
            }
        }
        return true;
    }

    private void arrow(KeyEvent event, int right, int down) {
        if (event.isAltDown()) {
            move(right, down);
        } else if (event.isShortcutDown() || event.isShiftDown()) {
            step(right, down, event.isShiftDown());
        } else {
            map.moveTo(map.camera().dragged(-PAN_PIXELS * right, -PAN_PIXELS * down));
        }
    }

    private List<Box> picked() {
        return map.workspace().focus() instanceof Focus.Switches picked
                ? picked.names().stream()
                        .flatMap(name -> map.layout().box(name).stream())
                        .toList()
                : List.of();
    }

    /** To the nearest switch on that side of the selected ones, or with none to the one in the middle of the view. */
    private void step(int right, int down, boolean adds) {
        List<Box> picked = picked();
        Rect from = picked.stream()
                .map(Box::bounds)
                .max(Comparator.comparingDouble(box -> right * box.centreX() + down * box.centreY()))
                .orElse(map.camera().visible());
        ToDoubleFunction<Box> ahead = box -> right * (box.bounds().centreX() - from.centreX())
                + down * (box.bounds().centreY() - from.centreY());
        ToDoubleFunction<Box> aside = box -> down * (box.bounds().centreX() - from.centreX())
                + right * (box.bounds().centreY() - from.centreY());
        map.layout().boxesIn(map.layout().bounds()).stream()
                .filter(box -> box.isSwitch() && (picked.isEmpty() || ahead.applyAsDouble(box) > 1))
                .min(Comparator.comparingDouble(
                        box -> Math.hypot(ahead.applyAsDouble(box), 2 * aside.applyAsDouble(box))))
                .ifPresent(next -> {
                    map.workspace()
                            .select(new Focus.Switches(NaturalOrder.sortedDistinct(
                                    Stream.concat(picked.stream().filter(any -> adds), Stream.of(next))
                                            .map(Box::name)
                                            .toList())));
                    if (!map.camera().visible().contains(next.bounds())) {
                        map.moveTo(map.camera()
                                .centredOn(
                                        next.bounds().centreX(), next.bounds().centreY()));
                    }
                });
    }

    private void move(int right, int down) {
        if (!picked().isEmpty()
                && map.workspace().allowsMapEdits()
                && map.layout().racks().isEmpty()) {
            new MoveGesture(
                            map,
                            new Pointer(0, 0, false),
                            map.workspace().focus().switches())
                    .drop(new Pointer(right * PAN_PIXELS / 4, down * PAN_PIXELS / 4, false));
        }
    }
}
