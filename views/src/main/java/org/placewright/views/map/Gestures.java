package org.placewright.views.map;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.edit.SwitchEdits;
import org.placewright.model.layout.Box;
import org.placewright.model.layout.Frame;
import org.placewright.model.layout.Rect;
import org.placewright.model.node.NodeSet;
import org.placewright.model.picture.Camera;
import org.placewright.model.picture.Surface;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.wiring.Point;
import org.placewright.views.common.Focus;
import org.placewright.views.common.WorkspaceModel;

/** Turns the mouse into selections and edits, according to the current tool. */
final class Gestures {
    private static final double DRAG_THRESHOLD = 4;

    private final MapModel map;
    private final WorkspaceModel workspace;
    private @Nullable Pointer start;
    private @Nullable Gesture gesture;
    private boolean panning;

    Gestures(MapModel map) {
        this.map = map;
        workspace = map.workspace();
    }

    void press(Pointer at, boolean pans) {
        start = at;
        gesture = null;
        panning = pans || map.toolProperty().get() == Tool.PAN;
    }

    void drag(Pointer now) {
        if (start != null && gesture == null && now.distanceTo(start) > DRAG_THRESHOLD) {
            gesture = begin(start);
        }
        if (gesture != null) {
            gesture.drag(now);
        }
    }

    /** Returns whether it was a click, and not a drag. */
    boolean release(Pointer end) {
        drag(end);
        boolean click = gesture == null && start != null;
        if (gesture != null) {
            gesture.drop(end);
        } else if (click && !panning) {
            click(end);
        }
        cancel();
        return click;
    }

    boolean isDragging() {
        return gesture != null;
    }

    void cancel() {
        start = null;
        gesture = null;
    }

    void paintFeedback(Pointer now, Surface surface) {
        if (gesture != null) {
            gesture.paintFeedback(now, surface);
        }
    }

    /** For a context menu: selects what is under the pointer, unless it is part of the selection already. */
    void selectUnder(Pointer at) {
        Hit hit = Hit.at(map, at.x(), at.y());
        if (!isSelected(hit)) {
            select(hit, false);
        }
    }

    void zoomInOn(Pointer at) {
        Hit hit = Hit.at(map, at.x(), at.y());
        hit.tile().map(Frame::bounds).or(() -> hit.box().map(Box::bounds)).ifPresentOrElse(map::zoomTo, map::fit);
    }

    private Gesture begin(Pointer from) {
        Hit hit = Hit.at(map, from.x(), from.y());
        Tool tool = map.toolProperty().get();
        boolean edits = workspace.allowsMapEdits() && !from.modified();
        if (panning) {
            return pan(from);
        }
        if (tool == Tool.PAINT) {
            return new PaintGesture(map, from);
        }
        if (map.layout().racks().isPresent()) {
            return Optional.of(hit)
                    .filter(any -> edits)
                    .flatMap(own -> RackGesture.of(map, from, own, isSelected(own)))
                    .orElseGet(() -> rubberBand(from));
        }
        if (tool == Tool.CABLE && hit.switchBox().isPresent()) {
            return DropGesture.cable(map, hit.switchBox().get());
        }
        if (edits && hit.node() < 0 && hit.switchBox().isPresent()) {
            return new MoveGesture(
                    map,
                    from,
                    isSelected(hit)
                            ? workspace.focus().switches()
                            : map.layout().switchesOf(hit.switchBox().get()));
        }
        return edits && hit.node() >= 0 && isSelected(hit)
                ? DropGesture.nodes(map, from)
                : NoteGesture.of(map, from).filter(any -> edits).orElseGet(() -> rubberBand(from));
    }

    private boolean isSelected(Hit hit) {
        Focus focus = workspace.focus();
        if (hit.node() >= 0) {
            return !(focus instanceof Focus.Switches) && workspace.highlighted().contains(hit.node());
        }
        return focus instanceof Focus.Switches picked
                && hit.switchBox()
                        .filter(box -> picked.names().contains(box.name()))
                        .isPresent();
    }

    private void click(Pointer at) {
        Hit hit = Hit.at(map, at.x(), at.y());
        Tool tool = map.toolProperty().get();
        if (tool == Tool.PAINT) {
            new PaintGesture(map, at).drop(at);
        } else if (tool == Tool.SWITCH && hit.box().isEmpty()) {
            addSwitch(at);
        } else {
            select(hit, at.modified());
        }
    }

