package org.placewright.model.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.placewright.model.node.NodeSet;
import org.placewright.model.wiring.Point;

/**
 * Gives the parts of a block their places on the map.
 *
 * @param positions of the switches that were placed by hand
 * @param switches gets the box of every switch
 * @param pinned gets those that were placed by hand, which are in no frame
 */
record FrameBuilder(Map<String, Point> positions, Map<String, Box> switches, List<Box> pinned) {
    Frame frame(Block block, double x, double y) {
        List<Frame> frames = new ArrayList<>();
        List<Box> boxes = new ArrayList<>();
        for (Block.Placed part : block.parts) {
            Box box = part.block().box;
            if (box == null) {
                frames.add(frame(part.block(), x + part.x(), y + part.y()));
                continue;
            }
            Point pin = box.isSwitch() ? positions.get(box.name()) : null;
            Box placed = pin == null ? box.at(x + part.x(), y + part.y()) : box.at(pin.x(), pin.y());
            (pin == null ? boxes : pinned).add(placed);
            if (box.isSwitch()) {
                switches.put(box.name(), placed);
            }
        }
        List<Frame.Line> lines = new ArrayList<>();
        for (Block.Stroke stroke : block.strokes) {
            if (!positions.containsKey(stroke.needs())) {
                Frame.Line line = stroke.line();
                lines.add(new Frame.Line(x + line.x1(), y + line.y1(), x + line.x2(), y + line.y2()));
            }
        }
        List<Frame.Caption> captions = new ArrayList<>();
        block.captions.forEach(
                caption -> captions.add(new Frame.Caption(caption.text(), x + caption.x(), y + caption.y())));
        return new Frame(
                new Rect(x, y, block.width, block.height),
                block.label,
                nodesIn(frames, boxes),
                frames,
                boxes,
                lines,
                captions);
    }

    private static NodeSet nodesIn(List<Frame> frames, List<Box> boxes) {
        if (boxes.isEmpty() && frames.size() == 1) {
            return frames.get(0).nodes();
        }
        IntStream.Builder own = IntStream.builder();
        for (Box box : boxes) {
            for (int node : box.nodes()) {
                own.add(node);
            }
        }
        NodeSet inBoxes = NodeSet.of(own.build());
        return frames.isEmpty()
                ? inBoxes
                : NodeSet.union(frames.stream().map(Frame::nodes)).or(inBoxes);
    }
}
