package org.placewright.views.map;

import java.util.BitSet;
import java.util.List;
import org.placewright.model.edit.SetEdits;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.layout.Frame;
import org.placewright.model.layout.Rect;
import org.placewright.model.node.NodeSet;
import org.placewright.model.picture.Camera;
import org.placewright.model.picture.MapPainter;
import org.placewright.model.picture.Surface;
import org.placewright.model.text.Refusal;
import org.placewright.views.common.Focus;
import org.placewright.views.common.WorkspaceModel;

/** A stroke that gives the nodes it passes over a tag, or puts them in a set, as one edit. */
final class PaintGesture implements Gesture {
    private static final double BRUSH_PIXELS = 3;

    private final MapModel map;
    private final boolean erases;
    private final BitSet touched = new BitSet();
    private Pointer last;

    PaintGesture(MapModel map, Pointer from) {
        this.map = map;
        erases = from.modified();
        last = from;
    }

    /** The mouse reports few points of a quick stroke, so the line between two is painted too. */
    @Override
    public void drag(Pointer now) {
        Camera camera = map.camera();
        int steps = (int) (now.distanceTo(last) / BRUSH_PIXELS) + 1;
        for (int step = 0; step <= steps; step++) {
            double x = camera.mapX(last.x() + (now.x() - last.x()) * step / steps);
            double y = camera.mapY(last.y() + (now.y() - last.y()) * step / steps);
            MapPainter.tileAt(map.layout(), camera, x, y)
                    .map(Frame::nodes)
                    .orElseGet(() -> map.layout().nodesIn(new Rect(x, y, 0, 0).grown(BRUSH_PIXELS / camera.scale())))
                    .stream()
                    .forEach(touched::set);
        }
        last = now;
    }

    @Override
    public void drop(Pointer end) {
        drag(end);
        WorkspaceModel workspace = map.workspace();
        String tag = map.paintTagProperty().get().strip();
        List<String> nodes = workspace.cluster().nodes().names(NodeSet.of(touched.stream()));
        if (tag.isEmpty()) {
            workspace.report(new Refusal("type the tag to paint, or set:NAME, in the field above the map"));
        } else if (!nodes.isEmpty()
                && tag.startsWith(MapModel.SET_PREFIX)
                && workspace.cluster().tag(tag).isEmpty()) {
            String set = tag.substring(MapModel.SET_PREFIX.length());
            workspace.apply(
                    erases ? SetEdits.removeNodes(set, nodes) : SetEdits.addNodes(set, nodes), new Focus.OfSet(set));
        } else if (!nodes.isEmpty()) {
            workspace.apply(erases ? TagEdits.remove(tag, nodes) : TagEdits.add(tag, nodes), new Focus.OfTag(tag));
        }
    }

    @Override
    public void paintFeedback(Pointer now, Surface surface) {
        int colour = erases
                ? map.picture().palette().none()
                : map.picture().palette().accent();
        map.layout().cellsOf(NodeSet.of(touched.stream())).stream()
                .map(cell -> map.camera().pixels(cell.grown(-0.5)))
                .forEach(cell -> surface.fillSmall(cell.x(), cell.y(), cell.width(), cell.height(), colour));
    }
}