    /** The name is chosen when the edit is made, so that quick clicks do not all ask for the same one. */
    private void addSwitch(Pointer at) {
        Camera camera = map.camera();
        double unit = map.layout().textHeight();
        Point corner = new Point(camera.mapX(at.x()) - unit, camera.mapY(at.y()) - unit / 2);
        Focus focus = workspace.focus();
        map.moveTo(camera);
        workspace.call(
                open -> {
                    String name = SwitchEdits.nextName(
                            open.cluster(), focus.switches().stream().findFirst());
                    open.apply(SwitchEdits.add(List.of(name), Map.of(name, corner)));
                    return name;
                },
                name -> {
                    workspace.statusProperty().set("Add switch " + name);
                    workspace.select(new Focus.Switches(List.of(name)));
                },
                workspace::report);
    }

    private void select(Hit hit, boolean toggle) {
        if (hit.node() < 0 && hit.switchBox().isPresent()) {
            Set<String> names = new LinkedHashSet<>(
                    toggle && workspace.focus() instanceof Focus.Switches picked ? picked.names() : List.of());
            List<String> own = map.layout().switchesOf(hit.switchBox().get());
            if (!names.removeAll(Set.copyOf(own))) {
                names.addAll(own);
            }
            workspace.select(
                    names.isEmpty() ? new Focus.Nothing() : new Focus.Switches(NaturalOrder.sortedDistinct(names)));
        } else if (hit.rack(map).isPresent() && !toggle) {
            workspace.select(new Focus.OfRack(hit.rack(map).get().name()));
        } else if (hit.edge()
                .filter(edge -> map.layout().switchesOf(edge.from()).size()
                                + map.layout().switchesOf(edge.to()).size()
                        > 2)
                .isPresent()) {
            // The cables to a chassis are those of several links.
            workspace.select(new Focus.Switches(NaturalOrder.sortedDistinct(
                    Stream.of(hit.edge().get().from(), hit.edge().get().to())
                            .flatMap(end -> map.layout().switchesOf(end).stream())
                            .toList())));
        } else if (hit.edge().isPresent()) {
            Focus.Cables link = new Focus.Cables(
                    hit.edge().get().from().name(), hit.edge().get().to().name());
            workspace.select(toggle ? workspace.focus().toggling(link) : link);
        } else {
            NodeSet nodes = hit.node() >= 0
                    ? NodeSet.of(hit.node())
                    : hit.tile()
                            .map(Frame::nodes)
                            .or(() -> hit.box().map(box -> NodeSet.of(box.nodes())))
                            .orElse(NodeSet.EMPTY);
            NodeSet highlighted = workspace.highlighted();
            workspace.selectNodes(
                    !toggle
                            ? nodes
                            : highlighted.containsAll(nodes) ? highlighted.minus(nodes) : highlighted.or(nodes));
        }
    }

    private Gesture pan(Pointer from) {
        Camera before = map.camera();
        return new Gesture() {
            @Override
            public void drag(Pointer now) {
                map.moveTo(before.dragged(now.x() - from.x(), now.y() - from.y()));
            }

            @Override
            public void drop(Pointer end) {
                drag(end);
            }
        };
    }

    /** Selects the nodes that the box touches, or, if it touches none, the switches. */
    private Gesture rubberBand(Pointer from) {
        Point anchor = new Point(map.camera().mapX(from.x()), map.camera().mapY(from.y()));
        Function<Pointer, Rect> area = end -> Rect.spanning(
                anchor.x(), anchor.y(), map.camera().mapX(end.x()), map.camera().mapY(end.y()));
        return new Gesture() {
            @Override
            public void drop(Pointer end) {
                NodeSet nodes = map.layout().nodesIn(area.apply(end));
                List<String> switches = map.layout().boxesIn(area.apply(end)).stream()
                        .filter(Box::isSwitch)
                        .flatMap(box -> map.layout().switchesOf(box).stream())
                        .toList();
                if (nodes.isEmpty() && !switches.isEmpty()) {
                    workspace.select(new Focus.Switches(NaturalOrder.sortedDistinct(switches)));
                } else {
                    workspace.selectNodes(
                            from.modified() ? workspace.highlighted().or(nodes) : nodes);
                }
            }

            @Override
            public void paintFeedback(Pointer now, Surface surface) {
                surface.outline(
                        map.camera().pixels(area.apply(now)),
                        0,
                        1.5,
                        map.picture().palette().accent());
            }
        };
    }
}
