package org.placewright.model.format.terminal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.format.io.SourceFile;

/**
 * Cuts a text without prompts into each program's output and the text around it, such as a banner. Linear: each line is tried
 * against each kind's mark, and the cuts then move to where that kind's lines begin and end.
 */
final class OutputSections {
    private static final Pattern BARE_PROMPT = Pattern.compile("(?:[^<=|\"]{0,80}[$%>\u276F]|[^#=|\"]{0,80}#) *$");
    private static final Pattern XML_END = Pattern.compile(".*</(?:Data|Report|Snapshot)> *$");
    private static final Pattern COMMENT = Pattern.compile("#");

    /** Text that is no program's output has no kind. */
    record Section(Optional<OutputKind> kind, SourceFile text) {}

    private final TextLines lines;
    private final boolean isComplete;
    private final List<Section> sections = new ArrayList<>();
    private @Nullable OutputKind kind;
    private int start;
    private int latestMark = -1;

    private OutputSections(SourceFile text, boolean isComplete) {
        lines = new TextLines(text);
        this.isComplete = isComplete;
    }

    /** A text is complete if a prompt follows it, so that its last line cannot be cut short. */
    static List<Section> of(SourceFile text, boolean isComplete) {
        return new OutputSections(text, isComplete).cut();
    }

    private List<Section> cut() {
        OutputKind[] kinds = OutputKind.values();
        int before = -1;
        for (int line = 0; line < lines.size(); line++) {
            if (lines.isBlank(line)) {
                continue;
            }
            // Most lines of a large output are settings in the middle of a record, or members of a JSON object.
            char first = lines.first(line);
            if (first != '"' && !(kind != null && kind.isScontrolRecords() && lines.indentation(line) == 3)) {
                for (OutputKind other : kinds) {
                    if (other.mayStartWith(first) && lines.startsRun(line, other.mark)) {
                        mark(other, line, before);
                        break;
                    }
                }
            }
            before = line;
        }
        end(lines.size(), isComplete);
        return sections;
    }

    private void mark(OutputKind found, int line, int before) {
        boolean startsAnother = switch (found) {
            case JSON -> kind != OutputKind.JSON || "}]".indexOf(lines.last(before)) >= 0;
            case TABLE, JOB_TABLE -> kind != found || !lines.get(line).equals(lines.get(latestMark));
            case XML -> kind != found || closes(OutputKind.XML, before);
            default -> kind != found && !(found.isAds() && kind != null && kind.isAds() && isInMarkedAd(line));
        };
        if (startsAnother) {
            int first = firstLine(found, line);
            end(first, true);
            kind = found;
            start = first;
        }
        latestMark = line;
    }

    private boolean isInMarkedAd(int line) {
        return IntStream.range(latestMark, line).noneMatch(lines::isBlank);
    }

    /** At the top of a file, the rest of a record whose start is missing stays, so that its reader refuses it. */
    private int firstLine(OutputKind found, int mark) {
        OutputKind earlier = kind;
        int first = mark;
        for (int line = mark - 1; line > latestMark; line--) {
            if (lines.isBlank(line)) {
                if (earlier != null && found.isAds()) {
                    break;
                }
            } else if ((lines.starts(line, found.leading) || (found.isFoldedAttributes() && lines.startsWithTab(line)))
                    && (earlier == null || found.isAds() || !lines.starts(line, earlier.body))) {
                first = line;
            } else {
                break;
            }
        }
        // qmgr's own dump starts with comments. Without them this is somebody's script, in which a stray line is a
        // fault.
        return found == OutputKind.QMGR && earlier == null && lines.first(first) != '#' ? 0 : first;
    }

    /** What follows the last line of the kind is set apart, unless it may be free text or a line that is cut short. */
    private void end(int end, boolean complete) {
        OutputKind own = kind;
        int last = own == null ? start : end;
        boolean onlyPrompts = true;
        for (int line = end - 1; own != null && line > latestMark; line--) {
            if (lines.isBlank(line)) {
                continue;
            }
            if (lines.starts(line, own.body) || (own.isFoldedAttributes() && lines.startsWithTab(line))) {
                break;
            }
            boolean isPrompt = lines.starts(line, BARE_PROMPT);
            onlyPrompts &= isPrompt;
            boolean mayBeCut = !complete
                    && !isPrompt
                    && line == lines.size() - 1
                    && lines.part(line, end).endsAbruptly()
                    && lines.isBlank(line - 1)
                    && !lines.get(line).contains(" ");
            if (mayBeCut || (own == OutputKind.QMGR && !isPrompt && !complete)) {
                break;
            }
            if (onlyPrompts || lines.isBlank(line - 1) || closes(own, line - 1) || (complete && !hasFreeText(own))) {
                last = line;
            }
        }
        if (own != null) {
            sections.add(new Section(Optional.of(own), lines.part(start, last)));
        }
        if (IntStream.range(last, end)
                .anyMatch(line -> !lines.isBlank(line)
                        && !(own != null && lines.starts(line, BARE_PROMPT))
                        && !(sections.size() > 0 && lines.starts(line, COMMENT)))) {
            sections.add(new Section(Optional.empty(), lines.part(last, end)));
        }
    }

    private boolean closes(OutputKind own, int line) {
        return (own == OutputKind.JSON
                        && lines.length(line) - lines.indentation(line) == 1
                        && "}]".indexOf(lines.last(line)) >= 0)
                || (own == OutputKind.XML && lines.starts(line, XML_END));
    }

    /** Whether a record's last lines may have no form: a reason, a folded value, or a statement that somebody wrote. */
    private static boolean hasFreeText(OutputKind kind) {
        return kind.isScontrolRecords()
                || kind.isFoldedAttributes()
                || kind == OutputKind.QMGR
                || kind == OutputKind.JSON;
    }
}
