package org.placewright.model.format.workload;

import java.nio.file.Path;
import java.util.List;
import org.placewright.model.format.io.Encoding;
import org.placewright.model.format.io.Place;
import org.placewright.model.replay.PackedEntries;
import org.placewright.model.replay.SkippedLines;
import org.placewright.model.replay.Trace;

/** Reads one format of workload, a line at a time, since a log may be too large to hold. */
abstract class LogReader {
    final List<Trace.Entry> entries = new PackedEntries();
    final SkippedLines skips;

    LogReader(Path path) {
        skips = new SkippedLines(path.toString());
    }

    abstract void read(String line, Place place);

    /** After the last line. */
    void finish() {}

    /** For a log with real times. A limit of 0 is none. */
    final void add(String id, Place place, Times times, int cores, int nodes, String user, String queue) {
        if (times.submitted() <= 0) {
            skips.job(place.line(), "it has no submit time");
        } else if (times.started() <= 0) {
            skips.job(place.line(), "it never started");
        } else if (times.ended() <= 0) {
            skips.job(place.line(), "it had not ended");
        } else if (times.ended() <= times.started() || cores <= 0) {
            skips.job(place.line(), "it has no size or no run time");
        } else {
            long run = times.ended() - times.started();
            entries.add(new Trace.Entry(
                    id,
                    place.line(),
                    times.submitted(),
                    cores,
                    Math.min(nodes, cores),
                    times.limit() > 0 ? times.limit() : run,
                    run,
                    Encoding.checkedName(user),
                    Encoding.checkedName(queue),
                    Math.max(0, times.started() - times.submitted())));
        }
    }

    record Times(long submitted, long started, long ended, long limit) {}
}
