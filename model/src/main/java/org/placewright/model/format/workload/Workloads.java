package org.placewright.model.format.workload;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.replay.Trace;

/** Recognises a workload's format by its first line of content. */
public final class Workloads {
    private final Path path;
    private final SwfReader swf;
    private @Nullable LogReader reader;

    private Workloads(Path path) {
        this.path = path;
        swf = new SwfReader(path);
    }

    /** SWF, the output of {@code sacct -P}, or an accounting log of PBS or Torque. */
    public static Trace read(Path path) {
        Workloads file = new Workloads(path);
        SourceFile.eachLine(path, file::take);
        return file.trace();
    }

    public static Trace read(SourceFile text) {
        Workloads file = new Workloads(text.path());
        List<String> lines = text.lines();
        IntStream.range(0, lines.size()).forEach(at -> file.take(lines.get(at), text.place(at + 1)));
        return file.trace();
    }

    private void take(String line, Place place) {
        if (reader != null) {
            reader.read(line, place);
        } else if (line.stripLeading().startsWith(";")) {
            swf.read(line, place);
        } else if (!line.isBlank() && !line.stripLeading().startsWith("#")) {
            LogReader chosen = AccountingLog.starts(line)
                    ? new AccountingLog(path)
                    : SacctReader.starts(line) ? new SacctReader(path) : swf;
            if (chosen instanceof SwfReader && !line.matches("\\s*-?\\d[^|]*")) {
                throw place.error(
                        "not a known workload; these are read: SWF, the output of 'sacct -P' with its heading, and the accounting logs of PBS and Torque");
            }
            reader = chosen;
            chosen.read(line, place);
        }
    }

    private Trace trace() {
        if (reader != null) {
            reader.finish();
        }
        if (reader == null || (reader.jobs.isEmpty() && reader.skips.lines().isEmpty())) {
            throw new Place(path.toString(), 0).error("the trace holds no jobs");
        }
        return new Trace(reader.jobs, reader.skips);
    }
}
