package org.placewright.model.layout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.SwitchGraph;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/**
 * Sizes and arrangements that all layouts share.
 *
 * @param unit the height of a line of text
 * @param medianNodes the median number of nodes on a switch
 */
record Style(double unit, int medianNodes, HostCells cells) {
    /** The shape of the map's pane in a usual window. */
    static final double ASPECT = 1.4;

    private static final int MAX_WIDTHS_TRIED = 48;

    /** A larger cluster is seen from farther away, so its text is larger, up to where none could be read anyway. */
    static Style of(Cluster cluster, Fabric fabric) {

        int[] sizes = cluster.wiring().switches().stream()
                .mapToInt(sw -> sw.attachments().size())
                .filter(size -> size > 0)
                .sorted()
                .toArray();
        int count = Math.max(
                cluster.nodes().size(),
                fabric.mainIsland().rails().exist() ? 0 : Arrays.stream(sizes).sum());
        return new Style(
                count > 4000 ? 10 : Math.max(6, Math.min(18, Math.sqrt(count) / 2.2)),
                sizes.length == 0 ? 0 : sizes[sizes.length / 2],
                new HostCells(cluster, fabric));
    }

    /** The room for a frame's label, which is larger than a switch's and so can be read from farther away. */
    double titleHeight() {
        return unit * MapLayout.TITLE_TO_TEXT;
    }

    double gap() {
        return unit * 0.6;
    }

    Block switchBox(SwitchGraph graph, int index, int lettersShown) {
        return box(graph.name(index), true, graph.nodes(index), lettersShown, 1.7);
    }

    Block box(String name, boolean isSwitch, int[] nodes, int lettersShown, double aspect) {
        HostCells.Grouped grouped = cells.group(nodes);
        int count = grouped.cells();
        // Switches that are nearly as full as most get the same shape as those.
        boolean nearMedian = isSwitch && count > 0.6 * medianNodes && count < 1.3 * medianNodes;
        int columns = columns(nearMedian ? medianNodes : count, aspect);
        int rows = (count + columns - 1) / columns;
        double width = Math.max(
                count == 0 ? 0 : columns * Box.CELL_WIDTH + 2 * Box.PADDING,
                unit * (0.7 + 0.45 * Math.max(3, Math.min(name.length(), lettersShown))));
        double height = count == 0 ? unit * 1.15 : unit + rows * Box.CELL_HEIGHT + Box.PADDING;
        return new Block(new Box(
                name,
                isSwitch,
                new Rect(0, 0, width, height),
                count == 0 ? height : unit,
                grouped.nodes(),
                columns,
                grouped.hosts(),
                List.of()));
    }

    /** The nodes alone, where a frame names them. */
    Block cellsOnly(String name, int[] nodes, double leastWidth) {
        HostCells.Grouped grouped = cells.group(nodes);
        int columns =
                Math.min(grouped.cells(), Math.max((int) (leastWidth / Box.CELL_WIDTH), columns(grouped.cells(), 1.7)));
        int rows = (grouped.cells() + columns - 1) / columns;
        Rect bounds = new Rect(
                0,
                0,
                Math.max(leastWidth, columns * Box.CELL_WIDTH + 2 * Box.PADDING),
                rows * Box.CELL_HEIGHT + 2 * Box.PADDING);
        return new Block(
                new Box(name, false, bounds, Box.PADDING, grouped.nodes(), columns, grouped.hosts(), List.of()));
    }

    /** Near the wanted shape, and a divisor of the count if one is close, so that the last row is full. */
    private static int columns(int count, double aspect) {
        double ideal = Math.sqrt(count * aspect * Box.CELL_HEIGHT / Box.CELL_WIDTH);
        return IntStream.rangeClosed((int) Math.ceil(ideal * 0.8), (int) (ideal * 1.35))
                .filter(columns -> columns > 0 && count % columns == 0)
                .max()
                .orElse(Math.max(1, Math.min(count, (int) Math.ceil(ideal))));
    }

    Block framed(Block content, String label) {
        Block frame = new Block().add(content, gap(), titleHeight());
        frame.width = Math.max(frame.width + gap(), unit * (1.5 + 0.64 * Math.min(12, label.length())));
        frame.height += gap();
        frame.label = label;
        return frame;
    }

    /** Blocks in rows no wider than a limit. */
    static List<List<Block>> rows(List<Block> blocks, double maxWidth, double gap) {
        List<List<Block>> rows = new ArrayList<>();
        double used = Double.POSITIVE_INFINITY;
        for (Block block : blocks) {
            if (used + block.width > maxWidth + 1e-6) {
                rows.add(new ArrayList<>());
                used = 0;
            }
            rows.get(rows.size() - 1).add(block);
            used += block.width + gap;
        }
        return rows;
    }

    static Block stacked(List<List<Block>> rows, double gapX, double gapY) {
        Block all = new Block();
        for (List<Block> row : rows) {
            double y = all.parts.isEmpty() ? 0 : all.height + gapY;
            double x = 0;
            for (Block block : row) {
                all.add(block, x, y);
                x += block.width + gapX;
            }
        }
        return all;
    }

    /** Tries the row widths near the ideal one, and takes the arrangement that fills a window of this shape best. */
    static Block bestWrap(List<Block> blocks, double gap, double aspect, DoubleFunction<Block> arrange) {
        double ideal = Math.sqrt(aspect
                * blocks.stream()
                        .mapToDouble(block -> (block.width + gap) * (block.height + gap))
                        .sum());
        List<Double> widths = new ArrayList<>();
        double width = -gap;
        for (Block block : blocks) {
            width += block.width + gap;
            widths.add(width);
        }
        return widths.stream()
                .sorted(Comparator.comparingDouble(candidate -> Math.abs(Math.log(candidate / ideal))))
                .limit(MAX_WIDTHS_TRIED)
                .sorted()
                .map(arrange::apply)
                .max(Comparator.comparingDouble(block -> block.fit(aspect)))
                .orElseGet(Block::new);
    }

    static Block wrapped(List<Block> blocks, double gap, double aspect) {
        return bestWrap(blocks, gap, aspect, width -> stacked(rows(blocks, width, gap), gap, gap));
    }

    /** Blocks centred in equal cells, row by row. */
    static Block grid(List<Block> blocks, int columns, double gapX, double gapY) {
        double width = blocks.stream().mapToDouble(block -> block.width).max().orElse(0);
        double height = blocks.stream().mapToDouble(block -> block.height).max().orElse(0);
        Block all = new Block();
        for (int i = 0; i < blocks.size(); i++) {
            Block block = blocks.get(i);
            int row = i / columns;
            all.add(
                    block,
                    i % columns * (width + gapX) + (width - block.width) / 2,
                    row * (height + gapY) + (height - block.height) / 2);
        }
        return all;
    }

    static String switchesLabel(SwitchGraph graph, IntStream switches) {
        List<String> names = switches.mapToObj(graph::name).toList();
        String folded = HostList.fold(names);
        return folded.length() <= 24 ? folded : Words.count(names.size(), "switch");
    }
}
