package org.placewright.model.format.workload;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.terminal.Transcript;
import org.placewright.model.replay.RunLog;
import org.placewright.model.replay.SkippedLines;
import org.placewright.model.replay.Trace;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Finds the log in a file, which may be a saved terminal session, and recognises its format by its first line. */
public final class Workloads {
    private static final Pattern SWF_JOB = Pattern.compile("\\s*+(?:-?[\\d.e]++\\s++){8}-?\\d[^|]*+");
    private static final Pattern DAMAGED_SWF_JOB =
            Pattern.compile("\\s*+-?\\d++(?:\\s++-?\\d[\\d.]*+(?:\\s[^|]*+)?)?\\s*+");
    private static final Pattern SACCT_RECORD =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:|\\|\\d{9,10}\\||^\\d[\\w.+]*+\\|");
    private static final int LONGEST_SEARCHED = 2000;

    private Workloads() {}

    /** SWF, the output of sacct, or an accounting log of PBS or Torque. */
    public static Trace read(Path path) {
        return read(path, SacctFormat.UNKNOWN);
    }

    /** The format is for output of sacct that has no heading. */
    public static Trace read(Path path, SacctFormat format) {
        return feed(new Finder(path, format), path).trace();
    }

    /** Each run that the log records, where a replay takes each job once. */
    public static RunLog runs(Path path, SacctFormat format) {
        Finder finder = new Finder(path, format);
        finder.sacct.runs = new RunLog(finder.skips, false);
        finder.accounting.runs = new RunLog(finder.skips, true);
        Optional<LogReader> found = Optional.ofNullable(feed(finder, path).reader);
        found.ifPresent(LogReader::finish);
        // SWF has no runs of its own. Of any other log without one, the trace says what is wrong.
        return found.map(reader -> reader.runs).filter(RunLog::hasEndedRuns).orElseGet(() -> RunLog.of(finder.trace()));
    }

    private static Finder feed(Finder finder, Path path) {
        Transcript transcript = new Transcript(finder);
        SourceFile.eachRawLine(path, (line, place) -> transcript.take(line, place.line()));
        transcript.finish();
        return finder;
    }

    public static Trace read(SourceFile text) {
        Finder finder = new Finder(text.path(), SacctFormat.UNKNOWN);
        Transcript transcript = new Transcript(finder);
        List<String> lines = text.lines();
        IntStream.range(0, lines.size()).forEach(at -> transcript.take(lines.get(at), at + 1));
        transcript.finish();
        return finder.trace();
    }

    private static final class Finder implements Transcript.Listener {
        private final String file;
        private final SacctFormat given;
        private final SkippedLines skips;
        private final SwfReader swf;
        private final SacctReader sacct;
        private final AccountingLog accounting;
        private SacctFormat variable = SacctFormat.UNKNOWN;
        private SacctFormat echoed = SacctFormat.UNKNOWN;

        /** The one format of the file's log, and whether the latest command's output has turned out to be part of it. */
        private @Nullable LogReader reader;

        private boolean isInLog;
        private boolean hasSwfHeader;
        private boolean isSession;
        private int firstUnknown;
        private int firstHeadless;

        private Finder(Path path, SacctFormat given) {
            file = path.toString();
            this.given = given;
            skips = new SkippedLines(file);
            swf = new SwfReader(skips);
            sacct = new SacctReader(skips);
            accounting = new AccountingLog(skips);
        }

        @Override
        public void command(String command, int line) {
            sacct.finish();
            isInLog = false;
            isSession = true;
            expect(command);
        }

        private void expect(String command) {
            Optional<SacctFormat> options = SacctFormat.of(command);
            Optional<SacctFormat> set = SacctFormat.variableIn(command);
            variable = options.isPresent() && !command.startsWith("export ") ? variable : set.orElse(variable);
            // Output that went to a file is shown by a later command.
            echoed = options.map(own -> own.or(set.orElse(variable))).orElse(echoed);
        }

        @Override
        public void output(String text, int line) {
            Place place = new Place(file, line);
            String start = text.stripLeading();
            if (start.startsWith("#") && start.contains("sacct ") && !(isInLog && reader instanceof SwfReader)) {
                command(start.substring(1), line);
            } else if (reader != null && isInLog) {
                reader.read(text, place);
            } else if (start.startsWith(";")) {
                hasSwfHeader = true;
                swf.read(text, place);
            } else if (!start.isEmpty() && !start.startsWith("#")) {
                formatOf(text, place).ifPresentOrElse(found -> start(found, text, place), () -> leaveOut(text, line));
            }
        }

        private Optional<LogReader> formatOf(String line, Place place) {
            if (AccountingLog.starts(line)) {
                return Optional.of(accounting);
            }
            // The command that is echoed with an output knows better than the option, which is for the whole file.
            if (sacct.startsAt(line, place, echoed.or(given))
                    || (!given.columns().isEmpty() && sacct.startsAt(line, place, given))) {
                return Optional.of(sacct);
            }
            boolean isSwf = SWF_JOB.matcher(line).matches()
                    || ((hasSwfHeader || !isSession)
                            && firstHeadless == 0
                            && DAMAGED_SWF_JOB.matcher(line).matches());
            return isSwf ? Optional.of(swf) : Optional.empty();
        }

        private void start(LogReader found, String line, Place place) {
            if (reader != null && !reader.equals(found)) {
                throw place.error("a log of another format starts here; put each in a file of its own");
            }
            reader = found;
            isInLog = true;
            found.read(line, place);
        }

        private void leaveOut(String text, int line) {
            if (hasSwfHeader && !isSession) {
                swf.read(text, new Place(file, line));
            }
            skips.outside(line);
            firstUnknown = firstUnknown == 0 ? line : firstUnknown;
            if (firstHeadless == 0
                    && SACCT_RECORD
                            .matcher(text)
                            .region(0, Math.min(text.length(), LONGEST_SEARCHED))
                            .find()) {
                firstHeadless = line;
            }
        }

        @Override
        public void added(int line) {}

        @Override
        public void diagnostic(String text, int line) {
            skips.remark(new Place(file, line) + ": the program said " + Words.quote(text));
        }

        @Override
        public void damaged(String cause, int line) {
            if (isInLog) {
                throw new Place(file, line).error(cause);
            }
        }

        private Trace trace() {
            LogReader found = reader;
            if (found == null) {
                throw sacct.lackedColumn().orElseGet(this::noLog);
            }
            found.finish();
            Trace trace = found.trace();
            if (trace.jobs().isEmpty()) {
                throw skips.commonest()
                        .map(cause -> new Refusal(cause + "; no job in the log could be read"))
                        .orElseGet(this::noJobs);
            }
            return trace;
        }

        private InputError noLog() {
            int columns = echoed.or(given).columns().size();
            if (firstHeadless > 0 || (firstUnknown > 0 && columns > 0)) {
                return new Place(file, firstHeadless > 0 ? firstHeadless : firstUnknown)
                        .error(
                                columns > 0
                                        ? "this is no record of sacct with the " + Words.count(columns, "column")
                                                + " of the format, in that order"
                                        : "this seems to be output of sacct without its heading; give the --format that made it");
            }
            return firstUnknown == 0
                    ? noJobs()
                    : new Place(file, firstUnknown)
                            .error(
                                    "not a known workload; these are read: SWF, the text that sacct prints, and the accounting logs of PBS and Torque");
        }

        private InputError noJobs() {
            return new Place(file, 0).error("the trace holds no jobs");
        }
    }
}
