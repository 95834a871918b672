package org.placewright.model.format.workload;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Optional;
import java.util.function.Consumer;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.terminal.Transcript;
import org.placewright.model.past.JobReport;
import org.placewright.model.replay.SkippedLines;
import org.placewright.model.text.Words;

/** Reads how jobs ended from a file of sacct's output or an accounting log, which may be a saved terminal session and too large to hold. */
public final class LoggedEnds implements Transcript.Listener {

    private final String file;
    private final SkippedLines skips;
    private final SacctEnds sacct;
    private final AccountingEnds accounting;
    private boolean isRecognised;

    private LoggedEnds(Path path, ZoneId zone, Consumer<JobReport> reports) {
        file = path.toString();
        skips = new SkippedLines(file);
        sacct = new SacctEnds(zone, skips, reports);
        accounting = new AccountingEnds(skips, reports);
    }

    /** Empty if the file is neither. The zone is that of sacct's times. */
    public static Optional<SkippedLines> read(Path path, ZoneId zone, Consumer<JobReport> reports) {
        LoggedEnds reader = new LoggedEnds(path, zone, reports);
        Transcript transcript = new Transcript(reader);
        SourceFile.eachRawLine(path, (line, place) -> transcript.take(line, place.line()));
        transcript.finish();
        return Optional.of(reader.skips).filter(any -> reader.isRecognised);
    }

    @Override
    public void output(String text, int line) {
        if (accounting.takes(text, line)
                || sacct.takesHeading(text, new Place(file, line))
                || sacct.takesRecord(text, line)) {
            isRecognised = true;
        } else if (!text.isBlank()) {
            skips.outside(line);
        }
    }

    @Override
    public void command(String command, int line) {}

    @Override
    public void added(int line) {}

    @Override
    public void diagnostic(String text, int line) {
        skips.remark(new Place(file, line) + ": the program said " + Words.quote(text));
    }

    @Override
    public void damaged(String cause, int line) {
        skips.remark(new Place(file, line) + ": " + cause);
    }
}
