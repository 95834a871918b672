package org.placewright.model.format.terminal;

import java.util.BitSet;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.placewright.model.format.io.SourceFile;

/** Undoes what a mail, a web page or a narrow window did to the lines of a program's output. Each record keeps its first line's number. */
final class Repairs {
    private static final int NARROWEST = 72;
    private static final int WIDEST = 400;
    private static final Pattern RECORD =
            Pattern.compile("(?:NodeName|PartitionName|JobId|ReservationName|LicenseName)=");
    private static final Pattern ATTRIBUTE = Pattern.compile("[A-Za-z_][\\w.-]*+ +=(?: |$)");
    private static final Pattern QSTAT_HEADING = Pattern.compile("(?:Job Id|Queue|Server):? \\S++ *$");
    private static final Pattern SWITCH =
            Pattern.compile("(?i)(?:SwitchName|BlockName|BlockSizes|AggregatedBlock|RingName)=|Include |#");

    private Repairs() {}

    static SourceFile of(OutputKind kind, SourceFile output) {
        if (kind.isFoldedAttributes()) {
            return withQstatIndentation(unwrapped(kind, output));
        }
        if (kind.isScontrolRecords()) {
            return withScontrolIndentation(unwrapped(kind, output));
        }
        return kind.isAds() || kind == OutputKind.TOPOLOGY ? unwrapped(kind, output) : output;
    }

    /** Where no line is longer than some width, one of that width goes on in the next, unless that is a line in its own right. */
    private static SourceFile unwrapped(OutputKind kind, SourceFile output) {
        TextLines lines = new TextLines(output);
        int width = IntStream.range(0, lines.size()).map(lines::length).max().orElse(0);
        if (width < NARROWEST || width > WIDEST) {
            return output;
        }
        boolean isIndented =
                IntStream.range(0, lines.size()).anyMatch(line -> lines.indentation(line) >= 3 && !lines.isBlank(line));
        boolean hasTabs = IntStream.range(0, lines.size()).anyMatch(lines::startsWithTab);
        boolean isOneLineEach = !isIndented
                && IntStream.range(0, lines.size())
                        .allMatch(line -> !lines.starts(line, RECORD) || lines.length(line) == width);
        IntPredicate isRest = line -> line > 0
                && lines.length(line - 1) == width
                && !lines.isBlank(line)
                && !lines.isBlank(line - 1)
                && lines.last(line - 1) != '\\'
                && (kind == OutputKind.TOPOLOGY
                        ? !lines.starts(line, SWITCH)
                        : (kind.isScontrolRecords() && (isIndented || isOneLineEach))
                                ? lines.indentation(line) < 3 && !lines.starts(line, RECORD)
                                : lines.indentation(line) < 2
                                        && !lines.startsWithTab(line)
                                        && (hasTabs || kind != OutputKind.PBS_JOBS)
                                        && !lines.starts(line, kind.isScontrolRecords() ? kind.body : ATTRIBUTE)
                                        && !lines.startsRun(line, kind.mark));
        if (IntStream.range(0, lines.size()).noneMatch(isRest)) {
            return output;
        }
        StringBuilder text = new StringBuilder(lines.get(0));
        int owed = 0;
        for (int line = 1; line < lines.size(); line++) {
            if (isRest.test(line)) {
                owed++;
            } else {
                boolean endsRecord = lines.isBlank(line) || lines.starts(line, RECORD) || lines.starts(line, SWITCH);
                text.append("\n".repeat(endsRecord ? owed + 1 : 1));
                owed = endsRecord ? 0 : owed;
            }
            text.append(lines.get(line));
        }
        return output.withText(text + (output.endsAbruptly() ? "" : "\n"));
    }

    private static SourceFile withScontrolIndentation(SourceFile output) {
        TextLines lines = new TextLines(output);
        IntPredicate isInner = line -> !lines.isBlank(line) && !lines.starts(line, RECORD);
        return IntStream.range(0, lines.size()).filter(isInner).allMatch(line -> lines.indentation(line) == 0)
                        && IntStream.range(0, lines.size()).anyMatch(isInner)
                ? changed(output, lines, line -> isInner.test(line) ? "   " + lines.get(line) : lines.get(line))
                : output;
    }

    /** qstat folds a value after a tab. pbsnodes folds nothing, so a further line under a node is one of its comment. */
    private static SourceFile withQstatIndentation(SourceFile output) {
        TextLines lines = new TextLines(output);
        if (IntStream.range(0, lines.size())
                        .anyMatch(line -> lines.startsWithTab(line) && !lines.starts(line, ATTRIBUTE))
                || IntStream.range(0, lines.size()).noneMatch(line -> lines.starts(line, QSTAT_HEADING))) {
            return output;
        }
        BitSet ofQstat = new BitSet();
        boolean inQstat = false;
        for (int line = 0; line < lines.size(); line++) {
            inQstat = lines.starts(line, QSTAT_HEADING)
                    || (inQstat && !lines.startsRun(line, OutputKind.PBS_OBJECTS.mark));
            ofQstat.set(line, inQstat && !lines.isBlank(line) && !(line == lines.size() - 1 && output.endsAbruptly()));
        }
        return changed(output, lines, line -> {
            if (!ofQstat.get(line) || lines.first(line) == '#') {
                return lines.get(line);
            }
            String indentation = lines.starts(line, QSTAT_HEADING)
                    ? ""
                    : lines.starts(line, ATTRIBUTE) ? "    " : lines.isBlank(line - 1) ? "" : "\t";
            return indentation + lines.get(line).stripLeading();
        });
    }

    private static SourceFile changed(SourceFile output, TextLines lines, IntFunction<String> change) {
        StringBuilder text = new StringBuilder();
        IntStream.range(0, lines.size())
                .forEach(line -> text.append(change.apply(line)).append('\n'));
        text.setLength(text.length() - (output.text().endsWith("\n") ? 0 : 1));
        return output.withText(text.toString());
    }
}
