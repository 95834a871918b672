package org.placewright.model.format.io;

import java.util.function.Consumer;
import org.placewright.model.node.NodeTable;
import org.placewright.model.text.FoldedNames;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Wiring;

/**
 * Adds up what some files ask for, before any of it is made. A few short lines can stand for more than any heap holds, so a
 * limit that is met only while building comes too late.
 */
public final class InputSizeGuard {
    /** Every time that a list, tag, queue, set or switch names something. */
    public static final int MAX_MENTIONS = 1 << 26;

    private final DistinctNames nodes = new DistinctNames(NodeTable::checkSize);
    private final DistinctNames switches = new DistinctNames(Wiring::checkSwitchCount);
    private long mentions;
    private long links;

    private InputSizeGuard() {}

    /** Runs a pass over the files, and refuses them at the line where a limit is passed. */
    public static void take(Consumer<InputSizeGuard> pass) {
        InputSizeGuard count = new InputSizeGuard();
        pass.accept(count);
        count.nodes.finish();
        count.switches.finish();
    }

    /** Names that are nodes, or become nodes if no file defines any. */
    public void nodes(Place place, FoldedNames names) {
        mentions(place, names.size(), 1);
        nodes.add(place, names);
    }

    public void switches(Place place, FoldedNames names) {
        mentions(place, names.size(), 1);
        switches.add(place, names);
    }

    public void mentions(Place place, long names, long times) {
        mentions += product(names, times);
        if (mentions > MAX_MENTIONS) {
            throw place.error("up to here, the lists, tags, queues and sets hold more than the limit of "
                    + Words.number(MAX_MENTIONS) + " names in all");
        }
    }

    public void links(Place place, long pairs, long each) {
        links += product(pairs, each);
        place.check(() -> Wiring.checkLinkCount(links));
    }

    /** Capped far above any limit, so that it cannot overflow. */
    private static long product(long one, long other) {
        return (long) Math.min(Integer.MAX_VALUE, (double) one * other);
    }
}
