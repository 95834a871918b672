package org.placewright.model.picture;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.placewright.model.job.Job;
import org.placewright.model.job.Share;
import org.placewright.model.layout.Rect;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.text.TimeBase;

/** Jobs by node over a period: a row a node, and a bar for each run. Where nodes outnumber pixels, they share rows. */
public record JobTimeline(
        NodeTable table, NodeSet nodes, List<Job> jobs, TimeBase timeBase, long from, long to, long selected) {
    private static final double TEXT = 10.5;
    private static final double AXIS = 16;
    private static final double NAMES = 84;

    private static Rect inner(Rect area) {
        return new Rect(area.x() + NAMES, area.y() + 4, area.width() - NAMES - 10, area.height() - AXIS - 4);
    }

    private double x(Rect inner, long time) {
        return inner.x() + inner.width() * Math.max(0, (double) (time - from) / (double) Math.max(1, to - from));
    }

    public void paint(Surface surface, Rect area, Palette palette) {
        Rect inner = inner(area);
        int[] rows = nodes.toArray();
        double height = inner.height() / Math.max(1, rows.length);
        surface.fill(inner, 0, palette.frame());
        for (Job job : jobs) {
            int own = Palette.SERIES.get((int) ((job.id() - 1) % Palette.SERIES.size()));
            int colour = selected == 0 || selected == job.id() ? own : palette.dimmed(own);
            job.runIntervals(to).stream().filter(stay -> stay.until() >= from).forEach(stay -> {
                double left = x(inner, stay.run().started());
                for (Share share : stay.run().shares()) {
                    int row = Arrays.binarySearch(rows, table.indexOf(share.node()));
                    if (row >= 0) {
                        surface.fillSmall(
                                left,
                                inner.y() + row * height,
                                x(inner, stay.until()) - left,
                                height > 5 ? height - 1 : height,
                                colour);
                    }
                }
            });
        }
        for (int row = 0; row < rows.length; row += (int) Math.ceil((TEXT + 4) / height)) {
            surface.text(
                    Labels.truncateStart(table.get(rows[row]).name(), NAMES - 10, TEXT),
                    area.x() + 6,
                    inner.y() + row * height + Math.max(TEXT, height) / 2,
                    TEXT,
                    Surface.Align.LEFT,
                    palette.mutedText());
        }
        int marks = (int) Math.max(1, inner.width() / 220);
        for (int mark = 0; mark <= marks; mark++) {
            String time = timeBase.format(from + (to - from) * mark / marks);
            surface.text(
                    time,
                    inner.x() + (inner.width() - Labels.width(time, TEXT)) * mark / marks,
                    inner.bottom() + AXIS / 2,
                    TEXT,
                    Surface.Align.LEFT,
                    palette.mutedText());
        }
    }

    public Optional<Job> jobAt(Rect area, double x, double y) {
        Rect inner = inner(area);
        if (!inner.contains(x, y) || nodes.isEmpty()) {
            return Optional.empty();
        }
        String node = table.get(nodes.toArray()[
                        (int) Math.min(nodes.size() - 1, (y - inner.y()) / inner.height() * nodes.size())])
                .name();
        return jobs.stream()
                .filter(job -> job.runIntervals(to).stream()
                        .anyMatch(stay -> x(inner, stay.run().started()) - 1 <= x
                                && x <= x(inner, stay.until()) + 1
                                && stay.run().nodes().contains(node)))
                .reduce((under, over) -> over);
    }
}
