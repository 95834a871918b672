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
    private final SacctFormat format;
    private boolean isRecognised;
    private boolean hasText;

    private LoggedEnds(Path path, SacctFormat format, ZoneId zone, Consumer<JobReport> reports) {
        this.format = format;
        file = path.toString();
        skips = new SkippedLines(file);
        sacct = new SacctEnds(zone, skips, reports);
        accounting = new AccountingEnds(skips, reports);
    }

    /** Empty if the file has text, and is neither. The format is for output of sacct without a heading, and the zone is that of its times. */
    public static Optional<SkippedLines> read(Path path, SacctFormat format, ZoneId zone, Consumer<JobReport> reports) {
        LoggedEnds reader = new LoggedEnds(path, format, zone, reports);
        Transcript transcript = new Transcript(reader);
        SourceFile.eachRawLine(path, (line, place) -> transcript.take(line, place.line()));
        transcript.finish();
        return Optional.of(reader.skips).filter(any -> reader.isRecognised || !reader.hasText);
    }

    @Override
    public void output(String text, int line) {
        hasText |= !text.isBlank();
        if (accounting.takes(text, line)
                || sacct.takesHeading(text, new Place(file, line))
                || takesRecord(text, line)) {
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

    private boolean takesRecord(String text, int line) {
        sacct.tryFormat(text, format, new Place(file, line));
        return sacct.takesRecord(text, line);
    }
}
