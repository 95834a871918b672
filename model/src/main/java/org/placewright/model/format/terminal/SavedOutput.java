package org.placewright.model.format.terminal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.ImportMessages;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.Words;

/**
 * Takes a file that was saved from a terminal apart into what each program printed, as clean files whose lines keep their
 * numbers. Whatever else it holds is named in a message. A clean file comes back as it is.
 */
public final class SavedOutput {
    private static final Pattern SHOWS_A_TABLE = Pattern.compile("(?i)\\.[ct]sv\\b");

    /** A line with a prompt of a usual form, or a chat's code fence. */
    public static final Pattern PROMPT_LINE =
            Pattern.compile("(?m)^(?:```\\w*+|(?! |[$] (?!cat ))" + Prompts.USUAL.pattern() + "[^\\n]*+)$");

    /** What a reader would take a text for. */
    public enum Content {
        UNKNOWN,
        /** Many a banner or listing looks like a table, so one counts only if a command names it or there is nothing else. */
        TABLE,
        KNOWN
    }

    private record Piece(CommandOutput of, SourceFile text, Optional<OutputKind> kind, Content content) {
        boolean isOutput() {
            return kind.isPresent();
        }
    }

    private final Function<SourceFile, Content> recognise;
    private final ImportMessages messages;

    /** The kinds of record that a reader has been found to know. A session may ask for thousands of nodes, one at a time. */
    private final Set<OutputKind> known = EnumSet.noneOf(OutputKind.class);

    public SavedOutput(Function<SourceFile, Content> recognise, ImportMessages messages) {
        this.recognise = recognise;
        this.messages = messages;
    }

    /** All that a file's commands printed, for a reader that passes over the lines that it does not know. */
    public static SourceFile withoutPrompts(Path path) {
        List<SourceFile> outputs = CommandOutput.all(path, SourceFile.rawText(path)).stream()
                .map(CommandOutput::text)
                .toList();
        return outputs.isEmpty() ? new SourceFile(path, "") : SourceFile.joined(outputs);
    }

    /**
     * The parts that a reader knows. If there is none, the result is the one that is likeliest to have been meant, so that the
     * refusal can name its line.
     */
    public List<SourceFile> parts(Path path, String rawText) {
        List<CommandOutput> outputs = CommandOutput.all(path, rawText);
        List<Piece> pieces = outputs.stream()
                .flatMap(output -> pieces(output, outputs.size() == 1))
                .toList();
        boolean hasKnown = pieces.stream().anyMatch(piece -> piece.content() == Content.KNOWN);
        Predicate<Piece> isRead = piece -> piece.content() == Content.KNOWN
                || (piece.content() == Content.TABLE
                        && (!hasKnown
                                || SHOWS_A_TABLE.matcher(piece.of().command()).find()));
        outputs.forEach(output -> output.diagnostics().forEach(messages::warn));
        if (pieces.stream().noneMatch(isRead)) {
            return List.of(pieces.stream()
                    .max(Comparator.comparing(Piece::isOutput)
                            .thenComparing(piece -> !piece.of().command().isEmpty())
                            .thenComparing(piece -> piece.text().text().length()))
                    .map(Piece::text)
                    .orElseGet(() -> outputs.size() == 1 ? outputs.get(0).text() : new SourceFile(path, "")));
        }
        Map<String, Integer> lastRuns = new HashMap<>();
        pieces.stream()
                .filter(isRead)
                .forEach(piece ->
                        lastRuns.put(piece.of().command(), piece.of().text().linesAbove()));
        List<List<SourceFile>> parts = new ArrayList<>();
        Optional<OutputKind> latest = Optional.empty();
        for (Piece piece : pieces) {
            String command = piece.of().command();
            if (!isRead.test(piece)) {
                reportLeftOut(piece);
            } else if (!command.isEmpty()
                    && lastRuns.getOrDefault(command, 0) > piece.of().text().linesAbove()) {
                messages.note(lines(piece.text()) + ": " + Words.quote(command)
                        + " was run again, and its later output counts");
            } else if (piece.of().damage().isPresent()) {
                throw piece.of().damage().get();
            } else {
                if (!piece.kind().equals(latest)
                        || piece.kind().filter(OutputKind::isRecords).isEmpty()) {
                    parts.add(new ArrayList<>());
                }
                parts.get(parts.size() - 1).add(piece.text());
                latest = piece.kind();
            }
        }
        return parts.stream().map(SourceFile::joined).toList();
    }

    private Stream<Piece> pieces(CommandOutput output, boolean isOnlyOutput) {
        List<OutputSections.Section> sections = OutputSections.of(output.text(), output.isComplete());
        List<Piece> pieces = sections.stream()
                .map(section -> {
                    SourceFile text = section.kind()
                            .map(kind -> Repairs.of(kind, section.text()))
                            .orElse(section.text());
                    return new Piece(
                            output,
                            text,
                            section.kind(),
                            isOnlyOutput && sections.size() == 1 ? Content.KNOWN : content(text, section.kind()));
                })
                .toList();
        // A configuration file may have lines that look like output.
        if (pieces.size() > 1 && !pieces.get(0).isOutput() && pieces.get(0).content() == Content.KNOWN) {
            return Stream.of(new Piece(output, output.text(), Optional.empty(), Content.KNOWN));
        }
        return pieces.stream();
    }

    private Content content(SourceFile text, Optional<OutputKind> kind) {
        Content content = kind.filter(known::contains).isPresent() ? Content.KNOWN : recognise.apply(text);
        kind.filter(records -> records.isRecords() && content == Content.KNOWN).ifPresent(known::add);
        return content;
    }

    private void reportLeftOut(Piece piece) {
        String command = piece.of().command();
        String first = piece.text()
                .text()
                .lines()
                .map(String::strip)
                .filter(line -> line.chars().anyMatch(Character::isLetterOrDigit))
                .findFirst()
                .orElse("");
        boolean isAll = piece.text().text().length() == piece.of().text().text().length();
        if (isAll && !command.isEmpty()) {
            String message = lines(piece.text()) + ": left out the output of " + Words.quote(command)
                    + ", which is not a format that is read here";
            if (Prompts.runsAProgram(command)) {
                messages.warn(message);
            } else {
                messages.note(message);
            }
        } else if (piece.isOutput()) {
            messages.warn(lines(piece.text()) + ": left out output that is not a format that is read here: "
                    + Words.quote(first));
        } else if (!first.isEmpty()) {
            messages.note(lines(piece.text()) + ": left out text that is no program's output: " + Words.quote(first));
        }
    }

    private static String lines(SourceFile part) {
        long count = part.text().stripTrailing().lines().count();
        return part.place(1) + (count > 1 ? "-" + (part.linesAbove() + count) : "");
    }
}
